# Each dependency comes from an installed package if there is one, and otherwise from a pinned download.
# Downloads are used as plain sources, so that they add no option, target or installed file to a parent project.
include(FetchContent)

# Sets <name>_SOURCE_DIR.
macro(mapgen_fetch name)
  message(STATUS "mapgen: ${name} is not installed; fetching it")
  FetchContent_Declare(${name} ${ARGN} SOURCE_SUBDIR no-such-folder)
  FetchContent_MakeAvailable(${name})
endmacro()

# Gives mapgen_<name> the installed `target`, or else the include folder of a download.
function(mapgen_header_library name target)
  add_library(mapgen_${name} INTERFACE)
  if(TARGET ${target})
    target_link_libraries(mapgen_${name} INTERFACE ${target})
  else()
    mapgen_fetch(mapgen_${name} ${ARGN})
    target_include_directories(mapgen_${name} SYSTEM INTERFACE ${mapgen_${name}_SOURCE_DIR}/include)
  endif()
endfunction()

# Gives mapgen_<name> an installed library, and sets MAPGEN_<NAME>_INSTALLED. It prefers the static one, so
# that the executable runs on a machine without that package.
function(mapgen_installed_library name header)
  string(TOUPPER MAPGEN_${name} prefix)
  add_library(mapgen_${name} INTERFACE)
  find_library(${prefix}_LIBRARY NAMES lib${name}.a ${name})
  find_path(${prefix}_DIR ${header})
  if(${prefix}_LIBRARY AND ${prefix}_DIR)
    target_link_libraries(mapgen_${name} INTERFACE ${${prefix}_LIBRARY})
    target_include_directories(mapgen_${name} SYSTEM INTERFACE ${${prefix}_DIR})
    set(${prefix}_INSTALLED TRUE PARENT_SCOPE)
    set(MAPGEN_INSTALLED_LIBRARIES ${MAPGEN_INSTALLED_LIBRARIES} ${name} PARENT_SCOPE)
  endif()
endfunction()

# Gives mapgen_<name> downloaded sources, whose objects become part of our library.
function(mapgen_compiled_library name include_dir)
  add_library(mapgen_${name}_objects OBJECT ${ARGN})
  target_include_directories(mapgen_${name}_objects PRIVATE ${include_dir})
  target_include_directories(mapgen_${name} SYSTEM INTERFACE ${include_dir})
  set_property(GLOBAL APPEND PROPERTY MAPGEN_FETCHED_OBJECTS $<TARGET_OBJECTS:mapgen_${name}_objects>)
endfunction()

# Lets `source` load a system library when a file first needs it (src/os/optional_library.hpp), so that the
# executable starts as quickly, and runs without that package. MAPGEN_<NAME>_FILE is then defined for `source` as the
# library's file name. Where the library is missing, and in cross builds, `source` refuses such files with a message.
function(mapgen_optional_library name header source)
  string(TOUPPER MAPGEN_${name} prefix)
  if(NOT CMAKE_CROSSCOMPILING AND NOT WIN32)
    find_library(${prefix}_LIBRARY ${CMAKE_SHARED_LIBRARY_PREFIX}${name}${CMAKE_SHARED_LIBRARY_SUFFIX})
    find_path(${prefix}_DIR ${header})
  endif()
  if(NOT ${prefix}_LIBRARY OR NOT ${prefix}_DIR)
    message(STATUS "mapgen: building without lib${name}")
    return()
  endif()
  file(REAL_PATH ${${prefix}_LIBRARY} library)
  cmake_path(GET library FILENAME library)
  string(REGEX REPLACE "(\\.so\\.[0-9]+).*" "\\1" library ${library})
  set_property(SOURCE ${PROJECT_SOURCE_DIR}/${source} PROPERTY COMPILE_DEFINITIONS ${prefix}_FILE="${library}")
  # Naming one of the compiler's own folders again would break the order of the standard headers.
  if(NOT ${prefix}_DIR IN_LIST CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES)
    set_property(SOURCE ${PROJECT_SOURCE_DIR}/${source} PROPERTY INCLUDE_DIRECTORIES ${${prefix}_DIR})
  endif()
endfunction()

find_package(Threads REQUIRED)

