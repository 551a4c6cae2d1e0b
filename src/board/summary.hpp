#pragma once

#include <string>
#include <vector>

#include "mapgen/map/map.hpp"

// Words about a stored board, for the terminal and the printed sheet. They need no preset, and so work on
// any map that could be read.
namespace mapgen::board {

struct BoxItem {
  const LegendEntry* tile;
  int count;
};

/// The tiles on the board, in the order of its legend.
std::vector<BoxItem> tilesToTake(const Map& map);

/// Such as "4 players · freeform · 38 fields · 2 holes · villages +1".
std::string describeBoard(const Map& map);

/// A capital's value minus the mean, as "+0.1", "-0.2" or "±0".
std::string differenceLabel(double difference);

/// The tiles to take from the box, the layout row by row, and the verdict.
std::string summarise(const Map& map);

}  // namespace mapgen::board
