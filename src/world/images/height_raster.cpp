#include "world/images/height_raster.hpp"

#include <cstddef>
#include <cstdint>

namespace mapgen::world {
namespace {

template <class Visit>
void forPixelsBeside(const HeightRaster& raster, int pixel, Visit visit) {
  const int x = pixel % raster.width;
  if (x > 0) visit(pixel - 1);
  if (x + 1 < raster.width) visit(pixel + 1);
  if (pixel >= raster.width) visit(pixel - raster.width);
  if (pixel / raster.width + 1 < raster.height) visit(pixel + raster.width);
}

enum class GapPixel : std::uint8_t { unseen, found, queued };

/// Connected pixels without data.
struct DataGap {
  std::vector<int> pixels;
  double rimMetres = 0;  ///< summed over its rim
  std::int64_t rimLength = 0;
  bool reachesEdge = false;
};

DataGap traceGap(const HeightRaster& raster, int first, std::vector<GapPixel>& states) {
  DataGap gap{{first}};
  states[first] = GapPixel::found;
  for (std::size_t head = 0; head < gap.pixels.size(); ++head) {
    int sides = 0;
    forPixelsBeside(raster, gap.pixels[head], [&](int next) {
      ++sides;
      if (HeightRaster::isKnown(raster.values[next])) {
        gap.rimMetres += raster.values[next];
        ++gap.rimLength;
      } else if (states[next] == GapPixel::unseen) {
        states[next] = GapPixel::found;
        gap.pixels.push_back(next);
      }
    });
    gap.reachesEdge = gap.reachesEdge || sides < 4;
  }
  return gap;
}

/// Works from the rim inwards, and gives each pixel the mean of its known neighbours.
void fillGap(HeightRaster& raster, const DataGap& gap, std::vector<GapPixel>& states) {
  std::vector<int> queue;
  const auto enqueue = [&](int pixel) {
    if (states[pixel] != GapPixel::found) return;
    states[pixel] = GapPixel::queued;
    queue.push_back(pixel);
  };
  for (const int pixel : gap.pixels) {
    forPixelsBeside(raster, pixel, [&](int next) {
      if (HeightRaster::isKnown(raster.values[next])) enqueue(pixel);
    });
  }
  for (std::size_t head = 0; head < queue.size(); ++head) {
    const int pixel = queue[head];
    double sum = 0;
    int count = 0;
    forPixelsBeside(raster, pixel, [&](int next) {
      if (!HeightRaster::isKnown(raster.values[next])) return enqueue(next);
      sum += raster.values[next];
      ++count;
    });
    raster.values[pixel] = static_cast<float>(sum / count);
  }
}

}  // namespace

void fillGapsInLand(HeightRaster& raster) {
  constexpr double kHighestShoreMetres = 30;
  // A large gap at the edge is the sea below cliffs, or what lies outside a country that was cut out.
  const std::size_t largestAtEdge = raster.values.size() / 100;
  std::vector<GapPixel> states(raster.values.size());
  for (int pixel = 0; pixel < raster.width * raster.height; ++pixel) {
    if (HeightRaster::isKnown(raster.values[pixel]) || states[pixel] != GapPixel::unseen) continue;
    const DataGap gap = traceGap(raster, pixel, states);
    if (gap.rimMetres > kHighestShoreMetres * static_cast<double>(gap.rimLength) &&
        (!gap.reachesEdge || gap.pixels.size() <= largestAtEdge))
      fillGap(raster, gap, states);
  }
}

}  // namespace mapgen::world
