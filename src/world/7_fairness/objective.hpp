#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <string>
#include <vector>

#include "world/judge/surroundings.hpp"

namespace mapgen::world {

/// Shares of tied tiles that are added and taken away again leave this much behind.
inline constexpr double kNegligibleMiss = 1e-7;

/// A preference is pursued for a while, and is no fault of a map that misses it.
enum class Rank : std::uint8_t { rule, goal, preference };

/// One thing that the search works toward: a hard rule, a goal or a preference.
struct Term {
  std::string name;
  Formula formula;
  Summary summary = Summary::gap;  ///< never a mean or a count
  double goal = 0;
  Rank rank = Rank::goal;
  std::vector<Flag> excused{};  ///< by seat; empty if nobody is
  Among among = Among::starts;
  bool leansToAll = false;  ///< of something that all starts must have or none: better all

  bool mendable = false;  ///< by changing tiles, without moving a start
  /// A sum over a whole territory's ground, such as its worth. It is mended by changing tiles only where
  /// moving the starts has failed, since that takes many changes.
  bool mendableAtNeed = false;
  double unit = 1;          ///< a miss of this much counts as 1
  double editsPerUnit = 1;  ///< of a start's budget; more than 1 where few tiles have an edit that helps
  double excessFactor =
      1;  ///< of the edits for a figure above its band; more than 1 where few edits lower it
  double emphasis = 1;
};

/// The hard rules, the goals and the biases of some starts, as terms.
std::vector<Term> listTerms(const StartContext& context, std::span<const TileId> starts);

/// The unit for a term that no edit mends: a quarter of the width that its goal allows.
double unitOf(const Term& term, std::span<const Figures> figures);

/// What a miss of so many units costs. It grows with the square at first, so that two small misses beat one
/// large one. `Units` is `Number`, or lanes of them.
template <class Number, class Units>
Units costOfUnits(Units units) {
  constexpr auto kCostOfAnyMiss = static_cast<Number>(0.15);
  const Units steepest = Units{} + Number{4};
  const Units cost = kCostOfAnyMiss + units * (1 + (units < steepest ? units : steepest)) / 2;
  return units > 0 ? cost : Units{};
}

/// The factors by which a weight changes from one level of the annealing to the next.
struct Reweighting {
  double growth = 1;
  double decay = 1;
};

/// What it costs that the starts' figures miss their terms.
///
/// Each term has a band as wide as its goal allows, and is met when all figures lie in it. Between two
/// fittings of the bands a start's cost depends on its own figures alone, so a move costs the same with any
/// number of players. A figure that stays outside its band weighs more and more, until it is mended or the
/// band follows.
class Objective {
 public:
  struct Band {
    double low = 0;
    double high = 0;
    double perUnit = 1;
  };

  /// The teams and the figures are by seat, and must outlive it.
  Objective(std::vector<Term> terms, std::span<const int> teams, std::span<const Figures> figures);

  int termCount() const { return static_cast<int>(terms_.size()); }
  Term& term(int index) { return terms_[index]; }
  const Term& term(int index) const { return terms_[index]; }

  /// The seat that is charged for this one: itself, or where teams are compared the first of its team.
  int chargedFor(int term, int seat) const {
    return terms_[term].among == Among::starts ? seat : captains_[seat];
  }
  /// By how many units the seat lies above its band; negative below it.
  double miss(int term, int seat) const { return missAt(term, figureOf(term, seat)); }
  double cost(int term, int seat) const { return costOfMiss(term, seat, miss(term, seat)); }
  /// The same for a figure that the seat does not have yet.
  double missAt(int term, double figure) const {
    const Band& band = bands_[term];
    const double beyond = figure > band.high + kNegligibleMiss  ? figure - band.high
                          : figure < band.low - kNegligibleMiss ? figure - band.low
                                                                : 0;
    return beyond * band.perUnit;
  }
  double costOfMiss(int term, int seat, double miss) const {
    return miss == 0 ? 0 : weight(term, seat) * costOfUnits<double>(std::abs(miss));
  }
  double weight(int term, int seat) const { return terms_[term].emphasis * weights_[term][seat]; }
  const Band& band(int term) const { return bands_[term]; }

  /// Moves a band to where the figures cost least. Returns whether they meet the term's goal.
  bool fitBand(int term);
  /// Makes a term weigh more for each seat that misses it, and less for the others.
  void reweigh(int term, Reweighting by);

 private:
  double figureOf(int term, int seat) const {
    const Term& own = terms_[term];
    if (own.among != Among::starts) return figureOfTeam(term, seat);
    return own.excused[seat] != 0 ? kNoFigure : own.formula.of(figures_[seat]);
  }
  double figureOfTeam(int term, int seat) const;
  double cheapestCentre(int term, double halfWidth, double share) const;

  std::vector<Term> terms_;
  std::span<const int> teams_;
  std::span<const Figures> figures_;
  std::vector<int> captains_;
  std::vector<Band> bands_;
  std::vector<std::vector<double>> weights_;  ///< by term and seat

  // The figures that fitBand compares, and their weights.
  std::vector<double> compared_;
  std::vector<double> comparedWeights_;
};

}  // namespace mapgen::world
