#pragma once

#include "render/endless/scene.hpp"

namespace mapgen::endless {

/// What red, green and blue are multiplied by.
using Tint = std::array<float, 3>;

/// Shades the ground by the base properties: slopes catch the light, depths darken and dry land pales. This
/// is what keeps a wide stretch of one tile from looking flat.
/// Returns the tint at the middle of each column, `y` tiles from the top, or none if the scene has no
/// heights.
std::vector<Tint> reliefAlong(const Scene& scene, double y);

/// A colour `x` tiles along such a row.
Colour tinted(Colour colour, const std::vector<Tint>& row, double x);

/// Darkens the view's area, apart from pools around the tiles that give light.
void castNight(Image& picture, const View& view, const Scene& scene, const TileArt& art);

}  // namespace mapgen::endless
