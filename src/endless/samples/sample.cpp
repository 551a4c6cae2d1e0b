#include "endless/samples/sample.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "endless/tilesets/tiled_tiles.hpp"

namespace mapgen::endless {
namespace {

/// Some layers of a map, read a cell at a time.
class Stacks {
 public:
  Stacks(const tiled::PaintedMap& map, const std::string& names) : map_(map) {
    requireSquares(map);
    const std::vector<std::string> known = transformed(map.layers, &tiled::TileLayer::name);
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

  std::string layerNames() const {
    return joined(transformed(layers_, [&](int layer) { return inQuotes(map_.layers[layer].name); }));
  }

 private:
  const tiled::PaintedMap& map_;
  std::vector<int> layers_;
};

struct PaintedPart {
  Area area;           ///< without the bare canvas around it
  int onlySheet = -1;  ///< if it is painted with one tileset
};

PaintedPart paintedPart(const Stacks& stacks) {
  Area bounds;
  std::set<int> tilesets;
  stacks.area().forEach([&](Point at) {
    for (const LayerCell& own : stacks.at(at)) {
      tilesets.insert(own.cell.tileset);
      bounds = bounds.joinedWith(Area::around(at, 0));
    }
  });
  return {bounds, tilesets.size() == 1 ? *tilesets.begin() : -1};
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

Sample readSample(const tiled::PaintedMap& sample, const std::string& layers) {
  const Stacks stacks(sample, layers);
  const auto [area, onlySheet] = paintedPart(stacks);
  if (area.width < 2 || area.height < 2) {
    refuse("{}: a sample is a Tiled map with at least 2x2 tiles painted on its visible layers{}",
           sample.source,
           sample.width == 0 && sample.layers.empty() ? "; give a tileset with --tileset" : "");
  }
  Tileset tileset{sample.source};
  tileset.plainSheet = onlySheet;
  tileset.sampleArea = area.count();
  const auto isPicture = [](const tiled::PaintedObject& object) { return object.tile.has_value(); };
  if (const auto unread = std::ranges::count_if(sample.objects, isPicture); unread > 0) {
    tileset.warnings.push_back(
        formatted("the sample's object layers are not read, so the tiles on them ({}) never appear; paint "
                  "them on a tile layer",
                  unread));
  }
  TilePatch tiles(area);
  std::map<std::string, TileIndex> known;
  area.forEach([&](Point at) {
    const std::vector<LayerCell> cells = stacks.at(at);
    const auto [entry, fresh] =
        known.try_emplace(idOfStack(sample, cells, tileset.plainSheet), static_cast<TileIndex>(known.size()));
    if (known.size() > kMaxTiles) {
      refuse(
          "{}: more than {} different tiles, counting each stack of them, which is the limit; paint a "
          "smaller sample, or choose among its layers with --subset. It has {}",
          sample.source, kMaxTiles, stacks.layerNames());
    }
    if (fresh) tileset.tiles.emplace_back(tileOfStack(sample, cells, tileset.plainSheet)).weight = 0;
    tiles[at] = entry->second;
    ++tileset.tiles[entry->second].weight;
  });
  fitAsPainted(tileset, tiles);
  return {std::move(tileset), std::move(tiles)};
}

std::optional<std::string> learntId(const Tileset& tileset, const tiled::PaintedMap& map, Coord at) {
  const Stacks stacks(map, {});
  const std::vector<LayerCell> cells = stacks.at({at.x, at.y});
  if (cells.empty()) return std::nullopt;
  for (const int plainSheet : {-1, cells.front().cell.tileset}) {
    if (std::string id = idOfStack(map, cells, plainSheet); tileset.find(id) != kNoTile) return id;
  }
  return std::nullopt;
}

}  // namespace mapgen::endless
