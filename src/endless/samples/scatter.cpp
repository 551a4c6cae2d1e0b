#include "endless/samples/scatter.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace mapgen::endless {

Scatter::Scatter(const Tileset& tileset, const Adjacency& adjacency, const Clearance& clearance)
    : tileset_(tileset),
      adjacency_(adjacency),
      clearance_(clearance),
      objectsByFamily_(tileset.tiles.size()) {
  for (const SampleObject& object : tileset.objects) {
    Rule rule{.apart = !tileset.constraints.empty() || object.ground.values.front() != kNoTile};
    int best = -1;
    object.tiles.area.forEach([&](Point at) {
      if (object.tiles[at] == kNoTile) return;
      const Tile& part = tileset.tiles[object.tiles[at]];
      const Tile& ground = tileset.tiles[object.ground[at]];
      rule.blocks = rule.blocks || (!part.passable && ground.passable);
      rule.apart = rule.apart || rule.blocks || part.family != ground.family;
      // A border is rarer than plain ground, so it finds the object's places sooner.
      const int rarity = plainTerrainOf(ground) == kNoTerrain ? 1 : 0;
      if (rarity > best) rule.anchor = at;
      best = std::max(best, rarity);
    });
    objectsByFamily_[tileset.tiles[object.ground[rule.anchor]].family].push_back(
        static_cast<int>(rules_.size()));
    rules_.push_back(rule);
    margin_ = std::max(margin_, 2 * (std::max(object.tiles.area.width, object.tiles.area.height) + 1));
  }
}

bool Scatter::suits(int object, Point corner, const TilePatch& tiles, const Patch<Flag>& kept) const {
  const SampleObject& own = tileset_.objects[object];
  const Area reach{corner.x - 1, corner.y - 1, own.ground.area.width, own.ground.area.height};
  if (!tiles.area.covers(reach)) return false;
  const auto partAt = [&](Point at) { return own.tiles.area.contains(at) ? own.tiles[at] : kNoTile; };
  for (int index = 0; index < reach.count(); ++index) {
    const Point at = own.ground.area.pointAt(index);
    const TileIndex tile = tiles[corner + at];
    if (own.ground[at] != kNoTile && !isSameGround(tileset_.tiles[tile], tileset_.tiles[own.ground[at]]))
      return false;
    if (rules_[object].blocks && !clearance_.isPassable(tile) && !clearance_.isProp(tile)) return false;
    if (partAt(at) == kNoTile) continue;
    if (kept[corner + at] != 0) return false;
    for (int side = 0; side < kSides; ++side) {
      const Point next = at + kSteps[side];
      if (!adjacency_.allows(0, partAt(at), side,
                             partAt(next) != kNoTile ? partAt(next) : tiles[corner + next]))
        return false;
    }
  }
  return true;
}

TilePatch Scatter::placed(const TilePatch& tiles, const Patch<Flag>& kept, Stream stream) const {
  struct Proposal {
    int object;
    Point corner;
    std::uint64_t rank;
  };
  std::vector<Proposal> proposals;
  tiles.area.forEach([&](Point at) {
    const TileIndex family = tileset_.tiles[tiles[at]].family;
    if (family == kNoTile || objectsByFamily_[family].empty()) return;
    const Stream luck = stream.at(at.x, at.y);
    double left = luck.unit();
    for (const int object : objectsByFamily_[family]) {
      left -= tileset_.objects[object].chance;
      if (left >= 0) continue;
      const Point corner = at - rules_[object].anchor;
      // Large objects outrank small ones, which would otherwise leave them no room.
      const auto size = static_cast<std::uint64_t>(tileset_.objects[object].tiles.area.count());
      if (suits(object, corner, tiles, kept))
        proposals.push_back({object, corner, size << 56 | luck.at(1).bits() >> 8});
      break;
    }
  });
  const auto forEachClaim = [&](const Proposal& proposal, auto visit) {
    const TilePatch& parts = tileset_.objects[proposal.object].tiles;
    const bool apart = rules_[proposal.object].apart;
    parts.area.grown(apart ? 1 : 0).forEach([&](Point at) {
      if (apart || parts[at] != kNoTile) visit(proposal.corner + at);
    });
  };
  Patch<std::uint64_t> highest(tiles.area);
  for (const Proposal& proposal : proposals)
    forEachClaim(proposal, [&](Point at) { highest[at] = std::max(highest[at], proposal.rank); });
  TilePatch result = tiles.cut(tiles.area.grown(-margin_));
  for (const Proposal& proposal : proposals) {
    bool wins = true;
    forEachClaim(proposal, [&](Point at) { wins = wins && highest[at] == proposal.rank; });
    const TilePatch& parts = tileset_.objects[proposal.object].tiles;
    parts.area.forEach([&](Point at) {
      if (wins && parts[at] != kNoTile && result.area.contains(proposal.corner + at))
        result[proposal.corner + at] = parts[at];
    });
  }
  return result;
}

int Scatter::roomFor(int object, const TilePatch& tiles) const {
  const Patch<Flag> nothingKept(tiles.area);
  int places = 0;
  tiles.area.forEach([&](Point at) { places += suits(object, at, tiles, nothingKept) ? 1 : 0; });
  return places;
}

}  // namespace mapgen::endless
