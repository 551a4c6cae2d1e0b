#pragma once

#include "endless/tilesets/tileset.hpp"
#include "mapgen/preset/file_source.hpp"

namespace mapgen::endless {

inline constexpr std::string_view kStampRole = "stamp";
inline constexpr int kLargestStampSide = 256;
/// In a stamp's variants: the world's own choice.
inline constexpr std::uint8_t kAnyVariant = 0xff;

/// A hand-made piece of the world. Its holes, which are kNoTile, are left to the solver.
struct Stamp {
  std::string source;  ///< for messages
  TilePatch tiles;
  VariantPatch variants;
};

/// Reads a Tiled map, an endless map.json, or {"rows": ["grass, house 0, *", ...]}, and puts its north-west
/// tile at `corner`. Throws InputError.
Stamp readStamp(const InputFile& file, Point corner, const Tileset& tileset, FileSource& files);

}  // namespace mapgen::endless
