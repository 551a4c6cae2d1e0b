#pragma once

#include "world/7_fairness/survey.hpp"

namespace mapgen::world {

/// Sets each prospect's `unlikeness`: how far the land around it is from what the preset's hinterlands ask.
void compareHinterlands(const StartContext& context, const PerTile<Tile>& tiles,
                        std::vector<Prospect>& prospects);

}  // namespace mapgen::world
