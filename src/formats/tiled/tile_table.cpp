#include "formats/tiled/tile_table.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "formats/common/mapping.hpp"
#include "formats/tiled/files/document.hpp"
#include "geometry/coord_text.hpp"
#include "obstacles/object_type.hpp"

namespace mapgen {
namespace {

int readOwnTile(const JsonView& source, double number, const tiled::Tileset* own) {
  if (own == nullptr)
    source.fail(R"(a number picks a tile of your own tileset; name that with "tileset": "mine.tsx")");
  const auto id = static_cast<int>(number);
  if (id == number && own->has(id)) return id;
  source.fail(formatted("{} has no tile {}; {}", own->source, number,
                        own->image.empty() || own->count == 0
                            ? "Tiled shows each tile's ID"
                            : formatted("its tiles are 0 to {}", own->count - 1)));
}

TileRow readTileRow(const JsonView& source, const tiled::Tileset* own) {
  const Json& value = source.json();
  if (value == Json(false) || value == Json("")) return {};
  if (value.is<std::string>()) return {plainName(source)};
  if (value.is<bool>() || value.is<Json::Object>())
    source.fail(R"(expected a name, the number of a tile, a list of such numbers, or "" to leave it out)");
  TileRow row;
  for (const double number : value.is<double>() ? std::vector{source.number(0, tiled::kMaxTileId)}
                                                : source.numbers(0, tiled::kMaxTileId))
    row.variants.push_back(readOwnTile(source, number, own));
  return row;
}

/// All that a layer's keys may name. Pieces of rivers and roads go by their first word.
std::vector<std::string_view> namesOnLayer(const Map& map, const SpriteLayer& layer) {
  if (layer.table == "river") return {"river", "navigable", "mouth"};
  if (layer.table == "road") return {"road"};
  std::vector<std::string_view> names;
  for (const Sprite& sprite : layer.sprites) append(names, sprite.keys);
  if (layer.table == "tile") {
    for (const LegendEntry& entry : map.layer("tile").legend) names.emplace_back(entry.id);
  }
  if (layer.form == LayerForm::obstacles) {
    append(names, obstacles::kTypeNames);
    for (const Obstacle& obstacle : map.scenery.obstacles) names.emplace_back(obstacle.templateId);
  }
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

/// "river W E" as "river E W".
std::string withWaysInOrder(std::string_view piece, const Grid& grid, const JsonView& place) {
  std::vector<std::string_view> words = split(piece, ' ');
  const std::span<const std::string_view> compass = compassOf(grid);
  for (const std::string_view way : std::span(words).subspan(1)) {
    if (!contains(compass, way))
      place.fail(formatted("these tiles have no side {}; {}", inQuotes(way), suggestName(way, compass)));
  }
  std::sort(words.begin() + 1, words.end());
  return joined(words, " ");
}

}  // namespace

TileTable::TileTable(const ExportJob& job, const SpriteLayer& layer, const tiled::Tileset* own,
                     Losses& losses)
    : beneath_(layersBeneath(job.map, layer.table)) {
  const std::optional<JsonView> table = job.mapping.find(layer.table);
  if (!table) return;
  if (!table->is<Json::Object>()) {
    whole_ = readTileRow(*table, own);
    return;
  }
  const std::vector<std::string_view> names = namesOnLayer(job.map, layer);
  std::vector<std::string_view> grounds;
  for (const Layer* under : beneath_) {
    for (const LegendEntry& entry : under->legend) grounds.emplace_back(entry.id);
  }
  const bool pieces = layer.table == "river" || layer.table == "road";
  for (const auto& [key, row] : table->givenMembers()) {
    const std::size_t on = std::min(beneath_.empty() ? key.size() : key.find(kOnKeyword), key.size());
    const std::string name =
        pieces && on > 0 ? withWaysInOrder(key.substr(0, on), job.map.grid, row) : key.substr(0, on);
    noteIfUnknown(row, pieces ? name.substr(0, name.find(' ')) : name, names, losses);
    if (on < key.size()) noteIfUnknown(row, key.substr(on + kOnKeyword.size()), grounds, losses);
    rows_[name + key.substr(on)] = readTileRow(row, own);
  }
}

const TileRow* TileTable::find(std::span<const std::string> keys, TileId tile) const {
  if (whole_) return &*whole_;
  return findRow(rows_, keys, std::span(beneath_).first(tile.valid() ? beneath_.size() : 0), tile);
}

}  // namespace mapgen
