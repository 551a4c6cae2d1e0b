#pragma once

#include "endless/blocks.hpp"

namespace mapgen::endless {

/// How many of the blocks over an area failed or changed nothing.
struct BlockTally {
  int blocks = 0;
  int unchangedBlocks = 0;
  std::vector<Area> failedBlocks;
  int unchangedTiles = 0;  ///< of the area: those that no block changed, so that they show the background
};

struct Collapse {
  TilePatch tiles;  ///< the area, and the margin that refining it reads
  BlockTally tally;
  TilePatch plots;  ///< the same over whole plots of scenery, where those reach further; never stored
};

/// Stage 2: wave function collapse of any area.
Collapse collapse(const Model& model, const Streams& streams, const BaseField& base, const Area& area,
                  int jobs);

}  // namespace mapgen::endless
