salvo_library(salvo_wire LINKS salvo_rules)
