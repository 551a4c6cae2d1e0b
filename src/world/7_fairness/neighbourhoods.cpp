#include "world/7_fairness/neighbourhoods.hpp"

#include <algorithm>
#include <utility>

#include "core/math.hpp"

namespace mapgen::world {

MovedStarts moveByNeighbourhood(const StartContext& context, Survey& survey, const Seating& seating,
                                const std::vector<Term>& terms, StartFigures& starts, MovePlan plan,
                                Stream stream) {
  constexpr int kMovesPerSeat = 75;
  constexpr int kFewestNeighbours = 6;
  // A neighbourhood may end worse than it began. Beyond this much, the search goes back to the best places.
  constexpr double kMostSetback = 15;
  // Once the goals are met, it is quicker to try the edits than to go on saving some.
  constexpr int kMostVisitsForEdits = 3;
  Random random(stream);
  std::vector<int> visits(context.frame.players);
  const auto move = [&](std::vector<int> seats) {
    plan.neighbourhood = std::move(seats);
    return moveStarts(context, survey, seating, terms, starts, plan, Stream(random.bits()));
  };
  MovedStarts best;
  for (int moves = 0;;) {
    // A move of nobody shows where the faults are.
    MovedStarts now = move({});
    if (now.miss == 0 && plan.leastMoves == 0) return now;
    if (moves == 0 || std::pair(now.miss, now.drawback) <= std::pair(best.miss, best.drawback)) best = now;
    if (now.miss > best.miss + kMostSetback) {
      starts.moveTo(best.starts);
      now = best;
    }
    for (std::size_t seat = 0; seat < visits.size(); ++seat) now.faults[seat] /= square(1 + visits[seat]);
    const int seat = random.weighted(now.faults);
    if (seat < 0 || (now.miss == 0 && visits[seat] >= kMostVisitsForEdits) ||
        moves >= kMovesPerSeat * context.frame.players) {
      starts.moveTo(best.starts);
      return best;
    }
    // A start that resists gets more neighbours to make way, and more heat.
    const std::span<const int> near = starts.neighboursOf(seat);
    std::vector<int> seats(near.begin(),
                           near.begin() + std::min<int>(std::ssize(near), kFewestNeighbours + visits[seat]));
    seats.push_back(seat);
    plan.heat = ++visits[seat];
    // A neighbourhood of pinned starts takes no moves, but must still use up the budget.
    moves += std::max(move(std::move(seats)).moves, kMovesPerSeat / 2);
  }
}

}  // namespace mapgen::world
