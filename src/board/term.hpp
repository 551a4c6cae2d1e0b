#pragma once

#include <memory>
#include <string>
#include <vector>

#include "board/survey.hpp"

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

/// How much of what lies on a field counts for a capital, a corner or another holder.
struct Stake {
  int holder = 0;
  double part = 1;
};
using Stakes = PerTile<std::vector<Stake>>;

/// All that follows from where one can walk.
struct Paths {
  Paths(const Game& game, const Board& board);

  Survey survey;
  Stakes shares;
};

/// A board with a tile on every field.
struct Scene {
  Scene(const Game& played, Board laid);

  const Game& game;
  Board board;
  std::vector<TileId> fields;
  PerTile<Piece> pieces;
  Paths paths;
};

/// How a rule stands on a board.
struct Finding {
  double faults = 0;
  double best = 0;    ///< the fewest faults that this board's fields allow, where that is known
  double spread = 0;  ///< of a rule of the kind spread
  std::vector<std::string> breaches;
  std::vector<double> sums;  ///< a spread's, for each capital
};

class Term {
 public:
  Term() = default;
  Term(const Term&) = delete;
  Term& operator=(const Term&) = delete;
  virtual ~Term() = default;

  /// Starts from nothing: first of all, and whenever the paths change.
  virtual void lay(const Scene& /*scene*/) {}
  /// One field's piece is about to be replaced by one with another mark.
  virtual void change(const Scene& /*scene*/, TileId /*field*/, Piece /*to*/) {}
  /// 0 if all is well.
  virtual double faults(const Scene& scene) = 0;
  /// Adds all but the faults.
  virtual void explain(const Scene& scene, Finding& finding) = 0;

  /// By piece. Pieces with the same mark are the same to this term.
  std::vector<double> marks;
  /// The faults that a typical move makes or mends, so that the search runs alike in any unit.
  double unit = 1;
  /// Worth measuring only once the other hard rules hold.
  bool slow = false;
};
using Terms = std::vector<std::unique_ptr<Term>>;

/// For each piece, its amount of a value, or 1 if that is empty; 0 for a piece outside the selection.
std::vector<double> amountsOf(const Game& game, const Selection& selection, std::string_view value = {});
/// The mean size of the amounts on the fields whose tiles can move.
double typicalAmount(const Scene& scene, const std::vector<double>& amounts);
/// A spread's limit for this many players.
double widestSpread(const Game& game, const Rule& rule);

/// Rules of the kinds count, spread, balance, place and corner. A limit on fractions is lowered by `margin`.
Terms tallyTerms(const Scene& scene, const Rule& rule, double margin);
/// A rule of the kind count, with its zone cut down to so many steps.
Terms countTerms(const Scene& scene, const Rule& rule, int steps);
std::unique_ptr<Term> draftTerm(const Scene& scene, const Rule& rule);
std::unique_ptr<Term> touchTerm(const Scene& scene, const Rule& rule);
/// Rules of the kinds connected, box, centre and way.
std::unique_ptr<Term> structureTerm(const Scene& scene, const Rule& rule);

}  // namespace mapgen::board
