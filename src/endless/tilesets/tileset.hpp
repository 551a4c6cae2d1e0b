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
/// A sample leaves room for this many tiles, for its bridges and buildings.
inline constexpr int kTilesForRoles = 96;
inline constexpr int kMaxImportance = 4;
inline constexpr int kMaxVariants = 64;

using TilePatch = Patch<TileIndex>;
using VariantPatch = Patch<std::uint8_t>;
/// A yes or no for each tile of a tileset.
using TileFlags = std::vector<Flag>;

/// Links a tile to a habitat that scales its weight, and says at which of its slots the habitat is tested.
struct HabitatLink {
  int habitat = 0;
  int slot = kMiddleSlot;
};

/// A kind of ground in the user's art: a colour of a Wang set, or a ground that was found in a sample.
struct Terrain {
  std::string name;
  double amount = 1;           ///< a colour's probability, or the share of a sample that it covers
  std::optional<bool> blocks;  ///< if its colour has a property that says so
};

/// An index into Tileset::terrains. The first one is a Wang set's unset colour.
using TerrainIndex = std::uint8_t;
inline constexpr TerrainIndex kUnsetTerrain = 0;
inline constexpr TerrainIndex kNoTerrain = 0xff;
/// Leaves room for the terrains that roles add.
inline constexpr std::size_t kMostTerrains = 200;
/// The share that a role gets in a sample's maps if none of it was painted.
inline constexpr double kShareOfUnpainted = 0.1;
/// The shapes of a border between two terrains: four sides, four outer corners and four inner ones.
inline constexpr int kBorderShapes = 12;
/// The terrains on a tile's sides and corners, by slot.
using TileTerrains = std::array<TerrainIndex, kMiddleSlot>;

/// What lies on top of a tile's terrains.
enum class Cover : std::uint8_t { none, road, wall, bridgeEastWest, bridgeNorthSouth, object, building };

/// One orientation of one kind of tile.
struct Tile {
  /// Its properties include "terrain", "road" and "building" where the tileset gives them.
  LegendEntry legend;
  std::vector<std::string> groups;  ///< further names that rules may call it by
  double weight = 1;                ///< 0 if only the refine stage places it
  std::vector<double> variants{1};
  std::vector<HabitatLink> habitatLinks;
  int turns = 0;               ///< clockwise quarter turns from the orientation whose front is south
  TileIndex turned = kNoTile;  ///< the same tile a quarter turn further, if the tileset has it
  bool passable = true;        ///< one can stand on it
  /// Bit c is set where corner c, clockwise from the north-west, is of a material that blocks, or that rivers
  /// are made of. Only our own format tells.
  std::uint8_t blockedCorners = 0;
  std::uint8_t riverCorners = 0;

  // The rest is only known of tiles from Tiled.
  TileTerrains terrains{};
  Cover cover = Cover::none;
  /// Tiles of one family can take each other's places. This is the one that stands for them all.
  TileIndex family = kNoTile;
  int painted = 0;              ///< how often a sample has it as ground
  bool fitsByTerrain = false;   ///< it fits every such tile whose terrains agree with its own
  bool statesBlocking = false;  ///< the tileset says whether it blocks, so its role does not decide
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

inline constexpr int kLargestObject = 12;

/// Something that stands on the ground of a sample, such as a tree or a pier.
struct SampleObject {
  TilePatch tiles;     ///< from 0,0, with kNoTile where it has no part
  TilePatch ground;    ///< what it needs below it and in the ring around it; kNoTile for anything
  double density = 0;  ///< how many were painted, for each tile of the sample
  double chance = 0;   ///< that one is placed where the ground suits it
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

  std::vector<Terrain> terrains;  ///< empty unless the tiles are from Tiled
  std::vector<SampleObject> objects;
  int sampleArea = 0;         ///< the tiles painted in the sample that it was learnt from, or 0
  bool thickBorders = false;  ///< many of that sample's borders are more than one tile thick
  int plainSheet = 0;         ///< the Tiled tileset whose tiles go by their bare numbers in ids, or -1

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

/// The labels on a tile's sides and corners, by slot. Neighbours fit where those that they share are equal.
using Sockets = std::array<int, kMiddleSlot>;
Sockets turnedSockets(const Sockets& sockets);
/// Whether b fits east of a, or south of it.
template <class Labels>
bool socketsFit(const Labels& a, int side, const Labels& b) {
  const auto corner = [](const Labels& own, int index) { return own[kFirstCornerSlot + index % kSides]; };
  return a[side] == b[oppositeSide(side)] && corner(a, side + 1) == corner(b, side) &&
         corner(a, side + 2) == corner(b, side + 3);
}
void fitBySockets(Tileset& tileset, const std::vector<Sockets>& sockets);

/// Lets each tile fit wherever its family does, including tiles that were added since the others were fitted.
void fitAsFamilies(Tileset& tileset);

void fillCorners(Tile& tile, TerrainIndex terrain);
/// The one terrain that a tile has, or kNoTerrain if it has several.
TerrainIndex plainTerrainOf(const Tile& tile);
/// The terrain at most of its corners; of equals, the first.
TerrainIndex mainTerrainOf(const Tile& tile);
/// The commonest tile that has only this terrain and nothing on it, or kNoTile.
TileIndex plainTileOf(const Tileset& tileset, TerrainIndex terrain);
/// By terrain: its share of the corners of some tiles.
std::vector<double> terrainShares(const Tileset& tileset, const TilePatch& tiles);
/// Whether two tiles are variants of one piece of ground.
inline bool isSameGround(const Tile& a, const Tile& b) {
  return a.family == b.family && a.terrains == b.terrains && a.cover == b.cover;
}

/// A colour for a tile that has none, always the same for a name.
Colour colourOfName(std::string_view name);

/// Throws InputError for a tileset with no tile to place, or with too many.
void checkTileCount(const Tileset& tileset);

}  // namespace mapgen::endless
