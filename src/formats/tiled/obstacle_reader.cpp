#include "formats/tiled/obstacle_reader.hpp"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "core/ranges.hpp"
#include "core/text.hpp"
#include "formats/tiled/files/document.hpp"
#include "formats/tiled/footprint.hpp"
#include "geometry/coord_text.hpp"
#include "mapgen/core/limits.hpp"

namespace mapgen::importing {
namespace {

std::vector<Coord> readFootprint(const JsonView& source) {
  const std::string& text = source.text();
  std::vector<Coord> footprint;
  for (const std::string_view pair : split(text, ' ')) {
    if (pair.empty()) continue;
    const auto [x, y] = parseCoord(pair).value_or(Coord{-1, -1});
    if (std::min(x, y) < 0 || std::max(x, y) >= limits::kMapSide)
      source.fail(
          R"(expected tiles such as "3,4 4,4"; to move an obstacle, drag it and leave this as it is)");
    footprint.push_back({x, y});
  }
  return footprint;
}

/// Whether a layer of the exported map has this id on a tile. An empty id stands for none.
bool hadId(const Map& map, std::string_view layer, TileId tile, std::string_view id) {
  const LegendEntry* entry = map.layer(layer).entry(tile);
  return entry != nullptr ? entry->id == id : id.empty();
}

}  // namespace

ObstacleReader::ObstacleReader(const tiled::PaintedMap& painted, const Map* original, WorldDraft& draft)
    : painted_(painted),
      original_(original),
      draft_(draft),
      sameGrid_(original != nullptr && original->grid == draft.grid()) {
  if (original == nullptr) return;
  draft.scenery.zones = original->scenery.zones;
  for (const Zone& zone : original->scenery.zones) {
    for (const ZoneSet& set : zone.sets) sets_.try_emplace(set.id, set);
  }
  for (const Obstacle& obstacle : original->scenery.obstacles) {
    const Obstacle*& smallest = smallestOfSet_[obstacle.set];
    if (smallest == nullptr || obstacle.footprint.size() < smallest->footprint.size()) smallest = &obstacle;
  }
}

bool ObstacleReader::read(const tiled::PaintedObject& object) {
  const bool exported = object.properties.find("footprint") != nullptr;
  const Json none = Json::object();
  const JsonView ofTile(object.tile ? painted_.tile(*object.tile).properties : none, object.where);
  if (!exported && ofTile.textOr("layer") != "obstacles") return false;
  const Obstacle before = exported ? asExported(object) : asStamped(object, ofTile.textOr("id"));
  Obstacle obstacle = before;
  const std::optional<std::string_view> problem =
      moveToObject(obstacle, object) ? whyMisplaced(obstacle, before) : "obstacles outside the map, left out";
  if (problem) {
    draft_.notes.addTile(*problem, obstacle.type);
    return true;
  }
  joinZone(obstacle, !exported || obstacle.at != before.at);
  draft_.scenery.obstacles.push_back(std::move(obstacle));
  return true;
}

/// Tiled leaves an object's properties as they are when it is moved or copied, so they give its first place.
Obstacle ObstacleReader::asExported(const tiled::PaintedObject& object) const {
  const JsonView properties(object.properties, object.where);
  return {{properties.at("tile_x").integer(0, limits::kMapSide),
           properties.at("tile_y").integer(0, limits::kMapSide)},
          properties.integerOr("zone", 0, JsonView::kHighest),
          properties.at("set").text(),
          object.name,
          object.type,
          readFootprint(properties.at("footprint")),
          properties.flagOr("blocks")};
}

/// A tile from our sheet that was placed as an object covers one tile, and acts as others of its set do.
Obstacle ObstacleReader::asStamped(const tiled::PaintedObject& object, const std::string& set) const {
  const auto found = smallestOfSet_.find(set);
  const Obstacle like =
      found != smallestOfSet_.end() ? *found->second : Obstacle{{}, 0, set, set, set, {}, true};
  const bool blocks = JsonView(object.properties, object.where).flagOr("blocks", like.blocks);
  return {object.at, 0, set, like.templateId, like.type, {object.at}, blocks};
}

/// Moves the obstacle as far as its object lies from where an export would draw it. False if it leaves the
/// map.
bool ObstacleReader::moveToObject(Obstacle& obstacle, const tiled::PaintedObject& object) const {
  const tiled::Layout& layout = painted_.layout;
  const Grid& grid = draft_.grid();
  const bool isOurSprite = object.tile && painted_.tile(*object.tile).properties.find("layer") != nullptr;
  const std::span<const Coord> covered =
      obstacle.footprint.empty() ? std::span<const Coord>(&obstacle.at, 1) : obstacle.footprint;
  const Vec2 exportedFoot = layout.positionOf(
      tiled::placeSprite(layout, original_ != nullptr ? original_->grid : grid, {}, covered, isOurSprite)
          .foot);
  const Vec2 anchor = layout.centre(obstacle.at);
  // A step in pixels keeps the shape on hexes too, where a step in columns and rows would shear it.
  const Vec2 step = layout.centre(layout.cellAt(anchor + object.foot - exportedFoot)) - anchor;
  const auto move = [&](Coord& at) {
    const Coord cell = layout.cellAt(layout.centre(at) + step);
    const TileId tile = grid.at({cell.x - painted_.origin.x, cell.y - painted_.origin.y});
    if (tile.valid()) at = grid.coord(tile);
    return tile.valid();
  };
  bool inside = move(obstacle.at);
  for (Coord& at : obstacle.footprint) inside = move(at) && inside;
  return inside;
}

std::optional<std::string_view> ObstacleReader::whyMisplaced(const Obstacle& obstacle,
                                                             const Obstacle& before) const {
  const world::Tables& tables = draft_.tables();
  for (std::size_t index = 0; index < obstacle.footprint.size(); ++index) {
    const TileId tile = draft_.grid().at(obstacle.footprint[index]);
    const world::Tile& here = draft_[tile];
    if (!sameGrid_ || !here.terrain.valid()) continue;
    const TileId first = original_->grid.at(before.footprint[index]);
    const LegendEntry* ground = first.valid() ? original_->layer("terrain").entry(first) : nullptr;
    if (tables.isWater(here) && (ground == nullptr || !ground->is("water")))
      return "obstacles of the land that stand in water, left out";
    // Such as the trees of a forest that was erased.
    const bool decoratesOldGround =
        !obstacle.blocks && obstacle.at == before.at &&
        !(hadId(*original_, "terrain", tile, tables[here.terrain].id) &&
          hadId(*original_, "relief", tile, tables[here.relief].id) &&
          hadId(*original_, "feature", tile, here.feature.valid() ? tables[here.feature].id : ""));
    if (decoratesOldGround) return "decorations on ground that was painted over, left out";
  }
  return std::nullopt;
}

/// A stored map needs each obstacle's set among those of its zone.
void ObstacleReader::joinZone(Obstacle& obstacle, bool moved) {
  std::vector<Zone>& zones = draft_.scenery.zones;
  if (zones.empty()) zones.push_back({"unknown", "surface", "", "", true, {}});
  if (const Layer* layer = sameGrid_ && moved ? original_->findLayer("zone") : nullptr) {
    if (const int zone = layer->values[draft_.grid().at(obstacle.at)]; zone >= 0) obstacle.zone = zone;
  }
  if (obstacle.zone >= std::ssize(zones)) obstacle.zone = 0;
  std::vector<ZoneSet>& sets = zones[obstacle.zone].sets;
  if (contains(sets, obstacle.set, &ZoneSet::id)) return;
  const auto known = sets_.find(obstacle.set);
  sets.push_back(known != sets_.end() ? known->second : ZoneSet{obstacle.set, obstacle.type, obstacle.type});
}

}  // namespace mapgen::importing
