#pragma once

#include "mapgen/core/image.hpp"
#include "render/endless/tile_look.hpp"

namespace mapgen::endless {

/// All of a tile that lies flat: its materials, and the roads that cross it. It is opaque, and joins the
/// ground of any tile that fits beside it.
Image drawGround(const TileLook& look, int variant, int pixels);

std::vector<std::string_view> groundSymbols();

}  // namespace mapgen::endless
