#include <array>
#include <cmath>

#include "core/format.hpp"
#include "formats/common/game_coordinates.hpp"
#include "formats/common/game_export.hpp"

namespace mapgen {
namespace {

/// The game centres its rectangle on column 0, and its odd columns are the higher ones, where ours are the
/// lower. So our column 0 must fall on an odd one: a cylinder turns by a column, and a flat map grows
/// eastward.
class UncivRectangle {
 public:
  explicit UncivRectangle(const Grid& grid) : width_(grid.width()), height_(grid.height()) {
    while (!grid.wrapsX() && width_ / 2 % 2 == 0) ++width_;
    turn_ = width_ / 2 % 2 == 0 ? 1 : 0;
  }

  int width() const { return width_; }
  int height() const { return height_; }
  int radius() const {
    return static_cast<int>(std::lround((std::sqrt(12.0 * width_ * height_ - 3) - 3) / 6));
  }
  Json positionOf(Coord ours) const {
    const Coord at = games::uncivPosition((ours.x + turn_) % width_ - width_ / 2, (height_ - 1) / 2 - ours.y);
    return Json::object({{"x", at.x}, {"y", at.y}});
  }

 private:
  int width_;
  int height_;
  int turn_ = 0;
};

class UncivConverter {
 public:
  UncivConverter(const Map& map, const JsonView& mapping, Losses& losses)
      : losses_(losses),
        terrain_(map, mapping, "terrain", readName),
        relief_(map, mapping, "relief", readName),
        feature_(map, mapping, "feature", readName),
        resource_(map, mapping, "resource", readName),
        deposits_(map, mapping),
        rivers_(riversAlongEdges(map, losses)) {}

  static std::string readName(const JsonView& source) { return plainName(source); }

  void describe(TileId tile, Json& json) {
    json.set("baseTerrain", terrain_.terrain(tile, losses_));
    Json features = Json::list();
    // A mountain is a terrain of its own, and a hill is the lowest feature.
    const std::span<const std::string> relief = relief_.targets(tile, losses_);
    const bool mountain = !relief.empty() && relief.front() == "Mountain";
    if (mountain) json.set("baseTerrain", relief.front());
    if (!mountain && !relief.empty()) features.push(relief.front());
    if (const auto targets = feature_.targets(tile, losses_); !targets.empty()) {
      if (feature_.entry(tile)->is("wonder")) {
        json.set("naturalWonder", targets.front());
      } else {
        features.push(targets.front());
      }
    }
    if (!features.as<Json::List>()->empty()) json.set("terrainFeatures", std::move(features));
    if (const auto targets = resource_.targets(tile, losses_); !targets.empty()) {
      json.set("resource", targets.front());
      if (const int amount = deposits_.at(tile, targets.front()); amount > 0)
        json.set("resourceAmount", amount);
    }
    for (int side = 0; side < std::ssize(games::kUncivRiverKeys); ++side) {
      if (games::hasSide(rivers_.edges[tile], side)) json.set(games::kUncivRiverKeys[side], true);
    }
  }

