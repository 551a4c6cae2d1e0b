#pragma once

#include <vector>

#include "mapgen/render/picture_options.hpp"
#include "render/layout/frame.hpp"
#include "render/world/facts.hpp"

namespace mapgen {

/// A plan of where one can walk: pale zones, dark walls, the passes between them, roads and sites, with a
/// key.
FramedPicture zonesPicture(const WorldFacts& facts, const PictureOptions& options);

/// The map alone, which fills the view's area. The players' zones are outlined, but the starts are not
/// marked.
void paintZones(Painter& painter, const View& view, const WorldFacts& facts, const PictureOptions& options);
/// The keys refer to the facts' map.
std::vector<LegendItem> zonesLegend(const WorldFacts& facts, const PictureOptions& options);

}  // namespace mapgen
