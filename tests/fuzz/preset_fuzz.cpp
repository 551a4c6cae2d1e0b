#include "fuzz.hpp"
#include "mapgen/io/preset_file.hpp"
#include "mapgen/pipeline/generator.hpp"
#include "preset/merge.hpp"

using namespace mapgen;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return fuzz::feed(data, size, [](const InputFile& file) {
    const Json patch = parseJson(file.bytes, file.location);
    fuzz::NoFiles files;
    if (patch.find("kind") != nullptr) {
      makeGenerator(patch, files);
    } else {
      static const Json base = loadPreset("continents");
      Json preset = base;
      mergePreset(preset, patch);
      makeGenerator(preset, files);
    }
  });
}
