#include "growth/growth.hpp"

#include "geometry/paths.hpp"
#include "support/catch.hpp"

namespace mapgen::growth {
namespace {

struct Bench {
  Grid grid{Shape::hex, 40, 30, Wrap::x};
  Symmetry symmetry;
  Mesh mesh;
  CellOrbits orbits;
  Claims claims;

  explicit Bench(int seed)
      : mesh(Space(grid), jitteredSites(seed)), orbits(mesh, symmetry), claims(mesh, orbits) {}

  std::vector<LatticePoint> jitteredSites(int seed) const {
    Random random{Stream(seed)};
    std::vector<LatticePoint> sites;
    for (const TileId tile : grid.tiles()) {
      const Vec2 at = grid.centre(tile) * kLatticeSteps;
      sites.push_back({static_cast<int>(at.x) - random.between(1, 100),
                       static_cast<int>(at.y) + random.between(-50, 50)});
    }
    return sites;
  }

  Scorer scorer(const std::string& text, const PerCell<float>* inland = nullptr) {
    RuleList rules;
    const Json json = parseJson(R"({"rules": )" + text + "}", "test");
    Fields::read(JsonView(json), [&](Fields& fields) { describeRules(fields, "rules", rules, ""); });
    return {rules, claims, {symmetry, 1, nullptr, inland}, Stream(7)};
  }

  Grower plant(Vec2 at, double area) {
    const CellId seed = mesh.cellAt(at);
    return {claims.add({seed, area, claims.claimantCount()}), {seed}};
  }

