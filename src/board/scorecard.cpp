#include "board/scorecard.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace mapgen::board {
namespace {

/// Keeps the rounding of shares from carrying a capital over the tolerance.
constexpr Millionths kRoundingMargin = 200;

Millionths toMillionths(double value) { return static_cast<Millionths>(std::floor(value * kWhole + 0.5)); }

}  // namespace

Scorecard::Scorecard(const Game& game, Board board)
    : board_(std::move(board)),
      players_(game.players),
      tolerance_(std::max<Millionths>(toMillionths(game.fairness.tolerance) - kRoundingMargin, 0)),
      effects_(game.types.size()) {
  const Survey survey(game, board_);
  addTallies(game, survey);
  addTypeEffects(game, survey);
  for (const TileId field : board_.fields()) {
    count(field, 1);
    twins_ += twinsAt(field);
  }
  twins_ /= 2;
}

template <class InZone>
void Scorecard::addTally(const std::vector<int>& types, Goal goal, int bound, Tier tier, InZone inZone) {
  if (types.empty()) return;
  Tally tally{PerTile<Capitals>(board_.grid.tileCount()), goal, bound, tier};
  for (const TileId tile : board_.grid.tiles()) {
    for (int capital = 0; capital < players_; ++capital) {
      if (inZone(capital, tile)) tally.zone[tile] |= static_cast<Capitals>(1U << capital);
    }
  }
  rescore(tally);
  for (const int type : types) effects_[type].tallies.push_back(static_cast<int>(tallies_.size()));
  tallies_.push_back(std::move(tally));
}

void Scorecard::addTallies(const Game& game, const Survey& survey) {
  const Rules& rules = game.rules;
  const auto exclusive = [&](int capital, TileId tile) { return survey.exclusiveTo[tile] == capital; };
  const auto home = [&](int capital, TileId tile) {
    return exclusive(capital, tile) && survey.farAway[tile] == 0;
  };
  const auto within = [&](int steps) {
    return [&survey, steps](int capital, TileId tile) { return survey.steps[capital][tile] <= steps; };
  };
  addTally(game.typesIn(rules.own.group), Goal::atLeast, rules.own.amount, Tier::hard, exclusive);
  addTally(game.typesIn(rules.near.group), Goal::atLeast, 1, Tier::hard, within(rules.near.amount));
  addTally(game.typesIn(rules.crowding.group), Goal::atMost, rules.crowding.amount, Tier::hard, within(1));
  if (game.layout.radius >= rules.farAway) {
    addTally(game.typesIn(rules.own.group), Goal::atLeast, rules.own.amount, Tier::home, home);
  }
  for (const std::string& group : rules.evenGroups) {
    addTally(game.typesIn(group), Goal::equal, 0, Tier::rest, within(game.fairness.reach.radius()));
  }
  addTally(game.typesIn(rules.prizes.group), Goal::equal, 0, Tier::rest, exclusive);
  for (const int type : game.typesIn(rules.variety.group)) {
    addTally({type}, Goal::atLeast, 1, Tier::rest, within(rules.variety.amount));
  }
}

void Scorecard::addTypeEffects(const Game& game, const Survey& survey) {
  // A share is in proportion to its tile's weight, so the fairness engine is asked once, at weight 1.
  Ground ground = groundOf(game, board_);
  std::fill(ground.weight.begin(), ground.weight.end(), 1.0);
  const std::vector<std::vector<Share>> shares = measureShares(ground, survey.capitals);
  const std::vector<TileId> fields = board_.fields();
  for (int type = 0; type < game.typeCount(); ++type) {
    const TileType& tile = game.types[type];
    TypeEffects& effects = effects_[type];
    effects.shares = decltype(effects.shares)(board_.grid.tileCount());
    for (int capital = 0; capital < players_; ++capital) {
      for (const Share& share : shares[capital]) {
        effects.shares[share.tile][capital] = toMillionths(share.amount * tile.weight);
      }
    }
    effects.placement = PerTile<int>(board_.grid.tileCount());
    const bool prize = !tile.group.empty() && tile.group == game.rules.prizes.group;
    for (const TileId field : fields) {
      if (prize && survey.contested[field] == 0 && survey.farAway[field] == 0) effects.placement[field] = 1;
      if (tile.role == Role::promo) effects.placement[field] = survey.promoPenalty(game, field);
    }
    effects.mayTouch = std::count(game.rules.mayTouch.begin(), game.rules.mayTouch.end(), tile.id) > 0;
  }
}

void Scorecard::rescore(Tally& tally) {
  int penalty = 0;
  int least = tally.counts[0];
  int most = least;
  for (int capital = 0; capital < players_; ++capital) {
    const int have = tally.counts[capital];
    penalty += std::max(0, tally.goal == Goal::atLeast ? tally.bound - have : have - tally.bound);
    least = std::min(least, have);
    most = std::max(most, have);
  }
  if (tally.goal == Goal::equal) penalty = most - least;
  penalties_[static_cast<int>(tally.tier)] += penalty - tally.penalty;
  tally.penalty = penalty;
}

void Scorecard::count(TileId field, int sign) {
  const TypeEffects& effects = effects_[board_.tiles[field]];
  for (int capital = 0; capital < players_; ++capital)
    values_[capital] += sign * effects.shares[field][capital];
  penalties_[static_cast<int>(Tier::rest)] += sign * effects.placement[field];
  for (const int index : effects.tallies) {
    Tally& tally = tallies_[index];
    const Capitals zone = tally.zone[field];
    if (zone == 0) continue;
    for (int capital = 0; capital < players_; ++capital)
      tally.counts[capital] += sign * ((zone >> capital) & 1);
    rescore(tally);
  }
}

int Scorecard::twinsAt(TileId field) const {
  const int type = board_.tiles[field];
  if (effects_[type].mayTouch) return 0;
  int twins = 0;
  for (const TileId next : board_.grid.neighbours(field)) twins += board_.tiles[next] == type ? 1 : 0;
  return twins;
}

void Scorecard::swapTiles(TileId first, TileId second) {
  // The two tiles differ, so a border between them is no twin either before or after.
  twins_ -= twinsAt(first) + twinsAt(second);
  count(first, -1);
  count(second, -1);
  std::swap(board_.tiles[first], board_.tiles[second]);
  count(first, 1);
  count(second, 1);
  twins_ += twinsAt(first) + twinsAt(second);
}

Faults Scorecard::faults() const {
  Millionths sum = 0;
  for (int capital = 0; capital < players_; ++capital) sum += values_[capital];
  const Millionths mean = sum / players_;
  Millionths imbalance = 0;
  for (int capital = 0; capital < players_; ++capital) {
    imbalance += std::max<Millionths>(0, std::abs(values_[capital] - mean) - tolerance_);
  }
  const auto [least, most] = std::minmax_element(values_.begin(), values_.begin() + players_);
  const auto penalty = [&](Tier tier) { return penalties_[static_cast<int>(tier)]; };
  return {penalty(Tier::hard), imbalance, twins_, penalty(Tier::home),
          penalty(Tier::rest) * kWhole + *most - *least};
}

}  // namespace mapgen::board
