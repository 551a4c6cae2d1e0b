#pragma once

#include <optional>
#include <vector>

#include "world/7_fairness/starts.hpp"
#include "world/7_fairness/survey.hpp"

namespace mapgen::world {

/// Who starts on which land. The search moves each start within its own.
struct Seating {
  std::vector<TileId> starts;            ///< by seat, where they stand at first
  std::vector<int> teams;                ///< by seat
  std::vector<std::vector<int>> images;  ///< by seat: itself, and then the seats of its symmetry's copies
  PerTile<int> landOf;                   ///< -1 where nobody can walk
  std::vector<std::vector<TileId>> tilesOfLand;  ///< those that can hold a start
  bool followsPlan = true;
};

/// By seat.
std::vector<int> teamsOfSeats(const StartContext& context);

/// Divides the players among the lands so that equal rooms are possible, and puts each in the middle of a
/// district. `earlier` has a tile, or none, for each seat: the first attempt begins from those, and later
/// ones give each seat a place near it. Throws RuleError if the land cannot hold the starts.
Seating seatOnLand(Survey& survey, const Draft& draft, const std::optional<SeatPlan>& plan,
                   std::span<const TileId> earlier, int attempt, Stream stream);

}  // namespace mapgen::world
