salvo_require(stb)
salvo_library(salvo_view LINKS salvo_assets salvo_rules PkgConfig::stb m)
salvo_add_folders(client/view app)
