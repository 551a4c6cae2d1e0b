#include "export/tiled_tileset.hpp"

#include <algorithm>
#include <cmath>

#include "core/format.hpp"
#include "export/mapping.hpp"
#include "io/map_parts.hpp"
#include "mapgen/io/png.hpp"
#include "render/frame.hpp"

namespace mapgen {
namespace {

/// Each tile's edge is repeated once around it, so that an engine that filters shows no seams.
constexpr int kTileBleed = 1;

const char* tiledTypeOf(const Json& value) {
  if (value.as<bool>() != nullptr) return "bool";
  const double* number = value.as<double>();
  if (number == nullptr) return "string";
  return *number == std::floor(*number) && *number >= JsonView::kLowest && *number <= JsonView::kHighest
             ? "int"
             : "float";
}

}  // namespace

Json tiledProperties(const Json& object) {
  Json properties = Json::list();
  for (const auto& [name, value] : *object.as<Json::Object>()) {
    // A figure that may have decimals keeps one type, whatever its value.
    const bool real = value.as<double>() != nullptr &&
                      (name == "value" || name == "room" || name == "weight" || name == "difference" ||
                       name.ends_with("_weight") || name.ends_with("_spread"));
    const std::string_view type = real ? "float" : tiledTypeOf(value);
    const bool plain = type != "string" || value.as<std::string>() != nullptr;
    properties.push(Json::object(
        {{"name", name}, {"type", type}, {"value", plain ? value : Json(toText(value, JsonLayout::line))}}));
  }
  return properties;
}

TiledTilesets::TiledTilesets(const ExportJob& job, const TileSprites& art, const TileMetrics& metrics,
                             Losses& losses)
    : job_(job), metrics_(metrics) {
  const std::string& name = job.options.fileName;
  imageName_ = name.substr(0, name.rfind('.')) + ".tiles.png";
  // Tiled would take a name with a colon for a URL.
  std::replace(imageName_.begin(), imageName_.end(), ':', '_');
  std::size_t count = std::max<std::size_t>(art.obstacles.sprites.size(), 1);
  for (const SpriteLayer& layer : art.layers) count += layer.sprites.size();
  columns_ = static_cast<int>(std::ceil(std::sqrt(static_cast<double>(count))));
  rows_ = static_cast<int>((count + columns_ - 1) / columns_);
  // The legends come first, so that their tile ids are the same on every seed of a preset.
  for (const bool fromLegend : {true, false}) {
    for (const SpriteLayer& layer : art.layers) {
      if (job.map.layer(layer.name).hasLegend == fromLegend) addLayer(layer, columns_ * rows_ + 1, losses);
    }
  }
  addLayer(art.obstacles, columns_ * rows_ + 1, losses);
}

void TiledTilesets::addLayer(const SpriteLayer& layer, int firstOwnId, Losses& losses) {
  constexpr int kMostOwnTiles = 1 << 24;
  const Layer* source = job_.map.findLayer(layer.name);
  const auto rows =
      source != nullptr ? rowsFor(*source, job_.mapping, losses) : std::vector<std::optional<JsonView>>();
  std::vector<std::int32_t>& ids = ids_[&layer];
  for (const Sprite& sprite : layer.sprites) {
    const int localId = static_cast<int>(images_.size());
    images_.push_back(&sprite.image);
    ids.push_back(localId + 1);
    std::string name = sprite.id;
    Json properties = Json::object({{"layer", layer.name}, {"id", sprite.id}});
    if (sprite.entry >= 0) {
      const LegendEntry& entry = source->legend[sprite.entry];
      const std::optional<JsonView>& row = rows[sprite.entry];
      const bool renamed = row && row->json().as<double>() == nullptr;
      if (renamed) name = plainName(*row);
      if (row && !renamed) {
        if (!job_.mapping.find("tileset"))
          row->fail(R"(a number picks a tile of your own tileset; name that with "tileset": "mine.tsx")");
        ids.back() = firstOwnId + row->integer(0, kMostOwnTiles);
      }
      properties.set("name", renamed ? name : entry.name);
      if (!entry.rule.empty()) properties.set("rule", entry.rule);
      for (const auto& [key, value] : *entry.properties.as<Json::Object>()) properties.set(key, value);
    }
    for (const auto& [key, value] : *sprite.properties.as<Json::Object>()) properties.set(key, value);
    tiles_.push(Json::object({{"id", localId}, {"type", name}, {"properties", tiledProperties(properties)}}));
  }
}

std::vector<std::int32_t> TiledTilesets::globalIds(const SpriteLayer& layer) const {
  const std::vector<std::int32_t>& ids = ids_.at(&layer);
  std::vector<std::int32_t> result;
  result.reserve(layer.choices.size());
  for (const std::int32_t choice : layer.choices) result.push_back(choice < 0 ? 0 : ids[choice]);
  return result;
}

Coord TiledTilesets::cellOf(std::size_t index) const {
  return {static_cast<int>(index % columns_) * (metrics_.width + 2 * kTileBleed) + kTileBleed,
          static_cast<int>(index / columns_) * (metrics_.height + 2 * kTileBleed) + kTileBleed};
}

Json TiledTilesets::toJson() const {
  Json tilesets = Json::list({Json::object({{"firstgid", 1},
                                            {"name", "mapgen"},
                                            {"tilewidth", metrics_.width},
                                            {"tileheight", metrics_.height},
                                            {"spacing", 2 * kTileBleed},
                                            {"margin", kTileBleed},
                                            {"tilecount", columns_ * rows_},
                                            {"columns", columns_},
                                            {"objectalignment", "bottomleft"},
                                            {"image", imageName_},
                                            {"imagewidth", columns_ * (metrics_.width + 2 * kTileBleed)},
                                            {"imageheight", rows_ * (metrics_.height + 2 * kTileBleed)},
                                            {"tiles", tiles_}})});
  if (const auto own = job_.mapping.find("tileset"))
    tilesets.push(Json::object({{"firstgid", columns_ * rows_ + 1}, {"source", plainName(*own)}}));
  return tilesets;
}

ExportedFile TiledTilesets::image() const {
  const int width = columns_ * (metrics_.width + 2 * kTileBleed);
  const int height = rows_ * (metrics_.height + 2 * kTileBleed);
  checkPictureSize(width, height);
  Image sheet(width, height, {0, 0, 0, 0});
  for (std::size_t index = 0; index < images_.size(); ++index) {
    const Coord corner = cellOf(index);
    for (int y = -kTileBleed; y < metrics_.height + kTileBleed; ++y) {
      for (int x = -kTileBleed; x < metrics_.width + kTileBleed; ++x) {
        sheet.at(corner.x + x, corner.y + y) =
            images_[index]->at(std::clamp(x, 0, metrics_.width - 1), std::clamp(y, 0, metrics_.height - 1));
      }
    }
  }
  return {imageName_, encodePng(sheet)};
}

}  // namespace mapgen
