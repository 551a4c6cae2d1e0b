#include <algorithm>

#include "core/math.hpp"
#include "endless/blocks.hpp"
#include "endless/samples/sample.hpp"
#include "endless/solver/background.hpp"
#include "endless/solver/block_solver.hpp"

namespace mapgen::endless {
namespace {

constexpr int kFittingRounds = 12;
constexpr int kLargestTrialBlock = 32;
/// In natural logarithms of a weight: the largest error that counts, the share of it that one round corrects,
/// and how far a weight may move in all. It may fall less than it rises, or rare shapes would never start.
constexpr double kLargestMiss = 2;
constexpr double kFittingGain = 0.5;
constexpr double kLowestCorrection = -3;
constexpr double kHighestCorrection = 5;

/// A wrapping map, solved from the background in layers of blocks, as a window is.
TilePatch trialMap(const Background& background, const SolverRules& rules, int blockSide, Stream stream) {
  const Area& period = background.pattern.area;
  const auto wholePeriods = [&](int length) { return (2 * blockSide + length - 1) / length * length; };
  TilePatch map = background.over({0, 0, wholePeriods(period.width), wholePeriods(period.height)});
  const auto wrapped = [&](Point at) { return Point{at.x % map.area.width, at.y % map.area.height}; };
  for (int layer = 0; layer < kLayers; ++layer) {
    const int shift = layer * blockSide / kLayers;
    Area{0, 0, 2, 2}.forEach([&](Point block) {
      TilePatch before(
          {shift + block.x * blockSide, shift + block.y * blockSide, blockSide + 1, blockSide + 1});
      before.area.forEach([&](Point at) { before[at] = map[wrapped(at)]; });
      BlockSolver solver(rules, std::move(before), {}, stream.at(layer).at(block.x, block.y));
      solver.solve();
      const TilePatch solved = solver.result();
      solved.area.forEach([&](Point at) { map[wrapped(at)] = solved[at]; });
    });
  }
  return map;
}

}  // namespace

void fitWeightsToShares(Tileset& tileset, int blockSide, int retries) {
  const Adjacency adjacency(tileset);
  const Background background = chooseBackground(tileset, adjacency, blockSide, retries);
  if (!background.valid()) return;
  std::vector<double> painted;
  double total = 0;
  for (const Tile& tile : tileset.tiles) total += painted.emplace_back(tile.weight);
  std::vector<double> corrections(painted.size());
  std::vector<double> lateCorrections(painted.size());
  for (int round = 0; round < kFittingRounds; ++round) {
    const Steering weights(tileset, adjacency.words(), false);
    const TilePatch map = trialMap(background, {adjacency, weights, retries},
                                   std::min(blockSide, kLargestTrialBlock), Stream(round));
    std::vector<int> uses(painted.size());
    for (const TileIndex tile : map.values) ++uses[tile];
    for (std::size_t tile = 0; tile < painted.size(); ++tile) {
      const double miss = portableLog((painted[tile] / total * map.area.count() + 1) / (uses[tile] + 1));
      corrections[tile] =
          std::clamp(corrections[tile] + kFittingGain * std::clamp(miss, -kLargestMiss, kLargestMiss),
                     kLowestCorrection, kHighestCorrection);
      tileset.tiles[tile].weight = painted[tile] * portableExp(corrections[tile]);
      // Single rounds swing about the answer, so the later half is averaged.
      if (2 * round >= kFittingRounds) lateCorrections[tile] += 2 * corrections[tile] / kFittingRounds;
    }
  }
  for (std::size_t tile = 0; tile < painted.size(); ++tile)
    tileset.tiles[tile].weight = painted[tile] * portableExp(lateCorrections[tile]);
}

}  // namespace mapgen::endless
