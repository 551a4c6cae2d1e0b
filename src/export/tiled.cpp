#include <algorithm>
#include <deque>

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/text.hpp"
#include "export/mapping.hpp"
#include "export/tiled_tileset.hpp"
#include "export/tmx.hpp"
#include "io/map_parts.hpp"
#include "mapgen/core/limits.hpp"

namespace mapgen {
namespace {

constexpr int kChunkSide = 16;

TileMetrics readMetrics(const ExportJob& job) {
  constexpr int kLeast = 8;
  constexpr int kMost = 512;
  const bool hexes = job.map.grid.shape() == Shape::hex;
  const auto size = [&](std::string_view key, int fallback, int low, int high) {
    const std::optional<JsonView> given = job.mapping.find(key);
    if (!given) return fallback;
    if (given->integer(low, high) % 2 != 0 && hexes)
      given->fail("Tiled lays hexes out in even sizes; add or take 1");
    return given->integer();
  };
  const auto even = [](double value) { return 2 * roundToInt(value / 2); };
  TileMetrics metrics;
  metrics.width = size("tile_width", defaultTileWidth(job.map, job.files), kLeast, kMost);
  metrics.height =
      size("tile_height", hexes ? even(metrics.width / kHexRowHeight) : metrics.width, kLeast, 2 * kMost);
  if (hexes) metrics.side = size("hex_side", even(metrics.height / 2.0), 2, metrics.height);
  if (const auto side = job.mapping.find("hex_side"); side && !hexes)
    side->fail("this map is made of squares; leave it out");
  return metrics;
}

/// Tiled counts pixels in 32 bits, so a window far out is moved to the origin.
Coord placeWindow(const Map& map, const TileMetrics& metrics, Losses& losses) {
  const double farthest =
      std::max(std::abs(1.0 * map.origin.x), std::abs(1.0 * map.origin.y)) + limits::kMapSide;
  if (farthest * std::max(metrics.width, metrics.height) < 1 << 30) return map.origin;
  losses.add(
      "Tiled cannot reach so far out, so the window starts at 0,0; the properties origin_x and origin_y give "
      "its place");
  return {};
}

/// A map in Tiled's JSON format. It owns the tile data that the document borrows.
class TiledDocument {
 public:
  TiledDocument(const Map& map, const TileMetrics& metrics, Coord origin)
      : map_(map), metrics_(metrics), origin_(origin) {}

  void addTileLayer(const SpriteLayer& source, std::vector<std::int32_t> ids) {
    Json layer = newLayer(source.name, "tilelayer", source.visible);
    layer.set("width", map_.grid.width());
    layer.set("height", map_.grid.height());
    if (map_.kind == Kind::endless) {
      layer.set("startx", floorDiv(origin_.x, kChunkSide) * kChunkSide);
      layer.set("starty", floorDiv(origin_.y, kChunkSide) * kChunkSide);
      layer.set("chunks", chunksOf(ids));
    } else {
      layer.set("data", keep(std::move(ids)));
    }
    layers_.push(std::move(layer));
  }

  void addObstacles(std::span<const std::int32_t> ids) {
    Json objects = Json::list();
    for (std::size_t index = 0; index < ids.size(); ++index)
      objects.push(obstacleObject(map_.scenery.obstacles[index], ids[index]));
    addObjectLayer("obstacles", "#a0a0a4", std::move(objects));
  }

