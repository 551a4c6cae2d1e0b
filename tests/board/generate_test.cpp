#include <algorithm>
#include <numeric>
#include <set>

#include "board/modifiers.hpp"
#include "core/json_view.hpp"
#include "mapgen/core/error.hpp"
#include "mapgen/io/preset_file.hpp"
#include "oracle.hpp"
#include "support/catch.hpp"
#include "support/paths.hpp"

namespace mapgen::test {
namespace {

using Ids = BoardOracle::Ids;
using Sets = std::vector<std::string>;

const Ids kResearch{"tower", "manufactory", "shrine"};
const Ids kResources{"forest", "lake", "observatory", "nexus"};
const Ids kPromos{"gulag", "dynamo", "academy"};
const std::vector<std::pair<std::string, Ids>> kGroups{{"villages", {"village"}},
                                                       {"citadels", {"citadel"}},
                                                       {"research", kResearch},
                                                       {"resources", kResources},
                                                       {"barrens", {"barrens"}}};

std::string playersAre(int players) { return "players=" + std::to_string(players); }
int contestedRadiusOn(const BoardOracle& board) { return board.capitals.size() == 2 ? 3 : 2; }

template <class Measure>
int gapBetweenCapitals(const BoardOracle& board, Measure measure) {
  std::vector<int> counts;
  counts.reserve(board.capitals.size());
  for (const int capital : board.capitals) counts.push_back(measure(capital));
  return *std::max_element(counts.begin(), counts.end()) - *std::min_element(counts.begin(), counts.end());
}

void requireCountsInRange(const Map& map, const BoardOracle& board) {
  const JsonView preset(map.recipe.preset);
  for (const auto& [id, range] :
       preset.at("layouts").items()[board.capitals.size() - 2].at("ranges").members()) {
    REQUIRE(board.count({id}) >= range.numbers()[0]);
    REQUIRE(board.count({id}) <= range.numbers()[1]);
  }
  for (const JsonView& type : preset.at("types").items()) {
    REQUIRE(board.count({type.at("id").text()}) <= type.at("pool").integer());
  }
}

void requireHardRules(const Map& map, const BoardOracle& board) {
  REQUIRE(map.report.ok);
  REQUIRE(board.connected());
  requireCountsInRange(map, board);
  REQUIRE(board.count({"volcano"}) == 1);
  const int volcano = board.holding({"volcano"}).front();
  REQUIRE(board.central(volcano));
  for (const int capital : board.capitals) {
    REQUIRE(board.exclusive(capital, {"village"}, 2) >= 1);
    REQUIRE(board.within(capital, kResearch, 2) >= 1);
    REQUIRE(board.within(capital, {"barrens"}, 1) <= 3);
    REQUIRE_FALSE(board.adjacent(capital, volcano));
  }
}

void requireValues(const Map& map, const BoardOracle& board, const std::vector<double>& values,
                   double tolerance) {
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
  REQUIRE(map.starts.size() == values.size());
  for (std::size_t index = 0; index < values.size(); ++index) {
    const Start& start = map.starts[index];
    REQUIRE(start.at == Coord{board.fields[board.capitals[index]].x, board.fields[board.capitals[index]].y});
    REQUIRE(start.value == Approx(values[index]).margin(1e-5));
    REQUIRE(JsonView(start.details).at("difference").number() == Approx(values[index] - mean).margin(1e-5));
    REQUIRE(std::abs(values[index] - mean) <= tolerance);
  }
  REQUIRE(map.report.balanced);
}

void requireScores(const Map& map, const BoardOracle& board) {
  const int radius = contestedRadiusOn(board);
  const std::vector<double> values = board.values();
  double spread =
      *std::max_element(values.begin(), values.end()) - *std::min_element(values.begin(), values.end());
  for (const auto& group : kGroups) {
    spread += gapBetweenCapitals(board, [&](int capital) { return board.within(capital, group.second, 3); });
  }
  REQUIRE(map.report.metric("s1").value_or(-1) == Approx(spread).margin(1e-5));
  int prizes =
      gapBetweenCapitals(board, [&](int capital) { return board.exclusive(capital, kResources, 2); });
  for (const int field : board.holding(kResources)) {
    prizes += board.capitalsWithin(field, radius) < 2 && board.capitalsWithin(field, 2) > 0 ? 1 : 0;
  }
  REQUIRE(map.report.metric("s4") == prizes);
  int promos = 0;
  for (const int field : board.holding(kPromos)) {
    promos += board.steps(board.holding({"volcano"}).front(), field) +
              (board.capitalsWithin(field, 2) == 1 ? 2 : 0);
  }
  REQUIRE(map.report.metric("s5") ==
          (board.count(kPromos) > 0 ? std::optional<double>(promos) : std::nullopt));
  int missing = 0;
  for (const int capital : board.capitals) {
    for (const std::string& school : kResearch) missing += board.within(capital, {school}, 3) == 0 ? 1 : 0;
  }
  REQUIRE(map.report.metric("s6") == missing);
  REQUIRE(map.report.metric("s7") == board.twins());
}

std::vector<Flag> outlineIn(const Map& map) {
  std::vector<Flag> outline;
  for (const std::int32_t tile : map.layer("tile").values) outline.push_back(static_cast<Flag>(tile >= 0));
  return outline;
}

}  // namespace

TEST_CASE("Boards of every size and shape keep the rules, and report the right figures") {
  const int players = GENERATE(2, 3, 4, 5);
  const Sets shape = GENERATE(
      Sets{"shape.form=symmetric", "shape.holes=none"}, Sets{"shape.form=freeform", "shape.holes=none"},
      Sets{"shape.form=freeform", "shape.holes=many"}, Sets{"shape.form=freeform", "tiles.promos=true"});
  for (const Map& map : makeBoards({playersAre(players), shape[0], shape[1]}, 8)) {
    CAPTURE(players, shape, map.recipe.seed.text());
    const BoardOracle board(map);
    REQUIRE(static_cast<int>(board.capitals.size()) == players);
    REQUIRE(board.count(kPromos) == (shape[1] == "tiles.promos=true" ? 3 : 0));
    requireHardRules(map, board);
    requireValues(map, board, board.values(), 0.2);
    requireScores(map, board);
    REQUIRE(board.twins() == 0);
  }
}

TEST_CASE("The scores are right on unsolved boards too") {
  for (const Map& map : makeBoards(
           {playersAre(GENERATE(2, 5)), "shape.form=freeform", "tiles.promos=true", "fairness.effort=0"},
           20)) {
    requireScores(map, BoardOracle(map));
  }
}

TEST_CASE("The solver lowers the lesser scores as well") {
  const auto total = [](const std::string& effort) {
    double sum = 0;
    for (const Map& map : makeBoards({"tiles.promos=true", effort}, 8)) {
      for (const char* score : {"s1", "s4", "s5", "s6"}) sum += *map.report.metric(score);
    }
    return sum;
  };
  REQUIRE(total("fairness.effort=400") < total("fairness.effort=0") / 2);
}

TEST_CASE("Freeform outlines keep to their box, size and holes, with capitals as far apart as can be") {
  const int players = GENERATE(2, 3, 4, 5);
  const int level = GENERATE(0, 1, 2, 3);
  const Sets levels{"none", "low", "medium", "many"};
  const std::vector<std::vector<int>> fewest{{0, 1, 2, 3}, {0, 1, 2, 3}, {0, 1, 2, 4}, {0, 1, 3, 5}};
  const std::vector<std::vector<int>> most{{0, 1, 2, 3}, {0, 1, 3, 4}, {0, 2, 3, 5}, {0, 2, 4, 7}};
  const BoardOracle fixed(makeBoard({playersAre(players), "fairness.effort=0"}));
  REQUIRE_FALSE(fixed.spacingPossible(fixed.spacing() + 1));
  std::set<std::vector<Flag>> outlines;
  for (const Map& map : makeBoards(
           {playersAre(players), "shape.form=freeform", "shape.holes=" + levels[level], "fairness.effort=0"},
           10)) {
    CAPTURE(players, level, map.recipe.seed.text());
    const BoardOracle board(map);
    REQUIRE(std::max(map.grid.width(), map.grid.height()) <= (players == 5 ? 10 : 8));
    REQUIRE(board.fields.size() + 3 >= fixed.fields.size());
    REQUIRE(board.fields.size() <= fixed.fields.size() + 3);
    REQUIRE(board.holes() >= fewest[players - 2][level]);
    REQUIRE(board.holes() <= most[players - 2][level]);
    REQUIRE(map.report.metric("holes") == board.holes());
    REQUIRE(board.connected());
    REQUIRE_FALSE(board.spacingPossible(board.spacing() + 1));
    REQUIRE(gapOf(board.rooms()) <= 2);
    outlines.insert(outlineIn(map));
  }
  REQUIRE(outlines.size() >= 8);
}

TEST_CASE("On a fixed layout every capital has as many neighbours, and as much room to half a field") {
  const BoardOracle board(makeBoard({playersAre(GENERATE(2, 3, 4, 5)), "fairness.effort=0"}));
  std::set<int> neighbours;
  for (const int capital : board.capitals) {
    int count = 0;
    for (int field = 0; field < std::ssize(board.fields); ++field)
      count += board.adjacent(capital, field) ? 1 : 0;
    neighbours.insert(count);
  }
  REQUIRE(neighbours.size() == 1);
  REQUIRE(gapOf(board.rooms()) <= 0.5);
}

TEST_CASE("Closer capitals leave the outline alone") {
  const int players = GENERATE(2, 3, 4, 5);
  const std::string form = GENERATE("shape.form=symmetric", "shape.form=freeform");
  for (const int seed : {1, 2}) {
    const Map widest = makeBoard({playersAre(players), form, "fairness.effort=0"}, seed);
    for (const int step : {-1, -2}) {
      CAPTURE(players, form, seed, step);
      const Map map = makeBoard({playersAre(players), form, "shape.capitals=" + std::to_string(step)}, seed);
      const BoardOracle board(map);
      REQUIRE(outlineIn(map) == outlineIn(widest));
      REQUIRE(board.spacing() == BoardOracle(widest).spacing() + step);
      requireHardRules(map, board);
    }
  }
}

TEST_CASE("Every listed modifier step shifts the counts as promised, or is refused with its cause") {
  const int players = GENERATE(2, 3, 4, 5);
  Json preset = loadPreset("board");
  applySetting(preset, playersAre(players));
  const BoardOracle standard(makeBoard({playersAre(players)}));
  for (const board::ModifierSteps& modifier : board::listModifiers(board::readGame(preset))) {
    REQUIRE(modifier.steps.size() == 5);
    for (const board::ModifierStep& step : modifier.steps) {
      CAPTURE(players, modifier.name, step.step);
      const std::string path = modifier.name == "capitals" ? "shape." : "tiles.modifiers.";
      const Sets settings{playersAre(players), path + modifier.name + "=" + std::to_string(step.step)};
      if (!step.possible) REQUIRE_THROWS_WITH(makeBoard(settings), Mentions(step.outcome));
      if (!step.possible || step.step == 0 || modifier.name == "capitals") continue;
      const Map map = makeBoard(settings);
      const BoardOracle board(map);
      requireHardRules(map, board);
      const int shift = step.step * ((players + 1) / 2);
      for (const auto& [group, ids] : kGroups) {
        const int change = board.count(ids) - standard.count(ids);
        if (group == modifier.name) {
          REQUIRE(change == shift);
        } else if (modifier.name == "research") {
          REQUIRE(change * shift <= 0);
        } else {
          REQUIRE(change == (group == "research" ? -shift : 0));
        }
      }
    }
  }
}

TEST_CASE("Modifiers combine, and impossible ones name their cause") {
  const BoardOracle board(makeBoard({"tiles.modifiers.research=1", "tiles.modifiers.villages=1"}));
  REQUIRE(board.count(kResearch) == 13);
  REQUIRE(board.count({"village"}) == 8);
  REQUIRE_THROWS_WITH(makeBoard({"players=5", "tiles.modifiers.villages=2"}), Mentions("the pool runs out"));
  REQUIRE_THROWS_WITH(makeBoard({"tiles.modifiers.villages=-2"}), Mentions("too few Villages to go round"));
  REQUIRE_THROWS_WITH(makeBoard({"tiles.modifiers.barrens=-2", "tiles.modifiers.resources=-2"}),
                      Mentions("4 fields would stay empty"));
  REQUIRE_THROWS_WITH(makeBoard({"shape.capitals=1"}), Mentions("widest spacing"));
  REQUIRE_THROWS_WITH(makeBoard({"shape.capitals=-1", "rules.H3.least=8"}),
                      Mentions("no board for 4 players"));
}

TEST_CASE("Another game, on squares and with barriers, works from its preset alone") {
  const int players = GENERATE(4, 6);
  const bool holes = GENERATE(false, true);
  Sets settings{playersAre(players)};
  if (holes) settings.insert(settings.end(), {"shape.form=freeform", "shape.holes=medium"});
  for (const Map& map : makeBoards(settings, 5, testFile("board/fixtures/frontier.json").string())) {
    CAPTURE(settings, map.recipe.seed.text());
    const BoardOracle board(map);
    REQUIRE(map.grid.shape() == Shape::square);
    REQUIRE(map.report.ok);
    REQUIRE(board.connected());
    REQUIRE(board.count({"mountain"}) == (players == 4 ? 3 : 4));
    REQUIRE(board.holes() == (holes ? 2 : players == 6 ? 1 : 0));
    REQUIRE(board.twins({"prairie"}) == 0);
    for (const int capital : board.capitals) {
      REQUIRE(board.exclusive(capital, {"farm"}, 2) >= 1);
      REQUIRE(board.within(capital, {"well"}, 3) >= 1);
      REQUIRE(board.within(capital, {"prairie"}, 1) <= 2);
    }
    requireValues(map, board, board.values({1, 0.75, 0.5, 0.25}), 0.5);
  }
}

TEST_CASE("Hard rules come before balance, and a miss of either is reported") {
  const Map strict = makeBoard({"players=5", "fairness.tolerance=0", "fairness.rounds=2"});
  requireHardRules(strict, BoardOracle(strict));
  REQUIRE_FALSE(strict.report.balanced);
  const Map hopeless = makeBoard({"rules.H4.group=citadels", "rules.H4.steps=1", "fairness.rounds=1"});
  REQUIRE_FALSE(hopeless.report.ok);
  for (const RuleResult& rule : hopeless.report.rules) {
    if (rule.hard) REQUIRE(rule.ok == (rule.id != "H4"));
  }
  REQUIRE_THROWS_AS(
      makeBoard({"players=2", "shape.form=freeform", "shape.holes=many", "layouts.two.holes.many=12"}),
      RuleError);
}

TEST_CASE("A faulty board preset is refused with its cause") {
  const auto [setting, cause] = GENERATE(table<std::string, std::string>({
      {"players=6", "choose from 2, 3, 4, 5"},
      {"shape.holes=low", "--shape freeform"},
      {"tiles.modifiers.vilages=1", "villages"},
      {"tiles.modifiers.villages=0.5", "whole number"},
      {"types.village.group=towns", "unknown name"},
      {"types.capital.blocks=true", "role"},
      {"types.capital.pool=3", "the pool runs out"},
      {"types.capital=null", "no type has the role"},
      {"types.barrens.pool=4", "the pool runs out"},
      {"layouts.four.counts.barrens=9", "add up to 33"},
      {"layouts.four.ranges.village=[5,4]", "fewest first"},
      {"layouts.four.ranges=3", "ranges"},
      {"layouts.four.rows=CoCoC", "3 capitals for 4 players"},
      {"layouts.four.rows=CoCoxoCoC", "no other letter"},
      {"layouts.four.rows=CoCooooooCoC", "(H1)"},
      {"rules.H6.clearance=4", "(H6)"},
  }));
  CAPTURE(setting);
  REQUIRE_THROWS_WITH(makeBoard({setting}), Mentions(cause));
}

}  // namespace mapgen::test
