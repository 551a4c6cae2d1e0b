#pragma once

#include "mapgen/core/image.hpp"
#include "mapgen/render/picture_options.hpp"
#include "render/layout/view.hpp"
#include "render/world/facts.hpp"

namespace mapgen {

/// Where the map lies in its atlas, which it fills from edge to edge. A width of 0 gives the default. Throws
/// InputError beyond the limits on pictures.
View atlasView(const Grid& grid, int width);

namespace atlas {
struct Scene;
}

/// The ground, ready to be shaded.
atlas::Scene atlasScene(const WorldFacts& facts, const View& view);

/// All but the starts.
Image drawUnmarkedAtlas(const WorldFacts& facts, const View& view, int jobs);

/// With numbered starts, unless the options leave them out.
Image drawAtlas(const WorldFacts& facts, const PictureOptions& options);

}  // namespace mapgen
