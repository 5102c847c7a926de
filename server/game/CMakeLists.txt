salvo_library(salvo_game LINKS salvo_sim salvo_content salvo_settings)
file(GLOB loader CONFIGURE_DEPENDS loader/*.c)
target_sources(salvo_game PRIVATE ${loader})
