#pragma once

#include <vector>

#include "geometry/field.hpp"

namespace mapgen::world {

/// Splits a drainage into streams, each of which follows the largest branch up from its mouth, and makes
/// rivers of them, largest first. `Net` is the drainage over tiles or over corners, and has:
///
///     order(), downstream(node), basin(node)   as in Drainage and measureBasins
///     carries(node)                            a river could run from here to the next node
///     leader(node), inPeaks(node), isRiver(node), besideRiver(node)
///     stepLength()                             in tile widths
///     lay(node)                                makes a river of the node's orbit, and returns how many that
///     is
template <class Node, class Net>
class RiverTracer {
 public:
  RiverTracer(Net& net, int nodes, double mapScale)
      : net_(net), springBasin_(kSpringBasin * std::max(1.0, mapScale)), mainBranch_(nodes) {
    for (const Node node : net.order()) {
      if (!net.carries(node) || !net.carries(net.downstream(node))) continue;
      Node& main = mainBranch_[net.downstream(node)];
      if (!main.valid() || rankOf(main) < rankOf(node)) main = node;
    }
  }

  /// Until the rivers are `length` tile widths long in all.
  void trace(double length) {
    std::vector<Scored<Node>> mouths;
    for (const Node node : net_.order()) {
      if (net_.carries(node) && net_.basin(node) >= kSmallestBasin &&
          mainBranch_[net_.downstream(node)] != node && net_.leader(node) == node)
        mouths.push_back(rankOf(node));
    }
    sortBestFirst(mouths);
    for (auto mouth = mouths.begin(); mouth != mouths.end() && length > 0; ++mouth) {
      for (const Node node : courseFrom(mouth->id)) length -= net_.lay(node) * net_.stepLength();
    }
  }

 private:
  // Basins are in hundredths of a tile, and lengths in tile widths.
  static constexpr int kSmallestBasin = 250;
  static constexpr double kSpringBasin = 60;
  static constexpr double kShortestRiver = 2.8;
  static constexpr double kShortestTributary = 1.7;

  Scored<Node> rankOf(Node node) const { return {static_cast<float>(net_.basin(node)), net_.leader(node)}; }

  /// Empty for a stream that is too short, that joins no river, or that would run alongside another.
  std::vector<Node> courseFrom(Node mouth) const {
    const bool tributary = net_.carries(net_.downstream(mouth));
    if (tributary && !net_.isRiver(net_.downstream(mouth))) return {};
    std::vector<Node> course;
    for (Node node = mouth; node.valid() && net_.basin(node) >= springBasin_; node = mainBranch_[node])
      course.push_back(node);
    while (!course.empty() && net_.inPeaks(course.back())) course.pop_back();
    const double length = static_cast<double>(course.size()) * net_.stepLength();
    double alongside = tributary ? -1 : 0;
    for (const Node node : course) alongside += net_.besideRiver(node) ? net_.stepLength() : 0;
    if (length < (tributary ? kShortestTributary : kShortestRiver) || 4 * alongside > length) return {};
    return course;
  }

  Net& net_;
  double springBasin_;
  IdVector<Node, Node> mainBranch_;
};

}  // namespace mapgen::world
