#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "board/term.hpp"

namespace mapgen::board {

/// The order of priority in which the solver meets rules.
enum Rank : std::uint8_t { kHardRules, kGoals, kFirstScores, kOtherScores, kRankCount };
/// A board's faults at each rank, in units of a typical swap. The array that compares less is the better
/// board.
using Faults = std::array<double, kRankCount>;

/// The rules that a board is held to: not those that are off, nor those about a centre tile or promos that
/// are not in play. `laid` lists types that count as in play whatever the settings say.
std::vector<const Rule*> rulesInPlay(const Game& game, const std::vector<int>& laid = {});

/// A board's faults under its game's rules, kept up to date as pieces are swapped.
class Scorecard {
 public:
  /// A search keeps a little inside each limit, so that no other program's rounding carries a board over it.
  enum class Purpose : std::uint8_t { search, verdict };

  Scorecard(const Game& game, Board board, Purpose purpose);

  const BoardState& state() const { return state_; }
  const Board& board() const { return state_.board; }
  const std::vector<const Rule*>& rules() const { return rules_; }

  /// The tokens stay where they are, unless one of the tiles takes none.
  void swapTiles(TileId first, TileId second);
  void swapTokens(TileId first, TileId second);
  void swapBorder(int first, int second);
  /// Takes back the last swap.
  void undo();

  Faults faults();
  RuleOutcome outcomeOf(const Rule& rule);

 private:
  struct Entry {
    std::unique_ptr<Term> term;
    const Rule* rule;
    Rank rank;
    double emphasis;
  };
  struct CachedFaults {
    double faults = 0;
    bool stale = true;
  };
  struct PlacedPiece {
    TileId field;
    Piece piece;
  };

  void addTerms(Terms terms, const Rule& rule, Rank rank);
  void beginSwap();
  void swapPieces(PlacedPiece first, PlacedPiece second);
  void put(PlacedPiece placed);
  void resetTerms();

  BoardState state_;
  std::vector<const Rule*> rules_;
  std::vector<Entry> entries_;
  std::vector<CachedFaults> cached_;
  // What the last swap replaced.
  std::vector<CachedFaults> oldCached_;
  std::vector<PlacedPiece> oldPieces_;
  std::optional<std::pair<int, int>> swappedSlots_;
  std::optional<Paths> oldPaths_;
};

}  // namespace mapgen::board
