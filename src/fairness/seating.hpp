#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/random.hpp"
#include "geometry/symmetry.hpp"

namespace mapgen {

enum class Teammates : std::uint8_t { together, spread };
inline constexpr std::array<std::string_view, 2> kTeammatesNames{"together", "spread"};

/// A start before it has a player.
struct StartPlace {
  TileId tile;
  double room = 0;
  int landmass = 0;
  /// For each seat, how badly the place suits it, from 0 to 1. Empty if nobody minds.
  std::vector<double> misfit;
  int pinnedSeat = -1;  ///< the seat that must get it, if any; not with a symmetry
  int region = 0;       ///< deep ocean lies between places of different regions
};

struct Teams {
  std::vector<int> sizes;  ///< seats are numbered team by team; empty if everyone plays alone
  Teammates teammates = Teammates::together;
  double roomSpread = 0.1;  ///< allowed between the teams' rooms for each player

  int teamOf(int seat) const;
};

/// For each seat, the index of its place; at random where nothing speaks for one. With a symmetry, the places
/// are listed orbit by orbit in the order of their copies, and equal teams become images of each other.
std::vector<int> seatPlayers(const Grid& grid, int symmetryOrder, std::span<const StartPlace> places,
                             const Teams& teams, Stream stream);

}  // namespace mapgen
