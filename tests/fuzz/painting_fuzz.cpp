#include "importers.hpp"

using namespace mapgen;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return fuzz::feedImporter(data, size, {"tiled", importing::isTiled, "continents", importing::readTiled});
}
