#include <algorithm>

#include "core/math.hpp"
#include "geometry/field.hpp"
#include "geometry/paths.hpp"
#include "growth/growth.hpp"
#include "growth/spine.hpp"
#include "world/4_islands/belts.hpp"
#include "world/layout/layout.hpp"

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

/// Returns the direction of the nearby plate boundary, which is at right angles to the gradient of the
/// distance to it.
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
  // Volcanoes stand in lines, so they grow in number with the map's width and not with its area.
  area *= settings.share / std::max(1.0, scene.frame.scale);
  const std::array growers{growth::Grower{claims.add({{}, area}), peaks}};
  growth::grow(claims, scorer, growers,
               {[&](growth::ClaimantId, CellId cell) { return relief[cell] == Relief::mountain; }});
  for (const CellId cell : peaks)
    relief[cell] = claims.owner(cell).valid() ? Relief::volcano : Relief::mountain;
}

/// Lays belts over each pool of cells, and makes mountains of their most prominent folds.
class MountainBuilder {
 public:
  MountainBuilder(const LandScene& scene, const MountainSettings& settings,
                  const growth::Surroundings& surroundings, const PerCell<int>& poolOf, Stream stream)
      : scene_(scene),
        mesh_(scene.mesh),
        settings_(settings),
        inland_(*surroundings.distanceInland),
        poolOf_(poolOf),
        scale_(std::max(1.0, scene.frame.localScale)),
        halfWidth_(kBeltHalfWidth * scale_),
        areaForEachStep_(kMountainsAcrossBelt * portablePow(scale_, 0.6) * scene.frame.symmetry.order()),
        claims_(scene.mesh, scene.orbits),
        seedScorer_(settings.seedRules, claims_, surroundings, stream.named("seeds")),
        scorer_(settings.rules, claims_, surroundings, stream.named("rules")),
        folds_(scene, stream.named("folds")),
        random_(stream) {}

  /// Raises a range of the layout, wherever its line runs over land.
  void layRange(const Piece& range, PerCell<Relief>& relief) {
    constexpr double kBreadthOfWall = 1.3;
    const std::vector<Vec2> points = range.line.resampled(1).points;
    const double length = std::max(1.0, range.line.length());
    const double across =
        range.area > 0 ? range.area / length
                       : kBreadthOfWall * areaForEachStep_ * range.images / scene_.frame.symmetry.order();
    const double halfWidth = std::max(1.15 * halfWidth_, 0.8 * across / range.images);
    const growth::ClaimantId claimant = claims_.add({{}, across * length, claims_.claimantCount()});
    Crest crest;
    const auto raiseCrest = [&] {
      if (crest.size() > 1) {
        Belt belt{crest, halfWidth};
        if (random_.chance(settings_.plateaus)) addPlateau(belt);
        folds_.add(belt, [&](CellId cell) { return poolOf_[cell] >= 0; }, kAnywhere);
        for (const CrestPoint& point : crest) claims_.claim(claimant, point.cell);
        claims_.settle();
        claims_[claimant].seed = crest.front().cell;
        const double steps = static_cast<double>(crest.size()) * length / static_cast<double>(points.size());
        const double spurs = laySpurs(claimant, belt);
        std::vector<CellId> flanks;
        visitCellsNear(mesh_, range.line, 3.5 * halfWidth,
                       [&](CellId cell, const Line::Nearest&) { flanks.push_back(cell); });
        raisePeaks(flanks, across * steps + (range.area > 0 ? 0 : spurs * areaForEachStep_), relief);
      }
      crest.clear();
    };
    for (std::size_t index = 0; index < points.size(); ++index) {
      const Vec2 way = points[std::min(index + 1, points.size() - 1)] - points[index > 0 ? index - 1 : 0];
      const CellId cell = mesh_.cellAt(points[index]);
      if (poolOf_[cell] < 0)
        raiseCrest();
      else
        crest.push_back({points[index], way * (1 / std::max(mapgen::length(way), 1e-9)), cell});
    }
    raiseCrest();
  }

  /// Lays belts that hold about `area` of mountains. `breadth` is relative to that of a continent's belts.
  void layYoungBelts(const std::vector<CellId>& pool, double area, double breadth) {
    constexpr int kSeedCandidates = 40;
    constexpr int kMostFailures = 4;
    const double cellArea = mesh_.space().area() / mesh_.cellCount();
    for (int failures = 0; area >= cellArea && failures < kMostFailures;) {
      double size = drawSize();
      // A remainder too small for a range of its own joins this one.
      if (area - size < size / 3) size = area;
      const growth::ClaimantId range = claims_.add({{}, size, claims_.claimantCount()});
      std::vector<CellId> candidates(kSeedCandidates);
      for (CellId& cell : candidates) cell = random_.pick(pool);
      std::erase_if(candidates, [&](CellId cell) { return scorer_.score(range, cell) == growth::kVeto; });
      const CellId seed = growth::bestCell(claims_, seedScorer_, range, candidates);
      failures = seed.valid() ? 0 : failures + 1;
      if (seed.valid()) area -= breadth * layYoungBelt(range, seed, size, breadth);
    }
  }

