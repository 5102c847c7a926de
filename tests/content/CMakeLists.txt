salvo_tests(content LINKS game_table)
