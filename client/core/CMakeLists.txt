salvo_library(salvo_client LINKS salvo_wire salvo_net m)
