#pragma once

#include <cstdint>
#include <functional>
#include <queue>
#include <vector>

namespace mapgen {

/// Sorts in ascending order. A long list takes a fraction of the time of std::sort.
void sortKeys(std::vector<std::uint64_t>& keys);

/// Has its least key on top. Plain numbers are compared without branches, unlike pairs.
using KeyHeap = std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>>;

}  // namespace mapgen
