#include <algorithm>
#include <map>

#include "core/math.hpp"
#include "fairness/measure.hpp"
#include "world/judge/measures.hpp"

namespace mapgen::world {
namespace {

/// Replaces each start's 1 or 0 by whether it is one of the exceptions.
void markExceptions(Exceptions exceptions, std::vector<double>& figures) {
  const bool uneven = std::ranges::count(figures, 0.0) > 0 && std::ranges::count(figures, 1.0) > 0;
  bool counts = uneven;
  for (double& figure : figures) {
    const bool isOne = counts && figure == (exceptions == Exceptions::thoseWith ? 1 : 0);
    if (isOne && exceptions == Exceptions::firstWithout) counts = false;
    figure = isOne ? 1 : 0;
  }
}

std::vector<double> figuresBySeat(const Measure& measure, std::span<const Figures> starts) {
  std::vector<double> totals(starts.size());
  std::vector<double> figures(starts.size());
  for (const Formula& formula : measure.formulas) {
    std::ranges::transform(starts, figures.begin(), [&](const Figures& start) { return formula.of(start); });
    if (measure.exceptions != Exceptions::notCounted) markExceptions(measure.exceptions, figures);
    for (std::size_t seat = 0; seat < starts.size(); ++seat) totals[seat] += figures[seat];
  }
  return totals;
}

}  // namespace

double summarise(Summary summary, std::span<const double> figures) {
  if (figures.empty()) return 0;
  const auto [least, most] = std::ranges::minmax(figures);
  switch (summary) {
    case Summary::spread:
      return spreadOf(figures);
    case Summary::gap:
      return most - least;
    case Summary::ratio:
      return least > 0 ? most / least : most;
    case Summary::mean:
      return meanOf(figures);
    case Summary::least:
      return least;
    case Summary::most:
      return most;
    case Summary::count:
      break;
  }
  return meanOf(figures) * static_cast<double>(figures.size());
}

double excessOver(double goal, Summary summary, double result) {
  constexpr int kDecimals = 6;
  const double miss = (roundTo(result, kDecimals) - goal) * (summary == Summary::least ? -1 : 1);
  return std::max(miss, 0.0) / std::max(goal, summary == Summary::spread ? 0.001 : 1.0);
}

Reading readMeasure(const Measure& measure, std::span<const Figures> starts, std::span<const int> teams,
                    std::span<const Flag> excused) {
  constexpr int kDecimals = 6;
  Reading reading{figuresBySeat(measure, starts)};
  // A start that is compared by itself is a group of one.
  std::map<int, std::vector<int>> groups;
  for (int seat = 0; seat < std::ssize(starts); ++seat) {
    if (excused[seat] != 0) reading.figures[seat] = kNoFigure;
    if (!std::isnan(reading.figures[seat]))
      groups[measure.among == Among::starts ? seat : teams[seat]].push_back(seat);
  }
  const double sign = measure.moreIsBetter ? 1 : -1;
  std::vector<double> compared;
  double worst = 0;
  for (const auto& [group, seats] : groups) {
    double figure = 0;
    for (const int seat : seats) figure += reading.figures[seat];
    if (measure.among == Among::teamMeans) figure /= static_cast<double>(seats.size());
    if (compared.empty() || sign * figure < worst) {
      worst = sign * figure;
      reading.worstSeat = std::ranges::min(seats, {}, [&](int seat) { return sign * reading.figures[seat]; });
    }
    compared.push_back(figure);
  }
  reading.result = roundTo(summarise(measure.summary, compared), kDecimals);
  if (measure.goal && !compared.empty())
    reading.excess = excessOver(*measure.goal, measure.summary, reading.result);
  return reading;
}

}  // namespace mapgen::world
