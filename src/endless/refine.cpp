#include "endless/refine.hpp"

#include <algorithm>

#include "core/parallel.hpp"

namespace mapgen::endless {
namespace {

bool matches(const Pattern& pattern, const TilePatch& tiles, Point at) {
  for (int cell = 0; cell < 9; ++cell) {
    if (pattern.cells[cell][tiles[at + Point{cell % 3 - 1, cell / 3 - 1}]] == 0) return false;
  }
  return true;
}

}  // namespace

Refiner::Refiner(const Model& model, Stream stream)
    : adjacency_(model.adjacency()),
      clearance_(model.clearance()),
      precedence_(stream.named("precedence")),
      rulesOfTile_(model.tileset().tiles.size()),
      needsBase_(clearance_.anyBlocks() && !model.tileset().refineRules.empty()) {
  for (const RefineRule& rule : model.tileset().refineRules) {
    needsBase_ = needsBase_ || !rule.habitat.isAnywhere();
    const Candidate candidate{&rule, stream.named("rules").named(rule.id)};
    for (std::size_t tile = 0; tile < rulesOfTile_.size(); ++tile) {
      const auto replacesIt = [&](const Pattern& pattern) { return pattern.cells[4][tile] != 0; };
      if (std::ranges::any_of(rule.patterns, replacesIt)) rulesOfTile_[tile].push_back(candidate);
    }
  }
}

TileIndex Refiner::proposal(const Input& input, Point at) const {
  const TilePatch& collapsed = input.collapsed;
  const BasePatch& base = input.base;
  if (isFixed(input.fixed, at)) return collapsed[at];
  const auto fitsHere = [&](TileIndex tile) {
    if (!clearance_.isPassable(tile) && base[at].footing == Footing::kept) return false;
    for (int side = 0; side < kSides; ++side) {
      if (!adjacency_.allows(0, tile, side, collapsed[at + kSteps[side]])) return false;
    }
    return true;
  };
  for (const auto& [rule, stream] : rulesOfTile_[collapsed[at]]) {
    const Stream roll = stream.at(at.x, at.y);
    if (roll.unit() >= rule->chance) continue;
    if (!rule->habitat.isAnywhere() &&
        roll.unit() >= rule->chance * halved(rule->habitat.halvings(conditionsAt(base, at, kMiddleSlot))))
      continue;
    for (std::size_t turn = 0; turn < rule->patterns.size(); ++turn) {
      const Pattern& pattern = rule->patterns[(roll.bits() % kSides + turn) % rule->patterns.size()];
      if (matches(pattern, collapsed, at) && fitsHere(pattern.replacement)) return pattern.replacement;
    }
  }
  return collapsed[at];
}

/// Whichever of the neighbours' own replacements stay.
bool Refiner::keepsWays(const Input& input, Point at, TileIndex replacement) const {
  const auto isOpen = [&](Point place) { return clearance_.isPassable(input.collapsed[place]); };
  if (clearance_.isPassable(replacement) == isOpen(at)) return true;
  const RingBits open = ringWhere(at, isOpen);
  const RingBits unsure = ringWhere(
      at, [&](Point other) { return clearance_.isPassable(proposal(input, other)) != isOpen(other); });
  return isOpen(at) ? cutsNoWay(open, unsure) : (open & ~unsure & kRingSides) != 0;
}

TileIndex Refiner::refined(const Input& input, Point at) const {
  const TilePatch& collapsed = input.collapsed;
  const TileIndex own = proposal(input, at);
  if (own == collapsed[at] || !keepsWays(input, at, own)) return collapsed[at];
  const auto rank = [&](Point place) { return std::pair(precedence_.at(place.x, place.y).bits(), place); };
  for (int side = 0; side < kSides; ++side) {
    const Point other = at + kSteps[side];
    if (rank(other) > rank(at) && !adjacency_.allows(0, own, side, proposal(input, other)))
      return collapsed[at];
  }
  return own;
}

TilePatch refine(const Model& model, Stream stream, const TilePatch& collapsed, const BasePatch& base,
                 int jobs) {
  const Refiner refiner(model, stream);
  const Refiner::Input input{collapsed, base, model.stamps().fixedOver(base.area)};
  TilePatch tiles(collapsed.area.grown(-kRefineMargin));
  parallelFor(tiles.area.height, jobs, [&](int row) {
    Area{tiles.area.x, tiles.area.y + row, tiles.area.width, 1}.forEach(
        [&](Point at) { tiles[at] = refiner.refined(input, at); });
  });
  return tiles;
}

}  // namespace mapgen::endless
