#include "fairness/territory.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <iterator>
#include <utility>

#include "core/math.hpp"

namespace mapgen {
namespace {

using BlockNumbers = std::array<std::int16_t, SampleBlock::kSize>;

/// Two samples, each counted twice, must fit in a lane. It is divisible by 2 and 3, for ties.
constexpr double kLargestAmount = 8190;

SampleBlock leastOf(const SampleBlock& one, const SampleBlock& other) {
  return {one.low < other.low ? one.low : other.low, one.high < other.high ? one.high : other.high};
}

/// All bits are set in the lanes that are equal.
SampleBlock whereEqual(const SampleBlock& one, const SampleBlock& other) {
  return {one.low == other.low, one.high == other.high};
}

bool isZero(const SampleBlock& block) {
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(block.low | block.high);
  return (halves[0] | halves[1]) == 0;
}

/// Adds neighbouring lanes.
auto pairSums(ShortLanes lanes) {
  using Wide = std::int32_t __attribute__((vector_size(16)));
  using Bits = std::uint32_t __attribute__((vector_size(16)));
  return (std::bit_cast<Wide>(lanes) >> 16) + (std::bit_cast<Wide>(std::bit_cast<Bits>(lanes) << 16) >> 16);
}

template <class Lanes>
double sumOf(Lanes lanes) {
  return static_cast<double>(std::int64_t{lanes[0]} + lanes[1] + lanes[2] + lanes[3]);
}

}  // namespace

TerritoryTracker::TerritoryTracker(const WalkTable& table, std::span<const PerTile<double>> kinds, int seats)
    : kinds_(static_cast<int>(kinds.size())),
      seats_(seats),
      amounts_(table.blockCount() * kinds.size()),
      claims_(table.blockCount()),
      farthest_(table.blockCount()),
      walks_(seats),
      placed_(seats),
      totals_((seats + 1) * kinds.size()),
      taken_(totals_.size()) {
  for (int kind = 0; kind < kinds_; ++kind) {
    std::vector<double> sums(claims_.size() * SampleBlock::kSize);
    for (const TileId tile : kinds[kind].ids()) {
      if (table.sampleOf(tile) >= 0) sums[table.sampleOf(tile)] += kinds[kind][tile];
    }
    double largest = 1;
    for (const double sum : sums) largest = std::max(largest, std::abs(sum));
    units_.push_back(largest / kLargestAmount);
    for (int block = 0; block < table.blockCount(); ++block) {
      BlockNumbers amounts{};
      for (int lane = 0; lane < SampleBlock::kSize; ++lane)
        amounts[lane] =
            static_cast<std::int16_t>(roundToInt(sums[block * SampleBlock::kSize + lane] / units_.back()));
      amounts_[block * kinds_ + kind] = std::bit_cast<SampleBlock>(amounts);
    }
  }
  for (int block = 0; block < table.blockCount(); ++block) {
    BlockNumbers isSample{};
    for (int lane = 0; lane < SampleBlock::kSize; ++lane)
      isSample[lane] = table.tileOf(block * SampleBlock::kSize + lane).valid() ? -1 : 0;
    isSample_.push_back(std::bit_cast<SampleBlock>(isSample));
    divide(block, 0);
  }
}

void TerritoryTracker::place(int seat, std::shared_ptr<const Walks> walks) {
  walks_[seat] = std::move(walks);
  placed_[seat] = 1;
  divideBlocksOf(seat);
}

void TerritoryTracker::lift(int seat) {
  if (std::exchange(placed_[seat], 0) != 0) divideBlocksOf(seat);
}

/// Divides the blocks of which the seat holds a part, or held one.
void TerritoryTracker::divideBlocksOf(int seat) {
  const Walks& own = *walks_[seat];
  rivals_.clear();
  for (int other = 0; other < seats_; ++other) {
    if (placed_[other] != 0 && walks_[other]->firstBlock == own.firstBlock) rivals_.push_back(other);
  }
  for (int index = 0; index < std::ssize(own.blocks); ++index) {
    const int block = own.firstBlock + index;
    if (own.blocks[index].least > farthest_[block]) continue;
    const SampleBlock& steps = own.to(index);
    const SampleBlock& nearest = claims_[block].steps;
    const SampleBlock wins{(steps.low <= nearest.low) & (steps.low != Walks::kFar),
                           (steps.high <= nearest.high) & (steps.high != Walks::kFar)};
    if (isZero(wins)) continue;
    // A newcomer takes only from the holders, while what is given up may go to any start that gets there.
    contenders_.clear();
    const auto reaches = [&](int other) {
      return other != seats_ && walks_[other]->blocks[index].place != 0;
    };
    std::ranges::copy_if(placed_[seat] != 0 ? claims_[block].holders : rivals_,
                         std::back_inserter(contenders_), reaches);
    if (placed_[seat] != 0) contenders_.push_back(seat);
    divide(block, index);
  }
}

/// `index` counts the blocks of its land.
void TerritoryTracker::divide(int block, int index) {
  Claim& claim = claims_[block];
  count(claim, -1);
  SampleBlock nearest = SampleBlock::filled(Walks::kFar);
  for (const int seat : contenders_) nearest = leastOf(nearest, walks_[seat]->to(index));
  claim.steps = nearest;
  const SampleBlock far = whereEqual(nearest, SampleBlock::filled(Walks::kFar));
  const SampleBlock& isSample = isSample_[block];
  farthest_[block] = std::ranges::max(
      std::bit_cast<BlockNumbers>(SampleBlock{nearest.low & isSample.low, nearest.high & isSample.high}));

  claim.holders.clear();
  claim.shares.clear();
  SampleBlock ties;
  const auto addHolder = [&](int seat, const SampleBlock& holds) {
    if (isZero(holds)) return;
    claim.holders.push_back(seat);
    for (int kind = 0; kind < kinds_; ++kind) claim.shares.push_back(holds);
    ties = {ties.low - holds.low, ties.high - holds.high};
  };
  for (const int seat : contenders_) {
    if (walks_[seat]->blocks[index].least > farthest_[block]) continue;
    const SampleBlock holds = whereEqual(walks_[seat]->to(index), nearest);
    addHolder(seat, {holds.low & ~far.low, holds.high & ~far.high});
  }
  addHolder(seats_, {far.low & isSample.low, far.high & isSample.high});
  const auto shareOf = [](ShortLanes amounts, ShortLanes among) {
    return among < 2 ? amounts : among == 2 ? amounts >> 1 : amounts / 3;
  };
  for (int kind = 0; kind < kinds_; ++kind) {
    const SampleBlock& amounts = amounts_[block * kinds_ + kind];
    const SampleBlock each{shareOf(amounts.low, ties.low), shareOf(amounts.high, ties.high)};
    for (std::size_t share = kind; share < claim.shares.size(); share += kinds_)
      claim.shares[share] = {claim.shares[share].low & each.low, claim.shares[share].high & each.high};
  }
  count(claim, 1);
}

void TerritoryTracker::count(const Claim& claim, int sign) {
  const SampleBlock* share = claim.shares.data();
  for (const int holder : claim.holders) {
    for (int kind = 0; kind < kinds_; ++kind, ++share)
      totals_[holder * kinds_ + kind] += sign * sumOf(pairSums(share->low + share->high));
  }
}

/// Adds to taken_ twice what a start with these walks would take from each holder. This is the search's
/// innermost loop.
void TerritoryTracker::take(const Walks& walks) {
  const std::int16_t* const farthest = &farthest_[walks.firstBlock];
  for (std::size_t index = 0; index < walks.blocks.size(); ++index) {
    if (walks.blocks[index].least > farthest[index]) continue;
    const Claim& claim = claims_[walks.firstBlock + index];
    const SampleBlock& steps = walks.to(index);
    // A comparison gives -1 where it holds: a sample that is won counts two halves, and a tie one.
    const auto halvesOf = [](ShortLanes own, ShortLanes nearest) {
      return -(own < nearest) - ((own <= nearest) & (own != Walks::kFar));
    };
    const ShortLanes low = halvesOf(steps.low, claim.steps.low);
    const ShortLanes high = halvesOf(steps.high, claim.steps.high);
    const SampleBlock* share = claim.shares.data();
    for (const int holder : claim.holders) {
      for (int kind = 0; kind < kinds_; ++kind, ++share)
        taken_[holder * kinds_ + kind] += pairSums(low * share->low + high * share->high);
    }
  }
}

void TerritoryTracker::tryOn(std::span<const int> seats, std::span<const Walks* const> walks) {
  std::ranges::fill(taken_, WideLanes{});
  for (const Walks* own : walks) {
    const auto sharesLand = [&](const Walks* other) { return other->firstBlock == own->firstBlock; };
    if (std::ranges::count_if(walks, sharesLand) == 1) {
      take(*own);
    } else if (*std::ranges::find_if(walks, sharesLand) == own) {
      joined_ = {own->firstBlock, own->blocks, {}};
      for (std::size_t index = 0; index < own->blocks.size(); ++index) {
        Walks::Entry& entry = joined_.blocks[index];
        entry.place = static_cast<std::uint16_t>(joined_.steps.size());
        SampleBlock nearest = own->to(index);
        for (const Walks* other : walks) {
          if (!sharesLand(other)) continue;
          nearest = leastOf(nearest, other->to(index));
          entry.least = std::min(entry.least, other->blocks[index].least);
        }
        joined_.steps.push_back(nearest);
      }
      take(joined_);
    }
  }
  trialTotals_ = totals_;
  for (int kind = 0; kind < kinds_; ++kind) {
    double gain = 0;
    for (std::size_t index = kind; index < taken_.size(); index += kinds_) {
      const double loss = sumOf(taken_[index]) / 2;
      trialTotals_[index] -= loss;
      gain += loss;
    }
    for (const int seat : seats)
      trialTotals_[seat * kinds_ + kind] = gain / static_cast<double>(seats.size());
  }
}

}  // namespace mapgen
