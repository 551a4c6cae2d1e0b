#include "world/3_landmasses/landmasses.hpp"

#include <limits>
#include <numbers>

#include "core/math.hpp"
#include "geometry/latitude.hpp"
#include "geometry/routes.hpp"
#include "growth/growth.hpp"
#include "world/3_landmasses/continent_plan.hpp"

namespace mapgen::world {
namespace {

constexpr int kLayoutAttempts = 6;
/// Drawing an arrangement for each attempt would make the harder ones rare.
constexpr int kAttemptsOfArrangement = 3;
/// The hexes stage can make up what a continent lacks beyond this.
constexpr double kGoodFill = 0.95;
/// A flaw is a share of some landmass that is missing. These others count as much.
constexpr double kFlawOfBrokenLink = 0.3;
constexpr double kFlawOfStrayDegree = 0.01;
/// Land nearer than this to the other region would be drowned on the grid.
constexpr double kNeckClearance = 4.6;

/// One try at growing the planned continents. Their claimants have the same indexes as they do.
class ContinentGrowth {
 public:
  ContinentGrowth(const Frame& frame, const Mesh& mesh, const growth::CellOrbits& orbits,
                  const Plates& plates, const LandmassSettings& settings, Stream stream)
      : frame_(frame),
        mesh_(mesh),
        orbits_(orbits),
        settings_(settings),
        claims_(mesh, orbits),
        random_(stream),
        seedScorer_(settings.seedRules, claims_, {frame.symmetry, frame.scale, &plates.stress},
                    stream.named("seeds")),
        scorer_(settings.rules, claims_, {frame.symmetry, frame.scale, &plates.stress},
                stream.named("rules")) {
    claims_.track(growth::Scope::region, 0, kNeckClearance + 1);
  }

  /// Returns how flawed the result is: 0 if it will do.
  double grow(const ContinentPlan& plan, Arrangement arrangement) {
    const IdVector<ContinentId, Anchor> sites =
        arrangeContinents(frame_, plan, arrangement, settings_.latitudeTolerance, random_);
    std::vector<growth::Grower> growers;
    for (const ContinentId id : plan.ids()) growers.push_back(plant(plan[id], sites[id]));
    const IdVector<ContinentId, Flag> apart = landmassesApartFromImages(plan);
    const auto allows = [&](growth::ClaimantId claimant, CellId cell) {
      const ContinentId landmass = plan[ContinentId(claimant.index())].continent.landmass;
      return orbits_.complete(cell) && (apart[landmass] == 0 || liesClearOfImages(landmass, cell));
    };
    growth::grow(claims_, scorer_, growers, {allows});
    bool joined = true;
    for (const ContinentId id : plan.ids()) joined = (plan[id].link == Link::sea || join(plan, id)) && joined;
    IdVector<ContinentId, double> grown(plan.size());
    IdVector<ContinentId, double> wanted(plan.size());
    for (const ContinentId id : plan.ids()) {
      grown[plan[id].continent.landmass] += claims_[claimantOf(id)].area;
      wanted[plan[id].continent.landmass] += claims_[claimantOf(id)].targetArea;
    }
    double fill = 1;
    for (const ContinentId id : plan.ids())
      fill = wanted[id] > 0 ? std::min(fill, grown[id] / wanted[id]) : fill;
    return std::max(0.0, kGoodFill - fill) + (joined ? 0 : kFlawOfBrokenLink) +
           kFlawOfStrayDegree * std::max(0.0, worstLatitudeExcess(plan) - settings_.latitudeTolerance);
  }

  Land land(const ContinentPlan& plan) const {
    Land land{{}, PerCell<ContinentId>(mesh_.cellCount())};
    for (const ContinentId id : plan.ids()) {
      land.continents.raw().push_back(plan[id].continent);
      land.continents[id].seed = claims_[claimantOf(id)].seed;
    }
    for (const CellId cell : mesh_.cells()) land.ofCell[cell] = ContinentId(claims_.owner(cell).index());
    return land;
  }

 private:
  static growth::ClaimantId claimantOf(ContinentId id) { return growth::ClaimantId(id.index()); }

  /// A landmass that met its images would have their players too: more than the preset allows, or company
  /// that the others lack.
  IdVector<ContinentId, Flag> landmassesApartFromImages(const ContinentPlan& plan) const {
    const int copies = frame_.symmetry.order();
    IdVector<ContinentId, int> players(plan.size());
    for (const PlannedContinent& planned : plan)
      players[planned.continent.landmass] += planned.continent.players;
    IdVector<ContinentId, Flag> apart(plan.size());
    for (const ContinentId id : plan.ids()) {
      const bool lone = players[id] == copies && frame_.players > copies;
      apart[id] = static_cast<Flag>(copies > 1 && (lone || !settings_.joinsContinents()));
    }
    return apart;
  }

