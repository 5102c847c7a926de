salvo_library(salvo_support LINKS salvo_net)
foreach(library salvo_host salvo_client salvo_bot salvo_os)
    target_link_libraries(salvo_support PUBLIC $<TARGET_NAME_IF_EXISTS:${library}>)
endforeach()
