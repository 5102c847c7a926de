salvo_library(salvo_support LINKS salvo_bot salvo_client salvo_host salvo_net salvo_os)
