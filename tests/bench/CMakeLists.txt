# Debian's Chipmunk2D has no pkg-config file.
find_library(CHIPMUNK_LIBRARY chipmunk REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(salvo-bench ${sources})
target_link_libraries(salvo-bench PRIVATE
    salvo_sim
    "${CHIPMUNK_LIBRARY}"
    m
)

add_test(NAME bench_collide COMMAND salvo-bench collide --quick)
set_tests_properties(bench_collide PROPERTIES LABELS bench TIMEOUT 300)
