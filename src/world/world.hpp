#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "geometry/mesh.hpp"
#include "geometry/symmetry.hpp"
#include "growth/rules.hpp"
#include "mapgen/map/map.hpp"
#include "world/content/tile.hpp"

// What each of the seven stages decides. Positions and areas are in tile widths, as on the Grid.
namespace mapgen::world {

enum class Stage : std::uint8_t { points, plates, landmasses, islands, hexes, tiles, fairness };
inline constexpr std::array<std::string_view, 7> kStageNames{"points", "plates", "landmasses", "islands",
                                                             "hexes",  "tiles",  "fairness"};

/// What all the stages work within; it follows from the settings alone.
struct Frame {
  Grid grid;
  Space space;
  Symmetry symmetry;
  int players = 0;
  /// The map's linear size relative to a standard one. Geography is measured in it.
  double scale = 1;
  /// From 0 to 1, how far the land is tempered for many players, so that none has all of their share in one
  /// desert, jungle, cape or range.
  double crowding = 0;
  /// What ranges and woods are measured in. It is `scale`, but in a crowd it follows a player's share.
  double localScale = 1;
  /// All the tiles, or those of a symmetry's central figure. Shares of the map are shares of these.
  int tilesInPlay = 0;

  double areaInPlay() const { return tilesInPlay * grid.tileArea(); }
};

struct Layout;

struct Points {
  Mesh coarse;  ///< for plates
  Mesh fine;    ///< for land
};

using PlateId = Id<struct PlateTag>;

struct Plate {
  CellId seed;      ///< on the coarse mesh; the plate turns about it
  Vec2 velocity;    ///< of length 0 to 1
  double spin = 0;  ///< clockwise, in velocity for each tile from the seed
};

/// One side of a coarse cell where two plates meet.
struct BoundaryStretch {
  Vec2 from;
  Vec2 to;
  std::array<PlateId, 2> plates;
  double collision = 0;  ///< -1 (parting fast) to 1 (colliding fast)
  double slide = 0;      ///< 0 to 1
};

using growth::Stress;

struct Plates {
  IdVector<PlateId, Plate> plates;
  PerCell<PlateId> ofCoarseCell;
  // The rest follows from the above.
  std::vector<BoundaryStretch> boundaries;
  PerCell<PlateId> ofFineCell;
  PerCell<Stress> stress;         ///< on the fine mesh
  growth::CellOrbits fineOrbits;  ///< The stress needs them first, and the land grows by them too.
};

using ContinentId = Id<struct ContinentTag>;

/// One body of land as it grew: a primary continent, or an island.
struct Continent {
  CellId seed;
  Region region = Region::homelands;
  bool island = false;
  int players = 0;
  /// The lowest of the continents that are meant to form one landmass with this one.
  ContinentId landmass;
  double area = 0;  ///< meant to remain after erosion
  int waters = 0;   ///< deep ocean parts it from all land of other waters; see settlement.hpp
};

/// Land on the fine mesh.
struct Land {
  IdVector<ContinentId, Continent> continents;
  PerCell<ContinentId> ofCell;  ///< none at sea
};

// What a layout needs of a cell, unless the cell lies in one of its seas.
inline constexpr std::int16_t kOpenCell = -1;
inline constexpr std::int16_t kFirmCell = -2;  ///< the sea may not erode it
inline constexpr std::int16_t kNeckCell = -3;  ///< nor may mountains close it

struct Landmasses {
  Land land;
  /// One of the above, or a sea's index among the rows that are not lands. Empty if all cells are open.
  PerCell<std::int16_t> reserved{};
  Json layout{};  ///< the rows that the seed drew; null where a picture gave the land
};

/// What mountain building adds to the height of the land, in metres.
struct Upland {
  std::int16_t plateau = 0;  ///< level ground
  std::int16_t folds = 0;    ///< ridges: foothills, worn ranges, and the crests beneath the peaks
};

struct Islands {
  Land land;  ///< the continents and then the islands, after erosion
  PerCell<Flag> eroded;
  PerCell<Relief> relief;  ///< flat, mountain or volcano
  PerCell<Upland> upland;
};

enum class Surface : std::uint8_t { ocean, coast, lake, land };

struct Hex {
  CellId cell;  ///< the fine cell under its centre
  ContinentId continent;
  Surface surface = Surface::ocean;
  Relief relief = Relief::flat;  ///< hills only in the passes
  Region region = Region::none;
  Upland upland{};  ///< of its cell
};

struct Hexes {
  PerTile<Hex> hexes;
};

struct Tiles {
  PerTile<Tile> tiles;
  Scenery scenery;
  PerTile<std::int32_t> zone;  ///< indexes scenery.zones; empty where there is no scenery
};

struct Fairness {
  Tiles repaired;
  std::vector<Start> starts;
  std::vector<Site> sites;
  Report report;
};

/// The results of the stages that have run; the others are empty.
struct World {
  Frame frame;
  Points points;
  Plates plates;
  Landmasses landmasses;
  Islands islands;
  Hexes hexes;
  Tiles tiles;
  Fairness fairness;
};

}  // namespace mapgen::world
