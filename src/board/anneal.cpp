#include "board/scorecard.hpp"
#include "board/stages.hpp"
#include "core/ranges.hpp"
#include "fairness/annealing.hpp"

// Simulated annealing over swaps of two tiles, tokens or border pieces. It wanders by a weighted sum of the
// faults, which lets it pass through illegal boards, and keeps the best board that it sees by their strict
// order.
namespace mapgen::board {
namespace {

constexpr double kHottest = 1.2;
constexpr double kCoolest = 0.12;
constexpr int kTemperatures = 20;
/// By rank.
constexpr Faults kEmphasis{6, 3, 2.5, 1};
/// Moving a tile that blocks or links means walking every path again, so most such swaps are passed over.
constexpr double kPathSwapShare = 0.04;

class Search {
 public:
  Search(const Game& game, const Board& board, Stream stream)
      : game_(game), card_(game, board, Scorecard::Purpose::search), random_(stream), best_(board) {
    for (const TileId field : board.fields()) {
      if (!game.movable(board.tiles[field])) continue;
      if (!contains(game.pins, board.grid.coord(field), &Fixture::at)) movable_.push_back(field);
      if (!game.numbers.empty()) numbered_.push_back(field);
    }
    bestFaults_ = card_.faults();
  }

  Board run() {
    const int swaps = game_.fairness.effort * pieceCount() / kTemperatures;
    for (int round = 0; round < game_.fairness.rounds && (round == 0 || !satisfied()); ++round) {
      anneal(*this, {kHottest, kCoolest, kTemperatures, swaps}, random_);
      // The lesser scores may be what stands in the way.
      emphasis_[kOtherScores] /= 2;
    }
    return best_;
  }

  void beginLevel(double /*temperature*/) { energy_ = energyOf(card_.faults()); }
  bool isDone() const { return bestFaults_ == Faults{}; }

  std::optional<double> tryMove() {
    if (!swapAny()) return std::nullopt;
    const Faults faults = card_.faults();
    if (faults < bestFaults_) {
      bestFaults_ = faults;
      best_ = card_.board();
    }
    triedEnergy_ = energyOf(faults);
    return triedEnergy_ - energy_;
  }

  void keep() { energy_ = triedEnergy_; }
  void undo() { card_.undo(); }

 private:
  int pieceCount() const {
    return static_cast<int>(movable_.size() + numbered_.size() + best_.border.size());
  }
  bool satisfied() const {
    return bestFaults_[kHardRules] + bestFaults_[kGoals] + bestFaults_[kFirstScores] == 0;
  }

  double energyOf(const Faults& faults) const {
    double energy = 0;
    for (std::size_t rank = 0; rank < faults.size(); ++rank) energy += emphasis_[rank] * faults[rank];
    return energy;
  }

  bool swapTiles(TileId first) {
    const TileId second = random_.pick(movable_);
    const int one = card_.board().tiles[first];
    const int other = card_.board().tiles[second];
    if (one == other) return false;
    if ((game_.shapesPaths(one) || game_.shapesPaths(other)) && !random_.chance(kPathSwapShare)) return false;
    card_.swapTiles(first, second);
    return true;
  }

  bool swapTokens(TileId first) {
    const TileId second = random_.pick(numbered_);
    const PerTile<int>& tokens = card_.board().tokens;
    if (tokens[first] == tokens[second] || tokens[first] == kNoToken || tokens[second] == kNoToken)
      return false;
    card_.swapTokens(first, second);
    return true;
  }

  bool swapBorder(int first) {
    const std::vector<BorderPiece>& border = card_.board().border;
    const int second = random_.below(static_cast<int>(border.size()));
    if (border[first].type == border[second].type) return false;
    card_.swapBorder(first, second);
    return true;
  }

  /// False if the two pieces that were drawn stay as they are.
  bool swapAny() {
    const auto tiles = static_cast<int>(movable_.size());
    const auto tokens = static_cast<int>(numbered_.size());
    const int piece = random_.below(pieceCount());
    if (piece < tiles) return swapTiles(movable_[piece]);
    return piece < tiles + tokens ? swapTokens(numbered_[piece - tiles]) : swapBorder(piece - tiles - tokens);
  }

  const Game& game_;
  Scorecard card_;
  Random random_;
  std::vector<TileId> movable_;
  std::vector<TileId> numbered_;  ///< the fields on which a token may come to lie
  Faults emphasis_ = kEmphasis;
  double energy_ = 0;
  double triedEnergy_ = 0;
  Board best_;
  Faults bestFaults_{};
};

}  // namespace

Board balanceTiles(const Game& game, const Board& board, Stream stream) {
  return Search(game, board, stream).run();
}

}  // namespace mapgen::board
