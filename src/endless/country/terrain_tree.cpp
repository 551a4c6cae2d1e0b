#include "endless/country/terrain_tree.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "core/ranges.hpp"

namespace mapgen::endless {
namespace {

/// Of the 36 ways in which three terrains share a tile's corners, these have no two alike diagonally.
constexpr int kShapesOfThree = 24;

/// The shapes that a tileset has for each combination of terrains.
class BorderSurvey {
 public:
  explicit BorderSurvey(const Tileset& tileset) : tileset_(tileset) {
    for (const Tile& tile : tileset.tiles) {
      if (tile.weight <= 0 || tile.cover != Cover::none) continue;
      Corners corners;
      std::copy_n(tile.terrains.begin() + kFirstCornerSlot, kSides, corners.begin());
      shapes_[{corners.begin(), corners.end()}][corners] |= tile.fitsByTerrain;
    }
    for (std::size_t terrain = 0; terrain < tileset.terrains.size(); ++terrain)
      plain_.push_back(plainTileOf(tileset, static_cast<TerrainIndex>(terrain)));
  }

  /// How many shapes of exactly these terrains fit by their corners, without the diagonal ones.
  int trustedShapes(const std::set<TerrainIndex>& terrains) const {
    const auto match = shapes_.find(terrains);
    if (match == shapes_.end()) return 0;
    return static_cast<int>(std::ranges::count_if(match->second, [](const auto& shape) {
      const Corners& own = shape.first;
      const bool diagonal = (own[0] == own[2] && own[1] != own[0] && own[3] != own[0]) ||
                            (own[1] == own[3] && own[0] != own[1] && own[2] != own[1]);
      return shape.second && !diagonal;
    }));
  }

  Border between(TerrainIndex outer, TerrainIndex inner) const {
    if (trustedShapes({outer, inner}) >= kBorderShapes) return Border::whole;
    const auto match = shapes_.find({outer, inner});
    if (match == shapes_.end()) {
      for (int side = 0; side < kSides && plain_[outer] != kNoTile && plain_[inner] != kNoTile; ++side) {
        if (tileset_.fits(plain_[outer], side, plain_[inner])) return Border::hard;
      }
      return Border::none;
    }
    const auto turnsInward = [&](const auto& shape) { return std::ranges::count(shape.first, inner) == 3; };
    return std::ranges::count_if(match->second, turnsInward) > 2 ? Border::partial : Border::boxes;
  }

 private:
  using Corners = std::array<TerrainIndex, kSides>;

  const Tileset& tileset_;
  std::map<std::set<TerrainIndex>, std::map<Corners, bool>> shapes_;
  std::vector<TileIndex> plain_;
};

}  // namespace

TerrainTree::TerrainTree(const Tileset& tileset, const Roles& roles, TerrainIndex root)
    : nodes_(tileset.terrains.size()), order_{root} {
  const BorderSurvey survey(tileset);
  nodes_[root] = {root, 0, Border::whole};
  // Each round adds the terrain with the best border. A road or a river makes a poor parent, since it is
  // narrow, except that deep water belongs in water.
  using Rank = std::tuple<Border, int, int>;
  std::vector<std::pair<Rank, TerrainIndex>> offers(nodes_.size(), {{Border::none, 0, 0}, root});
  for (;;) {
    const TerrainIndex outer = order_.back();
    const bool narrow = outer != root && roles.of(outer).value_or(Role::snow) <= Role::wall;
    TerrainIndex best = kNoTerrain;
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
      const auto inner = static_cast<TerrainIndex>(index);
      if (has(inner)) continue;
      const bool deepens = roles.is(inner, Role::deep) && roles.is(outer, Role::water);
      const Rank rank{survey.between(outer, inner),
                      deepens                                 ? 1
                      : narrow || roles.is(inner, Role::deep) ? -1
                                                              : 0,
                      -depth(outer)};
      if (rank > offers[inner].first) offers[inner] = {rank, outer};
      if (std::get<Border>(offers[inner].first) != Border::none &&
          (best == kNoTerrain || offers[inner].first > offers[best].first))
        best = inner;
    }
    if (best == kNoTerrain) break;
    nodes_[best] = {offers[best].second, depth(offers[best].second) + 1,
                    std::get<Border>(offers[best].first)};
    order_.push_back(best);
  }
  for (const TerrainIndex a : order_) {
    for (const TerrainIndex b : order_) {
      if (a != root && b != root && a != b && parent(a) == parent(b) &&
          survey.between(a, b) == Border::whole && survey.trustedShapes({a, b, parent(a)}) >= kShapesOfThree)
        touching_.emplace_back(a, b);
    }
  }
}

TerrainIndex TerrainTree::ancestor(TerrainIndex terrain, int generations) const {
  for (; generations > 0; --generations) terrain = parent(terrain);
  return terrain;
}

bool TerrainTree::isWithin(TerrainIndex inner, TerrainIndex outer) const {
  return has(inner) && has(outer) && ancestor(inner, depth(inner) - depth(outer)) == outer;
}

Border TerrainTree::worstBorder(TerrainIndex terrain) const {
  if (!has(terrain)) return Border::none;
  return terrain == root() ? Border::whole : std::min(border(terrain), worstBorder(parent(terrain)));
}

bool TerrainTree::mayTouch(TerrainIndex a, TerrainIndex b) const {
  return contains(touching_, std::pair(a, b));
}

void TerrainTree::allowHardEdges(Tileset& tileset, TerrainIndex terrain) {
  if (!has(terrain)) {
    nodes_[terrain] = {root(), 1};
    order_.push_back(terrain);
  }
  nodes_[terrain].border = Border::hard;
  const TerrainIndex outer = parent(terrain);
  std::vector<int> members;
  for (int index = 0; index < tileset.count(); ++index) {
    const Tile& tile = tileset.tiles[index];
    const TerrainIndex plain = plainTerrainOf(tile);
    const auto corners = tile.terrains.begin() + kFirstCornerSlot;
    const bool isBorder = plain == kNoTerrain && std::count(corners, tile.terrains.end(), terrain) +
                                                         std::count(corners, tile.terrains.end(), outer) ==
                                                     kSides;
    const TileIndex commonest = plain == terrain || plain == outer ? plainTileOf(tileset, plain) : kNoTile;
    if (isBorder || (commonest != kNoTile && tile.family == tileset.tiles[commonest].family))
      members.push_back(index);
  }
  for (std::vector<Flag>& fitting : tileset.fitting) {
    for (const int a : members) {
      for (const int b : members) fitting[a * tileset.count() + b] = 1;
    }
  }
}

}  // namespace mapgen::endless
