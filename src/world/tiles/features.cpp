#include <numeric>

#include "core/math.hpp"
#include "geometry/field.hpp"
#include "world/tiles/habitats.hpp"

namespace mapgen::world {
namespace {

bool isBare(const Tile& tile) { return !tile.feature.valid(); }

void placeWonders(const TileScene& scene, const HabitatIndex& index, Stream stream, PerTile<Tile>& tiles) {
  constexpr int kSpacing = 8;
  constexpr int kTries = 20;
  const Tables& tables = scene.tables();
  std::vector<FeatureId> wonders;
  for (const FeatureId id : IdRange<FeatureId>(static_cast<int>(tables.features.size()))) {
    if (tables[id].wonder) wonders.push_back(id);
  }
  Random random(stream);
  random.shuffle(wonders);
  int left = roundToInt(scene.settings.wonders * scene.frame.scale / std::sqrt(scene.symmetry().order()));
  const auto hasWonder = [&](const Tile& tile) {
    return tile.feature.valid() && tables[tile.feature].wonder;
  };
  for (auto id = wonders.begin(); id != wonders.end() && left > 0; ++id) {
    const std::vector<TileId> sites = index.find(tables[*id].habitat, isBare);
    for (int tries = 0; tries < kTries && !sites.empty(); ++tries) {
      const TileId site = random.pick(sites);
      if (isCrowded(scene, tiles, site, kSpacing - 1, hasWonder)) continue;
      scene.changeOrbit(tiles, site, [&](Tile& image) { image.feature = *id; });
      --left;
      break;
    }
  }
}

/// Ranks the habitat by noise, which makes patches, and takes the top of it.
void spreadFeature(const TileScene& scene, const HabitatIndex& index, FeatureId id, Stream stream,
                   PerTile<Tile>& tiles) {
  const FeatureType& feature = scene.tables()[id];
  const bool lone = feature.patchTiles == 0;
  const Noise patches = noiseOver(
      scene.frame.space, stream, std::max(1.0, 1.5 * feature.patchTiles * std::sqrt(scene.frame.scale)), 2.5);
  std::vector<Scored<TileId>> sites;
  for (const TileId tile : index.find(feature.habitat, isBare)) {
    const double score = lone || feature.cover == 1 ? stream.at(tile.index()).unit()
                                                    : noiseAt(patches, scene.grid(), scene.symmetry(), tile);
    sites.push_back({static_cast<float>(score), tile});
  }
  if (feature.cover < 1) sortBestFirst(sites);
  int left = roundToInt(static_cast<double>(sites.size()) * feature.cover);
  for (auto site = sites.begin(); site != sites.end() && left > 0; ++site) {
    if (lone && isCrowded(scene, tiles, site->id, 1, [id](const Tile& near) { return near.feature == id; }))
      continue;
    scene.changeOrbit(tiles, site->id, [id](Tile& image) { image.feature = id; });
    --left;
  }
}

}  // namespace

void placeFeatures(const TileScene& scene, Stream stream, PerTile<Tile>& tiles) {
  const HabitatIndex index(scene, tiles);
  placeWonders(scene, index, stream.named("wonders"), tiles);
  for (const FeatureId id : IdRange<FeatureId>(static_cast<int>(scene.tables().features.size()))) {
    if (!scene.tables()[id].wonder)
      spreadFeature(scene, index, id, stream.named(scene.tables()[id].id), tiles);
  }
}

}  // namespace mapgen::world
