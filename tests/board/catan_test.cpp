#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <set>

#include "board/summary.hpp"
#include "core/json_view.hpp"
#include "mapgen/io/map_file.hpp"
#include "oracle.hpp"
#include "pipeline/kind.hpp"
#include "support/catch.hpp"

namespace mapgen::test {
namespace {

const std::map<std::string, std::string> kTerrainOfHarbour{{"harbour", ""},
                                                           {"lumber_harbour", "forest"},
                                                           {"wool_harbour", "pasture"},
                                                           {"grain_harbour", "fields"},
                                                           {"brick_harbour", "hills"},
                                                           {"ore_harbour", "mountains"}};

/// The island's corners by trigonometry, and its draft by trying every choice.
struct Island {
  explicit Island(const Map& map, bool mix = true)
      : board(map), size(static_cast<int>(board.fields.size())), mixCounts(mix) {
    for (int field = 0; field < size; ++field) {
      for (int index = 0; index < 6; ++index) {
        if (cornerNear(cornerOf(field, index)) == std::ssize(corners))
          corners.push_back(cornerOf(field, index));
      }
    }
    for (const Vec2 corner : corners) {
      int sum = 0;
      for (int field = 0; field < size; ++field) sum += touches(field, corner) ? pips(field) : 0;
      worth.push_back(sum);
      around.emplace_back();
      for (int field = 0; field < size; ++field) {
        if (touches(field, corner)) around.back().push_back(field);
      }
      beside.emplace_back();
      for (int other = 0; other < std::ssize(corners); ++other) {
        if (length(corners[other] - corner) < 0.6) beside.back().insert(other);
      }
    }
    for (int one = 0; one < std::ssize(corners); ++one) {
      pairWorth.emplace_back();
      for (int other = 0; other < std::ssize(corners); ++other)
        pairWorth.back().push_back(one == other ? worthOf({one}) : worthOf({one, other}));
    }
  }

  Vec2 cornerOf(int field, int index) const {
    const double angle = (index - 0.5) * std::numbers::pi / 3;
    return board.position(field) + Vec2{std::cos(angle), std::sin(angle)} * (1 / std::numbers::sqrt3);
  }
  int cornerNear(Vec2 at) const {
    const auto near = [&](Vec2 corner) { return length(corner - at) < 0.1; };
    return static_cast<int>(std::find_if(corners.begin(), corners.end(), near) - corners.begin());
  }
  bool touches(int field, Vec2 corner) const { return length(board.position(field) - corner) < 0.6; }
  int number(int field) const { return board.fields[field].number; }
  int pips(int field) const { return number(field) == 0 ? 0 : 6 - std::abs(7 - number(field)); }
  bool red(int field) const { return pips(field) == 5; }

  template <class Clash>
  bool anyTouch(Clash clash) const {
    for (int first = 0; first < size; ++first) {
      for (int second = 0; second < first; ++second) {
        if (board.adjacent(first, second) && clash(first, second)) return true;
      }
    }
    return false;
  }

  double pipsOffTheMean() const {
    const auto meanOn = [&](const BoardOracle::Ids& ids) {
      double sum = 0;
      for (const int field : board.holding(ids)) sum += pips(field);
      return sum / board.count(ids);
    };
    const BoardOracle::Ids resources{"forest", "pasture", "fields", "hills", "mountains"};
    double furthest = 0;
    for (const std::string& id : resources)
      furthest = std::max(furthest, std::abs(meanOn({id}) - meanOn(resources)));
    return furthest;
  }

  bool harbourHasRed(const Site& site) const {
    const int own = board.fieldAt(site.at.x, site.at.y);
    const int side = JsonView(site.details).at("side").integer();
    for (const int field : board.holding({kTerrainOfHarbour.at(site.type)})) {
      if (red(field) && (touches(field, cornerOf(own, side)) || touches(field, cornerOf(own, side + 1))))
        return true;
    }
    return false;
  }

  /// What some corners are worth to one player: each resource's pips, half of those beyond 6, and 1 more.
  double worthOf(const std::vector<int>& own) const {
    std::map<std::string, double> income;
    for (const int corner : own) {
      for (const int field : around[corner]) income[board.fields[field].id] += pips(field);
    }
    double sum = 0;
    for (const auto& [id, amount] : income)
      sum += !mixCounts || amount == 0 ? amount : 1 + std::min(amount, 3 + amount / 2);
    return sum;
  }

  /// The corners that add most to `own`, which holds one corner at most.
  std::vector<int> bestLeft(const std::vector<int>& taken, const std::vector<int>& own) const {
    std::vector<int> best;
    double most = 0;
    for (int corner = 0; corner < std::ssize(corners); ++corner) {
      const auto near = [&](int other) { return beside[corner].contains(other); };
      if (std::any_of(taken.begin(), taken.end(), near)) continue;
      const double total = pairWorth[own.empty() ? corner : own.front()][corner];
      if (total > most) best.clear();
      most = std::max(most, total);
      if (total == most) best.push_back(corner);
    }
    return best;
  }

