#include "importers.hpp"

using namespace mapgen;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return fuzz::feedImporter(data, size, {"freeciv", importing::isFreeciv, "freeciv", importing::readFreeciv});
}
