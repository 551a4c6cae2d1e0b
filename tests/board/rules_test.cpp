#include <algorithm>
#include <cmath>

#include "board/modifiers.hpp"
#include "board/scorecard.hpp"
#include "board/stages.hpp"
#include "core/json_view.hpp"
#include "fairness/measure.hpp"
#include "io/map_ground.hpp"
#include "mapgen/io/disk_files.hpp"
#include "mapgen/io/map_file.hpp"
#include "mapgen/io/preset_file.hpp"
#include "mapgen/pipeline/generator.hpp"
#include "oracle.hpp"
#include "support/catch.hpp"
#include "support/paths.hpp"

namespace mapgen::test {

TEST_CASE("A kind of rule can be used any number of times, in any tier") {
  const std::vector<std::string> settings{
      "players=3",
      R"(rules.forts={"kind": "count", "tier": "hard", "tiles": "citadel", "steps": 1, "most": 0})",
      R"(rules.shores={"kind": "touch", "tier": "goal", "tiles": "lake", "with": ["barrens", "centre"]})",
      R"(rules.wilds={"kind": "place", "tier": "hard", "tiles": "nexus", "from": "capitals", "least": 3})",
      R"(rules.towns={"kind": "spread", "tier": "goal", "group": "villages", "zone": "exclusive"})"};
  for (const Map& map : makeBoards(settings, 5)) {
    const BoardOracle board(map);
    REQUIRE(map.report.ok);
    REQUIRE(map.report.balanced);
    for (const int capital : board.capitals) {
      REQUIRE(board.within(capital, {"citadel"}, 1) == 0);
      REQUIRE(board.within(capital, {"nexus"}, 2) == 0);
      REQUIRE(board.exclusive(capital, {"village"}, 2) == board.exclusive(board.capitals[0], {"village"}, 2));
    }
    for (const int lake : board.holding({"lake"})) {
      for (const int other : board.holding({"barrens", "volcano"}))
        REQUIRE_FALSE(board.adjacent(lake, other));
    }
  }
}

TEST_CASE("The tier decides what a miss costs") {
  const auto withTier = [](const std::string& tier) {
    return makeBoard({R"(rules.X={"kind": "count", "tiles": "citadel", "steps": 1, "least": 3})",
                      "rules.X.tier=" + tier, "fairness.rounds=2"});
  };
  REQUIRE_FALSE(withTier("hard").report.ok);
  const Map goal = withTier("goal");
  REQUIRE((goal.report.ok && !goal.report.balanced));
  REQUIRE_THAT(ruleOf(goal, "X").detail, Mentions("Missed: the one at"));
  const Map score = withTier("score");
  REQUIRE((score.report.ok && score.report.balanced));
  REQUIRE(score.report.metric("x") >= 10);
}

TEST_CASE("Dealt tiles may block, and fields may be linked") {
  for (const Map& map : makeBoards({"types.lake.blocks=true", R"(links=[{"id": "tunnel"}])",
                                    R"(layouts.four.links={"2,0": "tunnel", "5,6": "tunnel"})"},
                                   4)) {
    Map marked = map;
    Layer& layer = marked.layer("tile");
    for (const Coord end : {Coord{2, 0}, Coord{5, 6}}) {
      LegendEntry entry = *layer.entry(map.grid.at(end));
      entry.properties.set("link", "tunnel");
      layer.values[map.grid.at(end)] = static_cast<int>(layer.legend.size());
      layer.legend.push_back(entry);
    }
    const BoardOracle board(marked);
    REQUIRE(map.report.ok);
    REQUIRE(board.connected());
    for (const int lake : board.holding({"lake"}))
      REQUIRE(board.steps(board.capitals[0], lake) == BoardOracle::kFar);
    for (std::size_t capital = 0; capital < map.starts.size(); ++capital)
      REQUIRE(map.starts[capital].value == Approx(board.values()[capital]));
  }
}

TEST_CASE("A pinned tile stays on its field, and is taken from the box if need be") {
  for (const Map& map : makeBoards({"players=3", R"(tiles.pins={"3,2": "41", "3,4": "39"})"}, 6, "ti4")) {
    REQUIRE(map.layer("tile").entry(map.grid.at({3, 2}))->id == "41");
    REQUIRE(map.layer("tile").entry(map.grid.at({3, 4}))->id == "39");
    REQUIRE(map.report.ok);
  }
}

TEST_CASE("Faults kept up through swaps are those of a fresh scorecard") {
  const board::Game game = board::readGame(loadPreset(GENERATE("board", "catan", "ti4")));
  const auto purpose = board::Scorecard::Purpose::verdict;
  board::Scorecard card(game, board::dealTiles(game, board::makeShape(game, Stream(1)), Stream(2)), purpose);
  std::vector<TileId> fields = card.board().fields();
  std::erase_if(fields, [&](TileId field) { return !game.movable(card.board().tiles[field]); });
  Random random{Stream(3)};
  for (int swap = 0; swap < 120; ++swap) {
    const TileId first = random.pick(fields);
    const TileId second = random.pick(fields);
    if (swap % 3 == 1 && std::min(card.board().tokens[first], card.board().tokens[second]) >= 0) {
      card.swapTokens(first, second);
    } else if (swap % 3 == 2 && !card.board().border.empty()) {
      card.swapBorder(0, random.below(9));
    } else {
      card.swapTiles(first, second);
    }
    card.faults();
    if (random.chance(0.5)) card.undo();
    board::Scorecard fresh(game, card.board(), purpose);
    for (const board::Rule* rule : card.rules())
      REQUIRE(card.outcomeOf(*rule).faults == fresh.outcomeOf(*rule).faults);
    REQUIRE(card.faults()[board::kHardRules] == Approx(fresh.faults()[board::kHardRules]));
  }
}

TEST_CASE("Going on from a stage keeps the tokens and border pieces") {
  DiskFiles files;
  const auto generator = makeGenerator(loadPreset(GENERATE("catan", "ti4")), files);
  const auto run = generator->run(Seed(7), {});
  std::vector<std::string> metrics;
  for (const Metric& metric : run->map()->report.metrics) metrics.push_back(metric.name);
  REQUIRE(metrics == generator->metricNames());
  for (int stage = 0; stage < 3; ++stage) {
    Json data = parseJson(toText(run->stageData(stage)), "stage.json");
    RunOptions options;
    options.resume = Resume{stage, &data};
    REQUIRE(textOfBoard(*generator->run(Seed(7), options)->map()) == textOfBoard(*run->map()));
    if (stage == 0 || data.find("numbers") == nullptr) continue;
    data.find("numbers")->set("tiles", Json::Numbers(25, 0));
    REQUIRE_THROWS_WITH(generator->run(Seed(7), options), Mentions("the number at"));
  }
}

TEST_CASE("A board whose recipe has its rules as an object gets the report that was stored with it") {
  const Map stored = readMap(testFile("cli/version-1/board.json"));
  const Map judged = rejudged(stored);
  REQUIRE(judged.report.rules.size() == stored.report.rules.size());
  for (const RuleResult& rule : stored.report.rules) {
    REQUIRE(ruleOf(judged, rule.id).ok == rule.ok);
    REQUIRE(ruleOf(judged, rule.id).detail == rule.detail);
  }
  for (const Metric& metric : stored.report.metrics)
    REQUIRE(judged.report.metric(metric.name).value_or(-1) == Approx(metric.value).margin(2e-6));
}

TEST_CASE("Rules that an old file gives as an object mean the same over a list as by themselves") {
  const std::string rules = R"({"far_away": 4, "H3": {"group": ""}, "H4": {"group": "citadels", "steps": 1},
      "H5": {"group": "barrens", "most": null}, "H6": {"clearance": 1}, "S1": {"groups": ["villages"]},
      "S4": {"group": "resources", "title": "Loot"}, "S5": {"exclusive": 5},
      "S6": {"group": "resources", "steps": null}, "S7": {"except": ["barrens"]}})";
  const auto boardOf = [&](Json file) {
    file.set("rules", parseJson(rules, "old.json"));
    Json preset = presetFromJson(std::move(file));
    for (const char* setting : {"name=old", "tiles.promos=true", "fairness.effort=0"})
      applySetting(preset, setting);
    DiskFiles files;
    return makeGenerator(preset, files)->generate(Seed(1));
  };
  const Map patched = boardOf(Json::object({{"extends", "board"}}));
  Json whole = loadPreset("board");
  whole.set("format_version", 1);
  const Map alone = boardOf(whole);
  REQUIRE(textOfBoard(patched) == textOfBoard(alone));
  REQUIRE(JsonView(patched.recipe.preset).at("far_away").integer() == 4);
  REQUIRE_THROWS(ruleOf(patched, "H3"));
  REQUIRE_THAT(ruleOf(patched, "H4").detail, Mentions("Each capital has Citadels within 1 step."));
  REQUIRE_THAT(ruleOf(patched, "H5").detail, Mentions("borders 3 Barrens"));
  REQUIRE_THAT(ruleOf(patched, "S4").detail, Mentions("Loot: "));
  REQUIRE(patched.report.metric("s7") == BoardOracle(patched).twins({"barrens"}));
}

