cmake_minimum_required(VERSION 3.25)
project(mapgen VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Natural, fair and reproducible maps for strategy games")

option(MAPGEN_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(MAPGEN_WERROR "Treat compiler warnings as errors" ${PROJECT_IS_TOP_LEVEL})
option(MAPGEN_UNITY "Compile each folder as one unit: faster from scratch, slower after an edit" ON)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_EXTENSIONS OFF)

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)
include(cmake/Embed.cmake)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER library_sources EXCLUDE REGEX "/src/cli/[^/]*$")
add_library(mapgen_library STATIC)
add_library(mapgen::mapgen ALIAS mapgen_library)
mapgen_configure(mapgen_library ${library_sources})
mapgen_embed(mapgen_library)
set_target_properties(mapgen_library PROPERTIES OUTPUT_NAME mapgen EXPORT_NAME mapgen)
target_include_directories(mapgen_library PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(mapgen_library PUBLIC cxx_std_20)
target_link_libraries(mapgen_library PRIVATE
  $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:mapgen_stb>
  $<BUILD_INTERFACE:mapgen_pugixml> $<BUILD_INTERFACE:mapgen_deflate> Threads::Threads)
target_compile_definitions(mapgen_library PRIVATE MAPGEN_VERSION="${PROJECT_VERSION}")

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.cpp)
add_executable(mapgen)
mapgen_configure(mapgen ${cli_sources})
target_link_libraries(mapgen PRIVATE mapgen::mapgen CLI11::CLI11)

if(MAPGEN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
