# These tests run the real executable. One whose outside program is missing exits 77, and CTest lists it as skipped.
find_program(MAPGEN_PYTHON python3 HINTS /usr/bin)
if(CMAKE_CROSSCOMPILING OR NOT MAPGEN_PYTHON)
  message(WARNING "The command-line tests need python3 and a native build, and are left out")
  return()
endif()
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.py)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE "(.*)_test.py" "cli_\\1" name ${script})
  add_test(NAME ${name} COMMAND ${MAPGEN_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script})
  set_tests_properties(${name} PROPERTIES
    SKIP_RETURN_CODE 77 TIMEOUT 600 LABELS cli ENVIRONMENT MAPGEN=$<TARGET_FILE:mapgen>)
endforeach()
