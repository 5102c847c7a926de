salvo_library(salvo_bot LINKS salvo_client m EXCLUDE "/squad\\.c$")

add_executable(salvo-bot main.c squad.c)
target_link_libraries(salvo-bot PRIVATE salvo_bot salvo_os salvo_settings)
