#include "endless/tilesets/sample.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/format.hpp"
#include "core/text.hpp"
#include "endless/tilesets/tiled_tiles.hpp"

namespace mapgen::endless {
namespace {

/// Some layers of a map, read a cell at a time.
class Stacks {
 public:
  Stacks(const tiled::PaintedMap& map, const std::string& names) : map_(map) {
    requireSquares(map);
    std::vector<std::string> known;
    known.reserve(map.layers.size());
    for (const tiled::TileLayer& layer : map.layers) known.push_back(layer.name);
    std::set<std::string_view> wanted;
    for (const std::string_view name : names.empty() ? std::vector<std::string_view>() : split(names, ',')) {
      wanted.insert(trimmed(name));
      if (map.findLayer(trimmed(name)) == nullptr)
        refuse("{}: there is no tile layer {}; {}", map.source, inQuotes(name), suggestName(name, known));
    }
    for (int index = 0; index < std::ssize(map.layers); ++index) {
      if (wanted.empty() ? map.layers[index].visible : wanted.contains(known[index]))
        layers_.push_back(index);
    }
  }

  Area area() const { return {0, 0, map_.width, map_.height}; }

  std::vector<LayerCell> at(Point place) const {
    std::vector<LayerCell> cells;
    for (const int layer : layers_) {
      if (const auto cell =
              map_.cell(map_.layers[layer], {static_cast<int>(place.x), static_cast<int>(place.y)}))
        cells.push_back({layer, *cell});
    }
    return cells;
  }

  /// "12+40 1", or with the names of their tilesets "ground:12+props:40 1".
  std::string idOf(std::span<const LayerCell> cells, bool named) const {
    std::vector<std::string> parts;
    for (const auto& [layer, cell] : cells)
      parts.push_back((named ? nameOf(cell.tileset) + ":" : "") + idOfCell(cell));
    return parts.empty() ? std::string(kEmptyTileId) : joined(parts, "+");
  }

  std::string layerNames() const {
    std::vector<std::string> names;
    names.reserve(layers_.size());
    for (const int layer : layers_) names.push_back(inQuotes(map_.layers[layer].name));
    return joined(names);
  }

 private:
  std::string nameOf(int tileset) const {
    const std::string& name = map_.tilesets[tileset].name;
    const auto same = [&](const tiled::Tileset& other) { return other.name == name; };
    const auto earlier = std::count_if(map_.tilesets.begin(), map_.tilesets.begin() + tileset, same);
    return earlier == 0 ? name : formatted("{}#{}", name, earlier + 1);
  }

  const tiled::PaintedMap& map_;
  std::vector<int> layers_;
};

struct PaintedPart {
  Area area;  ///< without the bare canvas around it
  bool severalTilesets = false;
};

PaintedPart paintedPart(const Stacks& stacks) {
  Point low{stacks.area().width, stacks.area().height};
  Point high{-1, -1};
  std::set<int> tilesets;
  stacks.area().forEach([&](Point at) {
    for (const LayerCell& own : stacks.at(at)) {
      tilesets.insert(own.cell.tileset);
      low = {std::min(low.x, at.x), std::min(low.y, at.y)};
      high = {std::max(high.x, at.x), std::max(high.y, at.y)};
    }
  });
  return {{low.x, low.y, static_cast<int>(high.x - low.x) + 1, static_cast<int>(high.y - low.y) + 1},
          tilesets.size() > 1};
}

/// An upper tile has the last word, so a bridge over water can be walked.
Tile tileOfStack(const tiled::PaintedMap& sample, std::span<const LayerCell> cells, const std::string& id) {
  if (cells.empty()) return emptyTile();
  Tile tile{{id, "", colourOfName(id)}};
  for (const LayerCell& own : cells) {
    const tiled::TileInfo& info = sample.tile(own.cell);
    if (const std::optional<bool> blocked = blocks(info)) tile.passable = !*blocked;
    if (!info.type.empty()) tile.groups.push_back(info.type);
  }
  tile.legend.name = tile.groups.empty() ? "Tile " + id : joined(tile.groups, " and ");
  if (!tile.groups.empty()) tile.legend.properties.set("terrain", lowerCase(tile.groups.front()));
  recordCells(tile.legend, cells);
  return tile;
}

void fitAsPainted(Tileset& tileset, const TilePatch& tiles) {
  const std::size_t count = tileset.tiles.size();
  for (const int side : {kEast, kSouth}) {
    tileset.fitting[side].resize(count * count);
    tiles.area.forEach([&](Point at) {
      if (tiles.area.contains(at + kSteps[side]))
        tileset.fitting[side][tiles[at] * count + tiles[at + kSteps[side]]] = 1;
    });
  }
}

}  // namespace

Tileset learnTileset(const tiled::PaintedMap& sample, const std::string& layers) {
  const Stacks stacks(sample, layers);
  const auto [area, named] = paintedPart(stacks);
  if (area.width < 2 || area.height < 2) {
    refuse("{}: a sample is a Tiled map with at least 2x2 tiles painted on its visible layers{}",
           sample.source,
           sample.width == 0 && sample.layers.empty() ? "; give a tileset with --tileset" : "");
  }
  Tileset tileset{sample.source};
  TilePatch tiles(area);
  std::map<std::string, TileIndex> known;
  area.forEach([&, withNames = named](Point at) {
    const std::vector<LayerCell> cells = stacks.at(at);
    const auto [entry, fresh] =
        known.try_emplace(stacks.idOf(cells, withNames), static_cast<TileIndex>(known.size()));
    if (known.size() > kMaxTiles) {
      refuse(
          "{}: more than {} different tiles, counting each stack of them, which is the limit; paint a "
          "smaller sample, or choose among its layers with --subset. It has {}",
          sample.source, kMaxTiles, stacks.layerNames());
    }
    if (fresh) tileset.tiles.emplace_back(tileOfStack(sample, cells, entry->first)).weight = 0;
    tiles[at] = entry->second;
    ++tileset.tiles[entry->second].weight;
  });
  fitAsPainted(tileset, tiles);
  return tileset;
}

std::optional<std::string> learntId(const Tileset& tileset, const tiled::PaintedMap& map, Coord at) {
  const Stacks stacks(map, {});
  const std::vector<LayerCell> cells = stacks.at({at.x, at.y});
  for (const bool named : {true, false}) {
    if (std::string id = stacks.idOf(cells, named); !cells.empty() && tileset.find(id) != kNoTile) return id;
  }
  return std::nullopt;
}

}  // namespace mapgen::endless