  void addStarts() {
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

  Json finish(Json tilesets) {
    const bool hexes = map_.grid.shape() == Shape::hex;
    Json document = Json::object({{"type", "map"},
                                  {"version", "1.8"},
                                  {"orientation", hexes ? "hexagonal" : "orthogonal"},
                                  {"renderorder", "right-down"},
                                  {"width", map_.grid.width()},
                                  {"height", map_.grid.height()},
                                  {"tilewidth", metrics_.width},
                                  {"tileheight", metrics_.height},
                                  {"infinite", map_.kind == Kind::endless},
                                  {"nextlayerid", nextLayer_},
                                  {"nextobjectid", nextObject_}});
    if (hexes) {
      document.set("hexsidelength", metrics_.side);
      document.set("staggeraxis", "y");
      document.set("staggerindex", "odd");
    }
    document.set("properties", mapProperties());
    document.set("tilesets", std::move(tilesets));
    document.set("layers", std::move(layers_));
    return document;
  }

 private:
  Json::Column keep(std::vector<std::int32_t> ids) { return {data_.emplace_back(std::move(ids))}; }

  Json newLayer(std::string_view name, const char* type, bool visible) {
    return Json::object({{"id", nextLayer_++},
                         {"name", name},
                         {"type", type},
                         {"x", 0},
                         {"y", 0},
                         {"opacity", 1},
                         {"visible", visible}});
  }

  void addObjectLayer(std::string_view name, const char* colour, Json objects) {
    Json layer = newLayer(name, "objectgroup", true);
    layer.set("color", colour);
    layer.set("draworder", "topdown");
    layer.set("objects", std::move(objects));
    layers_.push(std::move(layer));
  }

  Coord placed(Coord at) const { return {origin_.x + at.x, origin_.y + at.y}; }

  Json newObject(std::string_view name, std::string_view type, Coord at, const Json& properties) {
    const Vec2 centre = metrics_.centre(placed(at));
    const Json place = Json::object({{"tile_x", placed(at).x}, {"tile_y", placed(at).y}});
    return Json::object({{"id", nextObject_++},
                         {"name", name},
                         {"type", type},
                         {"x", centre.x},
                         {"y", centre.y},
                         {"width", 0},
                         {"height", 0},
                         {"rotation", 0},
                         {"visible", true},
                         {"properties", tiledProperties(withMembers(place, properties))}});
  }

  /// A tile object, as large as fits in the box around the footprint.
  Json obstacleObject(const Obstacle& obstacle, int globalId) {
    Vec2 low = metrics_.centre(placed(obstacle.footprint.empty() ? obstacle.at : obstacle.footprint.back()));
    Vec2 high = low;
    std::vector<std::string> covered;
    for (const Coord tile : obstacle.footprint) {
      covered.push_back(formatted("{},{}", placed(tile).x, placed(tile).y));
      const Coord last = obstacle.footprint.back();
      const bool acrossSeam = map_.grid.wrapsX() && (2 * std::abs(tile.x - last.x) > map_.grid.width() ||
                                                     2 * std::abs(tile.y - last.y) > map_.grid.height());
      if (acrossSeam) continue;
      const Vec2 centre = metrics_.centre(placed(tile));
      low = {std::min(low.x, centre.x), std::min(low.y, centre.y)};
      high = {std::max(high.x, centre.x), std::max(high.y, centre.y)};
    }
    Json object = newObject(obstacle.templateId, obstacle.type, obstacle.at,
                            Json::object({{"zone", obstacle.zone},
                                          {"set", obstacle.set},
                                          {"blocks", obstacle.blocks},
                                          {"footprint", joined(covered, " ")}}));
    const double scale = 1 + std::min((high.x - low.x) / metrics_.width, (high.y - low.y) / metrics_.height);
    object.set("gid", globalId);
    object.set("x", roundTo((low.x + high.x - scale * metrics_.width) / 2, 1));
    object.set("y", roundTo((low.y + high.y + scale * metrics_.height) / 2, 1));
    object.set("width", roundTo(scale * metrics_.width, 1));
    object.set("height", roundTo(scale * metrics_.height, 1));
    return object;
  }

  Json chunksOf(std::span<const std::int32_t> ids) {
    Json chunks = Json::list();
    for (int top = -floorMod(origin_.y, kChunkSide); top < map_.grid.height(); top += kChunkSide) {
      for (int left = -floorMod(origin_.x, kChunkSide); left < map_.grid.width(); left += kChunkSide) {
        std::vector<std::int32_t> cells;
        for (int cell = 0; cell < kChunkSide * kChunkSide; ++cell) {
          const TileId tile = map_.grid.at({left + cell % kChunkSide, top + cell / kChunkSide});
          cells.push_back(tile.valid() ? ids[tile.index()] : 0);
        }
        chunks.push(Json::object({{"x", origin_.x + left},
                                  {"y", origin_.y + top},
                                  {"width", kChunkSide},
                                  {"height", kChunkSide},
                                  {"data", keep(std::move(cells))}}));
      }
    }
    return chunks;
  }

  Json mapProperties() const {
    Json properties = Json::object({{"generator", "mapgen " + map_.generatorVersion},
                                    {"kind", kKindNames[static_cast<int>(map_.kind)]},
                                    {"preset", map_.presetName()},
                                    {"seed", map_.recipe.seed.text()},
                                    {"wrap", kWrapNames[static_cast<int>(map_.grid.wrap())]},
                                    {"ok", map_.report.ok},
                                    {"balanced", map_.report.balanced}});
    if (map_.kind == Kind::endless) {
      properties.set("origin_x", map_.origin.x);
      properties.set("origin_y", map_.origin.y);
    }
    for (const char* name : {"value_spread", "room_spread"}) {
      if (const auto value = map_.report.metric(name)) properties.set(name, *value);
    }
    return tiledProperties(properties);
  }

  const Map& map_;
  TileMetrics metrics_;
  Coord origin_;
  std::deque<std::vector<std::int32_t>> data_;
  Json layers_ = Json::list();
  int nextLayer_ = 1;
  int nextObject_ = 1;
};

bool wantsTmx(const std::string& fileName) {
  const std::string name = lowerCase(fileName);
  if (!name.ends_with(".tmx") && !name.ends_with(".tmj") && !name.ends_with(".json"))
    refuse("--out {}: the name of a Tiled map must end in .tmj or .tmx", inQuotes(fileName));
  return name.ends_with(".tmx");
}

}  // namespace

Export exportTiled(const ExportJob& job) {
  const Map& map = job.map;
  const bool tmx = wantsTmx(job.options.fileName);
  allowLayerKeys(map, job.mapping, {"tileset", "tile_width", "tile_height", "hex_side"});
  const TileMetrics metrics = readMetrics(job);
  const TileSprites art = drawTileSprites(map, metrics, job.files);
  Losses losses;
  const TiledTilesets tilesets(job, art, metrics, losses);
  TiledDocument document(map, metrics, placeWindow(map, metrics, losses));
  std::vector<std::string_view> held{"variant", "navigable"};
  for (const SpriteLayer& layer : art.layers) {
    document.addTileLayer(layer, tilesets.globalIds(layer));
    held.emplace_back(layer.name);
    // Obstacles stand on the ground, and under the badges of resources.
    if (layer.name == (map.kind == Kind::world ? "feature" : "tile") && !map.scenery.obstacles.empty())
      document.addObstacles(tilesets.globalIds(art.obstacles));
  }
  if (map.kind != Kind::endless) document.addStarts();
  losses.addLayers(map, held);
  const Json json = document.finish(tilesets.toJson());
  return {{{job.options.fileName, tmx ? tiledJsonToTmx(json) : toText(json)}, tilesets.image()},
          losses.notes()};
}

}  // namespace mapgen
