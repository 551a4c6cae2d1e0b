#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <set>
#include <tuple>

#include "board/summary.hpp"
#include "core/json_view.hpp"
#include "core/text.hpp"
#include "fairness/measure.hpp"
#include "formats/readers.hpp"
#include "formats/tile_string/tile_string_reader.hpp"
#include "io/map_ground.hpp"
#include "mapgen/io/preset_file.hpp"
#include "oracle.hpp"
#include "support/catch.hpp"

namespace mapgen::test {
namespace {

const BoardOracle::Ids kAnomalies{"41", "42", "43", "44", "45"};

/// By tile, from 18 to 38.
const std::map<std::string, std::vector<double>> kSystemValues{
    {"resources", {1, 1, 2, 1, 1, 2, 1, 2, 3, 4, 2, 1, 3, 3, 1, 3, 2, 5, 3, 1, 5}},
    {"influence", {6, 2, 2, 1, 1, 2, 3, 1, 1, 2, 3, 5, 3, 1, 3, 2, 4, 4, 3, 6, 0}},
    {"optimal_spend", {6, 2, 2, 1, 1, 2, 3, 2, 3, 4, 5, 5, 5, 3, 3, 4, 4, 6, 4, 6, 5}},
    {"planets", {1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2}},
    {"specialties", {0, 1, 0, 1, 1, 0, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0}}};

int systemOn(const BoardOracle::Field& field) { return parseInteger<int>(field.id).value_or(0); }

/// Whether some way that comes nearer to the centre with each step avoids the supernova, nebula and
/// asteroids.
bool hasClearWay(const BoardOracle& board, int field) {
  const int centre = board.holding({"18"}).front();
  const auto ring = [&](int one) {
    const Vec2 off = board.position(one) - board.position(centre);
    const double slant = off.x / std::numbers::sqrt3;
    return std::lround(std::max({std::abs(2 * slant), std::abs(off.y + slant), std::abs(off.y - slant)}));
  };
  const int system = systemOn(board.fields[field]);
  if (system >= 42 && system <= 45) return false;
  for (int next = 0; next < std::ssize(board.fields); ++next) {
    if (board.adjacent(field, next) && ring(next) < ring(field) && hasClearWay(board, next)) return true;
  }
  return field == centre;
}

bool anyTwoTouch(const BoardOracle& board, const BoardOracle::Ids& ids) {
  for (const int first : board.holding(ids)) {
    for (const int second : board.holding(ids)) {
      if (board.adjacent(first, second)) return true;
    }
  }
  return false;
}

void requireGalaxyVerdicts(const Map& map) {
  const BoardOracle board(map);
  REQUIRE(ruleOf(map, "anomalies").ok == !anyTwoTouch(board, kAnomalies));
  REQUIRE(ruleOf(map, "wormholes").ok ==
          !(anyTwoTouch(board, {"26", "39"}) || anyTwoTouch(board, {"25", "40"})));
  REQUIRE(board.count({"26", "39"}) != 1);
  REQUIRE(board.count({"25", "40"}) != 1);
  for (const auto& [value, bySystem] : kSystemValues) {
    std::vector<double> amounts;
    amounts.reserve(board.fields.size());
    for (const BoardOracle::Field& field : board.fields)
      amounts.push_back(systemOn(field) >= 18 && systemOn(field) <= 38 ? bySystem[systemOn(field) - 18] : 0);
    const std::vector<double> shares = board.shares(amounts);
    for (std::size_t home = 0; home < shares.size(); ++home)
      REQUIRE(JsonView(map.starts[home].details).at("figures").at(value).number() ==
              Approx(shares[home]).margin(1e-5));
    REQUIRE(ruleOf(map, value).ok ==
            (gapOf(shares) <= (value == "planets" || value == "specialties" ? 0.5 : 1) + 1e-7));
  }
  REQUIRE(ruleOf(map, "ways").ok == std::all_of(board.capitals.begin(), board.capitals.end(),
                                                [&](int home) { return hasClearWay(board, home); }));
  // What `explain` and the page measure, from the stored map alone.
  const std::vector<std::vector<Share>> stored = measureShares(groundOf(map), map.startTiles());
  for (std::size_t home = 0; home < stored.size(); ++home) {
    REQUIRE(valueOf(stored[home]) == Approx(board.values()[home]));
    REQUIRE(map.starts[home].room == Approx(board.rooms()[home]));
  }
}

std::string stringOf(const Map& map) { return JsonView(map.details).at("tile_string").text(); }
Map fromString(const std::string& text) {
  return importing::importTileString(text, "ours.txt", loadPreset("ti4"));
}

/// Tiles 19 to 48 in the order of the places, around six homes.
const std::string kCountingString =
    "19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 0 37 38 0 39 40 0 41 42 0 43 44 0 45 46 0 47 48";

}  // namespace

TEST_CASE("Galaxies hold the right tiles, keep the hard rules and meet the goals") {
  const auto [players, zeros, blue, red] = GENERATE(table<int, std::set<int>, int, int>({
      {3, {22, 28, 34, 19, 20, 24, 25, 26, 30, 31, 32, 36}, 18, 6},
      {4, {23, 27, 32, 36}, 20, 12},
      {5, {21, 25, 28, 31, 35}, 20, 11},
      {6, {19, 22, 25, 28, 31, 34}, 18, 12},
  }));
  for (const Map& map : makeBoards({"players=" + std::to_string(players)}, 5, "ti4")) {
    CAPTURE(map.starts.size(), map.recipe.seed.text());
    requireGalaxyVerdicts(map);
    REQUIRE(map.report.ok);
    REQUIRE(map.report.balanced);
    const std::string text = stringOf(map);
    std::set<int> empty;
    std::set<int> systems;
    int place = 0;
    for (const std::string_view word : split(text, ' ')) {
      ++place;
      REQUIRE(
          (word == "0" ? empty.insert(place) : systems.insert(parseInteger<int>(word).value_or(0))).second);
    }
    REQUIRE(place == 36);
    REQUIRE(empty == zeros);
    REQUIRE(std::distance(systems.lower_bound(19), systems.lower_bound(39)) == blue);
    REQUIRE(std::distance(systems.lower_bound(39), systems.lower_bound(51)) == red);
    REQUIRE_THAT(board::summarise(map), Mentions("\n" + text + "\n"));
    Map imported = fromString(text);
    imported.recipe.seed = map.recipe.seed;
    REQUIRE(textOfBoard(imported) == textOfBoard(map));
  }
}

TEST_CASE("Galaxies as they are dealt get the right verdicts, and break every rule in turn") {
  std::set<std::string> broken;
  for (const char* players : {"players=3", "players=6"}) {
    for (const Map& map : makeBoards({players, "fairness.effort=0"}, 15, "ti4")) {
      CAPTURE(players, map.recipe.seed.text());
      requireGalaxyVerdicts(map);
      for (const RuleResult& rule : map.report.rules) {
        if (!rule.ok) broken.insert(rule.id);
      }
    }
  }
  REQUIRE(broken.size() == 8);
}

TEST_CASE("A tile string runs ring by ring, clockwise from the north") {
  const Map map = fromString(kCountingString);
  const BoardOracle board(map);
  REQUIRE(map.grid.shape() == Shape::hexFlat);
  const double column = std::numbers::sqrt3 / 2;
  for (const auto& [id, x, y] : std::vector<std::tuple<std::string, double, double>>{{"19", 0, -1},
                                                                                     {"20", 1, -0.5},
                                                                                     {"24", -1, -0.5},
                                                                                     {"25", 0, -2},
                                                                                     {"26", 1, -1.5},
                                                                                     {"28", 2, 0},
                                                                                     {"37", 1, -2.5},
                                                                                     {"39", 3, -0.5},
                                                                                     {"48", -1, -2.5}}) {
    const Vec2 off =
        board.position(board.holding({id}).front()) - board.position(board.holding({"18"}).front());
    REQUIRE(length(off - Vec2{x * column, y}) < 1e-6);
  }
  REQUIRE_THAT(ruleOf(map, "anomalies").detail, Mentions("Broken: "));
  REQUIRE(board.steps(board.holding({"26"}).front(), board.holding({"39"}).front()) == 1);
}

TEST_CASE("A tile string is read as other tools write it, and a faulty one names its cause") {
  std::string commas = kCountingString;
  std::replace(commas.begin(), commas.end(), ' ', ',');
  for (const std::string& text : {commas + "\r\n", "18 " + kCountingString, "{18}  " + kCountingString}) {
    REQUIRE(importing::isTileString(text));
    REQUIRE(stringOf(fromString(text)) == kCountingString);
  }
  const std::string four = stringOf(makeBoard({"fairness.effort=0"}, 1, "ti4"));
  REQUIRE(stringOf(fromString(four.substr(0, four.size() - 2))) == four);
  const std::string movedHome = "0 " + kCountingString.substr(3, 51) + "19" + kCountingString.substr(55);
  REQUIRE(stringOf(fromString(movedHome)) == movedHome);
  REQUIRE_THAT(ruleOf(fromString("20" + kCountingString.substr(2)), "pieces").detail, Mentions("Tile 20 2"));
  REQUIRE_THROWS_WITH(fromString("77" + kCountingString.substr(2)),
                      Mentions("ours.txt: place 1") && Mentions("77"));
  REQUIRE_THROWS_WITH(fromString(kCountingString + "a"), Mentions("place 36") && Mentions("48a"));
  REQUIRE_THROWS_WITH(fromString("19 20 21"), Mentions("it has 3 places") && Mentions("0 are homes"));
  REQUIRE(BoardOracle(fromString(kCountingString + " 49")).fields.size() == 38);
  REQUIRE_THROWS_WITH(importing::importTileString(four, "ours.txt", loadPreset("catan")),
                      Mentions("no tile strings"));
}

TEST_CASE("Flat-top outlines grow freeform too") {
  for (const Map& map :
       makeBoards({"shape.form=freeform", "shape.holes=low", "fairness.rounds=1"}, 3, "ti4")) {
    const BoardOracle board(map);
    REQUIRE(board.fields.size() == 37);
    REQUIRE(board.holes() == 1);
    REQUIRE(board.central(board.holding({"18"}).front()));
    REQUIRE(map.details.find("tile_string") == nullptr);
    for (std::size_t home = 0; home < map.starts.size(); ++home)
      REQUIRE(map.starts[home].value == Approx(board.values()[home]));
  }
}

}  // namespace mapgen::test
