#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "world/judge/figures.hpp"

namespace mapgen::world {

struct FairnessSettings;

/// How the starts' figures become one number.
enum class Summary : std::uint8_t { spread, gap, ratio, mean, least, most, count };

/// Whose figures are compared.
enum class Among : std::uint8_t { starts, teamMeans, teamTotals };

/// For a count of the starts that differ in something which all should have, or none.
enum class Exceptions : std::uint8_t { notCounted, thoseWithout, thoseWith, firstWithout };

/// The games in which a measure's goal counts.
enum class Players : std::uint8_t { any, alone, inTeams, inTeamsTogether };

/// One row of the table of measures. It is a metric of the report, and open to a goal.
struct Measure {
  std::string name;
  std::string label;  ///< of a start's figure, as in "food nearby"
  Summary summary = Summary::gap;
  std::vector<Formula> formulas;  ///< one, unless exceptions are counted
  bool moreIsBetter = true;
  Players players = Players::any;
  Among among = Among::starts;
  Exceptions exceptions = Exceptions::notCounted;
  std::vector<std::string> excusedBy{};
  /// A sum that is above 0 just where the goal is met, for a formula that the search cannot keep up to date.
  FigureId goalMet{};
  std::optional<double> goal{};  ///< the most that it may be, or for Summary::least the least
};

/// Fills in the settings' figures and measures, for their yields, tallies and sites.
void listMeasures(const Tables& tables, FairnessSettings& settings);

/// 0 for no figures.
double summarise(Summary summary, std::span<const double> figures);

/// By how much a result misses a goal, as a share of that goal; 0 if it meets it.
double excessOver(double goal, Summary summary, double result);

/// A measure, taken.
struct Reading {
  std::vector<double> figures;  ///< by seat
  double result = 0;
  int worstSeat = -1;
  double excess = 0;
};

/// `teams` and `excused` are by seat.
Reading readMeasure(const Measure& measure, std::span<const Figures> starts, std::span<const int> teams,
                    std::span<const Flag> excused);

}  // namespace mapgen::world
