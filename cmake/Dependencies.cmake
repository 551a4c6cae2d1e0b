find_package(Threads REQUIRED)
find_package(CLI11 2.1 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(fmt 9 REQUIRED)
option(MAPGEN_LINK_FMT "Link fmt's library instead of its headers: faster to compile after an edit" OFF)
add_library(mapgen_fmt INTERFACE)
target_link_libraries(mapgen_fmt INTERFACE $<IF:$<BOOL:${MAPGEN_LINK_FMT}>,fmt::fmt,fmt::fmt-header-only>)
find_package(pugixml REQUIRED)
add_library(mapgen_pugixml INTERFACE)
target_link_libraries(mapgen_pugixml INTERFACE pugixml::pugixml)

find_path(MAPGEN_STB_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)
add_library(mapgen_stb INTERFACE)
target_include_directories(mapgen_stb SYSTEM INTERFACE ${MAPGEN_STB_DIR})

find_library(MAPGEN_DEFLATE_LIBRARY deflate REQUIRED)
add_library(mapgen_deflate INTERFACE)
target_link_libraries(mapgen_deflate INTERFACE ${MAPGEN_DEFLATE_LIBRARY})

find_path(MAPGEN_FONT_DIR DejaVuSans.ttf PATHS /usr/share/fonts/truetype/dejavu REQUIRED)

if(MAPGEN_TESTS)
  find_package(Catch2 REQUIRED)
endif()
