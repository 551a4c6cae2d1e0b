#include "io/live_events.hpp"

#include "core/ranges.hpp"
#include "endless/road_map_json.hpp"
#include "io/map_parts.hpp"

namespace mapgen {
namespace {

Json supertileEvent(std::string_view event, SupertileId id, int side) {
  return Json::object({{"event", event},
                       {"supertile", Json::list({id.x, id.y})},
                       {"origin", Json::list({id.x * side, id.y * side})},
                       {"size", side}});
}

void addRoadMap(Json& event, const RoadMap& roadMap, endless::Point corner) {
  event.set("sites", sitesToJson(endless::sitesFrom(roadMap.sites, corner)));
  event.set("routes", Json::list());
  event.set("rivers", Json::list());
  endless::addRoutesAndRivers(event, roadMap);
}

}  // namespace

std::string readyEvent(const LiveWorld& world, const Seed& seed) {
  const std::optional<WorldSite> spawn = world.spawn();
  return toText(Json::object({{"event", "ready"},
                              {"seed", seed.text()},
                              {"size", world.supertileSide()},
                              {"legend", legendToJson(world.legend())},
                              {"site_types", legendToJson(world.siteTypes())},
                              {"spawn", spawn ? Json::list({spawn->at.x, spawn->at.y}) : Json()},
                              {"keeps_hard_rules", world.keepsHardRules()}}),
                JsonLayout::line);
}

std::string loadEvent(const LiveWorld& world, SupertileId id) {
  const Supertile& supertile = *world.find(id);
  const auto tiles = transformed(supertile.tiles, [](LiveTile tile) -> std::int32_t { return tile.tile; });
  const auto variants =
      transformed(supertile.tiles, [](LiveTile tile) -> std::int32_t { return tile.variant; });
  Json event = supertileEvent("load", id, supertile.side);
  event.set("tiles", Json::Column{tiles});
  event.set("variants", Json::Column{variants});
  const std::vector<std::int32_t> passable(supertile.passable.begin(), supertile.passable.end());
  event.set("passable", Json::Column{passable});
  addRoadMap(event, supertile.roadMap, {id.x * supertile.side, id.y * supertile.side});
  const SupertileScenery placed = world.sceneryOf(supertile);
  if (!placed.zone.empty()) {
    event.set("zone", Json::Column{placed.zone});
    addScenery(event, placed.scenery);
  }
  return toText(event, JsonLayout::line);
}

std::string unloadEvent(const LiveWorld& world, SupertileId id) {
  return toText(supertileEvent("unload", id, world.supertileSide()), JsonLayout::line);
}

std::string roadMapEvent(const LiveWorld& world, Coord corner, int width, int height) {
  Json event = Json::object({{"event", "road_map"},
                             {"origin", Json::list({corner.x, corner.y})},
                             {"width", width},
                             {"height", height}});
  addRoadMap(event, world.roadMap(corner.x, corner.y, width, height), {corner.x, corner.y});
  return toText(event, JsonLayout::line);
}

}  // namespace mapgen