  /// The widest gap between seats, over every way of breaking ties.
  double widestDraft(int seats, std::vector<int> taken = {}) const {
    const auto turn = static_cast<int>(taken.size());
    if (turn == 2 * seats) {
      std::vector<double> totals(seats);
      for (int seat = 0; seat < seats; ++seat) totals[seat] = pairWorth[taken[seat]][taken[turn - 1 - seat]];
      return gapOf(totals);
    }
    double widest = 0;
    const std::vector<int> best =
        bestLeft(taken, turn < seats ? std::vector<int>() : std::vector{taken[2 * seats - 1 - turn]});
    taken.push_back(0);
    for (const int corner : best) {
      taken.back() = corner;
      widest = std::max(widest, widestDraft(seats, taken));
    }
    return widest;
  }

  /// How many resources have a field for which `wanted(field)`, and the most such fields that one has.
  template <class Wanted>
  std::pair<int, int> resourcesWith(Wanted wanted) const {
    std::map<std::string, int> counts;
    int most = 0;
    for (int field = 0; field < size; ++field) {
      if (wanted(field)) most = std::max(most, ++counts[board.fields[field].id]);
    }
    return {static_cast<int>(counts.size()), most};
  }

  BoardOracle board;
  int size;
  bool mixCounts;
  std::vector<Vec2> corners;
  std::vector<int> worth;  ///< in pips
  std::vector<std::vector<int>> around;
  std::vector<std::set<int>> beside;
  std::vector<std::vector<double>> pairWorth;  ///< of one corner alone on the diagonal
};

void requireIslandVerdicts(const Map& map, int seats) {
  const Island island(map);
  const auto sameNumber = [&](int a, int b) {
    return island.number(a) == island.number(b) && island.number(a) != 0;
  };
  REQUIRE(ruleOf(map, "red_numbers").ok ==
          !island.anyTouch([&](int a, int b) { return island.red(a) && island.red(b); }));
  REQUIRE(ruleOf(map, "like_numbers").ok == !island.anyTouch(sameNumber));
  REQUIRE(ruleOf(map, "corners").ok == (*std::max_element(island.worth.begin(), island.worth.end()) <= 12));
  REQUIRE(map.report.metric("like_terrain") == island.board.twins());
  REQUIRE(map.report.metric("resource_pips").value_or(-1) == Approx(island.pipsOffTheMean()).margin(1e-5));
  REQUIRE(ruleOf(map, "resource_pips").ok == (island.pipsOffTheMean() <= 0.5));
  REQUIRE(ruleOf(map, "harbours").ok ==
          std::none_of(map.sites.begin(), map.sites.end(),
                       [&](const Site& site) { return island.harbourHasRed(site); }));
  bool repeated = false;
  for (int number = 2; number <= 12; ++number)
    repeated |= island.resourcesWith([&](int field) { return island.number(field) == number; }).second > 1;
  REQUIRE(ruleOf(map, "repeated_numbers").ok == !repeated);
  REQUIRE(ruleOf(map, "repeated_reds").ok ==
          (island.resourcesWith([&](int field) { return island.red(field); }).first == (seats > 4 ? 5 : 4)));
  const double widest = island.widestDraft(seats);
  REQUIRE(map.report.metric("seats") == widest);
  REQUIRE(ruleOf(map, "seats").ok == (widest <= 1));
}

void requireTheBox(const Map& map, bool large) {
  const Island island(map);
  REQUIRE(island.corners.size() == (large ? 80 : 54));
  for (const char* id : {"forest", "pasture", "fields"}) REQUIRE(island.board.count({id}) == (large ? 6 : 4));
  for (const char* id : {"hills", "mountains"}) REQUIRE(island.board.count({id}) == (large ? 5 : 3));
  REQUIRE(island.board.count({"desert"}) == (large ? 2 : 1));
  std::map<int, int> tokens;
  for (const BoardOracle::Field& field : island.board.fields) {
    REQUIRE((field.number == 0) == (field.id == "desert"));
    ++tokens[field.number];
  }
  for (const int number : {2, 3, 4, 5, 6, 8, 9, 10, 11, 12})
    REQUIRE(tokens[number] == (number == 2 || number == 12 ? 1 : 2) + (large ? 1 : 0));
  std::map<std::string, int> harbours;
  std::set<int> quays;
  for (const Site& site : map.sites) {
    ++harbours[site.type];
    const int field = island.board.fieldAt(site.at.x, site.at.y);
    const int side = JsonView(site.details).at("side").integer();
    const Vec2 beyond =
        island.cornerOf(field, side) + island.cornerOf(field, side + 1) - island.board.position(field);
    for (int other = 0; other < island.size; ++other)
      REQUIRE(length(island.board.position(other) - beyond) > 0.9);
    for (const int end : {side, side + 1})
      REQUIRE(quays.insert(island.cornerNear(island.cornerOf(field, end))).second);
  }
  REQUIRE(harbours == std::map<std::string, int>{{"harbour", large ? 5 : 4},
                                                 {"lumber_harbour", 1},
                                                 {"wool_harbour", large ? 2 : 1},
                                                 {"grain_harbour", 1},
                                                 {"brick_harbour", 1},
                                                 {"ore_harbour", 1}});
}

}  // namespace

TEST_CASE("Catan boards hold the box's pieces, keep the hard rules and meet the goals") {
  const int players = GENERATE(3, 4, 5, 6);
  for (const Map& map : makeBoards({"players=" + std::to_string(players)}, 3, "catan")) {
    CAPTURE(players, map.recipe.seed.text());
    REQUIRE(map.starts.empty());
    requireTheBox(map, players > 4);
    requireIslandVerdicts(map, players);
    REQUIRE(map.report.ok);
    REQUIRE(map.report.balanced);
  }
}

TEST_CASE("Catan boards as they are dealt get the right verdicts, and break every rule in turn") {
  std::set<std::string> broken;
  for (const int players : {4, 5}) {
    for (const Map& map :
         makeBoards({"players=" + std::to_string(players), "fairness.effort=0"}, 5, "catan")) {
      CAPTURE(players, map.recipe.seed.text());
      requireIslandVerdicts(map, players);
      for (const RuleResult& rule : map.report.rules) {
        if (!rule.ok) broken.insert(rule.id);
      }
    }
  }
  REQUIRE(broken.size() == 9);
}

TEST_CASE("The reported draft goes there and back, each seat taking a best corner left") {
  for (const Map& map : makeBoards({}, 4, "catan")) {
    const Island island(map);
    std::vector<int> taken;
    std::vector<int> seats;
    for (const JsonView& pick : JsonView(map.report.details).at("draft").at("picks").items()) {
      const int field = island.board.fieldAt(pick.at("x").integer(), pick.at("y").integer());
      const int corner = island.cornerNear(island.cornerOf(field, pick.at("corner").integer()));
      std::vector<int> own;
      if (taken.size() >= 4) own.push_back(taken[7 - taken.size()]);
      const std::vector<int> best = island.bestLeft(taken, own);
      const double before = island.worthOf(own);
      own.push_back(corner);
      REQUIRE(std::count(best.begin(), best.end(), corner) == 1);
      REQUIRE(pick.at("amount").number() == island.worthOf(own) - before);
      taken.push_back(corner);
      seats.push_back(pick.at("seat").integer());
    }
    REQUIRE(seats == std::vector{1, 2, 3, 4, 4, 3, 2, 1});
    REQUIRE_THAT(board::summarise(map), Mentions("Seat 4 can open on corners") && Mentions("Wool harbour"));
    const std::string sheet = boardKind().drawSvg(map, {});
    REQUIRE_THAT(sheet, !Mentions("Opening draft") && Mentions(">2:1<") && Mentions(">12<"));
    REQUIRE_THAT(boardKind().drawSvg(map, {.style = "draft"}), Mentions("Opening draft"));
  }
  REQUIRE_THROWS_WITH(boardKind().drawSvg(makeBoard({"fairness.effort=0"}), {.style = "draft"}),
                      Mentions("no opening draft"));
}

TEST_CASE("A draft that values no mix, as stored maps have it, counts pips alone") {
  for (const Map& map :
       makeBoards({"rules.seats.variety=0", "rules.seats.plenty=0", "fairness.effort=0"}, 4, "catan"))
    REQUIRE(map.report.metric("seats") == Island(map, false).widestDraft(4));
}

TEST_CASE("A stored Catan board is judged by its numbers and sites, as edited") {
  const Map sound =
      mapFromJson(parseJson(textOfBoard(makeBoard({"tiles.pins.2,2=desert"}, 1, "catan")), "map.json"));
  REQUIRE(textOfBoard(rejudged(sound)) == textOfBoard(sound));
  const TileId middle = sound.grid.at({2, 2});
  Map map = sound;
  map.layer("number").values[middle] = 6;
  REQUIRE_THAT(ruleOf(rejudged(map), "pieces").detail,
               Mentions("number 6: 3, not 2") && Mentions("2,2 takes no number"));
  map.layer("number").values[middle] = 7;
  REQUIRE_THROWS_WITH(rejudged(map), Mentions("the 7 at 2,2"));
  map = sound;
  map.sites.pop_back();
  REQUIRE_FALSE(ruleOf(rejudged(map), "pieces").ok);
  map.sites.front().at = {2, 2};
  REQUIRE_THROWS_WITH(rejudged(map), Mentions("not on the board's edge"));
}

TEST_CASE("A goal can have another limit for one number of players") {
  for (const int players : {3, 4}) {
    const Map map = makeBoard({"players=" + std::to_string(players), "rules.seats.most_for.3=0"}, 1, "catan");
    REQUIRE_THAT(ruleOf(map, "seats").detail, Mentions(players == 3 ? "by 0 at most" : "by 1 at most"));
    REQUIRE(Island(map).widestDraft(players) <= players - 3);
  }
}

TEST_CASE("A freeform island has the same pieces and rules") {
  for (const Map& map : makeBoards({"shape.form=freeform"}, 4, "catan")) {
    REQUIRE(map.report.ok);
    REQUIRE(map.sites.size() == 9);
    requireIslandVerdicts(map, 4);
  }
}

}  // namespace mapgen::test
