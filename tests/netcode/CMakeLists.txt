add_library(netcode_fixture STATIC fixture.c raw_peer.c)
target_link_libraries(netcode_fixture PUBLIC salvo_support PkgConfig::cmocka)
salvo_tests(netcode LINKS netcode_fixture)