  /// Old ranges lie inland, far from today's plate boundaries and from the young ones.
  void layWornBelts(const std::vector<CellId>& pool, double area) {
    constexpr int kSeedCandidates = 16;
    constexpr double kBoundaryReach = 8;
    while (area > 0) {
      const double size = drawSize();
      const bool laid = random_.chance(area / size);
      area -= size;
      if (!laid) continue;
      const growth::ClaimantId range = claims_.add({{}, size, claims_.claimantCount()});
      Scored<CellId> best{-1, {}};
      for (int candidate = 0; candidate < kSeedCandidates; ++candidate) {
        const CellId cell = random_.pick(pool);
        if (!isFree(range, cell) || folds_.prominence(cell) != Folds::kNone) continue;
        const double calm = std::min<double>(scene_.plates.stress[cell].distance, kBoundaryReach * scale_);
        best = std::max(best, {static_cast<float>(calm + std::min<double>(inland_[cell], 3 * scale_)), cell});
      }
      if (!best.id.valid()) continue;
      const auto suits = [&](CellId cell) {
        return poolOf_[cell] == poolOf_[best.id] && isFree(range, cell) ? 0 : growth::kVeto;
      };
      const CrestPoint start{mesh_.site(best.id), growth::randomAxis(random_), best.id};
      const Course course{size / areaForEachStep_, random_.uniform(-0.6, 0.6), true, suits};
      lay(range, {traceCrest(mesh_, scale_, start, course), halfWidth_, true});
    }
  }

  void raisePeaks(const std::vector<CellId>& pool, double area, PerCell<Relief>& relief) const {
    // Cells on the shore become mountains last, so that one can walk along the coast.
    constexpr float kShoreHandicap = 0.7F;
    std::vector<Scored<CellId>> ranked;
    for (const CellId cell : pool) {
      if (folds_.prominence(cell) == Folds::kNone || scene_.markOf(cell) == kNeckCell) continue;
      ranked.push_back({folds_.prominence(cell) - (inland_[cell] == 0 ? kShoreHandicap : 0), cell});
    }
    sortBestFirst(ranked);
    for (const Scored<CellId>& next : ranked) {
      if (area < mesh_.area(next.id) / 2) break;
      for (const CellId image : scene_.orbits.of(next.id)) {
        if (relief[image] == Relief::flat) area -= mesh_.area(image);
        relief[image] = Relief::mountain;
      }
    }
  }

  PerCell<Upland> takeUpland() { return folds_.takeUpland(); }

 private:
  // In tile widths, on a standard map. Mountains widen more slowly than their belts, which leaves valleys.
  static constexpr double kBeltHalfWidth = 1.45;
  static constexpr double kMountainsAcrossBelt = 1.65;
  static constexpr Interval kPlateauWidth{3.5, 6};
  static constexpr Interval kPlateauMetres{450, 800};
  static constexpr double kSpurWidthRatio = 0.4;

  double drawSize() {
    return random_.uniform(settings_.rangeTiles.low, settings_.rangeTiles.high) *
           scene_.frame.grid.tileArea() * scene_.frame.symmetry.order() * portablePow(scale_, 1.55);
  }

  bool isFree(growth::ClaimantId range, CellId cell) const {
    const growth::ClaimantId owner = claims_.owner(cell);
    return (!owner.valid() || owner == range) && scorer_.score(range, cell) != growth::kVeto;
  }

  /// How well a cell suits the crest of a young range.
  double suits(growth::ClaimantId range, CellId cell) const {
    const growth::ClaimantId owner = claims_.owner(cell);
    const bool open = poolOf_[cell] == poolOf_[claims_[range].seed] && (!owner.valid() || owner == range);
    return open ? scorer_.score(range, cell) : growth::kVeto;
  }

  /// Returns the area of mountains that it would hold at full breadth.
  double layYoungBelt(growth::ClaimantId range, CellId seed, double size, double breadth) {
    claims_[range].seed = seed;
    claims_[range].axis = rangeAxis(scene_, seed, random_);
    const Course course{size / areaForEachStep_, random_.uniform(-0.7, 0.7), true,
                        [&](CellId cell) { return suits(range, cell); }};
    Belt belt{traceCrest(mesh_, scale_, {mesh_.site(seed), claims_[range].axis, seed}, course),
              std::max(1.0, breadth * halfWidth_ * random_.uniform(0.8, 1.2))};
    if (random_.chance(settings_.plateaus)) addPlateau(belt);
    lay(range, belt);
    return (static_cast<double>(belt.crest.size()) + laySpurs(range, belt)) * areaForEachStep_;
  }

