#pragma once

#include "core/noise.hpp"
#include "endless/area.hpp"
#include "endless/base/base_settings.hpp"
#include "endless/base/cell.hpp"

namespace mapgen::endless {

/// Height and moisture anywhere on the plane, each from -1 to 1.
class Landform {
 public:
  Landform(const BaseSettings& settings, Stream stream);

  double height(Point at) const;
  double moisture(Point at) const;
  /// The base of an area with nothing but its height and moisture.
  BasePatch over(const Area& area) const;
  /// Whether a stamp lies within `margin` tiles.
  bool isNearStamp(Point at, int margin) const;

 private:
  Noise height_;
  Noise moisture_;
  double heightBias_;
  double moistureBias_;
  double homeRadius_;
  double homeHeight_;
  std::vector<StampArea> stampAreas_;
  Noise levelling_;
};

}  // namespace mapgen::endless
