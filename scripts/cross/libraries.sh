# shellcheck shell=bash
# Our dependencies for a cross compiler, which can use neither the system's libraries nor its include folder.
# Source this file from the project's root.

# shellcheck source=scripts/packages.sh
source scripts/packages.sh

# Unpacks Debian's sources of the compiled libraries. The package list is its own, so the system's stays as it is.
fetch_library_sources() {
  local folder=$1 name
  local apt=(apt-get -qq -o APT::Sandbox::User=root -o Dir::Etc::SourceList=/dev/null
    -o Dir::Etc::SourceParts="$folder/apt" -o Dir::State::Lists="$folder/apt/lists" -o Dir::Cache="$folder/apt/cache")
  mkdir -p "$folder/apt/lists/partial" "$folder/apt/cache"
  # shellcheck disable=SC2016
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Label: Debian' 'Component: main' |
    sort -u >"$folder/apt/debian.list"
  "${apt[@]}" update
  for name in libdeflate pugixml libzstd; do
    (cd "$folder" && "${apt[@]}" source --download-only "$name" && dpkg-source --no-check -x "$name"_*.dsc "$name")
  done
}

# link_headers FOLDER HEADER...: FOLDER shows only these of the system's headers.
link_headers() {
  local header
  mkdir -p "$1"
  for header in "${@:2}"; do [[ -L $1/$header ]] || ln -s "/usr/include/$header" "$1"; done
}

# Sets the array `cross_options` to what CMake needs to find every dependency.
prepare_cross_libraries() {
  local folder=${XDG_CACHE_HOME:-$HOME/.cache}/mapgen/cross
  install_packages "${build_packages[@]}" "${cross_packages[@]}"
  mkdir -p "$(dirname "$folder")"
  {
    flock 9 # Builds may start side by side.
    if [[ ! -f $folder/complete ]]; then
      echo "Fetching the sources of libdeflate, pugixml and zstd into $folder" >&2
      rm -rf "$folder"
      [[ -n $(apt-get indextargets 'Label: Debian') ]] || update_package_lists
      fetch_library_sources "$folder" >/dev/null
      touch "$folder/complete"
    fi
    link_headers "$folder/headers/include" CLI fast_float nlohmann fmt stb utf8cpp
  } 9>"$folder.lock"
  # shellcheck disable=SC2034,SC2191
  cross_options=(-DFETCHCONTENT_FULLY_DISCONNECTED=ON
    -DCMAKE_DISABLE_FIND_PACKAGE_{CLI11,FastFloat,nlohmann_json,fmt}=ON
    -DFETCHCONTENT_SOURCE_DIR_MAPGEN_{CLI11,FAST_FLOAT,JSON,FMT}="$folder/headers"
    -DMAPGEN_STB_DIR="$folder/headers/include/stb" -DMAPGEN_UTFCPP_DIR="$folder/headers/include/utf8cpp"
    -DMAPGEN_FONT_DIR=/usr/share/fonts/truetype/dejavu
    -DMAPGEN_{DEFLATE,PUGIXML,ZSTD}_LIBRARY=
    -DFETCHCONTENT_SOURCE_DIR_MAPGEN_DEFLATE="$folder/libdeflate"
    -DFETCHCONTENT_SOURCE_DIR_MAPGEN_PUGIXML="$folder/pugixml"
    -DFETCHCONTENT_SOURCE_DIR_MAPGEN_ZSTD="$folder/libzstd")
}