  /// Whether a cell is so much nearer to the landmass's seed than to its images that a strait remains.
  bool liesClearOfImages(ContinentId landmass, CellId cell) const {
    constexpr double kStraitTiles = 3.5;
    const Vec2 seed = mesh_.site(claims_[claimantOf(landmass)].seed);
    const double own = frame_.space.distance(seed, mesh_.site(cell));
    for (int copy = 1; copy < frame_.symmetry.order(); ++copy) {
      if (frame_.space.distance(frame_.symmetry.image(seed, copy), mesh_.site(cell)) < own + kStraitTiles)
        return false;
    }
    return true;
  }

  double worstLatitudeExcess(const ContinentPlan& plan) const {
    IdVector<ContinentId, double> degrees(plan.size());
    for (const CellId cell : mesh_.cells()) {
      const growth::ClaimantId owner = claims_.owner(cell);
      if (!owner.valid()) continue;
      degrees[ContinentId(owner.index())] +=
          std::abs(latitudeAt(frame_.space, frame_.symmetry, mesh_.site(cell))) * mesh_.area(cell) /
          claims_[owner].area;
    }
    double worst = 0;
    for (const double excess : latitudeExcess(plan, degrees)) worst = std::max(worst, std::abs(excess));
    return worst;
  }

  /// Seeks a seed near the planned site, and further off only where the rules veto all of those.
  growth::Grower plant(const PlannedContinent& planned, const Anchor& site) {
    constexpr int kCandidates = 8;
    const double area = planned.continent.area / (1 - settings_.erosionAllowance);
    const CellId middle = mesh_.cellAt(site.centre);
    const growth::ClaimantId id = claims_.add(
        {middle, area, planned.family.index(), static_cast<int>(planned.continent.region), site.axis});
    claims_.settle();
    for (double reach = 0.25 * std::sqrt(area / frame_.symmetry.order() / std::numbers::pi);
         reach < 2 * frame_.space.extent.x; reach = reach * 1.6 + 0.5) {
      std::vector<CellId> candidates;
      for (int candidate = 0; candidate < kCandidates; ++candidate) {
        const Vec2 heading = growth::randomAxis(random_);
        const CellId cell = mesh_.cellAt(site.centre + heading * (reach * random_.unit()), middle);
        if (orbits_.complete(cell) && scorer_.score(id, cell) != growth::kVeto) candidates.push_back(cell);
      }
      const CellId seed = growth::bestCell(claims_, seedScorer_, id, candidates);
      if (!seed.valid()) continue;
      claims_[id].seed = seed;
      claims_.claim(id, seed);
      return {id, {mesh_.neighbours(seed).begin(), mesh_.neighbours(seed).end()}};
    }
    return {id, {}};
  }

  /// Lays a neck of land to the continent that this one is linked to, unless the two already touch.
  bool join(const ContinentPlan& plan, ContinentId id) {
    const auto continentAt = [&](CellId cell) { return ContinentId(claims_.owner(cell).index()); };
    const ContinentId landmass = plan[id].continent.landmass;
    const auto foreign = [&](CellId cell) {
      return continentAt(cell).valid() && plan[continentAt(cell)].continent.landmass != landmass;
    };
    const Stream bumps = Stream(random_.bits());
    const auto costOf = [&](CellId cell) {
      if (!orbits_.complete(cell) || foreign(cell) || countAround(mesh_, cell, foreign) > 0)
        return kUnreached;
      if (continentAt(cell).valid()) return 0;
      if (claims_.distanceToOthers(growth::Scope::region, claims_[claimantOf(id)], cell) < kNeckClearance)
        return kUnreached;
      return 2 + static_cast<int>(bumps.at(cell.index()).bits() % 5);
    };
    const std::vector<CellId> route =
        Router<Mesh, CellId>(mesh_, mesh_.cellCount())
            .find(
                idsWhere(mesh_.cells(), [&](CellId cell) { return continentAt(cell) == id; }), costOf,
                [&](CellId cell) { return continentAt(cell) == plan[id].beside; },
                roundToInt(40 * frame_.scale / mesh_.spacing()) + 12);
    std::vector<CellId> neck;
    std::copy_if(route.begin(), route.end(), std::back_inserter(neck),
                 [&](CellId cell) { return !continentAt(cell).valid(); });
    for (const CellId cell : neck) {
      claims_.claim(claimantOf(id), cell);
      for (const CellId beside : mesh_.neighbours(cell)) {
        if (random_.chance(0.5) && costOf(beside) != kUnreached) claims_.claim(claimantOf(id), beside);
      }
    }
    return !route.empty();
  }

