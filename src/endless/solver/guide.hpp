#pragma once

#include "endless/clearance.hpp"

namespace mapgen::endless {

/// What the plan asks of one tile, or what a tile offers, a bit for each thing: a corner that is open, one
/// that blocks, one in a river, and three things of the tile as a whole.
using Demands = std::uint16_t;

/// Holds a tileset to the footing and the rivers that the base has planned. A demand that the tile below
/// meets is a hard limit, so that no layer of blocks loses what another has won. Any other demand outranks
/// all weights.
class Guide {
 public:
  Guide(const Tileset& tileset, const Clearance& clearance, int words, bool enabled);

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
  void keepGains(Demands demands, TileIndex old, Mask tiles) const;

 private:
  std::vector<Demands> offers_;
  std::array<std::vector<Word>, 16> tilesMeeting_;
  Demands possible_ = 0;  ///< those that some tiles meet and others miss
};

}  // namespace mapgen::endless
