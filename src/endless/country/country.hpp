#pragma once

#include <string>
#include <vector>

#include "endless/base/base_settings.hpp"
#include "endless/country/terrain_tree.hpp"

// How a tileset from Tiled draws a country: its seas and rivers, its roads, bridges and walls.
namespace mapgen::endless {

/// How a line such as a road is drawn.
enum class Laying : std::uint8_t {
  none,
  corners,  ///< its terrain is on the corners of its tiles, so its borders make it three tiles wide
  sides,    ///< its terrain is on the sides that it crosses
  cover,    ///< one tile lies on top of the ground
};

struct Country {
  Roles roles;
  TerrainTree tree;
  Laying road = Laying::none;
  Laying wall = Laying::none;
  Laying river = Laying::none;
  /// With `corners` a bridge is a causeway, and with `sides` the set has tiles of road over water.
  Laying bridge = Laying::none;
  bool seas = false;  ///< water lies where the land is low
  std::vector<Building> buildings;
  std::vector<std::string> leftOut;  ///< what the map lacks and why, in whole sentences

  /// How many tiles a line covers on each side of its course.
  int vergeOf(Role role, Laying laying) const {
    return laying == Laying::corners ? tree.depth(roles[role].terrain) : 0;
  }
  /// The terrains that are only found on the course of a line, and on sides.
  bool isLineOnSides(TerrainIndex terrain) const;
};

/// Works out how the roles can be drawn, and adds to the tileset what that takes: tiles that lie on top of
/// others, the background, and what blocks. The roles must have a ground. Throws InputError.
Country makeCountry(Tileset& tileset, const tiled::PaintedMap& source, Roles roles, int blockSide);

/// The preset's base, scaled to the tileset's roads and buildings and to a sample's regions, and without what
/// the tileset cannot draw.
BaseSettings baseFor(const Country& country, const Tileset& tileset, BaseSettings base);

/// Which colour or tile has each role.
Json rolesToJson(const Country& country);

// Tiles that are not part of the main Wang set lie on top of one that is, in a second layer.

/// Makes a new terrain of single tiles, or of a colour of another Wang set, which lies on the ground.
void addOverlayTerrain(Tileset& tileset, const tiled::PaintedMap& source, TerrainIndex ground,
                       RoleHolder& holder);

/// Adds the tiles of a road or a wall that covers the ground.
void addCover(Tileset& tileset, const tiled::PaintedMap& source, TerrainIndex ground,
              const std::vector<tiled::Cell>& cells, Cover cover);

/// Adds a bridge in each direction over the water, and over each shape of its banks. The first cell runs east
/// and west. The second runs north and south; without one, the first is turned.
void addBridges(Tileset& tileset, const tiled::PaintedMap& source, const TerrainTree& tree,
                TerrainIndex water, const std::vector<tiled::Cell>& cells);

}  // namespace mapgen::endless
