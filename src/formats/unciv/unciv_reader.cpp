#include <algorithm>

#include "core/format.hpp"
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
    const std::optional<JsonView> number = position ? position->find(key) : std::nullopt;
    return number ? number->integer(-limits::kMapSide, limits::kMapSide) : 0;
  };
  return games::uncivColumnAndRow({part("x"), part("y")});
}

bool uncivFlag(const JsonView& owner, std::string_view key) {
  return owner.find(key) && owner.at(key).flag();
}

/// The rectangle round the tiles. Our column 0 must be one of the game's odd ones, which are the higher: a
/// cylinder turns by a column for that, and a flat map grows by one in the west.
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

void addUncivStart(TileId tile, std::string_view nation, const GameNames& names, WorldDraft& draft) {
  const std::vector<JsonView> cityStates = names.mapping().at("city_states").items();
  if (std::any_of(cityStates.begin(), cityStates.end(),
                  [&](const JsonView& name) { return name.text() == nation; })) {
    draft.addSite(tile, "city_state");
  } else {
    draft.addStart(tile);
  }
}

void readUncivTile(const JsonView& source, TileId tile, GameNames& names, WorldDraft& draft) {
  names.put(tile, source.at("baseTerrain").text());
  if (const std::optional<JsonView> features = source.find("terrainFeatures")) {
    for (const JsonView& feature : features->items()) {
      const world::FeatureId beneath = draft[tile].feature;
      names.put(tile, feature.text());
      if (beneath.valid() && beneath != draft[tile].feature)
        draft.notes.addTile("covered, since a tile has one feature", draft.tables()[beneath].id);
    }
  }
  for (const std::string_view key :
       {"terrainFeature", "naturalWonder", "resource", "improvement", "roadStatus"}) {
    const std::optional<JsonView> name = source.find(key);
    if (!name || name->text() == "None") continue;
    // Older maps mark a start as an improvement.
    if (constexpr std::string_view kStart = "StartingLocation "; name->text().starts_with(kStart)) {
      addUncivStart(tile, name->text().substr(kStart.size()), names, draft);
    } else {
      names.put(tile, name->text());
    }
  }
  if (const auto amount = source.find("resourceAmount"))
    draft.layer("resource_amount")[tile] = amount->integer(0, INT16_MAX);
  for (int side = 0; side < std::ssize(games::kUncivRiverKeys); ++side) {
    if (uncivFlag(source, games::kUncivRiverKeys[side])) draft.addRiverEdge(tile, side);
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
  const bool wraps = parameters && uncivFlag(*parameters, "worldWrap");
  if (wraps && (!parameters->find("shape") || parameters->at("shape").text() != "Rectangular"))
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
  WorldDraft draft(
      job, gridFor(job, Shape::hexFlat, bounds.width(), bounds.height(), wraps ? Wrap::x : Wrap::none),
      world::RiverCourse::edges, job.preset(Kind::world));
  GameNames names(job, "unciv", draft);
  PerTile<Flag> seen(draft.grid().tileCount());
  for (const JsonView& source : tiles) {
    const TileId tile = bounds.tileOf(draft.grid(), source);
    if (std::exchange(seen[tile], 1) != 0) source.fail("another tile has this position; the file is damaged");
    readUncivTile(source, tile, names, draft);
  }
  for (const TileId tile : draft.grid().tiles()) {
    if (seen[tile] == 0) draft.pad(tile);
  }
  if (const std::optional<JsonView> starts = map.find("startingLocations")) {
    for (const JsonView& start : starts->items())
      addUncivStart(bounds.tileOf(draft.grid(), start), start.find("nation") ? start.at("nation").text() : "",
                    names, draft);
  }
  return draft.finish();
}

}  // namespace mapgen::importing
