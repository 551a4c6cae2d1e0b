#include "endless/base/landform.hpp"

namespace mapgen::endless {
namespace {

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
      homeHeight_(mix(settings.towns.height.low, settings.towns.height.high, 0.3)) {}

double Landform::height(Point at) const {
  const auto x = static_cast<double>(at.x);
  const auto y = static_cast<double>(at.y);
  double value = height_.at(x, y) + heightBias_;
  if (const double distance = square(x) + square(y); distance < square(homeRadius_)) {
    const double gentle = homeHeight_ + 0.4 * (value - heightBias_);
    value = mix(value, gentle, smoothStep(homeRadius_, homeRadius_ / 3, std::sqrt(distance)));
  }
  return std::clamp(value, -1.0, 1.0);
}

double Landform::moisture(Point at) const {
  return std::clamp(moisture_.at(static_cast<double>(at.x), static_cast<double>(at.y)) + moistureBias_, -1.0,
                    1.0);
}

}  // namespace mapgen::endless
