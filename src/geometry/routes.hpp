#pragma once

#include <vector>

#include "core/sort_keys.hpp"
#include "geometry/paths.hpp"

namespace mapgen {

/// Cheapest routes over a Grid or a Mesh. A search costs only what it visits.
template <class Graph, class IdType>
class Router {
 public:
  Router(const Graph& graph, int count) : graph_(graph), spent_(count, kUnreached), cameFrom_(count) {}

  /// From the nearest goal back to a source, both included; empty if there is none within `budget`.
  /// `costOf(id)` is the cost of entering there, or kUnreached where the way is shut.
  template <class Cost, class Goal>
  std::vector<IdType> find(const std::vector<IdType>& sources, Cost costOf, Goal isGoal,
                           int budget = kUnreached - 1) {
    KeyHeap queue;
    std::vector<IdType> visited;
    const auto visit = [&](IdType id, IdType from, int spent) {
      spent_[id] = spent;
      cameFrom_[id] = from;
      visited.push_back(id);
      queue.push(static_cast<std::uint64_t>(spent) << 32 | id.index());
    };
    for (const IdType source : sources) visit(source, IdType(), 0);
    std::vector<IdType> route;
    while (!queue.empty()) {
      const IdType here(static_cast<std::int32_t>(queue.top()));
      queue.pop();
      const int spent = spent_[here];
      if (isGoal(here)) {
        for (IdType at = here; at.valid(); at = cameFrom_[at]) route.push_back(at);
        break;
      }
      for (const IdType next : graph_.neighbours(here)) {
        if (spent_[next] != kUnreached) continue;
        if (const int cost = costOf(next); cost <= budget - spent) visit(next, here, spent + cost);
      }
    }
    for (const IdType id : visited) spent_[id] = kUnreached;
    return route;
  }

 private:
  const Graph& graph_;
  IdVector<IdType, int> spent_;
  IdVector<IdType, IdType> cameFrom_;
};

/// How many separate arcs of `id`'s neighbours are members. With one, adding or removing `id` neither
/// splits the members nor closes a ring of them.
template <class Graph, class IdType, class Member>
int arcsAround(const Graph& graph, IdType id, Member member) {
  const auto around = graph.neighbours(id);
  if (around.empty()) return 0;
  int arcs = 0;
  bool previous = member(around.back());
  for (const IdType next : around) {
    const bool current = member(next);
    arcs += current && !previous ? 1 : 0;
    previous = current;
  }
  return arcs;
}

template <class Graph, class IdType, class Member>
int countAround(const Graph& graph, IdType id, Member member) {
  int count = 0;
  for (const IdType next : graph.neighbours(id)) count += member(next) ? 1 : 0;
  return count;
}

}  // namespace mapgen
