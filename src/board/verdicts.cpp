#include "board/verdicts.hpp"

#include <algorithm>
#include <cmath>

#include "board/draft.hpp"
#include "board/scorecard.hpp"
#include "board/summary.hpp"
#include "core/format.hpp"
#include "core/math.hpp"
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
  std::vector<std::string> names;
  names.reserve(types.size());
  for (const int type : types) names.push_back(game.types[type].name);
  return joined(names, " or ");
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
      {"{steps}", formatted("{} step{}", rule.steps, rule.steps == 1 ? "" : "s")},
      {"{tile}", nameOfTiles(game, rule.selection, rule.least == 1)},
      {"{tiles}", nameOfTiles(game, rule.selection, false)}};
  std::string words;
  for (std::string_view rest = rule.text; !rest.empty();) {
    const auto setting = std::find_if(settings.begin(), settings.end(),
                                      [&](const auto& one) { return rest.starts_with(one.first); });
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

/// The poorest capital trails if the spread is too wide.
void addFigures(Map& map, const Rule& rule, const Finding& finding) {
  const auto poorest = std::min_element(finding.sums.begin(), finding.sums.end());
  for (std::size_t capital = 0; capital < finding.sums.size(); ++capital) {
    Json& details = map.starts[capital].details;
    Json& figures = details.find("figures") != nullptr ? *details.find("figures")
                                                       : details.set("figures", Json::object());
    figures.set(rule.value.empty() || figures.find(rule.value) != nullptr ? rule.id : rule.value,
                roundTo(finding.sums[capital], kFigureDecimals));
    const bool lags = finding.faults > 0 && finding.sums[capital] == *poorest;
    if (lags || details.find("trails") == nullptr) details.set("trails", lags);
  }
}

/// Where nobody has a capital, what a seat drafts stands for its value.
void addDraft(Report& report, const Scene& scene, const Rule& rule) {
  Json picks = Json::list();
  std::vector<double> totals(scene.game.players);
  for (const Pick& pick : playDraft(scene, rule)) {
    const Coord at = scene.board.grid.coord(pick.field);
    picks.push(Json::object({{"seat", pick.seat + 1},
                             {"x", at.x},
                             {"y", at.y},
                             {"corner", pick.corner},
                             {"amount", pick.amount}}));
    totals[pick.seat] += pick.amount;
  }
  report.details.set("draft", Json::object({{"value", rule.value}, {"picks", picks}}));
  if (!scene.game.hasCapitals()) report.setMetric("value_spread", spreadOf(totals));
}

RuleResult verdictOn(const Game& game, const Rule& rule, const Finding& finding) {
  RuleResult result{rule.id, rule.tier == Tier::hard, finding.faults == 0, wordsOf(game, rule)};
  if (rule.kind == RuleKind::balance) return result;
  if (rule.tier == Tier::score) {
    const double shown = roundTo(roundTo(finding.faults, kFigureDecimals), 2);
    result.ok = shown <= finding.best;
    result.detail += formatted(": {} (best {})", shown, finding.best);
  } else if (rule.kind == RuleKind::spread) {
    result.detail += formatted(" (here {})", roundTo(finding.spread, 2));
  } else if (!finding.breaches.empty()) {
    result.detail += (result.hard ? ". Broken: " : ". Missed: ") + joined(finding.breaches, "; ");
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
    const Finding finding = card.findingOf(*rule);
    RuleResult result = verdictOn(game, *rule, finding);
    const bool bySpread = rule->kind == RuleKind::spread && rule->tier != Tier::score;
    if (rule->kind == RuleKind::balance)
      result.detail += labelCapitals(map, game.fairness.tolerance, differences, result.ok);
    if (bySpread) addFigures(map, *rule, finding);
    if (rule->between == Parties::seats) addDraft(report, card.scene(), *rule);
    if (hasMetric(*rule)) report.setMetric(lowerCase(rule->id), bySpread ? finding.spread : finding.faults);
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
