#pragma once

#include "world/7_fairness/survey.hpp"

namespace mapgen::world {

/// Widens each gauge's figure at each prospect by what a few edits could add to it there, and take from it.
void addLeeways(const StartContext& context, const PerTile<Tile>& tiles, Survey& survey);

}  // namespace mapgen::world
