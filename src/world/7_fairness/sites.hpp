#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/random.hpp"
#include "fairness/holdings.hpp"
#include "world/judge/surroundings.hpp"

// Neutral sites, and the roads between them and the starts.
namespace mapgen::world {

struct PlacedSites {
  std::vector<Site> sites;
  int missing = 0;  ///< of those that the preset asks for
  std::vector<std::string> warnings;
};

/// Deals each type of site evenly, at like distances. Where `kept` has some of a type, it only adds as many
/// as bring the poorest start within one of the richest.
PlacedSites placeSites(const StartContext& context, const PerTile<Tile>& tiles,
                       std::span<const TileId> starts, const Holdings& holdings, std::span<const Site> kept,
                       Stream stream);

/// Replaces the tiles' roads, if the preset has any.
void layRoads(const StartContext& context, std::span<const Start> starts, std::span<const Site> sites,
              PerTile<Tile>& tiles);

}  // namespace mapgen::world
