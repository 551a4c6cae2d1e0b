#pragma once

#include "endless/solver/background.hpp"

namespace mapgen::endless {

inline constexpr std::string_view kNoBackground =
    "no pattern of up to 6x6 of these tiles covers the plane, so maps may have violations; add a tile that "
    "fits beside itself";

struct UnplaceableTile {
  TileIndex tile = 0;
  std::string reason;
};

/// The tiles that can appear in no map, each with the reason, for a tileset's author.
std::vector<UnplaceableTile> findUnplaceable(const Tileset& tileset, const Adjacency& adjacency,
                                             const Background& background, int blockSide,
                                             int most = kMaxTiles);

/// Throws RuleError for a large tileset that has no background and cannot fill even a small trial block. To
/// fill its maps with as few violations as possible would take minutes.
void refuseIfUnsolvable(const Tileset& tileset, const Adjacency& adjacency, const Background& background);

/// Adds a warning to the tileset if some colours of its Wang set can appear in no map.
void warnOfAbsentColours(Tileset& tileset, const Adjacency& adjacency, const Background& background,
                         int blockSide);

/// Adds a warning to a sample's tileset if some of its painted tiles can appear in no map.
void warnOfAbsentTiles(Tileset& tileset, const Adjacency& adjacency, const Background& background,
                       int blockSide);

/// "a, b, c and 4 more", for a message.
std::string firstFewOf(const std::vector<std::string>& names, std::size_t most = 8,
                       std::string_view separator = ", ");

}  // namespace mapgen::endless
