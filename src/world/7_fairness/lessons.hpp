#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "world/7_fairness/start_terms.hpp"
#include "world/7_fairness/tile_moves.hpp"

namespace mapgen::world {

/// What the search has learnt from edits that failed, and the terms that follow from it.
class Lessons {
 public:
  Lessons(const StartContext& context, Survey& survey) : context_(context), survey_(survey) {}

  /// The next round shuns the tiles where edits have failed, and expects more edits of the terms that did.
  void learn(std::span<const TileId> starts, std::vector<Miss> misses);
  /// Call it when the players have been seated anew.
  void forgetSeats() { failures_.assign(context_.frame.players, 0); }
  /// What the last round of edits could not mend.
  const std::vector<Miss>& misses() const { return misses_; }
  /// By seat, the rounds in a row in which edits have left a miss.
  const std::vector<int>& failures() const { return failures_; }

  /// Plans the next try. A start that edits could not bring up to a rule moves to a tile that meets it
  /// unaided. For a key resource, starts avoid the land that cannot hold it; without `keysForAll`, nobody
  /// gets it.
  void heedBrokenRules(MovePlan& plan, bool keysForAll);

  std::vector<Term> termsFor(std::span<const TileId> starts) const;
  /// With `rulesFirst`, the hard rules get the first of every start's edits.
  std::vector<Term> termsForEdits(std::span<const TileId> starts, std::span<const std::string> givenUp,
                                  bool rulesFirst) const;

 private:
  const StartContext& context_;
  Survey& survey_;
  std::vector<Miss> misses_;
  std::vector<int> failures_;
  std::vector<std::string> failedTerms_;      ///< once for each round in which edits did not meet it
  std::map<std::string, bool> keyGoesToAll_;  ///< for each broken key rule: all get the resource, or none
};

}  // namespace mapgen::world
