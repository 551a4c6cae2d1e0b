#include "render/overlays/sites.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "render/canvas/icon_pen.hpp"
#include "render/canvas/palette.hpp"
#include "render/overlays/markers.hpp"

namespace mapgen {
namespace {

/// Returns the relative size of a site's icon. Settlements are larger, and guards smaller since there are
/// many.
double iconScaleOf(std::string_view symbol) {
  constexpr double kSettlement = 1.2;
  constexpr double kGuard = 0.85;
  if (symbol == "castle" || symbol == "city" || symbol == "town") return kSettlement;
  return symbol == "guard" ? kGuard : 1;
}

void drawSiteGlow(Painter& painter, double size) {
  constexpr Colour kGlow = rgb(0xfff8e0, 46);
  for (const double radius : {0.7, 0.63, 0.56, 0.49}) painter.circle({}, radius * size, kGlow);
}

}  // namespace

LegendEntry siteTypeOf(const Map& map, std::string_view id) {
  const LegendEntry* known = findBy(map.siteTypes, id, &LegendEntry::id);
  LegendEntry type = known != nullptr ? *known : LegendEntry{std::string(id)};
  if (type.name.empty()) type.name = titleOf(id);
  if (type.symbol.empty()) type.symbol = id;
  return type;
}

void drawSiteSymbol(Painter& painter, const IconSet& icons, const LegendEntry& type, Vec2 at, double size) {
  if (const Icon* icon = icons.find(IconFamily::sites, type.symbol, type.id))
    return drawIcon(painter, *icon, at, size, {type.colour});
  drawIcon(painter, icons.at(IconFamily::sites, "parts/shield"), at, size, {type.colour});
  painter.text(at, initialOf(type), {size * 0.42, inkOn(type.colour), Align::centre, true});
}

void drawSites(Painter& painter, const View& view, const Map& map, double size, SiteGlow glow) {
  std::vector<std::tuple<double, TileId, std::string_view>> places;
  for (const Site& site : map.sites) {
    const TileId tile = map.grid.at(site.at);
    if (tile.valid()) places.emplace_back(map.grid.centre(tile).y, tile, site.type);
  }
  const IconSet icons(map.recipe.preset);
  std::sort(places.begin(), places.end());
  for (const auto& [south, tile, id] : places) {
    const LegendEntry type = siteTypeOf(map, id);
    const double own = size * iconScaleOf(type.symbol);
    view.eachCopy(map.grid, map.grid.centre(tile), size / view.scale / 2, [&](Vec2 pixel) {
      painter.stamp(formatted("site-{:.2f}-{}", size, type.id), pixel, own + 1, [&](Painter& inner) {
        if (glow == SiteGlow::yes) drawSiteGlow(inner, own);
        drawSiteSymbol(inner, icons, type, {}, own);
      });
    });
  }
}

std::vector<LegendItem> siteKeys(const Map& map) {
  std::vector<LegendItem> keys;
  const IconSet icons(map.recipe.preset);
  std::set<std::string_view> seen;
  for (const Site& site : map.sites) {
    if (!seen.insert(site.type).second) continue;
    const LegendEntry type = siteTypeOf(map, site.type);
    keys.push_back({type.name, type.colour, [icons, type](Painter& painter, Vec2 at, double size) {
                      drawSiteSymbol(painter, icons, type, at, size);
                    }});
  }
  return keys;
}

}  // namespace mapgen