TEST_CASE("With two players a tile is exclusive within 2 steps, unless the recipe has one radius for both") {
  int differing = 0;
  for (Map& map : makeBoards({"players=2", "fairness.effort=0"}, 20)) {
    const BoardOracle board(map);
    const auto allOwn = [&](int radius) {
      return std::all_of(board.capitals.begin(), board.capitals.end(),
                         [&](int capital) { return board.exclusive(capital, {"village"}, radius) > 0; });
    };
    REQUIRE(ruleOf(map, "H3").ok == allOwn(2));
    applySetting(map.recipe.preset, "layouts.two.exclusive=null");
    REQUIRE(ruleOf(rejudged(map), "H3").ok == allOwn(3));
    differing += allOwn(2) != allOwn(3) ? 1 : 0;
  }
  REQUIRE(differing > 0);
}

TEST_CASE("Printed shares add up to the printed value, and none is off by a whole hundredth") {
  for (const Map& map : makeBoards({"players=5", "fairness.effort=0"}, 14)) {
    const std::vector<std::vector<Share>> shares = measureShares(groundOf(map), map.startTiles());
    for (std::size_t capital = 0; capital < shares.size(); ++capital) {
      const std::vector<Share> printed = roundedShares(shares[capital], 2);
      long hundredths = 0;
      for (std::size_t line = 0; line < printed.size(); ++line) {
        hundredths += std::lround(printed[line].amount * 100);
        REQUIRE(std::abs(printed[line].amount - shares[capital][line].amount) < 0.01);
      }
      REQUIRE(hundredths == std::lround(map.starts[capital].value * 100));
    }
  }
}

