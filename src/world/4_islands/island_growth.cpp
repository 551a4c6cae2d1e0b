#include <numbers>

#include "core/math.hpp"
#include "core/ranges.hpp"
#include "geometry/routes.hpp"
#include "growth/growth.hpp"
#include "world/4_islands/islands.hpp"
#include "world/layout/layout.hpp"

namespace mapgen::world {
namespace {

/// Where the next island of a chain, cluster or merged group should go.
struct Trail {
  std::vector<CellId> seeds;
  Vec2 heading;
  double lastRadius = 0;
  int left = 0;  ///< islands until a new trail starts
  ContinentId first;
};

/// A landmass that has islands of its own.
struct Host {
  Region region;
  int waters;
  double share = 0;  ///< of the inshore islands
  std::vector<CellId> shore;
};

/// The settled landmasses, or all of them on a map with no players.
std::vector<Host> findHosts(const Mesh& mesh, const Land& land) {
  const IdVector<ContinentId, double> shares = settledShares(land.continents);
  IdVector<ContinentId, Host> all;
  for (const ContinentId id : land.continents.ids())
    all.raw().push_back({land.continents[id].region, land.continents[id].waters, shares[id], {}});
  const auto isSea = [&](CellId cell) { return !land.ofCell[cell].valid(); };
  for (const CellId cell : mesh.cells()) {
    if (!isSea(cell) && countAround(mesh, cell, isSea) > 0)
      all[land.continents[land.ofCell[cell]].landmass].shore.push_back(cell);
  }
  std::erase_if(all.raw(), [](const Host& host) { return host.share == 0 || host.shore.empty(); });
  return std::move(all.raw());
}

/// Islands would fill a small sea of the layout.
bool isSmallSea(const LandScene& scene, CellId cell) {
  constexpr double kLeastWidthForIslands = 7;
  const int sea = scene.markOf(cell);
  return sea >= 0 && sea < static_cast<int>(scene.layout.others.size()) &&
         scene.layout.others[sea].halfWidth < kLeastWidthForIslands * scene.frame.scale;
}

/// Seeds and grows islands one at a time, so that each keeps its distance from the finished ones.
class IslandGrower {
 public:
  IslandGrower(const LandScene& scene, const IslandSettings& settings, Stream stream, Land& land)
      : scene_(scene),
        mesh_(scene.mesh),
        settings_(settings),
        land_(land),
        hosts_(findHosts(scene.mesh, land)),
        claims_(scene.mesh, scene.orbits),
        surroundings_{scene.frame.symmetry, scene.frame.scale, &scene.plates.stress},
        random_(stream),
        scorer_(settings.rules, claims_, surroundings_, stream.named("rules")) {
    if (!scene.reserved.empty())
      scorer_.add({.ofCell = [&scene](CellId cell) { return isSmallSea(scene, cell) ? growth::kVeto : 0; }});
    for (const IslandGroup& group : settings.groups) {
      seedScorers_.emplace_back(group.seedRules, claims_, surroundings_, stream.named(group.id));
    }
    for (const Continent& continent : land.continents) {
      claims_.add({continent.seed, continent.area, continent.landmass.index(), continent.waters});
    }
    for (const CellId cell : mesh_.cells()) {
      if (land.ofCell[cell].valid()) claims_.claim(growth::ClaimantId(land.ofCell[cell].index()), cell);
    }
    claims_.settle();
  }

  /// Returns the area that it grew, which is less than asked for where the sea is full.
  double growGroup(std::size_t index, double area) {
    const IslandGroup& group = settings_.groups[index];
    if (!group.inshore) {
      const bool remote = group.region == Region::distantLands && contains(hosts_, 1, &Host::waters);
      return growIn(index, area,
                    {.region = group.region,
                     .island = true,
                     .waters = remote ? kRemoteWaters : std::max(0, static_cast<int>(group.region))});
    }
    double grown = 0;
    for (const Host& host : hosts_) {
      host_ = &host;
      grown +=
          growIn(index, area * host.share, {.region = host.region, .island = true, .waters = host.waters});
    }
    host_ = nullptr;
    return grown;
  }

  void finish() {
    for (const CellId cell : mesh_.cells()) land_.ofCell[cell] = ContinentId(claims_.owner(cell).index());
  }

