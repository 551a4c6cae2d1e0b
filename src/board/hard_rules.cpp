#include <algorithm>

#include "board/rules.hpp"
#include "core/format.hpp"
#include "core/text.hpp"

namespace mapgen::board {
namespace {

std::string placeOf(const Board& board, TileId tile) {
  const Coord at = board.grid.coord(tile);
  return formatted("{},{}", at.x, at.y);
}

/// The rule in words, and after it whatever breaks it.
void addHardRule(Report& report, const char* id, std::string words,
                 const std::vector<std::string>& breaches) {
  if (!breaches.empty()) words += ". Broken: " + joined(breaches, "; ");
  report.addRule({id, true, breaches.empty(), std::move(words)});
}

std::vector<std::string> capitalsOutside(Range wanted, const std::vector<int>& counts, const Board& board,
                                         const Survey& survey) {
  std::vector<std::string> breaches;
  for (int capital = 0; capital < survey.capitalCount(); ++capital) {
    if (wanted.contains(counts[capital])) continue;
    breaches.push_back(
        formatted("the one at {} has {}", placeOf(board, survey.capitals[capital]), counts[capital]));
  }
  return breaches;
}

std::vector<std::string> countBreaches(const Game& game, const Board& board) {
  std::vector<std::string> breaches;
  for (int type = 0; type < game.typeCount(); ++type) {
    const auto count = static_cast<int>(board.holding(type).size());
    const Range range{game.ranges[type].low, std::min(game.ranges[type].high, game.types[type].pool)};
    if (range.contains(count)) continue;
    const std::string wanted =
        range.low >= range.high ? std::to_string(range.high) : formatted("{} to {}", range.low, range.high);
    breaches.push_back(formatted("{} {}, not {}", game.types[type].name, count, wanted));
  }
  return breaches;
}

void addCentreRule(Report& report, const Game& game, const Board& board, const Survey& survey) {
  const int clearance = game.rules.clearance;
  std::vector<std::string> breaches;
  if (!survey.centre.valid()) {
    breaches.emplace_back("there are no fields");
  } else if (board.tiles[survey.centre] != game.centreType) {
    breaches.push_back(formatted("it is not at {}", placeOf(board, survey.centre)));
  }
  for (const TileId centre : board.holding(game.centreType)) {
    const PerTile<int> steps = walkFrom(game, board, centre);
    for (const TileId capital : survey.capitals) {
      if (steps[capital] < clearance)
        breaches.push_back(formatted("the one at {} is too near", placeOf(board, capital)));
    }
  }
  const std::string apart = clearance == 1   ? ""
                            : clearance == 2 ? " and borders no capital"
                                             : formatted(", {} steps or more from each capital", clearance);
  addHardRule(report, "H6", formatted("The {} is central{}", game.types[game.centreType].name, apart),
              breaches);
}

template <class InZone>
std::vector<int> countInZones(const Board& board, const Survey& survey, const std::vector<int>& types,
                              InZone inZone) {
  std::vector<int> counts(survey.capitals.size());
  for (const int type : types) {
    for (const TileId tile : board.holding(type)) {
      for (int capital = 0; capital < survey.capitalCount(); ++capital)
        counts[capital] += inZone(capital, tile) ? 1 : 0;
    }
  }
  return counts;
}

}  // namespace

std::vector<int> countExclusive(const Board& board, const Survey& survey, const std::vector<int>& types) {
  return countInZones(board, survey, types,
                      [&](int capital, TileId tile) { return survey.exclusiveTo[tile] == capital; });
}

std::vector<int> countWithin(const Board& board, const Survey& survey, const std::vector<int>& types,
                             int steps) {
  return countInZones(board, survey, types,
                      [&](int capital, TileId tile) { return survey.steps[capital][tile] <= steps; });
}

void addHardRules(Report& report, const Game& game, const Board& board, const Survey& survey) {
  std::vector<std::string> cuts;
  if (const int parts = countParts(game, board); parts > 1)
    cuts.push_back(formatted("the board is in {} parts", parts));
  addHardRule(report, "H1", "One can walk between any two fields", cuts);
  addHardRule(report, "H2", formatted("Each type's count is in its range for {} players", game.players),
              countBreaches(game, board));
  if (const GroupRule& rule = game.rules.own; !rule.group.empty()) {
    addHardRule(
        report, "H3",
        formatted("Each capital owns {} exclusive {}", rule.amount == 1 ? "an" : std::to_string(rule.amount),
                  rule.amount == 1 ? game.singularName(rule.group) : game.pluralName(rule.group)),
        capitalsOutside({rule.amount, kUnreached}, countExclusive(board, survey, game.typesIn(rule.group)),
                        board, survey));
  }
  if (const GroupRule& rule = game.rules.near; !rule.group.empty()) {
    addHardRule(
        report, "H4",
        formatted("Each capital has {} within {} step{}", game.pluralName(rule.group), rule.amount,
                  rule.amount == 1 ? "" : "s"),
        capitalsOutside({1, kUnreached}, countWithin(board, survey, game.typesIn(rule.group), rule.amount),
                        board, survey));
  }
  if (const GroupRule& rule = game.rules.crowding; !rule.group.empty()) {
    addHardRule(report, "H5",
                formatted("A capital borders {} {} at most", rule.amount, game.pluralName(rule.group)),
                capitalsOutside({0, rule.amount}, countWithin(board, survey, game.typesIn(rule.group), 1),
                                board, survey));
  }
  if (game.centreType >= 0) addCentreRule(report, game, board, survey);
}

}  // namespace mapgen::board
