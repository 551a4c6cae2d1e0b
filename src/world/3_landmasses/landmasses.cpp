#include "world/3_landmasses/landmasses.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "mapgen/core/limits.hpp"
#include "world/3_landmasses/continent_plan.hpp"
#include "world/3_landmasses/land_growth.hpp"

namespace mapgen::world {
namespace {

constexpr int kGrowthAttempts = 6;
/// Drawing an arrangement for each attempt would make the harder ones rare.
constexpr int kAttemptsOfArrangement = 3;

void describeRerolls(Fields& fields, std::vector<Coord>& rerolls) {
  constexpr std::size_t kMostRerolls = 32;
  if (fields.writing() && rerolls.empty()) return;
  fields.list("reroll", rerolls, "Tiles whose landmasses grow anew, in turn. --reroll adds one.",
              [](Fields& row, Coord& at) {
                row.require("x");
                row.require("y");
                row.integer("x", at.x, 0, limits::kMapSide - 1, "Its column.");
                row.integer("y", at.y, 0, limits::kMapSide - 1, "Its row.");
              });
  fields.check(rerolls.size() <= kMostRerolls, "reroll",
               formatted("more than {} rerolls, which is the limit", kMostRerolls));
}

/// How far out at sea the layout's other rows would lie, among lands that were drawn without regard to them.
double strandedness(const Frame& frame, const Layout& layout) {
  constexpr double kFlawOfRadius = 0.1;
  double flaw = 0;
  for (const Piece& piece : layout.others) {
    const Vec2 at = piece.given.middle();
    const double remoteness = layout.lands[layout.landNearest(frame, at)].remotenessOfAny(frame, at);
    if (piece.row.kind != RowKind::sea) flaw += kFlawOfRadius * std::max(0.0, remoteness - 1);
  }
  return flaw;
}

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
  settings.links.describe(fields, "links", {kLinkNames[0], kLinkNames[1], kLinkNames[2]},
                          "How a continent meets the one beside it in its region.");
  growth::describeRules(fields, "seed_rules", settings.seedRules,
                        "How a continent chooses its seed, near its planned place.");
  growth::describeRules(fields, "rules", settings.rules, "How continents choose their next cell.");
  if (!fields.writing() || settings.turn.low != 0 || settings.turn.high != 0)
    fields.interval("turn", settings.turn, -360, 360,
                    "Degrees by which the layout is turned clockwise about the centre.");
  describeRerolls(fields, settings.rerolls);
  fields.check(settings.rerolls.empty() || !settings.picture.given(), "reroll",
               formatted("this land comes from a {}, and not from growth; change the picture, or the seed",
                         settings.picture.role()));
}

Landmasses growLandmasses(const Frame& frame, const Points& points, const Plates& plates,
                          const DrawnLayout& drawn, const LandmassSettings& settings,
                          const std::optional<MaskedLand>& mask, Stream stream) {
  if (mask) return {landOnMesh(frame.grid, points.fine, *mask)};
  const GrowthScene scene{frame, points.fine, plates, settings};
  Random random(stream.named("plan"));
  const ContinentPlan plan = hasLand(drawn.rows) ? ContinentPlan() : planContinents(frame, settings, random);
  Landmasses best;
  double leastFlaw = std::numeric_limits<double>::max();
  Arrangement arrangement{};
  for (int attempt = 0; attempt < kGrowthAttempts && leastFlaw > 0; ++attempt) {
    LayoutRows rows;
    if (!plan.empty()) {
      if (attempt % kAttemptsOfArrangement == 0) arrangement = settings.arrangements.draw(random);
      rows = rowsOfPlan(frame, settings, plan,
                        arrangeContinents(frame, plan, arrangement, settings.latitudeTolerance, random));
    }
    append(rows, drawn.rows);
    const Layout layout = placeLayout(frame, rows, drawn.regions, drawn.stream);
    const Stream own = stream.at(attempt);
    LandGrowth growth(scene, layout, growSeas(frame, points.fine, scene.orbits, layout, own.named("seas")),
                      own);
    const double flaw = growth.grow() + (plan.empty() ? 0 : strandedness(frame, layout));
    if (flaw >= leastFlaw) continue;
    leastFlaw = flaw;
    best = growth.result();
    best.layout = layoutToJson(std::move(rows));
  }
  return best;
}

double plannedLandShare(const Frame& frame, const Landmasses& landmasses, const LandmassSettings& settings) {
  double area = settings.islandArea(frame);
  for (const Continent& continent : landmasses.land.continents) area += continent.area;
  return area / frame.areaInPlay();
}

}  // namespace mapgen::world
