#pragma once

#include "endless/clearance.hpp"

namespace mapgen::endless {

/// What the plan asks of one tile, or what a tile offers, a bit for each thing: a corner that is open, one
/// that blocks, one in a river, and three things of the tile as a whole.
using Demands = std::uint16_t;

/// Makes the solver follow the base's plan of what blocks, what is walkable and where rivers run. A demand
/// that the previous layer's tile already meets must stay met. For the others, the solver prefers the tiles
/// that meet most, whatever their weights.
class WalkingGuide {
 public:
  WalkingGuide(const Tileset& tileset, const Clearance& clearance, int words, bool enabled);

  bool active() const { return possible_ != 0; }
  /// The base must hold the tile's eight neighbours.
  Demands demandsAt(const BasePatch& base, Point at) const;
  /// Whether they ask for a shore or a wall, which must be chosen before the open ground beside it.
  static bool isBorder(Demands demands);

  int unmet(Demands demands, TileIndex tile) const {
    const auto missed = static_cast<Demands>(demands & ~offers_[tile]);
    return missed == 0 ? 0 : std::popcount(missed);
  }
  /// Removes the tiles that miss a demand which `old` meets.
  void keepMetDemands(Demands demands, TileIndex old, Mask tiles) const;

 private:
  std::vector<Demands> offers_;
  std::array<std::vector<Word>, 16> tilesMeeting_;
  Demands possible_ = 0;  ///< the demands that some tiles meet and others miss
};

}  // namespace mapgen::endless
