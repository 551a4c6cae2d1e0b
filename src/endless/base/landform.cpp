#include "endless/base/landform.hpp"

#include <algorithm>

namespace mapgen::endless {
namespace {

/// The land has a stamp's heights up to this many tiles from it.
constexpr int kLevelledTiles = 3;
/// It has its own again somewhere between these distances, so that a coast does not trace the rectangle.
constexpr int kNearestUnlevelled = 12, kFarthestUnlevelled = 44;
constexpr double kLevellingWavelength = 30;

Noise noiseOf(const FieldSettings& field, Stream stream) {
  return {stream, {field.wavelength, field.octaves, field.roughness}};
}

}  // namespace

Landform::Landform(const BaseSettings& settings, Stream stream)
    : height_(noiseOf(settings.height, stream.named("height"))),
      moisture_(noiseOf(settings.moisture, stream.named("moisture"))),
      heightBias_(settings.height.bias),
      moistureBias_(settings.moisture.bias),
      homeRadius_(settings.home),
      homeHeight_(mix(settings.towns.height.low, settings.towns.height.high, 0.3)),
      stampAreas_(settings.stampAreas),
      levelling_(stream.named("levelling"), {kLevellingWavelength, 3}) {}

bool Landform::isNearStamp(Point at, int margin) const {
  return std::ranges::any_of(stampAreas_,
                             [&](const StampArea& stamp) { return stamp.area.grown(margin).contains(at); });
}

double Landform::height(Point at) const {
  const auto x = static_cast<double>(at.x);
  const auto y = static_cast<double>(at.y);
  double value = height_.at(x, y) + heightBias_;
  if (const double distance = square(x) + square(y); distance < square(homeRadius_)) {
    const double gentle = homeHeight_ + 0.4 * (value - heightBias_);
    value = mix(value, gentle, smoothStep(homeRadius_, homeRadius_ / 3, std::sqrt(distance)));
  }
  for (const auto& [area, heights, exits] : stampAreas_) {
    if (!area.grown(kFarthestUnlevelled).contains(at)) continue;
    const double unlevelled =
        mix(kNearestUnlevelled, kFarthestUnlevelled, smoothStep(-0.7, 0.7, levelling_.at(x, y)));
    value = mix(value, std::clamp(value, heights.low, heights.high),
                smoothStep(unlevelled, kLevelledTiles, length(offsetOf(at, area.nearestTo(at)))));
  }
  return std::clamp(value, -1.0, 1.0);
}

double Landform::moisture(Point at) const {
  return std::clamp(noiseAt(moisture_, at) + moistureBias_, -1.0, 1.0);
}

BasePatch Landform::over(const Area& area) const {
  BasePatch patch(area);
  area.forEach([&](Point at) { patch[at] = {toThousandths(height(at)), toThousandths(moisture(at))}; });
  return patch;
}

}  // namespace mapgen::endless
