# shellcheck shell=bash
# The steps of .ci/run. Each is build_STEP, which may run at any time and needs no other step, and then check_STEP.
#
# Builds are most of the cost, so each serves twice, in large units, and cold code is left unoptimised:
#   tests       g++ -O2: the tests, the sweep, the packages and find_package
#   sanitizers  clang with libc++, ASan and UBSan: the tests again, and the same maps
#   threads     the library example through FetchContent, with TSan: the threaded tests
#   current     the latest GCC, fmt and Catch2, from conda-forge: no warning, and the same maps
#   arm         aarch64 under qemu: the same maps
#   windows     the package under Wine: the same maps, and its own tests
#   web         the package under Node and Chromium: the same maps, and its own tests

# shellcheck source=scripts/cross/libraries.sh
source scripts/cross/libraries.sh

# shellcheck disable=SC2034
all_steps=(format lint tests sweep packages sanitizers threads current windows web arm tidy)
cores=$(getconf _NPROCESSORS_ONLN)
work=$PWD/build-ci
cold_units="cli;capi;settings;files;sheets"
export MAPGEN=${MAPGEN:-$PWD/build/mapgen}
export CMAKE_GENERATOR=Ninja CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}

# same_maps PROGRAM...: its map.json for every preset is byte for byte that of the release build.
same_maps() {
  local preset presets
  presets=$("$MAPGEN" presets | cut -d' ' -f1)
  mkdir -p "$work/maps"
  for preset in $presets; do
    [[ -s $work/maps/$preset.json ]] || "$MAPGEN" --preset "$preset" --seed 42 --out - >"$work/maps/$preset.json"
    "$@" --preset "$preset" --seed 42 --out - 2>"$work/maps/errors" | cmp - "$work/maps/$preset.json" ||
      { cat "$work/maps/errors" && return 1; }
  done
  echo "the same map for each of $(wc -l <<<"$presets") presets"
}

check_format() {
  git ls-files -z '*.cpp' '*.hpp' '*.h' | xargs -0 clang-format-19 --dry-run --Werror
  git grep -lzE '^(#!/usr/bin/env bash|# shellcheck shell)' -- ':!*.md' | xargs -0 shellcheck -x
}

check_lint() { scripts/lint; }

build_tests() {
  cmake -S . -B build -DCMAKE_BUILD_TYPE=Release -DMAPGEN_TESTS=ON -DMAPGEN_LARGE_UNITS=ON -DMAPGEN_WERROR=ON \
    --log-level=WARNING
  cmake --build build -- -k 0
}

check_tests() { scripts/test; }

check_sweep() { bench/sweep 200 --mapgen "$MAPGEN"; }

check_packages() {
  local folder=$work/packages program
  rm -rf "$folder"
  cmake --install build --prefix "$folder/installed" >/dev/null
  cpack --config build/CPackConfig.cmake -B "$folder"
  dpkg-deb --extract "$folder"/mapgen_*.deb "$folder/deb"
  mkdir "$folder/tar"
  tar -xzf "$folder"/mapgen-*.tar.gz -C "$folder/tar" --strip-components=1
  for program in "$folder"/{installed,deb/usr,tar}; do
    test -s "$program/share/man/man1/mapgen.1" -a -s "$program/share/bash-completion/completions/mapgen"
    (cd "$folder" && "$program/bin/mapgen" --size tiny --seed 1 --write map >/dev/null)
  done
  cmake -S examples/library -B "$folder/example" -DCMAKE_PREFIX_PATH="$folder/installed" --log-level=WARNING
  cmake --build "$folder/example"
  "$folder/example/fairest_seed"
  tests/capi/installed "$folder/installed"
}

build_sanitizers() {
  # Debian's static pugixml needs libstdc++; the shared one brings it along, and our calls pass none of its types.
  CC=clang-19 CXX=clang++-19 cmake -S . -B "$work/sanitizers" -DCMAKE_BUILD_TYPE=None --log-level=WARNING \
    -DMAPGEN_LARGE_UNITS=ON -DMAPGEN_UNOPTIMISED="$cold_units" -DMAPGEN_WERROR=ON \
    -DMAPGEN_INSTALL=OFF -DMAPGEN_PUGIXML_LIBRARY="$(clang-19 -print-file-name=libpugixml.so)" \
    -DCMAKE_CXX_FLAGS="-O1 -stdlib=libc++ -fsanitize=address,undefined -fno-sanitize-recover=all\
 -fsanitize-ignorelist=$PWD/cmake/sanitizer-ignorelist.txt"
  cmake --build "$work/sanitizers" -- -k 0
}

