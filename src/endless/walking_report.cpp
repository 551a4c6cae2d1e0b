#include <algorithm>

#include "core/format.hpp"
#include "endless/scenery.hpp"
#include "endless/window_report.hpp"
#include "geometry/paths.hpp"

namespace mapgen::endless {
namespace {

/// `faults` are the places at which the rule is broken.
void addWalkingRule(Report& report, const char* id, bool hard, const std::vector<Point>& faults,
                    std::string_view kept, std::string_view broken) {
  report.addRule({id, hard, faults.empty(),
                  faults.empty() ? std::string(kept)
                                 : formatted("{}: {}, the first at {},{}", broken, faults.size(), faults[0].x,
                                             faults[0].y)});
}

/// The first tile of each stretch of walkable ground that cannot be left by the window's edge.
std::vector<Point> sealedPockets(const Map& map, const Area& area) {
  const PerTile<std::int32_t>& passable = map.layer("passable").values;
  const auto parts = findComponents(map.grid, [&](TileId tile) { return passable[tile] != 0; });
  std::vector<Flag> settled(parts.sizes.size());
  for (const TileId tile : map.grid.tiles()) {
    if (parts.of[tile] >= 0 && !area.grown(-1).contains(area.pointAt(tile.index())))
      settled[parts.of[tile]] = 1;
  }
  std::vector<Point> pockets;
  for (const TileId tile : map.grid.tiles()) {
    if (parts.of[tile] >= 0 && std::exchange(settled[parts.of[tile]], 1) == 0)
      pockets.push_back(area.pointAt(tile.index()));
  }
  return pockets;
}

}  // namespace

void reportWalking(Map& map, const Model& model, const TilePatch& tiles) {
  const Area& area = tiles.area;
  const PerTile<std::int32_t>& passable = map.layer("passable").values;
  Report& report = map.report;
  report.setMetric("passable_share",
                   static_cast<double>(std::ranges::count(passable.raw(), 1)) / area.count());
  if (model.base().ways.joins()) {
    const std::vector<Point> pockets = sealedPockets(map, area);
    report.setMetric("sealed_pockets", static_cast<double>(pockets.size()));
    addWalkingRule(report, "E4", false, pockets, "no walkable ground is sealed off", "sealed pockets");
  }
  if (!model.base().sites.empty() || !map.sites.empty()) {
    std::vector<Point> blocked;
    for (const Site& site : map.sites) {
      if (passable[map.grid.at(site.at)] == 0) blocked.push_back({area.x + site.at.x, area.y + site.at.y});
    }
    report.setMetric("sites", static_cast<double>(map.sites.size()));
    addWalkingRule(report, "E5", false, blocked, "every site stands on passable ground",
                   "sites on ground that blocks");
  }
  if (model.stamps().all().empty()) return;
  const TilePatch fixed = model.stamps().fixedOver(area);
  const std::vector<Point> changed =
      area.pointsWhere([&](Point at) { return isFixed(fixed, at) && fixed[at] != tiles[at]; });
  addWalkingRule(report, "E6", true, changed, "every stamped tile is in its place",
                 "tiles that differ from their stamp");
}

PerTile<std::int32_t> passableOfStored(const Map& map, const Model& model, const TilePatch& tiles) {
  PerTile<std::int32_t> passable = map.layer("passable").values;
  for (const TileId tile : map.grid.tiles()) {
    const Area plot = plotsAround(Area::around(tiles.area.pointAt(tile.index()), 0));
    const bool mayBeCovered = model.scenery().blocks() && !tiles.area.covers(plot);
    const bool open = model.tileset().tiles[tiles.values[tile.index()]].passable;
    passable[tile] = open && (!mayBeCovered || passable[tile] != 0) ? 1 : 0;
  }
  for (const Obstacle& obstacle : map.scenery.obstacles) {
    if (!obstacle.blocks) continue;
    for (const Coord at : obstacle.footprint) passable[map.grid.at(at)] = 0;
  }
  return passable;
}

}  // namespace mapgen::endless
