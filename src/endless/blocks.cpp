#include "endless/blocks.hpp"

namespace mapgen::endless {

Area BlockStore::inputOf(int layer, const Area& squares) const {
  return {squares.x * side() + offset(layer), squares.y * side() + offset(layer), squares.width * side() + 1,
          squares.height * side() + 1};
}

const Block* BlockStore::find(const BlockKey& key) const {
  const auto match = blocks_.find(key);
  return match == blocks_.end() ? nullptr : &match->second;
}

std::optional<BlockKey> BlockStore::nextMissing(int layer, const Area& area) const {
  const Area squares = squaresOver(layer, area);
  for (int index = 0; index < squares.count(); ++index) {
    const BlockKey key{layer, squares.pointAt(index)};
    if (find(key) != nullptr) continue;
    return layer == 0 ? key : nextMissing(layer - 1, inputOf(key)).value_or(key);
  }
  return std::nullopt;
}

template <class T>
Patch<T> BlockStore::gather(int layer, const Area& area, Patch<T> Block::* part) const {
  Patch<T> patch(area);
  squaresOver(layer, area).forEach([&](Point square) { patch.paste(blocks_.at({layer, square}).*part); });
  return patch;
}

TilePatch BlockStore::tiles(int layer, const Area& area) const {
  if (layer >= 0) return gather(layer, area, &Block::tiles);
  TilePatch background = model_.background().over(area);
  model_.stamps().layInto(background);
  return background;
}

TilePatch BlockStore::collapsedTiles(const Area& area) const {
  const Area read = area.grown(model_.collapseMargin());
  TilePatch top = tiles(kLayers - 1, read);
  if (!model_.tileset().objects.empty())
    top = model_.scatter().placed(top, gather(kLayers - 1, read, &Block::kept), stream_.named("objects"));
  return model_.clearance().cleared(top, model_.stamps().fixedOver(top.area));
}

Patch<Flag> BlockStore::reached(int layer, const Area& area) const {
  return layer < 0 ? Patch<Flag>(area) : gather(layer, area, &Block::reached);
}

Area BlockStore::baseOf(const BlockKey& key) const { return inputOf(key).grown(model_.baseMargin()); }

BlockSolver BlockStore::begin(const BlockKey& key, const BaseField& base) const {
  const Area input = inputOf(key);
  const SolverRules rules = model_.solverRules();
  BasePatch planned = rules.readsBase() ? base.read(baseOf(key)) : BasePatch();
  Patch<TileWish> wishes;
  if (const Blueprint* blueprint = model_.blueprint()) {
    wishes = blueprint->wishes(input, planned, stream_.named("regions"));
    planned = planned.cut(input);
  }
  return {rules,
          tiles(key.layer - 1, input),
          std::move(planned),
          stream_.at(key.layer).at(key.square.x, key.square.y),
          model_.stamps().fixedOver(input),
          std::move(wishes)};
}

Block BlockStore::finish(const BlockKey& key, const BlockSolver& solver) const {
  const TilePatch solved = solver.result();
  const Area own{solved.area.x, solved.area.y, side(), side()};
  Block block{solved.cut(own), reached(key.layer - 1, own)};
  if (solver.failed()) {
    block.outcome = BlockOutcome::failed;
  } else if (solved == solver.before() && model_.stamps().fixedOver(own).values.empty() &&
             !solver.beganAsWished()) {
    block.outcome = BlockOutcome::unchanged;
  } else {
    block.reached.fill(solved.area.grown(-1), 1);
  }
  if (key.layer == kLayers - 1 && model_.blueprint() != nullptr) addBuildings(block, solver.base());
  return block;
}

/// A building's ground was plain from the start, and the solver may not change that, so it always fits.
void BlockStore::addBuildings(Block& block, const BasePatch& base) const {
  const Area& own = block.tiles.area;
  const TilePatch fixed = model_.stamps().fixedOver(own);
  if (!model_.tileset().objects.empty()) block.kept = Patch<Flag>(own);
  own.forEach([&](Point at) {
    if (base[at].building != 0) block.tiles[at] = static_cast<TileIndex>(base[at].building - 1);
    if (!block.kept.values.empty())
      block.kept[at] = base[at].footing == Footing::kept || base[at].roads != 0 || isFixed(fixed, at) ? 1 : 0;
  });
}

void BlockStore::keepOnly(const Area& area) {
  const Area near = area.grown(kLayers * side());
  std::erase_if(blocks_, [&](const auto& entry) { return !entry.second.tiles.area.touches(near); });
}

}  // namespace mapgen::endless
