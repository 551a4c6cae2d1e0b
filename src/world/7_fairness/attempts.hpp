#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "world/7_fairness/editor.hpp"
#include "world/7_fairness/sites.hpp"
#include "world/7_fairness/starts.hpp"
#include "world/judge/judge.hpp"

namespace mapgen::world {

/// One arrangement of starts, repaired and judged.
struct Attempt {
  std::vector<Start> starts;
  PlacedSites placed;
  std::vector<Edit> edits;
  std::vector<std::pair<TileId, bool>> unsupplied;
  std::vector<TileId> outliers;
  Judgement judgement;
  bool keepsRegions = true;
};

/// Searches, repairs and judges until the goals are met or the retries run out. It returns the best attempt
/// and the number of retries, and leaves the tiles as they were.
std::pair<Attempt, int> bestAttempt(const StartContext& context, Tiles& tiles,
                                    const std::optional<SeatPlan>& seats, std::span<const Site> sites,
                                    Stream stream);

}  // namespace mapgen::world
