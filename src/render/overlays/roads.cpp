#include "render/overlays/roads.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/ranges.hpp"
#include "geometry/space.hpp"
#include "render/overlays/curves.hpp"
#include "render/overlays/sites.hpp"

namespace mapgen {
namespace {

constexpr Colour kRoadVerge = rgb(0x54381c, 225);
constexpr Colour kRoadSurface = rgb(0xf0dcae);
constexpr double kRoadSurfaceShare = 0.52;
constexpr int kRoadStepsPerTile = 4;
/// Two neighbouring road tiles are not linked directly if this many links or fewer already join them.
constexpr int kLongestIdleDetour = 3;

using RoadLinks = std::map<TileId, std::vector<TileId>>;

bool joinedWithin(const RoadLinks& links, TileId from, TileId to, int steps) {
  if (from == to) return true;
  const std::vector<TileId>& onward = links.at(from);
  return steps > 0 && std::any_of(onward.begin(), onward.end(),
                                  [&](TileId next) { return joinedWithin(links, next, to, steps - 1); });
}

RoadLinks linkRoads(const Grid& grid, const Layer& road) {
  RoadLinks links;
  for (const TileId tile : grid.tiles()) {
    if (road.values[tile] > 0) links.try_emplace(tile);
  }
  for (const bool acrossSides : {true, false}) {
    for (auto& [tile, onward] : links) {
      for (const TileId next : grid.neighbours(tile)) {
        if (road.values[next] <= 0 || (grid.directionTo(tile, next) >= 0) != acrossSides) continue;
        if (joinedWithin(links, tile, next, kLongestIdleDetour)) continue;
        onward.push_back(next);
        links.at(next).push_back(tile);
      }
    }
  }
  return links;
}

}  // namespace

std::vector<std::vector<Vec2>> traceRoads(const Map& map) {
  const Layer* road = map.findLayer("road");
  if (road == nullptr) return {};
  const Grid& grid = map.grid;
  const Space space(grid);
  RoadLinks links = linkRoads(grid, *road);
  std::set<TileId> stops;
  for (const auto& [tile, onward] : links) {
    if (onward.size() != 2) stops.insert(tile);
  }
  for (const TileId start : map.startTiles()) stops.insert(start);
  for (const Site& site : map.sites) stops.insert(grid.at(site.at));

  std::vector<std::vector<Vec2>> lines;
  const auto follow = [&](TileId tile) {
    std::vector<Vec2>& line = lines.emplace_back(1, grid.centre(tile));
    do {
      const TileId next = links.at(tile).back();
      links.at(tile).pop_back();
      std::erase(links.at(next), tile);
      line.push_back(line.back() + space.offset(grid.centre(tile), grid.centre(next)));
      tile = next;
    } while (!stops.contains(tile) && !links.at(tile).empty());
  };
  // The second pass traces loops of road that have no junction, start or site on them.
  for (const bool fromStops : {true, false}) {
    for (const auto& [tile, onward] : links) {
      while (!onward.empty() && stops.contains(tile) == fromStops) follow(tile);
    }
  }
  return lines;
}

void drawRoads(Painter& painter, const View& view, const Map& map, RoadStyle style) {
  std::vector<std::vector<Vec2>> lines = traceRoads(map);
  for (std::vector<Vec2>& line : lines) {
    for (std::size_t index = 1; index + 1 < line.size(); ++index)
      line[index] = line[index] + wanderOf(map.grid.tileAt(line[index]).index(), style.wander);
    line = splineOf(line, kRoadStepsPerTile);
  }
  for (const Stroke stroke :
       {Stroke{kRoadVerge, style.width}, Stroke{kRoadSurface, style.width * kRoadSurfaceShare}}) {
    for (const std::vector<Vec2>& line : lines) strokeAcrossWrap(painter, view, map.grid, line, stroke);
  }
}

void addRoadAndSiteKeys(std::vector<LegendItem>& legend, const Map& map) {
  if (map.findLayer("road") != nullptr) legend.push_back(casedLineItem("Road", kRoadVerge, kRoadSurface));
  append(legend, siteKeys(map));
}

}  // namespace mapgen
