#pragma once

#include <span>
#include <vector>

#include "world/7_fairness/editor.hpp"
#include "world/7_fairness/survey.hpp"

// The edits near the starts.
namespace mapgen::world {

/// Gives each start what the rules and the goals say that it must have: key resources, its floors, a good
/// tile beside it and luxuries in reach. Returns the starts at which that could not be done, and whether a
/// hard rule suffers for it.
std::vector<std::pair<TileId, bool>> supplyStarts(WorldEditor& editor, const Ground& ground,
                                                  std::span<const Gauge> gauges, KeySet everywhere);

/// Evens out the values and the gauges together. Returns the starts that were hard to bring near the others.
std::vector<TileId> levelStarts(WorldEditor& editor, const Ground& ground, const Survey& survey,
                                Ambition ambition);

}  // namespace mapgen::world
