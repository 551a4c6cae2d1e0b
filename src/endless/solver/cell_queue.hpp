#pragma once

#include <algorithm>
#include <vector>

#include "core/random.hpp"

namespace mapgen::endless {

/// The cells that wait to be collapsed, by rank. Ties are broken at random: any fixed order would draw the
/// outline of each block into the map.
class CellQueue {
 public:
  CellQueue(int cells, int highestRank) : ranks_(cells, kAbsent), slots_(cells), buckets_(highestRank + 1) {}

  bool empty() const { return size_ == 0; }
  bool contains(int cell) const { return ranks_[cell] != kAbsent; }

  void put(int cell, int rank) {
    if (ranks_[cell] == rank) return;
    if (contains(cell)) remove(cell);
    ranks_[cell] = rank;
    slots_[cell] = static_cast<int>(buckets_[rank].size());
    buckets_[rank].push_back(cell);
    lowest_ = std::min(lowest_, rank);
    ++size_;
  }

  /// One of the cells of the lowest rank.
  int take(Random& random) {
    while (buckets_[lowest_].empty()) ++lowest_;
    const int cell = random.pick(buckets_[lowest_]);
    remove(cell);
    return cell;
  }

 private:
  static constexpr int kAbsent = -1;

  void remove(int cell) {
    std::vector<int>& bucket = buckets_[ranks_[cell]];
    slots_[bucket.back()] = slots_[cell];
    bucket[slots_[cell]] = bucket.back();
    bucket.pop_back();
    ranks_[cell] = kAbsent;
    --size_;
  }

  std::vector<int> ranks_;
  std::vector<int> slots_;
  std::vector<std::vector<int>> buckets_;
  int lowest_ = 0;
  int size_ = 0;
};

}  // namespace mapgen::endless
