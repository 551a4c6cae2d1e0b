#include "world/6_tiles/tiles.hpp"

#include <set>

#include "geometry/paths.hpp"
#include "world/6_tiles/laid_out.hpp"

namespace mapgen::world {
namespace {

PerTile<Tile> bareTiles(const TileScene& scene) {
  const Tables& tables = scene.tables();
  const std::array<TerrainId, 4> terrainOf{tables.ocean, tables.coast, tables.lake,
                                           tables.biomes.back().terrain};
  return tabulate(scene.grid().tiles(), [&](TileId tile) {
    const Hex& hex = scene.hexes[tile];
    return Tile{
        .terrain = terrainOf[static_cast<int>(hex.surface)], .relief = hex.relief, .region = hex.region};
  });
}

void restoreKeptTiles(const TileScene& scene, PerTile<Tile>& tiles) {
  std::set<FeatureId> wonders;
  for (const std::optional<Tile>& kept : scene.kept) {
    if (kept && scene.tables().isWonder(*kept)) wonders.insert(kept->feature);
  }
  for (const TileId tile : tiles.ids()) {
    // A map has each wonder once.
    if (wonders.contains(tiles[tile].feature)) tiles[tile].feature = {};
    tiles[tile] = scene.kept[tile].value_or(tiles[tile]);
  }
  markShores(scene.grid(), scene.tables(), tiles);
}

}  // namespace

void describe(Fields& fields, TileSettings& settings) {
  fields.seed(settings.seed);
  fields.number("hill_share", settings.hillShare, 0, 0.6, "The share of the land that is hills.");
  fields.section("climate", settings.climate, "Temperature and rain.");
  fields.group("water", "Rivers and lakes.", [&](Fields& water) {
    water.number("river_share", settings.water.riverShare, 0, 0.5,
                 "The most of the land that has a river on a standard map; less on a larger one.");
    water.number("navigable_share", settings.water.navigableShare, 0, 1,
                 "The share of the river tiles, largest first, that are navigable.");
    water.number("lake_share", settings.water.lakeShare, 0, 0.03,
                 "The most of each landmass that its depressions turn into lakes.");
  });
  fields.integer("wonders", settings.wonders, 0, 100,
                 "Natural wonders on a standard map; larger maps have more, as far as the table goes.");
  fields.number("resource_abundance", settings.resourceAbundance, 0, 10,
                "Multiplies the frequency of every resource.");
  fields.seed("resource_seed", settings.resourceSeed,
              "Deals the resources again, on the same terrain and rivers.");
  describe(fields, settings.tables);
  fields.group("scenery", "Zones and their obstacles.",
               [&](Fields& scenery) { describe(scenery, settings.scenery, settings.tables); });
}

void markShores(const Grid& grid, const Tables& tables, PerTile<Tile>& tiles) {
  for (Tile& tile : tiles) tile.freshWater = tile.riverEdges != 0;
  for (const TileId tile : grid.tiles()) {
    if (tiles[tile].river == kNoRiver && tiles[tile].terrain != tables.lake) continue;
    tiles[tile].freshWater = true;
    for (const TileId next : grid.neighbours(tile)) tiles[next].freshWater = true;
  }
  const auto isSea = [&](TileId tile) {
    return tiles[tile].terrain == tables.coast || tiles[tile].terrain == tables.ocean;
  };
  for (const TileId tile : grid.tiles())
    tiles[tile].besideSea = std::ranges::any_of(grid.neighbours(tile), isSea);
  const auto markSteps = [&](std::uint8_t Tile::* member, auto isSource) {
    const PerTile<int> steps = stepsFrom(grid, idsWhere(grid.tiles(), isSource), kAnywhere, kFarSteps);
    for (const TileId tile : grid.tiles())
      tiles[tile].*member = static_cast<std::uint8_t>(std::min<int>(steps[tile], kFarSteps));
  };
  markSteps(&Tile::stepsToSea, isSea);
  markSteps(&Tile::stepsToVolcano, [&](TileId tile) { return tiles[tile].relief == Relief::volcano; });
}

Tiles assignTiles(const TileScene& scene, const Drawing& drawing, double worldAge, Stream stream) {
  const TileSettings& settings = scene.settings;
  Tiles result{bareTiles(scene)};
  PerTile<Tile>& tiles = result.tiles;
  if (drawing.hasHeights()) {
    for (const TileId tile : tiles.ids()) tiles[tile].elevationMetres = drawing.metres[tile];
  } else {
    raiseElevation(scene, stream.named("elevation"), tiles);
  }
  if (scene.laid != nullptr) {
    scene.laid->mark(tiles);
    scene.laid->cutRiverValleys(tiles);
  }
  const HeightSource heights = drawing.hasHeights() ? HeightSource::heightmap : HeightSource::generated;
  simulateClimate(scene, heights, stream.named("climate"), tiles);
  drainLand(scene, heights, stream.named("drainage"), tiles);
  for (Tile& tile : tiles) {
    if (tile.terrain == settings.tables.lake) tile.climate = -1;
  }
  const double hillShare = settings.hillShare * (1 - worldAge / 2);
  if (drawing.hasHeights()) {
    findHills(scene, drawing, hillShare, tiles);
  } else {
    raiseHills(scene, hillShare, stream.named("hills"), tiles);
  }
  markShores(scene.grid(), settings.tables, tiles);
  assignBiomes(scene, stream.named("biomes"), tiles);
  partSnowFromDesert(scene, {}, tiles);
  paintTiles(settings.tables, drawing, tiles);
  if (scene.laid != nullptr) scene.laid->paint(tiles);
  const Enclosures enclosures =
      encloseLand(scene.frame, settings.scenery, settings.tables, tiles, stream.named("enclosures"));
  if (!enclosures.labels.empty()) partSnowFromDesert(scene, enclosures.labels, tiles);
  placeFeatures(scene, stream.named("features"), tiles);
  if (!scene.kept.empty()) restoreKeptTiles(scene, tiles);
  openSeaLane(scene, tiles);
  placeResources(scene,
                 (settings.resourceSeed ? Stream(settings.resourceSeed->value()) : stream).named("resources"),
                 tiles, hillShare > 0 && drawing.strokes.empty());
  placeScenery(scene.frame, settings.scenery, settings.tables, enclosures, result, stream.named("scenery"));
  return result;
}

}  // namespace mapgen::world
