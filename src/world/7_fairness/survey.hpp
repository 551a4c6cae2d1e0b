#pragma once

#include <array>
#include <vector>

#include "fairness/search.hpp"
#include "world/7_fairness/gauges.hpp"
#include "world/judge/surroundings.hpp"

namespace mapgen::world {

/// A bit for each key resource, in the order of the settings.
using KeySet = std::uint8_t;

/// What a start would find at one tile, before any edit.
struct Prospect {
  TileId tile;
  int pool = 0;  ///< the land that can be walked from it, joined with its images
  int land = 0;
  float value = 0;
  float unlikeness =
      0;         ///< the cost of a hinterland that is unlike the others, and of goals that it would miss
  int lack = 0;  ///< of all yields, below their floors
  Traits traits = 0;
  KeySet hasKeys = 0;
  KeySet canHost = 0;  ///< the key resources that an edit could put within reach
  bool water = false;
};

struct LandPool {
  TileId anyTile;
  int tiles = 0;
  double worth = 0;
};

struct Survey {
  std::vector<Prospect> prospects;  ///< of every tile where a start can stand
  std::vector<LandPool> pools;
  std::vector<Traits> wishes;  ///< by seat: the trait that meets its bias, if it has one
  std::vector<Gauge> gauges;
  std::vector<PerTile<SiteFigure>> gaugeFigures;
  double editWeight = 1;  ///< about what a bonus resource adds to a tile
  double meanValue = 0;
};

/// `undealt` is the ground without the resources that are dealt again.
Survey surveyLand(const StartContext& context, const PerTile<Tile>& tiles, const Ground& ground,
                  const Ground& undealt);

}  // namespace mapgen::world
