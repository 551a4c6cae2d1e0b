#include "formats/tiled/files/painted_map.hpp"

#include <algorithm>

#include "core/encoding.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "formats/tiled/files/document.hpp"
#include "mapgen/core/limits.hpp"

namespace mapgen::tiled {
namespace {

constexpr std::int64_t kMaxCellsInAllLayers = 8 * limits::kMapTiles;
constexpr int kFarthestCell = 1 << 29;

std::optional<Cell> cellOf(const std::vector<Tileset>& tilesets, std::uint32_t globalId) {
  const auto id = static_cast<int>(globalId & kTileIdMask);
  for (int index = static_cast<int>(tilesets.size()) - 1; id != 0 && index >= 0; --index) {
    if (tilesets[index].firstId <= id)
      return Cell{index, id - tilesets[index].firstId, transformOf(globalId)};
  }
  return std::nullopt;
}

double numberOr(const JsonView& owner, std::string_view key, double fallback = 0) {
  const std::optional<JsonView> given = owner.find(key);
  return given ? given->number(-kFarthestCell, kFarthestCell) : fallback;
}

Layout readLayout(const JsonView& document) {
  Layout layout;
  if (const auto given = document.find("orientation"))
    layout.orientation = static_cast<Orientation>(given->choice(kOrientationNames));
  const int least = layout.staggers() ? 2 : 1;
  layout.width = document.at("tilewidth").integer(least, kMaxTilePixels);
  layout.height = document.at("tileheight").integer(least, kMaxTilePixels);
  if (layout.orientation == Orientation::hexagonal)
    layout.side = document.integerOr("hexsidelength", 0, kMaxTilePixels);
  layout.staggersColumns = layout.staggers() && document.textOr("staggeraxis") == "x";
  layout.staggersEven = layout.staggers() && document.textOr("staggerindex") == "even";
  return layout;
}

/// What a layer takes from the groups around it.
struct Inherited {
  bool visible = true;
  double opacity = 1;
  Vec2 offset;
};

/// A rectangle of one layer's cells.
struct Chunk {
  std::size_t layer = 0;
  Coord corner;
  int width = 0;
  std::vector<std::uint32_t> ids;

  Coord place(std::size_t index) const {
    return {corner.x + static_cast<int>(index % width), corner.y + static_cast<int>(index / width)};
  }
};

class MapReader {
 public:
  MapReader(const JsonView& document, PaintedMap& map) : document_(document), map_(map) {}

  void readLayers(const JsonView& owner, const Inherited& outer) {
    for (const JsonView& layer : owner.itemsAt("layers")) {
      const Inherited own{outer.visible && layer.flagOr("visible", true),
                          outer.opacity * std::clamp(numberOr(layer, "opacity", 1), 0.0, 1.0),
                          outer.offset + Vec2{numberOr(layer, "offsetx"), numberOr(layer, "offsety")}};
      const std::string type = layer.at("type").text();
      if (type == "group") readLayers(layer, own);
      if (type == "tilelayer") readTileLayer(layer, own);
      if (type != "objectgroup") continue;
      for (const JsonView& object : layer.itemsAt("objects")) readObject(object, layer.textOr("name"), own);
    }
  }

  /// Lays the chunks into layers of one size.
  void finish() {
    if (document_.flagOr("infinite")) {
      measurePainted();
    } else {
      map_.width = document_.at("width").integer(1, limits::kMapSide);
      map_.height = document_.at("height").integer(1, limits::kMapSide);
    }
    const std::int64_t cells = std::int64_t{map_.width} * map_.height;
    checkSize(document_, cells, cells * std::ssize(map_.layers));
    for (TileLayer& layer : map_.layers) layer.globalIds.resize(cells);
    for (const Chunk& chunk : chunks_) {
      for (std::size_t index = 0; index < chunk.ids.size(); ++index) {
        const Coord at = fromOrigin(chunk.place(index));
        if (chunk.ids[index] != 0 && at.x >= 0 && at.x < map_.width && at.y >= 0 && at.y < map_.height)
          map_.layers[chunk.layer].globalIds[at.y * map_.width + at.x] = chunk.ids[index];
      }
    }
    for (PaintedObject& object : map_.objects) object.at = fromOrigin(object.at);
  }

