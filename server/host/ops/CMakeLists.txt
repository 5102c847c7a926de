salvo_library(salvo_ops LINKS salvo_host salvo_wire salvo_net salvo_settings salvo_os)

add_executable(salvo-server ../main.c)
target_link_libraries(salvo-server PRIVATE salvo_ops)
