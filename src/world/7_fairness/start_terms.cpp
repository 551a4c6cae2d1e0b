#include "world/7_fairness/start_terms.hpp"

#include <algorithm>

#include "core/ranges.hpp"

namespace mapgen::world {
namespace {

/// What one edit that a start will need costs, beside a miss of one unit that no edit can mend.
constexpr double kEmphasisOfEdits = 0.03;
constexpr double kEmphasisOfRules = 4;
constexpr double kLastEmphasisOfRoom = 30;
/// The rooms are estimates, and no round follows the last one to correct them.
constexpr double kLastShareOfRoomGoal = 0.9;

Term spacingTerm(const StartFigures& starts, const MovePlan& plan) {
  constexpr double kLeastShareOfEvenSpacing = 0.85;
  Term term{"spacing",
            {{figure::kDistance}},
            Summary::least,
            kLeastShareOfEvenSpacing * starts.roomWidth(),
            Rank::preference};
  term.emphasis = plan.spacingEmphasis;
  return term;
}

/// Inside its band a room costs nothing, so nothing would pass spare land on toward a start that lacks it.
Term evenRoomTerm(Term room) {
  constexpr double kShareOfGoal = 0.4;
  constexpr double kEmphasis = 0.1;
  room.name = "even_room";
  room.goal *= kShareOfGoal;
  room.rank = Rank::preference;
  room.emphasis = kEmphasis;
  return room;
}

}  // namespace

void chooseSide(Term& term, std::span<const Term> terms, std::span<const Figures> starts,
                const MovePlan& plan) {
  const int seats = static_cast<int>(starts.size());
  int lead = 0;
  for (int seat = 0; seat < seats; ++seat) {
    const double figure = term.formula.of(starts[seat]);
    if (figure != 0 && figure != 1) return;
    const int votes = plan.pinned[seat] != 0 ? seats : plan.followsMinority ? -1 : 1;
    if (term.excused.empty() || term.excused[seat] == 0) lead += figure == 1 ? votes : -votes;
  }
  for (const Term& other : terms) {
    if (&other == &term || other.formula.inputs != term.formula.inputs) continue;
    if (other.summary == Summary::least && other.goal > 0) lead = 1;
    if (other.summary == Summary::most && other.goal < 1) lead = -1;
  }
  term.summary = lead > 0 ? Summary::least : Summary::most;
  term.goal = lead > 0 ? 1 : 0;
  term.unit = 0.5;
}

std::vector<Term> termsForMoves(std::vector<Term> terms, const Survey& survey, const StartFigures& starts,
                                const MovePlan& plan) {
  std::erase_if(terms, [&](const Term& term) { return term.mendable && !survey.isLocal(term); });
  std::ranges::stable_partition(terms, [&](const Term& term) { return survey.isLocal(term); });
  terms.push_back(spacingTerm(starts, plan));
  if (const Term* room = findBy(terms, "room_spread", &Term::name)) terms.push_back(evenRoomTerm(*room));
  for (Term& term : terms) {
    if (const auto seats = plan.beyondEdits.find(term.name); seats != plan.beyondEdits.end()) {
      term.mendable = false;
      term.excused.assign(plan.pinned.size(), 1);
      for (const int seat : seats->second) term.excused[seat] = 0;
    }
    if (term.mendableAtNeed && (term.summary == Summary::spread || term.summary == Summary::gap))
      term.goal *= plan.leniency;
    if (plan.isLast && !plan.givesUpRoom && term.name == "room_spread") {
      term.emphasis = kLastEmphasisOfRoom;
      term.goal *= kLastShareOfRoomGoal;
    }
    if (term.rank == Rank::rule)
      term.emphasis = plan.isLast && !term.mendable ? kPriceOfBrokenRule : kEmphasisOfRules;
    if (term.name == "bias") {
      term.emphasis = plan.biasEmphasis;
    } else if (term.mendable) {
      term.emphasis *= kEmphasisOfEdits;
    }
    if (term.mendable) continue;
    term.unit = unitOf(term, starts.figures());
    if (term.summary == Summary::gap && term.goal == 0 && survey.isLocal(term))
      chooseSide(term, terms, starts.figures(), plan);
  }
  return terms;
}

}  // namespace mapgen::world