TEST_CASE("A faulty rule or piece is refused with its cause") {
  const auto [preset, setting, cause] = GENERATE(table<std::string, std::string, std::string>({
      {"board", "rules.mine.least=1", "kind: this is missing"},
      {"board", "rules.H3.with=lake", "with"},
      {"board", "rules.H3.tiles=vilage", "village"},
      {"board", "rules.H5.least=4", "above \"most\""},
      {"board", "rules.H3.first=true", "only a score"},
      {"board", R"(rules.holes={"kind": "box"})", "every board has a metric"},
      {"board", R"(rules.s7={"kind": "box"})", "in case alone"},
      {"board", R"(rules.x={"kind": "place"})", "asks for nothing"},
      {"board", "layouts.four.up_to=5", "a layout of its own"},
      {"board", "tile_string=true", "hex-flat"},
      {"board", "tiles.pins.3,3=lake", "Volcano lies at 3,3"},
      {"catan", R"(rules.x={"kind": "way"})", "about capitals"},
      {"catan", "rules.red_numbers.numbers=[7]", "unknown name"},
      {"catan", "rules.seats.most_for.7=2", "unknown name"},
      {"catan", "layouts.small.numbers.2=2", "19 tokens for 18 tiles"},
      {"catan", "layouts.small.border.harbour=40", "fewer sides"},
      {"catan", "tiles.pins.0,0=desert", "no field at 0,0"},
      {"catan", "tiles.pins.middle=desert", "not a place"},
      {"catan", R"(tiles.pins={"2,2": "desert", "1,2": "desert"})", "1 at most"},
      {"catan", "shape.capitals=-1", "no capitals"},
      {"catan", "players=2", "choose from 3, 4, 5, 6"},
      {"ti4", "types.19.values.gold=1", "unknown name"},
      {"ti4", "types.19.link=gamma", "unknown name"},
  }));
  CAPTURE(preset, setting);
  REQUIRE_THROWS_WITH(makeBoard({setting}, 1, preset), Mentions(cause));
}

}  // namespace mapgen::test
