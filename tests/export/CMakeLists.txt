# These tests drive the real programs. One whose program is missing exits 77, and CTest lists it as skipped.
# Distributions install their Python modules for /usr/bin/python3, which may not be the first on the PATH.
find_program(MAPGEN_PYTHON python3 HINTS /usr/bin)
if(CMAKE_CROSSCOMPILING)
  return()
endif()
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.py)
foreach(script IN LISTS scripts)
  string(REPLACE "_test.py" "" name export_${script})
  if(MAPGEN_PYTHON)
    add_test(NAME ${name} COMMAND ${MAPGEN_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script})
  else()
    add_test(NAME ${name} COMMAND sh -c "echo 'skipped: python3 is not installed'; exit 77")
  endif()
  set_tests_properties(${name} PROPERTIES
    SKIP_RETURN_CODE 77 TIMEOUT 600 LABELS export ENVIRONMENT MAPGEN=$<TARGET_FILE:mapgen>)
endforeach()
