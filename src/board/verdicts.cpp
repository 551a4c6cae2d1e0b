#include <algorithm>
#include <cmath>

#include "board/draft.hpp"
#include "board/judge.hpp"
#include "board/scorecard.hpp"
#include "board/summary.hpp"
#include "core/format.hpp"
#include "core/math.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"

namespace mapgen::board {
namespace {

constexpr int kFigureDecimals = 6;

bool hasMetric(const Rule& rule) {
  return rule.kind != RuleKind::balance && (rule.tier != Tier::hard || rule.kind == RuleKind::spread);
}

std::string nameOfTiles(const Game& game, const Selection& selection, bool one) {
  const std::vector<int> types = game.typesIn(selection);
  if (selection.group && (!one || types.size() != 1))
    return game.groups[game.groupIndex(*selection.group)].name;
  return joined(transformed(types, [&](int type) { return game.types[type].name; }), " or ");
}

std::string standardText(const Game& game, const Rule& rule) {
  if (rule.kind == RuleKind::connected) return "One can walk between any two fields";
  if (rule.kind == RuleKind::box)
    return formatted("Each type's count is in its range for {} players", game.players);
  if (rule.kind == RuleKind::balance) return "Capitals";
  if (rule.kind != RuleKind::centre) return titleOf(rule.id);
  const std::string apart = rule.clearance == 1 ? ""
                            : rule.clearance == 2
                                ? " and borders no capital"
                                : formatted(", {} steps or more from each capital", rule.clearance);
  return formatted("The {} is central{}", game.types[game.centreType].name, apart);
}

/// The rule's text with its settings filled in, so that it stays true when they are changed.
std::string wordsOf(const Game& game, const Rule& rule) {
  if (rule.text.empty()) return standardText(game, rule);
  const std::string least = std::to_string(rule.least.value_or(0));
  const Table<std::string> settings{
      {"{least}", least},
      {"{an}", rule.least == 1 ? "an" : least},
      {"{most}",
       formatted("{}", rule.kind == RuleKind::spread ? widestSpread(game, rule) : rule.most.value_or(0))},
      {"{steps}", counted(rule.steps, "step")},
      {"{tile}", nameOfTiles(game, rule.selection, rule.least == 1)},
      {"{tiles}", nameOfTiles(game, rule.selection, false)}};
  std::string words;
  for (std::string_view rest = rule.text; !rest.empty();) {
    const auto setting =
        std::ranges::find_if(settings, [&](const auto& one) { return rest.starts_with(one.first); });
    words += setting != settings.end() ? std::string_view(setting->second) : rest.substr(0, 1);
    rest.remove_prefix(setting != settings.end() ? setting->first.size() : 1);
  }
  return words;
}

/// Labels the capitals, and gives the verdict on them.
std::string labelCapitals(Map& map, double tolerance, const std::vector<double>& differences, bool balanced) {
  std::vector<std::string> labels;
  for (std::size_t capital = 0; capital < differences.size(); ++capital) {
    labels.push_back(differenceLabel(differences[capital]));
    map.starts[capital].details.set("difference", differences[capital]);
    map.starts[capital].details.set("trails", differences[capital] < -tolerance);
  }
  return balanced ? formatted(" {}: balanced, all within ±{}", joined(labels), tolerance)
                  : formatted(" {}: not balanced, {:.2f} is beyond ±{}", joined(labels),
                              map.report.metric("largest_difference").value_or(0), tolerance);
}

/// Stores each capital's sum. If the spread is too wide, the capital with the least is marked as trailing.
void addFigures(Map& map, const Rule& rule, const RuleOutcome& outcome) {
  const auto poorest = std::ranges::min_element(outcome.sums);
  for (std::size_t capital = 0; capital < outcome.sums.size(); ++capital) {
    Json& details = map.starts[capital].details;
    Json& figures = details.find("figures") != nullptr ? *details.find("figures")
                                                       : details.set("figures", Json::object());
    figures.set(rule.value.empty() || figures.find(rule.value) != nullptr ? rule.id : rule.value,
                roundTo(outcome.sums[capital], kFigureDecimals));
    const bool lags = outcome.faults > 0 && outcome.sums[capital] == *poorest;
    if (lags || details.find("trails") == nullptr) details.set("trails", lags);
  }
}

/// Stores the opening draft. In a game without capitals, a seat's value is the total that it drafts.
void addDraft(Report& report, const BoardState& state, const Rule& rule) {
  Json picks = Json::list();
  std::vector<double> totals(state.game.players);
  for (const Pick& pick : playDraft(state, rule)) {
    const Coord at = state.board.grid.coord(pick.field);
    picks.push(Json::object({{"seat", pick.seat + 1},
                             {"x", at.x},
                             {"y", at.y},
                             {"corner", pick.corner},
                             {"amount", pick.amount}}));
    totals[pick.seat] += pick.amount;
  }
  report.details.set("draft", Json::object({{"value", rule.value}, {"picks", picks}}));
  if (!state.game.hasCapitals()) report.setMetric("value_spread", spreadOf(totals));
}

RuleResult verdictOn(const Game& game, const Rule& rule, const RuleOutcome& outcome) {
  RuleResult result{rule.id, rule.tier == Tier::hard, outcome.faults == 0, wordsOf(game, rule)};
  if (rule.kind == RuleKind::balance) return result;
  if (rule.tier == Tier::score) {
    const double shown = roundTo(roundTo(outcome.faults, kFigureDecimals), 2);
    result.ok = shown <= outcome.best;
    result.detail += formatted(": {} (best {})", shown, outcome.best);
  } else if (rule.kind == RuleKind::spread) {
    result.detail += formatted(" (here {})", roundTo(outcome.spread, 2));
  } else if (!outcome.violations.empty()) {
    result.detail += (result.hard ? ". Broken: " : ". Missed: ") + joined(outcome.violations, "; ");
  }
  return result;
}

}  // namespace

void addVerdicts(Map& map, const Game& game, const Board& board, const std::vector<double>& values) {
  Report& report = map.report;
  std::vector<double> differences;
  double largest = 0;
  for (const double value : values) {
    differences.push_back(roundTo(value - meanOf(values), kFigureDecimals));
    largest = std::max(largest, std::abs(differences.back()));
  }
  if (game.hasCapitals()) report.setMetric("largest_difference", largest);
  Scorecard card(game, board, Scorecard::Purpose::verdict);
  Json scores = Json::list();
  for (const Rule* rule : card.rules()) {
    const RuleOutcome outcome = card.outcomeOf(*rule);
    RuleResult result = verdictOn(game, *rule, outcome);
    const bool bySpread = rule->kind == RuleKind::spread && rule->tier != Tier::score;
    if (rule->kind == RuleKind::balance)
      result.detail += labelCapitals(map, game.fairness.tolerance, differences, result.ok);
    if (bySpread) addFigures(map, *rule, outcome);
    if (rule->between == Parties::seats) addDraft(report, card.state(), *rule);
    if (hasMetric(*rule)) report.setMetric(lowerCase(rule->id), bySpread ? outcome.spread : outcome.faults);
    if (rule->tier == Tier::score) scores.push(rule->id);
    if (rule->tier == Tier::goal && !result.ok) report.balanced = false;
    report.addRule(std::move(result));
  }
  report.details.set("scores", std::move(scores));
}

std::vector<std::string> metricNames(const Game& game) {
  std::vector<std::string> names(kCommonMetrics.begin(), kCommonMetrics.end());
  if (!game.hasCapitals()) std::erase(names, "largest_difference");
  for (const Rule* rule : rulesInPlay(game)) {
    if (hasMetric(*rule)) names.push_back(lowerCase(rule->id));
  }
  return names;
}

}  // namespace mapgen::board
