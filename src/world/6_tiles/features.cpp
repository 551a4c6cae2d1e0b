#include "core/math.hpp"
#include "geometry/paths.hpp"
#include "world/6_tiles/habitats.hpp"

namespace mapgen::world {
namespace {

bool isBare(const Tile& tile) { return !tile.feature.valid(); }

void placeWonders(const TileScene& scene, const HabitatIndex& index, Stream stream, PerTile<Tile>& tiles) {
  constexpr int kSpacing = 8;
  constexpr int kTries = 20;
  const Tables& tables = scene.tables();
  std::vector<FeatureId> wonders =
      idsWhere(tables.featureIds(), [&](FeatureId id) { return tables[id].wonder && tables[id].cover > 0; });
  Random random(stream);
  random.shuffle(wonders);
  // Under a symmetry each comes in copies, and the nearest count that is not 0 stands in.
  const int wanted = wondersWanted(scene.frame, scene.settings);
  int left = wanted == 0 ? 0 : std::max(1, roundToInt(1.0 * wanted / scene.symmetry().order()));
  const auto hasWonder = [&](const Tile& tile) { return tables.isWonder(tile); };
  for (auto id = wonders.begin(); id != wonders.end() && left > 0; ++id) {
    const std::vector<TileId> sites = index.find(tables[*id].habitat, isBare);
    for (int tries = 0; tries < kTries && !sites.empty(); ++tries) {
      const TileId site = random.pick(sites);
      if (scene.symmetry().fixed(site) || isCrowded(scene, tiles, site, kSpacing - 1, hasWonder)) continue;
      scene.changeOrbit(tiles, site, [&](Tile& image) { image.feature = *id; });
      --left;
      break;
    }
  }
}

}  // namespace

int wondersWanted(const Frame& frame, const TileSettings& settings) {
  return settings.wonders == 0 ? 0 : std::max(1, roundToInt(settings.wonders * frame.scale));
}

void placeFeatures(const TileScene& scene, Stream stream, PerTile<Tile>& tiles) {
  const HabitatIndex index(scene, tiles);
  placeWonders(scene, index, stream.named("wonders"), tiles);
  for (const FeatureId id : scene.tables().featureIds()) {
    const FeatureType& feature = scene.tables()[id];
    if (feature.wonder) continue;
    coverInPatches(
        scene, index.find(feature.habitat, isBare), {feature.cover, feature.patchTiles},
        stream.named(feature.id), [&](TileId tile) { return tiles[tile].feature == id; },
        [&](TileId tile) { scene.changeOrbit(tiles, tile, [id](Tile& image) { image.feature = id; }); });
  }
}

}  // namespace mapgen::world
