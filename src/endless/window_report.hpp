#pragma once

#include "endless/model.hpp"
#include "endless/window.hpp"

namespace mapgen::endless {

std::vector<std::string> endlessMetricNames();

Report reportOn(const Model& model, const Window& window);

/// A stored map with its report worked out anew from its tiles. What only the solver knew, such as the
/// blocks that failed, is kept. Throws InputError if its legend has a tile that the tileset lacks.
Map judgeEndless(Map map, const Model& model);

/// Adds the figures of the passable layer, and the rules E4 to E6 where the recipe has what they are about.
void reportWalking(Map& map, const Model& model, const TilePatch& tiles);

/// The passable layer of a stored map, from its tiles and obstacles. Obstacles that are anchored outside the
/// window are not listed, so in the plots that its edge cuts, a tile that was stored as blocked stays so.
PerTile<std::int32_t> passableOfStored(const Map& map, const Model& model, const TilePatch& tiles);

}  // namespace mapgen::endless
