#pragma once

#include <cstdint>

#include "mapgen/core/image.hpp"
#include "mapgen/render/picture_options.hpp"
#include "render/layout/view.hpp"
#include "render/world/facts.hpp"

namespace mapgen {

/// Where the map lies in its atlas, which it fills from edge to edge. A width of 0 gives the default. Throws
/// InputError beyond the limits on pictures.
View atlasView(const Grid& grid, int width);
/// The same for the options' crop, if they have one.
View atlasView(const Grid& grid, const PictureOptions& options);

// Marks. The radius is in pixels of a picture 1600 wide.
inline constexpr double kAtlasWonderRadius = 6.5;
inline constexpr double kLeastCraterTilePixels = 12;
double atlasSitePixels(const View& view);
void drawCrater(Painter& painter, Vec2 at, double tilePixels);
void drawWonderMark(Painter& painter, Vec2 at, double radius);

namespace atlas {
struct Scene;
}

/// The ground, ready to be shaded.
atlas::Scene atlasScene(const WorldFacts& facts, const View& view);

/// What a pixel's alpha holds: 255, or its share of dry land.
enum class AtlasAlpha : std::uint8_t { opaque, land };
/// The ground alone.
Image shadeAtlas(const WorldFacts& facts, const View& view, int jobs, AtlasAlpha alpha = AtlasAlpha::opaque);
/// Roads, craters, wonders and sites.
void drawAtlasOverlays(Painter& painter, const WorldFacts& facts, const View& view, double wonderRadius);

/// The finished atlas, with numbered starts unless the options leave them out.
Image drawAtlas(const WorldFacts& facts, const PictureOptions& options);

}  // namespace mapgen
