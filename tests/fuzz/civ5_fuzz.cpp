#include "importers.hpp"

using namespace mapgen;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return fuzz::feedImporter(data, size, {"civ5", importing::isCiv5, "civ5", importing::readCiv5});
}
