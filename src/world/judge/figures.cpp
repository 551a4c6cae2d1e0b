#include "world/judge/figures.hpp"

#include <algorithm>

#include "core/random.hpp"

namespace mapgen::world {

double Formula::combine(const Figures& figures) const {
  // Shares of tied tiles that are added and taken away again leave this much behind.
  constexpr double kRounding = 1e-7;
  if (kind == Kind::quotient)
    return figures[inputs[1]] > kRounding ? figures[inputs[0]] / figures[inputs[1]] : kNoFigure;
  double sum = 0;
  int present = 0;
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    sum += figures[inputs[index]] * (factors.empty() ? 1 : factors[index]);
    present += figures[inputs[index]] > kRounding ? 1 : 0;
  }
  if (kind == Kind::sum) return sum;
  if (kind == Kind::any) return std::min(present, 1);
  return kind == Kind::countPresent ? present : static_cast<int>(inputs.size()) - present;
}

void OtherStarts::add(int straight, int walk, bool isAlly, bool inSameZone) {
  distance_ = std::min(distance_, straight);
  sharesZone_ = sharesZone_ || inSameZone;
  neighbours_ += walk != kUnreached ? 1 : 0;
  if (isAlly) {
    // Help from overseas takes longer than the straight line shows.
    allyWalk_ = std::min(allyWalk_, walk == kUnreached ? 2 * straight : walk);
    return;
  }
  rivalDistance_ = std::min(rivalDistance_, straight);
  rivalWalk_ = std::min(rivalWalk_, walk);
  if (walk != kUnreached) squaredPressure_ += 1 / std::max(1.0 * walk * walk, 1.0);
}

void OtherStarts::write(Figures& figures) const {
  const auto steps = [](int count) { return count == kUnreached ? kNoFigure : count; };
  figures[figure::kDistance] = steps(distance_);
  figures[figure::kRivalDistance] = steps(rivalDistance_);
  figures[figure::kRivalWalk] = steps(rivalWalk_);
  figures[figure::kPressure] = rivalWalk_ == kUnreached ? kNoFigure : std::sqrt(squaredPressure_);
  figures[figure::kAllyRatio] = steps(allyWalk_) / steps(std::max(rivalWalk_, 1));
  figures[figure::kNeighbours] = neighbours_;
  figures[figure::kSharesZone] = sharesZone_ ? 1 : 0;
}

void markFront(std::span<Figures> starts) {
  constexpr double kDepthOfFront = 1.5;
  double shortest = kUnreached;
  for (const Figures& start : starts) {
    if (start[figure::kRivalWalk] < shortest) shortest = start[figure::kRivalWalk];
  }
  for (Figures& start : starts)
    start[figure::kOnFront] = start[figure::kRivalWalk] <= kDepthOfFront * shortest ? 1 : 0;
}

ContentId ContentTable::idOf(const Tile& tile, SiteTypeId site) {
  std::uint64_t key = 0;
  for (const int row : {tile.terrain.index(), tile.feature.index(), tile.resource.index(), site.index()})
    key = key << 16 | static_cast<std::uint16_t>(row);
  auto rest = static_cast<std::uint64_t>(tile.relief);
  for (const bool flag : {tile.onRiver(), tile.blocked, tile.freshWater, tile.besideSea})
    rest = 2 * rest + (flag ? 1 : 0);
  for (const Habitat& habitat : figures_.habitats) rest = 3 * rest + (habitat.suits(tile) ? 1 : 0);
  const auto [entry, isNew] = ids_.try_emplace(mixBits(key) + rest, static_cast<int>(rows_.size()));
  if (!isNew) return entry->second;

  Row& row = rows_.emplace_back(Row{Figures(figures_.count()), {}});
  for (int index = figure::kFirstSum.index(); index < figures_.count(); ++index) {
    const FigureId sum(index);
    row.amounts[sum] = figures_[sum].amount(tables_, tile, site);
    if (row.amounts[sum] != 0) row.sums.push_back(sum);
  }
  return entry->second;
}

}  // namespace mapgen::world
