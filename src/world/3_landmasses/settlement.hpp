#pragma once

#include <array>
#include <cstdint>

#include "world/world.hpp"

namespace mapgen::world {

/// Deep ocean parts the land of any two of these.
enum class Waters : std::uint8_t { homelands, distantLands, remote };
inline constexpr std::array<Waters, 3> kAllWaters{Waters::homelands, Waters::distantLands, Waters::remote};

inline Waters watersOf(const Continent& continent) {
  if (continent.remote) return Waters::remote;
  return continent.region == Region::homelands ? Waters::homelands : Waters::distantLands;
}

inline Region regionOf(Waters waters) {
  return waters == Waters::homelands ? Region::homelands : Region::distantLands;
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
