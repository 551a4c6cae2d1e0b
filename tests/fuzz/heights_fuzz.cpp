#include <string>

#include "fuzz.hpp"
#include "io/height_encodings.hpp"
#include "io/tiff_file.hpp"

using namespace mapgen;

/// Whatever is no TIFF is read as raw values.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static fuzz::NoFiles files;
  return fuzz::feed(data, size, [](InputFile file) {
    if (!isTiff(file.bytes)) file.location = "input.raw";
    world::PictureSettings settings;
    HeightFile heights = readHeightFile(file, files, settings);
    convertToMetres(heights, settings, file.location);
  });
}
