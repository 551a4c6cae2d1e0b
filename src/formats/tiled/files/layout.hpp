#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "mapgen/geometry/grid.hpp"

namespace mapgen::tiled {

enum class Orientation : std::uint8_t { orthogonal, isometric, staggered, hexagonal };
inline constexpr std::array<std::string_view, 4> kOrientationNames{"orthogonal", "isometric", "staggered",
                                                                   "hexagonal"};

/// How Tiled lays a map's cells out, in pixels.
struct Layout {
  Orientation orientation = Orientation::orthogonal;
  int width = 0;  ///< of a cell
  int height = 0;
  int side = 0;                  ///< the length of a hex's upright sides, or of a flat-top's level ones
  bool staggersColumns = false;  ///< as flat-top hexes do; otherwise rows are staggered
  bool staggersEven = false;     ///< our grids shift the odd ones

  bool staggers() const { return orientation >= Orientation::staggered; }
  /// The middle of a cell, where Tiled draws it. Isometric cell 0,0 has its top at x = 0.
  Vec2 drawnCentre(Coord at) const;
  /// The same in the coordinates of objects, which on an isometric map run along its axes.
  Vec2 centre(Coord at) const;
  /// A drawn pixel in the coordinates of objects.
  Vec2 positionOf(Vec2 drawn) const;
  /// A step across squares, in tiles, as it is drawn.
  Vec2 drawnOffset(Vec2 tiles) const;
  /// The cell under a position in the coordinates of objects.
  Coord cellAt(Vec2 position) const;
};

/// Turned clockwise by quarters, and then mirrored east to west.
struct Transform {
  int turns = 0;
  bool mirrored = false;
  bool operator==(const Transform&) const = default;

  /// From 0 to 7: the turns, plus 4 if mirrored.
  int number() const { return turns + (mirrored ? 4 : 0); }
};

/// The high bits of a global tile id, which flip the tile.
inline constexpr std::uint32_t kFlipAcross = 1U << 31, kFlipDown = 1U << 30, kFlipDiagonal = 1U << 29;
inline constexpr std::uint32_t kTileIdMask = (1U << 28) - 1;

std::uint32_t flipBits(Transform transform);
Transform transformOf(std::uint32_t globalId);

}  // namespace mapgen::tiled
