#include <algorithm>
#include <array>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "formats/common/game_coordinates.hpp"
#include "formats/common/game_names.hpp"
#include "formats/readers.hpp"
#include "formats/unciv/loose_json.hpp"
#include "mapgen/core/limits.hpp"

namespace mapgen::importing {
namespace {

/// A coordinate of 0 is left out, and so is the position 0,0.
Coord uncivPlaceOf(const JsonView& owner) {
  const std::optional<JsonView> position = owner.find("position");
  const auto part = [&](std::string_view key) {
    return position ? position->integerOr(key, -limits::kMapSide, limits::kMapSide) : 0;
  };
  return games::uncivColumnAndRow({part("x"), part("y")});
}

/// The bounding rectangle of the tiles. Our column 0 must be one of the game's odd columns, which lie higher.
/// To achieve that, a wrapping map is rotated by one column, and a flat map gains a column in the west.
class UncivBounds {
 public:
  UncivBounds(const std::vector<JsonView>& tiles, bool wraps)
      : low_(uncivPlaceOf(tiles.front())), high_(low_) {
    for (const JsonView& tile : tiles) {
      const Coord at = uncivPlaceOf(tile);
      low_ = {std::min(low_.x, at.x), std::min(low_.y, at.y)};
      high_ = {std::max(high_.x, at.x), std::max(high_.y, at.y)};
    }
    if (low_.x % 2 != 0) return;
    if (wraps) {
      turn_ = 1;
    } else {
      --low_.x;
    }
  }

  int width() const { return high_.x - low_.x + 1; }
  int firstColumn() const { return low_.x; }
  int topRow() const { return high_.y; }
  int height() const { return high_.y - low_.y + 1; }
  TileId tileOf(const Grid& grid, const JsonView& owner) const {
    const Coord at = uncivPlaceOf(owner);
    return grid.at({at.x - low_.x - turn_, high_.y - at.y});
  }

