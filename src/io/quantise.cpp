#include "io/quantise.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <limits>
#include <span>

namespace mapgen {
namespace {

constexpr std::uint8_t kUnknownIndex = 255;
constexpr int kPaletteColours = kUnknownIndex;
constexpr int kBinBits = 6;
constexpr int kBinCount = 1 << 3 * kBinBits;

using Channels = std::array<std::int64_t, 3>;

/// The pixels whose colours agree in their top kBinBits bits.
struct ColourBin {
  std::uint32_t key = 0;
  std::array<int, 3> colour{};  ///< the first that was seen in a flat area, or else the first of all
  bool flat = false;
  std::int64_t pixels = 0;
  /// Grows more slowly than `pixels`, so that a small symbol keeps its colour beside a wide sea.
  std::int64_t weight = 0;
};

using FourPixels = std::uint32_t __attribute__((vector_size(16)));
using TwoHalves = std::uint64_t __attribute__((vector_size(16)));

/// Of one pixel's bytes as a number, or of several.
template <class Pixels>
Pixels binKeyOf(Pixels pixels) {
  static_assert(kBinBits == 6 && std::endian::native == std::endian::little);
  return (pixels >> 2 & 0x3f) | (pixels >> 4 & 0xfc0) | (pixels >> 6 & 0x3f000);
}

/// Calls `visit(x, key, count)` for a row in pieces of one colour. Flat areas come kRunLength pixels at a
/// time.
template <class Visit>
[[gnu::always_inline]] inline void forEachRun(std::span<const Colour> row, Visit visit) {
  constexpr std::size_t kRunLength = 8;
  std::size_t x = 0;
  for (; x + kRunLength <= row.size(); x += kRunLength) {
    FourPixels early;
    FourPixels late;
    std::memcpy(&early, &row[x], sizeof early);
    std::memcpy(&late, &row[x + 4], sizeof late);
    const auto unlike = reinterpret_cast<TwoHalves>((early ^ late) | (early ^ early[0]));
    if ((unlike[0] | unlike[1]) == 0) {
      visit(x, binKeyOf(early[0]), kRunLength);
      continue;
    }
    const std::array keys{binKeyOf(early), binKeyOf(late)};
#pragma GCC unroll 8
    for (std::size_t step = 0; step < kRunLength; ++step) visit(x + step, keys[step / 4][step % 4], 1);
  }
  for (; x < row.size(); ++x) visit(x, binKeyOf(std::bit_cast<std::uint32_t>(row[x])), 1);
}

/// Rarely called, and so kept out of the loop over the pixels.
[[gnu::noinline]] void addBin(std::vector<ColourBin>& bins, Colour colour, bool flat) {
  bins.push_back(
      {binKeyOf(std::bit_cast<std::uint32_t>(colour)), {colour.red, colour.green, colour.blue}, flat});
}

/// A large picture is sampled in every third row, which still meets its thinnest symbols.
std::vector<ColourBin> countColours(const Image& image) {
  constexpr int kLeastRowsSampled = 250;
  constexpr std::uint32_t kSeenFlat = 1U << 31;
  std::vector<std::uint32_t> counts(kBinCount);
  std::vector<ColourBin> bins;
  for (int y = 0; y < image.height; y += std::clamp(image.height / kLeastRowsSampled, 1, 3)) {
    const Colour* const row = &image.at(0, y);
    forEachRun({row, row + image.width},
               [&bins, row, countOf = counts.data()](std::size_t x, std::uint32_t key, std::uint32_t count) {
                 const bool flat = count > 1;
                 if (countOf[key] < (flat ? kSeenFlat : 1)) addBin(bins, row[x], flat);
                 countOf[key] = (countOf[key] + count) | (flat ? kSeenFlat : 0);
               });
  }
  std::erase_if(bins, [&](const ColourBin& bin) { return !bin.flat && counts[bin.key] >= kSeenFlat; });
  for (ColourBin& bin : bins) {
    bin.pixels = counts[bin.key] % kSeenFlat;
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
      sum[channel] += bin.weight * bin.colour[channel];
      squares[channel] += bin.weight * bin.colour[channel] * bin.colour[channel];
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
                       [&](const ColourBin& bin) { return bin.colour[worst.channel] <= worst.middle; }) -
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
      for (int channel = 0; channel < 3; ++channel) sum[channel] += bin.pixels * bin.colour[channel];
    }
    const auto mean = [&](int channel) {
      return static_cast<std::uint8_t>((sum[channel] + pixels / 2) / std::max<std::int64_t>(pixels, 1));
    };
    palette.push_back({mean(0), mean(1), mean(2), 255});
  }
  return palette;
}

/// The palette is sorted by green, so the search goes outward until green alone is too far off.
std::uint8_t nearestInPalette(const std::vector<Colour>& palette, const std::array<int, 3>& colour) {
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
  return static_cast<std::uint8_t>(best);
}

}  // namespace

Quantiser::Quantiser(const Image& image) : indexOfKey_(kBinCount, kUnknownIndex) {
  std::vector<ColourBin> bins = countColours(image);
  palette_ = choosePalette(bins);
  std::ranges::stable_sort(palette_, {}, &Colour::green);
  for (const ColourBin& bin : bins) indexOfKey_[bin.key] = nearestInPalette(palette_, bin.colour);
}

void Quantiser::writeIndexes(std::span<const Colour> row, std::uint8_t* indexes) {
  forEachRun(row, [indexes, known = indexOfKey_.data()](std::size_t x, std::uint32_t key, std::size_t count) {
    std::memset(indexes + x, known[key], count);
  });
  // Colours that the sample missed are rare, so the loop above does not stop for them.
  for (std::size_t x = 0; void* found = std::memchr(indexes + x, kUnknownIndex, row.size() - x);) {
    x = static_cast<std::uint8_t*>(found) - indexes;
    std::uint8_t& index = indexOfKey_[binKeyOf(std::bit_cast<std::uint32_t>(row[x]))];
    if (index == kUnknownIndex) index = nearestInPalette(palette_, {row[x].red, row[x].green, row[x].blue});
    indexes[x] = index;
  }
}

}  // namespace mapgen
