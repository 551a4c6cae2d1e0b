#include "geometry/field.hpp"
#include "geometry/routes.hpp"
#include "growth/growth.hpp"
#include "world/4_islands/islands.hpp"

namespace mapgen::world {

PerCell<float> distancesInland(const Mesh& mesh, const Land& land) {
  const auto isLand = [&](CellId cell) { return land.ofCell[cell].valid(); };
  const auto isShore = [&](CellId cell) {
    return isLand(cell) && !std::ranges::all_of(mesh.neighbours(cell), isLand);
  };
  const PerCell<NearestSource> nearest = nearestSources(mesh, idsWhere(mesh.cells(), isShore), isLand);
  return tabulate(mesh.cells(), [&](CellId cell) { return isLand(cell) ? nearest[cell].distance : -1.0F; });
}

PerCell<Flag> erodeCoasts(const LandScene& scene, const ErosionSettings& settings, Stream stream,
                          Land& land) {
  const Mesh& mesh = scene.mesh;
  const PerCell<float> inland = distancesInland(mesh, land);
  growth::Claims claims(mesh, scene.orbits);
  const growth::Scorer scorer(settings.rules, claims,
                              {scene.frame.symmetry, scene.frame.scale, &scene.plates.stress, &inland},
                              stream.named("rules"));
  // The sea has one claimant for each continent, with the same index.
  std::vector<growth::Grower> growers(land.continents.size());
  IdVector<ContinentId, double> areas(land.continents.size());
  for (const CellId cell : mesh.cells()) {
    if (!land.ofCell[cell].valid()) continue;
    areas[land.ofCell[cell]] += mesh.area(cell);
    if (inland[cell] == 0) growers[land.ofCell[cell].index()].offered.push_back(cell);
  }
  Random random(stream);
  for (const ContinentId id : land.continents.ids()) {
    const Interval& share = land.continents[id].island ? settings.ofIslands : settings.ofContinents;
    growers[id.index()].id = claims.add({{}, areas[id] * random.uniform(share.low, share.high), id.index()});
  }

  const auto stillLand = [&](CellId cell) {
    return land.ofCell[cell].valid() && !claims.owner(cell).valid();
  };
  const auto allows = [&](growth::ClaimantId claimant, CellId cell) {
    if (land.ofCell[cell].index() != claimant.index() || scene.markOf(cell) <= kFirmCell) return false;
    // A strait may cut an island in two, but not the land that players were promised.
    const int arcs = arcsAround(mesh, cell, stillLand);
    return arcs == 1 || (arcs > 1 && land.continents[land.ofCell[cell]].island);
  };
  growth::grow(claims, scorer, growers, {allows});

  PerCell<Flag> eroded(mesh.cellCount());
  for (const CellId cell : mesh.cells()) {
    if (!claims.owner(cell).valid()) continue;
    eroded[cell] = 1;
    land.ofCell[cell] = {};
  }
  return eroded;
}

}  // namespace mapgen::world
