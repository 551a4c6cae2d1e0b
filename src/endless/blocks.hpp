#pragma once

#include <map>

#include "endless/base/base.hpp"
#include "endless/model.hpp"

// Why a tile depends on nothing but the recipe and its coordinates.
//
// The plane starts as a valid background. Three layers of square blocks then solve it anew, each block
// between the tiles that the layer below has on its outline, with a seed hashed from its place. Blocks of a
// layer share only their outlines, which they do not change, so they can be solved in any order. Each layer
// is shifted by a third of a block: no tile is on the outlines of all three, as some would be with two.
namespace mapgen::endless {

inline constexpr int kLayers = 3;

struct BlockKey {
  int layer = 0;
  Point square;
  auto operator<=>(const BlockKey&) const = default;
};

enum class BlockOutcome : std::uint8_t { changed, unchanged, failed };

struct Block {
  TilePatch tiles;      ///< its inside, with the north and west sides of its outline
  Patch<Flag> reached;  ///< whether this or a lower block that changed something covers the tile
  BlockOutcome outcome = BlockOutcome::changed;
  Patch<Flag> kept;  ///< where no object may stand; only in the top layer, and only if there are objects
};

/// The blocks of one seed that have been solved so far. Its const members are safe on any thread.
class BlockStore {
 public:
  BlockStore(const Model& model, Stream stream) : model_(model), stream_(stream) {}

  /// The squares of a layer whose blocks cover an area.
  Area squaresOver(int layer, const Area& area) const { return area.squares(side(), offset(layer)); }
  /// The tiles that some blocks read from the layer below: their own, and all of their outlines.
  Area inputOf(int layer, const Area& squares) const;
  Area inputOf(const BlockKey& key) const { return inputOf(key.layer, {key.square.x, key.square.y, 1, 1}); }

  /// The part of the base that a block reads.
  Area baseOf(const BlockKey& key) const;

  /// A block that a layer still needs over an area, and whose own input is ready.
  std::optional<BlockKey> nextMissing(int layer, const Area& area) const;
  BlockSolver begin(const BlockKey& key, const BaseField& base) const;
  Block finish(const BlockKey& key, const BlockSolver& solver) const;

  void add(const BlockKey& key, Block block) { blocks_.insert_or_assign(key, std::move(block)); }
  const Block* find(const BlockKey& key) const;
  /// Drops the blocks that the tiles of an area do not depend on.
  void keepOnly(const Area& area);

  /// A layer's tiles, or its flags, over an area whose blocks are all there. Layer -1 is the background, with
  /// the stamps in it.
  TilePatch tiles(int layer, const Area& area) const;
  Patch<Flag> reached(int layer, const Area& area) const;
  /// The top layer with a sample's objects, and without the props that would cut a way. It needs the blocks
  /// over the model's collapseMargin() more.
  TilePatch collapsedTiles(const Area& area) const;

 private:
  int side() const { return model_.settings().collapse.block; }
  int offset(int layer) const { return layer * side() / kLayers; }
  void addBuildings(Block& block, const BasePatch& base) const;
  template <class T>
  Patch<T> gather(int layer, const Area& area, Patch<T> Block::* part) const;

  const Model& model_;
  Stream stream_;
  std::map<BlockKey, Block> blocks_;
};

}  // namespace mapgen::endless
