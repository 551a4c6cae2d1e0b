#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/ranges.hpp"
#include "world/judge/judge.hpp"

namespace mapgen::world {
namespace {

constexpr int kFigureDecimals = 6;
/// A figure is a strong or a weak point from this share of the mean.
constexpr double kNotableShare = 0.04;
constexpr std::size_t kMostPoints = 2;

bool comparesStarts(const Measure& measure) {
  return measure.among == Among::starts &&
         (measure.summary == Summary::spread || measure.summary == Summary::gap ||
          measure.summary == Summary::ratio);
}

/// "food" for "food_gap".
std::string figureName(const Measure& measure) {
  return measure.name == "rival_ratio" ? "rival_walk" : measure.name.substr(0, measure.name.rfind('_'));
}

RuleResult goalRule(const Measure& measure, double goal, const Reading& reading) {
  constexpr std::array<std::string_view, 7> kPhrases{
      "the spread of",          "the gap in",   "the ratio of", "the mean", "the lowest figure for",
      "the highest figure for", "the number of"};
  constexpr std::array<std::string_view, 3> kWhose{"", "the teams' mean ", "the teams' "};
  const auto isYesOrNo = [](double figure) { return std::isnan(figure) || figure == 0 || figure == 1; };
  if (measure.summary == Summary::gap && goal == 0 && measure.among == Among::starts &&
      std::ranges::all_of(reading.figures, isYesOrNo)) {
    const auto with = std::ranges::count(reading.figures, 1.0);
    return {measure.name, false, reading.excess == 0,
            formatted("{} of {} starts have \"{}\"; the goal is all or none", with,
                      with + std::ranges::count(reading.figures, 0.0), measure.label)};
  }
  const bool ofTeams = measure.among != Among::starts;
  std::string detail =
      formatted("{} {}{} is {}; the goal is at {} {}", kPhrases[static_cast<int>(measure.summary)],
                kWhose[static_cast<int>(measure.among)], measure.label, roundTo(reading.result, 4),
                measure.summary == Summary::least ? "least" : "most", goal);
  const auto differs = [&](double figure) {
    return std::abs(figure - reading.figures[reading.worstSeat]) > 0;
  };
  if (reading.worstSeat >= 0 && std::ranges::any_of(reading.figures, differs)) {
    const bool isCount = measure.summary == Summary::count;
    appendFormatted(detail, "; start {} {}", reading.worstSeat + 1, isCount ? "is one" : "fares worst");
    if (ofTeams) detail += " in the weaker team";
    if (!isCount) appendFormatted(detail, ", with {}", roundTo(reading.figures[reading.worstSeat], 2));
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
    const std::vector<double>& all = judgement.readings[index].figures;
    const double own = all[seat];
    if (std::isnan(own) || !comparesStarts(measure) || figures.find(figureName(measure)) != nullptr) continue;
    figures.set(figureName(measure), roundTo(own, kFigureDecimals));
    const double mean = meanOf(filtered(all, [](double figure) { return !std::isnan(figure); }));
    const double lead = (own - mean) / std::max(std::abs(mean), 1.0) * (measure.moreIsBetter ? 1 : -1);
    // Pressure and outlook are sums that mean nothing to a player by themselves.
    if (std::abs(lead) >= kNotableShare && measure.name != "outlook_gap" && measure.name != "pressure_ratio")
      points.emplace_back(lead, formatted("{} {}", measure.label, roundTo(own, 1)));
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

Json detailsOf(const StartContext& context, const PerTile<Tile>& tiles, const Judgement& judgement,
               std::size_t seat, double meanValue) {
  const Tables& tables = context.tables;
  const FigureTable& sums = context.settings.figures;
  const Figures& start = judgement.audit.figures[seat];
  const auto resourcesInReach = [&](bool contested) {
    std::multiset<std::string> ids;
    for (const Share& share : judgement.audit.shares[seat]) {
      const ResourceId resource = tiles[share.tile].resource;
      if (resource.valid() && share.rivals.empty() != contested) ids.insert(tables[resource].id);
    }
    return Json::listOf(ids);
  };
  const double rival = start[figure::kRivalDistance];
  Json details = Json::object({{"difference", roundTo(start[sums.value] - meanValue, kFigureDecimals)},
                               {"room_weight", start[sums.worth]},
                               {"nearest_rival", std::isnan(rival) ? Json() : Json(rival)},
                               {"land", start[figure::kLand]}});
  details.set("exclusive_resources", resourcesInReach(false));
  details.set("contested_resources", resourcesInReach(true));
  Json held = Json::object();
  for (std::size_t row = 0; row < tables.resources.size(); ++row) {
    if (const double count = start[sums.resourcesHeld[row]]; count > 0)
      held.set(tables.resources[row].id, roundTo(count, kFigureDecimals));
  }
  details.set("held", std::move(held));
  describeFigures(context, judgement, seat, details);
  if (const std::vector<std::string>& biases = context.settings.biasNames;
      seat < biases.size() && biases[seat] != "none") {
    details.set("bias", biases[seat]);
    details.set("bias_met", start[figure::kBiasesMissed] == 0);
  }
  // A yield's id is the user's choice, and must not replace another member of the start.
  constexpr std::array<std::string_view, 5> kOwnMembers{"x", "y", "team", "value", "room"};
  for (int yield = 0; yield < tables.yieldCount(); ++yield) {
    const std::string& id = tables.yields[yield].id;
    const bool taken = details.find(id) != nullptr || contains(kOwnMembers, id);
    if (context.settings.rules.hasFloor(id) && !taken) details.set(id, start[sums.floors[yield]]);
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
  for (std::size_t seat = 0; seat < audit.tiles.size(); ++seat) {
    Total& total = totals[audit.teams[seat]];
    ++total.players;
    total.value += audit.figures[seat][context.settings.figures.value];
    total.room += audit.figures[seat][context.settings.figures.room];
    total.regions.insert(tiles[audit.tiles[seat]].region);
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
  const std::vector<double> values = transformed(
      judgement.audit.figures, [&](const Figures& start) { return start[settings.figures.value]; });
  for (std::size_t seat = 0; seat < starts.size(); ++seat) {
    starts[seat].value = values[seat];
    starts[seat].room = judgement.audit.figures[seat][settings.figures.room];
    starts[seat].details = detailsOf(context, tiles, judgement, seat, meanOf(values));
  }
  constexpr double kAnySpread = 10;
  const double valueSpread = settings.goalOf("value_spread").value_or(kAnySpread);
  report.details.set("tolerance", roundTo(valueSpread / 2 * std::abs(meanOf(values)), kFigureDecimals));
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
