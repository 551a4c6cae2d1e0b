# shellcheck shell=bash disable=SC2034
# The Debian 12 packages that each job needs, and how the scripts install them. Source this file.

build_packages=(g++ cmake ninja-build libcli11-dev nlohmann-json3-dev libfmt-dev libstb-dev libdeflate-dev
  libpugixml-dev libzstd-dev libutfcpp-dev libfast-float-dev libarchive-dev libtiff-dev fonts-dejavu-core fonts-dejavu-extra)
test_packages=(catch2 libboost-dev python3)
# Programs that some tests drive. Those tests are skipped where the program is missing.
test_program_packages=(parallel jq man-db freeciv-server tiled gdal-bin chromium chromium-driver python3-selenium
  nodejs python3-pil python3-jsonschema)
ci_packages=(git clang-19 clang-format-19 clang-tidy-19 libc++-19-dev libc++abi-19-dev libclang-rt-19-dev
  g++-aarch64-linux-gnu qemu-user wine wine64 dpkg-dev file shellcheck)
cross_packages=(dpkg-dev)
windows_packages=(g++-mingw-w64-x86-64-posix clang-19 lld-19 llvm-19 zip)
web_packages=(fonttools)
web_test_packages=(firefox-esr)
gallery_packages=(pngquant imagemagick)
fuzz_packages=(clang-19 libclang-rt-19-dev llvm-19)

# From conda-forge, where Debian's are missing or too old.
lint_conda_packages=(python=3.11 ruff=0.16 mypy=2.3 numpy nodejs=22)
web_conda_packages=(emscripten=4.0.9)
firefox_conda_packages=(geckodriver)
current_conda_packages=(gxx_linux-64=16 fmt=12 catch2=3
  # That compiler does not see the system's libraries.
  cli11=2 nlohmann_json=3 utfcpp=4 pugixml=1 libdeflate=1 zstd=1 fast_float=8 libarchive=3 libtiff=4)

# From npm.
web_zip_package=fflate@0.8.2

# conda_environment NAME PACKAGE...: prints a folder that holds these packages, and makes it if need be.
conda_environment() {
  local folder=${XDG_CACHE_HOME:-$HOME/.cache}/mapgen/$1 packages=("${@:2}")
  if [[ $(cat "$folder/packages.txt" 2>/dev/null) != "${packages[*]}" ]]; then
    command -v micromamba >/dev/null || {
      echo "micromamba is missing. It is needed to install these from conda-forge: ${packages[*]}" >&2
      echo "See https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html" >&2
      return 1
    }
    echo "Installing from conda-forge into $folder: ${packages[*]}" >&2
    rm -rf "$folder"
    micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "${packages[@]}" \
      >&2 </dev/null || return
    echo "${packages[*]}" >"$folder/packages.txt"
  fi
  echo "$folder"
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi >&2 </dev/null
}

update_package_lists() { as_root apt-get update -qq; }

# Installs those of the named packages that are missing, and says so first. Where there is no dpkg, CMake
# finds or fetches the libraries itself.
install_packages() {
  command -v dpkg-query >/dev/null || return 0
  local package missing=()
  for package in "$@"; do
    dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing missing packages with apt-get: ${missing[*]}" >&2
  if ((EUID != 0)) && ! command -v sudo >/dev/null; then
    echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2
    return 1
  fi
  update_package_lists
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}
