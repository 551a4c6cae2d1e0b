#pragma once

#include <optional>

#include "core/random.hpp"
#include "world/starts/settings.hpp"
#include "world/world.hpp"

namespace mapgen::world {

/// How many players the land was sized for in each region; nothing where the user drew the land.
using RegionPlayers = std::optional<std::array<int, 2>>;

/// Stage 7: places the starts, repairs the tiles around them, and reports on both.
Fairness placeStarts(const Frame& frame, Tiles tiles, const RegionPlayers& regionPlayers,
                     const Tables& tables, const FairnessSettings& settings, Stream stream);

/// Works out each start's figures from its place and team alone, and adds the fairness metrics, rules and
/// details to the report. `mapgen check` judges a stored map with it.
void judgeStarts(const Frame& frame, const PerTile<Tile>& tiles, const Tables& tables,
                 const FairnessSettings& settings, std::vector<Start>& starts, Report& report);

/// The metrics that placeStarts reports, with or without players.
std::vector<std::string> fairnessMetricNames();

}  // namespace mapgen::world
