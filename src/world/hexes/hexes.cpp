#include "world/hexes/hexes.hpp"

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
  fields.integer("largest_sealed_area", settings.largestSealedArea, 0, 100000,
                 "Mountains may seal off this many tiles; a larger area gets a pass.");
}

bool HexLand::hasRoomFor(TileId tile, ContinentId continent) const {
  const Continent& own = continents[continent];
  if (!symmetry.inside(tile)) return false;
  for (const TileId next : grid.neighbours(tile)) {
    if (!symmetry.inside(next) || (isLand(next) && landmassAt(next) != own.landmass)) return false;
  }
  for (const TileId near : grid.within(tile, kRegionGap - 1)) {
    if (isLand(near) && regionAt(near) != own.region) return false;
  }
  return true;
}

Hexes overlayHexes(const World& world, double landShare, const std::optional<MaskedLand>& mask,
                   const HexSettings& settings, Stream stream) {
  const Frame& frame = world.frame;
  HexLand land{frame.grid, frame.symmetry, mask ? mask->continents : world.islands.land.continents,
               sampleCells(frame, world.points.fine, world.islands.land, mask)};
  if (!mask) restoreSeparation(land);
  sampleRelief(land, world.points.fine, world.islands);
  openPasses(land, settings.largestSealedArea);
  if (!mask) fitLandmasses(land, landShare * frame.tilesInPlay, stream.named("fit"));
  classifyWater(land, frame, world.plates, settings, stream.named("shelves"));
  return {std::move(land.hexes)};
}

}  // namespace mapgen::world
