#pragma once

#include <cstdint>
#include <vector>

#include "icons/icon_set.hpp"
#include "mapgen/map/map.hpp"
#include "render/layout/frame.hpp"

namespace mapgen {

/// Returns the map's legend entry for a type of site, or a default entry if the map has none.
LegendEntry siteTypeOf(const Map& map, std::string_view id);

/// The drawing that the type's symbol names, `size` pixels wide. Any other symbol gives a shield with the
/// first letter of its name.
void drawSiteSymbol(Painter& painter, const IconSet& icons, const LegendEntry& type, Vec2 at, double size);

/// A soft light sets a site off from the trees and peaks around it.
enum class SiteGlow : std::uint8_t { no, yes };
/// Every site, from north to south, about `size` pixels wide.
void drawSites(Painter& painter, const View& view, const Map& map, double size,
               SiteGlow glow = SiteGlow::yes);
/// A key for each type of site that is on the map.
std::vector<LegendItem> siteKeys(const Map& map);

}  // namespace mapgen