 private:
  Losses& losses_;
  GameTable terrain_;
  GameTable relief_;
  GameTable feature_;
  GameTable resource_;
  DepositSizes deposits_;
  games::EdgeRivers rivers_;
};

Json::List uncivTiles(const Map& map, const JsonView& mapping, const UncivRectangle& rectangle,
                      Losses& losses) {
  UncivConverter converter(map, mapping, losses);
  Json::List tiles;
  for (const TileId tile : map.grid.tiles())
    converter.describe(
        tile, tiles.emplace_back(Json::object({{"position", rectangle.positionOf(map.grid.coord(tile))}})));
  for (int x = map.grid.width(); x < rectangle.width(); ++x) {
    for (int y = 0; y < rectangle.height(); ++y) {
      tiles.push_back(Json::object({{"position", rectangle.positionOf({x, y})},
                                    {"baseTerrain", "Ocean"},
                                    {"terrainFeatures", Json::list({"Ice"})}}));
    }
  }
  if (rectangle.width() != map.grid.width()) {
    losses.add(formatted(
        "widened to {} with ice in the east, since the game staggers the columns of this width the other way",
        rectangle.width()));
  }
  return tiles;
}

Json uncivStart(Json position, const std::string& nation, std::string_view usage) {
  return Json::object({{"position", std::move(position)}, {"nation", nation}, {"usage", usage}});
}

/// A city-state takes a start by its name, so that no player can draw that one. Other sites are improvements.
void addUncivSites(const Map& map, const JsonView& mapping, const UncivRectangle& rectangle,
                   Json::List& tiles, Json& starts, Losses& losses) {
  const SiteTable sites(mapping, UncivConverter::readName);
  const std::vector<JsonView> cityStates = mapping.at("city_states").items();
  std::size_t used = 0;
  for (const Site& site : map.sites) {
    const std::string* target = sites.target(map, site, losses);
    if (target == nullptr) continue;
    if (*target != "city_state") {
      tiles[map.grid.at(site.at).index()].set("improvement", *target);
    } else if (used < cityStates.size()) {
      starts.push(uncivStart(rectangle.positionOf(site.at), plainName(cityStates[used++]), "Normal"));
    } else {
      losses.addTile("left out, since the mapping names too few city_states", site.type);
    }
  }
}

}  // namespace

Export exportUnciv(const ExportJob& job) {
  job.mapping.allowKeys(std::array<std::string_view, 11>{"nations", "city_states", "road", "amounts", "sites",
                                                         "fallback", "terrain", "relief", "feature",
                                                         "resource", "import"});
  constexpr int kLeastWrappedWidth = 32;
  constexpr int kMostRadius = 500;
  Losses losses;
  noteUnusedRows(job, "unciv", losses);
  const Map map = onHexes(job.map, Shape::hexFlat, "Unciv", true, losses);
  const UncivRectangle rectangle(map.grid);
  if (rectangle.radius() > kMostRadius)
    refuse("Unciv takes maps of about 750000 tiles at most, and this one has {}; make a smaller one",
           map.grid.tileCount());
  if (map.grid.wrapsX() && rectangle.width() < kLeastWrappedWidth)
    losses.add(formatted("Unciv's own maps wrap only from a width of {}, so it may refuse this one",
                         kLeastWrappedWidth));
  Json::List tiles = uncivTiles(map, job.mapping, rectangle, losses);
  if (const Layer* road = map.findLayer("road")) {
    for (const TileId tile : map.grid.tiles()) {
      if (road->values[tile] != 0) tiles[tile.index()].set("roadStatus", plainName(job.mapping.at("road")));
    }
  }

  // Anyone may draw a start of "Spectator". Only a nation's name can hold a team's seats.
  const std::vector<JsonView> nations = job.mapping.at("nations").items();
  const bool named = hasTeams(map) && map.starts.size() <= nations.size();
  if (!named) losses.addTeams(map, "the mapping names too few nations to bind the starts to");
  Json starts = Json::list();
  Json facts = Json::object();
  for (std::size_t seat = 0; seat < map.starts.size(); ++seat) {
    const std::string nation = named ? plainName(nations[seat]) : "Spectator";
    starts.push(uncivStart(rectangle.positionOf(map.starts[seat].at), nation, named ? "Player" : "Normal"));
    if (!named) continue;
    const std::string team = formatted("team_{}", map.starts[seat].team + 1);
    (facts.find(team) != nullptr ? *facts.find(team) : facts.set(team, Json::list())).push(nation);
  }
  addUncivSites(map, job.mapping, rectangle, tiles, starts, losses);
  losses.addObstacles(map);
  noteOtherLayers(map, {"resource_amount", "road"}, losses);

  const Json size = Json::object({{"name", "Custom"},
                                  {"radius", rectangle.radius()},
                                  {"width", rectangle.width()},
                                  {"height", rectangle.height()}});
  Json document = Json::object({{"mapParameters", Json::object({{"name", gameTitle(map)},
                                                                {"type", "Custom"},
                                                                {"shape", "Rectangular"},
                                                                {"mapSize", size},
                                                                {"worldWrap", map.grid.wrapsX()}})},
                                {"description", gameDescription(map)},
                                {"startingLocations", starts}});
  document.set("tileList", std::move(tiles));
  return {{{job.options.fileName, toText(document, JsonLayout::line)}}, losses.notes(), facts};
}

}  // namespace mapgen
