#include "world/7_fairness/ledger.hpp"

#include <algorithm>

#include "fairness/disc.hpp"

namespace mapgen::world {

Ledger::Ledger(const Draft& draft, const Holdings& holdings, std::span<const Term> terms)
    : draft_(draft),
      holdings_(holdings),
      sums_(draft.context().settings.figures),
      isKept_(sums_.count()),
      figures_(draft.starts().size(), Figures(sums_.count())),
      stakesIndex_(draft.tiles().size(), -1),
      held_(figures_.size()),
      around_(figures_.size()),
      rings_(figures_.size()) {
  int radius = draft.editRadius();
  for (const Term& term : terms) {
    for (const FigureId id : term.formula.inputs) {
      isKept_[id] = 1;
      radius = std::max(radius, sums_[id].farthest);
    }
  }
  const PerTile<Flag> passable = draft.passable();
  Walk walk(draft.context().grid(), passable);
  for (int seat = 0; seat < std::ssize(figures_); ++seat) addStakes(seat, radius, walk);
  // Starts that reach the same tile divide it by their nearness.
  const Reach& reach = draft.context().settings.reach;
  for (Stakes& tile : stakes_) {
    const auto pullOf = [&](const Stake& stake) {
      return stake.steps > reach.radius() ? 0 : 1.0 / std::max(stake.steps, 1);
    };
    double pull = 0;
    for (const Stake& stake : tile.starts) pull += pullOf(stake);
    for (Stake& stake : tile.starts)
      stake.share = pullOf(stake) == 0 ? 0 : reach.at(stake.steps) * pullOf(stake) / pull;
  }
  for (const TileId tile : stakesIndex_.ids()) {
    if (stakesIndex_[tile] < 0 && holdings.holders(tile).empty()) continue;
    for (const int seat : holdings.holders(tile)) held_[seat].push_back(tile);
    const ContentId content = draft.contents()[tile];
    for (const FigureId id : draft.table().sumsOf(content)) {
      if (isKept_[id] != 0) add(tile, id, draft.table().amount(content, id));
    }
    commit();
  }
}

void Ledger::addStakes(int seat, int radius, Walk& walk) {
  walk.from(draft_.starts()[seat], radius);
  Disc disc(draft_.context().grid(), radius);
  disc.moveTo(draft_.starts()[seat]);
  for (int ring = 0; ring <= radius; ++ring) {
    rings_[seat].push_back(around_[seat].size());
    disc.visit(ring, ring, [&](TileId tile) {
      around_[seat].push_back(tile);
      if (stakesIndex_[tile] < 0) {
        stakesIndex_[tile] = static_cast<std::int32_t>(stakes_.size());
        stakes_.emplace_back();
      }
      stakes_[stakesIndex_[tile]].starts.push_back({seat, ring, walk.steps(tile)});
      if (ring <= draft_.editRadius()) stakes_[stakesIndex_[tile]].payers.push_back(seat);
    });
  }
  rings_[seat].push_back(around_[seat].size());
}

std::span<const TileId> Ledger::tilesOf(int seat, const Sum& sum) const {
  if (sum.scope == Scope::held) return held_[seat];
  const std::size_t first = sum.scope == Scope::walk ? 0 : rings_[seat][sum.nearest];
  return std::span(around_[seat]).subspan(first, rings_[seat][sum.farthest + 1] - first);
}

void Ledger::add(TileId tile, FigureId id, double amount) {
  const Sum& sum = sums_[id];
  const auto addTo = [&](int seat, double share) {
    entries_.push_back({seat, id, figures_[seat][id]});
    figures_[seat][id] += amount * share;
  };
  if (sum.scope == Scope::held) {
    const std::span<const int> holders = holdings_.holders(tile);
    for (const int seat : holders)
      addTo(seat, (sum.timesSteps ? holdings_.steps(tile) : 1.0) / static_cast<double>(holders.size()));
  } else if (stakesIndex_[tile] >= 0) {
    for (const Stake& stake : stakes_[stakesIndex_[tile]].starts) {
      const int steps = sum.scope == Scope::walk ? stake.walk : stake.steps;
      if (steps >= sum.nearest && steps <= sum.farthest)
        addTo(stake.seat, sum.scope == Scope::shares ? stake.share : 1);
    }
  }
}

void Ledger::change(TileId tile, ContentId from, ContentId to) {
  const ContentTable& table = draft_.table();
  for (const FigureId id : table.sumsOf(from)) {
    const double amount = table.amount(to, id) - table.amount(from, id);
    if (isKept_[id] != 0 && amount != 0) add(tile, id, amount);
  }
  for (const FigureId id : table.sumsOf(to)) {
    if (isKept_[id] != 0 && table.amount(from, id) == 0) add(tile, id, table.amount(to, id));
  }
}

void Ledger::rollBack() {
  for (; !entries_.empty(); entries_.pop_back())
    figures_[entries_.back().seat][entries_.back().sum] = entries_.back().before;
}

}  // namespace mapgen::world
