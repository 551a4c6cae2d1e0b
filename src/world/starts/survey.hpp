#pragma once

#include <cstdint>
#include <vector>

#include "fairness/search.hpp"
#include "world/starts/starts.hpp"
#include "world/starts/surroundings.hpp"

namespace mapgen::world {

/// A bit for each key resource, in the order of the settings.
using KeySet = std::uint8_t;

/// What a start would find at one tile, before any edit.
struct Prospect {
  TileId tile;
  int pool = 0;  ///< the land that can be walked from it, joined with its images
  int land = 0;
  float value = 0;
  float unlikeness = 0;  ///< the cost of a hinterland that is unlike the others
  int food = 0;
  int production = 0;
  Traits traits = 0;
  std::array<std::uint8_t, kMostKeyResources> deposits{};
  KeySet canHost = 0;  ///< the key resources that an edit could put within reach
  bool water = false;
};

struct Survey {
  std::vector<Prospect> prospects;  ///< of every tile where a start can stand
  std::vector<int> poolTiles;
  std::vector<Region> poolRegions;
  std::vector<Traits> wishes;      ///< by seat: the trait that meets its bias, if it has one
  std::vector<double> keyWeights;  ///< about what each key resource adds to a tile
  double editWeight = 1;           ///< the same for a bonus resource
  double meanValue = 0;
};

Survey surveyLand(const StartContext& context, const PerTile<Tile>& tiles, const Ground& ground);

}  // namespace mapgen::world
