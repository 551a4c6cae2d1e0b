#include "board/judge.hpp"

#include <algorithm>
#include <cmath>

#include "board/rules.hpp"
#include "board/summary.hpp"
#include "core/format.hpp"
#include "core/math.hpp"
#include "core/text.hpp"
#include "mapgen/core/limits.hpp"

namespace mapgen::board {
namespace {

constexpr int kValueDecimals = 6;

std::vector<LegendEntry> legendOf(const Game& game) {
  std::vector<LegendEntry> legend;
  for (const TileType& type : game.types) {
    Json properties = Json::object({{"role", kRoleNames[static_cast<int>(type.role)]},
                                    {"weight", type.weight},
                                    {"blocks", type.blocks},
                                    {"pool", type.pool}});
    if (!type.group.empty()) properties.set("group", type.group);
    legend.push_back({type.id, type.name, type.colour, type.symbol, type.rule, std::move(properties)});
  }
  return legend;
}

/// Shows what each open field is to the capitals, since it has no tile to show.
void labelOpenFields(PerTile<std::int32_t>& tiles, std::vector<LegendEntry>& legend, const Survey& survey) {
  const auto first = static_cast<int>(legend.size());
  legend.push_back({"", "contested", rgb(0xf0b48c)});
  legend.push_back({"", "exclusive", rgb(0xc3d2ec)});
  legend.push_back({"", "far away", rgb(0xefe9da)});
  legend.push_back({"", "", rgb(0xefe9da)});
  for (const TileId tile : tiles.ids()) {
    if (tiles[tile] != kOpenField) continue;
    const std::array<bool, 4> fits{survey.contested[tile] != 0, survey.exclusiveTo[tile] != Survey::kNobody,
                                   survey.farAway[tile] != 0, true};
    tiles[tile] = first + static_cast<int>(std::find(fits.begin(), fits.end(), true) - fits.begin());
  }
}

std::vector<Layer> layersOf(const Game& game, const Board& board, const Survey& survey,
                            const Ground& ground) {
  std::vector<LegendEntry> legend = legendOf(game);
  PerTile<std::int32_t> tiles = board.tiles;
  if (!board.holding(kOpenField).empty()) labelOpenFields(tiles, legend, survey);
  PerTile<std::int32_t> passable(board.grid.tileCount());
  PerTile<std::int32_t> weight(board.grid.tileCount());
  for (const TileId tile : board.grid.tiles()) {
    passable[tile] = ground.passable[tile];
    weight[tile] = roundToInt(ground.weight[tile] * powerOfTen(kWeightDecimals));
  }
  return {legendLayer("tile", std::move(tiles), std::move(legend)),
          numberLayer("passable", std::move(passable)),
          numberLayer("weight", std::move(weight), kWeightDecimals)};
}

/// Labels the capitals, and gives the verdict on them.
void addBalance(Map& map, const Game& game, std::span<const double> values) {
  const double tolerance = game.fairness.tolerance;
  const double mean = meanOf(values);
  double largest = 0;
  std::vector<std::string> labels;
  for (std::size_t capital = 0; capital < values.size(); ++capital) {
    const double difference = roundTo(values[capital] - mean, kValueDecimals);
    largest = std::max(largest, std::abs(difference));
    labels.push_back(differenceLabel(difference));
    Start& start = map.starts[capital];
    start.value = roundTo(values[capital], kValueDecimals);
    start.details.set("difference", difference);
    start.details.set("trails", difference < -tolerance);
  }
  map.report.balanced = largest <= tolerance;
  map.report.setMetric("largest_difference", largest);
  const std::string verdict = map.report.balanced
                                  ? formatted("balanced, all within ±{}", tolerance)
                                  : formatted("not balanced, {:.2f} is beyond ±{}", largest, tolerance);
  map.report.addRule({std::string(kBalanceRule), false, map.report.balanced,
                      formatted("Capitals {}: {}", joined(labels), verdict)});
}

}  // namespace

Map toMap(const Game& game, const Board& board) {
  const Survey survey(game, board);
  const Ground ground = groundOf(game, board);
  const Territories territories = measureTerritories(ground, survey.capitals);
  Map map;
  map.kind = Kind::board;
  map.grid = board.grid;
  map.layers = layersOf(game, board, survey, ground);
  for (int capital = 0; capital < survey.capitalCount(); ++capital) {
    Start start{board.grid.coord(survey.capitals[capital]), capital, 0,
                roundTo(territories.room[capital], kValueDecimals)};
    if (const int rival = survey.nearestRival(capital); rival != kUnreached)
      start.details.set("nearest_rival", rival);
    map.starts.push_back(std::move(start));
  }
  Report& report = map.report;
  report.setMetric("fields", static_cast<double>(board.fields().size()));
  report.setMetric("holes", findHoles(board).count);
  report.setMetric("spacing", survey.spacing() == kUnreached ? 0 : survey.spacing());
  report.setMetric("room_spread", spreadOf(territories.room));
  if (!board.holding(kOpenField).empty()) return map;

  std::vector<double> values;
  for (const std::vector<Share>& shares : measureShares(ground, survey.capitals))
    values.push_back(valueOf(shares));
  report.setMetric("value_spread", spreadOf(values));
  addHardRules(report, game, board, survey);
  addBalance(map, game, values);
  addScores(report, game, board, survey, values);
  return map;
}

Board boardOf(const Game& game, const Map& map) {
  if (map.grid.width() > kLongestSide || map.grid.height() > kLongestSide) {
    refuse("grid: a board has at most {0} rows of {0}, which is the limit", kLongestSide);
  }
  const Layer& layer = map.layer("tile");
  Board board{map.grid, PerTile<int>(map.grid.tileCount(), kNoField)};
  for (const TileId tile : map.grid.tiles()) {
    const LegendEntry* entry = layer.entry(tile);
    if (entry == nullptr) continue;
    board.tiles[tile] = game.typeIndex(entry->id);
    if (board.tiles[tile] < 0) {
      refuse("legend.tile: {} is not among recipe.preset.types; add it there, or use one of those",
             inQuotes(entry->id));
    }
  }
  if (board.holding(game.capitalType).size() > limits::kPlayers) {
    refuse("layers.tile: more than {} capitals, which is the limit", limits::kPlayers);
  }
  return board;
}

std::vector<std::string> metricNames(const Game& game) {
  std::vector<std::string> names{
      "fields", "holes", "spacing", "room_spread", "value_spread", "largest_difference", "s1"};
  if (!game.rules.prizes.group.empty()) names.emplace_back("s4");
  if (game.tiles.promos) names.emplace_back("s5");
  if (!game.rules.variety.group.empty()) names.emplace_back("s6");
  names.emplace_back("s7");
  return names;
}

}  // namespace mapgen::board
