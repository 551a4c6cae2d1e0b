#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "world/7_fairness/start_figures.hpp"

namespace mapgen::world {

/// How one round of the search moves the starts.
struct MovePlan {
  std::vector<Flag> pinned;   ///< by seat
  std::vector<TileId> homes;  ///< by seat: a tile that it costs something to be away from, or none
  double priceOfLeaving = 0;
  /// By seat, the rounds in a row in which its edits have failed. Empty until they have been tried.
  std::vector<int> failures{};
  /// The only seats that move, until the places are better than before. Without it, all move.
  std::optional<std::vector<int>> neighbourhood{};
  double heat = 1;     ///< multiplies the first temperature of a neighbourhood
  int leastMoves = 0;  ///< that are tried even if the goals are met, for starts that need few edits
  /// The goals cannot all be met, so it seeks the smallest misses, above all in room.
  bool isLast = false;
  /// Equal room is the last round's first aim, until it has twice left a hard rule broken.
  bool givesUpRoom = false;
  /// By hard rule, the seats that must meet it without edits.
  std::map<std::string, std::vector<int>> beyondEdits{};
  double biasEmphasis = 1;
  double spacingEmphasis = 0;  ///< of the preference that starts keep well apart
  /// What the goals of terms that are mendable at need are multiplied by.
  double leniency = 1;
  /// Where all starts must be alike in having something or not, such as a coast, they follow the fewer of
  /// them.
  bool followsMinority = false;
};

/// Turns "all or none" into "all" or "none", since single moves cannot lead from one to the other.
void chooseSide(Term& term, std::span<const Term> terms, std::span<const Figures> starts,
                const MovePlan& plan);

/// The terms as they count while starts move. Those that edits can mend count a little, as the edits that
/// they will need. The survey's local terms come first, in its order.
std::vector<Term> termsForMoves(std::vector<Term> terms, const Survey& survey, const StartFigures& starts,
                                const MovePlan& plan);

}  // namespace mapgen::world
