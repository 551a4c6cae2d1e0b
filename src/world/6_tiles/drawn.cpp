#include <algorithm>

#include "core/math.hpp"
#include "geometry/field.hpp"
#include "world/6_tiles/tiles.hpp"

// The steps of the tiles stage that follow a user's picture.
namespace mapgen::world {
namespace {

/// The terrain that a painted feature stands on: the climate's if that suits it, or else the first that does.
TerrainId terrainUnder(const Tables& tables, const FeatureType& feature, TerrainId natural) {
  if (feature.habitat.terrains.allows(natural.index())) return natural;
  const TerrainId first = tables.firstLandFor(feature);
  return first.valid() ? first : natural;
}

}  // namespace

void findHills(const TileScene& scene, const Drawing& drawing, double share, PerTile<Tile>& tiles) {
  constexpr float kLeastRuggedMetres = 15;
  std::vector<Scored<TileId>> rugged;
  int land = 0;
  for (const TileId tile : tiles.ids()) {
    const Tile& here = tiles[tile];
    if (scene.tables().isWater(here)) continue;
    ++land;
    if (here.relief == Relief::flat && !here.navigable && drawing.ruggedness[tile] >= kLeastRuggedMetres)
      rugged.push_back({drawing.ruggedness[tile], tile});
  }
  sortBestFirst(rugged);
  rugged.resize(std::min<std::size_t>(rugged.size(), roundToInt(land * share)));
  for (const Scored<TileId>& hill : rugged) tiles[hill.id].relief = Relief::hills;
}

void paintTiles(const Tables& tables, const Drawing& drawing, PerTile<Tile>& tiles) {
  for (const TileId tile : drawing.strokes.ids()) {
    const Stroke& stroke = drawing.strokes[tile];
    Tile& here = tiles[tile];
    if (tables.isWater(here)) continue;
    if (stroke.terrain.valid()) here.terrain = stroke.terrain;
    if (!stroke.feature.valid()) continue;
    here.feature = stroke.feature;
    here.terrain = terrainUnder(tables, tables[stroke.feature], here.terrain);
    if (!tables[stroke.feature].habitat.reliefs.allows(static_cast<int>(here.relief)))
      here.relief = Relief::flat;
  }
}

}  // namespace mapgen::world