  /// Returns the length of a main crest that would hold as many mountains as they do.
  double laySpurs(growth::ClaimantId range, const Belt& belt) {
    const auto length = static_cast<double>(belt.crest.size());
    double steps = 0;
    const int spurs = floorToInt(settings_.spurs * length / (10 * std::sqrt(scale_)) + random_.unit());
    for (int spur = 0; spur < spurs; ++spur) {
      CrestPoint root = random_.pick(belt.crest);
      const double side = random_.chance(0.5) ? 1 : -1;
      root.heading = growth::turned(root.heading, side * random_.uniform(0.1, 0.4));
      const auto isOpen = [&](CellId cell) {
        return suits(range, cell) == growth::kVeto ? growth::kVeto : 0;
      };
      const Course outward{length * random_.uniform(0.25, 0.5), random_.uniform(-0.8, 0.8), false, isOpen};
      const Belt branch{traceCrest(mesh_, scale_, root, outward),
                        std::max(1.0, belt.halfWidth * kSpurWidthRatio)};
      lay(range, branch);
      steps += kSpurWidthRatio * static_cast<double>(branch.crest.size() - 1);
    }
    return steps;
  }

  /// Adds a plateau on the side of the belt that lies further inland.
  void addPlateau(Belt& belt) {
    const CrestPoint& middle = belt.crest[belt.crest.size() / 2];
    const double width = std::min(random_.uniform(kPlateauWidth.low, kPlateauWidth.high) * scale_,
                                  static_cast<double>(belt.crest.size()) / 3);
    const auto inlandAt = [&](double turns) {
      return inland_[mesh_.cellAt(middle.at + growth::turned(middle.heading, turns) * width, middle.cell)];
    };
    if (width < 2 * belt.halfWidth) return;
    belt.plateauWidth = inlandAt(0.25) > inlandAt(-0.25) ? width : -width;
    belt.plateauMetres =
        random_.uniform(kPlateauMetres.low, kPlateauMetres.high) * std::min(std::sqrt(scale_), 2.0);
  }

  void lay(growth::ClaimantId range, const Belt& belt) {
    const int pool = poolOf_[belt.crest.front().cell];
    folds_.add(
        belt, [&](CellId cell) { return poolOf_[cell] == pool; },
        [&](CellId cell) { return isFree(range, cell); });
    for (const CrestPoint& point : belt.crest) claims_.claim(range, point.cell);
    claims_.settle();
  }

  const LandScene& scene_;
  const Mesh& mesh_;
  const MountainSettings& settings_;
  const PerCell<float>& inland_;
  const PerCell<int>& poolOf_;
  double scale_;
  double halfWidth_;
  double areaForEachStep_;  ///< the area of mountains for each tile of a crest
  growth::Claims claims_;
  growth::Scorer seedScorer_;
  growth::Scorer scorer_;
  Folds folds_;
  Random random_;
};

}  // namespace

void raiseMountains(const LandScene& scene, const IslandSettings& settings, Stream stream, Islands& islands) {
  constexpr double kIslandFactor = 0.7;
  constexpr double kIslandBreadth = 0.45;
  const Mesh& mesh = scene.mesh;
  const Land& land = islands.land;
  const PerCell<float> inland = distancesInland(mesh, land);
  const growth::Surroundings surroundings{scene.frame.symmetry, scene.frame.scale, &scene.plates.stress,
                                          &inland};
  PerCell<int> poolOf(mesh.cellCount(), -1);
  MountainBuilder builder(scene, settings.mountains, surroundings, poolOf, stream);
  islands.relief = PerCell<Relief>(mesh.cellCount(), Relief::flat);
  const std::vector<std::vector<CellId>> pools = mountainPools(mesh, land, poolOf);
  for (const Piece& piece : scene.layout.others) {
    if (piece.row.kind == RowKind::range) builder.layRange(piece, islands.relief);
  }
  for (const std::vector<CellId>& pool : pools) {
    if (pool.empty()) continue;
    const bool ofIslands = land.continents[land.ofCell[pool.front()]].island;
    double area = 0;
    for (const CellId cell : pool) area += mesh.area(cell) * settings.mountains.share;
    double young = area * (1 - settings.worldAge / 2) * (ofIslands ? kIslandFactor : 1);
    // The layout's ranges count toward their landmass's share.
    for (const CellId cell : pool) young -= islands.relief[cell] == Relief::flat ? 0 : mesh.area(cell);
    builder.layYoungBelts(pool, young, ofIslands ? kIslandBreadth : 1);
    if (!ofIslands) builder.layWornBelts(pool, area * settings.mountains.worn);
    builder.raisePeaks(pool, young, islands.relief);
  }
  islands.upland = builder.takeUpland();
  chooseVolcanoes(scene, settings.volcanoes, surroundings, stream.named("volcanoes"), islands.relief);
}

}  // namespace mapgen::world
