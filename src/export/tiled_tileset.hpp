#pragma once

#include "export/exporter.hpp"
#include "export/losses.hpp"
#include "export/tiled_art.hpp"

namespace mapgen {

/// An object's members as Tiled's typed properties. Lists and objects become their JSON text.
Json tiledProperties(const Json& object);

/// Our sprites as a Tiled tileset, followed by the user's own if the mapping names one.
class TiledTilesets {
 public:
  TiledTilesets(const ExportJob& job, const TileSprites& art, const TileMetrics& metrics, Losses& losses);

  /// The global tile id of each of a layer's choices; 0 for none.
  std::vector<std::int32_t> globalIds(const SpriteLayer& layer) const;
  Json toJson() const;
  ExportedFile image() const;

 private:
  void addLayer(const SpriteLayer& layer, int firstOwnId, Losses& losses);
  Coord cellOf(std::size_t index) const;

  const ExportJob& job_;
  TileMetrics metrics_;
  std::string imageName_;
  int columns_ = 1;
  int rows_ = 1;
  std::vector<const Image*> images_;
  Json tiles_ = Json::list();
  std::map<const SpriteLayer*, std::vector<std::int32_t>> ids_;
};

}  // namespace mapgen
