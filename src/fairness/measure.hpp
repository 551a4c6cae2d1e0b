#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "mapgen/geometry/grid.hpp"
#include "preset/fields.hpp"

// The value and room of starts, on any grid and for any weights. docs/fairness.md defines the terms.
namespace mapgen {

/// How much of a tile counts at 1, 2, 3... steps. A start's own tile counts as one step away.
struct Reach {
  std::vector<double> bySteps{1, 1, 0.5};

  int radius() const { return static_cast<int>(bySteps.size()); }
  double at(int steps) const { return bySteps[steps == 0 ? 0 : steps - 1]; }
};

/// Describes "reach", which every kind with starts keeps in its "fairness" section.
void describe(Fields& fields, Reach& reach);

/// Straight on worlds; around whatever blocks the way on boards.
enum class StepRule : std::uint8_t { straight, walking };

struct Ground {
  Grid grid;
  PerTile<double> weight;
  PerTile<Flag> passable;
  StepRule stepRule = StepRule::straight;
  Reach reach;
  /// The tiles of each link are one step from each other on foot.
  std::vector<std::vector<TileId>> links{};
};

/// One line of a start's arithmetic.
struct Share {
  TileId tile;
  int steps = 0;  ///< 0 on the start itself
  double weight = 0;
  double amount = 0;
  std::vector<int> rivals;  ///< the other starts that reach the tile
  double fraction = 0;      ///< of the weight that the amount is
};

/// For each start, every tile that counts, nearest first.
std::vector<std::vector<Share>> measureShares(const Ground& ground, std::span<const TileId> starts);
double valueOf(std::span<const Share> shares);
/// The amounts rounded up or down, the nearest first, so that in print they add up to the rounded value.
std::vector<Share> roundedShares(std::vector<Share> shares, int decimals);

struct Territories {
  static constexpr int kNobody = -1;
  static constexpr int kShared = -2;

  PerTile<int> owner;  ///< a start's index, kNobody or kShared
  std::vector<double> room;
  std::vector<double> roomWeight;
};

/// Who reaches each passable tile first on foot. Ties are shared equally.
Territories measureTerritories(const Ground& ground, std::span<const TileId> starts);

double meanOf(std::span<const double> values);
/// (largest - smallest) / mean; 0 for no values or equal ones.
double spreadOf(std::span<const double> values);

}  // namespace mapgen
