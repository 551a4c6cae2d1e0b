#include <algorithm>
#include <cmath>

#include "board/scorecard.hpp"
#include "board/stages.hpp"
#include "core/math.hpp"

// Simulated annealing over swaps of two tiles. It wanders by a weighted sum of the faults, which lets it
// pass through illegal boards, and keeps the best board that it sees by their strict order of priority.
namespace mapgen::board {
namespace {

constexpr double kHottest = 1.2;
constexpr double kCoolest = 0.12;
constexpr int kTemperatures = 20;
/// A rise of this many temperatures is never accepted.
constexpr double kHopeless = 12;

struct Emphasis {
  double imbalance;  ///< for each unit of value
  double rest;
};

double energyOf(const Faults& faults, const Emphasis& emphasis) {
  return 6.0 * faults.hard + 2.5 * faults.twins + 2.0 * faults.distantHomes +
         (emphasis.imbalance * static_cast<double>(faults.imbalance) +
          emphasis.rest * static_cast<double>(faults.rest)) /
             kWhole;
}

struct Search {
  Scorecard card;
  std::vector<TileId> movable;
  Random random;
  Board best;
  Faults bestFaults;

  void wander(int swaps, double temperature, const Emphasis& emphasis) {
    double energy = energyOf(card.faults(), emphasis);
    for (int swap = 0; swap < swaps; ++swap) {
      const TileId first = random.pick(movable);
      const TileId second = random.pick(movable);
      if (card.board().tiles[first] == card.board().tiles[second]) continue;
      card.swapTiles(first, second);
      const Faults faults = card.faults();
      if (faults < bestFaults) {
        bestFaults = faults;
        best.tiles = card.board().tiles;
      }
      const double next = energyOf(faults, emphasis);
      const double rise = (next - energy) / temperature;
      if (rise <= 0 || (rise < kHopeless && random.chance(portableExp(-rise)))) {
        energy = next;
      } else {
        card.swapTiles(first, second);
      }
    }
  }

  bool satisfied() const { return bestFaults < Faults{0, 0, 0, 1, 0}; }
};

/// The typical weight of a tile, so that the search runs alike whatever unit a game weighs in.
double weightScale(const Game& game, const Board& board, const std::vector<TileId>& fields) {
  double sum = 0;
  for (const TileId field : fields) sum += std::abs(game.types[board.tiles[field]].weight);
  return std::max(sum / static_cast<double>(fields.size()), 1e-3);
}

}  // namespace

Board balanceTiles(const Game& game, Board board, Stream stream) {
  std::vector<TileId> movable = board.fields();
  std::erase_if(movable, [&](TileId field) { return !game.movable(board.tiles[field]); });
  if (movable.empty()) return board;
  Search search{Scorecard(game, board), movable, Random(stream), board, {}};
  search.bestFaults = search.card.faults();
  const int swaps = game.fairness.effort * static_cast<int>(movable.size()) / kTemperatures;
  const double cooling = portablePow(kCoolest / kHottest, 1.0 / (kTemperatures - 1));
  const double scale = weightScale(game, board, movable);
  Emphasis emphasis{3 / scale, std::min(1.0, 1 / scale)};
  for (int round = 0; round < game.fairness.rounds && (round == 0 || !search.satisfied()); ++round) {
    double temperature = kHottest;
    for (int level = 0; level < kTemperatures; ++level, temperature *= cooling) {
      search.wander(swaps, temperature, emphasis);
    }
    // The lesser scores may be what stands in the way.
    emphasis.rest /= 2;
  }
  return search.best;
}

}  // namespace mapgen::board
