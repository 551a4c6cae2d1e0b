#include "endless/collapse.hpp"

#include <limits>

#include "core/parallel.hpp"
#include "endless/refine.hpp"
#include "endless/scenery.hpp"

namespace mapgen::endless {
namespace {

/// A thread takes a square of this many blocks a side, so that they share the planning of their towns.
constexpr int kBlocksPerTask = 8;

void solveLayer(BlockStore& store, int layer, const Area& squares, const BaseField& fresh, int jobs) {
  Patch<Block> solved(squares);
  const Area tasks = Area{0, 0, squares.width, squares.height}.squares(kBlocksPerTask);
  parallelFor(tasks.count(), jobs, [&](int index) {
    const Point task = tasks.pointAt(index);
    const Area own{squares.x + task.x * kBlocksPerTask, squares.y + task.y * kBlocksPerTask, kBlocksPerTask,
                   kBlocksPerTask};
    BaseField base = fresh;
    own.within(squares).forEach([&](Point square) {
      BlockSolver solver = store.begin({layer, square}, base);
      solver.advance(std::numeric_limits<int>::max());
      solved[square] = store.finish({layer, square}, solver);
    });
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
  tally.unchangedTiles = static_cast<int>(std::count(reached.values.begin(), reached.values.end(), 0));
  return tally;
}

}  // namespace

Collapse collapse(const Model& model, const Streams& streams, const Area& area, int jobs) {
  BlockStore store(model, streams.collapse);
  const Area wanted = area.grown(kRefineMargin);
  std::array<Area, kLayers> squares;
  const Area plots = model.scenery().active() ? plotsAround(area).grown(kRefineMargin) : wanted;
  Area needed = plots;
  for (int layer = kLayers - 1; layer >= 0; --layer) {
    squares[layer] = store.squaresOver(layer, needed);
    needed = store.inputOf(layer, squares[layer]);
  }
  const BaseField base(model.settings().base, streams.base);
  for (int layer = 0; layer < kLayers; ++layer) solveLayer(store, layer, squares[layer], base, jobs);
  return {store.tiles(kLayers - 1, wanted), tallyBlocks(store, area),
          plots == wanted ? TilePatch() : store.tiles(kLayers - 1, plots)};
}

}  // namespace mapgen::endless
