#include "world/7_fairness/objective.hpp"

#include <algorithm>
#include <cmath>

namespace mapgen::world {
namespace {

void listRuleTerms(const StartContext& context, std::vector<Term>& terms) {
  const StartRules& rules = context.settings.rules;
  const FigureTable& figures = context.settings.figures;
  const auto add = [&](std::string name, FigureId figure, Summary summary, double goal) {
    terms.push_back({std::move(name), {{figure}}, summary, goal, Rank::rule});
  };
  add("start_distance", figure::kDistance, Summary::least, rules.minDistance);
  add("start_land", figure::kLand, Summary::least, rules.minLand);
  if (!rules.barredGround.empty()) add("start_ground", figures.barredGround, Summary::most, 0);
  if (rules.waterSteps > 0) add("start_water", figures.water, Summary::least, 1);
  for (int yield = 0; yield < context.tables.yieldCount(); ++yield) {
    if (rules.floors[yield] > 0)
      add("start_" + context.tables.yields[yield].id, figures.floors[yield], Summary::least,
          rules.floors[yield]);
  }
  for (std::size_t key = 0; key < rules.keyResources.size(); ++key) {
    add(keyRuleName(context.tables[rules.keyResources[key]].id), figures.keys[key], Summary::gap, 0);
    terms.back().formula.kind = Formula::Kind::any;
    terms.back().leansToAll = context.settings.goalOf("keys_lacking").has_value();
  }
}

}  // namespace

std::vector<Term> listTerms(const StartContext& context, std::span<const TileId> starts) {
  std::vector<Term> terms;
  listRuleTerms(context, terms);
  for (const Measure& measure : context.settings.measures) {
    if (!measure.goal) continue;
    for (const Formula& formula : measure.formulas) {
      Term term{measure.name,  formula,    measure.summary,
                *measure.goal, Rank::goal, excusedStarts(context, starts, measure),
                measure.among};
      // A count of starts at fault is met by leaving none, and a mean by keeping everyone below it.
      if (measure.summary == Summary::count) term.goal = 0;
      if (measure.summary == Summary::count || measure.summary == Summary::mean)
        term.summary = measure.exceptions == Exceptions::notCounted ? Summary::most : Summary::gap;
      if (measure.goalMet.valid()) {
        term.formula = {{measure.goalMet}};
        term.goal = 1;
      }
      if (!formula.inputs.empty()) terms.push_back(std::move(term));
    }
  }
  const Rank biasRank = context.settings.goalOf("biases_missed") ? Rank::goal : Rank::preference;
  for (const Bias& bias : context.settings.biases) {
    std::vector<Flag> others(starts.size(), 1);
    for (const int seat : bias.seats) others[seat] = 0;
    terms.push_back({"bias", {{bias.figure}}, Summary::least, bias.least, biasRank, std::move(others)});
  }
  return terms;
}

double unitOf(const Term& term, std::span<const Figures> figures) {
  constexpr double kQuarter = 0.25;
  constexpr double kNarrowest = 0.05;
  if (term.summary == Summary::gap) return std::max(kQuarter * term.goal, term.unit);
  if (term.summary == Summary::least || term.summary == Summary::most)
    return term.goal > 0 ? kQuarter * term.goal : term.unit;
  std::vector<double> all;
  for (const Figures& start : figures) {
    if (const double figure = term.formula.of(start); !std::isnan(figure)) all.push_back(figure);
  }
  const double width = term.summary == Summary::spread ? term.goal : 2 * (term.goal - 1) / (term.goal + 1);
  const double mean = std::abs(meanOf(all));
  return mean > 0 ? kQuarter * std::max(width, kNarrowest) * mean : 1;
}

Objective::Objective(std::vector<Term> terms, std::span<const int> teams, std::span<const Figures> figures)
    : terms_(std::move(terms)),
      teams_(teams),
      figures_(figures),
      bands_(terms_.size()),
      weights_(terms_.size(), std::vector<double>(teams.size(), 1)) {
  for (const int team : teams)
    captains_.push_back(static_cast<int>(std::ranges::find(teams, team) - teams.begin()));
  for (Term& term : terms_) term.excused.resize(teams.size());
}

double Objective::figureOfTeam(int term, int seat) const {
  const Term& own = terms_[term];
  double total = 0;
  int players = 0;
  for (int mate = seat; captains_[seat] == seat && mate < std::ssize(teams_); ++mate) {
    const double figure = teams_[mate] == teams_[seat] ? own.formula.of(figures_[mate]) : kNoFigure;
    if (std::isnan(figure)) continue;
    total += figure;
    ++players;
  }
  if (players == 0) return kNoFigure;
  return own.among == Among::teamMeans ? total / players : total;
}

/// The centre of the band that leaves the least sum of weighted, squared misses. The band reaches `halfWidth`
/// plus `share` of the centre to either side.
double Objective::cheapestCentre(int term, double halfWidth, double share) const {
  constexpr int kSteps = 4;
  const auto [least, most] = std::ranges::minmax(compared_);
  double centre = (least + most) / 2;
  for (int step = 0; step < kSteps; ++step) {
    const double reach = halfWidth + share * std::abs(centre);
    double weight = terms_[term].leansToAll ? 2.0 * static_cast<double>(compared_.size()) : 0;
    double pull = weight * (1 - centre);
    for (std::size_t index = 0; index < compared_.size(); ++index) {
      const double offset = compared_[index] - centre;
      if (std::abs(offset) < reach) continue;
      pull += comparedWeights_[index] * (offset - std::copysign(reach, offset));
      weight += comparedWeights_[index];
    }
    if (weight > 0) centre += pull / weight;
  }
  return centre;
}

bool Objective::fitBand(int term) {
  constexpr double kNoLimit = std::numeric_limits<double>::infinity();
  const Term& own = terms_[term];
  compared_.clear();
  comparedWeights_.clear();
  for (int seat = 0; seat < std::ssize(teams_); ++seat) {
    const double figure = figureOf(term, seat);
    if (std::isnan(figure)) continue;
    compared_.push_back(figure);
    comparedWeights_.push_back(weights_[term][seat]);
  }
  Band& band = bands_[term];
  const double perUnit = 1 / own.unit;
  band = {own.summary == Summary::least ? own.goal : -kNoLimit,
          own.summary == Summary::most ? own.goal : kNoLimit, perUnit};
  if (compared_.empty()) return true;
  const bool isMet = excessOver(own.goal, own.summary, summarise(own.summary, compared_)) == 0;
  if (own.summary == Summary::least || own.summary == Summary::most) return isMet;

  // The mean moves a little before the band is fitted again.
  constexpr double kSafeShareOfMean = 0.99;
  const double halfWidth = own.summary == Summary::gap ? own.goal / 2
                           : own.summary == Summary::spread
                               ? own.goal / 2 * kSafeShareOfMean * std::abs(meanOf(compared_))
                               : 0;
  const double share = own.summary == Summary::ratio ? std::max(own.goal - 1, 0.0) / (own.goal + 1) : 0;
  const double centre = cheapestCentre(term, halfWidth, share);
  const double reach = halfWidth + share * std::abs(centre);
  band = {centre - reach, centre + reach, perUnit};
  // Between whole numbers, a band would hold one count fewer than the goal allows.
  const auto isWhole = [](double figure) {
    return std::abs(figure - std::floor(figure + 0.5)) < kNegligibleMiss;
  };
  const auto whole = std::ranges::count_if(compared_, isWhole);
  if (own.summary == Summary::gap && isWhole(own.goal) && 2 * whole >= std::ssize(compared_))
    band = {std::floor(band.low + 0.5), std::floor(band.low + 0.5) + own.goal, perUnit};
  if (!isMet || own.leansToAll) return isMet;
  const auto [least, most] = std::ranges::minmax(compared_);
  const double shift = std::min(least - band.low, 0.0) + std::max(most - band.high, 0.0);
  band = {std::min(band.low + shift, least), std::max(band.high + shift, most), perUnit};
  return true;
}

void Objective::reweigh(int term, Reweighting by) {
  const double heaviest = terms_[term].rank == Rank::preference ? 2 : 200;
  for (int seat = 0; seat < std::ssize(teams_); ++seat) {
    double& weight = weights_[term][seat];
    weight =
        miss(term, seat) != 0 ? std::min(weight * by.growth, heaviest) : std::max(weight * by.decay, 1.0);
  }
}

}  // namespace mapgen::world
