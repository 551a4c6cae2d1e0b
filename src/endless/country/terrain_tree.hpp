#pragma once

#include <vector>

#include "endless/country/roles.hpp"

namespace mapgen::endless {

/// What a tileset has to draw the border between two terrains, from the worst to the best.
enum class Border : std::uint8_t {
  none,
  boxes,    ///< hardly any inner corners, so the inner terrain forms rectangles
  partial,  ///< some other part of the shapes
  hard,     ///< no tiles, but the two may lie side by side
  whole,    ///< every shape, except perhaps the two in which a terrain touches itself diagonally
};

/// Which terrain lies inside which. The ground is the root, and a terrain only ever borders its parent and
/// its children, so no tile needs three terrains.
class TerrainTree {
 public:
  TerrainTree() = default;
  TerrainTree(const Tileset& tileset, const Roles& roles, TerrainIndex root);

  TerrainIndex root() const { return order_.front(); }
  /// The terrains that can be on the map, parents first.
  const std::vector<TerrainIndex>& terrains() const { return order_; }
  bool has(TerrainIndex terrain) const { return terrain < nodes_.size() && nodes_[terrain].depth >= 0; }
  TerrainIndex parent(TerrainIndex terrain) const { return nodes_[terrain].parent; }
  int depth(TerrainIndex terrain) const { return nodes_[terrain].depth; }
  Border border(TerrainIndex terrain) const { return nodes_[terrain].border; }

  /// The root, if there are not that many.
  TerrainIndex ancestor(TerrainIndex terrain, int generations) const;
  /// Whether `inner` is `outer` or lies inside it.
  bool isWithin(TerrainIndex inner, TerrainIndex outer) const;
  /// The worst of the borders from a terrain out to the root.
  Border worstBorder(TerrainIndex terrain) const;
  /// Whether two terrains with one parent may touch: the tileset has the tiles in which all three meet.
  bool mayTouch(TerrainIndex a, TerrainIndex b) const;

  /// Lets a terrain meet its parent with no border where the tileset has none that fits. It hangs from the
  /// root if it had no parent.
  void allowHardEdges(Tileset& tileset, TerrainIndex terrain);

 private:
  struct Node {
    TerrainIndex parent = kNoTerrain;
    int depth = -1;
    Border border = Border::none;
  };

  std::vector<Node> nodes_;
  std::vector<TerrainIndex> order_;
  std::vector<std::pair<TerrainIndex, TerrainIndex>> touching_;
};

}  // namespace mapgen::endless
