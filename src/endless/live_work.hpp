#pragma once

#include "endless/blocks.hpp"
#include "endless/refine.hpp"
#include "mapgen/endless/live_world.hpp"

namespace mapgen::endless {

/// A supertile that is being made.
struct LiveJob {
  Supertile supertile;  ///< filled in last
  Area area;
  bool collapsed = false;
  TilePatch tiles;  ///< the area, out to whole plots where obstacles block
  int refined = 0;
  Patch<Flag> blocked;  ///< by obstacles
  int plotted = 0;
};

/// The stages of an endless map in portions small enough for a frame.
class LiveWork {
 public:
  LiveWork(const Model& model, const Seed& seed);

  const Streams& streams() const { return streams_; }
  const BaseField& base() const { return base_; }

  /// Works towards the collapsed tiles that a job needs, taking from `budget` and adding to `collapsed`.
  /// Returns whether they are all there.
  bool collapse(const LiveJob& job, int& budget, int& collapsed);

  /// Works on a collapsed job, taking from `budget` and adding to `refined`. Returns whether its supertile is
  /// finished.
  bool finish(LiveJob& job, int& budget, int& refined);

  /// Forgets all that the tiles of an area do not depend on.
  void keepOnly(const Area& area);

 private:
  Area refinedFor(const LiveJob& job) const;
  bool isPlanned(const Area& area, int& budget, int collapsed) const;
  TileIndex refinedAt(const Area& area, Point at);
  void fillSupertile(LiveJob& job) const;

  const Model& model_;
  Streams streams_;
  BaseField base_;
  BlockStore blocks_;
  Refiner refiner_;
  BlockKey solving_;
  std::optional<BlockSolver> solver_;
  /// What refining the rows in hand reads.
  Refiner::Input strip_;
};

}  // namespace mapgen::endless
