# One test program for each folder that holds *_test.cpp files; support/ is shared by all of them.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC)
mapgen_configure(test_support ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC mapgen::mapgen mapgen_catch)
target_compile_definitions(test_support PRIVATE
  MAPGEN_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}" MAPGEN_PROGRAM="$<TARGET_FILE:mapgen>")

# An installed Catch2 brings a compiled main, which suits only the standard library that it was built with.
if(TARGET Catch2::Catch2WithMain AND NOT (CMAKE_CXX_FLAGS MATCHES "stdlib=" AND Catch2_VERSION VERSION_LESS 3))
  add_library(test_main INTERFACE)
  target_link_libraries(test_main INTERFACE Catch2::Catch2WithMain)
else()
  file(CONFIGURE OUTPUT main.cpp CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
  add_library(test_main STATIC ${CMAKE_CURRENT_BINARY_DIR}/main.cpp)
  target_compile_features(test_main PRIVATE cxx_std_20)
  target_compile_options(test_main PRIVATE -O0)
  target_link_libraries(test_main PRIVATE mapgen_catch)
endif()

add_subdirectory(cli)

function(mapgen_test_program name)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  if(fuzz IN_LIST ARGN)
    list(APPEND patterns ${PROJECT_SOURCE_DIR}/src/cli/summary/*.cpp)
  endif()
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  add_executable(test_${name})
  mapgen_configure(test_${name} ${sources})
  # Assertions are slow to optimise, and the work is done in the library.
  target_compile_options(test_${name} PRIVATE -O0)
  target_link_libraries(test_${name} PRIVATE test_support test_main)
endfunction()

file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
list(TRANSFORM files REPLACE "/.*" "" OUTPUT_VARIABLE suites)
list(REMOVE_DUPLICATES suites)
if(MAPGEN_LARGE_UNITS)
  mapgen_test_program(all ${suites})
  list(TRANSFORM files REPLACE ".*/(.*).cpp" "\\1" OUTPUT_VARIABLE stems)
  list(REMOVE_DUPLICATES stems)
  # Catch2 3 fails by itself where no test matches, and refuses this option.
  if(NOT Catch2_VERSION VERSION_GREATER_EQUAL 3)
    set(fail_if_none --warn NoTests)
  endif()
  # A survey takes many seeds down the same paths. The ordinary build runs those.
  foreach(stem IN LISTS stems)
    add_test(NAME ${stem} COMMAND test_all --filenames-as-tags "[#${stem}]~[survey]" ${fail_if_none})
  endforeach()
else()
  foreach(suite IN LISTS suites)
    mapgen_test_program(${suite} ${suite})
    add_test(NAME ${suite} COMMAND test_${suite})
  endforeach()
endif()

add_subdirectory(export)