 private:
  Coord low_;
  Coord high_;
  int turn_ = 0;
};

/// The loose dialect has no quotes, so a name may come as a number. A missing member is empty.
std::string uncivText(const JsonView& owner, std::string_view key) {
  const std::optional<JsonView> value = owner.find(key);
  return !value ? "" : value->is<std::string>() ? value->text() : toText(value->json(), JsonLayout::line);
}

struct UncivLocation {
  TileId tile;
  std::string nation;
  std::string usage;
  bool cityState = false;
};

/// The Barbarians' locations are nobody's start. Our own export leaves the city-states unnamed, and its
/// signature tells them from the players.
void addUncivLocations(std::vector<UncivLocation>& locations,
                       const std::optional<games::Signature>& signature, const GameNames& names,
                       WorldDraft& draft) {
  const std::vector<std::string> cityStates = names.mapping().at("city_states").texts();
  const auto isNamedPlayer = [&](const UncivLocation& location) {
    return location.nation != games::kUncivAnyone && location.nation != "Barbarians" &&
           !contains(cityStates, location.nation);
  };
  const bool playersAreNamed =
      signature && std::ranges::count_if(locations, isNamedPlayer) >= std::ssize(signature->starts);
  PerTile<Flag> hasStart(draft.grid().tileCount());
  PerTile<Flag> hasSite(draft.grid().tileCount());
  for (UncivLocation& location : locations) {
    location.cityState =
        contains(cityStates, location.nation) || (playersAreNamed && location.nation == games::kUncivAnyone);
    if (!location.tile.valid()) {
      draft.leftOut("starts outside the map");
    } else if (location.cityState) {
      if (std::exchange(hasSite[location.tile], 1) == 0) draft.addSite(location.tile, "city_state");
    } else if (location.nation != "Barbarians" && std::exchange(hasStart[location.tile], 1) == 0) {
      draft.addStart(location.tile);
    }
  }
}

/// A player's location follows its start by number, wherever `balance` moves it.
Json keptUncivLocations(const std::vector<UncivLocation>& locations, const Map& map) {
  Json kept = Json::list();
  for (const UncivLocation& location : locations) {
    if (!location.tile.valid()) continue;
    Json row = Json::object({{"nation", location.nation}});
    if (!location.usage.empty()) row.set("usage", location.usage);
    const int start = indexIn(map.startTiles(), location.tile);
    if (start >= 0 && !location.cityState && location.nation != "Barbarians") {
      row.set("start", start + 1);
    } else {
      row.set("x", map.grid.coord(location.tile).x);
      row.set("y", map.grid.coord(location.tile).y);
      if (location.cityState) row.set("city_state", true);
    }
    kept.push(std::move(row));
  }
  return kept;
}

void readUncivTile(const JsonView& source, TileId tile, GameNames& names, WorldDraft& draft,
                   std::vector<UncivLocation>& locations) {
  // The game works out a tile's continent again.
  constexpr std::array<std::string_view, 10> kKnownKeys{
      "position", "baseTerrain",    "terrainFeatures", "terrainFeature", "naturalWonder",
      "resource", "resourceAmount", "improvement",     "roadStatus",     "continent"};
  for (const auto& [key, value] : source.members()) {
    if (!contains(kKnownKeys, key) && !contains(games::kUncivRiverKeys, key)) draft.leftOut(key);
  }
  names.put(tile, source.at("baseTerrain").text());
  for (const JsonView& feature : source.itemsAt("terrainFeatures")) {
    const world::FeatureId beneath = draft[tile].feature;
    names.put(tile, feature.text());
    if (beneath.valid() && beneath != draft[tile].feature)
      draft.notes.addTile("covered, since a tile has one feature", draft.tables()[beneath].id);
  }
  for (const std::string_view key :
       {"terrainFeature", "naturalWonder", "resource", "improvement", "roadStatus"}) {
    const std::optional<JsonView> name = source.find(key);
    if (!name || name->text() == "None") continue;
    // Older maps mark a start as an improvement.
    if (constexpr std::string_view kStart = "StartingLocation "; name->text().starts_with(kStart)) {
      locations.push_back({tile, name->text().substr(kStart.size())});
    } else {
      names.put(tile, name->text());
    }
  }
  if (const auto amount = source.find("resourceAmount"))
    draft.layer("resource_amount")[tile] = amount->integer(0, INT16_MAX);
  for (int side = 0; side < std::ssize(games::kUncivRiverKeys); ++side) {
    if (source.flagOr(games::kUncivRiverKeys[side])) draft.addRiverEdge(tile, side);
  }
}

}  // namespace

bool isUnciv(std::string_view text) {
  return trimmed(text).starts_with('{') && (text.find("tileList") != std::string_view::npos ||
                                            text.find("mapParameters") != std::string_view::npos);
}

Imported readUnciv(const ImportJob& job) {
  const Json document = parseLooseJson(job.file.bytes, job.file.location);
  // A saved game holds its map under "tileMap".
  const JsonView map = JsonView(document).find("tileMap").value_or(JsonView(document));
  const std::vector<JsonView> tiles = map.at("tileList").items();
  if (tiles.empty()) map.at("tileList").fail("the map has no tiles");
  const std::optional<JsonView> parameters = map.find("mapParameters");
  const bool wraps = parameters && parameters->flagOr("worldWrap");
  if (wraps && parameters->textOr("shape") != "Rectangular")
    parameters->fail(
        "a hexagonal map that wraps has no exact form in a rectangle; mapgen reads flat ones, and rectangles "
        "that wrap");
  const UncivBounds bounds(tiles, wraps);
  // Even a hexagon fills most of its rectangle.
  constexpr std::int64_t kMostPaddingPerTile = 4;
  if (std::int64_t{bounds.width()} * bounds.height() > kMostPaddingPerTile * std::ssize(tiles))
    map.at("tileList")
        .fail(formatted("{} tiles are too few for a map of {}x{}; the file is damaged", tiles.size(),
                        bounds.width(), bounds.height()));
  std::string description = uncivText(map, "description");
  const std::optional<games::Signature> signature = games::takeSignature(description);
  WorldDraft draft(
      job, gridFor(job, Shape::hexFlat, bounds.width(), bounds.height(), wraps ? Wrap::x : Wrap::none),
      world::RiverCourse::edges, presetFor(job, signature));
  GameNames names(job, "unciv", draft);
  std::vector<UncivLocation> locations;
  PerTile<Flag> seen(draft.grid().tileCount());
  for (const JsonView& source : tiles) {
    const TileId tile = bounds.tileOf(draft.grid(), source);
    if (std::exchange(seen[tile], 1) != 0) source.fail("another tile has this position; the file is damaged");
    readUncivTile(source, tile, names, draft, locations);
  }
  for (const TileId tile : draft.grid().tiles()) {
    if (seen[tile] == 0) draft.pad(tile);
  }
  for (const JsonView& start : map.itemsAt("startingLocations")) {
    locations.push_back(
        {bounds.tileOf(draft.grid(), start), uncivText(start, "nation"), uncivText(start, "usage")});
    if (locations.back().nation.empty()) locations.back().nation = games::kUncivAnyone;
  }
  addUncivLocations(locations, signature, names, draft);
  draft.restoreStartNumbers(signature);
  if (parameters) draft.keepText("title", uncivText(*parameters, "name"));
  draft.keepText("description", description);
  draft.kept.set("parameters", parameters ? parameters->json() : Json::object());
  draft.kept.set("top_row", bounds.topRow());
  draft.kept.set("first_column", bounds.firstColumn());
  if (document.find("tileMap") != nullptr)
    draft.notes.add("left out: the game under way, with its civilizations, cities and units");
  Imported result = draft.finish();
  if (!locations.empty())
    result.map.details.find("imported")->set("nations", keptUncivLocations(locations, result.map));
  return result;
}

}  // namespace mapgen::importing
