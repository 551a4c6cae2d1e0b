#pragma once

#include <cstdint>
#include <optional>

#include "mapgen/geometry/grid.hpp"
#include "world/content/tile.hpp"

namespace mapgen::world {

enum class Footing : std::uint8_t { open, sea, land };

/// What a picture says of one place. All that it leaves open is generated.
struct Stroke {
  Footing footing = Footing::open;
  std::optional<Relief> relief;
  TerrainId terrain;
  FeatureId feature;

  bool operator==(const Stroke&) const = default;
};

/// A user's picture on the tiles. Without a picture it is empty.
struct Drawing {
  PerTile<Stroke> strokes;
  // A heightmap gives these too.
  PerTile<std::int32_t> metres;
  PerTile<float> ruggedness;  ///< metres by which the ground varies on and around a tile

  bool hasHeights() const { return !metres.empty(); }
};

}  // namespace mapgen::world
