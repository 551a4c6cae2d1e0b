#include "endless/solver/terrain_guide.hpp"

#include <utility>

namespace mapgen::endless {
namespace {

void keepAmongEither(Mask tiles, ConstMask allowed, ConstMask orThese) {
  for (std::size_t word = 0; word < tiles.size(); ++word) tiles[word] &= allowed[word] | orThese[word];
}

}  // namespace

TerrainGuide::TerrainGuide(const Tileset& tileset, TerrainRules rules, int words)
    : tileset_(tileset),
      rules_(std::move(rules)),
      withoutLine_(kSides, std::vector<Word>(words)),
      covered_(static_cast<int>(Cover::building) + 1, std::vector<Word>(words)),
      plainGround_(words),
      straySides_(tileset.tiles.size()) {
  const Masks blank(rules_.size(), std::vector<Word>(words));
  having_.fill(blank);
  surrounding_.fill(blank);
  within_.fill(blank);
  for (int index = 0; index < tileset.count(); ++index) {
    const Tile& tile = tileset.tiles[index];
    include(covered_[static_cast<int>(tile.cover)], index);
    if (isSameGround(tile, tileset.tiles[tileset.background])) include(plainGround_, index);
    for (int slot = 0; slot < kMiddleSlot; ++slot) include(having_[slot][tile.terrains[slot]], index);
    for (int side = 0; side < kSides; ++side) {
      const TerrainIndex own = tile.terrains[side];
      if (!rules_[own].line) include(withoutLine_[side], index);
      if (!rules_[own].line && own != kUnsetTerrain && rules_[own].depth > 0 &&
          own != tile.terrains[kFirstCornerSlot + (side + 1) % kSides] &&
          own != tile.terrains[kFirstCornerSlot + (side + 2) % kSides])
        ++straySides_[index];
    }
    for (int corner = 0; corner < kSides; ++corner) {
      const TerrainIndex own = tile.terrains[kFirstCornerSlot + corner];
      for (std::size_t other = 0; other < rules_.size(); ++other) {
        if (isWithin(static_cast<TerrainIndex>(other), own)) include(surrounding_[corner][other], index);
        if (isWithin(own, static_cast<TerrainIndex>(other))) include(within_[corner][other], index);
      }
    }
  }
}

bool TerrainGuide::isWithin(TerrainIndex inner, TerrainIndex outer) const {
  if (rules_[outer].depth < 0) return false;
  while (rules_[inner].depth > rules_[outer].depth) inner = rules_[inner].parent;
  return inner == outer;
}

void TerrainGuide::narrow(const TileWish& wish, TileIndex old, Mask tiles) const {
  const Tile& before = tileset_.tiles[old];
  for (int corner = 0; corner < kSides; ++corner) {
    const TerrainIndex wanted = wish.terrains[kFirstCornerSlot + corner];
    const TerrainIndex reached = before.terrains[kFirstCornerSlot + corner];
    // What a stamp's surround has left here may stay, or the solver could not lead away from it.
    if (isWithin(wanted, reached)) {
      keepAmong(tiles, surrounding_[corner][wanted]);
      keepAmong(tiles, within_[corner][reached]);
    } else {
      keepAmongEither(tiles, surrounding_[corner][wanted], surrounding_[corner][reached]);
    }
  }
  for (int side = 0; side < kSides; ++side) {
    const TerrainIndex wanted = wish.terrains[side];
    if (wanted == before.terrains[side]) {
      keepAmong(tiles, having_[side][wanted]);
    } else {
      keepAmongEither(tiles, withoutLine_[side],
                      having_[side][wanted == kNoTerrain ? before.terrains[side] : wanted]);
    }
  }
  if (wish.cover == Cover::building) {
    keepAmong(tiles, plainGround_);
  } else {
    keepAmongEither(tiles, covered_[static_cast<int>(wish.cover)], covered_[static_cast<int>(Cover::none)]);
  }
}

int TerrainGuide::shortfall(const TileWish& wish, TileIndex tile) const {
  const Tile& own = tileset_.tiles[tile];
  int total = straySides_[tile];
  for (int slot = 0; slot < kMiddleSlot; ++slot) {
    const TerrainIndex wanted = wish.terrains[slot];
    const TerrainIndex given = own.terrains[slot];
    if (wanted == given) continue;
    if (slot < kFirstCornerSlot) {
      total += wanted != kNoTerrain || rules_[given].line ? 2 : 0;
    } else {
      total += 2 * (isWithin(wanted, given) ? rules_[wanted].depth - rules_[given].depth
                                            : rules_[wanted].depth + 1);
    }
  }
  return total + (wish.cover != Cover::building && own.cover != wish.cover ? 8 : 0);
}

}  // namespace mapgen::endless
