# libmapgen.so or libmapgen.dll: the static library's objects, showing only the functions of mapgen.h.
set(compiled_targets mapgen_library mapgen_static mapgen_pugixml_objects mapgen_deflate_objects mapgen_zstd_objects)
foreach(target IN LISTS compiled_targets)
  if(TARGET ${target} AND NOT WIN32)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    # Or else g++ would inline no function that another library could replace.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  endif()
endforeach()

add_library(mapgen_shared SHARED ${library_objects} $<TARGET_OBJECTS:mapgen_static>)
add_library(mapgen::shared ALIAS mapgen_shared)
set_target_properties(mapgen_shared PROPERTIES OUTPUT_NAME mapgen EXPORT_NAME shared LINKER_LANGUAGE CXX
  VERSION ${PROJECT_VERSION} SOVERSION 1)
target_include_directories(mapgen_shared INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(mapgen_shared PRIVATE ${linked_libraries})
if(APPLE)
  target_link_options(mapgen_shared PRIVATE LINKER:-exported_symbol,_mapgen_*)
else()
  file(CONFIGURE OUTPUT exported.map CONTENT "{ global: mapgen_*; local: *; };\n")
  target_link_options(mapgen_shared PRIVATE LINKER:--version-script=${PROJECT_BINARY_DIR}/exported.map)
endif()
