#pragma once

#include <map>
#include <string>
#include <vector>

#include "formats/tiled/cell_shape.hpp"
#include "render/canvas/painter.hpp"
#include "render/endless/tile_art.hpp"

namespace mapgen {

struct Sprite {
  std::string id;
  std::vector<std::string> keys;  ///< by which a mapping may call it, best first
  Image image;
  Json properties = Json::object();
  const LegendEntry* entry = nullptr;
  std::optional<tiled::Cell> painted;  ///< in place of an image: a tile of those that the map was made from
};

enum class LayerForm : std::uint8_t { tiles, obstacles, sites };

struct SpriteLayer {
  std::string name;
  std::string table;  ///< in a mapping
  std::vector<Sprite> sprites;
  std::vector<std::int32_t> choices;  ///< an index of a sprite or -1, for each tile, obstacle or site
  LayerForm form = LayerForm::tiles;
  bool visible = true;
  double opacity = 1;
};

/// The layers of a map, from the bottom up. `art` is that of an endless map. With `painted`, its tiles are
/// those of its Tiled tilesets, and not drawn.
std::vector<SpriteLayer> drawSprites(const Map& map, const CellShape& shape, const endless::TileArt* art,
                                     bool painted);

/// Rivers through tiles or along their sides, and roads.
SpriteLayer riverSprites(const Map& map, const CellShape& shape);
SpriteLayer roadSprites(const Map& map, const CellShape& shape);

/// `draw` has the middle of the cell at 0,0.
Image paintSprite(const CellShape& shape, const Painter::Drawing& draw);

/// The index of the sprite for a key. The sprite is made when the key first comes up.
template <class Key, class Make>
int spriteIndex(SpriteLayer& layer, std::map<Key, int>& known, const Key& key, Make make) {
  const auto [entry, fresh] = known.try_emplace(key, static_cast<int>(layer.sprites.size()));
  if (fresh) layer.sprites.push_back(make());
  return entry->second;
}

}  // namespace mapgen
