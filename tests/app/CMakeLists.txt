add_library(salvo_desk STATIC desk.c desk_platform.c)
target_link_libraries(salvo_desk PUBLIC salvo_app salvo_support PkgConfig::cmocka)
salvo_tests(app LINKS salvo_desk)
