#pragma once

#include "endless/tilesets/tileset.hpp"
#include "obstacles/catalogue.hpp"
#include "obstacles/placement_area.hpp"

namespace mapgen::endless {

/// The lists name terrains, tiles or groups of tiles.
struct ScenerySettings {
  obstacles::Settings sets;
  bool imported = false;
  bool block = false;
  std::vector<std::string> woods;
  std::vector<std::string> peaks;
  std::vector<std::string> hills;
  std::vector<std::string> bare;
  std::vector<std::string> thin;
};

void describe(Fields& fields, ScenerySettings& settings);

/// What each tile of a tileset means for scenery.
class SceneryRules {
 public:
  struct Ground {
    int terrain = -1;  ///< equal on the tiles that may share a zone; -1 on those that have none
    obstacles::BiomeTerrainId biomeTerrain;
    obstacles::Spot spot = obstacles::Spot::closed;
    bool water = false;
    bool thin = false;  ///< no obstacle on it blocks
  };

  /// Loads the sets, and renames their files in the settings as the recipe records them. Throws InputError.
  SceneryRules(ScenerySettings& settings, const Tileset& tileset, bool tilesetIsImported, FileSource& files);

  /// Whether any tile has a zone.
  bool active() const { return active_; }
  bool blocks() const { return active_ && block_; }
  const obstacles::Catalogue& catalogue() const { return catalogue_; }
  const Ground& groundOf(TileIndex tile) const { return grounds_[tile]; }

 private:
  obstacles::Catalogue catalogue_;
  std::vector<Ground> grounds_;
  bool active_ = false;
  bool block_;
};

}  // namespace mapgen::endless
