#pragma once

#include <optional>
#include <string>
#include <vector>

#include "endless/base/habitat.hpp"
#include "mapgen/map/map.hpp"

namespace mapgen::endless {

/// A tile's index in its tileset, and in the legend of the "tile" layer.
using TileIndex = std::uint16_t;
inline constexpr TileIndex kNoTile = 0xffff;
inline constexpr int kMaxTiles = 1024;
inline constexpr int kMaxImportance = 4;
inline constexpr int kMaxVariants = 64;

using TilePatch = Patch<TileIndex>;
/// A yes or no for each tile of a tileset.
using TileFlags = std::vector<Flag>;

/// A habitat that scales a tile's weight, and where on the tile it is judged.
struct Pull {
  int habitat = 0;
  int site = kMiddleSite;
};

/// One orientation of one kind of tile.
struct Tile {
  /// Its properties include "terrain", "road" and "building" where the tileset gives them.
  LegendEntry legend;
  std::vector<std::string> groups;  ///< further names that rules may call it by
  double weight = 1;                ///< 0 if only the refine stage places it
  std::vector<double> variants{1};
  std::vector<Pull> pulls;
  int turns = 0;               ///< clockwise quarter turns from the orientation whose front is south
  TileIndex turned = kNoTile;  ///< the same tile a quarter turn further, if the tileset has it
  bool passable = true;        ///< one can stand on it
  /// Bit c is set where corner c, clockwise from the north-west, is of a material that blocks, or that rivers
  /// are made of. Only our own format tells.
  std::uint8_t blockedCorners = 0;
  std::uint8_t riverCorners = 0;
};

enum class Facing : std::uint8_t { any, front, left, back, right, east, south, west, north };

/// What may lie beside some tiles, on top of what fits there.
struct Constraint {
  std::string id;
  TileFlags subjects;
  TileFlags banned;  ///< the neighbours that break it
  Facing facing = Facing::any;
  int importance = 0;  ///< 0 for a hard one; soft ones are relaxed from 1 upward

  bool hard() const { return importance == 0; }
};

/// A 3x3 neighbourhood in one orientation, and what replaces its middle.
struct Pattern {
  std::array<TileFlags, 9> cells;  ///< in rows from the top
  TileIndex replacement = 0;
};

struct RefineRule {
  std::string id;
  std::vector<Pattern> patterns;
  double chance = 1;
  Habitat habitat;
};

/// Tiles and their rules, from whichever format.
struct Tileset {
  std::string source;  ///< for messages
  std::vector<Tile> tiles;
  std::vector<Habitat> habitats;
  /// Whether b fits east of a, and south of a, at [a * count + b].
  std::array<std::vector<Flag>, 2> fitting;
  std::vector<Constraint> constraints;
  std::vector<RefineRule> refineRules;
  TileIndex background = kNoTile;  ///< if the tileset names one
  bool hasRoadTiles = false;       ///< it has tiles that lie only on the planned roads
  std::vector<std::string> warnings;
  std::vector<std::string> colours;  ///< of a Wang set; each is a group of the tiles that have it

  int count() const { return static_cast<int>(tiles.size()); }
  /// Whether b fits on that side of a, constraints apart.
  bool fits(TileIndex a, int side, TileIndex b) const {
    return (side < kWest ? fitting[side][a * count() + b] : fitting[side - kWest][b * count() + a]) != 0;
  }
  /// Whether b on that side of a breaks a constraint, on either tile's account.
  bool breaks(const Constraint& constraint, TileIndex a, int side, TileIndex b) const;
  /// The tile with this id, or kNoTile.
  TileIndex find(std::string_view id) const;
  std::vector<LegendEntry> legend() const;
};

/// The labels on a tile's sides and corners, by site. Neighbours fit where those that they share are equal.
using Sockets = std::array<int, kMiddleSite>;
Sockets turnedSockets(const Sockets& sockets);
void fitBySockets(Tileset& tileset, const std::vector<Sockets>& sockets);

/// A colour for a tile that has none, always the same for a name.
Colour colourOfName(std::string_view name);

/// Throws InputError for a tileset with no tile to place, or with too many.
void checkTileCount(const Tileset& tileset);

}  // namespace mapgen::endless
