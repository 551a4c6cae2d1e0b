#include "fairness/holdings.hpp"

#include <algorithm>
#include <iterator>
#include <map>

#include "geometry/linked_grid.hpp"
#include "geometry/paths.hpp"

namespace mapgen {

Holdings::Holdings(const Ground& ground, std::span<const TileId> starts)
    : steps_(ground.grid.tileCount(), kUnreached), group_(ground.grid.tileCount()), groups_(1) {
  std::map<std::pair<int, int>, int> unions;
  const auto arrive = [&](TileId tile, int steps, int group) {
    if (steps_[tile] == kUnreached) {
      steps_[tile] = steps;
      group_[tile] = group;
      tiles_.push_back(tile);
    }
    if (steps_[tile] != steps || group_[tile] == group) return;
    const std::vector<int>& held = groups_[group_[tile]];
    if (std::includes(held.begin(), held.end(), groups_[group].begin(), groups_[group].end())) return;
    const auto [entry, fresh] = unions.try_emplace({group_[tile], group}, static_cast<int>(groups_.size()));
    if (fresh) {
      std::vector<int> both;
      std::set_union(held.begin(), held.end(), groups_[group].begin(), groups_[group].end(),
                     std::back_inserter(both));
      groups_.push_back(std::move(both));
    }
    group_[tile] = entry->second;
  };
  for (int start = 0; start < static_cast<int>(starts.size()); ++start) {
    groups_.push_back({start});
    if (ground.passable[starts[start]]) arrive(starts[start], 0, static_cast<int>(groups_.size()) - 1);
  }
  const LinkedGrid ways(ground.grid, ground.links);
  for (std::size_t head = 0; head < tiles_.size(); ++head) {  // NOLINT(modernize-loop-convert): it grows
    const TileId here = tiles_[head];
    if (!ground.passable[here]) continue;
    for (const TileId next : ways.neighbours(here)) {
      if (steps_[next] > steps_[here]) arrive(next, steps_[here] + 1, group_[here]);
    }
  }
}

Territories measureTerritories(const Ground& ground, std::span<const TileId> starts) {
  const Holdings holdings(ground, starts);
  Territories result{PerTile<int>(ground.grid.tileCount(), Territories::kNobody),
                     std::vector<double>(starts.size()), std::vector<double>(starts.size())};
  for (const TileId tile : holdings.tiles()) {
    if (!ground.passable[tile]) continue;
    const std::span<const int> holders = holdings.holders(tile);
    const auto sharers = static_cast<double>(holders.size());
    result.owner[tile] = sharers == 1 ? holders.front() : Territories::kShared;
    for (const int start : holders) {
      result.room[start] += 1 / sharers;
      result.roomWeight[start] += ground.weight[tile] / sharers;
    }
  }
  return result;
}

}  // namespace mapgen
