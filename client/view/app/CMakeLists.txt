if(NOT TARGET salvo_client)
    return()
endif()
salvo_library(salvo_app LINKS salvo_view salvo_audio salvo_client salvo_settings)
