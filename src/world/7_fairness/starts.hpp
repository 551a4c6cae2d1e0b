#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "core/random.hpp"
#include "world/7_fairness/draft.hpp"
#include "world/judge/settings.hpp"
#include "world/world.hpp"

namespace mapgen::world {

/// How many players the land was sized for.
struct SeatPlan {
  std::vector<int> byLandmass;
  PerTile<int> landmassOf;        ///< -1 on islands and at sea
  std::vector<int> teamOfLand{};  ///< -1 for any team
  bool binding = false;           ///< a preset's own layout: no player may move to another land
  std::vector<TileId> earlier{};  ///< by seat, the starts before a reroll; none where one is gone
  std::map<TileId, TileChange> earlierChanges{};  ///< that were made for those, on the land that is kept
};

/// What a map has before the search, and how much of it must stay.
struct GivenMap {
  std::vector<TileId> starts;  ///< by seat; none where one is gone
  std::vector<Site> sites;
  bool isFinished = false;   ///< changes cost more, and the result is never worse
  bool keepsStarts = false;  ///< unless a goal needs them moved
  bool keepsSites = false;   ///< their number, and mostly their places
  bool keepsResourceCounts = false;
};

/// Stage 7: places the starts, sites and roads, deals and repairs the tiles, and reports on all that. There
/// is no plan where the user drew the land.
Fairness placeStarts(const Frame& frame, Tiles tiles, const std::optional<SeatPlan>& seats,
                     const Tables& tables, const FairnessSettings& settings, Stream stream,
                     GivenMap given = {});

/// The metrics that placeStarts reports, with or without players.
std::vector<std::string> fairnessMetricNames(const FairnessSettings& settings);

/// The metrics and details of the report that tell how the stage went, and not what the tiles hold.
inline constexpr std::array<std::string_view, 3> kHistoryKeys{"retries", "edits", "dealt"};

}  // namespace mapgen::world
