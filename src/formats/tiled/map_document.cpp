#include "formats/tiled/map_document.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "formats/tiled/footprint.hpp"
#include "formats/tiled/original_map.hpp"
#include "io/envelope.hpp"
#include "io/map_parts.hpp"
#include "places/places.hpp"

namespace mapgen {
namespace {

constexpr int kChunkSide = 16;

}  // namespace

void TiledDocument::addLayer(const ChosenLayer& layer) {
  const LayerForm form = layer.source->form;
  if (form == LayerForm::tiles) {
    addTileLayer(layer);
    return;
  }
  Json objects = Json::list();
  for (std::size_t index = 0; index < layer.choices.size(); ++index) {
    if (layer.choices[index] < 0) continue;
    const tiled::Cell& cell = layer.palette[layer.choices[index]];
    objects.push(form == LayerForm::sites ? siteObject(map_.sites[index], cell)
                                          : obstacleObject(map_.scenery.obstacles[index], cell));
  }
  addObjectLayer(layer.source->name, "#a0a0a4", std::move(objects));
}

void TiledDocument::addStarts() {
  Json objects = Json::list();
  for (std::size_t index = 0; index < map_.starts.size(); ++index) {
    const Start& start = map_.starts[index];
    const Json figures = Json::object(
        {{"start", index + 1}, {"team", start.team}, {"value", start.value}, {"room", start.room}});
    Json object =
        newObject(formatted("Start {}", index + 1), "start", start.at, withMembers(figures, start.details));
    object.set("point", true);
    objects.push(std::move(object));
  }
  addObjectLayer("starts", "#ff2d1a", std::move(objects));
}

void TiledDocument::addPlaces() {
  Json objects = Json::list();
  const places::Places all = places::placesOf(map_);
  for (const places::Place& place : all.list) {
    Json properties =
        Json::object({{"place", place.id}, {"kind", places::nameOf(place.kind)}, {"tiles", place.tiles}});
    if (place.capital.valid()) properties.set("capital", places::coordToJson(map_.grid, place.capital));
    Json object =
        newObject(place.name, "place", map_.grid.coord(place.label), withMembers(properties, place.details));
    object.set("point", true);
    objects.push(std::move(object));
  }
  addObjectLayer("places", "#f6efdc", std::move(objects));
}

Json TiledDocument::finish(Json tilesets) {
  Json document =
      Json::object({{"type", "map"},
                    {"version", "1.8"},
                    {"orientation", tiled::kOrientationNames[static_cast<int>(layout_.orientation)]},
                    {"renderorder", "right-down"},
                    {"width", map_.grid.width()},
                    {"height", map_.grid.height()},
                    {"tilewidth", layout_.width},
                    {"tileheight", layout_.height},
                    {"infinite", map_.kind == Kind::endless},
                    {"nextlayerid", nextLayer_},
                    {"nextobjectid", nextObject_}});
  if (layout_.staggers()) {
    document.set("hexsidelength", layout_.side);
    document.set("staggeraxis", layout_.staggersColumns ? "x" : "y");
    document.set("staggerindex", "odd");
  }
  document.set("properties", mapProperties());
  document.set("tilesets", std::move(tilesets));
  document.set("layers", std::move(layers_));
  return document;
}

Json TiledDocument::newLayer(std::string_view name, const char* type, bool visible, double opacity) {
  return Json::object({{"id", nextLayer_++},
                       {"name", name},
                       {"type", type},
                       {"x", 0},
                       {"y", 0},
                       {"opacity", opacity},
                       {"visible", visible}});
}

void TiledDocument::addTileLayer(const ChosenLayer& source) {
  std::vector<std::uint32_t> ids;
  ids.reserve(source.choices.size());
  for (const std::int32_t choice : source.choices)
    ids.push_back(choice < 0 ? 0 : tilesets_.globalId(source.palette[choice]));
  Json layer = newLayer(source.source->name, "tilelayer", source.source->visible, source.source->opacity);
  layer.set("width", map_.grid.width());
  layer.set("height", map_.grid.height());
  if (map_.kind == Kind::endless) {
    layer.set("startx", floorDiv(origin_.x, kChunkSide) * kChunkSide);
    layer.set("starty", floorDiv(origin_.y, kChunkSide) * kChunkSide);
    layer.set("chunks", chunksOf(ids));
  } else {
    layer.set("data", keep(ids));
  }
  layers_.push(std::move(layer));
}

void TiledDocument::addObjectLayer(std::string_view name, const char* colour, Json objects) {
  Json layer = newLayer(name, "objectgroup", true, 1);
  layer.set("color", colour);
  layer.set("draworder", "topdown");
  layer.set("objects", std::move(objects));
  layers_.push(std::move(layer));
}

/// Stores the ids as a column of 32-bit integers, unless a horizontal flip makes one too large for that.
Json TiledDocument::keep(std::span<const std::uint32_t> ids) {
  if (*std::ranges::max_element(ids) >= tiled::kFlipAcross) return Json::Numbers(ids.begin(), ids.end());
  return Json::Column{data_.emplace_back(ids.begin(), ids.end())};
}

Json TiledDocument::chunksOf(std::span<const std::uint32_t> ids) {
  Json chunks = Json::list();
  for (int top = -floorMod(origin_.y, kChunkSide); top < map_.grid.height(); top += kChunkSide) {
    for (int left = -floorMod(origin_.x, kChunkSide); left < map_.grid.width(); left += kChunkSide) {
      std::vector<std::uint32_t> cells;
      for (int cell = 0; cell < kChunkSide * kChunkSide; ++cell) {
        const TileId tile = map_.grid.at({left + cell % kChunkSide, top + cell / kChunkSide});
        cells.push_back(tile.valid() ? ids[tile.index()] : 0);
      }
      chunks.push(Json::object({{"x", origin_.x + left},
                                {"y", origin_.y + top},
                                {"width", kChunkSide},
                                {"height", kChunkSide},
                                {"data", keep(cells)}}));
    }
  }
  return chunks;
}

Json TiledDocument::newObject(std::string_view name, std::string_view type, Coord at,
                              const Json& properties) {
  const Vec2 centre = layout_.centre(placed(at));
  const Json place = Json::object({{"tile_x", placed(at).x}, {"tile_y", placed(at).y}});
  return Json::object({{"id", nextObject_++},
                       {"name", name},
                       {"type", type},
                       {"x", roundTo(centre.x, 1)},
                       {"y", roundTo(centre.y, 1)},
                       {"width", 0},
                       {"height", 0},
                       {"rotation", 0},
                       {"visible", true},
                       {"properties", tiledProperties(withMembers(place, properties))}});
}

void TiledDocument::giveTile(Json& object, const tiled::Cell& cell, std::span<const Coord> footprint,
                             Vec2 shift) const {
  const tiled::Tileset* own = tilesets_.tilesetOf(cell);
  const auto [foot, scale] = tiled::placeSprite(layout_, map_.grid, origin_, footprint, own == nullptr);
  const Vec2 size =
      own != nullptr ? own->sizeOf(cell.id) : Vec2{scale * layout_.width, scale * shape_.spriteHeight()};
  const Vec2 anchor = own != nullptr ? own->objectAnchor(layout_.orientation)
                                     : tiled::Tileset().objectAnchor(layout_.orientation);
  const Vec2 position =
      layout_.positionOf(foot + shift + Vec2{size.x * (anchor.x - 0.5), size.y * (anchor.y - 1)});
  object.set("gid", tilesets_.globalId(cell));
  object.set("x", roundTo(position.x, 1));
  object.set("y", roundTo(position.y, 1));
  object.set("width", roundTo(size.x, 1));
  object.set("height", roundTo(size.y, 1));
}

Json TiledDocument::obstacleObject(const Obstacle& obstacle, const tiled::Cell& cell) {
  const auto covered = transformed(
      obstacle.footprint, [&](Coord tile) { return formatted("{},{}", placed(tile).x, placed(tile).y); });
  Json object = newObject(obstacle.templateId, obstacle.type, obstacle.at,
                          Json::object({{"zone", obstacle.zone},
                                        {"set", obstacle.set},
                                        {"blocks", obstacle.blocks},
                                        {"footprint", joined(covered, " ")}}));
  giveTile(object, cell,
           obstacle.footprint.empty() ? std::span(&obstacle.at, 1) : std::span(obstacle.footprint));
  return object;
}

Json TiledDocument::siteObject(const Site& site, const tiled::Cell& cell) {
  Json object = newObject(titleOf(site.type), site.type, site.at, site.details);
  // A board's border piece lies beyond one side of its field.
  const std::optional<JsonView> side =
      map_.kind == Kind::board ? JsonView(site.details, "sites").find("side") : std::nullopt;
  giveTile(object, cell, {&site.at, 1},
           side ? shape_.sideMiddle(side->integer(0, shape_.sides() - 1)) * 1.5 : Vec2());
  return object;
}

Json TiledDocument::mapProperties() const {
  Json properties = Json::object({{"generator", "mapgen " + map_.generatorVersion},
                                  {"kind", kKindNames[static_cast<int>(map_.kind)]},
                                  {"preset", map_.presetName()},
                                  {"seed", map_.recipe.seed.text()},
                                  {"wrap", kWrapNames[static_cast<int>(map_.grid.wrap())]},
                                  {"neighbours", map_.grid.neighbourCount()},
                                  {"ok", map_.report.ok},
                                  {"balanced", map_.report.balanced}});
  if (map_.kind == Kind::endless) {
    properties.set("origin_x", map_.origin.x);
    properties.set("origin_y", map_.origin.y);
  }
  for (const char* name : {"value_spread", "room_spread"}) {
    if (const auto value = map_.report.metric(name)) properties.set(name, *value);
  }
  if (tilesets_.ownTiles() != Json::object()) properties.set("own_tiles", tilesets_.ownTiles());
  properties.set("recipe", toText(recipeToJson(map_.recipe), JsonLayout::line));
  if (auto packed = map_.kind == Kind::world ? tiled::packOriginalMap(map_) : std::nullopt)
    properties.set(tiled::kOriginalMapProperty, std::move(*packed));
  properties = withMembers(std::move(properties), map_.details);
  // They are a layer of objects.
  if (places::hasPlaces(map_)) properties.erase("places");
  return tiledProperties(properties);
}

}  // namespace mapgen
