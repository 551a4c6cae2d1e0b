# cmake --install and cpack: the executable with its manual and completion, and the library for find_package.
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/mapgen)

install(TARGETS mapgen)
install(TARGETS mapgen_static EXPORT mapgen-targets)
if(MAPGEN_SHARED)
  install(TARGETS mapgen_shared EXPORT mapgen-targets)
endif()
install(DIRECTORY include/ TYPE INCLUDE)
install(FILES README.md LICENSE TYPE DOC OPTIONAL)
install(DIRECTORY docs TYPE DOC)

# The executable holds a font and the code of these libraries, whose licences ask for their notices.
foreach(package fonts-dejavu-core libcli11-dev libdeflate-dev libfmt-dev libpugixml-dev libstb-dev libutfcpp-dev
    libfast-float-dev libzstd-dev nlohmann-json3-dev)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences
    RENAME ${package}.txt OPTIONAL)
endforeach()
foreach(name fonts cli11 fast_float fmt stb utfcpp json pugixml deflate zstd)
  FetchContent_GetProperties(mapgen_${name})
  if(mapgen_${name}_POPULATED)
    file(GLOB notices ${mapgen_${name}_SOURCE_DIR}/LICENSE* ${mapgen_${name}_SOURCE_DIR}/COPYING)
    install(FILES ${notices} DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences/${name})
  endif()
endforeach()

# Both are printed from the table of options, so they cannot drift from it.
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  add_custom_command(TARGET mapgen POST_BUILD BYPRODUCTS mapgen.1 mapgen.bash
    COMMAND mapgen manual > mapgen.1
    COMMAND mapgen completion > mapgen.bash)
  install(FILES ${PROJECT_BINARY_DIR}/mapgen.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_BINARY_DIR}/mapgen.bash RENAME mapgen
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()

install(EXPORT mapgen-targets NAMESPACE mapgen:: DESTINATION ${package_dir})
configure_package_config_file(cmake/mapgen-config.cmake.in mapgen-config.cmake INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(mapgen-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/mapgen-config.cmake ${PROJECT_BINARY_DIR}/mapgen-config-version.cmake
  DESTINATION ${package_dir})

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The mapgen authors")
set(CPACK_PACKAGE_FILE_NAME mapgen-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DESCRIPTION "Makes worlds of hexes, boards for tabletop games and endless tile maps,
measures how fair they are, and exports them to games and editors.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded when a file needs them, so dpkg-shlibdeps does not see them.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libarchive13, libtiff6")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libdeflate-dev, libpugixml-dev, libzstd-dev")
include(CPack)
