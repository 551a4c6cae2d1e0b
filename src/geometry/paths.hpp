#pragma once

#include <limits>
#include <vector>

#include "mapgen/core/id.hpp"

// Breadth-first searches over any graph with `neighbours(id)`: a Grid of tiles or a Mesh of cells.
namespace mapgen {

inline constexpr int kUnreached = std::numeric_limits<int>::max();

/// Steps from the nearest source, entering only where `open(id)`; kUnreached elsewhere and beyond `limit`.
template <class Graph, class IdType, class Open>
IdVector<IdType, int> stepsFrom(const Graph& graph, int count, std::vector<IdType> sources, Open open,
                                int limit = kUnreached - 1) {
  IdVector<IdType, int> steps(count, kUnreached);
  for (const IdType source : sources) steps[source] = 0;
  for (std::size_t head = 0; head < sources.size() && steps[sources[head]] < limit; ++head) {
    const IdType here = sources[head];
    for (const IdType next : graph.neighbours(here)) {
      if (steps[next] != kUnreached || !open(next)) continue;
      steps[next] = steps[here] + 1;
      sources.push_back(next);
    }
  }
  return steps;
}

/// The ids for which `wanted(id)`, in order.
template <class IdType, class Wanted>
std::vector<IdType> idsWhere(IdRange<IdType> ids, const Wanted& wanted) {
  std::vector<IdType> result;
  for (const IdType id : ids) {
    if (wanted(id)) result.push_back(id);
  }
  return result;
}

template <class IdType>
struct Components {
  IdVector<IdType, int> of;  ///< numbered in order of their lowest id; -1 outside all
  std::vector<int> sizes;
  int count() const { return static_cast<int>(sizes.size()); }
  int sizeAt(IdType id) const { return of[id] < 0 ? 0 : sizes[of[id]]; }
};

/// The connected groups among the ids for which `member(id)`, where neighbours also need `joined(a, b)`.
template <class IdType, class Graph, class Member, class Joined>
Components<IdType> findComponents(const Graph& graph, int count, Member member, Joined joined) {
  Components<IdType> result{IdVector<IdType, int>(count, -1), {}};
  std::vector<IdType> queue;
  for (const IdType first : result.of.ids()) {
    if (result.of[first] >= 0 || !member(first)) continue;
    result.of[first] = result.count();
    queue.assign(1, first);
    for (std::size_t head = 0; head < queue.size(); ++head) {
      const IdType here = queue[head];
      for (const IdType next : graph.neighbours(here)) {
        if (result.of[next] >= 0 || !member(next) || !joined(here, next)) continue;
        result.of[next] = result.count();
        queue.push_back(next);
      }
    }
    result.sizes.push_back(static_cast<int>(queue.size()));
  }
  return result;
}

template <class IdType, class Graph, class Member>
Components<IdType> findComponents(const Graph& graph, int count, Member member) {
  return findComponents<IdType>(graph, count, member, [](IdType, IdType) { return true; });
}

}  // namespace mapgen
