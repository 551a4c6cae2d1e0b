#include "world/tiles/wind.hpp"

#include "core/math.hpp"

namespace mapgen::world {

Winds::Winds(const TileScene& scene, const PerTile<Tile>& tiles, const PerTile<float>& latitude)
    : grid_(scene.grid()) {
  const auto drying =
      static_cast<float>(1 - portableExp(-1 / (scene.settings.climate.moistureReach * scene.frame.scale)));
  std::vector<Ground> ground(grid_.tileCount());
  for (const TileId tile : grid_.tiles()) {
    // Rainforest gives most of its rain back to the air.
    ground[slot(grid_.coord(tile))] = {static_cast<float>(std::max(0, tiles[tile].elevationMetres)),
                                       drying * std::min(1.0F, 0.3F + latitude[tile] / 25),
                                       scene.hexes[tile].surface == Surface::land};
  }
  westerly_ = blow(scene, ground, 1);
  easterly_ = blow(scene, ground, -1);
}

inline int Winds::wrappedSlot(Coord at) const {
  if (at.x >= 0 && at.x < grid_.width() && at.y >= 0 && at.y < grid_.height()) return slot(at);
  const TileId tile = grid_.at(at);
  return tile.valid() ? slot(grid_.coord(tile)) : -1;
}

/// Blows from west to east (+1) or back (-1). Each tile mixes the air of its three upwind neighbours, so that
/// a shadow spreads as it goes and leaves no stripe along the row.
std::vector<Arrival> Winds::blow(const TileScene& scene, const std::vector<Ground>& ground,
                                 int heading) const {
  struct Air {
    float moisture = 1;
    float heightMetres = 0;  ///< of the ground that it has just left
  };
  const auto wetting = static_cast<float>(1 - portableExp(-1 / (2.5 * scene.frame.scale)));
  const auto wringing = static_cast<float>(0.25 * scene.settings.climate.rainShadow);
  const std::array<Axial, 3> upwind = heading > 0 ? std::array<Axial, 3>{{{-1, 0}, {-1, 1}, {0, -1}}}
                                                  : std::array<Axial, 3>{{{1, 0}, {0, 1}, {1, -1}}};
  std::vector<Air> leaving(ground.size());
  std::vector<Arrival> arrivals(ground.size());
  const auto cross = [&](Coord at) {
    const auto [height, loss, land] = ground[slot(at)];
    const Axial here = toAxial(at);
    Air air{0, 0};
    for (const Axial offset : upwind) {
      const int from = wrappedSlot(toCoord({here.q + offset.q, here.r + offset.r}));
      const Air source = from >= 0 ? leaving[from] : Air{0.8F, height};
      air = {air.moisture + source.moisture / 3, air.heightMetres + source.heightMetres / 3};
    }
    const float lift = std::max(0.0F, height - air.heightMetres) / 1000;
    arrivals[slot(at)] = {air.moisture, lift};
    leaving[slot(at)] = {land ? air.moisture * (1 - loss) / (1 + wringing * lift * (0.5F + lift))
                              : air.moisture + (1 - air.moisture) * wetting,
                         height};
  };
  // Around a wrap, a running start brings the air to the first column as it would really arrive.
  const int runUp = grid_.wrapsX() ? grid_.width() / 2 : 0;
  for (int column = -runUp; column < grid_.width(); ++column) {
    const int x = floorMod(heading > 0 ? column : -1 - column, grid_.width());
    for (const int firstRow : {heading > 0 ? 0 : 1, heading > 0 ? 1 : 0}) {
      for (int y = firstRow; y < grid_.height(); y += 2) cross({x, y});
    }
  }
  return arrivals;
}

}  // namespace mapgen::world