 private:
  Coord fromOrigin(Coord at) const { return {at.x - map_.origin.x, at.y - map_.origin.y}; }

  static void checkSize(const JsonView& place, std::int64_t inLayer, std::int64_t inAll) {
    if (inLayer > limits::kMapTiles || inAll > kMaxCellsInAllLayers) {
      place.fail(formatted("more than {} cells in a layer or {} in all, which is the limit; crop the map",
                           limits::kMapTiles, kMaxCellsInAllLayers));
    }
  }

  void measurePainted() {
    Coord low{JsonView::kHighest, JsonView::kHighest};
    Coord high{JsonView::kLowest, JsonView::kLowest};
    for (const Chunk& chunk : chunks_) {
      for (std::size_t index = 0; index < chunk.ids.size(); ++index) {
        if (chunk.ids[index] == 0) continue;
        const Coord at = chunk.place(index);
        low = {std::min(low.x, at.x), std::min(low.y, at.y)};
        high = {std::max(high.x, at.x), std::max(high.y, at.y)};
      }
    }
    if (high.x < low.x) return;
    map_.origin = low;
    map_.width = high.x - low.x + 1;
    map_.height = high.y - low.y + 1;
    if (std::max(map_.width, map_.height) > limits::kMapSide)
      document_.fail(formatted("its tiles lie more than {} apart, which is the limit", limits::kMapSide));
  }

  std::optional<Cell> checkedCell(std::uint32_t globalId, const JsonView& place, Coord at) const {
    const std::optional<Cell> cell = cellOf(map_.tilesets, globalId);
    if ((globalId & kTileIdMask) != 0 && (!cell || !map_.tilesets[cell->tileset].has(cell->id))) {
      place.fail(
          formatted("the tile at {},{} is number {}, which no tileset of the map has; paint over it in Tiled",
                    at.x, at.y, globalId & kTileIdMask));
    }
    return cell;
  }

  void readChunk(const JsonView& source, const JsonView& layer, const JsonView& sized) {
    const auto start = [&](std::string_view key) {
      return source.integerOr(key, -kFarthestCell, kFarthestCell);
    };
    Chunk chunk{
        map_.layers.size() - 1, {start("x"), start("y")}, sized.at("width").integer(1, limits::kMapSide)};
    const std::int64_t count = std::int64_t{chunk.width} * sized.at("height").integer(1, limits::kMapSide);
    cellsRead_ += count;
    checkSize(source, count, cellsRead_);
    const JsonView data = source.at("data");
    chunk.ids = readLayerData(data, layer, count);
    for (std::size_t index = 0; index < chunk.ids.size(); ++index)
      checkedCell(chunk.ids[index], data, chunk.place(index));
    chunks_.push_back(std::move(chunk));
  }

  void readTileLayer(const JsonView& layer, const Inherited& own) {
    map_.layers.push_back({layer.textOr("name"), own.visible, own.opacity, propertiesOf(layer)});
    for (const JsonView& chunk : layer.itemsAt("chunks")) readChunk(chunk, layer, chunk);
    if (!document_.flagOr("infinite") && !layer.find("chunks"))
      readChunk(layer, layer, layer.find("width") ? layer : document_);
  }

  /// From an object's position to the middle of its bottom edge.
  Vec2 towardsFoot(const std::optional<Cell>& tile, Vec2 size) const {
    if (!tile) return {size.x / 2, size.y};
    const Vec2 anchor = map_.tilesets[tile->tileset].objectAnchor(map_.layout.orientation);
    return map_.layout.positionOf({size.x * (0.5 - anchor.x), size.y * (1 - anchor.y)});
  }

  /// From an object's position to its middle, or for a tile to the middle of the cell that it stands on.
  Vec2 towardsMiddle(const std::optional<Cell>& tile, Vec2 size) const {
    if (!tile) return size * 0.5;
    const double rise = size.y > 0 ? std::min<double>(size.y, map_.layout.height) : map_.layout.height;
    return towardsFoot(tile, size) - map_.layout.positionOf({0, rise / 2});
  }

