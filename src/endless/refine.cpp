#include "endless/refine.hpp"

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
      precedence_(stream.named("precedence")),
      rulesOfTile_(model.tileset().tiles.size()) {
  for (const RefineRule& rule : model.tileset().refineRules) {
    needsBase_ = needsBase_ || !rule.habitat.isAnywhere();
    const Candidate candidate{&rule, stream.named("rules").named(rule.id)};
    for (std::size_t tile = 0; tile < rulesOfTile_.size(); ++tile) {
      const auto replacesIt = [&](const Pattern& pattern) { return pattern.cells[4][tile] != 0; };
      if (std::any_of(rule.patterns.begin(), rule.patterns.end(), replacesIt))
        rulesOfTile_[tile].push_back(candidate);
    }
  }
}

TileIndex Refiner::proposal(const TilePatch& collapsed, const BasePatch& base, Point at) const {
  const auto fitsHere = [&](TileIndex tile) {
    for (int side = 0; side < kSides; ++side) {
      if (!adjacency_.allows(0, tile, side, collapsed[at + kSteps[side]])) return false;
    }
    return true;
  };
  for (const auto& [rule, stream] : rulesOfTile_[collapsed[at]]) {
    const Stream roll = stream.at(at.x, at.y);
    if (roll.unit() >= rule->chance) continue;
    if (!rule->habitat.isAnywhere() &&
        roll.unit() >= rule->chance * halved(rule->habitat.halvings(conditionsAt(base, at, kMiddleSite))))
      continue;
    for (std::size_t turn = 0; turn < rule->patterns.size(); ++turn) {
      const Pattern& pattern = rule->patterns[(roll.bits() % kSides + turn) % rule->patterns.size()];
      if (matches(pattern, collapsed, at) && fitsHere(pattern.replacement)) return pattern.replacement;
    }
  }
  return collapsed[at];
}

TileIndex Refiner::refined(const TilePatch& collapsed, const BasePatch& base, Point at) const {
  const TileIndex own = proposal(collapsed, base, at);
  if (own == collapsed[at]) return own;
  const auto rank = [&](Point place) { return std::pair(precedence_.at(place.x, place.y).bits(), place); };
  for (int side = 0; side < kSides; ++side) {
    const Point other = at + kSteps[side];
    if (rank(other) > rank(at) && !adjacency_.allows(0, own, side, proposal(collapsed, base, other)))
      return collapsed[at];
  }
  return own;
}

TilePatch refine(const Model& model, Stream stream, const TilePatch& collapsed, const BasePatch& base,
                 int jobs) {
  const Refiner refiner(model, stream);
  TilePatch tiles(collapsed.area.grown(-kRefineMargin));
  parallelFor(tiles.area.height, jobs, [&](int row) {
    Area{tiles.area.x, tiles.area.y + row, tiles.area.width, 1}.forEach(
        [&](Point at) { tiles[at] = refiner.refined(collapsed, base, at); });
  });
  return tiles;
}

}  // namespace mapgen::endless
