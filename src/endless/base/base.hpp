#pragma once

#include <map>

#include "endless/base/towns.hpp"

namespace mapgen::endless {

/// Base properties are kept in thousandths.
inline constexpr int kBaseScale = 1000;

struct BaseCell {
  std::int16_t height = 0;
  std::int16_t moisture = 0;
  std::int16_t settlement = 0;
  std::uint8_t roads = 0;  ///< bit s is set where a road's course leaves by side s
  bool operator==(const BaseCell&) const = default;
};

using BasePatch = Patch<BaseCell>;

/// Stage 1: the base properties of any area, from the seed alone. It remembers the districts that it has
/// planned lately, so each thread needs its own.
class BaseField {
 public:
  BaseField(const BaseSettings& settings, Stream stream) : planner_(settings, stream) {}

  BasePatch read(const Area& area);
  /// Plans one more of the districts that reading an area needs; false if none is left. This lets a live
  /// world spread the work over its steps.
  bool planAhead(const Area& area);

 private:
  const District& district(Point square);
  void forgetFarFrom(const Area& squares);

  TownPlanner planner_;
  std::map<Point, District> districts_;
};

}  // namespace mapgen::endless
