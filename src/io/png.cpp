#include "mapgen/io/png.hpp"

#include <libdeflate.h>
#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cstring>
#include <limits>
#include <memory>
#include <stdexcept>

#include "core/deflate.hpp"
#include "core/format.hpp"
#include "io/grey_picture.hpp"
#include "io/orientation.hpp"
#include "io/palette_png.hpp"
#include "io/quantise.hpp"
#include "mapgen/core/limits.hpp"

namespace mapgen {
namespace {

static_assert(sizeof(Colour) == 4, "pixels are handed to stb as RGBA bytes");

/// A whole PNG text chunk that names mapgen. A rerun removes an obsolete picture only if it has this chunk.
constexpr std::string_view kSoftwareChunk{"\0\0\0\x0ftEXtSoftware\0mapgen\x55\x03\xb3\x66", 27};

std::string encodeChannels(int width, int height, int channels, const void* bytes) {
  // Trying all five filters on every row takes longer than the compression, and gains little.
  constexpr int kSubFilter = 1;
  [[maybe_unused]] static const int filter = stbi_write_force_png_filter = kSubFilter;
  std::string file;
  const auto append = [](void* target, void* data, int size) {
    static_cast<std::string*>(target)->append(static_cast<const char*>(data), size);
  };
  if (width < 1 || height < 1 ||
      stbi_write_png_to_func(append, &file, width, height, channels, bytes, 0) == 0) {
    throw std::runtime_error(formatted("cannot encode a picture of {}x{} pixels", width, height));
  }
  constexpr std::size_t kEndOfHeader = 33;
  file.insert(kEndOfHeader, kSoftwareChunk);
  return file;
}

void appendBigEndian(std::string& bytes, std::uint32_t number) {
  for (int shift = 24; shift >= 0; shift -= 8) bytes += static_cast<char>(number >> shift);
}

void appendChunk(std::string& file, std::string_view type, std::string_view data) {
  appendBigEndian(file, static_cast<std::uint32_t>(data.size()));
  const std::size_t start = file.size();
  file.append(type).append(data);
  appendBigEndian(file, libdeflate_crc32(0, file.data() + start, file.size() - start));
}

/// Formats that people do bring, and that stb would call damaged.
void refuseUnreadFormats(std::string_view bytes, std::string_view source) {
  constexpr std::size_t kBmpHeaderSize = 14, kBmpCompression = 30, kOldestBmpHeader = 12, kRiffType = 8;
  if (bytes.size() <= kBmpCompression) return;
  if (bytes.starts_with("BM") && bytes[kBmpHeaderSize] != kOldestBmpHeader &&
      (bytes[kBmpCompression] == 1 || bytes[kBmpCompression] == 2))
    refuse("{}: this BMP is run-length encoded (RLE), which mapgen does not read; save it as a PNG", source);
  if (bytes.starts_with("RIFF") && bytes.substr(kRiffType, 4) == "WEBP")
    refuse("{}: this is a WebP picture, which mapgen does not read; save it as a PNG", source);
}

}  // namespace

std::string encodePng(const Image& image) {
  const std::size_t count = image.pixels.size();
  // Each pixel is copied whole, and the next one overwrites its alpha.
  const std::unique_ptr<std::uint8_t[]> packed(new std::uint8_t[count * 3 + 1]);
  const Colour* pixels = image.pixels.data();
  std::uint8_t alpha = 255;
  for (std::size_t index = 0; index < count; ++index) {
    std::memcpy(packed.get() + index * 3, pixels + index, sizeof(Colour));
    alpha &= pixels[index].alpha;
  }
  return alpha == 255 ? encodeChannels(image.width, image.height, 3, packed.get())
                      : encodeChannels(image.width, image.height, 4, pixels);
}

/// stb writes no palettes.
std::string encodePalettePng(const Image& image) {
  using namespace std::string_view_literals;
  const IndexedImage indexed = quantise(image);
  std::string header;
  appendBigEndian(header, image.width);
  appendBigEndian(header, image.height);
  header += "\x08\x03\0\0\0"sv;  // 8 bits, a palette, and no interlacing
  std::string palette;
  for (const Colour colour : indexed.palette) {
    for (const std::uint8_t channel : {colour.red, colour.green, colour.blue})
      palette += static_cast<char>(channel);
  }
  // Each row begins with its filter, and indexes pack best with none.
  const std::size_t width = image.width;
  std::string rows((width + 1) * image.height, '\0');
  for (int y = 0; y < image.height; ++y)
    std::memcpy(&rows[y * (width + 1) + 1], &indexed.indexes[y * width], width);
  std::string file = "\x89PNG\r\n\x1a\n";
  appendChunk(file, "IHDR", header);
  file += kSoftwareChunk;
  appendChunk(file, "PLTE", palette);
  appendChunk(file, "IDAT", deflated(rows, Framing::zlib));
  appendChunk(file, "IEND", "");
  return file;
}

std::string encodeGreyPng16(int width, int height, std::span<const std::uint16_t> values) {
  if (values.size() != static_cast<std::size_t>(width) * height) {
    throw std::invalid_argument("a grey picture needs width x height values");
  }
  std::vector<std::uint8_t> bigEndian(values.size() * 2);
  for (std::size_t index = 0; index < values.size(); ++index) {
    bigEndian[index * 2] = static_cast<std::uint8_t>(values[index] >> 8);
    bigEndian[index * 2 + 1] = static_cast<std::uint8_t>(values[index]);
  }
  // stb writes 8-bit channels only. Two of them are laid out and filtered exactly as one of 16 bits, so only
  // the header and its checksum differ.
  std::string file = encodeChannels(width, height, 2, bigEndian.data());
  constexpr int kHeaderTag = 12, kBitDepth = 24, kColourType = 25, kChecksum = 29;
  file[kBitDepth] = 16;
  file[kColourType] = 0;
  const std::uint32_t checksum = libdeflate_crc32(0, file.data() + kHeaderTag, kChecksum - kHeaderTag);
  for (int byte = 0; byte < 4; ++byte)
    file[kChecksum + byte] = static_cast<char>(checksum >> (24 - 8 * byte));
  return file;
}

Image decodeImage(std::string_view bytes, std::string_view source) {
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const int size = static_cast<int>(std::min<std::size_t>(bytes.size(), std::numeric_limits<int>::max()));
  int width = 0;
  int height = 0;
  int channels = 0;
  refuseUnreadFormats(bytes, source);
  if (bytes.empty() || stbi_info_from_memory(data, size, &width, &height, &channels) == 0) {
    refuse("{}: this is not a PNG, JPEG, BMP or GIF picture, or its header is damaged; save it as a PNG",
           source);
  }
  // A BMP that is stored from the top reports a negative height.
  const std::int64_t rows = std::abs(static_cast<std::int64_t>(height));
  if (width < 1 || rows < 1 || width > limits::kPictureSide || rows > limits::kPictureSide ||
      width * rows > limits::kPicturePixels) {
    refuse("{}: the picture is {}x{} pixels; the limits are 1 to {} a side and {} in all, so resize it",
           source, width, rows, limits::kPictureSide, limits::kPicturePixels);
  }
  const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
      stbi_load_from_memory(data, size, &width, &height, &channels, 4), stbi_image_free);
  if (!decoded) {
    const char* reason = stbi_failure_reason();
    refuse("{}: the picture is damaged or cut short ({}); save it again as a PNG", source,
           reason != nullptr ? reason : "no reason known");
  }
  Image image(width, height);
  std::memcpy(static_cast<void*>(image.pixels.data()), decoded.get(), image.pixels.size() * sizeof(Colour));
  orientationOf(bytes).apply(image.width, image.height, image.pixels);
  return image;
}

std::vector<std::uint16_t> decodeGreys(std::string_view bytes, std::string_view source) {
  int width = 0;
  int height = 0;
  int channels = 0;
  const std::unique_ptr<stbi_us, void (*)(void*)> decoded(
      stbi_load_16_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                               &width, &height, &channels, 1),
      stbi_image_free);
  if (!decoded) refuse("{}: the picture cannot be read as greys; save it again as a PNG", source);
  std::vector<std::uint16_t> greys(decoded.get(), decoded.get() + static_cast<std::size_t>(width) * height);
  orientationOf(bytes).apply(width, height, greys);
  return greys;
}

}  // namespace mapgen
