#include <algorithm>
#include <cmath>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "formats/common/game_coordinates.hpp"
#include "formats/common/game_export.hpp"
#include "map/imported.hpp"
#include "map/queries.hpp"
#include "mapgen/core/limits.hpp"

namespace mapgen {
namespace {

/// The game centres its rectangle on column 0. Its odd columns lie higher, while ours lie lower, so our
/// column 0 must fall on one of its odd ones. To achieve that, a wrapping map is rotated by one column, and a
/// flat map is widened in the east. An imported map goes back to the columns and rows that it came from.
class UncivRectangle {
 public:
  explicit UncivRectangle(const Map& map) : width_(map.grid.width()), height_(map.grid.height()) {
    const std::optional<JsonView> column = importedValue(map, "unciv", "first_column");
    const std::optional<JsonView> row = importedValue(map, "unciv", "top_row");
    constexpr int kFarthest = 4 * limits::kMapSide;
    while (!column && !map.grid.wrapsX() && width_ / 2 % 2 == 0) ++width_;
    firstColumn_ = column ? column->integer(-kFarthest, kFarthest) : -(width_ / 2);
    topRow_ = row ? row->integer(-kFarthest, kFarthest) : (height_ - 1) / 2;
    turn_ = firstColumn_ % 2 == 0 ? 1 : 0;
  }

  int width() const { return width_; }
  int height() const { return height_; }
  int radius() const {
    return static_cast<int>(std::lround((std::sqrt(12.0 * width_ * height_ - 3) - 3) / 6));
  }
  Json positionOf(Coord ours) const {
    const Coord at = games::uncivPosition(firstColumn_ + (ours.x + turn_) % width_, topRow_ - ours.y);
    return Json::object({{"x", at.x}, {"y", at.y}});
  }

