#pragma once

#include "endless/window.hpp"

namespace mapgen::endless {

std::vector<std::string> endlessMetricNames();

Report reportOn(const Model& model, const Window& window);

/// A stored map with its report worked out anew from its tiles. What only the solver knew, such as the
/// blocks that failed, is kept. Throws InputError if its legend has a tile that the tileset lacks.
Map judgeEndless(Map map, const Model& model);

}  // namespace mapgen::endless
