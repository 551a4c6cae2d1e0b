#include <limits>
#include <numbers>

#include "core/ranges.hpp"
#include "geometry/latitude.hpp"
#include "geometry/space.hpp"
#include "growth/growth.hpp"
#include "world/3_landmasses/continent_plan.hpp"

namespace mapgen::world {
namespace {

constexpr int kRelaxationRounds = 40;

struct ContinentDisc {
  Vec2 centre;
  double radius = 0;
  Vec2 anchor;
  Vec2 pull;  ///< the share of the way to its anchor that it moves each round, along each axis
};

/// The distance between two centres that suits how the continents should meet.
double restingDistance(const PlannedContinent& a, const PlannedContinent& b, double radii, double scale) {
  if (a.continent.region != b.continent.region) return radii + 10 * scale;
  // Discs that overlap give a long border, where discs that only touched would leave a player behind a neck.
  return a.family == b.family ? 0.85 * radii : radii + 3 * scale;
}

std::vector<ContinentDisc> anchorDiscs(const Frame& frame, const ContinentPlan& plan, Arrangement arrangement,
                                       Random& random) {
  const Vec2 extent = frame.space.extent;
  const double side = random.chance(0.5) ? 1 : -1;
  const double slant = random.uniform(-1, 1);
  const double phase = random.unit();
  double total = 0;
  double home = 0;
  for (const PlannedContinent& planned : plan) {
    total += planned.continent.area;
    home += planned.continent.region == Region::homelands ? planned.continent.area : 0;
  }
  std::vector<ContinentDisc> discs;
  double passed = 0;
  for (const PlannedContinent& planned : plan) {
    const Continent& continent = planned.continent;
    // The middle of the region's own part of the map, from -0.5 to 0.5.
    const double part = side * (continent.region == Region::homelands ? home / total - 1 : home / total) / 2;
    const double around = phase + (passed + continent.area / 2) / total / frame.symmetry.order();
    passed += continent.area;
    ContinentDisc disc{.radius = std::sqrt(continent.area / frame.symmetry.order() / std::numbers::pi)};
    Vec2 from;
    switch (arrangement) {
      case Arrangement::eastWest:
        from = {part, 0.6 * part * slant};
        disc.pull = {0.05, 0.05};
        break;
      case Arrangement::northSouth:
        from = {0.25 * part * slant, 0.85 * part};
        disc.pull = {0.08, 0.5};
        break;
      case Arrangement::centre:
        disc.pull = {0.01, 0.05};
        break;
      case Arrangement::ring:
        from = unitVector(around) * 0.38;
        disc.pull = {1, 1};
        break;
      case Arrangement::scattered:
        from = {random.uniform(-0.4, 0.4), random.uniform(-0.3, 0.3)};
        break;
    }
    disc.anchor = frame.space.centre() + Vec2{from.x * extent.x, from.y * extent.y};
    const Vec2 start = planned.beside.valid() ? discs[planned.beside.index()].centre : disc.anchor;
    disc.centre = start + growth::randomAxis(random) * (disc.radius * (planned.beside.valid() ? 1.5 : 0.4));
    discs.push_back(disc);
  }
  return discs;
}

Vec2 keptOnMap(const Frame& frame, const ContinentDisc& disc) {
  const double margin = disc.radius * 0.75 + 0.07 * std::min(frame.space.extent.x, frame.space.extent.y);
  if (frame.symmetry.radial()) {
    const Vec2 from = disc.centre - frame.symmetry.centre();
    const double furthest = std::max(1.0, frame.symmetry.inradius() - margin);
    return frame.symmetry.centre() + from * std::min(1.0, furthest / std::max(length(from), 1e-9));
  }
  const auto within = [margin](double at, double size) {
    return std::clamp(at, std::min(margin, size / 2), std::max(size - margin, size / 2));
  };
  return {within(disc.centre.x, frame.space.extent.x), within(disc.centre.y, frame.space.extent.y)};
}

Vec2 pushOn(const Frame& frame, const ContinentPlan& plan, const std::vector<ContinentDisc>& discs,
            ContinentId id, bool mergesWithImages) {
  const ContinentDisc& disc = discs[id.index()];
  Vec2 push;
  for (const ContinentId other : plan.ids()) {
    for (int copy = 0; copy < frame.symmetry.order(); ++copy) {
      if (other == id && (copy == 0 || mergesWithImages)) continue;
      const ContinentDisc& rival = discs[other.index()];
      const Vec2 away = frame.space.offset(frame.symmetry.image(rival.centre, copy), disc.centre);
      const double distance = std::max(length(away), 1e-6);
      const double overlap =
          restingDistance(plan[id], plan[other], disc.radius + rival.radius, frame.scale) - distance;
      const bool linked = copy == 0 && (plan[id].beside == other || plan[other].beside == id);
      const bool joined = linked && plan[id].continent.landmass == plan[other].continent.landmass;
      push = push + away * ((overlap > 0 || joined ? 0.25 : linked ? 0.03 : 0) * overlap / distance);
    }
  }
  return push;
}

double degreesFromEquator(const Frame& frame, Vec2 centre, double radius) {
  double sum = 0;
  for (const double down : {-0.75, -0.25, 0.25, 0.75})
    sum += std::abs(latitudeAt(frame.space, frame.symmetry, centre + Vec2{0, down * radius}));
  return sum / 4;
}

/// For each landmass, the degrees by which its latitude lies outside the tolerance.
IdVector<ContinentId, double> strayDegrees(const Frame& frame, const ContinentPlan& plan,
                                           const std::vector<ContinentDisc>& discs, double tolerance) {
  const IdVector<ContinentId, double> degrees(transformed(
      discs, [&](const ContinentDisc& disc) { return degreesFromEquator(frame, disc.centre, disc.radius); }));
  const IdVector<ContinentId, Continent> continents(transformed(plan, &PlannedContinent::continent));
  IdVector<ContinentId, double> excess = latitudeExcess(continents, degrees);
  for (double& value : excess.raw()) value -= std::clamp(value, -tolerance, tolerance);
  return excess;
}

void relaxDiscs(const Frame& frame, const ContinentPlan& plan, Arrangement arrangement, double tolerance,
                std::vector<ContinentDisc>& discs) {
  constexpr double kTilesPerStrayDegree = 0.08;
  for (int round = 0; round < kRelaxationRounds; ++round) {
    const IdVector<ContinentId, double> stray = strayDegrees(frame, plan, discs, tolerance);
    for (const ContinentId id : plan.ids()) {
      ContinentDisc& disc = discs[id.index()];
      disc.centre = disc.centre + pushOn(frame, plan, discs, id, arrangement == Arrangement::centre);
      const Vec2 home = disc.anchor - disc.centre;
      disc.centre = disc.centre + Vec2{home.x * disc.pull.x, home.y * disc.pull.y};
      const bool risesSouthward =
          degreesFromEquator(frame, disc.centre + Vec2{0, 1}, 0) > degreesFromEquator(frame, disc.centre, 0);
      disc.centre.y +=
          (risesSouthward ? -1 : 1) * kTilesPerStrayDegree * frame.scale * stray[plan[id].continent.landmass];
      disc.centre = keptOnMap(frame, disc);
    }
  }
}

/// How badly the worst disc is placed, by its overlaps and its latitude, in tiles of a standard map.
double strainOf(const Frame& frame, const ContinentPlan& plan, Arrangement arrangement, double tolerance,
                const std::vector<ContinentDisc>& discs) {
  constexpr double kTilesPerDegree = 0.15;
  const IdVector<ContinentId, double> stray = strayDegrees(frame, plan, discs, tolerance);
  double worst = 0;
  for (const ContinentId id : plan.ids()) {
    const Vec2 push = pushOn(frame, plan, discs, id, arrangement == Arrangement::centre);
    worst = std::max(worst, length(push) / frame.scale + kTilesPerDegree * std::abs(stray[id]));
  }
  return worst;
}

}  // namespace

IdVector<ContinentId, double> latitudeExcess(const IdVector<ContinentId, Continent>& continents,
                                             const IdVector<ContinentId, double>& degrees) {
  IdVector<ContinentId, double> excess(continents.size());
  IdVector<ContinentId, double> area(continents.size());
  IdVector<ContinentId, int> players(continents.size());
  for (const Continent& continent : continents) players[continent.landmass] += continent.players;
  double allDegrees = 0;
  double allArea = 0;
  for (const ContinentId id : continents.ids()) {
    const Continent& continent = continents[id];
    if (players[continent.landmass] == 0) continue;
    excess[continent.landmass] += degrees[id] * continent.area;
    area[continent.landmass] += continent.area;
    allDegrees += degrees[id] * continent.area;
    allArea += continent.area;
  }
  for (const ContinentId id : continents.ids()) {
    if (area[id] > 0) excess[id] = excess[id] / area[id] - allDegrees / allArea;
  }
  return excess;
}

IdVector<ContinentId, Anchor> arrangeContinents(const Frame& frame, const ContinentPlan& plan,
                                                Arrangement arrangement, double toleranceDegrees,
                                                Random& random) {
  // An attempt takes time in the square of the number of continents, so many continents get fewer attempts.
  const int tries = std::clamp(24 / plan.size(), 1, 4);
  const bool sided = arrangement == Arrangement::eastWest || arrangement == Arrangement::northSouth;
  // A symmetry would lay one region's half of the map over the other's.
  if (sided && frame.symmetry.active()) arrangement = Arrangement::scattered;
  // Growth will stray further than the discs do.
  const double tolerance = toleranceDegrees / 2;
  std::vector<ContinentDisc> best;
  double leastStrain = std::numeric_limits<double>::max();
  for (int attempt = 0; attempt < tries; ++attempt) {
    std::vector<ContinentDisc> discs = anchorDiscs(frame, plan, arrangement, random);
    relaxDiscs(frame, plan, arrangement, tolerance, discs);
    const double strain = strainOf(frame, plan, arrangement, tolerance, discs);
    if (strain >= leastStrain) continue;
    leastStrain = strain;
    best = std::move(discs);
  }
  IdVector<ContinentId, Anchor> anchors;
  for (const ContinentDisc& disc : best) {
    Vec2 axis = growth::randomAxis(random);
    if (arrangement == Arrangement::northSouth) axis = axis + Vec2{axis.x < 0 ? -0.6 : 0.6, 0};
    // Land that runs from north to south has some of every climate.
    if (arrangement == Arrangement::eastWest) axis = axis + Vec2{0, axis.y < 0 ? -0.5 : 0.5};
    anchors.raw().push_back({disc.centre, axis * (1 / length(axis))});
  }
  return anchors;
}

}  // namespace mapgen::world
