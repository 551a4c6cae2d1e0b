#include "formats/tiled/files/tileset.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "formats/tiled/files/document.hpp"

namespace mapgen::tiled {
namespace {

constexpr std::array<std::string_view, 3> kWangTypeNames{"corner", "edge", "mixed"};
constexpr int kMaxImagePixels = 1 << 20;

/// Tiled writes #aarrggbb for a colour that is not opaque, and no # in XML's "trans".
std::optional<Colour> colourIn(const JsonView& owner, std::string_view key) {
  const std::string text = owner.textOr(key);
  return text.size() < 6 ? std::nullopt : parseColour("#" + text.substr(text.size() - 6));
}

double probabilityOf(const JsonView& owner) {
  const std::optional<JsonView> given = owner.find("probability");
  return given ? given->number(0, 1e6) : 1;
}

int addColours(WangSet& set, const JsonView& owner, std::string_view key) {
  const std::vector<JsonView> items = owner.itemsAt(key);
  for (const JsonView& item : items) {
    set.colours.push_back({std::string(trimmed(item.textOr("name"))), colourIn(item, "color"),
                           probabilityOf(item), propertiesOf(item)});
  }
  return static_cast<int>(items.size());
}

WangSet readWangSet(const JsonView& source) {
  WangSet set{source.textOr("name")};
  const int shared = addColours(set, source, "colors");
  // Before Tiled 1.5, corners and edges each had their own list of colours.
  const int corners = shared > 0 ? 0 : addColours(set, source, "cornercolors");
  const int edges = shared > 0 ? 0 : addColours(set, source, "edgecolors");
  if ((corners > 0) != (edges > 0)) set.type = corners > 0 ? WangType::corner : WangType::edge;
  if (const auto type = source.find("type")) {
    const int index = indexIn(kWangTypeNames, lowerCase(trimmed(type->text())));
    set.type = static_cast<WangType>(index >= 0 ? index : type->choice(kWangTypeNames));
  }
  for (const JsonView& item : source.itemsAt("wangtiles")) {
    const JsonView wangId = item.at("wangid");
    const std::vector<std::int32_t> colours = wangId.column(8, 0, std::max({shared, corners, edges}));
    WangTile tile{item.at("tileid").integer(0, kMaxTileId)};
    for (int index = 0; index < 8; ++index) {
      const bool onEdge = index % 2 == 0;
      const int listed = shared + (onEdge ? edges : corners);
      if (listed == 0 || colours[index] == 0) continue;
      if (colours[index] > listed) wangId.fail(formatted("expected colours from 0 to {}", listed));
      tile.colours[index] = colours[index] + (onEdge ? corners : 0);
    }
    tile.transform =
        transformOf((item.flagOr("hflip") ? kFlipAcross : 0) | (item.flagOr("vflip") ? kFlipDown : 0) |
                    (item.flagOr("dflip") ? kFlipDiagonal : 0));
    set.tiles.push_back(tile);
  }
  return set;
}

/// Before Tiled 1.2, its JSON held the tiles as an object with their ids for keys.
std::vector<std::pair<int, JsonView>> tilesById(const JsonView& document, std::string_view key) {
  std::vector<std::pair<int, JsonView>> tiles;
  if (const auto given = document.find(key); given && given->is<Json::Object>()) {
    for (const auto& [name, tile] : given->members()) {
      const int id = parseInteger<int>(name).value_or(-1);
      if (id < 0 || id > kMaxTileId) tile.fail("expected a tile's id as the key");
      tiles.emplace_back(id, tile);
    }
    return tiles;
  }
  for (const JsonView& tile : document.itemsAt(key))
    tiles.emplace_back(tile.at("id").integer(0, kMaxTileId), tile);
  return tiles;
}

std::string imageIn(const JsonView& owner, const std::string& folder) {
  const std::string name(trimmed(owner.textOr("image")));
  return name.empty() ? name : pathFrom(folder, name);
}

TileInfo readTileInfo(const JsonView& source, const std::string& folder) {
  const std::optional<JsonView> shapes = source.find("objectgroup");
  TileInfo tile{typeOf(source), probabilityOf(source), propertiesOf(source),
                shapes && !shapes->itemsAt("objects").empty(), imageIn(source, folder)};
  const auto size = [&](std::string_view key, int fallback) {
    return source.integerOr(key, 0, kMaxImagePixels, fallback);
  };
  tile.imageSize = {size("imagewidth", 0), size("imageheight", 0)};
  const PixelBox box{size("x", 0), size("y", 0), size("width", tile.imageSize.x),
                     size("height", tile.imageSize.y)};
  if (box[2] > 0 && box[3] > 0 &&
      (source.find("x") || source.find("y") || source.find("width") || source.find("height")))
    tile.part = box;
  return tile;
}

void readTiles(Tileset& tileset, const JsonView& document, const std::string& folder) {
  WangSet terrains{"Terrains", WangType::corner};
  const int terrainCount = addColours(terrains, document, "terrains");
  for (const auto& [id, source] : tilesById(document, "tiles")) {
    tileset.tiles[id] = readTileInfo(source, folder);
    const std::optional<JsonView> given = source.find("terrain");
    if (!given || terrainCount == 0) continue;
    // Top left, top right, bottom left, bottom right.
    const std::vector<std::int32_t> at = given->column(4, -1, terrainCount - 1);
    terrains.tiles.push_back({id, {0, at[1] + 1, 0, at[3] + 1, 0, at[2] + 1, 0, at[0] + 1}});
  }
  for (const auto& [id, properties] : tilesById(document, "tileproperties")) {
    for (const auto& [name, value] : properties.members())
      tileset.tiles[id].properties.set(name, value.json());
  }
  if (!terrains.tiles.empty()) tileset.wangSets.push_back(std::move(terrains));
}

int tilesAlong(const Tileset& tileset, int pixels, int tilePixels) {
  if (tilePixels == 0) return 0;
  return std::clamp((pixels - tileset.margin + tileset.spacing) / (tilePixels + tileset.spacing), 0,
                    kMaxTilePixels);
}

void readSheet(Tileset& tileset, const JsonView& document) {
  const auto size = [&](std::string_view key) { return document.integerOr(key, 0, kMaxTilePixels); };
  tileset.tileWidth = size("tilewidth");
  tileset.tileHeight = size("tileheight");
  tileset.spacing = size("spacing");
  tileset.margin = size("margin");
  const auto pixels = [&](std::string_view key) { return document.integerOr(key, 0, kMaxImagePixels); };
  tileset.columns = size("columns") > 0 ? size("columns") : tileset.tilesAcross(pixels("imagewidth"));
  const int rows = tilesAlong(tileset, pixels("imageheight"), tileset.tileHeight);
  tileset.count = document.integerOr("tilecount", 0, kMaxTileId, tileset.columns * rows);
  tileset.transparent = colourIn(document, "transparentcolor");
}

}  // namespace

bool Tileset::has(int id) const {
  const auto hasImage = [](const auto& entry) { return !entry.second.image.empty(); };
  // A collection keeps its ids when tiles are removed, so they may have gaps and exceed its count.
  if (image.empty() && !tiles.empty() && hasImage(*tiles.begin())) return tiles.contains(id);
  return id >= 0 && (count == 0 || id < count);
}

const TileInfo& Tileset::tile(int id) const {
  static const TileInfo kPlain;
  const auto found = tiles.find(id);
  return found == tiles.end() ? kPlain : found->second;
}

int Tileset::tilesAcross(int pixels) const { return tilesAlong(*this, pixels, tileWidth); }

const std::string& Tileset::imageOf(int id) const { return tile(id).image.empty() ? image : tile(id).image; }

std::optional<PixelBox> Tileset::partOf(int id, int sheetColumns) const {
  if (!tile(id).image.empty() || sheetColumns == 0) return tile(id).part;
  const auto start = [&](std::int64_t index, int size) {
    return static_cast<int>(std::min<std::int64_t>(margin + index * (size + spacing), kMaxImagePixels));
  };
  return PixelBox{start(id % sheetColumns, tileWidth), start(id / sheetColumns, tileHeight), tileWidth,
                  tileHeight};
}

Vec2 Tileset::sizeOf(int id) const {
  const TileInfo& own = tile(id);
  if (own.part) return {1.0 * (*own.part)[2], 1.0 * (*own.part)[3]};
  return own.imageSize.x > 0 ? Vec2{1.0 * own.imageSize.x, 1.0 * own.imageSize.y}
                             : Vec2{1.0 * tileWidth, 1.0 * tileHeight};
}

Vec2 Tileset::objectAnchor(Orientation orientation) const {
  if (objectAlignment == "unspecified") return {orientation == Orientation::isometric ? 0.5 : 0, 1};
  const auto share = [](bool first, bool last) { return first ? 0 : last ? 1 : 0.5; };
  return {share(objectAlignment.ends_with("left"), objectAlignment.ends_with("right")),
          share(objectAlignment.starts_with("top"), objectAlignment.starts_with("bottom"))};
}

Tileset readTileset(const JsonView& document, const std::string& source, const std::string& folder) {
  Tileset tileset{source, document.textOr("name")};
  tileset.image = imageIn(document, folder);
  readSheet(tileset, document);
  tileset.objectAlignment = document.textOr("objectalignment", "unspecified");
  if (const auto offset = document.find("tileoffset")) {
    tileset.offset = {offset->integerOr("x", -kMaxTilePixels, kMaxTilePixels),
                      offset->integerOr("y", -kMaxTilePixels, kMaxTilePixels)};
  }
  tileset.grid = {Orientation::orthogonal, tileset.tileWidth, tileset.tileHeight};
  if (const auto grid = document.find("grid"); grid && grid->textOr("orientation") == "isometric") {
    tileset.grid = {Orientation::isometric, grid->at("width").integer(1, kMaxTilePixels),
                    grid->at("height").integer(1, kMaxTilePixels)};
  }
  if (const auto allowed = document.find("transformations")) {
    tileset.flipsAcross = allowed->flagOr("hflip");
    tileset.flipsDown = allowed->flagOr("vflip");
    tileset.rotates = allowed->flagOr("rotate");
    tileset.prefersUntransformed = allowed->flagOr("preferuntransformed");
  }
  for (const JsonView& set : document.itemsAt("wangsets")) tileset.wangSets.push_back(readWangSet(set));
  readTiles(tileset, document, folder);
  return tileset;
}

std::optional<bool> saysBlocked(const Json& properties) {
  constexpr std::array<std::pair<std::string_view, bool>, 7> kBlocksIf{{{"passable", false},
                                                                        {"walkable", false},
                                                                        {"blocks", true},
                                                                        {"blocked", true},
                                                                        {"solid", true},
                                                                        {"collides", true},
                                                                        {"collision", true}}};
  for (const auto& [word, blocking] : kBlocksIf) {
    for (const auto& [name, value] : *properties.as<Json::Object>()) {
      if (lowerCase(name) != word) continue;
      // Properties had no types before Tiled 0.16, and are strings unless the author chooses one.
      const std::string* text = value.as<std::string>();
      const std::string said = text != nullptr ? lowerCase(trimmed(*text)) : toText(value, JsonLayout::line);
      if (said == "true" || said == "1") return blocking;
      if (said == "false" || said == "0") return !blocking;
    }
  }
  return std::nullopt;
}

}  // namespace mapgen::tiled
