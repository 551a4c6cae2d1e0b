#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "preset/fields.hpp"

namespace mapgen::world {

enum class LandShade : std::uint8_t { light, dark };

/// How a heightmap's values become metres.
enum class HeightEncoding : std::uint8_t { automatic, grey, metres, terrainRgb, terrarium };
inline constexpr std::array<std::string_view, 5> kHeightEncodingNames{"auto", "grey", "metres", "terrain-rgb",
                                                                      "terrarium"};
inline constexpr Interval kUsualHeights{-200, 4000};
inline constexpr double kMostHeightsMetres = 100000;

/// The user's own picture of the land: a mask, a heightmap or a sketch.
struct PictureSettings {
  std::string mask;
  LandShade land = LandShade::light;
  std::string heightmap;
  Interval heights = kUsualHeights;
  HeightEncoding encoding = HeightEncoding::automatic;
  int rawWidth = 0;
  bool keepShape = true;
  std::string sketch;
  double looseness = 0.5;

  bool given() const { return !mask.empty() || !heightmap.empty() || !sketch.empty(); }
  bool hasOwnHeights() const {
    return heights.low != kUsualHeights.low || heights.high != kUsualHeights.high;
  }
  /// Whether the coast is the picture's own, and not one that a sketch only guides.
  bool isTraced() const { return given() && (sketch.empty() || looseness == 0); }
  /// The name of its setting and flag.
  const char* role() const { return !sketch.empty() ? "sketch" : !heightmap.empty() ? "heightmap" : "mask"; }
  std::string& file() { return !sketch.empty() ? sketch : !heightmap.empty() ? heightmap : mask; }
};

void describe(Fields& fields, PictureSettings& settings);

}  // namespace mapgen::world
