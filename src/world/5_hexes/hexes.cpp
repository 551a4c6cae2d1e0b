#include "world/5_hexes/hexes.hpp"

#include "core/math.hpp"
#include "geometry/paths.hpp"

namespace mapgen::world {
namespace {

PerTile<Hex> sampleCells(const Frame& frame, const Mesh& mesh, const Land& land,
                         const std::optional<MaskedLand>& mask) {
  PerTile<Hex> hexes(frame.grid.tileCount());
  CellId cell(0);
  for (const TileId tile : frame.grid.tiles()) {
    cell = mesh.cellAt(frame.grid.centre(tile), cell);
    hexes[tile] = {cell, mask ? mask->ofTile[tile] : land.ofCell[cell]};
  }
  frame.symmetry.copyFromLeaders(hexes);
  return hexes;
}

}  // namespace

void describe(Fields& fields, HexSettings& settings) {
  fields.seed(settings.seed);
  fields.integer("largest_lake", settings.largestLake, 0, 10000,
                 "Enclosed water up to this many tiles, on a standard map, is a lake and not a sea.");
  fields.number("shelves", settings.shelves, 0, 1,
                "How much of the coast has shallow water further out than one tile.");
  fields.integer(
      "longest_bank", settings.longestBank, 0, 100,
      "Shallows join the lands of a settled region across this many tiles of ocean, on a standard map.");
  fields.integer("largest_sealed_area", settings.largestSealedArea, 0, 100000,
                 "Mountains may seal off this many tiles; a larger area gets a pass.");
  fields.number("longest_detour", settings.longestDetour, 0, 100,
                "A narrow range gets a pass, and a narrow inlet is closed, where the walk round it is longer "
                "than this many widths of a player's share of the land; 0 for neither.");
  fields.integer(
      "widest_inlet", settings.widestInlet, 0, 3,
      "The most tiles of water that may be filled to shorten such a walk; 0 keeps every inlet open.");
}

bool HexLand::hasRoomFor(TileId tile, ContinentId continent) const {
  const Continent& own = continents[continent];
  if (!symmetry.inside(tile)) return false;
  for (const TileId next : touching.neighbours(tile)) {
    if (!symmetry.inside(next) || (isLand(next) && landmassAt(next) != own.landmass)) return false;
  }
  for (const TileId near : touching.within(tile, kRegionGap - 1)) {
    if (isLand(near) && !liesIn(near, own.waters)) return false;
  }
  return true;
}

PerTile<int> HexLand::stepsFromLand(int waters, int limit) const {
  PerTile<int> steps = stepsFrom(
      touching, idsWhere(grid.tiles(), [&](TileId tile) { return liesIn(tile, waters); }), kAnywhere, limit);
  for (int& step : steps.raw()) step = std::min(step, limit + 1);
  return steps;
}

Hexes overlayHexes(const Frame& frame, const Mesh& mesh, const PerCell<Stress>& stress,
                   const Islands& islands, const PerCell<std::int16_t>& reserved, double landShare,
                   const std::optional<MaskedLand>& mask, const HexSettings& settings, Stream stream) {
  HexLand land{frame.grid, frame.grid.with(Diagonals::yes), frame.symmetry,
               mask ? mask->continents : islands.land.continents,
               sampleCells(frame, mesh, islands.land, mask)};
  if (!mask) restoreSeparation(land);
  sampleRelief(land, mesh, islands);
  if (mask) {
    for (const TileId tile : frame.grid.tiles())
      land.hexes[tile].relief = mask->relief[tile].value_or(land.hexes[tile].relief);
  }
  openPasses(land, settings.largestSealedArea);
  const double shareWidth = std::sqrt(landShare * frame.tilesInPlay / std::max(frame.players, 1));
  // A layout that reserves seas or necks means them to stay as they are.
  if (!mask && frame.players > 1 && settings.longestDetour > 0)
    shortenDetours(land, roundToInt(settings.longestDetour * shareWidth),
                   reserved.empty() ? settings.widestInlet : 0);
  // A share that is twice as wide as usual always has some open land.
  constexpr double kUsualShare = 12.5;
  if (frame.crowding > 0 && shareWidth <= 2 * kUsualShare) {
    const double farthest = std::max(shareWidth, kUsualShare) / 2 / frame.crowding;
    relieveCrampedLand(land, roundToInt(farthest), square(shareWidth), stream.named("capes"));
    openPasses(land, settings.largestSealedArea);
  }
  if (!mask) fitLandmasses(land, reserved, landShare * frame.tilesInPlay, stream.named("fit"));
  for (Hex& hex : land.hexes.raw()) hex.upland = islands.upland[hex.cell];
  // Banks would cross seas that a picture has drawn.
  HexSettings waters = settings;
  if (mask) waters.longestBank = 0;
  classifyWater(land, frame, stress, waters, stream.named("shelves"));
  return {std::move(land.hexes)};
}

Hexes replaceLandmass(const Frame& frame, const Mesh& mesh, const PerCell<Stress>& stress,
                      const Islands& islands, const PerCell<std::int16_t>& reserved, const Hexes& before,
                      ContinentId landmass, const HexSettings& settings, Stream stream) {
  const auto& continents = islands.land.continents;
  HexLand land{frame.grid, frame.grid.with(Diagonals::yes), frame.symmetry, continents, before.hexes};
  int walkable = 0;
  for (const TileId tile : frame.grid.tiles()) {
    const bool own = land.landmassAt(tile) == landmass;
    walkable += own && land.isWalkable(tile) ? 1 : 0;
    Hex& hex = land.hexes[tile];
    if (own || !hex.continent.valid() || continents[hex.continent].area == 0) hex = {hex.cell, {}};
  }
  const PerTile<Hex> kept = land.hexes;
  for (const TileId tile : frame.grid.tiles()) {
    const ContinentId id = islands.land.ofCell[land.hexes[tile].cell];
    if (id.valid() && continents[id].landmass == landmass && !land.isLand(tile) && land.hasRoomFor(tile, id))
      land.setContinent(tile, id);
  }
  restoreSeparation(land);
  sampleRelief(land, mesh, islands);
  openPasses(land, settings.largestSealedArea);
  for (const TileId tile : frame.grid.tiles()) {
    if (land.landmassAt(tile) != landmass) land.hexes[tile] = kept[tile];
  }
  fitLandmass(land, reserved, landmass, walkable, stream.named("fit"));
  for (Hex& hex : land.hexes.raw()) hex.upland = islands.upland[hex.cell];
  classifyWater(land, frame, stress, settings, stream.named("shelves"));
  return {std::move(land.hexes)};
}

}  // namespace mapgen::world
