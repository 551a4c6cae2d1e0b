#include "fuzz.hpp"
#include "obstacles/object_file.hpp"

using namespace mapgen;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return fuzz::feed(data, size, [](const InputFile& file) {
    obstacles::Masks masks;
    obstacles::readMasks(file, masks);
  });
}
