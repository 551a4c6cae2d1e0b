#include "formats/tiled/tile_sheet.hpp"

#include <algorithm>
#include <cmath>

#include "io/map_parts.hpp"
#include "mapgen/io/png.hpp"
#include "render/layout/frame.hpp"

namespace mapgen {
namespace {

/// The largest texture that nearly every graphics card takes.
constexpr int kTallestSheet = 8192;

const char* tiledTypeOf(const Json& value) {
  if (value.is<bool>()) return "bool";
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
    if (object.find(name) != &value) continue;
    // A property that may have decimals is always a float, even when its value is whole.
    const bool real = value.is<double>() &&
                      (name == "value" || name == "room" || name == "weight" || name == "difference" ||
                       name.ends_with("_weight") || name.ends_with("_spread"));
    const std::string_view type = real ? "float" : tiledTypeOf(value);
    const bool plain = type != "string" || value.is<std::string>();
    properties.push(Json::object(
        {{"name", name}, {"type", type}, {"value", plain ? value : Json(toText(value, JsonLayout::line))}}));
  }
  return properties;
}

int SpriteSheet::add(const SpriteLayer& layer, const Sprite& sprite, const std::string& name) {
  const int id = static_cast<int>(images_.size());
  images_.push_back(&sprite.image);
  Json properties = Json::object({{"layer", layer.name}, {"id", sprite.id}});
  if (const LegendEntry* entry = sprite.entry) {
    properties.set("name", name.empty() ? entry->name : name);
    if (!entry->rule.empty()) properties.set("rule", entry->rule);
    properties = withMembers(std::move(properties), entry->properties);
  }
  properties = withMembers(std::move(properties), sprite.properties);
  tiles_.push(Json::object(
      {{"id", id}, {"type", name.empty() ? sprite.id : name}, {"properties", tiledProperties(properties)}}));
  return id;
}

/// Repeating each tile's edge pixels around it (the bleed) prevents seams in engines that filter textures.
/// Some importers count the columns by dividing the image's width by a tile's, so the bleed of a whole row
/// must stay under one tile. A sheet that would be too tall gets no bleed.
SpriteSheet::Arrangement SpriteSheet::arrange() const {
  const int count = std::max(1, static_cast<int>(images_.size()));
  const int width = shape_.layout().width;
  const auto inColumns = [&](int columns, int bleed) {
    return Arrangement{columns,
                       (count + columns - 1) / columns,
                       bleed,
                       {width + 2 * bleed, shape_.spriteHeight() + 2 * bleed}};
  };
  const auto square = static_cast<int>(std::ceil(std::sqrt(count)));
  const Arrangement bled = inColumns(std::clamp((width - 1) / 2, 1, square), 1);
  return width > 2 && bled.rows * bled.cell.y <= kTallestSheet ? bled : inColumns(square, 0);
}

int SpriteSheet::tileCount() const { return empty() ? 0 : arrange().columns * arrange().rows; }

Json SpriteSheet::toJson() const {
  const Arrangement sheet = arrange();
  const tiled::Layout& layout = shape_.layout();
  Json tileset = Json::object({{"firstgid", 1},
                               {"name", "mapgen"},
                               {"tilewidth", layout.width},
                               {"tileheight", shape_.spriteHeight()},
                               {"spacing", 2 * sheet.bleed},
                               {"margin", sheet.bleed},
                               {"tilecount", tileCount()},
                               {"columns", sheet.columns},
                               {"objectalignment", shape_.isometric() ? "bottom" : "bottomleft"},
                               {"image", imageName_},
                               {"imagewidth", sheet.columns * sheet.cell.x},
                               {"imageheight", sheet.rows * sheet.cell.y},
                               {"tiles", tiles_}});
  if (shape_.isometric())
    tileset.set(
        "grid",
        Json::object({{"orientation", "isometric"}, {"width", layout.width}, {"height", layout.height}}));
  return tileset;
}

ExportedFile SpriteSheet::image() const {
  const Arrangement sheet = arrange();
  checkPictureSize(sheet.columns * sheet.cell.x, sheet.rows * sheet.cell.y);
  Image picture(sheet.columns * sheet.cell.x, sheet.rows * sheet.cell.y, {0, 0, 0, 0});
  for (int index = 0; index < std::ssize(images_); ++index) {
    const Image& sprite = *images_[index];
    for (int y = 0; y < sheet.cell.y; ++y) {
      for (int x = 0; x < sheet.cell.x; ++x) {
        picture.at(index % sheet.columns * sheet.cell.x + x, index / sheet.columns * sheet.cell.y + y) =
            sprite.at(std::clamp(x - sheet.bleed, 0, sprite.width - 1),
                      std::clamp(y - sheet.bleed, 0, sprite.height - 1));
      }
    }
  }
  return {imageName_, encodePng(picture)};
}

}  // namespace mapgen
