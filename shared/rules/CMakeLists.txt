salvo_library(salvo_rules LINKS salvo_core)
