#include "importers.hpp"

using namespace mapgen;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return fuzz::feedImporter(data, size,
                            {"tile string", importing::isTileString, "ti4", importing::readTileString});
}
