#include "endless/model.hpp"
#include "endless/stamp_file.hpp"
#include "fuzz.hpp"
#include "mapgen/io/preset_file.hpp"

using namespace mapgen;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static fuzz::NoFiles files;
  static const endless::Model model(loadPreset("endless"), files);
  return fuzz::feed(data, size,
                    [](const InputFile& file) { endless::readStamp(file, {}, model.tileset(), files); });
}