  void readObject(const JsonView& source, std::string layer, const Inherited& inherited) {
    PaintedObject object{source.where(), std::move(layer), source.textOr("name"), typeOf(source)};
    object.properties = propertiesOf(source);
    const Vec2 position{numberOr(source, "x"), numberOr(source, "y")};
    if (const auto id = source.find("gid"))
      object.tile = checkedCell(static_cast<std::uint32_t>(id->number(0, 0xffffffff)), *id,
                                map_.layout.cellAt(position));
    if (object.type.empty() && object.tile) object.type = map_.tile(*object.tile).type;
    const Vec2 size{numberOr(source, "width"), numberOr(source, "height")};
    const Vec2 shifted = position + map_.layout.positionOf(inherited.offset);
    const Vec2 middle = shifted + towardsMiddle(object.tile, size);
    const Vec2 foot = shifted + towardsFoot(object.tile, size);
    const auto near = [](double pixels) { return std::clamp<double>(pixels, -kFarthestCell, kFarthestCell); };
    object.at = map_.layout.cellAt({near(middle.x), near(middle.y)});
    object.foot = {near(foot.x), near(foot.y)};
    object.visible = source.flagOr("visible", true);
    object.layerVisible = inherited.visible;
    map_.objects.push_back(std::move(object));
  }

  const JsonView& document_;
  PaintedMap& map_;
  std::vector<Chunk> chunks_;
  std::int64_t cellsRead_ = 0;
};

}  // namespace

std::optional<Cell> PaintedMap::cell(const TileLayer& layer, Coord at) const {
  if (at.x < 0 || at.x >= width || at.y < 0 || at.y >= height) return std::nullopt;
  return cellOf(tilesets, layer.globalIds[at.y * width + at.x]);
}

const TileLayer* PaintedMap::findLayer(std::string_view name) const {
  return findBy(layers, name, &TileLayer::name);
}

bool looksLikeMap(const InputFile& file) {
  try {
    const std::string text = decodeText(file.bytes, file.location);
    if (isXml(text)) return text.find("<map") != std::string::npos;
    return text.find("\"tilewidth\"") != std::string::npos && text.find("\"layers\"") != std::string::npos;
  } catch (const InputError&) {
    return false;
  }
}

Tileset openTileset(const std::string& name, const JsonView& place, const InputFile& file,
                    FileSource& files) {
  const std::string location = (pathOf(file.location).parent_path() / pathOf(name)).string();
  std::optional<std::string> bytes = files.companion(file, name);
  if (!bytes) {
    place.fail(formatted("the tileset {} is not there (sought as {}); put it there, or correct the name",
                         inQuotes(name), location));
  }
  const Json document = readDocument({{}, location, std::move(*bytes)});
  if (!isTilesetDocument(document))
    place.fail(formatted("{} is not a Tiled tileset (.tsx or .tsj)", location));
  Tileset tileset = readTileset(JsonView(document), location, pathOf(name).parent_path().generic_string());
  tileset.file = name;
  return tileset;
}

PaintedMap readMap(const InputFile& file, FileSource& files) {
  return readMap(readDocument(file), file, files);
}

PaintedMap readMap(const Json& document, const InputFile& file, FileSource& files) {
  if (!isMapDocument(document))
    refuse("{}: this is not a Tiled map; expected a .tmx or .tmj file", file.location);
  const JsonView source(document);
  PaintedMap map{file.location, readLayout(source)};
  map.properties = propertiesOf(source);
  for (const JsonView& entry : source.itemsAt("tilesets")) {
    const std::optional<JsonView> name = entry.find("source");
    Tileset tileset =
        name ? openTileset(name->text(), *name, file, files) : readTileset(entry, file.location);
    tileset.firstId =
        entry.at("firstgid").integer(map.tilesets.empty() ? 1 : map.tilesets.back().firstId, kTileIdMask);
    tileset.insideMap = !name;
    map.tilesets.push_back(std::move(tileset));
  }
  MapReader reader(source, map);
  reader.readLayers(source, {});
  reader.finish();
  return map;
}

}  // namespace mapgen::tiled