 private:
  int width_;
  int height_;
  int firstColumn_ = 0;
  int topRow_ = 0;
  int turn_ = 0;
};

Json::List uncivTiles(const Map& map, const JsonView& mapping, const UncivRectangle& rectangle,
                      Losses& losses) {
  GameTable terrains(map, mapping, "terrain", plainName);
  GameTable reliefs(map, mapping, "relief", plainName);
  GameTable features(map, mapping, "feature", plainName);
  GameTable resources(map, mapping, "resource", plainName);
  const DepositSizes deposits(map, mapping);
  const games::EdgeRivers rivers = games::riversAlongEdges(map, losses);
  Json::List tiles;
  for (const TileId tile : map.grid.tiles()) {
    Json& json = tiles.emplace_back(Json::object({{"position", rectangle.positionOf(map.grid.coord(tile))}}));
    json.set("baseTerrain", terrains.terrain(tile, losses));
    Json layers = Json::list();
    // A mountain is a terrain of its own, and a hill is the lowest feature.
    const std::span<const std::string> relief = reliefs.targets(tile, losses);
    const bool mountain = !relief.empty() && relief.front() == "Mountain";
    if (mountain) json.set("baseTerrain", relief.front());
    if (!mountain && !relief.empty()) layers.push(relief.front());
    if (const auto targets = features.targets(tile, losses); !targets.empty()) {
      if (features.entry(tile)->is("wonder")) {
        json.set("naturalWonder", targets.front());
      } else {
        layers.push(targets.front());
      }
    }
    if (!layers.as<Json::List>()->empty()) json.set("terrainFeatures", std::move(layers));
    if (const auto targets = resources.targets(tile, losses); !targets.empty()) {
      json.set("resource", targets.front());
      if (const int amount = deposits.at(tile, targets.front()); amount > 0)
        json.set("resourceAmount", amount);
    }
    for (int side = 0; side < std::ssize(games::kUncivRiverKeys); ++side) {
      if (games::hasSide(rivers.edges[tile], side)) json.set(games::kUncivRiverKeys[side], true);
    }
  }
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

/// Sites other than city-states are improvements. Returns the city-states.
std::vector<Coord> addUncivSites(const Map& map, const JsonView& mapping, Json::List& tiles, Losses& losses) {
  const SiteTable sites(mapping, plainName);
  std::vector<Coord> cityStates;
  for (const Site& site : map.sites) {
    const std::string* target = sites.target(map, site, losses);
    if (target != nullptr && *target == "city_state") {
      cityStates.push_back(site.at);
    } else if (target != nullptr) {
      tiles[map.grid.at(site.at).index()].set("improvement", *target);
    }
  }
  return cityStates;
}

/// The file's starting locations.
///
/// The game chooses its nations before it looks at the map, and anyone without a location of their own draws
/// one of "Spectator". So where there are city-states or teams, the players' starts are bound to nations,
/// which the host chooses, and the city-states draw the rest.
class UncivLocations {
 public:
  UncivLocations(const Map& map, const UncivRectangle& rectangle, std::vector<Coord> cityStates)
      : map_(map),
        rectangle_(rectangle),
        cityStates_(std::move(cityStates)),
        nations_(map.starts.size()),
        placed_(map.starts.size()),
        free_(cityStates_) {}

  /// Gives back the locations of an imported file. A city-state whose site has gone takes one that is new.
  void restore(const JsonView& kept) {
    const auto placeOf = [](const JsonView& row) {
      return Coord{row.at("x").integer(0, limits::kMapSide), row.at("y").integer(0, limits::kMapSide)};
    };
    for (const JsonView& row : kept.items()) {
      if (row.find("city_state")) std::erase(free_, placeOf(row));
    }
    for (const JsonView& row : kept.items()) {
      const std::string nation = row.at("nation").text();
      const std::string usage = row.textOr("usage");
      if (const std::optional<JsonView> number = row.find("start")) {
        const auto seat = static_cast<std::size_t>(number->integer(1) - 1);
        // A start that anyone may draw cannot hold a team's seat.
        if (seat < nations_.size() && (nation != games::kUncivAnyone || !hasTeams(map_.starts)))
          addPlayer(seat, nation, usage);
      } else if (!row.find("city_state") || contains(cityStates_, placeOf(row))) {
        add(placeOf(row), nation, usage);
      } else if (!free_.empty()) {
        add(free_.back(), nation, usage);
        free_.pop_back();
      }
    }
  }

  /// Adds every start and city-state that has no location yet.
  void addTheRest(const JsonView& mapping, Losses& losses) {
    std::vector<std::string> unused;
    for (const JsonView& nation : mapping.at("nations").items()) {
      if (!contains(nations_, plainName(nation))) unused.push_back(nation.text());
    }
    const bool wanted = hasTeams(map_.starts) || !free_.empty();
    const bool bound = wanted && std::ranges::count(placed_, 0) <= std::ssize(unused);
    if (wanted && !bound)
      losses.add(
          "the mapping names too few nations to bind the starts to, so everyone draws a place at random");
    for (std::size_t seat = 0, next = 0; seat < nations_.size(); ++seat) {
      if (placed_[seat] == 0)
        addPlayer(seat, bound ? unused[next++] : games::kUncivAnyone, bound ? "Player" : "Normal");
    }
    for (const Coord site : free_) add(site, games::kUncivAnyone, "Normal");
  }

  const Json& json() const { return json_; }

  Json facts() const {
    Json facts = Json::object();
    for (std::size_t seat = 0; seat < nations_.size() && allBound() && hasTeams(map_.starts); ++seat) {
      const std::string team = formatted("team_{}", map_.starts[seat].team + 1LL);
      (facts.find(team) != nullptr ? *facts.find(team) : facts.set(team, Json::list())).push(nations_[seat]);
    }
    if (allBound()) facts.set("nation_of_each_start", Json::listOf(nations_));
    facts.set("city_states", cityStates_.size());
    return facts;
  }

  HostInstructions instructions() const {
    HostInstructions steps{"Put the file in the game's maps folder; the file's name is the map's."};
    steps.lobby.push_back(formatted("Choose this map under Custom, for {} players.", nations_.size()));
    if (allBound()) {
      steps.lobby.push_back(formatted(
          "Choose exactly these nations, and none as Random, or players will start in the wrong places: {}.",
          joined(nations_)));
      if (hasTeams(map_.starts))
        steps.lobby.push_back(formatted("The teams are {}.", teamsInWords(map_, nations_)));
    }
    steps.lobby.push_back(formatted("Set the number of city-states to {}.", cityStates_.size()));
    return steps;
  }

 private:
  bool allBound() const { return !nations_.empty() && !contains(nations_, ""); }

  void add(Coord at, std::string_view nation, std::string_view usage) {
    Json location = Json::object({{"position", rectangle_.positionOf(at)}, {"nation", nation}});
    if (!usage.empty()) location.set("usage", usage);
    json_.push(std::move(location));
  }

  void addPlayer(std::size_t seat, std::string_view nation, std::string_view usage) {
    add(map_.starts[seat].at, nation, usage);
    placed_[seat] = 1;
    if (nation != games::kUncivAnyone && nations_[seat].empty()) nations_[seat] = nation;
  }

  const Map& map_;
  const UncivRectangle& rectangle_;
  std::vector<Coord> cityStates_;
  std::vector<std::string> nations_;  ///< of each start; empty if anyone may draw it
  std::vector<Flag> placed_;          ///< whether each start has a location
  std::vector<Coord> free_;           ///< the city-states that have none
  Json json_ = Json::list();
};

Json uncivParameters(const Map& map, const UncivRectangle& rectangle) {
  if (const std::optional<JsonView> kept = importedValue(map, "unciv", "parameters")) return kept->json();
  const Json size = Json::object({{"name", "Custom"},
                                  {"radius", rectangle.radius()},
                                  {"width", rectangle.width()},
                                  {"height", rectangle.height()}});
  return Json::object({{"name", gameTitle(map)},
                       {"type", "Custom"},
                       {"shape", "Rectangular"},
                       {"mapSize", size},
                       {"worldWrap", map.grid.wrapsX()}});
}

/// The tiles that an import added round a hexagon, or beside a rectangle, are not the game's.
Json::List withoutUncivPadding(const Map& map, Json::List tiles) {
  const Layer* padding = map.findLayer(kPaddingLayer);
  if (padding == nullptr || !importedValue(map, "unciv", "first_column")) return tiles;
  Json::List own;
  for (const TileId tile : map.grid.tiles()) {
    if (padding->values[tile] == 0) own.push_back(std::move(tiles[tile.index()]));
  }
  return own;
}

}  // namespace

Export exportUnciv(const ExportJob& job) {
  constexpr int kLeastWrappedWidth = 32;
  constexpr int kMostRadius = 500;
  Losses losses = checkMapping(job, "unciv");
  Map map = onHexes(job.map, Shape::hexFlat, "Unciv", true, losses);
  replaceObstacles(map, losses);
  const UncivRectangle rectangle(map);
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

  UncivLocations locations(map, rectangle, addUncivSites(map, job.mapping, tiles, losses));
  if (const std::optional<JsonView> kept = importedValue(map, "unciv", "nations")) locations.restore(*kept);
  locations.addTheRest(job.mapping, losses);
  noteForeignNations(map, "unciv", losses);
  noteOtherLayers(map, {"resource_amount", "road", kPaddingLayer}, losses);

  Json document = Json::object({{"mapParameters", uncivParameters(map, rectangle)},
                                {"description", gameDescription(map, job.rules)},
                                {"startingLocations", locations.json()}});
  document.set("tileList", withoutUncivPadding(map, std::move(tiles)));
  return {{{job.options.fileName, toText(document, JsonLayout::line)}},
          losses.notes(),
          locations.facts(),
          locations.instructions()};
}

}  // namespace mapgen
