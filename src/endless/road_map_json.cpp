#include "endless/road_map_json.hpp"

#include "core/ranges.hpp"
#include "core/text.hpp"

namespace mapgen::endless {
namespace {

Json pointToJson(WorldPoint at) { return Json::list({at.x, at.y}); }

Json routeToJson(const WorldRoute& route) {
  return Json::object({{"from", route.from},
                       {"to", route.to},
                       {"kind", route.trail ? "trail" : "road"},
                       {"length", route.length},
                       {"course", Json::listOf(route.course, pointToJson)}});
}

Json riverToJson(const WorldRiver& river) {
  return Json::object(
      {{"id", river.id}, {"source", pointToJson(river.source)}, {"mouth", pointToJson(river.mouth)}});
}

}  // namespace

std::vector<LegendEntry> siteTypesOf(const std::vector<SiteSettings>& rows) {
  return transformed(rows, [](const SiteSettings& row) {
    return LegendEntry{row.id, row.name.empty() ? titleOf(row.id) : row.name, row.colour, row.symbol};
  });
}

std::vector<Site> sitesFrom(const std::vector<WorldSite>& sites, Point corner) {
  std::vector<Site> found;
  for (const WorldSite& site : sites) {
    Json details = Json::object({{"id", site.id}, {"world", pointToJson(site.at)}});
    if (!site.kind.empty()) details.set("kind", site.kind);
    if (!site.plan.empty()) {
      details.set("plan", site.plan);
      details.set("radius", site.radius);
      details.set("walled", site.walled);
    }
    found.push_back({site.type,
                     {static_cast<int>(site.at.x - corner.x), static_cast<int>(site.at.y - corner.y)},
                     std::move(details)});
  }
  return found;
}

void addRoutesAndRivers(Json& document, const RoadMap& roadMap) {
  if (!roadMap.routes.empty()) document.set("routes", Json::listOf(roadMap.routes, routeToJson));
  if (!roadMap.rivers.empty()) document.set("rivers", Json::listOf(roadMap.rivers, riverToJson));
}

}  // namespace mapgen::endless
