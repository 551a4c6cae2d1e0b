#pragma once

#include <algorithm>
#include <vector>

#include "world/world.hpp"

namespace mapgen::world {

/// Deep ocean parts the land of any two waters. The first two are those of the Homelands and the Distant
/// Lands, the third has the islands far from both, and a layout may add more.
inline constexpr int kRemoteWaters = 2;

/// The seats that the land is sized for. A seat is a player, counting each set of symmetric images once. A
/// map for one player or none is sized as if it had a usual number, so that its sizes come from the preset
/// alone.
inline int seatsToSizeFor(const Frame& frame) {
  constexpr int kUsualPlayers = 8;
  return std::max(1, (frame.players > 1 ? frame.players : kUsualPlayers) / frame.symmetry.order());
}

inline int countWaters(const IdVector<ContinentId, Continent>& continents) {
  int last = kRemoteWaters;
  for (const Continent& continent : continents) last = std::max(last, continent.waters);
  return last + 1;
}

/// The region of the shallows in each of the waters.
inline std::vector<Region> regionsOfWaters(const IdVector<ContinentId, Continent>& continents) {
  std::vector<Region> regions(countWaters(continents), Region::none);
  regions[0] = Region::homelands;
  for (const Continent& continent : continents) {
    if (continent.region != Region::none) regions[continent.waters] = continent.region;
  }
  return regions;
}

/// Each landmass's share of the players, or of the continents' area on a map with none.
inline IdVector<ContinentId, double> settledShares(const IdVector<ContinentId, Continent>& continents) {
  int players = 0;
  double area = 0;
  for (const Continent& continent : continents) {
    players += continent.players;
    area += continent.island ? 0 : continent.area;
  }
  IdVector<ContinentId, double> shares(continents.size());
  for (const Continent& continent : continents) {
    if (continent.island || area == 0) continue;
    shares[continent.landmass] += players > 0 ? 1.0 * continent.players / players : continent.area / area;
  }
  return shares;
}

}  // namespace mapgen::world
