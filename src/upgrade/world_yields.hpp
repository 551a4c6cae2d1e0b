#pragma once

#include "upgrade/editing.hpp"

namespace mapgen::upgrade {

/// In format 1, food, production and trade had keys of their own: on each row, in `tiles.weights`, and as
/// `min_food` and `min_production`. This moves them into the tables that all yields share.
void upgradeWorldYields(Json& preset, Defaults defaults);

}  // namespace mapgen::upgrade
