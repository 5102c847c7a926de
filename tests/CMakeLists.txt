# support holds what tests and benchmarks share; every other folder but bench is a suite.
file(GLOB lists CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */CMakeLists.txt)
if(SALVO_TESTS)
    salvo_require(cmocka)
endif()
foreach(list IN LISTS lists)
    get_filename_component(folder "${list}" DIRECTORY)
    if(folder STREQUAL "bench")
        set(wanted ${SALVO_BENCH})
    elseif(folder STREQUAL "support")
        set(wanted ON)
    elseif(WIN32 AND folder MATCHES "^(container|fuzz|package|process|window|wine)$")
        set(wanted OFF) # These drive programs from Linux.
    else()
        set(wanted ${SALVO_TESTS})
    endif()
    if(wanted)
        add_subdirectory(${folder})
    endif()
endforeach()

# The benchmarks' own checks need optimised code, so they are borrowed from the release tree.
if(NOT SALVO_BENCH)
    file(CONFIGURE OUTPUT bench_tests.cmake CONTENT [[subdirs("@SALVO_BIN@/../release/tests/bench")]])
    set_directory_properties(PROPERTIES
        TEST_INCLUDE_FILES "${CMAKE_CURRENT_BINARY_DIR}/bench_tests.cmake")
endif()
