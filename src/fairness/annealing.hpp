#pragma once

#include <optional>

#include "core/math.hpp"
#include "core/random.hpp"

// Simulated annealing, for boards and worlds alike. Each brings its own state, terms and moves.
namespace mapgen {

/// The temperature falls by the same factor from each level to the next.
struct Cooling {
  double hottest = 1;
  double coolest = 0.1;
  int levels = 20;
  int movesPerLevel = 100;
};

/// Keeps every move that lowers the energy, and others with a chance that falls with the temperature.
///
/// `state.tryMove()` makes a move and returns the rise in energy, or nothing if it found no move. Either
/// `state.keep()` or `state.undo()` follows. `state.beginLevel(temperature)` may change the energy's weights.
template <class State>
void anneal(State& state, const Cooling& cooling, Random& random) {
  constexpr double kNeverAccepted = 12;  // a rise of this many temperatures
  const double factor = portablePow(cooling.coolest / cooling.hottest, 1.0 / (cooling.levels - 1));
  double temperature = cooling.hottest;
  for (int level = 0; level < cooling.levels; ++level, temperature *= factor) {
    state.beginLevel(temperature);
    for (int move = 0; move < cooling.movesPerLevel; ++move) {
      if (state.isDone()) return;
      const std::optional<double> change = state.tryMove();
      if (!change) continue;
      const double rise = *change / temperature;
      if (rise <= 0 || (rise < kNeverAccepted && random.chance(portableExp(-rise)))) {
        state.keep();
      } else {
        state.undo();
      }
    }
  }
}

}  // namespace mapgen
