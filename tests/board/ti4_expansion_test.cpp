#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/json_view.hpp"
#include "core/text.hpp"
#include "fairness/measure.hpp"
#include "formats/tile_string/tile_string_reader.hpp"
#include "io/map_ground.hpp"
#include "mapgen/io/map_file.hpp"
#include "mapgen/io/preset_file.hpp"
#include "oracle.hpp"
#include "support/catch.hpp"

namespace mapgen::test {
namespace {

Map importGalaxy(const std::string& text) {
  return importing::importTileString(text, "ours.txt",
                                     loadPreset(std::string(importing::presetForTileString(text))));
}

std::string galaxyString(const Map& map) { return JsonView(map.details).at("tile_string").text(); }

/// The pairs of tiles that the map's lanes join, by their ids.
std::set<std::set<std::string>> joinedTiles(const Map& map) {
  std::set<std::set<std::string>> pairs;
  for (const JsonView& lane : JsonView(map.details).at("lane_ends").items()) {
    std::set<std::string> ids;
    for (const JsonView& end : lane.at("fields").items())
      ids.insert(map.layer("tile").entry(map.grid.at({end.at("x").integer(), end.at("y").integer()}))->id);
    pairs.insert(ids);
  }
  return pairs;
}

/// The usual board for five. The hyperlanes stand in for a sixth slice, around tile 31.
const std::string kFiveWithLanes =
    "19 20 21 85A0 23 24 25 26 27 28 29 88A0 31 87A0 33 34 35 36 0 37 38 0 39 40 0 46 83A0 86A0 84A0 47 0 48 "
    "49 0 50 59";

}  // namespace

TEST_CASE("Each layout of the expansion holds its tiles, keeps the rules and is read back from its string") {
  const auto [layout, players, blue, red, lanes] = GENERATE(table<std::string, int, int, int, int>({
      {"three", 3, 18, 6, 0},
      {"four", 4, 20, 12, 0},
      {"five_hyperlanes", 5, 15, 10, 6},
      {"five_plain", 5, 20, 11, 0},
      {"six", 6, 18, 12, 0},
      {"six_large", 6, 36, 18, 0},
      {"seven", 7, 31, 16, 6},
      {"seven_alternate", 7, 21, 14, 6},
      {"eight", 8, 34, 18, 0},
      {"eight_alternate", 8, 24, 16, 6},
  }));
  CAPTURE(layout);
  const Map map = makeBoard({"players=" + std::to_string(players), "shape.layout=" + layout}, 1, "ti4-pok");
  REQUIRE(map.report.ok);
  REQUIRE(map.report.balanced);
  const std::string text = galaxyString(map);
  std::multiset<int> tiles;
  for (const std::string_view word : split(text, ' '))
    tiles.insert(parseInteger<int>(word.substr(0, 2)).value_or(-1));
  const auto between = [&](int low, int high) {
    return std::distance(tiles.lower_bound(low), tiles.upper_bound(high));
  };
  REQUIRE(between(19, 38) + between(59, 66) + between(69, 76) == blue);
  REQUIRE(between(39, 50) + between(67, 68) + between(77, 80) == red);
  REQUIRE(between(83, 91) == lanes);
  for (int tile = 18; tile <= 91; ++tile) REQUIRE(tiles.count(tile) <= 1);
  REQUIRE(tiles.count(26) + tiles.count(39) + tiles.count(79) != 1);
  REQUIRE(tiles.count(25) + tiles.count(40) + tiles.count(64) != 1);

  const BoardOracle board(map);
  const Vec2 centre = board.position(board.holding({"18"}).front());
  double previous = -1;
  REQUIRE(std::ssize(map.starts) == players);
  for (const Start& home : map.starts) {
    const Vec2 off = board.position(board.fieldAt(home.at.x, home.at.y)) - centre;
    const double bearing =
        std::fmod(std::atan2(off.x, -off.y) + 2 * std::numbers::pi + 1e-6, 2 * std::numbers::pi);
    REQUIRE(bearing > previous);
    previous = bearing;
  }

  const Map imported = importGalaxy(text);
  REQUIRE(galaxyString(imported) == text);
  REQUIRE(imported.report.balanced);
  const Map stored = mapFromJson(parseJson(textOfBoard(map), "map.json"));
  REQUIRE(textOfBoard(rejudged(stored)) == textOfBoard(map));
  const std::vector<std::vector<Share>> shares = measureShares(groundOf(stored), stored.startTiles());
  for (int home = 0; home < players; ++home) {
    REQUIRE(valueOf(shares[home]) == Approx(map.starts[home].value));
    REQUIRE(imported.starts[home].value == Approx(map.starts[home].value));
  }
}

TEST_CASE("A layout's limit on a tag bounds the draw") {
  const BoardOracle::Ids anomalies{"41", "42", "43", "44", "45", "67", "68", "79", "80"};
  const std::string limit = "layouts.five_hyperlanes.draw_limits.";
  for (const Map& map : makeBoards({"players=5", "fairness.effort=0", limit + "anomaly=3"}, 10, "ti4-pok"))
    REQUIRE(BoardOracle(map).count(anomalies) <= 3);
  REQUIRE_THROWS_WITH(makeBoard({"players=5", limit + "red=2"}, 1, "ti4-pok"), Mentions("draw_limits"));
}

TEST_CASE("Hyperlanes close the gap of a missing slice, however their tiles are chosen and turned") {
  const std::set<std::set<std::string>> expected{{"21", "23"}, {"21", "31"}, {"29", "31"}, {"46", "31"},
                                                 {"23", "31"}, {"33", "31"}, {"47", "31"}, {"46", "47"}};
  REQUIRE(joinedTiles(importGalaxy(kFiveWithLanes)) == expected);
  const Map turned = importGalaxy(
      "19 20 21 86a 23 24 25 26 27 28 29 87A2 31 88A-4 33 34 35 36 0 37 38 0 39 40 0 46 84A5 85 83A4 47 0 48 "
      "49 0 50 59");
  REQUIRE(joinedTiles(turned) == expected);
  REQUIRE(textOfBoard(rejudged(turned)) == textOfBoard(turned));
}

TEST_CASE("Tiles that a hyperlane joins touch, and a way to the centre may follow one") {
  const auto with = [](const std::map<std::string, std::string>& changes) {
    std::vector<std::string> words;
    for (const std::string_view word : split(kFiveWithLanes, ' '))
      words.push_back(changes.contains(std::string(word)) ? changes.at(std::string(word))
                                                          : std::string(word));
    return importGalaxy(joined(words, " "));
  };
  REQUIRE(ruleOf(with({{"46", "41"}, {"48", "42"}}), "anomalies").ok);
  REQUIRE_FALSE(ruleOf(with({{"46", "41"}, {"47", "42"}}), "anomalies").ok);
  // The home in the south has only lanes beside it.
  const std::string ring = "19 20 21 83A2 23 24 0 -1 -1 -1 -1 -1 0";
  REQUIRE(ruleOf(importGalaxy(ring), "ways").ok);
  REQUIRE_FALSE(ruleOf(importGalaxy("19 20 21 83A0" + ring.substr(13)), "ways").ok);
}

TEST_CASE("Strings as groups write them are read, and pick their preset") {
  const std::string three = galaxyString(makeBoard({"players=3", "fairness.effort=0"}, 1, "ti4"));
  std::vector<std::string> words;
  for (const std::string_view word : split(three, ' ')) words.emplace_back(word == "0" ? "-1" : word);
  words[21] = "0";
  words[27] = "5";
  words[33] = "17";
  for (const std::string& text :
       {joined(words, " "), "[18, " + joined(words) + ", -1, -1]", '{' + three + '}'}) {
    REQUIRE(importGalaxy(text).presetName() == "ti4");
    REQUIRE(galaxyString(importGalaxy(text)) == three);
  }
  words[33] = "55";
  REQUIRE(importGalaxy(joined(words, " ")).presetName() == "ti4-pok");

  for (const char* text :
       {"{68} 18 20 21 0 23 0", "{87A4} 18 0 -1 0 23 24", "{-1} 19 20 0 21 22 0", "{0} 18 20 21 0 -1 23"}) {
    const Map map = importGalaxy(text);
    REQUIRE(galaxyString(map) == text);
    REQUIRE(map.starts.size() == 2);
    REQUIRE(ruleOf(map, "pieces").ok);
    REQUIRE(textOfBoard(rejudged(map)) == textOfBoard(map));
  }
  REQUIRE_THAT(ruleOf(importGalaxy("26 20 21 0 23 0"), "wormhole_pairs").detail,
               Mentions("Alpha wormhole at"));
  REQUIRE_THROWS_WITH(importGalaxy("19 85A6 21 0 23 0"), Mentions("place 2") && Mentions("85A6"));
  REQUIRE_THROWS_WITH(importGalaxy("19 0 0 0 0 0 0 0 0 0"), Mentions("9 are homes"));
  REQUIRE_THROWS_WITH(importGalaxy(joined(std::vector<std::string>(200, "46"), " ")), Mentions("7 rings"));
}

TEST_CASE("A layout is chosen by its id, and one with lanes cannot be freeform") {
  REQUIRE_THROWS_WITH(makeBoard({"players=6", "shape.layout=eight"}, 1, "ti4-pok"),
                      Mentions("six, six_large"));
  REQUIRE_THROWS_WITH(makeBoard({"players=5", "shape.form=freeform"}, 1, "ti4-pok"),
                      Mentions("its lanes need"));
  REQUIRE_THROWS_WITH(makeBoard({"layouts.seven.lanes.0,0=85a"}, 1, "ti4-pok"), Mentions("0,0"));
}

}  // namespace mapgen::test
