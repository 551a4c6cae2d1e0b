#pragma once

#include <vector>

#include "mapgen/map/scenery.hpp"
#include "obstacles/obstacle_set.hpp"
#include "obstacles/placement_area.hpp"

namespace mapgen::obstacles {

constexpr unsigned spotBit(Spot spot) { return 1U << static_cast<unsigned>(spot); }
inline constexpr unsigned kLandSpots =
    spotBit(Spot::open) | spotBit(Spot::narrow) | spotBit(Spot::wood) | spotBit(Spot::peak);

/// Which tiles a footprint may cover. Each member is a bit mask made with spotBit().
struct GroundRule {
  unsigned ground = 0;
  unsigned spill = 0;  ///< allowed too, but under less than half of the footprint
  bool mustBlock = false;
};

/// Places single obstacles. Each lies on free tiles of one zone, has its symmetric copies, and never blocks
/// the only path between two walkable tiles.
class Fitter {
 public:
  explicit Fitter(PlacementArea area) : area_(std::move(area)) {}

  /// Places a template so that it covers the tile, and returns false if there is no such position.
  bool cover(TileId tile, const ObstacleSet& set, const Template& model, const GroundRule& groundRule);

  const PlacementArea& area() const { return area_; }
  std::vector<Obstacle> obstacles() && { return std::move(obstacles_); }

 private:
  TileId shifted(Coord from, Coord offset) const;
  bool layOut(TileId anchor, const Mask& mask, const GroundRule& groundRule);
  bool addImages();
  bool blockTiles();
  bool cutsNoPath(TileId tile) const;
  void record(const ObstacleSet& set, const Template& model, bool blocks);

  PlacementArea area_;
  std::vector<Obstacle> obstacles_;
  // The obstacle being tried and its symmetric copies. Each anchor has an equal part of `tiles_`.
  std::vector<TileId> anchors_;
  std::vector<TileId> tiles_;
};

}  // namespace mapgen::obstacles