 private:
  /// Grows islands of a group, all of the region of `island`.
  double growIn(std::size_t index, double area, Continent island) {
    constexpr int kMostFailures = 6;
    const IslandGroup& group = settings_.groups[index];
    const IslandPattern pattern = group.patterns.draw(random_);
    const double leastArea = mesh_.space().area() / mesh_.cellCount() * scene_.frame.symmetry.order();
    Trail trail;
    double grown = 0;
    for (int failures = 0; area - grown >= leastArea && failures < kMostFailures;) {
      const double size = std::clamp(drawArea(group, pattern, trail), leastArea, area - grown);
      const bool merging = pattern == IslandPattern::merged && trail.left > 0;
      const ContinentId id(land_.continents.size());
      const growth::ClaimantId claimant = pendingClaimant(id);
      claims_[claimant] = {
          {}, size, (merging ? trail.first : id).index(), island.waters, growth::randomAxis(random_)};
      const double radius = std::sqrt(size / scene_.frame.symmetry.order() / std::numbers::pi);
      const bool continuing = trail.left > 0;
      const CellId seed = continuing ? chooseSeed(index, claimant, alongTrail(trail, pattern, radius))
                                     : startTrail(index, claimant, pattern, radius, trail);
      if (!seed.valid()) {
        failures += continuing ? 0 : 1;
        trail.left = 0;
        continue;
      }
      extend(trail, pattern, seed, radius);
      if (!continuing) trail.first = id;
      claims_[claimant].seed = seed;
      if (isLine(pattern)) claims_[claimant].axis = trail.heading;
      const std::array growers{growth::Grower{claimant, {seed}}};
      growth::grow(claims_, scorer_, growers,
                   {[&](growth::ClaimantId, CellId cell) { return scene_.orbits.complete(cell); }});
      grown += claims_[claimant].area;
      failures = claims_[claimant].area > 0 ? 0 : failures + 1;
      island.seed = seed;
      island.landmass = ContinentId(claims_[claimant].family);
      island.area = claims_[claimant].area;
      land_.continents.raw().push_back(island);
    }
    return grown;
  }

  static bool isLine(IslandPattern pattern) {
    return pattern == IslandPattern::chain || pattern == IslandPattern::hotspot ||
           pattern == IslandPattern::bridge;
  }

  /// Claimants and continents share their indexes; one whose seed failed is used again.
  growth::ClaimantId pendingClaimant(ContinentId id) {
    return id.index() < claims_.claimantCount() ? growth::ClaimantId(id.index()) : claims_.add({});
  }

  double drawArea(const IslandGroup& group, IslandPattern pattern, const Trail& trail) {
    double rank = random_.unit();
    // A hotspot's islands wear down as the plate carries them off.
    if (pattern == IslandPattern::hotspot) rank = trail.left > 0 ? 0.7 * square(trail.left / 6.0) : 0.8;
    if (pattern == IslandPattern::merged) rank = 0.8 + 0.2 * rank;
    if (pattern == IslandPattern::chain || pattern == IslandPattern::bridge) rank *= 0.7;
    const double tiles = group.tiles.low * portablePow(group.tiles.high / group.tiles.low, rank);
    const double scale = scene_.frame.scale;
    return tiles * scene_.frame.grid.tileArea() * scene_.frame.symmetry.order() *
           (scale > 1 ? portablePow(scale, 1 + 0.7 * rank) : scale);
  }

  CellId chooseSeed(std::size_t group, growth::ClaimantId claimant, std::vector<CellId> candidates) const {
    std::erase_if(candidates, [&](CellId cell) {
      return claims_.owner(cell).valid() || !scene_.orbits.complete(cell) ||
             scorer_.score(claimant, cell) == growth::kVeto;
    });
    return growth::bestCell(claims_, seedScorers_[group], claimant, candidates);
  }

  std::vector<CellId> anywhere() {
    std::vector<CellId> cells(48);
    for (CellId& cell : cells) cell = CellId(random_.below(mesh_.cellCount()));
    return cells;
  }

  /// Tile widths of sea between the islands of a trail.
  double strait() const { return 1.6 * std::sqrt(std::max(1.0, scene_.frame.scale)); }

  /// Where an island of this radius would lie just off the host's shore.
  std::vector<CellId> offHost(double radius) {
    std::vector<CellId> cells(32);
    for (CellId& cell : cells) {
      const CellId from = random_.pick(host_->shore);
      const Vec2 heading = growth::randomAxis(random_);
      cell = mesh_.cellAt(mesh_.site(from) + heading * (1 + strait() + radius * random_.unit()), from);
    }
    return cells;
  }

  /// The first free cell on a line from a claimed one, or a claimed one if the line finds none.
  CellId shoreFrom(CellId start, Vec2 heading) const {
    const int steps = roundToInt(scene_.frame.space.extent.y);
    CellId cell = start;
    for (int step = 1; step < steps && claims_.owner(cell).valid(); ++step)
      cell = mesh_.cellAt(mesh_.site(start) + heading * (step * 0.5), cell);
    return cell;
  }

  std::vector<CellId> alongTrail(const Trail& trail, IslandPattern pattern, double radius) {
    std::vector<CellId> cells(8);
    for (CellId& cell : cells) {
      const CellId from = isLine(pattern) ? trail.seeds.back() : random_.pick(trail.seeds);
      Vec2 heading = growth::randomAxis(random_);
      if (isLine(pattern)) heading = trail.heading + heading * (pattern == IslandPattern::chain ? 0.5 : 0.25);
      const double step = (trail.lastRadius + radius + strait()) * random_.uniform(1, 1.35);
      cell = pattern == IslandPattern::merged
                 ? shoreFrom(from, heading)
                 : mesh_.cellAt(mesh_.site(from) + heading * (step / length(heading)), from);
    }
    return cells;
  }

