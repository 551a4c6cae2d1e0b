#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "world/judge/audit.hpp"

namespace mapgen::world {

struct FairnessSettings;

/// How the starts' figures become one number.
enum class Summary : std::uint8_t { spread, gap, ratio, mean, least, most, count, teamSpread, teamRatio };

/// What the search and the repair can work toward. They keep any other goal by trying again.
enum class Subject : std::uint8_t {
  other,
  value,
  room,
  worth,
  rivals,
  loneStarts,
  sharedZones,
  tally,
  outlook,
  yieldBeside,
  classHeld,
  classInReach,
  strategicKinds,
  keys,
  wonders,
  sites,
  sealed
};

/// The games in which a measure's goal counts.
enum class Players : std::uint8_t { any, alone, inTeams };

/// One row of the table of measures. It is a metric of the report, and open to a goal.
struct Measure {
  /// Nothing leaves the start out.
  using Figure = std::function<std::optional<double>(const Audit&, const StartAudit&)>;

  std::string name;
  std::string label;  ///< of a start's figure, as in "food nearby"
  Summary summary = Summary::gap;
  Figure figure;
  Subject subject = Subject::other;
  int index = 0;  ///< of the subject's tally, yield, class or type of site
  bool moreIsBetter = true;
  Players players = Players::any;
  std::optional<double> goal;  ///< the most that it may be, or for Summary::least the least
};

/// The table of measures, for a preset's yields, tallies and sites.
std::vector<Measure> listMeasures(const Tables& tables, const FairnessSettings& settings);

/// A measure, taken.
struct Reading {
  std::vector<std::optional<double>> figures;  ///< by seat
  double result = 0;
  int worstSeat = -1;
  double excess = 0;  ///< by which it misses its goal, as a share of that goal
};

Reading readMeasure(const Measure& measure, const Audit& audit);

}  // namespace mapgen::world
