cmake_minimum_required(VERSION 3.25)
project(print_map LANGUAGES C)

find_package(mapgen 0.2 REQUIRED)
add_executable(print_map print_map.c)
target_link_libraries(print_map PRIVATE mapgen::shared)
