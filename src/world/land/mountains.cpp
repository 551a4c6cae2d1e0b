#include "core/math.hpp"
#include "geometry/field.hpp"
#include "geometry/paths.hpp"
#include "growth/growth.hpp"
#include "world/land/islands.hpp"

namespace mapgen::world {
namespace {

/// Each landmass gets its own share of mountains, so that none has less room for its players. The islands
/// share one pool.
std::vector<std::vector<CellId>> mountainPools(const Mesh& mesh, const Land& land, PerCell<int>& poolOf) {
  std::vector<std::vector<CellId>> pools(land.continents.size() + 1);
  for (const CellId cell : mesh.cells()) {
    if (!land.ofCell[cell].valid()) continue;
    const Continent& continent = land.continents[land.ofCell[cell]];
    poolOf[cell] = continent.island ? land.continents.size() : continent.landmass.index();
    pools[poolOf[cell]].push_back(cell);
  }
  return pools;
}

/// Along the plate boundary nearby, which is across the slope of the distance to it.
Vec2 rangeAxis(const LandScene& scene, CellId seed, Random& random) {
  const Mesh& mesh = scene.mesh;
  Vec2 best = growth::randomAxis(random);
  double nearest = NearestSource::kFar;
  constexpr int kHeadings = 8;
  for (int heading = 0; heading < kHeadings; ++heading) {
    const Vec2 axis = growth::randomAxis(random);
    double distance = 0;
    for (const double reach : {-4.0, 4.0}) {
      distance += scene.plates.stress[mesh.cellAt(mesh.site(seed) + axis * (reach * scene.frame.scale), seed)]
                      .distance;
    }
    if (distance >= nearest) continue;
    nearest = distance;
    best = axis;
  }
  return best;
}

void chooseVolcanoes(const LandScene& scene, const VolcanoSettings& settings,
                     const growth::Surroundings& surroundings, Stream stream, PerCell<Relief>& relief) {
  const Mesh& mesh = scene.mesh;
  growth::Claims claims(mesh, scene.orbits);
  const growth::Scorer scorer(settings.rules, claims, surroundings, stream);
  const std::vector<CellId> peaks =
      idsWhere(mesh.cells(), [&](CellId cell) { return relief[cell] == Relief::mountain; });
  double area = 0;
  for (const CellId cell : peaks) area += mesh.area(cell);
  const std::array growers{growth::Grower{claims.add({{}, area * settings.share}), peaks}};
  growth::grow(claims, scorer, growers,
               {[&](growth::ClaimantId, CellId cell) { return relief[cell] == Relief::mountain; }});
  for (const CellId cell : peaks)
    relief[cell] = claims.owner(cell).valid() ? Relief::volcano : Relief::mountain;
}

}  // namespace

PerCell<Relief> raiseMountains(const LandScene& scene, const IslandSettings& settings, const Land& land,
                               Stream stream) {
  constexpr int kSeedCandidates = 40;
  constexpr int kMostFailures = 4;
  constexpr double kIslandFactor = 0.7;
  const Mesh& mesh = scene.mesh;
  const MountainSettings& mountains = settings.mountains;
  const PerCell<float> inland = distancesInland(mesh, land);
  const growth::Surroundings surroundings{scene.frame.symmetry, scene.frame.scale, &scene.plates.stress,
                                          &inland};
  growth::Claims claims(mesh, scene.orbits);
  const growth::Scorer seedScorer(mountains.seedRules, claims, surroundings, stream.named("seeds"));
  const growth::Scorer scorer(mountains.rules, claims, surroundings, stream.named("rules"));
  const double cellArea = mesh.space().area() / mesh.cellCount();
  const double tileArea = scene.frame.grid.tileArea() * scene.frame.symmetry.order() *
                          portablePow(std::max(1.0, scene.frame.scale), 1.7);
  Random random(stream);
  PerCell<int> poolOf(mesh.cellCount(), -1);
  // A small island keeps a shore that can be lived on.
  const auto mayRise = [&](CellId cell) {
    return !land.continents[land.ofCell[cell]].island || inland[cell] > 0 ||
           stream.at(cell.index()).unit() < 0.4;
  };
  for (const std::vector<CellId>& pool : mountainPools(mesh, land, poolOf)) {
    double left = static_cast<double>(pool.size()) * cellArea * mountains.share * (1 - settings.worldAge / 2);
    if (!pool.empty() && land.continents[land.ofCell[pool.front()]].island) left *= kIslandFactor;
    for (int failures = 0; left >= cellArea && failures < kMostFailures;) {
      double area = random.uniform(mountains.rangeTiles.low, mountains.rangeTiles.high) * tileArea;
      // A remainder too small for a range of its own joins this one.
      if (left - area < mountains.rangeTiles.low * tileArea / 2) area = left;
      const growth::ClaimantId range = claims.add({{}, area, claims.claimantCount()});
      std::vector<CellId> candidates(kSeedCandidates);
      for (CellId& cell : candidates) cell = random.pick(pool);
      std::erase_if(candidates, [&](CellId cell) { return scorer.score(range, cell) == growth::kVeto; });
      if (const CellId seed = growth::bestCell(claims, seedScorer, range, candidates); seed.valid()) {
        claims[range].seed = seed;
        claims[range].axis = rangeAxis(scene, seed, random);
        const std::array growers{growth::Grower{range, {seed}}};
        growth::grow(claims, scorer, growers, {[&](growth::ClaimantId, CellId cell) {
                       return poolOf[cell] == poolOf[seed] && mayRise(cell);
                     }});
      }
      left -= claims[range].area;
      failures = claims[range].area > 0 ? 0 : failures + 1;
    }
  }
  PerCell<Relief> relief(mesh.cellCount(), Relief::flat);
  for (const CellId cell : mesh.cells()) {
    if (claims.owner(cell).valid() && land.ofCell[cell].valid()) relief[cell] = Relief::mountain;
  }
  chooseVolcanoes(scene, settings.volcanoes, surroundings, stream.named("volcanoes"), relief);
  return relief;
}

}  // namespace mapgen::world
