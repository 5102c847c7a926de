salvo_require(inih)
salvo_library(salvo_settings LINKS salvo_core PkgConfig::inih)
