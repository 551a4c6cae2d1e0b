#pragma once

#include <deque>
#include <string>

#include "formats/tiled/tilesets.hpp"
#include "mapgen/core/json.hpp"

namespace mapgen {

/// A map in Tiled's JSON format. It owns the tile data that the document borrows.
class TiledDocument {
 public:
  /// `origin` is where Tiled shows the map's first tile.
  TiledDocument(const Map& map, const CellShape& shape, const TiledTilesets& tilesets, Coord origin)
      : map_(map), shape_(shape), layout_(shape.layout()), tilesets_(tilesets), origin_(origin) {}

  void addLayer(const ChosenLayer& layer);
  void addStarts();
  /// A named point for each place of a world.
  void addPlaces();
  Json finish(Json tilesets);

 private:
  Json newLayer(std::string_view name, const char* type, bool visible, double opacity);
  void addTileLayer(const ChosenLayer& source);
  void addObjectLayer(std::string_view name, const char* colour, Json objects);
  Json keep(std::span<const std::uint32_t> ids);
  Json chunksOf(std::span<const std::uint32_t> ids);

  Coord placed(Coord at) const { return {origin_.x + at.x, origin_.y + at.y}; }
  Json newObject(std::string_view name, std::string_view type, Coord at, const Json& properties);
  void giveTile(Json& object, const tiled::Cell& cell, std::span<const Coord> footprint,
                Vec2 shift = {}) const;
  Json obstacleObject(const Obstacle& obstacle, const tiled::Cell& cell);
  Json siteObject(const Site& site, const tiled::Cell& cell);
  Json mapProperties() const;

  const Map& map_;
  const CellShape& shape_;
  const tiled::Layout& layout_;
  const TiledTilesets& tilesets_;
  Coord origin_;
  std::deque<std::vector<std::int32_t>> data_;
  Json layers_ = Json::list();
  int nextLayer_ = 1;
  int nextObject_ = 1;
};

/// One of our maps in Tiled's JSON format, as TMX.
std::string tiledJsonToTmx(const Json& map);

}  // namespace mapgen
