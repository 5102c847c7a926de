salvo_library(salvo_host LINKS salvo_game salvo_wire salvo_net)
add_subdirectory(ops)