  const Frame& frame_;
  const Mesh& mesh_;
  const growth::CellOrbits& orbits_;
  const LandmassSettings& settings_;
  growth::Claims claims_;
  Random random_;
  growth::Scorer seedScorer_;
  growth::Scorer scorer_;
};

}  // namespace

void describe(Fields& fields, LandmassSettings& settings) {
  fields.seed(settings.seed);
  describe(fields, settings.picture);
  fields.number("land_share", settings.landShare, 0.02, 0.85,
                "The share of the finished map that is land, islands included.");
  fields.number("sea_level", settings.seaLevel, -1, 1, "-1 uncovers 30% more land, and 1 drowns 30% of it.");
  fields.number("island_share", settings.islandShare, 0, 0.5,
                "The share of the map that is kept for islands.");
  fields.check(settings.islandShare < settings.landShare, "island_share",
               "islands would take all the land; make it less than land_share");
  fields.check(settings.finalLandShare() <= 0.9, "sea_level",
               "more than 90% of the map would be land; raise it, or lower land_share");
  fields.interval("homelands_players", settings.homelandsPlayers, 0.01, 1,
                  "The share of the players that start in the Homelands.");
  fields.integer("team_size", settings.teamSize, 1, 128,
                 "Regions and landmasses get whole teams of this size, where they can. --teams sets it.");
  fields.number("unsettled_share", settings.unsettledShare, 0, 0.9,
                "The Distant Lands' share of the continents' area when nobody starts there.");
  fields.interval("homelands_continents", settings.homelandsContinents, 1, 32,
                  "How many continents the Homelands have. Several may form one landmass.");
  fields.interval("distant_continents", settings.distantContinents, 0, 32,
                  "How many continents the Distant Lands have. With 0 and no players, they are islands.");
  fields.integer("most_players_per_continent", settings.mostPlayersPerContinent, 1, 128,
                 "More continents are made if need be.");
  fields.integer("fewest_players_per_landmass", settings.fewestPlayersPerLandmass, 1, 128,
                 "Continents are joined until each landmass has this many, where links allows it.");
  fields.number(
      "latitude_tolerance", settings.latitudeTolerance, 0, 90,
      "Degrees by which a settled landmass's mean distance from the equator should at most differ from "
      "that of all settled land.");
  fields.number("erosion_allowance", settings.erosionAllowance, 0, 0.5,
                "The share of each continent that is grown for erosion to take.");
  settings.arrangements.describe(fields, "arrangements", kArrangementNames,
                                 "Where the regions lie; each seed draws one.");
  settings.links.describe(fields, "links", kLinkNames,
                          "How a continent meets the one beside it in its region.");
  growth::describeRules(fields, "seed_rules", settings.seedRules,
                        "How a continent chooses its seed, near its planned place.");
  growth::describeRules(fields, "rules", settings.rules, "How continents choose their next cell.");
}

Landmasses growLandmasses(const Frame& frame, const Points& points, const Plates& plates,
                          const LandmassSettings& settings, const std::optional<MaskedLand>& mask,
                          Stream stream) {
  if (mask) return {landOnMesh(frame.grid, points.fine, *mask)};
  Random random(stream.named("plan"));
  const ContinentPlan plan = planContinents(frame, settings, random);
  const growth::CellOrbits orbits(points.fine, frame.symmetry);
  Landmasses best;
  double leastFlaw = std::numeric_limits<double>::max();
  Arrangement arrangement{};
  for (int attempt = 0; attempt < kLayoutAttempts && leastFlaw > 0; ++attempt) {
    ContinentGrowth continents(frame, points.fine, orbits, plates, settings, stream.at(attempt));
    if (attempt % kAttemptsOfArrangement == 0) arrangement = settings.arrangements.draw(random);
    const double flaw = continents.grow(plan, arrangement);
    if (flaw >= leastFlaw) continue;
    leastFlaw = flaw;
    best.land = continents.land(plan);
  }
  return best;
}

}  // namespace mapgen::world
