#include "io/quantise.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <iterator>
#include <limits>
#include <span>

namespace mapgen {
namespace {

constexpr int kPaletteColours = 256;
constexpr int kBinBits = 6;
constexpr int kBinCount = 1 << 3 * kBinBits;

using Channels = std::array<std::int64_t, 3>;

/// The pixels whose colours agree in their top kBinBits bits.
struct ColourBin {
  int key = 0;
  std::int64_t pixels = 0;
  Channels sum{};
  std::array<int, 3> mean{};
  /// Grows more slowly than `pixels`, so that a small symbol keeps its colour beside a wide sea.
  std::int64_t weight = 0;
};

int binKeyOf(Colour pixel) {
  constexpr int kShift = 8 - kBinBits;
  return (pixel.red >> kShift) << 2 * kBinBits | (pixel.green >> kShift) << kBinBits | pixel.blue >> kShift;
}

/// Calls `visit(first, count)` for a row in pieces of one colour. Flat areas come kRunLength pixels at a
/// time.
template <class Visit>
void forEachRun(const Image& image, int y, Visit visit) {
  constexpr int kRunLength = 8;
  const Colour* const row = &image.at(0, y);
  int x = 0;
  for (; x + kRunLength < image.width; x += kRunLength) {
    if (std::memcmp(row + x, row + x + 1, kRunLength * sizeof(Colour)) == 0) {
      visit(row + x, kRunLength);
      continue;
    }
#pragma GCC unroll 8
    for (int step = 0; step < kRunLength; ++step) visit(row + x + step, 1);
  }
  for (; x < image.width; ++x) visit(row + x, 1);
}

/// A large picture is sampled in every third row, which still meets its thinnest symbols.
std::vector<ColourBin> countColours(const Image& image) {
  constexpr int kLeastRowsSampled = 250;
  std::vector<int> binOfKey(kBinCount, -1);
  std::vector<ColourBin> bins;
  for (int y = 0; y < image.height; y += std::clamp(image.height / kLeastRowsSampled, 1, 3)) {
    forEachRun(image, y, [&](const Colour* pixel, std::int64_t count) {
      const int key = binKeyOf(*pixel);
      if (binOfKey[key] < 0) {
        binOfKey[key] = static_cast<int>(bins.size());
        bins.push_back({key});
      }
      ColourBin& bin = bins[binOfKey[key]];
      bin.pixels += count;
      bin.sum[0] += count * pixel->red;
      bin.sum[1] += count * pixel->green;
      bin.sum[2] += count * pixel->blue;
    });
  }
  for (ColourBin& bin : bins) {
    for (int channel = 0; channel < 3; ++channel)
      bin.mean[channel] = static_cast<int>((bin.sum[channel] + bin.pixels / 2) / bin.pixels);
    bin.weight = static_cast<std::int64_t>(std::sqrt(static_cast<double>(bin.pixels)));
  }
  return bins;
}

/// Bins that share one colour of the palette.
struct ColourBox {
  std::span<ColourBin> bins;
  std::int64_t error = 0;  ///< the weighted sum of squares along the channel that varies most
  int channel = 0;
  int middle = 0;  ///< the weighted mean of that channel, rounded down
};

ColourBox boxOf(std::span<ColourBin> bins) {
  std::int64_t weight = 0;
  Channels sum{};
  Channels squares{};
  for (const ColourBin& bin : bins) {
    weight += bin.weight;
    for (int channel = 0; channel < 3; ++channel) {
      sum[channel] += bin.weight * bin.mean[channel];
      squares[channel] += bin.weight * bin.mean[channel] * bin.mean[channel];
    }
  }
  ColourBox box{bins};
  for (int channel = 0; channel < 3 && weight > 0; ++channel) {
    const std::int64_t middle = sum[channel] / weight;
    const std::int64_t error = squares[channel] - 2 * middle * sum[channel] + middle * middle * weight;
    if (error > box.error) box = {bins, error, channel, static_cast<int>(middle)};
  }
  return box;
}

std::vector<Colour> choosePalette(std::vector<ColourBin>& bins) {
  std::int64_t allPixels = 0;
  for (const ColourBin& bin : bins) allPixels += bin.pixels;
  // A colour that fills a wide area means something, so it keeps an entry of its own.
  constexpr int kMostWideColours = 200;
  // Fewer blends make a smaller file. With this error, two keys of a legend that differ by 16 are still
  // parted.
  constexpr int kUnseenError = 1500;
  const auto narrow = std::stable_partition(bins.begin(), bins.end(), [&](const ColourBin& bin) {
    return bin.pixels * kMostWideColours > allPixels;
  });
  std::vector<ColourBox> boxes;
  for (auto bin = bins.begin(); bin != narrow; ++bin) boxes.push_back(boxOf({bin, 1}));
  if (narrow != bins.end()) boxes.push_back(boxOf({narrow, bins.end()}));
  while (boxes.size() < kPaletteColours) {
    ColourBox& worst = *std::ranges::max_element(boxes, {}, &ColourBox::error);
    if (worst.error <= kUnseenError) break;
    const std::span<ColourBin> all = worst.bins;
    const auto low =
        std::partition(all.begin(), all.end(),
                       [&](const ColourBin& bin) { return bin.mean[worst.channel] <= worst.middle; }) -
        all.begin();
    worst = boxOf(all.first(low));
    boxes.push_back(boxOf(all.subspan(low)));
  }
  std::vector<Colour> palette;
  for (const ColourBox& box : boxes) {
    std::int64_t pixels = 0;
    Channels sum{};
    for (const ColourBin& bin : box.bins) {
      pixels += bin.pixels;
      for (int channel = 0; channel < 3; ++channel) sum[channel] += bin.sum[channel];
    }
    const auto mean = [&](int channel) {
      return static_cast<std::uint8_t>((sum[channel] + pixels / 2) / std::max<std::int64_t>(pixels, 1));
    };
    palette.push_back({mean(0), mean(1), mean(2), 255});
  }
  return palette;
}

/// The palette is sorted by green, so the search goes outward until green alone is too far off.
int nearestInPalette(const std::vector<Colour>& palette, const std::array<int, 3>& colour) {
  const int count = static_cast<int>(palette.size());
  const int middle =
      static_cast<int>(std::ranges::lower_bound(palette, colour[1], {}, &Colour::green) - palette.begin());
  int best = 0;
  int least = std::numeric_limits<int>::max();
  for (const int step : {1, -1}) {
    for (int index = middle + std::min(step, 0); index >= 0 && index < count; index += step) {
      const int red = palette[index].red - colour[0];
      const int green = palette[index].green - colour[1];
      const int blue = palette[index].blue - colour[2];
      if (green * green >= least) break;
      const int distance = red * red + green * green + blue * blue;
      best = distance < least ? index : best;
      least = std::min(distance, least);
    }
  }
  return best;
}

}  // namespace

IndexedImage quantise(const Image& image) {
  std::vector<ColourBin> bins = countColours(image);
  IndexedImage result{choosePalette(bins), std::vector<std::uint8_t>(image.pixels.size())};
  std::ranges::stable_sort(result.palette, {}, &Colour::green);
  std::vector<std::int16_t> indexOfKey(kBinCount, -1);
  for (const ColourBin& bin : bins)
    indexOfKey[bin.key] = static_cast<std::int16_t>(nearestInPalette(result.palette, bin.mean));
  std::uint8_t* next = result.indexes.data();
  for (int y = 0; y < image.height; ++y) {
    forEachRun(image, y, [&, known = indexOfKey.data()](const Colour* pixel, int count) {
      std::int16_t& index = known[binKeyOf(*pixel)];
      if (index < 0)
        index = static_cast<std::int16_t>(
            nearestInPalette(result.palette, {pixel->red, pixel->green, pixel->blue}));
      next = std::fill_n(next, count, static_cast<std::uint8_t>(index));
    });
  }
  return result;
}

}  // namespace mapgen