find_package(CLI11 2.1 QUIET)
mapgen_header_library(cli11 CLI11::CLI11 GIT_REPOSITORY https://github.com/CLIUtils/CLI11 GIT_TAG v2.1.2)

find_package(nlohmann_json 3.11 QUIET)
mapgen_header_library(json nlohmann_json::nlohmann_json
  GIT_REPOSITORY https://github.com/nlohmann/json GIT_TAG v3.11.2 GIT_SHALLOW ON)

find_package(fmt 9 QUIET)
mapgen_header_library(fmt fmt::fmt-header-only GIT_REPOSITORY https://github.com/fmtlib/fmt GIT_TAG 9.1.0)
target_compile_definitions(mapgen_fmt INTERFACE FMT_HEADER_ONLY=1)

find_package(FastFloat QUIET)
mapgen_header_library(fast_float FastFloat::fast_float
  GIT_REPOSITORY https://github.com/fastfloat/fast_float GIT_TAG v3.9.0 GIT_SHALLOW ON)

add_library(mapgen_stb INTERFACE)
find_path(MAPGEN_STB_DIR stb_image_write.h PATH_SUFFIXES stb)
if(NOT MAPGEN_STB_DIR)
  mapgen_fetch(mapgen_stb GIT_REPOSITORY https://github.com/nothings/stb GIT_TAG 5736b15f7ea0ffb08dd38af21067c314d6a3aae9)
  set(MAPGEN_STB_DIR ${mapgen_stb_SOURCE_DIR})
endif()
target_include_directories(mapgen_stb SYSTEM INTERFACE ${MAPGEN_STB_DIR})

add_library(mapgen_utfcpp INTERFACE)
find_path(MAPGEN_UTFCPP_DIR utf8/checked.h PATH_SUFFIXES . utf8cpp)
if(NOT MAPGEN_UTFCPP_DIR)
  mapgen_fetch(mapgen_utfcpp GIT_REPOSITORY https://github.com/nemtrif/utfcpp GIT_TAG v3.2.3 GIT_SUBMODULES_RECURSE OFF)
  set(MAPGEN_UTFCPP_DIR ${mapgen_utfcpp_SOURCE_DIR}/source)
endif()
target_include_directories(mapgen_utfcpp SYSTEM INTERFACE ${MAPGEN_UTFCPP_DIR})

mapgen_installed_library(pugixml pugixml.hpp)
if(NOT MAPGEN_PUGIXML_INSTALLED)
  mapgen_fetch(mapgen_pugixml GIT_REPOSITORY https://github.com/zeux/pugixml GIT_TAG v1.13)
  mapgen_compiled_library(pugixml ${mapgen_pugixml_SOURCE_DIR}/src ${mapgen_pugixml_SOURCE_DIR}/src/pugixml.cpp)
endif()

mapgen_installed_library(deflate libdeflate.h)
if(NOT MAPGEN_DEFLATE_INSTALLED)
  mapgen_fetch(mapgen_deflate GIT_REPOSITORY https://github.com/ebiggers/libdeflate GIT_TAG v1.19)
  file(GLOB deflate_sources ${mapgen_deflate_SOURCE_DIR}/lib/*.c ${mapgen_deflate_SOURCE_DIR}/lib/*/*.c)
  mapgen_compiled_library(deflate ${mapgen_deflate_SOURCE_DIR} ${deflate_sources})
endif()

mapgen_installed_library(zstd zstd.h)
if(NOT MAPGEN_ZSTD_INSTALLED)
  mapgen_fetch(mapgen_zstd GIT_REPOSITORY https://github.com/facebook/zstd GIT_TAG v1.5.4 GIT_SHALLOW ON)
  file(GLOB zstd_sources ${mapgen_zstd_SOURCE_DIR}/lib/common/*.c ${mapgen_zstd_SOURCE_DIR}/lib/decompress/*.c)
  mapgen_compiled_library(zstd ${mapgen_zstd_SOURCE_DIR}/lib ${zstd_sources})
  target_compile_definitions(mapgen_zstd_objects PRIVATE ZSTD_DISABLE_ASM)
endif()

mapgen_optional_library(tiff tiffio.h src/io/tiff_file.cpp)
mapgen_optional_library(archive archive.h src/formats/common/unpack.cpp)

# Of the four fonts, this is the one that a minimal DejaVu package leaves out.
find_path(MAPGEN_FONT_DIR DejaVuSerif-Italic.ttf
  PATHS /usr/share/fonts/truetype/dejavu /usr/share/fonts/dejavu-sans-fonts /usr/share/fonts/TTF)
if(NOT MAPGEN_FONT_DIR)
  mapgen_fetch(mapgen_fonts
    URL https://github.com/dejavu-fonts/dejavu-fonts/releases/download/version_2_37/dejavu-fonts-ttf-2.37.tar.bz2
    URL_HASH SHA256=fa9ca4d13871dd122f61258a80d01751d603b4d3ee14095d65453b4e846e17d7)
  set(MAPGEN_FONT_DIR ${mapgen_fonts_SOURCE_DIR}/ttf)
endif()

if(MAPGEN_TESTS)
  find_package(Catch2 QUIET)
  add_library(mapgen_catch INTERFACE)
  if(Catch2_FOUND)
    target_link_libraries(mapgen_catch INTERFACE Catch2::Catch2)
  else()
    mapgen_fetch(mapgen_catch GIT_REPOSITORY https://github.com/catchorg/Catch2 GIT_TAG v2.13.10)
    target_include_directories(mapgen_catch SYSTEM INTERFACE ${mapgen_catch_SOURCE_DIR}/single_include)
  endif()
endif()
