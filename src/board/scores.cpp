#include <algorithm>
#include <numeric>

#include "board/rules.hpp"
#include "core/format.hpp"
#include "core/math.hpp"
#include "core/text.hpp"

namespace mapgen::board {
namespace {

template <class Values>
double gapOf(const Values& values) {
  if (values.empty()) return 0;
  const auto [least, most] = std::minmax_element(values.begin(), values.end());
  return *most - *least;
}

void addScore(Report& report, const char* id, const std::string& title, double score, int best = 0) {
  const double shown = roundTo(score, 2);
  report.setMetric(lowerCase(id), score);
  report.addRule({id, false, shown <= best, formatted("{}: {} (best {})", title, shown, best)});
}

double fairnessSpread(const Game& game, const Board& board, const Survey& survey,
                      std::span<const double> values) {
  double sum = gapOf(values);
  for (const std::string& group : game.rules.evenGroups) {
    sum += gapOf(countWithin(board, survey, game.typesIn(group), game.fairness.reach.radius()));
  }
  return sum;
}

double prizePlacement(const Game& game, const Board& board, const Survey& survey) {
  const std::vector<int> types = game.typesIn(game.rules.prizes.group);
  double sum = gapOf(countExclusive(board, survey, types));
  for (const int type : types) {
    for (const TileId tile : board.holding(type))
      sum += survey.contested[tile] == 0 && survey.farAway[tile] == 0 ? 1 : 0;
  }
  return sum;
}

/// At its best, the promos have the cheapest fields that a tile can be moved to.
void addPromoPlacement(Report& report, const Game& game, const Board& board, const Survey& survey) {
  std::vector<int> possible;
  int score = 0;
  int promos = 0;
  for (const TileId field : board.fields()) {
    if (game.movable(board.tiles[field])) possible.push_back(survey.promoPenalty(game, field));
    if (game.types[board.tiles[field]].role != Role::promo) continue;
    score += possible.back();
    ++promos;
  }
  if (promos == 0 && !game.tiles.promos) return;
  std::sort(possible.begin(), possible.end());
  addScore(report, "S5", "Promo placement", score,
           std::accumulate(possible.begin(), possible.begin() + promos, 0));
}

int missingVariety(const Game& game, const Board& board, const Survey& survey) {
  int missing = 0;
  for (const int type : game.typesIn(game.rules.variety.group)) {
    const std::vector<int> counts = countWithin(board, survey, {type}, game.rules.variety.amount);
    missing += static_cast<int>(std::count(counts.begin(), counts.end(), 0));
  }
  return missing;
}

int twinBorders(const Game& game, const Board& board) {
  const std::vector<std::string>& exempt = game.rules.mayTouch;
  int twins = 0;
  for (const TileId field : board.fields()) {
    const int type = board.tiles[field];
    if (std::find(exempt.begin(), exempt.end(), game.types[type].id) != exempt.end()) continue;
    for (const TileId next : board.grid.neighbours(field))
      twins += next > field && board.tiles[next] == type ? 1 : 0;
  }
  return twins;
}

}  // namespace

void addScores(Report& report, const Game& game, const Board& board, const Survey& survey,
               std::span<const double> values) {
  addScore(report, "S1", "Fairness spread", fairnessSpread(game, board, survey, values));
  if (!game.rules.prizes.group.empty()) {
    addScore(report, "S4", game.rules.prizesTitle, prizePlacement(game, board, survey));
  }
  addPromoPlacement(report, game, board, survey);
  if (!game.rules.variety.group.empty()) {
    addScore(report, "S6", "Missing " + game.pluralName(game.rules.variety.group),
             missingVariety(game, board, survey));
  }
  addScore(report, "S7", "Twins", twinBorders(game, board));
}

}  // namespace mapgen::board
