salvo_library(salvo_assets LINKS m)

file(GLOB images CONFIGURE_DEPENDS images/*.png)
foreach(image IN LISTS images)
    get_filename_component(name "${image}" NAME_WE)
    add_custom_command(OUTPUT image_${name}.c
        COMMAND "${CMAKE_COMMAND}" "-DINPUT=${image}" -DOUTPUT=image_${name}.c
            -DSYMBOL=assets_image_${name} -P "${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake"
        DEPENDS "${image}" embed.cmake
        VERBATIM)
    target_sources(salvo_assets PRIVATE image_${name}.c)
endforeach()
