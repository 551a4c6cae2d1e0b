#include "world/6_tiles/habitats.hpp"

#include <algorithm>

#include "core/math.hpp"
#include "geometry/field.hpp"
#include "geometry/routes.hpp"

namespace mapgen::world {

void coverInPatches(const TileScene& scene, const std::vector<TileId>& habitat, Patches patches,
                    Stream stream, const std::function<bool(TileId)>& isTaken,
                    const std::function<void(TileId)>& take) {
  constexpr double kWavelengthPerWidth = 1.5;
  constexpr double kFinestTiles = 2.5;
  const bool lone = patches.tiles == 0;
  // A large map's wide patches would be slabs, so their edges fray into copses and clearings.
  const double roughness = 0.9 - 0.4 / std::max(1.0, scene.frame.scale);
  const double wavelength =
      std::max(1.0, kWavelengthPerWidth * patches.tiles * std::sqrt(scene.frame.localScale));
  const Noise noise = noiseOver(scene.frame.space, stream, wavelength, kFinestTiles, roughness);
  std::vector<Scored<TileId>> ranked;
  ranked.reserve(habitat.size());
  for (const TileId tile : habitat) {
    const double score = lone || patches.cover == 1 ? stream.at(tile.index()).unit()
                                                    : noiseAt(noise, scene.grid(), scene.symmetry(), tile);
    ranked.push_back({static_cast<float>(score), tile});
  }
  if (patches.cover < 1) sortBestFirst(ranked);
  int left = roundToInt(static_cast<double>(ranked.size()) * patches.cover);
  for (auto site = ranked.begin(); site != ranked.end() && left > 0; ++site) {
    const auto touches = [&](TileId next) {
      return isTaken(next) || scene.symmetry().leader(next) == site->id;
    };
    if (lone && countAround(scene.grid(), site->id, touches) > 0) continue;
    take(site->id);
    --left;
  }
}

}  // namespace mapgen::world
