#pragma once

#include <optional>

#include "core/random.hpp"
#include "world/6_tiles/climate/settings.hpp"
#include "world/6_tiles/scenery.hpp"
#include "world/content/tables.hpp"
#include "world/images/drawing.hpp"
#include "world/world.hpp"

namespace mapgen::world {

struct WaterSettings {
  double riverShare = 0.15;
  double navigableShare = 0.25;
  double lakeShare = 0.008;
};

struct TileSettings {
  std::optional<Seed> seed;
  double hillShare = 0.17;
  ClimateSettings climate;
  WaterSettings water;
  int wonders = 3;
  double resourceAbundance = 1;
  std::optional<Seed> resourceSeed;
  Tables tables;
  ScenerySettings scenery;
};

void describe(Fields& fields, TileSettings& settings);

class LaidTiles;

/// What the steps of the tiles stage read. Each of them leaves the tiles as symmetric as it found them.
struct TileScene {
  const Frame& frame;
  const PerTile<Hex>& hexes;
  const PerCell<Stress>& stress;
  const TileSettings& settings;
  const LaidTiles* laid = nullptr;      ///< where the preset has a layout
  PerTile<std::optional<Tile>> kept{};  ///< after a reroll, the tiles that stay as they were

  const Grid& grid() const { return frame.grid; }
  const Symmetry& symmetry() const { return frame.symmetry; }
  const Tables& tables() const { return settings.tables; }
  bool isSea(TileId tile) const {
    return hexes[tile].surface == Surface::ocean || hexes[tile].surface == Surface::coast;
  }

  template <class Change>
  void changeOrbit(PerTile<Tile>& tiles, TileId tile, Change change) const {
    for (const TileId image : frame.symmetry.orbit(tile)) change(tiles[image]);
  }
};

/// Sets heights and depths, from the plates, the ranges and the distance to the coast.
void raiseElevation(const TileScene& scene, Stream stream, PerTile<Tile>& tiles);
/// Whether the ground was generated, or comes from a heightmap and so has its valleys already.
enum class HeightSource : std::uint8_t { generated, heightmap };
/// Sets the temperature, rainfall and Köppen class.
void simulateClimate(const TileScene& scene, HeightSource heights, Stream stream, PerTile<Tile>& tiles);
/// Fills depressions or makes lakes of them, and runs rivers down to the lakes and the sea.
void drainLand(const TileScene& scene, HeightSource heights, Stream stream, PerTile<Tile>& tiles);
void raiseHills(const TileScene& scene, double share, Stream stream, PerTile<Tile>& tiles);
void assignBiomes(const TileScene& scene, Stream stream, PerTile<Tile>& tiles);
/// Meltwater makes plains of the desert at the foot of snow. `enclosures` are labels, or empty.
void partSnowFromDesert(const TileScene& scene, const PerTile<int>& enclosures, PerTile<Tile>& tiles);
/// The number of wonders for a map of this size.
int wondersWanted(const Frame& frame, const TileSettings& settings);
void placeFeatures(const TileScene& scene, Stream stream, PerTile<Tile>& tiles);
/// Where only ice, or another feature that ships cannot cross, stops them from circling the world, removes
/// the least of it.
void openSeaLane(const TileScene& scene, PerTile<Tile>& tiles);
/// With `mayRaiseHills`, a region that lacks the hills for a minimum gets them.
void placeResources(const TileScene& scene, Stream stream, PerTile<Tile>& tiles, bool mayRaiseHills = false);
/// Sets what follows from each tile's neighbours: its water, and its steps to the sea and to a volcano.
void markShores(const Grid& grid, const Tables& tables, PerTile<Tile>& tiles);

// These follow a user's picture.
/// Makes hills of the most rugged land that is not mountains, up to this share of all land.
void findHills(const TileScene& scene, const Drawing& drawing, double share, PerTile<Tile>& tiles);
void paintTiles(const Tables& tables, const Drawing& drawing, PerTile<Tile>& tiles);

/// Stage 6.
Tiles assignTiles(const TileScene& scene, const Drawing& drawing, double worldAge, Stream stream);

}  // namespace mapgen::world
