#include "core/sort_keys.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace mapgen {

void sortKeys(std::vector<std::uint64_t>& keys) {
  constexpr std::size_t kFewestForRadixSort = 64;
  if (keys.size() < kFewestForRadixSort) {
    std::sort(keys.begin(), keys.end());
    return;
  }
  std::uint64_t differing = 0;
  for (const std::uint64_t key : keys) differing |= key ^ keys.front();
  std::vector<std::uint64_t> sorted(keys.size());
  // Each pass keeps the order of ties, so lower halves that are in order already need none.
  const bool halfSorted =
      std::ranges::is_sorted(keys, {}, [](std::uint64_t key) { return static_cast<std::uint32_t>(key); });
  for (int shift = halfSorted ? 32 : 0; shift < 64; shift += 8) {
    if ((differing >> shift & 255) == 0) continue;
    std::array<std::uint32_t, 256> places{};
    for (const std::uint64_t key : keys) ++places[key >> shift & 255];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
    for (const std::uint64_t key : keys) sorted[places[key >> shift & 255]++] = key;
    keys.swap(sorted);
  }
}

}  // namespace mapgen
