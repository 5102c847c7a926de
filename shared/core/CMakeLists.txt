salvo_library(salvo_core)
