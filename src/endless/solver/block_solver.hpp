#pragma once

#include "endless/solver/cell_queue.hpp"
#include "endless/solver/steering.hpp"
#include "endless/solver/terrain_guide.hpp"
#include "endless/solver/walking_guide.hpp"
#include "endless/solver/wave.hpp"

namespace mapgen::endless {

struct SolverRules {
  const Adjacency& adjacency;
  const Steering& steering;
  int retries = 0;        ///< local retries, after which a block fails
  bool mustFill = false;  ///< there is no background to fall back on, so accept violations and never fail
  const WalkingGuide* guide = nullptr;
  const TerrainGuide* terrainGuide = nullptr;

  bool guided() const { return guide != nullptr && guide->active(); }
  bool readsBase() const { return steering.active() || guided() || terrainGuide != nullptr; }
};

/// Wave function collapse of the inside of a rectangle, between the tiles on its outermost ring. It can stop
/// after any tile, and the result does not depend on where it stopped.
///
/// A choice that leads to a contradiction is struck out. If no choice is left, the neighbourhood is cleared
/// and tried again: wider each time that it fails, and soon with its soft constraints relaxed.
class BlockSolver {
 public:
  /// `before` is what the rectangle holds, or kNoTile where that is nothing yet. `base` covers it too if the
  /// rules read it. The tiles that are `fixed` stay, and `before` must have them. `wishes` covers it if
  /// the rules have a terrain guide.
  BlockSolver(const SolverRules& rules, TilePatch before, BasePatch base, Stream stream, TilePatch fixed = {},
              Patch<TileWish> wishes = {});

  /// Collapses at most `budget` tiles, and returns the part of the budget used. A retry counts as several.
  int advance(int budget);
  /// Advances until it has finished.
  void solve();
  bool finished() const { return failed_ || (queue_.empty() && contradiction_ < 0); }
  bool failed() const { return failed_; }

  /// False while the ring and the fixed tiles contradict each other before any choice is made.
  bool started() const { return started_; }
  /// After a failure, the place of the contradiction.
  Point contradictionPlace() const { return before_.area.pointAt(contradiction_); }

  int collapsed() const { return collapsed_; }
  const TilePatch& before() const { return before_; }
  const BasePatch& base() const { return base_; }
  /// Whether the rectangle was, before it was solved, mostly what the blueprint asks for.
  bool beganAsWished() const;
  /// After it has finished, the new tiles, or the old ones if it failed.
  TilePatch result() const;

 private:
  void start();
  void startCell(int cell, Point at);
  void collapse(int cell);
  TileIndex choose(int cell);
  int relaxationCost(int cell, TileIndex tile) const;
  int retry();
  void clear(const Area& area);
  /// Propagates. On a contradiction it undoes the changes and notes the place in contradiction_.
  bool settle();
  void schedule(int cell);
  Mask startingOptions(int cell) { return Mask(starting_).subspan(cell * words_, words_); }
  template <class Visit>
  void forEachCell(const Area& area, Visit visit) const;

  SolverRules rules_;
  TilePatch before_;
  BasePatch base_;
  TilePatch fixed_;
  Patch<TileWish> wishes_;
  Random random_;
  std::size_t words_;
  Wave wave_;
  CellQueue queue_;
  Steering::Weigher scale_;
  std::vector<Word> starting_;
  std::vector<std::uint8_t> failures_;  ///< by cell: the retries that have covered it
  std::vector<Flag> misplaced_;         ///< by cell: its old tile does not belong here, so it is chosen last
  std::vector<Demands> demands_;
  std::vector<TileIndex> candidates_;

  int contradiction_ = -1;  ///< the cell of a contradiction that awaits its retry
  int retries_ = 0;
  int collapsed_ = 0;
  bool started_ = false;  ///< the ring has been propagated without a contradiction
  bool relaxed_ = false;
  bool failed_ = false;
};

}  // namespace mapgen::endless
