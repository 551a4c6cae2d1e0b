#include "fairness/walk_table.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <tuple>

#include "fairness/walk.hpp"

namespace mapgen {
namespace {

/// The room for each tile in the table of ways.
constexpr int kWays = 8;

std::vector<TileId> chooseSamples(const Grid& grid, const Components<TileId>& lands, int spacing) {
  PerTile<Flag> passable(lands.of.size());
  for (const TileId tile : passable.ids()) passable[tile] = static_cast<Flag>(lands.of[tile] >= 0);
  Walk walk(grid, passable);
  PerTile<Flag> isCovered(passable.size());
  std::vector<TileId> samples;
  for (const TileId tile : passable.ids()) {
    if (passable[tile] == 0 || isCovered[tile] != 0) continue;
    samples.push_back(tile);
    if (spacing == 1) continue;
    for (const TileId near : walk.from(tile, spacing - 1)) isCovered[near] = 1;
  }
  // Strips that are four samples high make the blocks about square.
  std::ranges::sort(samples, {}, [&](TileId tile) {
    const Coord at = grid.coord(tile);
    return std::tuple(lands.of[tile], at.y / (4 * spacing), at.x, at.y);
  });
  return samples;
}

}  // namespace

WalkTable::WalkTable(const Grid& grid, const Components<TileId>& lands, int spacing, int limit)
    : limit_(std::min(limit, Walks::kFar - 1)),
      hasDiagonals_(grid.diagonals() == Diagonals::yes),
      sampleOf_(grid.tileCount(), -1) {
  std::vector<TileId> tiles = chooseSamples(grid, lands, spacing);
  for (auto first = tiles.begin(); first != tiles.end();) {
    const auto end =
        std::find_if(first, tiles.end(), [&](TileId tile) { return lands.of[tile] != lands.of[*first]; });
    const int firstBlock = blockCount();
    for (; first != end; ++first) {
      sampleOf_[*first] = sampleCount();
      tiles_.push_back(*first);
    }
    while (tiles_.size() % SampleBlock::kSize != 0) tiles_.emplace_back();
    landOfBlock_.resize(blockCount(), {firstBlock, blockCount() - firstBlock});
  }

  // The other tiles are numbered row by row, so that a flood stays in the cache.
  numberOf_ = sampleOf_;
  int numbers = sampleCount();
  for (const TileId tile : grid.tiles()) {
    if (lands.of[tile] >= 0 && numberOf_[tile] < 0) numberOf_[tile] = numbers++;
  }
  tiles = floodFrom(grid, std::move(tiles), [&](TileId here, TileId next) {
    if (lands.of[next] < 0 || sampleOf_[next] >= 0) return false;
    sampleOf_[next] = sampleOf_[here];
    return true;
  });
  const auto wayTo = [&](TileId next, int direction) {
    return kWays * (next.valid() && numberOf_[next] >= 0 ? numberOf_[next] : numbers) + direction;
  };
  ways_.assign(std::size_t{kWays} * numbers, wayTo({}, 0));
  for (const TileId tile : tiles) {
    int* const ways = &ways_[std::size_t{kWays} * numberOf_[tile]];
    const std::span<const TileId> around = grid.neighbours(tile);
    const int sides = grid.neighbourCount();
    for (int slot = 0; slot < (hasDiagonals_ ? std::ssize(around) : kWays); ++slot) {
      const int direction = (slot + sides - 1) % sides;
      ways[slot] = hasDiagonals_
                       ? wayTo(around[slot], 0)
                       : wayTo(std::ssize(around) == sides ? around[direction] : grid.step(tile, direction),
                               direction);
    }
  }
  known_.resize(numbers);
  steps_.assign(numbers, kUnreached);
  steps_.push_back(0);
  queue_.resize(numbers + 1);
}

/// Fills steps_, and returns the ways to the tiles reached. It avoids branches, which could not be predicted.
std::span<const int> WalkTable::flood(int from, int limit, int closed) {
  int* const queue = queue_.data();
  int* const steps = steps_.data();
  for (const unsigned way : std::span(queue, flooded_)) steps[way / kWays] = kUnreached;
  std::size_t tail = 1;
  queue[0] = from * kWays;
  steps[from] = 0;
  for (std::size_t head = 0; head < tail; ++head) {
    const int here = static_cast<int>(static_cast<unsigned>(queue[head]) / kWays);
    if (steps[here] >= limit) break;
    if (here == closed) continue;
    const int onward = steps[here] + 1;
    const auto follow = [&](int way) {
      int& known = steps[static_cast<unsigned>(way) / kWays];
      queue[tail] = way;
      tail += static_cast<std::size_t>(known > onward);
      known = std::min(known, onward);
    };
    const int* const ways = &ways_[queue[head]];
    if (head == 0 || hasDiagonals_) {
      std::for_each(ways, ways + kWays, follow);
    } else {
      follow(ways[0]);
      follow(ways[1]);
      follow(ways[2]);
    }
  }
  flooded_ = tail;
  return {queue, tail};
}

std::shared_ptr<const Walks> WalkTable::from(TileId tile, TileId closed) {
  constexpr std::size_t kMostKnownBytes = 128 << 20;
  const int index = numberOf_[tile];
  if (known_[index]) return known_[index];
  const auto [firstBlock, blocks] = landOfBlock_[sampleOf_[tile] / SampleBlock::kSize];
  Walks walks{firstBlock, std::vector<Walks::Entry>(blocks)};
  std::uint16_t places = 1;
  const std::span<const int> reached = flood(index, limit_, closed.valid() ? numberOf_[closed] : -1);
  for (const int way : reached) {
    const int number = way / kWays;
    if (number >= sampleCount()) continue;
    Walks::Entry& entry = walks.blocks[number / SampleBlock::kSize - firstBlock];
    // The nearest come first.
    if (entry.place == 0) entry = {static_cast<std::int16_t>(steps_[number]), places++};
  }
  walks.steps.resize(places, SampleBlock::filled(Walks::kFar));
  for (int block = 0; block < blocks; ++block) {
    if (walks.blocks[block].place == 0) continue;
    const int* const steps = &steps_[static_cast<std::size_t>(firstBlock + block) * SampleBlock::kSize];
    std::array<std::int16_t, SampleBlock::kSize> lanes{};
    for (int lane = 0; lane < SampleBlock::kSize; ++lane)
      lanes[lane] = static_cast<std::int16_t>(std::min<int>(steps[lane], Walks::kFar));
    walks.steps[walks.blocks[block].place] = std::bit_cast<SampleBlock>(lanes);
  }
  knownBytes_ += places * sizeof(SampleBlock) + blocks * sizeof(Walks::Entry);
  if (knownBytes_ > kMostKnownBytes) {
    std::ranges::fill(known_, nullptr);
    knownBytes_ = 0;
  }
  return known_[index] = std::make_shared<const Walks>(std::move(walks));
}

std::vector<int> WalkTable::longWalks(TileId from, std::span<const TileId> to) {
  flood(numberOf_[from], kUnreached, -1);
  std::vector<int> steps(to.size());
  std::ranges::transform(to, steps.begin(), [&](TileId tile) { return steps_[numberOf_[tile]]; });
  return steps;
}

}  // namespace mapgen
