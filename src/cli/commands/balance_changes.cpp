#include "cli/commands/balance_changes.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/json_view.hpp"

namespace mapgen::cli {
namespace {

/// Null where the map has no such start. `team` is null on a map without teams.
Json seatOn(const Map& map, std::size_t seat) {
  if (seat >= map.starts.size()) return {};
  const Start& start = map.starts[seat];
  const bool withTeams = map.report.details.find("teams") != nullptr;
  return Json::object(
      {{"x", start.at.x}, {"y", start.at.y}, {"team", withTeams ? Json(start.team) : Json()}});
}

std::string seatText(const std::optional<JsonView>& seat) {
  if (!seat) return "none";
  const std::optional<JsonView> team = seat->find("team");
  return formatted("{},{}{}", seat->at("x").integer(), seat->at("y").integer(),
                   team ? formatted(" in team {}", team->integer() + 1LL) : "");
}

Json sitesOnlyOn(const Map& map, const Map& other) {
  Json sites = Json::list();
  for (const Site& site : map.sites) {
    const auto same = [&](const Site& each) { return each.at == site.at && each.type == site.type; };
    if (std::ranges::none_of(other.sites, same))
      sites.push(Json::object({{"type", site.type}, {"x", site.at.x}, {"y", site.at.y}}));
  }
  return sites;
}

int changedRoadTiles(const Map& before, const Map& after) {
  const auto onRoad = [](const Layer* roads, TileId tile) {
    return roads != nullptr && roads->values[tile] != 0;
  };
  const Layer* old = before.findLayer("road");
  const Layer* laid = after.findLayer("road");
  int changed = 0;
  for (const TileId tile : after.grid.tiles()) changed += onRoad(old, tile) != onRoad(laid, tile) ? 1 : 0;
  return changed;
}

}  // namespace

Json listChanges(const Map& before, const Map& after) {
  Json starts = Json::list();
  for (std::size_t seat = 0; seat < std::max(before.starts.size(), after.starts.size()); ++seat) {
    const Json from = seatOn(before, seat);
    const Json to = seatOn(after, seat);
    if (from != to) starts.push(Json::object({{"start", seat + 1}, {"from", from}, {"to", to}}));
  }
  return Json::object(
      {{"starts_changed", starts},
       {"edits", *after.report.details.find("edits")},
       {"dealt", *after.report.details.find("dealt")},
       {"sites_removed", sitesOnlyOn(before, after)},
       {"sites_added", sitesOnlyOn(after, before)},
       {"road_tiles_changed", changedRoadTiles(before, after)},
       {"obstacles_removed", before.scenery.obstacles.size() - after.scenery.obstacles.size()}});
}

std::string changesText(const Json& changes) {
  const JsonView all(changes);
  std::string text;
  for (const JsonView& start : all.at("starts_changed").items()) {
    appendFormatted(text, "  start {}: {} -> {}\n", start.at("start").integer(), seatText(start.find("from")),
                    seatText(start.find("to")));
  }
  for (const char* list : {"edits", "dealt"}) {
    for (const JsonView& edit : all.at(list).items()) {
      const auto idAt = [&](const char* key) { return edit.textOr(key, "none"); };
      appendFormatted(text, "  {},{} {}: {} -> {}, for {}\n", edit.at("x").integer(), edit.at("y").integer(),
                      idAt("layer"), idAt("from"), idAt("to"), idAt("reason"));
    }
  }
  for (const char* verb : {"removed", "added"}) {
    for (const JsonView& site : all.at(formatted("sites_{}", verb)).items()) {
      appendFormatted(text, "  {},{} site: {} {}\n", site.at("x").integer(), site.at("y").integer(),
                      site.at("type").text(), verb);
    }
  }
  if (const int tiles = all.at("road_tiles_changed").integer(); tiles > 0)
    appendFormatted(text, "  tiles that gained or lost a road: {}\n", tiles);
  if (const int obstacles = all.at("obstacles_removed").integer(); obstacles > 0)
    appendFormatted(text, "  obstacles cleared from under these: {}\n", obstacles);
  return text.empty() ? "Nothing had to change." : "Changed:\n" + text;
}

}  // namespace mapgen::cli
