#pragma once

#include <vector>

#include "mapgen/map/scenery.hpp"
#include "obstacles/lot.hpp"
#include "obstacles/obstacle_set.hpp"

namespace mapgen::obstacles {

constexpr unsigned spotBit(Spot spot) { return 1U << static_cast<unsigned>(spot); }
inline constexpr unsigned kLandSpots =
    spotBit(Spot::open) | spotBit(Spot::narrow) | spotBit(Spot::wood) | spotBit(Spot::peak);

/// What a footprint may lie on, as sets of spotBit.
struct Footing {
  unsigned ground = 0;
  unsigned spill = 0;  ///< for less than half of its tiles
  bool mustBlock = false;
};

/// Lays templates on a lot, and keeps the rules that hold for every obstacle: inside its zone, on free
/// tiles, the same in every image, and never across the only way between two walkable tiles.
class Fitter {
 public:
  explicit Fitter(Lot lot) : lot_(std::move(lot)) {}

  /// Places a template so that it covers the tile, if it can lie so in any way.
  bool cover(TileId tile, const ObstacleSet& set, const Template& model, const Footing& footing);

  const Lot& lot() const { return lot_; }
  std::vector<Obstacle> obstacles() && { return std::move(obstacles_); }

 private:
  TileId shifted(Coord from, Coord offset) const;
  bool layOut(TileId anchor, const Mask& mask, const Footing& footing);
  bool addImages();
  bool takeFromWalkers();
  bool cutsNoPath(TileId tile) const;
  void record(const ObstacleSet& set, const Template& model, bool blocks);

  Lot lot_;
  std::vector<Obstacle> obstacles_;
  // The obstacle being tried, and its images: for each anchor, a run of tiles.
  std::vector<TileId> anchors_;
  std::vector<TileId> tiles_;
};

}  // namespace mapgen::obstacles