check_sanitizers() {
  export ASAN_OPTIONS=malloc_context_size=2
  # These spend their time in a browser, Tiled, GDAL or Wesnoth, which the release build has already driven.
  local outside='export_(page|schema|tiled|tilesets|painting|wesnoth_game|geojson|heightmap|country)'
  # These send many more maps down the paths that the other tests and same_maps take.
  local repeated='cli_(golden|generate|design|threads|guidance|backups)|(presets|walking|maps|layout|pipeline|land|worlds)_test'
  ctest --test-dir "$work/sanitizers" --output-on-failure --no-tests=error --parallel "$cores" \
    --exclude-regex "^($outside|$repeated)\$"
  same_maps "$work/sanitizers/mapgen"
}

build_threads() {
  CC=clang-19 CXX=clang++-19 cmake -S examples/library -B "$work/threads" -DMAPGEN_GIT_URL="file://$PWD" \
    -DMAPGEN_GIT_TAG="$(git rev-parse HEAD)" -DCMAKE_CXX_FLAGS=-fsanitize=thread -DMAPGEN_LARGE_UNITS=ON \
    --log-level=WARNING
  cmake --build "$work/threads" --target fairest_seed mapgen
}

check_threads() {
  export TSAN_OPTIONS=halt_on_error=1
  "$work/threads/fairest_seed"
  MAPGEN=$work/threads/_deps/mapgen-build/mapgen python3 -B tests/cli/threads_test.py
}

build_current() {
  local tools
  tools=$(conda_environment current "${current_conda_packages[@]}")
  CC=$tools/bin/x86_64-conda-linux-gnu-gcc CXX=$tools/bin/x86_64-conda-linux-gnu-g++ \
    cmake -S . -B "$work/current" -DCMAKE_PREFIX_PATH="$tools" -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS=-O0 \
    -DMAPGEN_LARGE_UNITS=ON -DMAPGEN_WERROR=ON -DMAPGEN_INSTALL=OFF -DFETCHCONTENT_FULLY_DISCONNECTED=ON --log-level=WARNING
  cmake --build "$work/current" -- -k 0
}

check_current() {
  ctest --test-dir "$work/current" --output-on-failure --no-tests=error --tests-regex '^(core_test|files_test)$'
  same_maps "$work/current/mapgen"
}

build_windows() { scripts/package windows -DMAPGEN_WERROR=ON -DMAPGEN_UNOPTIMISED="$cold_units"; }

check_windows() { python3 -B tests/windows/wine_test.py; }

build_web() { scripts/package web -DMAPGEN_WERROR=ON; }

check_web() {
  node --test tests/web/library_test.mjs
  /usr/bin/python3 -B tests/web/controls_test.py
  PATH=$(conda_environment firefox "${firefox_conda_packages[@]}")/bin:$PATH /usr/bin/python3 -B tests/web/firefox_test.py
}

build_arm() {
  prepare_cross_libraries
  # -fexpensive-optimizations is the part of -O2 that would fuse multiplications and additions.
  cmake -S . -B "$work/arm" --toolchain cmake/aarch64-linux-gnu.cmake "${cross_options[@]}" \
    -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS="-O1 -fno-inline-functions-called-once -fexpensive-optimizations" \
    -DMAPGEN_LARGE_UNITS=ON -DMAPGEN_UNOPTIMISED="$cold_units;render" -DMAPGEN_TESTS=OFF -DMAPGEN_INSTALL=OFF \
    -DMAPGEN_WERROR=ON --log-level=WARNING
  cmake --build "$work/arm" --target mapgen -- -k 0
}

check_arm() { same_maps qemu-aarch64 -L /usr/aarch64-linux-gnu "$work/arm/mapgen"; }

build_tidy() { scripts/tidy; }
