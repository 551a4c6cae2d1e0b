#pragma once

#include <string>
#include <vector>

#include "mapgen/core/image.hpp"
#include "mapgen/map/map.hpp"
#include "mapgen/preset/file_source.hpp"

namespace mapgen {

/// Tiled's grid, in pixels.
struct TileMetrics {
  int width = 0;
  int height = 0;
  int side = 0;  ///< the length of a hex's upright sides; 0 for squares

  int rowStep() const { return side == 0 ? height : (height + side) / 2; }
  Vec2 centre(Coord at) const {
    return {(at.x + (side != 0 && (at.y & 1) != 0 ? 1.0 : 0.5)) * width,
            1.0 * at.y * rowStep() + height / 2.0};
  }
};

struct Sprite {
  std::string id;
  int entry = -1;  ///< the index of its legend entry, if it has one
  Image image;
  Json properties = Json::object();
};

struct SpriteLayer {
  std::string name;
  std::vector<Sprite> sprites;
  std::vector<std::int32_t> choices;  ///< an index of a sprite or -1, for each tile or obstacle
  bool visible = true;
};

struct TileSprites {
  std::vector<SpriteLayer> layers;  ///< from the bottom up
  SpriteLayer obstacles;
};

int defaultTileWidth(const Map& map, FileSource& files);
TileSprites drawTileSprites(const Map& map, const TileMetrics& metrics, FileSource& files);

}  // namespace mapgen
