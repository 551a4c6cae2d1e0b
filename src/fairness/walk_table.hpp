#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "geometry/paths.hpp"
#include "mapgen/geometry/grid.hpp"

namespace mapgen {

/// Eight small numbers that the processor works on at once.
using ShortLanes = std::int16_t __attribute__((vector_size(16)));

/// One number for each of a block of samples that lie close together.
struct SampleBlock {
  static constexpr int kSize = 16;

  ShortLanes low{};
  ShortLanes high{};

  static SampleBlock filled(std::int16_t number) { return {ShortLanes{} + number, ShortLanes{} + number}; }
  std::int16_t operator[](int lane) const { return lane < kSize / 2 ? low[lane] : high[lane - kSize / 2]; }
};

/// The walks from one tile to the samples of its land, block by block.
struct Walks {
  static constexpr std::int16_t kFar = 0x7fff;  ///< beyond the table's limit

  struct Entry {
    std::int16_t least = kFar;
    std::uint16_t place = 0;  ///< in `steps`, whose first stands for all blocks that are wholly far
  };

  int firstBlock = 0;
  std::vector<Entry> blocks;
  std::vector<SampleBlock> steps;

  const SampleBlock& to(std::size_t index) const { return steps[blocks[index].place]; }
};

/// Samples of the passable tiles, and the walks between them, each worked out when it is first asked for.
/// A sample stands for the tiles that are nearest to it, so that a search costs the same on a map of any
/// size.
class WalkTable {
 public:
  /// Samples lie at least `spacing` steps apart, so 1 takes every tile.
  /// Walks are followed for `limit` steps.
  WalkTable(const Grid& grid, const Components<TileId>& lands, int spacing, int limit);

  int sampleCount() const { return static_cast<int>(tiles_.size()); }
  int blockCount() const { return sampleCount() / SampleBlock::kSize; }
  TileId tileOf(int sample) const { return tiles_[sample]; }
  /// The index of the sample that stands for a tile; -1 if it is not passable.
  int sampleOf(TileId tile) const { return sampleOf_[tile]; }
  /// That sample's own tile, or none.
  TileId nearestSample(TileId tile) const { return sampleOf_[tile] < 0 ? TileId() : tiles_[sampleOf_[tile]]; }

  /// `closed` is a tile beside it that nobody may cross, or none. It must be the same on every call.
  std::shared_ptr<const Walks> from(TileId tile, TileId closed = {});
  /// To the sample that stands for a tile; kUnreached if there is no way, and Walks::kFar beyond the limit.
  int steps(const Walks& walks, TileId tile) const {
    const auto index = static_cast<unsigned>(sampleOf_[tile]);
    const auto block = static_cast<std::size_t>(index / SampleBlock::kSize - walks.firstBlock);
    return block < walks.blocks.size() ? walks.to(block)[static_cast<int>(index % SampleBlock::kSize)]
                                       : kUnreached;
  }
  /// From one tile to each of the others, without the limit.
  std::vector<int> longWalks(TileId from, std::span<const TileId> to);

 private:
  std::span<const int> flood(int from, int limit, int closed);

  int limit_;
  bool hasDiagonals_;
  // The passable tiles are numbered with the samples first, and one more number stands for all other tiles.
  PerTile<int> numberOf_;
  /// For each number, the ways to its neighbours, clockwise and round again. A way is the place in this list
  /// of the three ways that lead straight on, or nearly so: a flood has already been to the other neighbours.
  /// With diagonal steps, it is the place of all eight.
  std::vector<int> ways_;
  std::vector<int> steps_;  ///< of the last flood
  std::vector<int> queue_;
  std::size_t flooded_ = 0;

  std::vector<TileId> tiles_;  ///< by sample; a land's last block is filled up with none
  PerTile<int> sampleOf_;
  std::vector<std::pair<int, int>> landOfBlock_;  ///< the first block of its land, and their number
  std::vector<std::shared_ptr<const Walks>> known_;
  std::size_t knownBytes_ = 0;
};

}  // namespace mapgen
