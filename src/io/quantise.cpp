#include "io/quantise.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <limits>
#include <span>

namespace mapgen {
namespace {

constexpr int kPaletteColours = 256;
constexpr int kBinBits = 6;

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

std::vector<ColourBin> countColours(const Image& image) {
  std::vector<int> binOfKey(1 << 3 * kBinBits, -1);
  std::vector<ColourBin> bins;
  const Colour* const end = image.pixels.data() + image.pixels.size();
  for (const Colour* pixel = image.pixels.data(); pixel != end;) {
    const Colour* const first = pixel;
    const auto colour = std::bit_cast<std::uint32_t>(*first);
    while (pixel != end && std::bit_cast<std::uint32_t>(*pixel) == colour) ++pixel;
    const int key = binKeyOf(*first);
    if (binOfKey[key] < 0) {
      binOfKey[key] = static_cast<int>(bins.size());
      bins.push_back({key});
    }
    ColourBin& bin = bins[binOfKey[key]];
    const std::int64_t run = pixel - first;
    bin.pixels += run;
    bin.sum[0] += run * first->red;
    bin.sum[1] += run * first->green;
    bin.sum[2] += run * first->blue;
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
    // A box whose bins all agree has an error of exactly 0, and is never split.
    if (error > box.error) box = {bins, error, channel, static_cast<int>(middle)};
  }
  return box;
}

std::vector<Colour> choosePalette(std::vector<ColourBin>& bins, std::int64_t allPixels) {
  // A colour that fills a wide area means something, so it keeps an entry of its own.
  constexpr int kMostWideColours = 200;
  const auto narrow = std::stable_partition(bins.begin(), bins.end(), [&](const ColourBin& bin) {
    return bin.pixels * kMostWideColours > allPixels;
  });
  std::vector<ColourBox> boxes;
  for (auto bin = bins.begin(); bin != narrow; ++bin) boxes.push_back(boxOf({bin, 1}));
  if (narrow != bins.end()) boxes.push_back(boxOf({narrow, bins.end()}));
  while (boxes.size() < kPaletteColours) {
    ColourBox& worst = *std::ranges::max_element(boxes, {}, &ColourBox::error);
    if (worst.error == 0) break;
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

std::uint8_t nearestInPalette(const std::vector<Colour>& palette, const std::array<int, 3>& colour) {
  // The index rides in the low bits, so that one minimum finds it and the loop can be vectorised.
  int best = std::numeric_limits<int>::max();
  const int count = static_cast<int>(palette.size());
  for (int index = 0; index < count; ++index) {
    const int red = palette[index].red - colour[0];
    const int green = palette[index].green - colour[1];
    const int blue = palette[index].blue - colour[2];
    best = std::min(best, (red * red + green * green + blue * blue) << 8 | index);
  }
  return static_cast<std::uint8_t>(best);
}

}  // namespace

IndexedImage quantise(const Image& image) {
  std::vector<ColourBin> bins = countColours(image);
  IndexedImage result{choosePalette(bins, std::ssize(image.pixels)),
                      std::vector<std::uint8_t>(image.pixels.size())};
  std::vector<std::uint8_t> indexOfKey(1 << 3 * kBinBits);
  for (const ColourBin& bin : bins) indexOfKey[bin.key] = nearestInPalette(result.palette, bin.mean);
  std::ranges::transform(image.pixels, result.indexes.begin(),
                         [&](Colour pixel) { return indexOfKey[binKeyOf(pixel)]; });
  return result;
}

}  // namespace mapgen
