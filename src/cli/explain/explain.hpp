#pragma once

#include <string>

#include "mapgen/map/map.hpp"

// Starts are numbered from 1 in all that people read, as in the pictures.
namespace mapgen::cli {

/// The same facts for people and for --json.
struct Explanation {
  std::string text;
  Json json;
};

/// Every tile that counts towards a start's value. `start` indexes map.starts.
Explanation explainStart(const Map& map, int start);
/// What is on a tile, what it does, and who gains from it.
Explanation explainTile(const Map& map, TileId tile);

}  // namespace mapgen::cli
