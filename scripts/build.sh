# shellcheck shell=bash
# What scripts/run and scripts/test share. Source this file.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/packages.sh
source "$root/scripts/packages.sh"

# build ON|OFF TARGET: builds in build/, with the tests or without. All its output goes to stderr.
build() {
  local tests=$1 target=$2 cache=$root/build/CMakeCache.txt options=()
  if [[ ! -f $cache ]] && command -v ninja >/dev/null; then options=(-G Ninja); fi
  if [[ ! -f $root/build/cmake_install.cmake ]] || { [[ $tests == ON ]] && ! grep -qx MAPGEN_TESTS:BOOL=ON "$cache"; }; then
    cmake -S "$root" -B "$root/build" "${options[@]}" -DCMAKE_BUILD_TYPE=Release -DMAPGEN_TESTS="$tests" \
      --log-level=WARNING >&2
  fi
  cmake --build "$root/build" --parallel "$(getconf _NPROCESSORS_ONLN)" --target "$target" |
    sed -u '/^ninja: no work to do/d; /Re-checking globbed directories/d' >&2
}
