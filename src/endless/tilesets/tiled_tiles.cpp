#include "endless/tilesets/tiled_tiles.hpp"

#include "core/format.hpp"
#include "core/text.hpp"
#include "formats/tiled/files/document.hpp"

namespace mapgen::endless {
namespace {

constexpr int kOrientations = 8;

tiled::Transform transformNumbered(int number) { return {number % kSides, number >= kSides}; }

std::string nameOfSheet(const tiled::PaintedMap& map, int sheet) {
  const std::string& name = map.tilesets[sheet].name;
  const auto same = [&](const tiled::Tileset& other) { return other.name == name; };
  const auto earlier = std::count_if(map.tilesets.begin(), map.tilesets.begin() + sheet, same);
  return earlier == 0 ? name : formatted("{}#{}", name, earlier + 1);
}

}  // namespace

std::string idOfCell(const tiled::Cell& cell) {
  const int orientation = cell.transform.number();
  return orientation == 0 ? std::to_string(cell.id) : formatted("{} {}", cell.id, orientation);
}

std::string idOfStack(const tiled::PaintedMap& map, std::span<const LayerCell> cells, int plainSheet) {
  std::vector<std::string> parts;
  for (const auto& [layer, cell] : cells)
    parts.push_back((cell.tileset == plainSheet ? "" : nameOfSheet(map, cell.tileset) + ":") +
                    idOfCell(cell));
  return parts.empty() ? std::string(kEmptyTileId) : joined(parts, "+");
}

Tile tileOfStack(const tiled::PaintedMap& map, std::span<const LayerCell> cells, int plainSheet) {
  if (cells.empty()) return emptyTile();
  const std::string id = idOfStack(map, cells, plainSheet);
  Tile tile{{id, "", colourOfName(id)}};
  for (const LayerCell& own : cells) takeTileInfo(tile, map.tile(own.cell));
  tile.legend.name = tile.groups.empty() ? "Tile " + id : joined(tile.groups, " and ");
  if (!tile.groups.empty()) tile.legend.properties.set("terrain", lowerCase(tile.groups.front()));
  recordCells(tile.legend, cells);
  return tile;
}

TileIndex addOnTop(Tileset& tileset, const tiled::PaintedMap& map, TileIndex ground,
                   std::span<const LayerCell> cells) {
  const Tile below = tileset.tiles[ground];
  std::vector<LayerCell> stack = cellsOf(below.legend);
  for (const auto& [layer, cell] : cells)
    stack.push_back({stack.empty() ? layer : std::max(layer, stack.back().layer + 1), cell});
  Tile tile = tileOfStack(map, stack, tileset.plainSheet);
  if (const TileIndex known = tileset.find(tile.legend.id); known != kNoTile) return known;
  tile.weight = 0;
  tile.terrains = below.terrains;
  tile.family = below.family;
  if (!tile.statesBlocking) tile.passable = below.passable;
  if (const Json* terrain = below.legend.properties.find("terrain"))
    tile.legend.properties.set("terrain", *terrain);
  tileset.tiles.push_back(std::move(tile));
  checkTileCount(tileset);
  return static_cast<TileIndex>(tileset.count() - 1);
}

std::vector<LayerCell> cellsOf(const LegendEntry& entry) {
  const JsonView properties(entry.properties, "legend.tile " + inQuotes(entry.id));
  std::vector<LayerCell> cells;
  for (const JsonView& item : properties.itemsAt("cells")) {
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

void takeTileInfo(Tile& tile, const tiled::TileInfo& info) {
  if (const std::optional<bool> blocked = blocks(info)) {
    tile.passable = !*blocked;
    tile.statesBlocking = true;
  }
  if (!info.type.empty()) tile.groups.push_back(info.type);
}

void requireSquares(const tiled::PaintedMap& map) {
  if (!map.layout.staggers()) return;
  refuse("{}: this map is {}, and endless maps are made of squares; give an orthogonal or isometric one",
         map.source, tiled::kOrientationNames[static_cast<int>(map.layout.orientation)]);
}

Tile emptyTile() { return {{std::string(kEmptyTileId), "Empty", kBareGround}}; }

}  // namespace mapgen::endless
