salvo_require(stb)
salvo_library(salvo_view LINKS salvo_assets salvo_rules PkgConfig::stb m)
add_subdirectory(app)