  std::vector<CellId> cellsOf(const Grower& grower) const {
    return idsWhere(mesh.cells(), [&](CellId cell) { return claims.owner(cell) == grower.id; });
  }
};

}  // namespace

TEST_CASE("incremental growth claims what rescoring every cell would") {
  const std::string rules =
      R"([{"rule": "noise"}, {"rule": "neighbours", "preferred": 2}, {"rule": "near_seed"}, {"rule": "cell_area"}])";
  for (int seed = 0; seed < 4; ++seed) {
    Bench fast(seed);
    const std::array growers{fast.plant({20, 13}, 90)};
    grow(fast.claims, fast.scorer(rules), growers);

    Bench slow(seed);
    const Scorer scorer = slow.scorer(rules);
    const Grower grower = slow.plant({20, 13}, 90);
    slow.claims.claim(grower.id, grower.offered.front());
    for (std::size_t count = 1; count < fast.cellsOf(growers[0]).size(); ++count) {
      std::vector<CellId> frontier;
      for (const CellId cell : slow.cellsOf(grower)) {
        frontier.insert(frontier.end(), slow.mesh.neighbours(cell).begin(), slow.mesh.neighbours(cell).end());
      }
      slow.claims.claim(grower.id, bestCell(slow.claims, scorer, grower.id, frontier));
    }
    CHECK(fast.cellsOf(growers[0]) == slow.cellsOf(grower));
    CHECK(fast.claims[growers[0].id].area == Approx(90).margin(1.5));
  }
}

TEST_CASE("a veto distance holds between rivals, across the wrap too") {
  for (int seed = 0; seed < 10; ++seed) {
    Bench bench(seed);
    const Scorer scorer =
        bench.scorer(R"([{"rule": "near_seed"}, {"rule": "avoid_others", "weight": 0, "veto": 4}])");
    const std::array growers{bench.plant({4, 13}, 200), bench.plant({35, 13}, 200)};
    grow(bench.claims, scorer, growers);
    double least = 1e9;
    for (const CellId a : bench.cellsOf(growers[0])) {
      for (const CellId b : bench.cellsOf(growers[1]))
        least = std::min(least, bench.mesh.space().distance(bench.mesh.site(a), bench.mesh.site(b)));
    }
    // Distances run from site to site, which is up to a fifth longer than a straight line.
    CHECK(least >= 4 / 1.2);
    CHECK(least < 5);
  }
}

TEST_CASE("each rule steers growth its own way") {
  const auto meanOver = [](const std::string& rules, auto measure) {
    Bench bench(1);
    const std::array growers{bench.plant({8, 8}, 120)};
    grow(bench.claims, bench.scorer(rules), growers);
    double sum = 0;
    for (const CellId cell : bench.cellsOf(growers[0])) sum += measure(bench, cell);
    return sum / static_cast<double>(bench.cellsOf(growers[0]).size());
  };
  const auto y = [](const Bench& bench, CellId cell) { return bench.mesh.site(cell).y; };
  const auto x = [](const Bench& bench, CellId cell) { return bench.mesh.site(cell).x; };
  CHECK(meanOver(R"([{"rule": "near_seed"}])", y) == Approx(8).margin(0.5));
  CHECK(meanOver(R"([{"rule": "near_centre"}])", x) > 17);
  CHECK(meanOver(R"([{"rule": "latitude", "high": 0}])", y) == Approx(13).margin(1));
  CHECK(meanOver(R"([{"rule": "latitude", "low": 80, "high": 90}])", y) < 3);
  const auto inMargin = [](const Bench& bench, CellId cell) {
    return bench.mesh.site(cell).y < 0.2 * 26 - 0.01 ? 1 : 0;
  };
  CHECK(meanOver(R"([{"rule": "near_seed"}, {"rule": "avoid_edges", "weight": 0, "margin": 0.2}])",
                 inMargin) == 0);
}

TEST_CASE("a parameter of another rule is refused") {
  Bench bench(1);
  CHECK_THROWS_WITH(bench.scorer(R"([{"rule": "noise", "veto": 2}])"),
                    Mentions("rules[0].veto: unknown key"));
  CHECK_THROWS_WITH(bench.scorer(R"([{"rule": "nosie"}])"), Mentions("did you mean \"noise\""));
}

TEST_CASE("a shore is exposed to the east in the trade winds, and to the west in the westerlies") {
  Bench bench(1);
  PerCell<float> inland(bench.mesh.cellCount(), -1);
  for (const CellId cell : bench.mesh.cells()) {
    if (std::abs(bench.mesh.site(cell).x - 20) < 6) inland[cell] = 0;
  }
  const Scorer scorer = bench.scorer(R"([{"rule": "coastal_exposure"}])", &inland);
  const ClaimantId sea = bench.claims.add({});
  const auto exposureAt = [&](double x, double degrees) {
    return scorer.score(sea, bench.mesh.cellAt({x, bench.grid.extent().y * (90 - degrees) / 180}));
  };
  for (const double hemisphere : {-1, 1}) {
    CHECK(exposureAt(25.5, 15 * hemisphere) > 0.3);
    CHECK(exposureAt(14.5, 15 * hemisphere) == -1);
    CHECK(exposureAt(14.5, 48 * hemisphere) > 0.3);
    CHECK(exposureAt(25.5, 48 * hemisphere) == -1);
  }
}

TEST_CASE("a grower along a straight spine is as long as the spine") {
  for (const double radii : {2.5, 5.0}) {
    Bench bench(2);
    const std::array growers{bench.plant({20, 13}, 78)};
    grow(bench.claims,
         bench.scorer(
             R"([{"rule": "near_spine", "bend": 0, "limbs": 0, "taper": 0, "variety": 0, "length": )" +
             std::to_string(radii) + "}]"),
         growers);
    Vec2 reach;
    for (const CellId cell : bench.cellsOf(growers[0])) {
      const Vec2 from = bench.mesh.site(cell) - Vec2{20, 13};
      reach = {std::max(reach.x, std::abs(from.x)), std::max(reach.y, std::abs(from.y))};
    }
    // A disc of that area has a radius of 5, and the ends are as round as the body is wide.
    CHECK(reach.x - reach.y == Approx(5 * radii / 2).margin(1.2));
  }
}

}  // namespace mapgen::growth
