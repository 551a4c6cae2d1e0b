#pragma once

#include <string>

#include "world/content/tables.hpp"

namespace mapgen::world {

/// A sum over the tiles around a start, such as its food or its tiles of 3 food.
struct Tally {
  std::string id;
  std::string name;
  Interval steps{0, 2};  ///< straight ones
  double each = 0;       ///< what a tile counts in itself
  ByYield perYield;
  ByYield atLeast;  ///< a tile with less of any yield counts nothing
  bool landOnly = false;
  double outlook = 0;  ///< what one of it adds to a start's outlook

  int nearest() const { return static_cast<int>(steps.low); }
  int farthest() const { return static_cast<int>(steps.high); }
  bool isWhole() const;
  double amountOn(const Tables& tables, const Tile& tile) const;
  double sumAround(const Grid& grid, const Tables& tables, const PerTile<Tile>& tiles, TileId start) const;
};

/// A yield within `steps` of a start, under the yield's own id.
Tally yieldTally(const Tables& tables, int yield, int steps);

void describe(Fields& fields, Tally& tally, const Tables& tables);

}  // namespace mapgen::world
