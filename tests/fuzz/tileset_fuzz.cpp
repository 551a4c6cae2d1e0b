#include "endless/tilesets/tileset_file.hpp"
#include "fuzz.hpp"

using namespace mapgen;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return fuzz::feed(data, size, [](const InputFile& file) {
    fuzz::NoFiles files;
    endless::readTilesetFile(file, {}, files);
  });
}
