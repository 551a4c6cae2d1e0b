#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "world/judge/settings.hpp"

namespace mapgen::world {

/// What an attempt aims at. Where not all goals can be met, the others give way to value and room.
enum class Ambition : std::uint8_t { allGoals, valueAndRoom };

/// How many times wider the search then takes those other goals to be.
inline constexpr float kConcededSlack = 3;

/// A weighted sum of tallies that has a goal for its gap, which the search and the repair both work toward.
struct Gauge {
  std::string measure;
  std::vector<std::pair<const Tally*, double>> terms;
  double gap = 0;
  bool whole = false;

  /// How far from the middle of the starts one may lie, with no edit.
  float slack() const { return static_cast<float>(std::max(gap / 2, whole ? 0.4 : 1e-3)); }
  /// Whether a change by so much is more than a trifle.
  bool notices(double change) const { return std::abs(change) > (whole ? 0 : gap / 20); }
  int farthest() const;
  /// What a tile at that many steps from a start adds.
  double amountOn(const Tables& tables, const Tile& tile, int steps) const;
};

int farthestOf(std::span<const Gauge> gauges);

/// They borrow the settings.
std::vector<Gauge> gaugesOf(const FairnessSettings& settings);

}  // namespace mapgen::world
