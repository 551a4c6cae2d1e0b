# engine.js and engine.wasm: the C interface, which web/library.js wraps. scripts/package web builds them.
file(STRINGS include/mapgen/mapgen.h functions REGEX "^[a-z].* mapgen_[a-z_]+\\(")
list(TRANSFORM functions REPLACE ".* (mapgen_[a-z_]+)\\(.*" "_\\1")
list(JOIN functions , functions)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/mapgen/mapgen.h)

add_executable(mapgen_engine ${library_objects} $<TARGET_OBJECTS:mapgen_static>)
set_target_properties(mapgen_engine PROPERTIES OUTPUT_NAME engine SUFFIX .js LINKER_LANGUAGE CXX)
# The binaryen that comes with conda-forge's emscripten is too old for a link at -O2.
target_link_options(mapgen_engine PRIVATE -O1 --no-entry -sASSERTIONS=0 -sMODULARIZE -sEXPORT_ES6
  -sENVIRONMENT=web,worker,node -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB
  -sEXPORTED_FUNCTIONS=${functions},_malloc,_free
  -sEXPORTED_RUNTIME_METHODS=FS,HEAPU8,getValue,UTF8ToString)

# A small download matters most, but for the pictures, which take nearly all of the time.
foreach(unit render src_io_stb)
  set_source_files_properties(${PROJECT_BINARY_DIR}/CMakeFiles/mapgen_library.dir/Unity/unity_${unit}_cxx.cxx
    PROPERTIES COMPILE_OPTIONS -O2)
endforeach()
# At -Oz, clang warns that it does not unroll the loops that we ask it to.
foreach(unit files formats settings sheets)
  set_source_files_properties(${PROJECT_BINARY_DIR}/CMakeFiles/mapgen_library.dir/Unity/unity_${unit}_cxx.cxx
    PROPERTIES COMPILE_OPTIONS "-Oz;-Wno-pass-failed")
endforeach()
