#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/random.hpp"
#include "mapgen/preset/file_source.hpp"
#include "obstacles/catalogue.hpp"
#include "obstacles/walls.hpp"
#include "world/6_tiles/enclosures.hpp"
#include "world/content/tables.hpp"
#include "world/world.hpp"

// The zones and obstacles of a world: the last part of the tiles stage.
namespace mapgen::world {

struct ScenerySettings {
  obstacles::Settings sets;
  std::vector<std::string> woods;  ///< features
  bool block = false;
  double homeShare = 0;
  obstacles::WallSettings walls;
  std::shared_ptr<const obstacles::Catalogue> catalogue;  ///< filled by openScenery
};

/// The "tiles.scenery" section. The tables are read before it.
void describe(Fields& fields, ScenerySettings& settings, const Tables& tables);

/// Loads the sets, once for all seeds, and renames their files as the recipe records them. Throws InputError.
std::vector<FileRecord> openScenery(ScenerySettings& settings, FileSource& files);

/// Where obstacles block, divides the land into enclosures and gives each a single terrain, before features
/// and resources are placed on it. Otherwise it changes nothing, and the result is empty.
Enclosures encloseLand(const Frame& frame, const ScenerySettings& settings, const Tables& tables,
                       PerTile<Tile>& tiles, Stream stream);

/// Fills the zones, the obstacles and each tile's `blocked`.
void placeScenery(const Frame& frame, const ScenerySettings& settings, const Tables& tables,
                  const Enclosures& enclosures, Tiles& tiles, Stream stream);

}  // namespace mapgen::world
