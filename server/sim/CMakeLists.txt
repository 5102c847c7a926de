salvo_library(salvo_sim LINKS salvo_rules)
