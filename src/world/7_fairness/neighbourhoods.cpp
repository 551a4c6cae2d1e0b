#include "world/7_fairness/neighbourhoods.hpp"

#include <algorithm>

#include "core/math.hpp"

namespace mapgen::world {

MovedStarts moveByNeighbourhood(const StartContext& context, Survey& survey, const Seating& seating,
                                const std::vector<Term>& terms, StartFigures& starts, MovePlan plan,
                                Stream stream) {
  constexpr int kMovesPerSeat = 75;
  constexpr int kFewestNeighbours = 6;
  Random random(stream);
  std::vector<int> visits(context.frame.players);
  const auto move = [&](std::vector<int> seats) {
    plan.neighbourhood = std::move(seats);
    return moveStarts(context, survey, seating, terms, starts, plan, Stream(random.bits()));
  };
  for (int moves = 0;;) {
    // A move of nobody shows where the faults are.
    MovedStarts now = move({});
    if (now.miss == 0 && plan.leastMoves == 0) return now;
    for (std::size_t seat = 0; seat < visits.size(); ++seat) now.faults[seat] /= square(1 + visits[seat]);
    const int seat = random.weighted(now.faults);
    if (seat < 0 || moves >= kMovesPerSeat * context.frame.players) return now;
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
