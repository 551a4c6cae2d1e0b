#include "endless/base/base.hpp"

namespace mapgen::endless {
namespace {

constexpr std::size_t kDistrictsKept = 512;

std::int16_t toThousandths(double value) { return static_cast<std::int16_t>(roundToInt(value * kBaseScale)); }

/// 1 at the centre, a half at the town's edge, and 0 at about twice its radius, in lobes.
void addSettlement(BasePatch& patch, const Town& town) {
  const Point centre = town.centre();
  const Noise lobes(Stream().at(centre.x, centre.y), {2 * town.radius, 1});
  const Area around = Area{centre.x, centre.y, 1, 1}.grown(static_cast<int>(town.radius * 2.5));
  around.within(patch.area).forEach([&](Point at) {
    BaseCell& cell = patch[at];
    const double distance = std::sqrt(square(static_cast<double>(at.x - centre.x)) +
                                      square(static_cast<double>(at.y - centre.y)));
    const double reach =
        town.radius *
        (2 + 0.5 * std::clamp(3 * lobes.at(static_cast<double>(at.x), static_cast<double>(at.y)), -1.0, 1.0));
    cell.settlement = std::max(cell.settlement, toThousandths(1 - distance / reach));
  });
}

void addStretch(BasePatch& patch, const Stretch& stretch) {
  const auto link = [&](Point at, int side) {
    if (patch.area.contains(at)) patch[at].roads |= 1U << side;
  };
  Point at{stretch.node.x * kRoadPitch, stretch.node.y * kRoadPitch};
  for (int step = 0; step < kRoadPitch; ++step) {
    link(at, stretch.side);
    at = at + kSteps[stretch.side];
    link(at, oppositeSide(stretch.side));
  }
}

}  // namespace

const District& BaseField::district(Point square) {
  auto known = districts_.find(square);
  if (known == districts_.end()) known = districts_.emplace(square, planner_.plan(square)).first;
  return known->second;
}

void BaseField::forgetFarFrom(const Area& squares) {
  if (districts_.size() < kDistrictsKept) return;
  const Area near = squares.grown(4);
  std::erase_if(districts_, [&](const auto& entry) { return !near.contains(entry.first); });
}

bool BaseField::planAhead(const Area& area) {
  const Area squares = planner_.squaresReaching(area);
  for (int index = 0; index < squares.count(); ++index) {
    if (districts_.contains(squares.pointAt(index))) continue;
    district(squares.pointAt(index));
    return true;
  }
  return false;
}

BasePatch BaseField::read(const Area& area) {
  BasePatch patch(area);
  area.forEach([&](Point at) {
    patch[at] = {toThousandths(planner_.land().height(at)), toThousandths(planner_.land().moisture(at))};
  });
  const Area squares = planner_.squaresReaching(area);
  forgetFarFrom(squares);
  squares.forEach([&](Point square) {
    const District& planned = district(square);
    if (planned.town) addSettlement(patch, *planned.town);
    for (const Stretch& stretch : planned.roads) addStretch(patch, stretch);
  });
  return patch;
}

}  // namespace mapgen::endless
