# Compiles presets, page sources and fonts into the library; src/core/embedded.hpp finds them by name.
function(mapgen_embed_group target function base)
  set(output ${PROJECT_BINARY_DIR}/generated/${function}.cpp)
  list(TRANSFORM ARGN PREPEND ${base}/ OUTPUT_VARIABLE paths)
  set(script ${PROJECT_SOURCE_DIR}/cmake/WriteEmbedded.cmake)
  add_custom_command(OUTPUT ${output} DEPENDS ${paths} ${script} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${output} -DFUNCTION=${function} -DBASE=${base} "-DNAMES=${ARGN}" -P ${script})
  target_sources(${target} PRIVATE ${output})
  set_source_files_properties(${output} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()

function(mapgen_embed target)
  file(GLOB_RECURSE data CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
    presets/*.json src/*.json src/*.html src/*.css src/*.js src/*.xml src/*.modinfo src/*.sav src/*.bash)
  mapgen_embed_group(${target} embeddedData ${PROJECT_SOURCE_DIR} ${data} docs/map.schema.json)
  mapgen_embed_group(${target} embeddedFonts ${MAPGEN_FONT_DIR} DejaVuSans.ttf DejaVuSans-Bold.ttf
    DejaVuSerif.ttf DejaVuSerif-Italic.ttf)
endfunction()
