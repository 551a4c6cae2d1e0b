#include "endless/clearance.hpp"

#include <algorithm>

namespace mapgen::endless {
namespace {

/// West, north-west, north and north-east.
constexpr RingBits kEarlierInRing = 0b11110000;

bool staysJoined(RingBits open) {
  const RingBits twice = open | open << 8;
  const RingBits sides = open & kRingSides;
  // A link is an open side with an open corner and side after it.
  return std::popcount(sides) - std::popcount(sides & twice >> 1 & twice >> 2) <= 1;
}

bool canReplace(const Adjacency& adjacency, TileIndex bare, TileIndex prop) {
  for (int side = 0; side < kSides; ++side) {
    const ConstMask needed = adjacency.beside(adjacency.hardLevel(), prop, side);
    const ConstMask offered = adjacency.beside(adjacency.hardLevel(), bare, side);
    for (std::size_t word = 0; word < needed.size(); ++word) {
      if ((needed[word] & ~offered[word]) != 0) return false;
    }
  }
  return true;
}

}  // namespace

bool cutsNoWay(RingBits open, RingBits unsure) {
  for (RingBits some = unsure;; some = (some - 1) & unsure) {
    if (!staysJoined((open & ~unsure) | some)) return false;
    if (some == 0) return true;
  }
}

Clearance::Clearance(const Tileset& tileset, const Adjacency& adjacency)
    : bare_(tileset.tiles.size(), kNoTile) {
  std::vector<TileIndex> plainest;
  for (int tile = 0; tile < tileset.count(); ++tile) {
    passable_.push_back(tileset.tiles[tile].passable ? 1 : 0);
    if (tileset.tiles[tile].passable && tileset.tiles[tile].weight > 0)
      plainest.push_back(static_cast<TileIndex>(tile));
  }
  const auto plainness = [&](TileIndex tile) {
    return std::pair(tileset.tiles[tile].habitatLinks.size(), -tileset.tiles[tile].weight);
  };
  std::ranges::stable_sort(plainest, {}, plainness);
  for (int tile = 0; tile < tileset.count(); ++tile) {
    if (passable_[tile] != 0) continue;
    anyBlocks_ = true;
    const auto bare = std::ranges::find_if(plainest, [&](TileIndex other) {
      const Tile& own = tileset.tiles[tile];
      return own.cover == tileset.tiles[other].cover && own.terrains == tileset.tiles[other].terrains &&
             canReplace(adjacency, other, static_cast<TileIndex>(tile));
    });
    if (bare != plainest.end()) bare_[tile] = *bare;
  }
}

TilePatch Clearance::cleared(const TilePatch& tiles, const TilePatch& fixed) const {
  TilePatch result = tiles.cut(tiles.area.grown(-kClearanceMargin));
  if (!anyBlocks_) return result;
  const auto isLoose = [&](Point at) { return isProp(tiles[at]) && !isFixed(fixed, at); };
  const auto openAround = [&](Point at) {
    return ringWhere(at, [&](Point other) { return isPassable(tiles[other]) || isLoose(other); });
  };
  const auto surelyStays = [&](Point at) {
    return cutsNoWay(openAround(at), ringWhere(at, isLoose) & kEarlierInRing);
  };
  result.area.forEach([&](Point at) {
    if (!isLoose(at)) return;
    const RingBits earlier = ringWhere(at, isLoose) & kEarlierInRing;
    const RingBits sure =
        earlier & ringWhere(at, [&](Point other) { return isLoose(other) && surelyStays(other); });
    if (!cutsNoWay(openAround(at) & ~sure, earlier & ~sure)) result[at] = bare_[tiles[at]];
  });
  return result;
}

}  // namespace mapgen::endless
