#pragma once

#include "endless/blocks.hpp"
#include "endless/refine.hpp"
#include "mapgen/endless/live_world.hpp"

namespace mapgen::endless {

/// The stages of an endless map in portions small enough for a frame.
class LiveWork {
 public:
  LiveWork(const Model& model, const Seed& seed);

  /// Works towards the collapsed tiles that refining an area needs, taking from `budget` and adding to
  /// `collapsed`. Returns whether they are all there.
  bool collapse(const Area& area, int& budget, int& collapsed);

  /// Finishes up to `budget` more tiles of a collapsed supertile, appending them, and returns how many.
  int refine(const Area& area, std::vector<LiveTile>& tiles, int budget);

  /// Forgets all that the tiles of an area do not depend on.
  void keepOnly(const Area& area);

 private:
  const Model& model_;
  Stream variants_;
  BaseField base_;
  BlockStore blocks_;
  Refiner refiner_;
  BlockKey solving_;
  std::optional<BlockSolver> solver_;
  /// What refining the rows in hand reads.
  TilePatch stripTiles_;
  BasePatch stripBase_;
};

}  // namespace mapgen::endless
