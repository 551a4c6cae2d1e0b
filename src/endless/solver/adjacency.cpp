#include "endless/solver/adjacency.hpp"

#include <algorithm>

namespace mapgen::endless {
namespace {

int wordsFor(int tiles) {
  for (const int words : {1, 3, 5, 6}) {
    if (tiles <= words * 64) return words;
  }
  return kMaxWords;
}

bool permitted(const Tileset& tileset, int leastImportance, TileIndex a, int side, TileIndex b) {
  return tileset.fits(a, side, b) && std::ranges::none_of(tileset.constraints, [&](const Constraint& rule) {
           return (rule.hard() || rule.importance >= leastImportance) && tileset.breaks(rule, a, side, b);
         });
}

}  // namespace

Adjacency::Adjacency(const Tileset& tileset)
    : words_(wordsFor(tileset.count())), chunks_((tileset.count() - 1) / chunkBits(words_) + 1) {
  for (int importance = 1; importance <= kMaxImportance; ++importance) {
    const auto isAtIt = [&](const Constraint& rule) { return rule.importance == importance; };
    if (std::ranges::none_of(tileset.constraints, isAtIt)) continue;
    addLevel(tileset, importance, false);
    ++hardLevel_;
  }
  addLevel(tileset, kMaxImportance + 1, false);
  addLevel(tileset, 0, true);
  findPlaceable(tileset);
}

void Adjacency::addLevel(const Tileset& tileset, int leastImportance, bool unconstrained) {
  const int bits = chunkBits(words_);

  const std::size_t rowWords = static_cast<std::size_t>(kSides) * words_;
  std::vector<Word>& table = supports_.emplace_back((chunks_ << bits) * rowWords);
  const auto row = [&](int chunk, int value) {
    return Mask(table).subspan((chunk << bits | value) * rowWords, rowWords);
  };
  for (int a = 0; a < tileset.count(); ++a) {
    for (int side = 0; side < kSides; ++side) {
      const Mask mask = row(a / bits, 1 << a % bits).subspan(side * words_, words_);
      for (int b = 0; b < tileset.count(); ++b) {
        if (unconstrained || permitted(tileset, leastImportance, a, side, b)) include(mask, b);
      }
    }
  }
  for (int chunk = 0; chunk < chunks_; ++chunk) {
    for (int value = 1; value < 1 << bits; ++value) {
      const int lowest = value & -value;
      for (std::size_t word = 0; word < rowWords; ++word) {
        row(chunk, value)[word] = row(chunk, lowest)[word] | row(chunk, value ^ lowest)[word];
      }
    }
  }
}

void Adjacency::findPlaceable(const Tileset& tileset) {
  std::vector<Word> weighted(words_);
  for (int tile = 0; tile < tileset.count(); ++tile) {
    if (tileset.tiles[tile].weight > 0) include(weighted, tile);
  }
  placeable_ = weighted;
  for (int before = 0; before != sizeOf(placeable_);) {
    before = sizeOf(placeable_);
    forEachTile(placeable_, [&](TileIndex tile) {
      for (int side = 0; side < kSides; ++side) {
        if (!overlap(beside(hardLevel_, tile, side), placeable_)) exclude(placeable_, tile);
      }
    });
  }
  // Where nothing fits, violations are certain, and the author is better served by seeing every tile tried.
  if (sizeOf(placeable_) == 0) placeable_ = weighted;
}

}  // namespace mapgen::endless
