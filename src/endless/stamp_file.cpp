#include "endless/stamp_file.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "endless/samples/sample.hpp"
#include "endless/tilesets/tiled_tiles.hpp"

namespace mapgen::endless {
namespace {

class StampBuilder {
 public:
  StampBuilder(const InputFile& file, const Tileset& tileset, const Area& area) : tileset_(tileset) {
    if (area.width < 1 || area.height < 1 || std::max(area.width, area.height) > kLargestStampSide) {
      refuse("{}: the stamp is {}x{} tiles; each side must be 1 to {}", file.location, area.width,
             area.height, kLargestStampSide);
    }
    stamp_ = {file.location, TilePatch(area, kNoTile), VariantPatch(area, kAnyVariant)};
    for (int tile = 0; tile < tileset.count(); ++tile)
      tileOfId_.emplace(tileset.tiles[tile].legend.id, static_cast<TileIndex>(tile));
  }

  /// `cell` counts from the stamp's corner.
  void put(Coord cell, const std::string& id, std::optional<int> variant = {}) {
    const auto match = tileOfId_.find(id);
    if (match == tileOfId_.end()) {
      const auto known = transformed(tileset_.tiles, [](const Tile& tile) { return tile.legend.id; });
      refuse("{}: cell {},{}: this world has no tile {}; {}", stamp_.source, cell.x, cell.y, inQuotes(id),
             suggestName(id, known));
    }
    const auto looks = std::ssize(tileset_.tiles[match->second].variants);
    if (variant && *variant >= looks)
      refuse("{}: cell {},{}: the tile {} has only {} variants", stamp_.source, cell.x, cell.y, inQuotes(id),
             looks);
    const Point at{stamp_.tiles.area.x + cell.x, stamp_.tiles.area.y + cell.y};
    stamp_.tiles[at] = match->second;
    stamp_.variants[at] = static_cast<std::uint8_t>(variant.value_or(kAnyVariant));
  }

  Stamp finished() && {
    const std::vector<TileIndex>& tiles = stamp_.tiles.values;
    if (std::ranges::count(tiles, kNoTile) == std::ssize(tiles))
      refuse("{}: the stamp has no tiles; paint some", stamp_.source);
    return std::move(stamp_);
  }

 private:
  const Tileset& tileset_;
  std::map<std::string, TileIndex> tileOfId_;
  Stamp stamp_;
};

/// The topmost visible tile counts, unless a sample had that stack. A map that mapgen exported names its
/// tiles, and may have other layers too.
Stamp stampOfPainting(const InputFile& file, Point corner, const Tileset& tileset, FileSource& files) {
  const tiled::PaintedMap map = tiled::readMap(file, files);
  StampBuilder builder(file, tileset, {corner.x, corner.y, map.width, map.height});
  std::optional<int> plainSheet;  // whose tiles go by their bare numbers
  for (int index = 0; index < map.width * map.height; ++index) {
    const Coord at{index % map.width, index / map.width};
    for (auto layer = map.layers.rbegin(); layer != map.layers.rend(); ++layer) {
      const std::optional<tiled::Cell> cell = layer->visible ? map.cell(*layer, at) : std::nullopt;
      if (!cell) continue;
      const JsonView properties(map.tile(*cell).properties, file.location);
      const std::optional<JsonView> exported = properties.find("layer");
      if (exported && exported->json() != Json("tile")) continue;
      const int turned = cell->transform.number();
      if (!exported) {
        const std::string id = learntId(tileset, map, at).value_or(idOfCell(*cell));
        const bool isBare = id.find(':') == std::string::npos;
        if (isBare && std::exchange(plainSheet, cell->tileset).value_or(cell->tileset) != cell->tileset) {
          refuse("{}: cell {},{}: the tile is from a second tileset, {}; paint with the world's own alone",
                 file.location, at.x, at.y, inQuotes(map.tilesets[cell->tileset].name));
        }
        builder.put(at, id);
        break;
      }
      if (turned != 0) {
        refuse(
            "{}: cell {},{}: the tile is flipped or turned; paint with the tile of that orientation instead",
            file.location, at.x, at.y);
      }
      const std::optional<JsonView> variant = properties.find("variant");
      builder.put(at, properties.at("id").text(),
                  variant ? std::optional(variant->integer(0)) : std::nullopt);
      break;
    }
  }
  return std::move(builder).finished();
}

Stamp stampOfRows(const InputFile& file, const JsonView& source, Point corner, const Tileset& tileset) {
  source.allowKeys({"rows", "description"});
  const std::vector<JsonView> rows = source.at("rows").items();
  const int width = rows.empty() ? 0 : static_cast<int>(split(rows[0].text(), ',').size());
  StampBuilder builder(file, tileset, {corner.x, corner.y, width, static_cast<int>(rows.size())});
  for (int y = 0; y < std::ssize(rows); ++y) {
    const std::vector<std::string_view> cells = split(rows[y].text(), ',');
    if (std::ssize(cells) != width)
      rows[y].fail(
          formatted("this row has {} cells, but the first has {}; fill holes with *", cells.size(), width));
    for (int x = 0; x < width; ++x) {
      if (trimmed(cells[x]) != "*") builder.put({x, y}, std::string(trimmed(cells[x])));
    }
  }
  return std::move(builder).finished();
}

Stamp stampOfMap(const InputFile& file, const JsonView& source, Point corner, const Tileset& tileset) {
  const Area area{corner.x, corner.y, source.at("grid").at("width").integer(1),
                  source.at("grid").at("height").integer(1)};
  StampBuilder builder(file, tileset, area);
  const std::vector<JsonView> legend = source.at("legend").at("tile").items();
  const JsonView layers = source.at("layers");
  const std::vector<std::int32_t> tiles =
      layers.at("tile").column(area.count(), -1, static_cast<double>(legend.size()) - 1);
  const std::vector<std::int32_t> variants = layers.at("variant").column(area.count(), 0, kMaxVariants - 1);
  for (int index = 0; index < area.count(); ++index) {
    if (tiles[index] < 0) continue;
    builder.put({index % area.width, index / area.width}, legend[tiles[index]].at("id").text(),
                variants[index]);
  }
  return std::move(builder).finished();
}

}  // namespace

Stamp readStamp(const InputFile& file, Point corner, const Tileset& tileset, FileSource& files) {
  if (tiled::looksLikeMap(file)) return stampOfPainting(file, corner, tileset, files);
  const Json json = parseJson(file.bytes, file.location);
  if (json.find("rows") != nullptr) return stampOfRows(file, JsonView(json), corner, tileset);
  if (const Json* kind = json.find("kind");
      kind != nullptr && *kind == Json("endless") && json.find("layers") != nullptr)
    return stampOfMap(file, JsonView(json), corner, tileset);
  refuse(
      R"({}: this is not a stamp; give a Tiled map, an endless map.json, or {{"rows": ["grass, *", ...]}})",
      file.location);
}

}  // namespace mapgen::endless
