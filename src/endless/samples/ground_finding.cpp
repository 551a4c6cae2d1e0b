#include "endless/samples/ground_finding.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "core/ranges.hpp"
#include "endless/base/search.hpp"

namespace mapgen::endless {
namespace {

constexpr std::size_t kMostGrounds = 24;
/// A ground covers at least this many tiles.
constexpr int kSmallestGround = 6;
/// A corner of a border has the same ground in at least this share of the places where it was painted.
constexpr double kLeastAgreement = 0.75;

template <class Visit>
void forEachPair(const TilePatch& tiles, Visit visit) {
  tiles.area.forEach([&](Point at) {
    for (int side = 0; side < kSides; ++side) {
      if (tiles.area.contains(at + kSteps[side])) visit(tiles[at], side, tiles[at + kSteps[side]]);
    }
  });
}

/// The tiles that lie beside themselves both across and down. A border does so in one direction only.
std::vector<TileIndex> fillingTiles(const TilePatch& ground) {
  std::map<TileIndex, unsigned> sides;
  forEachPair(ground, [&](TileIndex a, int side, TileIndex b) { sides[a] |= a == b ? 1U << side : 0; });
  std::vector<TileIndex> filling;
  for (const auto& [tile, bits] : sides) {
    if (bits == 0b1111) filling.push_back(tile);
  }
  return filling;
}

/// Joins the filling tiles that are variants of one ground: those that are mixed about as chance would mix
/// them, and those that touch and share their borders.
std::vector<std::vector<TileIndex>> groupVariants(const TilePatch& ground, int tileCount) {
  struct Group {
    std::vector<TileIndex> tiles;
    std::vector<double> contacts;                 ///< by group
    std::set<std::pair<TileIndex, int>> borders;  ///< the other tiles beside it, with their sides
  };
  const std::vector<TileIndex> filling = fillingTiles(ground);
  std::vector<Group> groups;
  std::vector<int> groupOf(tileCount, -1);
  for (const TileIndex tile : filling) {
    groupOf[tile] = static_cast<int>(groups.size());
    groups.push_back({{tile}, std::vector<double>(filling.size()), {}});
  }
  forEachPair(ground, [&](TileIndex a, int side, TileIndex b) {
    if (groupOf[a] < 0) return;
    if (groupOf[b] >= 0) ++groups[groupOf[a]].contacts[groupOf[b]];
    if (groupOf[b] < 0) groups[groupOf[a]].borders.emplace(b, side);
  });
  const auto areVariants = [&](std::size_t a, std::size_t b) {
    const double between = groups[a].contacts[b];
    if (between == 0 || groups[b].tiles.empty()) return false;
    if (4 * square(between) >= groups[a].contacts[a] * groups[b].contacts[b]) return true;
    const auto shared = std::ranges::count_if(
        groups[a].borders, [&](const auto& border) { return groups[b].borders.contains(border); });
    return shared >= 3 &&
           2 * shared >= std::min(std::ssize(groups[a].borders), std::ssize(groups[b].borders));
  };
  for (bool joined = true; std::exchange(joined, false);) {
    for (std::size_t a = 0; a < groups.size(); ++a) {
      for (std::size_t b = a + 1; b < groups.size() && !groups[a].tiles.empty(); ++b) {
        if (!areVariants(a, b)) continue;
        append(groups[a].tiles, groups[b].tiles);
        groups[b].tiles.clear();
        groups[a].borders.merge(groups[b].borders);
        for (std::size_t other = 0; other < groups.size(); ++other)
          groups[a].contacts[other] += groups[b].contacts[other];
        for (Group& other : groups) other.contacts[a] += std::exchange(other.contacts[b], 0);
        joined = true;
      }
    }
  }
  return transformed(groups, &Group::tiles);
}

void addPlainGrounds(Tileset& tileset, const TilePatch& ground) {
  std::vector<std::vector<TileIndex>> groups = groupVariants(ground, tileset.count());
  const auto sizeOfGroup = [&](const std::vector<TileIndex>& group) {
    double size = 0;
    for (const TileIndex tile : group) size += tileset.tiles[tile].weight;
    return size;
  };
  std::erase_if(groups, [&](const auto& group) { return sizeOfGroup(group) < kSmallestGround; });
  std::ranges::stable_sort(groups, std::greater(), sizeOfGroup);
  groups.resize(std::min(groups.size(), kMostGrounds));
  tileset.terrains = {{"unset"}};
  for (const std::vector<TileIndex>& group : groups) {
    const TileIndex commonest = *std::ranges::max_element(
        group, [&](TileIndex a, TileIndex b) { return tileset.tiles[a].weight < tileset.tiles[b].weight; });
    for (const TileIndex tile : group) {
      tileset.tiles[tile].family = commonest;
      fillCorners(tileset.tiles[tile], static_cast<TerrainIndex>(tileset.terrains.size()));
    }
    tileset.terrains.push_back({tileset.tiles[commonest].legend.name});
  }
}

/// A tile that somewhere has one ground on all four sides is a variant of it, such as grass with flowers.
void addRareVariants(Tileset& tileset, const TilePatch& ground) {
  for (bool added = true; std::exchange(added, false);) {
    ground.area.grown(-1).forEach([&](Point at) {
      Tile& tile = tileset.tiles[ground[at]];
      const Tile& east = tileset.tiles[ground[at + kSteps[kEast]]];
      const auto isAlike = [&](Point step) { return tileset.tiles[ground[at + step]].family == east.family; };
      if (tile.family != kNoTile || east.family == kNoTile || !std::ranges::all_of(kSteps, isAlike)) return;
      tile.family = east.family;
      tile.terrains = east.terrains;
      added = true;
    });
  }
}

/// The terrain at each corner of the sample that a tile with a family touches. A corner has the place of the
/// tile south-east of it.
Patch<TerrainIndex> knownCorners(const Tileset& tileset, const TilePatch& ground) {
  const Area& area = ground.area;
  Patch<TerrainIndex> corners({area.x, area.y, area.width + 1, area.height + 1}, kNoTerrain);
  area.forEach([&](Point at) {
    const Tile& tile = tileset.tiles[ground[at]];
    for (int corner = 0; corner < kSides && tile.family != kNoTile; ++corner)
      corners[at + kCornerPlaces[corner]] = tile.terrains[kFirstCornerSlot + corner];
  });
  return corners;
}

/// Sets the corners of the tiles with no family to the terrains that they have most often. Returns those
/// tiles for which all four are clear.
std::vector<TileIndex> voteOnCorners(Tileset& tileset, const TilePatch& ground,
                                     const Patch<TerrainIndex>& corners) {
  std::map<TileIndex, std::array<std::map<TerrainIndex, int>, kSides>> votes;
  ground.area.forEach([&](Point at) {
    for (int corner = 0; corner < kSides && tileset.tiles[ground[at]].family == kNoTile; ++corner)
      ++votes[ground[at]][corner][corners[at + kCornerPlaces[corner]]];
  });
  std::vector<TileIndex> clear;
  for (const auto& [index, byCorner] : votes) {
    bool agreed = true;
    for (int corner = 0; corner < kSides; ++corner) {
      const auto [terrain, count] = *std::ranges::max_element(
          byCorner[corner], [](const auto& a, const auto& b) { return a.second < b.second; });
      tileset.tiles[index].terrains[kFirstCornerSlot + corner] =
          terrain == kNoTerrain ? kUnsetTerrain : terrain;
      agreed = agreed && terrain != kNoTerrain && count >= kLeastAgreement * tileset.tiles[index].weight;
    }
    if (agreed) clear.push_back(index);
  }
  return clear;
}

/// A tile that only ever lies beside unexplained ones is part of something larger, such as a pier or a cliff
/// two tiles thick. It cannot stand in for other tiles with the same corners.
void addBorders(Tileset& tileset, const TilePatch& ground) {
  std::vector<TileIndex> borders = voteOnCorners(tileset, ground, knownCorners(tileset, ground));
  std::erase_if(borders, [&](TileIndex tile) { return plainTerrainOf(tileset.tiles[tile]) != kNoTerrain; });
  const auto isExplained = [&](Point at) {
    return !ground.area.contains(at) || tileset.tiles[ground[at]].family != kNoTile ||
           std::ranges::binary_search(borders, ground[at]);
  };
  std::set<TileIndex> standAlone;
  ground.area.forEach([&](Point at) {
    if (tileset.tiles[ground[at]].family == kNoTile && isExplained(at) &&
        std::ranges::all_of(kSteps, [&](Point step) { return isExplained(at + step); }))
      standAlone.insert(ground[at]);
  });
  std::map<TileTerrains, TileIndex> families;
  for (const TileIndex tile : standAlone)
    tileset.tiles[tile].family = families.try_emplace(tileset.tiles[tile].terrains, tile).first->second;
}

/// Where the sample shows nearly every shape of a border, its tiles are a corner set like any of Tiled's.
void trustWholeBorders(Tileset& tileset) {
  const auto terrainsOn = [](const Tile& tile) {
    return std::set<TerrainIndex>(tile.terrains.begin() + kFirstCornerSlot, tile.terrains.end());
  };
  std::map<std::set<TerrainIndex>, std::set<TileIndex>> shapes;
  for (const Tile& tile : tileset.tiles) {
    if (tile.family != kNoTile) shapes[terrainsOn(tile)].insert(tile.family);
  }
  for (Tile& tile : tileset.tiles) {
    const std::set<TerrainIndex> own = terrainsOn(tile);
    tile.fitsByTerrain =
        tile.family != kNoTile && (own.size() == 1 || std::ssize(shapes[own]) >= kBorderShapes);
  }
}

}  // namespace

void findGrounds(Tileset& tileset, const TilePatch& ground) {
  addPlainGrounds(tileset, ground);
  addRareVariants(tileset, ground);
  addBorders(tileset, ground);
  trustWholeBorders(tileset);
}

void adoptOtherTiles(Tileset& tileset, const TilePatch& ground) {
  Patch<TerrainIndex> corners = knownCorners(tileset, ground);
  const auto isKnown = [&](Point at) { return corners[at] != kNoTerrain; };
  floodFrom(Plane(), corners.area.pointsWhere(isKnown), [&](Point at, Point next) {
    if (!corners.area.contains(next) || isKnown(next)) return false;
    corners[next] = corners[at];
    return true;
  });
  voteOnCorners(tileset, ground, corners);
  for (const TileIndex tile : ground.values) {
    if (tileset.tiles[tile].family == kNoTile) tileset.tiles[tile].family = tile;
  }
}

}  // namespace mapgen::endless
