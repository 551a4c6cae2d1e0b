#include "mapgen/io/png.hpp"

#include <libdeflate.h>
#include <stb_image.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>
#include <memory>
#include <stdexcept>
#include <utility>
#include <vector>

#include "core/deflate.hpp"
#include "core/format.hpp"
#include "core/math.hpp"
#include "io/height_file.hpp"
#include "io/orientation.hpp"
#include "io/quantise.hpp"
#include "io/small_png.hpp"
#include "mapgen/core/limits.hpp"

namespace mapgen {
namespace {

static_assert(sizeof(Colour) == 4, "pixels are read as RGBA bytes");

enum class PngColours : std::uint8_t { grey = 0, rgb = 2, palette = 3, rgba = 6 };
/// What each byte of a row is stored as the difference from. Choosing among the filters for each row would
/// take longer than the compression, and gain little.
enum class PngFilter : std::uint8_t { none = 0, left = 1, meanOfLeftAndAbove = 3 };

struct PngLayout {
  int width;
  int height;
  PngColours colours;
  int pixelBytes;
  PngFilter filter;
};

void appendBigEndian(std::string& bytes, std::uint32_t number) {
  for (int shift = 24; shift >= 0; shift -= 8) bytes += static_cast<char>(number >> shift);
}

void appendChunk(std::string& file, std::string_view type, std::string_view data) {
  appendBigEndian(file, static_cast<std::uint32_t>(data.size()));
  const std::size_t start = file.size();
  file.append(type).append(data);
  appendBigEndian(file, libdeflate_crc32(0, file.data() + start, file.size() - start));
}

/// `writeRow(y, bytes)` stores one filtered row. stb_image_write offers no palette, no 16 bits and no way to
/// filter rows oneself.
template <class WriteRow>
std::string pngFile(const PngLayout& layout, std::string_view palette, WriteRow writeRow) {
  if (layout.width < 1 || layout.height < 1)
    throw std::runtime_error(
        formatted("cannot encode a picture of {}x{} pixels", layout.width, layout.height));
  const std::size_t stride = 1 + static_cast<std::size_t>(layout.width) * layout.pixelBytes;
  std::string rows(stride * layout.height, static_cast<char>(layout.filter));
  for (int y = 0; y < layout.height; ++y) writeRow(y, reinterpret_cast<std::uint8_t*>(&rows[y * stride + 1]));
  std::string header;
  appendBigEndian(header, layout.width);
  appendBigEndian(header, layout.height);
  header += static_cast<char>(layout.colours == PngColours::grey ? 16 : 8);
  header += static_cast<char>(layout.colours);
  header.append(3, '\0');  // the only methods of compression and filtering, and no interlacing
  std::string file = "\x89PNG\r\n\x1a\n";
  appendChunk(file, "IHDR", header);
  using namespace std::string_view_literals;
  appendChunk(file, "tEXt", "Software\0mapgen"sv);
  if (!palette.empty()) appendChunk(file, "PLTE", palette);
  appendChunk(file, "IDAT", deflated(rows, Framing::zlib));
  appendChunk(file, "IEND", "");
  return file;
}

const std::uint8_t* bytesOfRow(const Image& image, int y) {
  return reinterpret_cast<const std::uint8_t*>(&image.at(0, y));
}

template <int Channels>
std::string exactPng(const Image& image, PngColours colours) {
  return pngFile(
      {image.width, image.height, colours, Channels, PngFilter::left}, "", [&](int y, std::uint8_t* row) {
        const std::uint8_t* pixel = bytesOfRow(image, y);
        std::array<std::uint8_t, Channels> left{};
        for (int count = image.width; count > 0; --count, pixel += sizeof(Colour)) {
#pragma GCC unroll 4
          for (int channel = 0; channel < Channels; ++channel)
            *row++ = static_cast<std::uint8_t>(pixel[channel] - std::exchange(left[channel], pixel[channel]));
        }
      });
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
  const bool opaque = std::ranges::all_of(image.pixels, [](Colour pixel) { return pixel.alpha == 255; });
  return opaque ? exactPng<3>(image, PngColours::rgb) : exactPng<4>(image, PngColours::rgba);
}

std::string encodeRoundedPng(const Image& image) {
  // Rounding each difference to a multiple of this leaves few values to compress. The next differences are
  // taken from the rounded pixels, so the errors do not add up.
  constexpr int kStep = 2 * kPngRounding + 1;
  // For each exact value, the stored one by its guess. Each pixel waits for the one before, so this is one
  // look-up.
  std::vector<std::array<std::uint8_t, 256>> stored(256);
  for (int exact = 0; exact < 256; ++exact) {
    for (int guess = 0; guess < 256; ++guess) {
      const int value = guess + floorDiv(exact - guess + kPngRounding, kStep) * kStep;
      stored[exact][guess] = static_cast<std::uint8_t>(std::clamp(value, 0, 255));
    }
  }
  std::vector<std::uint8_t> rowAbove(static_cast<std::size_t>(image.width) * 3);
  const PngLayout layout{image.width, image.height, PngColours::rgb, 3, PngFilter::meanOfLeftAndAbove};
  return pngFile(layout, "", [&](int y, std::uint8_t* row) {
    const std::uint8_t* pixel = bytesOfRow(image, y);
    std::uint8_t* above = rowAbove.data();
    const auto* const table = stored.data();
    std::array<unsigned, 3> left{};
    for (int count = image.width; count > 0; --count, pixel += sizeof(Colour)) {
#pragma GCC unroll 3
      for (int channel = 0; channel < 3; ++channel) {
        const unsigned guess = (left[channel] + *above) >> 1;
        left[channel] = table[pixel[channel]][guess];
        *above++ = static_cast<std::uint8_t>(left[channel]);
        *row++ = static_cast<std::uint8_t>(left[channel] - guess);
      }
    }
  });
}

std::string encodePalettePng(const Image& image) {
  Quantiser quantiser(image);
  std::string palette;
  for (const Colour colour : quantiser.palette()) palette.append(reinterpret_cast<const char*>(&colour), 3);
  const std::size_t width = image.width;
  return pngFile({image.width, image.height, PngColours::palette, 1, PngFilter::none}, palette,
                 [&](int y, std::uint8_t* row) { quantiser.writeIndexes({&image.at(0, y), width}, row); });
}

std::string encodeGreyPng16(int width, int height, std::span<const std::uint16_t> values) {
  if (values.size() != static_cast<std::size_t>(width) * height)
    throw std::invalid_argument("a grey picture needs width x height values");
  return pngFile({width, height, PngColours::grey, 2, PngFilter::left}, "", [&](int y, std::uint8_t* row) {
    int left = 0;
    for (const int value : values.subspan(static_cast<std::size_t>(y) * width, width)) {
      *row++ = static_cast<std::uint8_t>((value >> 8) - (left >> 8));
      *row++ = static_cast<std::uint8_t>(value - left);
      left = value;
    }
  });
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
