#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/text.hpp"
#include "world/judge/judge.hpp"

namespace mapgen::world {
namespace {

constexpr int kFigureDecimals = 6;
/// A figure is a strong or a weak point from this share of the mean.
constexpr double kNotableShare = 0.04;
constexpr std::size_t kMostPoints = 2;

bool comparesStarts(const Measure& measure) {
  return measure.summary == Summary::spread || measure.summary == Summary::gap ||
         measure.summary == Summary::ratio;
}

/// "food" for "food_gap".
std::string figureName(const Measure& measure) {
  return measure.subject == Subject::rivals ? "rival_walk" : measure.name.substr(0, measure.name.rfind('_'));
}

RuleResult goalRule(const Measure& measure, double goal, const Reading& reading) {
  constexpr std::array<std::string_view, 9> kPhrases{"the spread of {} is",
                                                     "the gap in {} is",
                                                     "the longest {} over the shortest is",
                                                     "the mean {} is",
                                                     "the least {} is",
                                                     "the most {} is",
                                                     "the number of {} is",
                                                     "the spread of the teams' {} for each player is",
                                                     "the ratio of the teams' mean {} is"};
  std::string detail(kPhrases[static_cast<int>(measure.summary)]);
  detail.replace(detail.find("{}"), 2, measure.label);
  appendFormatted(detail, " {}; the goal is at {} {}", roundTo(reading.result, 4),
                  measure.summary == Summary::least ? "least" : "most", goal);
  const auto differs = [&](const std::optional<double>& figure) {
    return figure && figure != reading.figures[reading.worstSeat];
  };
  if (reading.worstSeat >= 0 && std::any_of(reading.figures.begin(), reading.figures.end(), differs)) {
    appendFormatted(detail, "; start {} {}", reading.worstSeat + 1,
                    measure.summary == Summary::count ? "is one" : "fares worst");
    if (measure.summary != Summary::count)
      appendFormatted(detail, ", with {}", roundTo(reading.figures[reading.worstSeat].value_or(0), 2));
  }
  return {measure.name, false, reading.excess == 0, detail};
}

/// Each start's figures, and those in which it stands out most.
void describeFigures(const StartContext& context, const Judgement& judgement, std::size_t seat,
                     Json& details) {
  Json figures = Json::object();
  std::vector<std::pair<double, std::string>> points;
  for (std::size_t index = 0; index < judgement.readings.size(); ++index) {
    const Measure& measure = context.settings.measures[index];
    const Reading& reading = judgement.readings[index];
    const std::optional<double> own = reading.figures[seat];
    if (!own || !comparesStarts(measure)) continue;
    figures.set(figureName(measure), roundTo(*own, kFigureDecimals));
    std::vector<double> all;
    for (const std::optional<double>& figure : reading.figures) {
      if (figure) all.push_back(*figure);
    }
    const double mean = meanOf(all);
    const double lead = (*own - mean) / std::max(std::abs(mean), 1.0) * (measure.moreIsBetter ? 1 : -1);
    if (std::abs(lead) >= kNotableShare && measure.subject != Subject::outlook)
      points.emplace_back(lead, formatted("{} {}", measure.label, roundTo(*own, 1)));
  }
  std::sort(points.begin(), points.end());
  Json strengths = Json::list();
  Json weaknesses = Json::list();
  for (std::size_t rank = 0; rank < std::min(points.size(), kMostPoints); ++rank) {
    if (points[rank].first < 0) weaknesses.push(points[rank].second);
    if (const auto& [lead, text] = points[points.size() - 1 - rank]; lead > 0) strengths.push(text);
  }
  details.set("figures", std::move(figures));
  details.set("strengths", std::move(strengths));
  details.set("weaknesses", std::move(weaknesses));
}

Json detailsOf(const StartContext& context, const Judgement& judgement, std::size_t seat, double meanValue) {
  const Tables& tables = context.tables;
  const StartAudit& start = judgement.audit.starts[seat];
  const auto listOf = [&](const std::vector<ResourceId>& resources) {
    std::multiset<std::string> ids;
    for (const ResourceId resource : resources) ids.insert(tables[resource].id);
    return Json::listOf(ids);
  };
  Json details =
      Json::object({{"difference", roundTo(start.value - meanValue, kFigureDecimals)},
                    {"room_weight", start.worth},
                    {"nearest_rival", start.rivalDistance == kUnreached ? Json() : Json(start.rivalDistance)},
                    {"land", start.land}});
  details.set("exclusive_resources", listOf(start.exclusiveResources));
  details.set("contested_resources", listOf(start.contestedResources));
  Json held = Json::object();
  for (std::size_t row = 0; row < tables.resources.size(); ++row) {
    if (start.resourcesHeld[row] > 0)
      held.set(tables.resources[row].id, roundTo(start.resourcesHeld[row], kFigureDecimals));
  }
  details.set("held", std::move(held));
  describeFigures(context, judgement, seat, details);
  if (context.settings.biasOf(static_cast<int>(seat)).kind != Bias::Kind::none) {
    details.set("bias", context.settings.biasNames[seat]);
    details.set("bias_met", start.biasMet);
  }
  // A yield's id is the user's choice, and must not replace another member of the start.
  constexpr std::array<std::string_view, 5> kOwnMembers{"x", "y", "team", "value", "room"};
  for (int yield = 0; yield < tables.yieldCount(); ++yield) {
    const std::string& id = tables.yields[yield].id;
    const bool taken =
        details.find(id) != nullptr || std::count(kOwnMembers.begin(), kOwnMembers.end(), id) > 0;
    if (context.settings.rules.hasFloor(id) && !taken) details.set(id, start.floorYields[yield]);
  }
  return details;
}

void reportTeams(const StartContext& context, const PerTile<Tile>& tiles, const Audit& audit,
                 Report& report) {
  struct Total {
    int players = 0;
    double value = 0;
    double room = 0;
    std::set<Region> regions;
  };
  std::map<int, Total> totals;
  for (const StartAudit& start : audit.starts) {
    Total& total = totals[start.team];
    ++total.players;
    total.value += start.value;
    total.room += start.room;
    total.regions.insert(tiles[start.tile].region);
  }
  Json teams = Json::list();
  for (const auto& [team, total] : totals) {
    teams.push(Json::object({{"team", team},
                             {"players", total.players},
                             {"value", roundTo(total.value, kFigureDecimals)},
                             {"room", roundTo(total.room, kFigureDecimals)}}));
    if (total.regions.size() > 1 && context.settings.teams.teammates == Teammates::together &&
        !context.frame.symmetry.active())
      report.warnings.push_back(formatted(
          "team {} is split across the ocean, since the land was not made for these teams", team + 1LL));
  }
  report.details.set("teams", std::move(teams));
}

}  // namespace

void reportStarts(const StartContext& context, const PerTile<Tile>& tiles, const Judgement& judgement,
                  std::vector<Start>& starts, Report& report) {
  const FairnessSettings& settings = context.settings;
  std::vector<double> values;
  values.reserve(starts.size());
  for (const StartAudit& start : judgement.audit.starts) values.push_back(start.value);
  for (std::size_t seat = 0; seat < starts.size(); ++seat) {
    starts[seat].value = values[seat];
    starts[seat].room = judgement.audit.starts[seat].room;
    starts[seat].details = detailsOf(context, judgement, seat, meanOf(values));
  }
  report.details.set("tolerance",
                     roundTo(settings.valueSpread / 2 * std::abs(meanOf(values)), kFigureDecimals));
  for (const RuleResult& rule : judgement.hardRules) report.addRule(rule);
  Json worst = Json::object();
  for (std::size_t index = 0; index < settings.measures.size(); ++index) {
    const Measure& measure = settings.measures[index];
    const Reading& reading = judgement.readings[index];
    report.setMetric(measure.name, reading.result);
    if (!measure.goal || starts.empty()) continue;
    report.addRule(goalRule(measure, *measure.goal, reading));
    if (reading.excess > 0) report.balanced = false;
    if (reading.worstSeat >= 0 && (comparesStarts(measure) || reading.excess > 0))
      worst.set(measure.name, reading.worstSeat + 1);
  }
  if (starts.empty()) return;
  report.details.set("worst_starts", std::move(worst));
  if (!settings.teams.sizes.empty()) reportTeams(context, tiles, judgement.audit, report);
}

}  // namespace mapgen::world
