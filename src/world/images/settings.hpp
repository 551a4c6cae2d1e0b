#pragma once

#include <cstdint>
#include <string>

#include "preset/fields.hpp"

namespace mapgen::world {

enum class LandShade : std::uint8_t { light, dark };

/// The user's own picture of the land: a mask, a heightmap or a sketch.
struct PictureSettings {
  std::string mask;
  LandShade land = LandShade::light;
  std::string heightmap;
  Interval heights{-200, 4000};
  std::string sketch;

  bool given() const { return !mask.empty() || !heightmap.empty() || !sketch.empty(); }
  /// The name of its setting and flag.
  const char* role() const { return !sketch.empty() ? "sketch" : !heightmap.empty() ? "heightmap" : "mask"; }
  std::string& file() { return !sketch.empty() ? sketch : !heightmap.empty() ? heightmap : mask; }
};

void describe(Fields& fields, PictureSettings& settings);

}  // namespace mapgen::world
