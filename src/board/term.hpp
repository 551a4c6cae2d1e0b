#pragma once

#include <memory>
#include <string>
#include <vector>

#include "board/distances.hpp"

// A rule is measured by one or more terms. The solver keeps them up to date as it moves pieces, and the
// report reads the same terms.
namespace mapgen::board {

/// A tile and the token on it, as one index.
using Piece = int;
inline constexpr Piece kNoPiece = -1;

inline int piecesPerType(const Game& game) { return static_cast<int>(game.numbers.size()) + 1; }
inline Piece pieceOf(const Game& game, int type, int token) { return type * piecesPerType(game) + token + 1; }
inline int typeOf(const Game& game, Piece piece) { return piece / piecesPerType(game); }
inline int tokenOf(const Game& game, Piece piece) { return piece % piecesPerType(game) - 1; }

/// The part of a field's amount that counts toward one sum, such as a capital's or a corner's.
struct Contribution {
  int sumIndex = 0;
  double part = 1;
};
using Contributions = PerTile<std::vector<Contribution>>;

/// The distances and shares of a board. They change only when a tile that blocks or links is moved.
struct Paths {
  Paths(const Game& game, const Board& board);

  Distances distances;
  Contributions shares;
};

/// A board with a tile on every field.
struct BoardState {
  BoardState(const Game& played, Board laid);

  const Game& game;
  Board board;
  std::vector<TileId> fields;
  PerTile<Piece> pieces;
  Paths paths;
};

/// How far a board is from meeting a rule, and why.
struct RuleOutcome {
  double faults = 0;
  double best = 0;    ///< the fewest faults that this board's fields allow, where that is known
  double spread = 0;  ///< the measured spread, if the rule is of that kind
  std::vector<std::string> violations;
  std::vector<double> sums;  ///< each capital's sum, if the rule is a spread
};

class Term {
 public:
  Term() = default;
  Term(const Term&) = delete;
  Term& operator=(const Term&) = delete;
  virtual ~Term() = default;

  /// Measures the whole board. It is called first, and again whenever the paths change.
  virtual void reset(const BoardState& /*state*/) {}
  /// Updates the term just before a field's piece is replaced by one with another value.
  virtual void change(const BoardState& /*state*/, TileId /*field*/, Piece /*to*/) {}
  /// How badly the rule is missed; 0 if it is met.
  virtual double faults(const BoardState& state) = 0;
  /// Fills in the details of the outcome, for the report.
  virtual void explain(const BoardState& state, RuleOutcome& outcome) = 0;

  /// What each piece is to this term. Swapping two pieces of equal value does not change the term.
  std::vector<double> pieceValues;
  /// The change in faults that a typical swap causes. The search divides by it, so that units do not matter.
  double unit = 1;
  /// A slow term is only measured while the hard rules hold.
  bool slow = false;
};
using Terms = std::vector<std::unique_ptr<Term>>;

/// For each piece, its amount of a value, or 1 if that is empty; 0 for a piece outside the selection.
std::vector<double> amountsOf(const Game& game, const Selection& selection, std::string_view value = {});
/// The mean size of the amounts on the fields whose tiles can move.
double typicalAmount(const BoardState& state, const std::vector<double>& amounts);
/// A spread's limit for this many players.
double widestSpread(const Game& game, const Rule& rule);

/// The terms of a count, spread, balance, place or corner rule. `margin` tightens a limit on fractions.
Terms sumTerms(const BoardState& state, const Rule& rule, double margin);
/// A rule of the kind count, with its zone cut down to so many steps.
Terms countTerms(const BoardState& state, const Rule& rule, int steps);
std::unique_ptr<Term> draftTerm(const BoardState& state, const Rule& rule);
std::unique_ptr<Term> touchTerm(const BoardState& state, const Rule& rule);
std::unique_ptr<Term> repeatTerm(const BoardState& state, const Rule& rule);
/// Rules of the kinds connected, box, centre, way and pairs.
std::unique_ptr<Term> structureTerm(const BoardState& state, const Rule& rule);

}  // namespace mapgen::board
