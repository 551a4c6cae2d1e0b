# The large units, each with its optimisation in a release build and a pattern for its sources. The first match wins.
# Code that runs once for a command, or once for a file, is not worth the time that -O2 takes to compile it.
set(MAPGEN_UNIT_TABLE
  "cli       -Og ^src/cli/"
  "capi      -Og ^src/capi/"
  "settings  -Og ^src/(flags|icons|pipeline|preset|upgrade)/"
  "settings  -Og ^src/(board|endless|obstacles|places)/.*(settings|_files?|diagnosis|looks|modifiers|/rule|summary)\\.cpp"
  "settings  -Og ^src/board/(counts|judge|tile_string|verdicts)\\.cpp"
  "settings  -Og ^src/endless/(loaded_tileset|model|road_map_json|scenery_rules|country/(buildings|country|overlays|roles))\\.cpp"
  "settings  -Og ^src/endless/(samples/(sample|grounds|[a-z]+_finding)|tilesets/(own_.*|rules|simple_tiled|wang|colour_regions))\\.cpp"
  "settings  -Og ^src/obstacles/(catalogue|patching)\\.cpp"
  "settings  -Og ^src/world/(.*settings|content/by_yield|judge/(measures|report)|layout/(draw|fit|rows|layout|seats|sizes))\\.cpp"
  "settings  -Og ^src/world/3_landmasses/(continent_plan|random_layout)\\.cpp"
  "settings  -Og ^src/io/(board_stages|checksums|disk_files|envelope|map_schema|output_files|preset_file|stage_file|vcmi_mod)\\.cpp"
  "files     -O1 ^src/(io|endless/tilesets|formats/(csv|geojson|heightmap))/"
  "files     -O1 ^src/formats/(common/(estimates|game_rivers)|tiled/(sprites|tile_sheet|files/layer_data))\\.cpp"
  "settings  -Og ^src/formats/"
  "sheets    -O1 ^src/render/(board|layout|overlays|page|poster)/"
  "render    -O2 ^src/render/"
  "tiles     -O2 ^src/(board|endless|obstacles)/"
  "world     -O2 ^src/(world|fairness)/"
  "engines   -O2 ^src/")

# These passes of g++ mostly make code smaller, and are not worth their time. Skipping tree-pre, tree-vrp and the
# ipa passes as well would shorten the build further, but generation would take 6% more instructions.
set(MAPGEN_SKIPPED_PASSES crossjumping cse-follow-jumps gcse ipa-icf reorder-blocks-and-partition rerun-cse-after-loop
  schedule-insns2 tree-tail-merge)
list(TRANSFORM MAPGEN_SKIPPED_PASSES PREPEND -fno-)
# Tracking the end of each temporary's life takes a twentieth of the build, and only saves some stack.
list(APPEND MAPGEN_SKIPPED_PASSES -fno-lifetime-dse -fstack-reuse=none)
# The units at -Og skip these too, which shortens their build by a sixth.
set(MAPGEN_COLD_OPTIONS cprop-registers forward-propagate guess-branch-probability ipa-pure-const reorder-blocks
  shrink-wrap tree-ch tree-coalesce-vars tree-fre tree-ter)
list(TRANSFORM MAPGEN_COLD_OPTIONS PREPEND -fno-)
list(APPEND MAPGEN_COLD_OPTIONS -fira-algorithm=priority --param=early-inlining-insns=0)

# Sets `unit` to the name of the unit that a source is compiled in, and `level` to its optimisation in a release build.
function(mapgen_unit_of source)
  cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE relative)
  cmake_path(GET relative PARENT_PATH folder)
  set(level -O2)
  if(folder MATCHES "/shader$")
    # Each compiles the same headers for another processor.
    cmake_path(GET relative STEM unit)
  elseif(folder MATCHES "/(stb|os)$")
    # These include headers whose macros would disturb other code.
    string(MAKE_C_IDENTIFIER "${folder}" unit)
  elseif(folder MATCHES "^src/" AND (MAPGEN_LARGE_UNITS OR CMAKE_BUILD_TYPE STREQUAL Release))
    foreach(row IN LISTS MAPGEN_UNIT_TABLE)
      string(REGEX MATCHALL "[^ ]+" row "${row}")
      list(POP_FRONT row unit level pattern)
      if(relative MATCHES "${pattern}")
        break()
      endif()
    endforeach()
  elseif(MAPGEN_LARGE_UNITS)
    string(REGEX REPLACE "/.*" "" unit ${folder})
  else()
    # Each folder is a unit, so that an edit rebuilds little. Very small folders share one.
    string(REGEX REPLACE "^src/cli.*" "cli" folder "${folder}")
    string(REGEX REPLACE "^(src/render)/(canvas|layers|layout|overlays)$" "\\1" folder "${folder}")
    string(REGEX REPLACE "^src/formats/(civ5|civ7|freeciv|unciv|wesnoth)$" "src/formats/games" folder "${folder}")
    string(REGEX REPLACE "^src/formats/(csv|geojson|heightmap|tile_string)$" "src/formats" folder "${folder}")
    string(REGEX REPLACE "^src/world/[12]_.*" "src/world" folder "${folder}")
    string(MAKE_C_IDENTIFIER "${folder}" unit)
  endif()
  return(PROPAGATE unit level)
endfunction()

# Gives a target its sources and the flags that all of our code shares.
function(mapgen_configure target)
  target_sources(${target} PRIVATE ${ARGN})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
  target_compile_features(${target} PRIVATE cxx_std_20)
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:mapgen_fmt>)
  # Fused multiply-add rounds differently from one processor to the next.
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno
    -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
    $<$<BOOL:${MAPGEN_WERROR}>:-Werror>
    # g++ 12 reports overlaps that cannot happen inside std::string (GCC bug 105329).
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-psabi>
    # g++ spends a tenth of its time collecting its own garbage, unless it may use this many kilobytes first.
    $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=524288>
    # clang blames us for a deprecated call inside std::stable_sort of libstdc++ 12.
    $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_compile_options(${target} PRIVATE ${MAPGEN_SKIPPED_PASSES})
  endif()
  if(NOT MAPGEN_UNITY)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS ARGN)
    mapgen_unit_of(${source})
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${unit})
    set(unit_file ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${unit}_cxx.cxx)
    if(unit IN_LIST MAPGEN_UNOPTIMISED)
      set_source_files_properties(${unit_file} PROPERTIES COMPILE_OPTIONS -O0)
    elseif(NOT level STREQUAL -O2 AND CMAKE_BUILD_TYPE STREQUAL Release)
      if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
        if(level STREQUAL -Og)
          list(APPEND level ${MAPGEN_COLD_OPTIONS})
        endif()
        # With less optimisation, g++ takes the value of an empty std::optional for one that may be read.
        list(APPEND level -Wno-maybe-uninitialized)
      endif()
      set_source_files_properties(${unit_file} PROPERTIES COMPILE_OPTIONS "${level}")
    endif()
  endforeach()
endfunction()
