#pragma once

#include <algorithm>
#include <limits>
#include <type_traits>
#include <vector>

#include "mapgen/core/id.hpp"

// Searches over any graph with `neighbours(id)`: a Grid of tiles or a Mesh of cells.
namespace mapgen {

inline constexpr int kUnreached = std::numeric_limits<int>::max();

/// A condition that every tile or cell meets.
inline constexpr auto kAnywhere = [](auto... /*ids*/) { return true; };

template <class Graph>
auto nodesOf(const Graph& graph) {
  if constexpr (requires { graph.tiles(); }) {
    return graph.tiles();
  } else {
    return graph.cells();
  }
}

/// The ids for which `wanted(id)`, in order.
template <class IdType, class Wanted>
std::vector<IdType> idsWhere(IdRange<IdType> ids, const Wanted& wanted) {
  // Every id is written and only a wanted one kept, which needs no branch.
  std::vector<IdType> result(ids.size());
  auto end = result.begin();
  for (const IdType id : ids) {
    *end = id;
    end += wanted(id) ? 1 : 0;
  }
  return {result.begin(), end};
}

/// The value of `valueOf(id)` for each id. A bool is stored as a Flag.
template <class IdType, class ValueOf>
auto tabulate(IdRange<IdType> ids, const ValueOf& valueOf) {
  using Result = std::decay_t<std::invoke_result_t<const ValueOf&, IdType>>;
  IdVector<IdType, std::conditional_t<std::is_same_v<Result, bool>, Flag, Result>> values(ids.size());
  for (const IdType id : ids) values[id] = valueOf(id);
  return values;
}

/// Spreads from `reached` to each neighbour for which `enter(from, next)`, which must refuse a second visit.
/// Returns the sources and then all that was entered, nearest first.
template <class Graph, class IdType, class Enter>
std::vector<IdType> floodFrom(const Graph& graph, std::vector<IdType> reached, Enter enter) {
  for (std::size_t head = 0; head < reached.size(); ++head) {
    const IdType here = reached[head];
    for (const IdType next : graph.neighbours(here)) {
      if (enter(here, next)) reached.push_back(next);
    }
  }
  return reached;
}

/// Steps from the nearest source, entering only where `open(id)`; kUnreached elsewhere and beyond `limit`.
template <class Graph, class IdType, class Open = decltype(kAnywhere)>
IdVector<IdType, int> stepsFrom(const Graph& graph, std::vector<IdType> sources, Open open = kAnywhere,
                                int limit = kUnreached - 1) {
  IdVector<IdType, int> steps(nodesOf(graph).size(), kUnreached);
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

template <class IdType>
struct Components {
  IdVector<IdType, int> of;  ///< numbered in order of their lowest id; -1 outside all
  std::vector<int> sizes;
  int count() const { return static_cast<int>(sizes.size()); }
  int sizeAt(IdType id) const { return of[id] < 0 ? 0 : sizes[of[id]]; }
};

/// The connected groups among the ids for which `member(id)`, where neighbours also need `joined(a, b)`,
/// which must equal `joined(b, a)`.
template <class Graph, class Member, class Joined = decltype(kAnywhere)>
auto findComponents(const Graph& graph, Member member, Joined joined = kAnywhere) {
  using IdType = decltype(*nodesOf(graph).begin());
  Components<IdType> result{IdVector<IdType, int>(nodesOf(graph).size(), -1), {}};
  // Union-find: each member is first linked to a lower one of its group, and the lowest to itself.
  std::vector<int>& links = result.of.raw();
  for (const IdType id : result.of.ids()) {
    if (!member(id)) continue;
    int root = id.index();
    for (const IdType next : graph.neighbours(id)) {
      int other = result.of[next];
      if (other < 0 || other == root || !joined(id, next)) continue;
      while (links[other] != other) other = links[other] = links[links[other]];
      links[std::max(root, other)] = std::min(root, other);
      root = std::min(root, other);
    }
    result.of[id] = root;
  }
  for (const IdType id : result.of.ids()) {
    int& link = result.of[id];
    if (link < 0) continue;
    if (link == id.index()) {
      link = result.count();
      result.sizes.push_back(1);
    } else {
      link = links[link];
      ++result.sizes[link];
    }
  }
  return result;
}

}  // namespace mapgen
