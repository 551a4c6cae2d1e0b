#include "board/counts.hpp"

#include <algorithm>
#include <numeric>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"

namespace mapgen::board {
namespace {

struct GroupLimits {
  int pool = 0;
  int needed = 0;  ///< by the ownership rule
  Range allowed;   ///< by the ranges and the pool
};

int mostOf(const Game& game, int type) { return std::min(game.ranges[type].high, game.types[type].pool); }

int pinsOf(const Game& game, int type) {
  return static_cast<int>(std::ranges::count(game.pins, type, &Fixture::index));
}

int leastOf(const Game& game, int type) { return std::max(game.ranges[type].low, pinsOf(game, type)); }

GroupLimits limitsOf(const Game& game, int group) {
  GroupLimits limits;
  for (const int type : game.typesIn(game.groups[group].id)) {
    limits.pool += game.types[type].pool;
    limits.allowed.low += game.ranges[type].low;
    limits.allowed.high += mostOf(game, type);
  }
  if (const Rule* rule = game.ownershipRule(game.groups[group].id))
    limits.needed = game.players * rule->least.value_or(0);
  return limits;
}

/// Why a group cannot have this many tiles; empty if it can.
std::string countProblem(const Game& game, int group, int count) {
  const GroupLimits limits = limitsOf(game, group);
  const std::string& name = game.groups[group].name;
  if (count > limits.pool) {
    return formatted("the pool runs out: it takes {} {}, and the box holds {}", count, name, limits.pool);
  }
  if (limits.needed > 0 && count < limits.needed) {
    return formatted("too few {} to go round: {} for {} capitals, which need {} ({})", name,
                     std::max(count, 0), game.players, limits.needed,
                     game.ownershipRule(game.groups[group].id)->id);
  }
  if (count < 0) return formatted("too few {} to take away: the count would be {}", name, count);
  if (!limits.allowed.contains(count)) {
    return formatted("{} {} is outside the range of {} to {} for {} players{}", count, name,
                     limits.allowed.low, limits.allowed.high, game.players, game.cite(RuleKind::box));
  }
  return {};
}

/// The groups in `takers` add or give up one tile each in turn, as far as they can. Returns what is left of
/// `change`.
int shareOut(const Game& game, std::vector<int>& counts, const std::vector<int>& takers, int change) {
  const int one = change > 0 ? 1 : -1;
  for (int before = 0; change != before;) {
    before = change;
    for (const int group : takers) {
      if (change == 0 || !countProblem(game, group, counts[group] + one).empty()) continue;
      counts[group] += one;
      change -= one;
    }
  }
  return change;
}

std::string leftOverProblem(const Game& game, const std::vector<int>& counts, const std::vector<int>& takers,
                            int left) {
  std::string cause = left > 0 ? counted(left, "field") + " would stay empty"
                               : counted(-left, "tile") + " would find no field";
  if (takers.size() != 1) return cause + ", and no other group can absorb the difference";
  const int group = takers.front();
  const bool poolEmpty = left > 0 && counts[group] == limitsOf(game, group).pool;
  return formatted("{}: {} cannot go {} {}, {}", cause, game.groups[group].name, left > 0 ? "above" : "below",
                   counts[group],
                   poolEmpty ? "where its pool runs out" : "the end of its range" + game.cite(RuleKind::box));
}

/// The groups that make up for the modifiers: the absorber, or if that is modified itself, every unmodified
/// group, the largest first.
std::vector<int> absorbersOf(const Game& game, const std::vector<int>& counts) {
  const int absorber = game.groupIndex(game.tiles.absorber);
  if (absorber >= 0 && game.modifierStep(game.tiles.absorber) == 0) return {absorber};
  std::vector<int> takers;
  for (int group = 0; group < static_cast<int>(counts.size()); ++group) {
    if (game.modifierStep(game.groups[group].id) == 0) takers.push_back(group);
  }
  std::ranges::stable_sort(takers, [&](int a, int b) { return counts[a] > counts[b]; });
  return takers;
}

CountPlan standardCounts(const Game& game, int fields) {
  CountPlan plan;
  int left = fields;
  for (int type = 0; type < game.typeCount(); ++type) {
    const TileType& tile = game.types[type];
    if (tile.group.empty()) left -= game.ranges[type].low;
    if (game.ranges[type].low > tile.pool) {
      plan.problem = formatted("the pool runs out: it takes {} of {}, and the box holds {}",
                               game.ranges[type].low, tile.name, tile.pool);
    }
  }
  std::vector<int> everyGroup(game.groups.size());
  std::iota(everyGroup.begin(), everyGroup.end(), 0);
  for (const Group& group : game.groups) {
    plan.byGroup.push_back(game.standardCount(group.id));
    left -= plan.byGroup.back();
  }
  const auto spare =
      transformed(game.tiles.spare, [&](const std::string& id) { return game.groupIndex(id); });
  left = shareOut(game, plan.byGroup, spare, left);
  left = shareOut(game, plan.byGroup, everyGroup, left);
  if (left != 0 && plan.possible()) plan.problem = leftOverProblem(game, plan.byGroup, everyGroup, left);
  return plan;
}

}  // namespace

CountPlan planCounts(const Game& game, int fields) {
  CountPlan plan = standardCounts(game, fields);
  int added = 0;
  for (int group = 0; group < static_cast<int>(game.groups.size()) && plan.possible(); ++group) {
    const int change = game.modifierStep(game.groups[group].id) * game.tilesPerStep();
    plan.byGroup[group] += change;
    added += change;
    plan.problem = countProblem(game, group, plan.byGroup[group]);
  }
  if (!plan.possible()) return plan;
  const std::vector<int> takers = absorbersOf(game, plan.byGroup);
  if (const int left = shareOut(game, plan.byGroup, takers, -added); left != 0) {
    plan.problem = leftOverProblem(game, plan.byGroup, takers, left);
  }
  return plan;
}

std::string pinProblem(const Game& game, const Board& board, const CountPlan& plan) {
  for (const Fixture& pin : game.pins) {
    const TileId field = board.grid.at(pin.at);
    const TileType& type = game.types[pin.index];
    if (!board.isField(field)) return formatted("the board has no field at {},{}", pin.at.x, pin.at.y);
    if (board.tiles[field] != kOpenField)
      return formatted("{} lies at {}", game.types[board.tiles[field]].name, board.placeOf(field));
    if (pinsOf(game, pin.index) > mostOf(game, pin.index)) {
      return formatted("it pins {} of {}, and this board has {} at most", pinsOf(game, pin.index), type.name,
                       mostOf(game, pin.index));
    }
  }
  for (std::size_t group = 0; group < game.groups.size(); ++group) {
    int least = 0;
    for (const int type : game.typesIn(game.groups[group].id)) least += leastOf(game, type);
    if (least > plan.byGroup[group]) {
      return formatted("it takes {} {}, and this board has {}", least, game.groups[group].name,
                       plan.byGroup[group]);
    }
  }
  return {};
}

std::vector<int> drawFromPool(const Game& game, const CountPlan& plan, Random& random) {
  std::vector<int> counts(game.typeCount());
  for (int type = 0; type < game.typeCount(); ++type)
    counts[type] = game.movable(type) ? leastOf(game, type) : 0;
  for (std::size_t group = 0; group < game.groups.size(); ++group) {
    std::vector<int> members = game.typesIn(game.groups[group].id);
    random.shuffle(members);
    int left = plan.byGroup[group];
    for (const int type : members) left -= counts[type];
    for (; left > 0; --left) {
      std::erase_if(members, [&](int type) { return counts[type] == mostOf(game, type); });
      ++counts[*std::ranges::min_element(members, [&](int a, int b) { return counts[a] < counts[b]; })];
    }
  }
  std::vector<int> hand;
  for (int type = 0; type < game.typeCount(); ++type) hand.insert(hand.end(), counts[type], type);
  return hand;
}

}  // namespace mapgen::board
