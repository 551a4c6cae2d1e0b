#include "endless/base/habitat.hpp"

namespace mapgen::endless {
namespace {

Conditions meanOf(std::initializer_list<BaseCell> cells, bool road, bool wall) {
  int height = 0;
  int moisture = 0;
  int settlement = 0;
  for (const BaseCell& cell : cells) {
    height += cell.height;
    moisture += cell.moisture;
    settlement += cell.settlement;
  }
  const double scale = static_cast<double>(cells.size()) * kBaseScale;
  return {height / scale, moisture / scale, settlement / scale, road ? 1.0 : 0.0, wall ? 1.0 : 0.0};
}

}  // namespace

Conditions conditionsAt(const BasePatch& base, Point at, int slot) {
  const BaseCell& cell = base[at];
  if (slot == kMiddleSlot) return meanOf({cell}, cell.roads != 0, cell.walls != 0);
  if (slot < kFirstCornerSlot)
    return meanOf({cell, base[at + kSteps[slot]]}, (cell.roads >> slot & 1) != 0,
                  (cell.walls >> slot & 1) != 0);
  const BaseCell* upper = &base[at + kAroundCorner[slot - kFirstCornerSlot]];
  const BaseCell* lower = upper + base.area.width;
  return meanOf({upper[0], upper[1], lower[0], lower[1]},
                (upper[0].roads | upper[1].roads | lower[0].roads | lower[1].roads) != 0,
                (upper[0].walls | upper[1].walls | lower[0].walls | lower[1].walls) != 0);
}

Conditions floodedAt(const BasePatch& base, Point at, int slot) {
  constexpr double kRiverBed = -0.03;
  Conditions conditions = conditionsAt(base, at, slot);
  const unsigned river = base[at].river;
  if (river != 0 && slot == kMiddleSlot)
    conditions[condition::kHeight] = std::min(conditions[condition::kHeight], 0.0);
  if (slot >= kFirstCornerSlot && (river >> (slot - kFirstCornerSlot) & 1) != 0)
    conditions[condition::kHeight] = std::min(conditions[condition::kHeight], kRiverBed);
  return conditions;
}

bool Habitat::minds(int property) const {
  return ranges[property].low > kAnywhere[property].low || ranges[property].high < kAnywhere[property].high;
}

bool Habitat::isAnywhere() const {
  return !minds(condition::kHeight) && !minds(condition::kMoisture) && !mindsTowns();
}

double Habitat::halvings(const Conditions& conditions) const {
  double miss = 0;
  for (std::size_t property = 0; property < ranges.size(); ++property) {
    const double value = conditions[property];
    miss += square(std::max({0.0, ranges[property].low - value, value - ranges[property].high}));
  }
  if (miss == 0) return 0;
  return softness == 0 ? kBanned : 3 * std::sqrt(miss) / softness;
}

double halved(double count) {
  constexpr int kStepsPerHalving = 16;
  static const auto kPowers = [] {
    std::array<double, 64 * kStepsPerHalving> powers{1};
    for (std::size_t step = 1; step < powers.size(); ++step)
      powers[step] = powers[step - 1] * 0.9576032806985737;
    return powers;
  }();
  const auto step = static_cast<std::size_t>(count * kStepsPerHalving);
  return step < kPowers.size() ? kPowers[step] : 0;
}

void describeRanges(Fields& fields, Habitat& habitat) {
  const auto range = [&](int property, Fields::Key key, Fields::Help help) {
    fields.interval(key, habitat.ranges[property], Habitat::kAnywhere[property].low, 1, help);
  };
  range(condition::kHeight, "height", "The heights at which it thrives.");
  range(condition::kMoisture, "moisture", "The moisture in which it thrives.");
  range(condition::kSettlement, "settlement", "From 0 in the wild to 1 in the centre of a town.");
  range(condition::kRoad, "road", "1 on the planned course of a road, and 0 elsewhere.");
  range(condition::kWall, "wall", "1 on the planned course of a town's wall, and 0 elsewhere.");
}

void describe(Fields& fields, Habitat& habitat) {
  describeRanges(fields, habitat);
  fields.number(
      "softness", habitat.softness, 0, 2,
      "With each such distance from the ranges, its weight falls to an eighth. With 0 it never leaves them.");
  fields.check(habitat.softness == 0 || habitat.softness >= 0.001, "softness", "give 0, or at least 0.001");
}

}  // namespace mapgen::endless
