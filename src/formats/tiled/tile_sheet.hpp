#pragma once

#include <string>
#include <vector>

#include "formats/tiled/sprites.hpp"

namespace mapgen {

/// An object's members as Tiled's typed properties. Lists and objects become their JSON text. Of two with one
/// name, the first counts.
Json tiledProperties(const Json& object);

/// Our sprites as a Tiled tileset. It borrows their images.
class SpriteSheet {
 public:
  SpriteSheet(const CellShape& shape, std::string imageName)
      : shape_(shape), imageName_(std::move(imageName)) {}

  /// Returns the tile's id. `name` replaces the sprite's own unless it is empty.
  int add(const SpriteLayer& layer, const Sprite& sprite, const std::string& name);
  bool empty() const { return images_.empty(); }
  /// The number of tiles in the sheet, including the unused cells of its last row.
  int tileCount() const;
  Json toJson() const;
  ExportedFile image() const;

 private:
  struct Arrangement {
    int columns = 1;
    int rows = 1;
    int bleed = 0;  ///< how often each tile's edge is repeated around it
    Coord cell;     ///< in pixels, with the bleed
  };
  Arrangement arrange() const;

  const CellShape& shape_;
  std::string imageName_;
  std::vector<const Image*> images_;
  Json tiles_ = Json::list();
};

}  // namespace mapgen
