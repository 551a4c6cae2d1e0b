#include "world/reroll.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/format.hpp"
#include "geometry/field.hpp"
#include "geometry/paths.hpp"
#include "world/3_landmasses/land_growth.hpp"

namespace mapgen::world {
namespace {

bool belongsTo(const Land& land, ContinentId id, ContinentId landmass) {
  return id.valid() && land.continents[id].landmass == landmass;
}

PerCell<NearestSource> distancesFrom(const Mesh& mesh, const Land& land, ContinentId landmass) {
  return nearestSources(
      mesh, idsWhere(mesh.cells(), [&](CellId cell) { return belongsTo(land, land.ofCell[cell], landmass); }),
      kAnywhere);
}

/// The land that the new landmass must keep clear of. Islands close to its old shore may be drowned, or they
/// would hold it to its old outline.
Land landInTheWay(const Mesh& mesh, const Land& land, ContinentId landmass) {
  constexpr float kInshoreTiles = 5;
  const PerCell<NearestSource> nearest = distancesFrom(mesh, land, landmass);
  const Continent& own = land.continents[landmass];
  IdVector<ContinentId, Flag> stays(land.continents.size());
  for (const CellId cell : mesh.cells()) {
    const ContinentId id = land.ofCell[cell];
    if (!id.valid() || belongsTo(land, id, landmass)) continue;
    const Continent& other = land.continents[id];
    if (own.island || !other.island || other.waters != own.waters || nearest[cell].distance > kInshoreTiles)
      stays[other.landmass] = 1;
  }
  Land kept = land;
  for (ContinentId& id : kept.ofCell) {
    if (id.valid() && stays[land.continents[id].landmass] == 0) id = {};
  }
  return kept;
}

/// The cells that two shapes of a landmass share, over those that either has.
double likeness(const Land& old, const Land& grown, ContinentId landmass) {
  double both = 0;
  double either = 0;
  for (const CellId cell : old.ofCell.ids()) {
    const bool was = belongsTo(old, old.ofCell[cell], landmass);
    both += was && grown.ofCell[cell].valid() ? 1 : 0;
    either += was || grown.ofCell[cell].valid() ? 1 : 0;
  }
  return both / std::max(1.0, either);
}

/// Returns the landmass alone. It tries again if that is flawed, or looks much like the old one.
Landmasses regrowContinents(const World& before, Layout layout, const Hex& kept, const Land& others,
                            const LandmassSettings& settings, Stream stream) {
  constexpr int kAttempts = 6;
  constexpr double kMostLikeness = 0.55;
  constexpr double kFlawOfLikeness = 0.3;
  const ContinentId landmass = others.continents[kept.continent].landmass;
  const Mesh& mesh = before.points.fine;
  const GrowthScene scene{before.frame, mesh, before.plates, settings};
  PerCell<std::int16_t> seas = before.landmasses.reserved;
  if (seas.empty()) seas = PerCell<std::int16_t>(mesh.cellCount(), kOpenCell);
  for (const CellId cell : mesh.cells()) {
    if (!others.ofCell[cell].valid()) seas[cell] = std::max(seas[cell], kOpenCell);
  }
  Landmasses best;
  double leastFlaw = std::numeric_limits<double>::max();
  for (int attempt = 0; attempt < kAttempts && leastFlaw > 0; ++attempt) {
    Random random(stream.at(attempt).named("headings"));
    for (Piece& land : layout.lands) {
      if (land.isFree() || !land.row.heading) land.axis = growth::randomAxis(random);
    }
    LandGrowth growth(scene, layout, seas, stream.at(attempt));
    growth.keepAllBut(landmass, others);
    growth.pin(kept.continent, kept.cell);
    double flaw = growth.grow();
    Landmasses grown = growth.result();
    flaw += kFlawOfLikeness *
            std::max(0.0, likeness(before.landmasses.land, grown.land, landmass) - kMostLikeness);
    if (flaw >= leastFlaw) continue;
    leastFlaw = flaw;
    best = std::move(grown);
  }
  best.land.continents = others.continents;
  return best;
}

/// Returns the island alone, grown from the tile that is kept.
Landmasses regrowIsland(const World& before, const Hex& kept, const Land& others,
                        const IslandSettings& settings, Stream stream) {
  const Mesh& mesh = before.points.fine;
  const Land& old = before.islands.land;
  const ContinentId island = old.continents[kept.continent].landmass;
  const growth::CellOrbits& orbits = before.plates.fineOrbits;
  growth::Claims claims(mesh, orbits);
  const growth::Scorer scorer(settings.rules, claims,
                              {before.frame.symmetry, before.frame.scale, &before.plates.stress}, stream);
  Random random(stream);
  for (const Continent& continent : old.continents)
    claims.add({continent.seed, 0, continent.landmass.index(), continent.waters, growth::randomAxis(random)});
  const growth::ClaimantId own(island.index());
  for (const CellId cell : mesh.cells()) {
    if (others.ofCell[cell].valid()) claims.claim(growth::ClaimantId(others.ofCell[cell].index()), cell);
    if (belongsTo(old, old.ofCell[cell], island)) claims[own].targetArea += mesh.area(cell);
  }
  claims[own].seed = kept.cell;
  claims.claim(own, kept.cell);
  const auto around = mesh.neighbours(kept.cell);
  const growth::Grower grower{own, {around.begin(), around.end()}};
  growth::grow(claims, scorer, std::span(&grower, 1),
               {[&](growth::ClaimantId, CellId cell) { return orbits.complete(cell); }});
  Landmasses grown{{old.continents, PerCell<ContinentId>(mesh.cellCount())}, before.landmasses.reserved};
  for (const CellId cell : mesh.cells()) {
    if (claims.owner(cell) == own) grown.land.ofCell[cell] = island;
  }
  return grown;
}

/// Puts the new landmass among the old land, and drowns the islands that it came too near.
Islands merged(const Mesh& mesh, const Islands& before, const Islands& grown, const Land& others,
               ContinentId landmass) {
  constexpr float kStraitTiles = 2;
  Islands result = before;
  Land& land = result.land;
  const PerCell<NearestSource> nearest = distancesFrom(mesh, grown.land, landmass);
  for (const CellId cell : mesh.cells()) {
    const ContinentId id = land.ofCell[cell];
    if (id.valid() && !others.ofCell[cell].valid() && !belongsTo(land, id, landmass) &&
        nearest[cell].distance < kStraitTiles)
      land.continents[id].area = 0;
  }
  for (const CellId cell : mesh.cells()) {
    const ContinentId id = land.ofCell[cell];
    const bool stays = id.valid() && !belongsTo(land, id, landmass) && land.continents[id].area > 0;
    if (stays || (!id.valid() && !grown.land.ofCell[cell].valid() && grown.eroded[cell] == 0)) continue;
    land.ofCell[cell] = grown.land.ofCell[cell];
    result.eroded[cell] = grown.eroded[cell];
    result.relief[cell] = grown.relief[cell];
    result.upland[cell] = grown.upland[cell];
  }
  return result;
}

ContinentId landmassAt(const World& world, Coord at) {
  const Grid& grid = world.frame.grid;
  if (at.x >= grid.width() || at.y >= grid.height())
    refuse("--reroll {},{}: the map has only {}x{} tiles, counted from 0", at.x, at.y, grid.width(),
           grid.height());
  const auto isLand = [&](TileId tile) { return world.hexes.hexes[tile].continent.valid(); };
  const TileId tile = grid.at(at);
  if (isLand(tile)) return world.islands.land.continents[world.hexes.hexes[tile].continent].landmass;
  const PerTile<int> steps = stepsFrom(grid, std::vector{tile});
  TileId nearest = tile;
  for (const TileId other : idsWhere(grid.tiles(), isLand))
    nearest = nearest == tile || steps[other] < steps[nearest] ? other : nearest;
  refuse("--reroll {},{}: that tile is water; the nearest land is at {},{}", at.x, at.y,
         grid.coord(nearest).x, grid.coord(nearest).y);
}

}  // namespace

Reroll rerollAt(World before, const Layout& layout, Coord at, const WorldSettings& settings, Stream stream) {
  const ContinentId landmass = landmassAt(before, at);
  const Mesh& mesh = before.points.fine;
  const Hex& hex = before.hexes.hexes[before.frame.grid.at(at)];
  const Land others = landInTheWay(mesh, before.islands.land, landmass);
  const bool island = others.continents[landmass].island;
  const Landmasses alone = island
                               ? regrowIsland(before, hex, others, settings.islands, stream)
                               : regrowContinents(before, layout, hex, others, settings.landmasses, stream);
  const LandScene scene{before.frame, mesh, before.plates, layout, alone.reserved};
  Islands grown{alone.land, PerCell<Flag>(mesh.cellCount()), {}, {}};
  if (!island)
    grown.eroded = erodeCoasts(scene, settings.islands.erosion, stream.named("erosion"), grown.land);
  raiseMountains(scene, settings.islands, stream.named("mountains"), grown);

  Landmasses landmasses = before.landmasses;
  if (!island) {
    landmasses.reserved = alone.reserved;
    for (const CellId cell : mesh.cells()) {
      ContinentId& id = landmasses.land.ofCell[cell];
      if (!id.valid() || belongsTo(others, id, landmass)) id = alone.land.ofCell[cell];
    }
  }
  Islands islands = merged(mesh, before.islands, grown, others, landmass);
  return {std::move(before), landmass, std::move(landmasses), std::move(islands)};
}

PerTile<std::optional<Tile>> tilesToKeep(const Reroll& reroll, const PerTile<Hex>& hexes) {
  const World& before = reroll.before;
  const Grid& grid = before.frame.grid;
  const auto changed = [&](TileId tile) {
    const Hex& old = before.hexes.hexes[tile];
    return old.continent != hexes[tile].continent ||
           belongsTo(before.islands.land, old.continent, reroll.landmass);
  };
  PerTile<std::optional<Tile>> kept(grid.tileCount());
  for (const TileId tile : grid.tiles()) {
    const Hex& old = before.hexes.hexes[tile];
    if (changed(tile) || old.surface != hexes[tile].surface || old.region != hexes[tile].region) continue;
    if (old.surface != Surface::land && std::ranges::any_of(grid.neighbours(tile), changed)) continue;
    // The scenery is placed anew.
    kept[tile].emplace(before.tiles.tiles[tile]).blocked = false;
  }
  return kept;
}

std::vector<TileId> startsToKeep(const Reroll& reroll, const PerTile<Hex>& hexes) {
  const World& before = reroll.before;
  std::vector<TileId> kept;
  for (const Start& start : before.fairness.starts) {
    const TileId tile = before.frame.grid.at(start.at);
    const ContinentId id = before.hexes.hexes[tile].continent;
    const bool stays = id == hexes[tile].continent && !belongsTo(before.islands.land, id, reroll.landmass);
    kept.push_back(stays ? tile : TileId());
  }
  return kept;
}

std::map<TileId, TileChange> changesToKeep(const Reroll& reroll, const PerTile<Hex>& hexes,
                                           const Tables& tables) {
  const PerTile<std::optional<Tile>> kept = tilesToKeep(reroll, hexes);
  const Fairness& earlier = reroll.before.fairness;
  std::map<TileId, TileChange> changes;
  for (const char* list : {"edits", "dealt"}) {
    for (const JsonView& change : JsonView(earlier.report.details).itemsAt(list)) {
      const TileId tile = reroll.before.frame.grid.at({change.at("x").integer(), change.at("y").integer()});
      const std::optional<Tile>& before = kept[tile];
      const Tile& after = earlier.repaired.tiles[tile];
      if (before && !tables.isWonder(*before) && !tables.isWonder(after))
        changes[tile] = {*before, after, change.at("reason").text()};
    }
  }
  return changes;
}

}  // namespace mapgen::world
