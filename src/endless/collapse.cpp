#include "endless/collapse.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "endless/refine.hpp"
#include "endless/scenery.hpp"

namespace mapgen::endless {
namespace {

void solveLayer(BlockStore& store, int layer, const Area& squares, const BaseField& base, int jobs) {
  Patch<Block> solved(squares);
  parallelFor(squares.count(), jobs, [&](int index) {
    const BlockKey key{layer, squares.pointAt(index)};
    BlockSolver solver = store.begin(key, base);
    solver.solve();
    solved.values[index] = store.finish(key, solver);
  });
  squares.forEach([&](Point square) { store.add({layer, square}, std::move(solved[square])); });
}

BlockTally tallyBlocks(const BlockStore& store, const Area& area) {
  BlockTally tally;
  for (int layer = 0; layer < kLayers; ++layer) {
    store.squaresOver(layer, area).forEach([&](Point square) {
      const Block& block = *store.find({layer, square});
      ++tally.blocks;
      if (block.outcome == BlockOutcome::unchanged) ++tally.unchangedBlocks;
      if (block.outcome == BlockOutcome::failed) tally.failedBlocks.push_back(block.tiles.area);
    });
  }
  const Patch<Flag> reached = store.reached(kLayers - 1, area);
  tally.unchangedTiles = static_cast<int>(std::ranges::count(reached.values, 0));
  return tally;
}

}  // namespace

Collapse collapse(const Model& model, const Streams& streams, const BaseField& base, const Area& area,
                  int jobs) {
  BlockStore store(model, streams.collapse);
  const Area wanted = area.grown(kRefineMargin);
  std::array<Area, kLayers> squares;
  const Area plots = model.scenery().active() ? plotsAround(area).grown(kRefineMargin) : wanted;
  Area needed = plots.grown(model.collapseMargin());
  for (int layer = kLayers - 1; layer >= 0; --layer) {
    squares[layer] = store.squaresOver(layer, needed);
    needed = store.inputOf(layer, squares[layer]);
  }
  for (int layer = 0; layer < kLayers; ++layer) solveLayer(store, layer, squares[layer], base, jobs);
  return {store.collapsedTiles(wanted), tallyBlocks(store, area),
          plots == wanted ? TilePatch() : store.collapsedTiles(plots)};
}

}  // namespace mapgen::endless
