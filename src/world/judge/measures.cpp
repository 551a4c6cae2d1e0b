#include "world/judge/measures.hpp"

#include <algorithm>
#include <map>

#include "core/math.hpp"
#include "core/text.hpp"
#include "world/judge/settings.hpp"

namespace mapgen::world {
namespace {

using Figure = Measure::Figure;

template <class Member>
Figure memberFigure(Member member) {
  return [member](const Audit&, const StartAudit& start) { return static_cast<double>(start.*member); };
}

template <class Member>
Figure itemFigure(Member member, int index) {
  return [member, index](const Audit&, const StartAudit& start) { return (start.*member)[index]; };
}

/// Steps, where there is anyone to step to.
Figure stepsFigure(int StartAudit::* member) {
  return [member](const Audit&, const StartAudit& start) {
    return start.*member == kUnreached ? std::nullopt : std::optional<double>(start.*member);
  };
}

template <class Holds>
bool anyStart(const Audit& audit, Holds holds) {
  return std::any_of(audit.starts.begin(), audit.starts.end(), holds);
}

std::optional<double> standsAlone(const Audit& audit, const StartAudit& start) {
  return start.neighbours == 0 &&
         anyStart(audit, [](const StartAudit& other) { return other.neighbours > 0; });
}

std::optional<double> hasRareWonder(const Audit& audit, const StartAudit& start) {
  return start.nearWonder && anyStart(audit, [](const StartAudit& other) { return !other.nearWonder; });
}

std::optional<double> keysLacking(const Audit& /*audit*/, const StartAudit& start) {
  return std::count(start.keysInReach.begin(), start.keysInReach.end(), 0);
}

/// Each uneven kind counts once, for the first start that lacks it.
Figure unevenKinds(const Tables& tables) {
  std::vector<std::size_t> kinds;
  for (std::size_t row = 0; row < tables.resources.size(); ++row) {
    if (tables.resources[row].resourceClass == ResourceClass::strategic) kinds.push_back(row);
  }
  return [kinds](const Audit& audit, const StartAudit& start) {
    return static_cast<double>(std::count_if(kinds.begin(), kinds.end(), [&](std::size_t kind) {
      const auto lacks = [kind](const StartAudit& other) { return other.resourcesHeld[kind] == 0; };
      const auto first = std::find_if(audit.starts.begin(), audit.starts.end(), lacks);
      return first != audit.starts.end() && &*first == &start &&
             !std::all_of(audit.starts.begin(), audit.starts.end(), lacks);
    }));
  };
}

Figure outlookFigure(const std::vector<Tally>& tallies) {
  return [tallies](const Audit&, const StartAudit& start) {
    double sum = 0;
    for (std::size_t index = 0; index < tallies.size(); ++index)
      sum += tallies[index].outlook * start.tallies[index];
    return sum;
  };
}

std::vector<Measure> fixedMeasures(const Tables& tables) {
  using enum Summary;
  const Figure value = memberFigure(&StartAudit::value);
  const Figure room = memberFigure(&StartAudit::room);
  const Figure walk = stepsFigure(&StartAudit::rivalWalk);
  const Figure biasMissed = [](const Audit&, const StartAudit& start) { return start.biasMet ? 0 : 1; };
  const Figure sealed = [](const Audit& audit, const StartAudit&) { return audit.sealedResources; };
  constexpr bool kBad = false;
  // clang-format off
  return {
      {"value_spread", "value", spread, value, Subject::value},
      {"room_spread", "room", spread, room, Subject::room},
      {"mean_value", "value", mean, value},
      {"mean_room", "room", mean, room},
      {"start_distance", "steps to the nearest start", least, stepsFigure(&StartAudit::distance)},
      {"team_value_spread", "value", teamSpread, value, Subject::other, 0, true, Players::inTeams},
      {"team_room_spread", "room", teamSpread, room, Subject::other, 0, true, Players::inTeams},
      {"biases_missed", "missed bias", count, biasMissed, Subject::other, 0, kBad},
      {"worth_spread", "territory's worth", spread, memberFigure(&StartAudit::worth), Subject::worth},
      {"rival_ratio", "walk to a rival", ratio, walk, Subject::rivals, 0, true, Players::alone},
      {"team_rival_ratio", "walk to a rival", teamRatio, walk, Subject::rivals, 0, true, Players::inTeams},
      {"lone_starts", "starts alone while others share", count, standsAlone, Subject::loneStarts, 0, kBad},
      {"shared_zones", "starts that share a zone", count, memberFigure(&StartAudit::sharesZone), Subject::sharedZones, 0, kBad},
      {"strategic_kinds_uneven", "strategic kinds that some hold and others lack", count, unevenKinds(tables), Subject::strategicKinds, 0, kBad},
      {"keys_lacking", "key resources out of reach", most, keysLacking, Subject::keys, 0, kBad},
      {"wonder_starts", "starts with a wonder while others have none", count, hasRareWonder, Subject::wonders, 0, kBad},
      {"sealed_resources", "resources that nobody can reach", most, sealed, Subject::sealed, 0, kBad},
  };
  // clang-format on
}

/// Each team's mean, for the seats that have a figure.
std::vector<double> teamMeans(const Audit& audit, const Reading& reading) {
  std::map<int, std::vector<double>> byTeam;
  for (std::size_t seat = 0; seat < audit.starts.size(); ++seat) {
    if (const std::optional<double>& figure = reading.figures[seat])
      byTeam[audit.starts[seat].team].push_back(*figure);
  }
  std::vector<double> means;
  means.reserve(byTeam.size());
  for (const auto& [team, figures] : byTeam) means.push_back(meanOf(figures));
  return means;
}

double summarise(Summary summary, const std::vector<double>& figures) {
  if (figures.empty()) return 0;
  const auto [least, most] = std::minmax_element(figures.begin(), figures.end());
  switch (summary) {
    case Summary::spread:
    case Summary::teamSpread:
      return spreadOf(figures);
    case Summary::gap:
      return *most - *least;
    case Summary::ratio:
    case Summary::teamRatio:
      return *most / std::max(*least, 1.0);
    case Summary::mean:
      return meanOf(figures);
    case Summary::least:
      return *least;
    case Summary::most:
      return *most;
    case Summary::count:
      break;
  }
  return meanOf(figures) * static_cast<double>(figures.size());
}

}  // namespace

std::vector<Measure> listMeasures(const Tables& tables, const FairnessSettings& settings) {
  std::vector<Measure> measures = fixedMeasures(tables);
  if (settings.teams.sizes.empty()) {
    for (Measure& measure : measures) {
      if (measure.players == Players::inTeams)
        measure.figure = [](const Audit&, const StartAudit&) { return std::nullopt; };
    }
  }
  for (int index = 0; index < static_cast<int>(settings.tallies.size()); ++index) {
    const Tally& tally = settings.tallies[index];
    measures.push_back({tally.id + "_gap", tally.name, Summary::gap, itemFigure(&StartAudit::tallies, index),
                        Subject::tally, index, tally.outlook >= 0});
  }
  if (std::any_of(settings.tallies.begin(), settings.tallies.end(),
                  [](const Tally& tally) { return tally.outlook != 0; }))
    measures.push_back(
        {"outlook_gap", "outlook", Summary::gap, outlookFigure(settings.tallies), Subject::outlook});
  for (int index = 0; index < tables.yieldCount(); ++index) {
    const YieldType& yield = tables.yields[index];
    measures.push_back({yield.id + "_beside", lowerCase(yield.name) + " of the best neighbour",
                        Summary::least, itemFigure(&StartAudit::bestBeside, index), Subject::yieldBeside,
                        index});
  }
  constexpr std::array<std::string_view, 3> kPlurals{"bonus resources", "strategic resources", "luxuries"};
  for (int index = 0; index < static_cast<int>(kPlurals.size()); ++index) {
    const std::string id(kResourceClassNames[index]);
    const std::string plural(kPlurals[index]);
    measures.push_back({id + "_gap", plural + " held", Summary::gap,
                        itemFigure(&StartAudit::classHeld, index), Subject::classHeld, index});
    measures.push_back({id + "_near", plural + " in reach", Summary::least,
                        itemFigure(&StartAudit::classInReach, index), Subject::classInReach, index});
  }
  for (int index = 0; index < static_cast<int>(settings.places.sites.size()); ++index) {
    const SiteType& type = settings.places.sites[index];
    const Figure walk = [index](const Audit&, const StartAudit& start) {
      return start.sitesHeld[index] > 0 ? std::optional(start.siteWalks[index]) : std::nullopt;
    };
    measures.push_back({type.id + "_gap", lowerCase(type.name) + " sites held", Summary::gap,
                        itemFigure(&StartAudit::sitesHeld, index), Subject::sites, index});
    measures.push_back({type.id + "_walk_gap", "walk to its " + lowerCase(type.name) + " sites", Summary::gap,
                        walk, Subject::other, index, false});
  }
  return measures;
}

Reading readMeasure(const Measure& measure, const Audit& audit) {
  constexpr int kDecimals = 6;
  Reading reading;
  std::vector<double> figures;
  double worst = 0;
  for (const StartAudit& start : audit.starts) {
    const std::optional<double> figure = reading.figures.emplace_back(measure.figure(audit, start));
    if (!figure) continue;
    const double merit = measure.moreIsBetter ? *figure : -*figure;
    if (figures.empty() || merit < worst) {
      worst = merit;
      reading.worstSeat = static_cast<int>(reading.figures.size()) - 1;
    }
    figures.push_back(*figure);
  }
  const bool byTeam = measure.summary == Summary::teamSpread || measure.summary == Summary::teamRatio;
  reading.result =
      roundTo(summarise(measure.summary, byTeam ? teamMeans(audit, reading) : figures), kDecimals);
  if (!measure.goal || figures.empty()) return reading;
  const double miss =
      measure.summary == Summary::least ? *measure.goal - reading.result : reading.result - *measure.goal;
  const bool isShare = measure.summary == Summary::spread || measure.summary == Summary::teamSpread;
  reading.excess = std::max(miss, 0.0) / std::max(*measure.goal, isShare ? 0.001 : 1.0);
  return reading;
}

}  // namespace mapgen::world
