# Sets `unit` to the name of the unit that a source is compiled in: its folder, or one of a few large ones.
function(mapgen_unit_of source)
  cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE relative)
  cmake_path(GET relative PARENT_PATH folder)
  if(folder MATCHES "^src/cli")
    set(unit cli)
  elseif(folder MATCHES "/shader$")
    # Each compiles the same headers for another processor.
    cmake_path(GET relative STEM unit)
  elseif(NOT MAPGEN_LARGE_UNITS OR folder MATCHES "/(stb|os)$")
    # What all pictures share is too small for a unit to each folder.
    string(REGEX REPLACE "^(src/render)/(canvas|layers|layout|overlays)$" "\\1" folder "${folder}")
    # So are most formats, and the first stages of a world.
    string(REGEX REPLACE "^src/formats/(civ5|civ7|freeciv|unciv|wesnoth)$" "src/formats/games" folder "${folder}")
    string(REGEX REPLACE "^src/formats/(csv|geojson|heightmap|tile_string)$" "src/formats" folder "${folder}")
    string(REGEX REPLACE "^src/world/[12]_.*" "src/world" folder "${folder}")
    string(MAKE_C_IDENTIFIER "${folder}" unit)
  elseif(folder MATCHES "^src/(io|pipeline|capi)")
    set(unit files)
  elseif(folder MATCHES "^src/formats")
    set(unit formats)
  elseif(folder MATCHES "^src/(board|endless|obstacles)")
    set(unit generators)
  elseif(folder MATCHES "^src/render")
    set(unit render)
  elseif(folder MATCHES "^src/")
    set(unit engines)
  else()
    string(REGEX REPLACE "/.*" "" unit ${folder})
  endif()
  return(PROPAGATE unit)
endfunction()

# Gives a target its sources and the flags that all of our code shares.
function(mapgen_configure target)
  target_sources(${target} PRIVATE ${ARGN})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:mapgen_fmt>)
  # Fused multiply-add rounds differently from one processor to the next.
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno
    -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
    $<$<BOOL:${MAPGEN_WERROR}>:-Werror>
    # g++ 12 reports overlaps that cannot happen inside std::string (GCC bug 105329).
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-psabi>
    # clang blames us for a deprecated call inside std::stable_sort of libstdc++ 12.
    $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
  if(MAPGEN_UNITY)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS ARGN)
      mapgen_unit_of(${source})
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${unit})
      set(unit_file ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${unit}_cxx.cxx)
      if(unit IN_LIST MAPGEN_UNOPTIMISED)
        set_source_files_properties(${unit_file} PROPERTIES COMPILE_OPTIONS -O0)
      elseif(unit STREQUAL src_io_stb)
        # Only then does g++ vectorise the PNG filter.
        set_source_files_properties(${unit_file} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
      endif()
    endforeach()
  endif()
endfunction()
