#include "world/3_landmasses/land_growth.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/math.hpp"
#include "geometry/latitude.hpp"
#include "geometry/routes.hpp"
#include "world/3_landmasses/continent_plan.hpp"

namespace mapgen::world {
namespace {

/// The hexes stage can make up what a continent lacks beyond this.
constexpr double kGoodFill = 0.95;
/// An attempt's flaw is the share of its area that a landmass failed to grow. Other faults add these amounts.
constexpr double kFlawOfBrokenLink = 0.3;
constexpr double kFlawOfBroadIsthmus = 0.05;
constexpr double kFlawOfStrayDegree = 0.01;
/// Land nearer than this to other waters would be drowned on the grid.
constexpr double kNeckClearance = 4.6;

}  // namespace

LandGrowth::LandGrowth(const GrowthScene& scene, const Layout& layout, PerCell<std::int16_t> seas,
                       Stream stream)
    : scene_(scene),
      frame_(scene.frame),
      mesh_(scene.mesh),
      layout_(layout),
      reserved_(std::move(seas)),
      grows_(layout.lands.size(), 1),
      meetsImages_(layout.lands.size()),
      claims_(scene.mesh, scene.orbits),
      stream_(stream),
      random_(stream),
      seedScorer_(scene.settings.seedRules, claims_, {frame_.symmetry, frame_.scale, &scene.plates.stress},
                  stream.named("seeds")),
      scorer_(scene.settings.rules, claims_,
              {frame_.symmetry, frame_.scale, &scene.plates.stress, nullptr, frame_.crowding},
              stream.named("rules")),
      groundwork_(frame_, layout, grows_, claims_, scorer_, reserved_) {
  claims_.track(growth::Scope::region, 0, kNeckClearance + 1);
  scorer_.add({.ofClaim = [this](growth::ClaimantId claimant, CellId cell) {
    return steering(ContinentId(claimant.index()), cell);
  }});
  for (const ContinentId id : layout.lands.ids()) {
    const Piece& land = layout.lands[id];
    growth::Claimant claimant{mesh_.cellAt(land.line.middle()),
                              land.area / (1 - scene.settings.erosionAllowance), layout.families[id].index(),
                              layout.continents[id].waters, land.axis};
    if (land.line.points.size() > 1)
      claimant.remoteness = [this, &land](CellId cell) {
        return land.remoteness(frame_.space, mesh_.site(cell));
      };
    claims_.add(claimant);
    meetsImages_[id] = land.images == 1 ? 1 : 0;
  }
  for (const Join& join : layout.joins) {
    if (join.from == join.to && join.link == Link::border) meetsImages_[join.from] = 1;
    // The first of a ring of copies meets the image of the last.
    if (join.from != join.to && join.link == Link::border && !join.course.points.empty())
      meetsImages_[join.from] = meetsImages_[join.to] = 1;
  }
}

void LandGrowth::keepAllBut(ContinentId landmass, const Land& land) {
  for (const ContinentId id : land.continents.ids()) {
    const Continent& continent = land.continents[id];
    if (id.index() < layout_.lands.size())
      grows_[id] = continent.landmass == landmass ? 1 : 0;
    else
      claims_.add({continent.seed, continent.area, continent.landmass.index(), continent.waters});
  }
  for (const CellId cell : mesh_.cells()) {
    if (land.ofCell[cell].valid()) claims_.claim(claimantOf(land.ofCell[cell]), cell);
  }
  claims_.settle();
}

double LandGrowth::grow() {
  groundwork_.lay(stream_.named("groundwork"));
  if (pinned_.first.valid()) groundwork_.layPin(pinned_.first, pinned_.second);
  std::vector<growth::Grower> growers;
  for (const ContinentId id : layout_.lands.ids()) {
    if (grows_[id] != 0) growers.push_back(plant(id));
  }
  const auto allows = [&](growth::ClaimantId claimant, CellId cell) {
    return scene_.orbits.complete(cell) && liesClearOfImages(ContinentId(claimant.index()), cell);
  };
  growth::grow(claims_, scorer_, growers, {allows});
  bool joined = true;
  for (const Join& join : layout_.joins) {
    if (isByLand(join.link) && join.from != join.to && join.course.points.empty() && grows_[join.from] != 0)
      joined = layNeck(join) && joined;
  }
  return std::max(0.0, kGoodFill - leastFill()) + (joined ? 0 : kFlawOfBrokenLink) +
         kFlawOfBroadIsthmus * broadIsthmuses() +
         kFlawOfStrayDegree * std::max(0.0, worstLatitudeExcess() - scene_.settings.latitudeTolerance);
}

Landmasses LandGrowth::result() const {
  Landmasses grown{{layout_.continents, PerCell<ContinentId>(mesh_.cellCount())}, reserved_, {}};
  for (const ContinentId id : layout_.lands.ids())
    grown.land.continents[id].seed = claims_[claimantOf(id)].seed;
  for (const CellId cell : mesh_.cells()) grown.land.ofCell[cell] = continentAt(cell);
  if (std::ranges::all_of(reserved_, [](std::int16_t mark) { return mark == kOpenCell; }))
    grown.reserved = {};
  return grown;
}

ContinentId LandGrowth::continentAt(CellId cell) const {
  const ContinentId id(claims_.owner(cell).index());
  return id.valid() && id.index() < grows_.size() && grows_[id] != 0 ? id : ContinentId();
}

/// The layout's own rule: it keeps a land out of the seas and near its place, and draws it to its groundwork.
double LandGrowth::steering(ContinentId id, CellId cell) const {
  if (reserved_[cell] >= 0) return growth::kVeto;
  const Piece& land = layout_.lands[id];
  if (land.isFree()) return groundwork_.pull(id, cell);
  const double tightness = 0.6 * (1 - land.looseness) / (land.looseness + 0.05);
  const double beyond = std::max(0.0, land.remoteness(frame_.space, mesh_.site(cell)) - 1);
  return groundwork_.pull(id, cell) - tightness * beyond;
}

/// Whether a cell is so much nearer to its land than to that land's images that a strait remains.
bool LandGrowth::liesClearOfImages(ContinentId id, CellId cell) const {
  constexpr double kStraitTiles = 3.5;
  if (meetsImages_[id] != 0) return true;
  const Piece& land = layout_.lands[id];
  const Vec2 seed = mesh_.site(claims_[claimantOf(layout_.continents[id].landmass)].seed);
  const auto distanceOf = [&](Vec2 at) {
    return land.isFree() ? frame_.space.distance(seed, at) : land.line.distanceTo(frame_.space, at);
  };
  const double own = distanceOf(mesh_.site(cell));
  for (int copy = 1; copy < frame_.symmetry.order(); ++copy) {
    const double other = distanceOf(frame_.symmetry.image(mesh_.site(cell), copy));
    // A land on an axis is one of its own images.
    const bool itself = land.images < frame_.symmetry.order() &&
                        distanceOf(frame_.symmetry.image(land.line.middle(), copy)) < land.halfWidth;
    if (!itself && other < own + kStraitTiles) return false;
  }
  return true;
}

/// Seeks a seed near the land's place, and further off only where the rules veto all of those.
growth::Grower LandGrowth::plant(ContinentId id) {
  constexpr int kCandidates = 8;
  const Piece& land = layout_.lands[id];
  const growth::ClaimantId claimant = claimantOf(id);
  growth::Grower grower{claimant, groundwork_.frontier(id)};
  if (!grower.offered.empty()) return grower;
  const CellId middle = claims_[claimant].seed;
  claims_.settle();
  for (double reach = 0.25 * land.halfWidth * land.looseness; reach < 2 * frame_.space.extent.x;
       reach = reach * 1.6 + 0.5) {
    std::vector<CellId> candidates;
    for (int candidate = 0; candidate < kCandidates; ++candidate) {
      const Vec2 heading = growth::randomAxis(random_);
      const CellId cell = mesh_.cellAt(land.line.middle() + heading * (reach * random_.unit()), middle);
      if (scene_.orbits.complete(cell) && scorer_.score(claimant, cell) != growth::kVeto)
        candidates.push_back(cell);
    }
    const CellId seed = growth::bestCell(claims_, seedScorer_, claimant, candidates);
    if (!seed.valid()) continue;
    claims_[claimant].seed = seed;
    claims_.claim(claimant, seed);
    grower.offered.assign(mesh_.neighbours(seed).begin(), mesh_.neighbours(seed).end());
    break;
  }
  return grower;
}

/// Joins two lands that grew freely, unless they already touch.
bool LandGrowth::layNeck(const Join& join) {
  const growth::ClaimantId claimant = claimantOf(join.from);
  const ContinentId landmass = layout_.continents[join.from].landmass;
  const auto foreign = [&](CellId cell) {
    return claims_.owner(cell).valid() &&
           (!continentAt(cell).valid() || layout_.continents[continentAt(cell)].landmass != landmass);
  };
  const Stream bumps = Stream(random_.bits());
  const auto costOf = [&](CellId cell) {
    if (!scene_.orbits.complete(cell) || reserved_[cell] >= 0 || foreign(cell) ||
        countAround(mesh_, cell, foreign) > 0)
      return kUnreached;
    if (continentAt(cell).valid()) return 0;
    if (claims_.distanceToOthers(growth::Scope::region, claims_[claimant], cell) < kNeckClearance)
      return kUnreached;
    return 2 + static_cast<int>(bumps.at(cell.index()).bits() % 5);
  };
  std::vector<CellId> route =
      Router<Mesh, CellId>(mesh_, mesh_.cellCount())
          .find(
              idsWhere(mesh_.cells(), [&](CellId cell) { return continentAt(cell) == join.from; }), costOf,
              [&](CellId cell) { return continentAt(cell) == join.to; },
              roundToInt(40 * frame_.scale / mesh_.spacing()) + 12);
  if (route.empty()) return false;
  std::erase_if(route, [&](CellId cell) { return continentAt(cell).valid(); });
  for (const CellId cell : route) {
    claims_.claim(claimant, cell);
    for (const CellId beside : mesh_.neighbours(cell)) {
      if (random_.chance(0.5) && costOf(beside) != kUnreached) claims_.claim(claimant, beside);
    }
  }
  return true;
}

/// How many of the layout's isthmuses have grown nearly as broad as the judge allows. The tiles may add to
/// that.
int LandGrowth::broadIsthmuses() const {
  constexpr double kSafeShare = 0.75;
  int broad = 0;
  for (const Join& join : layout_.joins) {
    if (join.link != Link::isthmus || join.course.points.empty() || join.from == join.to) continue;
    const auto isOther = [&](CellId cell) { return continentAt(cell) == join.to; };
    const std::vector<CellId> border = idsWhere(mesh_.cells(), [&](CellId cell) {
      return continentAt(cell) == join.from && countAround(mesh_, cell, isOther) > 0;
    });
    const double tiles = static_cast<double>(border.size()) * mesh_.spacing();
    broad += tiles > kSafeShare * layout_.mostTilesAcross(frame_, join) ? 1 : 0;
  }
  return broad;
}

/// The least share of its area that a landmass reached, or a land that has a place to keep.
double LandGrowth::leastFill() const {
  IdVector<ContinentId, double> grown(layout_.lands.size());
  IdVector<ContinentId, double> wanted(layout_.lands.size());
  for (const ContinentId id : layout_.lands.ids()) {
    if (grows_[id] == 0) continue;
    const ContinentId body = layout_.lands[id].isFree() ? layout_.continents[id].landmass : id;
    grown[body] += claims_[claimantOf(id)].area;
    wanted[body] += claims_[claimantOf(id)].targetArea;
  }
  double fill = 1;
  for (const ContinentId id : wanted.ids())
    fill = wanted[id] > 0 ? std::min(fill, grown[id] / wanted[id]) : fill;
  return fill;
}

/// Lands that have a place to keep lie at the latitudes that their designer chose.
double LandGrowth::worstLatitudeExcess() const {
  if (!std::ranges::all_of(layout_.lands, &Piece::isFree)) return 0;
  IdVector<ContinentId, double> degrees(layout_.lands.size());
  for (const CellId cell : mesh_.cells()) {
    const growth::ClaimantId owner = claims_.owner(cell);
    if (!owner.valid() || owner.index() >= degrees.size()) continue;
    degrees[ContinentId(owner.index())] +=
        std::abs(latitudeAt(frame_.space, frame_.symmetry, mesh_.site(cell))) * mesh_.area(cell) /
        claims_[owner].area;
  }
  double worst = 0;
  for (const double excess : latitudeExcess(layout_.continents, degrees))
    worst = std::max(worst, std::abs(excess));
  return worst;
}

}  // namespace mapgen::world
