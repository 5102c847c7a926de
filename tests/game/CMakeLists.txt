add_library(game_table STATIC table.c referee.c)
target_link_libraries(game_table PUBLIC salvo_game salvo_client PkgConfig::cmocka)
salvo_tests(game LINKS game_table)
