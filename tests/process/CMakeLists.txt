# These start the programs in SALVO_BIN, which may be the Windows ones under Wine.
add_library(salvo_site STATIC site.c)
target_link_libraries(salvo_site PUBLIC salvo_support PkgConfig::cmocka)
salvo_tests(process LINKS salvo_site)
