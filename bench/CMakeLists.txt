# Built on request: cmake --build build --target endless_bench
add_executable(endless_bench EXCLUDE_FROM_ALL)
mapgen_configure(endless_bench ${CMAKE_CURRENT_SOURCE_DIR}/endless_bench.cpp)
target_link_libraries(endless_bench PRIVATE mapgen::mapgen)
