#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>

#include "endless/area.hpp"

namespace mapgen::endless {

/// One plan for each square of a lattice, made when it is first wanted. A plan depends on the seed and its
/// square alone, so it does not matter which thread makes it, or how often.
template <class Plan>
class Lattice {
 public:
  /// A plan touches no tile that is more than `reach` tiles from its square.
  Lattice(int side, int reach, std::function<Plan(Point)> make)
      : side_(side), reach_(reach), make_(std::move(make)) {}

  Area areaOf(Point square) const { return Area::ofSquare(square, side_); }
  Area squaresReaching(const Area& area) const { return area.grown(reach_).squares(side_); }
  int span() const { return side_ + reach_; }

  /// The reference stays valid until keepOnly() drops the plan.
  const Plan& at(Point square) const {
    if (const Plan* known = find(square)) return *known;
    Plan plan = make_(square);
    const std::scoped_lock lock(mutex_);
    return plans_.try_emplace(square, std::move(plan)).first->second;
  }

  template <class Visit>
  void forEachReaching(const Area& area, Visit visit) const {
    squaresReaching(area).forEach([&](Point square) { visit(at(square)); });
  }

  /// A square that reaches an area and has no plan yet.
  std::optional<Point> missing(const Area& area) const {
    const Area squares = squaresReaching(area);
    for (int index = 0; index < squares.count(); ++index) {
      if (find(squares.pointAt(index)) == nullptr) return squares.pointAt(index);
    }
    return std::nullopt;
  }

  /// No other thread may use the lattice meanwhile.
  void keepOnly(const Area& area) {
    const Area near = squaresReaching(area);
    std::erase_if(plans_, [&](const auto& entry) { return !near.contains(entry.first); });
  }

 private:
  const Plan* find(Point square) const {
    const std::scoped_lock lock(mutex_);
    const auto match = plans_.find(square);
    return match == plans_.end() ? nullptr : &match->second;
  }

  int side_;
  int reach_;
  std::function<Plan(Point)> make_;
  mutable std::mutex mutex_;
  mutable std::map<Point, Plan> plans_;
};

}  // namespace mapgen::endless
