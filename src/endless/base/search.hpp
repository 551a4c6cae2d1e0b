#pragma once

#include <functional>
#include <limits>
#include <queue>
#include <utility>
#include <vector>

#include "endless/area.hpp"
#include "geometry/paths.hpp"

namespace mapgen::endless {

/// The endless plane as a graph for floodFrom(). Neighbours come in the order of the sides.
struct Plane {
  static std::array<Point, kSides> neighbours(Point at) {
    return {at + kSteps[kEast], at + kSteps[kSouth], at + kSteps[kWest], at + kSteps[kNorth]};
  }
};

/// Connected tiles. The first is the first in reading order.
using Cluster = std::vector<Point>;

/// The groups of an area's tiles for which `isPart(at)`, where neighbours also need `joins(at, next)`.
template <class IsPart, class Joins = decltype(kAnywhere)>
std::vector<Cluster> clustersIn(const Area& area, IsPart isPart, Joins joins = kAnywhere) {
  std::vector<Cluster> clusters;
  Patch<Flag> seen(area);
  area.forEach([&](Point start) {
    if (seen[start] != 0 || !isPart(start)) return;
    seen[start] = 1;
    clusters.push_back(floodFrom(Plane(), Cluster{start}, [&](Point at, Point next) {
      if (!area.contains(next) || seen[next] != 0 || !isPart(next) || !joins(at, next)) return false;
      seen[next] = 1;
      return true;
    }));
  });
  return clusters;
}

/// The cheapest way within an area from a place to any goal, with both ends; empty if there is none.
/// `offerSteps(at, offer)` calls `offer(next, cost)` for each step from a place.
template <class OfferSteps, class IsGoal>
std::vector<Point> cheapestWay(const Area& area, Point from, OfferSteps offerSteps, IsGoal isGoal) {
  struct Visit {
    int cost = std::numeric_limits<int>::max();
    int previous = -1;
  };
  Patch<Visit> visits(area);
  using Entry = std::pair<int, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  visits[from].cost = 0;
  open.emplace(0, area.indexOf(from));
  while (!open.empty()) {
    const Entry entry = open.top();
    open.pop();
    if (entry.first > visits.values[entry.second].cost) continue;
    if (isGoal(area.pointAt(entry.second))) {
      std::vector<Point> way;
      for (int index = entry.second; index >= 0; index = visits.values[index].previous)
        way.push_back(area.pointAt(index));
      return {way.rbegin(), way.rend()};
    }
    offerSteps(area.pointAt(entry.second), [&](Point next, int cost) {
      if (!area.contains(next) || entry.first + cost >= visits[next].cost) return;
      visits[next] = {entry.first + cost, entry.second};
      open.emplace(entry.first + cost, area.indexOf(next));
    });
  }
  return {};
}

}  // namespace mapgen::endless
