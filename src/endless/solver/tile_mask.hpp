#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "endless/tilesets/tileset.hpp"

// Sets of tiles, one bit each, in as many words as their tileset needs.
namespace mapgen::endless {

using Word = std::uint64_t;
using Mask = std::span<Word>;
using ConstMask = std::span<const Word>;
inline constexpr int kMaxWords = kMaxTiles / 64;

/// `fixed` holds the tiles of stamps, with kNoTile between them, and may be empty.
inline bool isFixed(const TilePatch& fixed, Point at) {
  return fixed.area.contains(at) && fixed[at] != kNoTile;
}

inline void include(Mask mask, int tile) { mask[tile / 64] |= Word{1} << tile % 64; }
inline void exclude(Mask mask, int tile) { mask[tile / 64] &= ~(Word{1} << tile % 64); }
inline bool includes(ConstMask mask, int tile) { return (mask[tile / 64] >> tile % 64 & 1) != 0; }

inline int sizeOf(ConstMask mask) {
  int size = 0;
  // Spelled out, since std::popcount is a library call on the oldest x86-64.
  for (Word word : mask) {
    word -= word >> 1 & 0x5555555555555555;
    word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
    size += static_cast<int>(((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
  }
  return size;
}

inline bool overlap(ConstMask a, ConstMask b) {
  for (std::size_t word = 0; word < a.size(); ++word) {
    if ((a[word] & b[word]) != 0) return true;
  }
  return false;
}

/// Removes the tiles that are not allowed.
inline void keepAmong(Mask tiles, ConstMask allowed) {
  for (std::size_t word = 0; word < tiles.size(); ++word) tiles[word] &= allowed[word];
}

template <class Visit>
void forEachTile(ConstMask mask, Visit visit) {
  for (std::size_t word = 0; word < mask.size(); ++word) {
    for (Word rest = mask[word]; rest != 0; rest &= rest - 1) {
      visit(static_cast<TileIndex>(word * 64 + std::countr_zero(rest)));
    }
  }
}

template <class Test>
bool anyTile(ConstMask mask, Test test) {
  bool found = false;
  forEachTile(mask, [&](TileIndex tile) { found = found || test(tile); });
  return found;
}

}  // namespace mapgen::endless
