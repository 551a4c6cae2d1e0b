#include "endless/tilesets/tiled_tiles.hpp"

#include "core/format.hpp"
#include "core/text.hpp"
#include "formats/tiled/files/document.hpp"

namespace mapgen::endless {
namespace {

constexpr int kOrientations = 8;

tiled::Transform transformNumbered(int number) { return {number % kSides, number >= kSides}; }

}  // namespace

std::string idOfCell(const tiled::Cell& cell) {
  const int orientation = cell.transform.number();
  return orientation == 0 ? std::to_string(cell.id) : formatted("{} {}", cell.id, orientation);
}

std::vector<LayerCell> cellsOf(const LegendEntry& entry) {
  const JsonView properties(entry.properties, "legend.tile " + inQuotes(entry.id));
  std::vector<LayerCell> cells;
  for (const JsonView& item : tiled::itemsOf(properties, "cells")) {
    const std::vector<std::int32_t> numbers = item.column(4, 0, tiled::kTileIdMask);
    cells.push_back({numbers[0], {numbers[1], numbers[2], transformNumbered(numbers[3] % kOrientations)}});
  }
  if (const auto id = properties.find("tile_id"); id && cells.empty()) {
    const std::vector<std::string_view> words = split(entry.id, ' ');
    const unsigned orientation = words.size() == 2 ? parseInteger<unsigned>(words[1]).value_or(0) : 0;
    cells.push_back({0,
                     {0, id->integer(0, tiled::kTileIdMask),
                      transformNumbered(static_cast<int>(orientation % kOrientations))}});
  }
  return cells;
}

void recordCells(LegendEntry& entry, std::span<const LayerCell> cells) {
  if (cells.size() == 1) entry.properties.set("tile_id", cells[0].cell.id);
  if (cells.size() == 1 && cells[0].layer == 0 && cells[0].cell.tileset == 0) return;
  Json& list = entry.properties.set("cells", Json::list());
  for (const auto& [layer, cell] : cells)
    list.push(Json::list({layer, cell.tileset, cell.id, cell.transform.number()}));
}

std::optional<bool> blocks(const tiled::TileInfo& tile) {
  if (const std::optional<bool> said = tiled::saysBlocked(tile.properties)) return said;
  return tile.hasCollisionShape ? std::optional(true) : std::nullopt;
}

void requireSquares(const tiled::PaintedMap& map) {
  if (!map.layout.staggers()) return;
  refuse("{}: this map is {}, and endless maps are made of squares; give an orthogonal or isometric one",
         map.source, tiled::kOrientationNames[static_cast<int>(map.layout.orientation)]);
}

Tile emptyTile() { return {{std::string(kEmptyTileId), "Empty", kBareGround}}; }

}  // namespace mapgen::endless