  /// The shores of the widest open crossing between the regions, among a few tried.
  std::optional<std::pair<Vec2, Vec2>> findCrossing() {
    std::optional<std::pair<Vec2, Vec2>> best;
    double bestLength = 0;
    for (const CellId start : anywhere()) {
      if (claims_.owner(start).valid()) continue;
      const Vec2 heading = growth::randomAxis(random_);
      const auto [ahead, aheadRegion] = shoreAlong(start, heading);
      const auto [behind, behindRegion] = shoreAlong(start, heading * -1);
      if (aheadRegion == Region::none || behindRegion == Region::none || aheadRegion == behindRegion)
        continue;
      if (ahead + behind <= bestLength) continue;
      bestLength = ahead + behind;
      const Vec2 toHomelands = aheadRegion == Region::homelands ? heading : heading * -1;
      best = {mesh_.site(start) - toHomelands * (aheadRegion == Region::homelands ? behind : ahead),
              toHomelands};
    }
    return best;
  }

  std::pair<double, Region> shoreAlong(CellId start, Vec2 heading) const {
    constexpr int kSteps = 18;
    CellId cell = start;
    for (int step = 1; step <= kSteps; ++step) {
      const double distance = step * scene_.frame.scale;
      cell = mesh_.cellAt(mesh_.site(start) + heading * distance, cell);
      if (!claims_.owner(cell).valid()) continue;
      const Continent& met = land_.continents[ContinentId(claims_.owner(cell).index())];
      return {distance, met.waters == kRemoteWaters ? Region::none : met.region};
    }
    return {0, Region::none};
  }

  CellId startTrail(std::size_t group, growth::ClaimantId claimant, IslandPattern pattern, double radius,
                    Trail& trail) {
    trail = {{},
             growth::randomAxis(random_),
             0,
             pattern == IslandPattern::scatter ? 1 : random_.between(5, 7),
             {}};
    if (const auto crossing = pattern == IslandPattern::bridge ? findCrossing() : std::nullopt) {
      trail.seeds = {mesh_.cellAt(crossing->first)};
      trail.heading = crossing->second;
      trail.left *= 2;
      // The first island of the bridge lies beyond the shallows of the shore.
      trail.lastRadius = 2;
      if (const CellId seed = chooseSeed(group, claimant, alongTrail(trail, pattern, 1)); seed.valid())
        return seed;
    }
    const CellId seed = chooseSeed(group, claimant, host_ != nullptr ? offHost(radius) : anywhere());
    trail.seeds.clear();
    if (seed.valid() && pattern == IslandPattern::hotspot) {
      const Vec2 drift = scene_.plates.plates[scene_.plates.ofFineCell[seed]].velocity;
      if (length(drift) > 0) trail.heading = drift * (1 / length(drift));
    }
    return seed;
  }

  void extend(Trail& trail, IslandPattern pattern, CellId seed, double radius) const {
    if (pattern == IslandPattern::chain && !trail.seeds.empty()) {
      const Vec2 step = mesh_.space().offset(mesh_.site(trail.seeds.back()), mesh_.site(seed));
      if (length(step) > 0) trail.heading = step * (1 / length(step));
    }
    trail.seeds.push_back(seed);
    trail.lastRadius = radius;
    --trail.left;
  }

  const LandScene& scene_;
  const Mesh& mesh_;
  const IslandSettings& settings_;
  Land& land_;
  std::vector<Host> hosts_;
  const Host* host_ = nullptr;  ///< of the inshore islands that are growing
  growth::Claims claims_;
  growth::Surroundings surroundings_;
  Random random_;
  growth::Scorer scorer_;
  std::vector<growth::Scorer> seedScorers_;
};

}  // namespace

void growIslands(const LandScene& scene, const IslandSettings& settings, double area, Stream stream,
                 Land& land) {
  Random random(stream.named("groups"));
  std::vector<std::size_t> present;
  double sharesLeft = 0;
  for (std::size_t index = 0; index < settings.groups.size(); ++index) {
    if (!random.chance(settings.groups[index].chance)) continue;
    present.push_back(index);
    sharesLeft += settings.groups[index].share;
  }
  IslandGrower grower(scene, settings, stream, land);
  double areaLeft = area / (1 - (settings.erosion.ofIslands.low + settings.erosion.ofIslands.high) / 2);
  for (const std::size_t index : present) {
    areaLeft -= grower.growGroup(index, areaLeft * std::min(1.0, settings.groups[index].share / sharesLeft));
    sharesLeft -= settings.groups[index].share;
  }
  grower.finish();
}

}  // namespace mapgen::world
