#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "core/ranges.hpp"
#include "world/content/by_yield.hpp"
#include "world/content/habitat.hpp"

// What a game's tiles are, and what they are worth: the tables in a preset's "tiles" section.
namespace mapgen::world {

/// What every row of every table has.
struct TileType {
  std::string id;
  std::string name;
  Colour colour = rgb(0x808080);
  std::string symbol;
  std::string rule;
  ByYield yields;
  bool replacesYields = false;  ///< of the rows beneath it, or adds to them
  double bonusWeight = 0;
  bool passable = true;
};

struct TerrainType : TileType {
  bool water = false;
  std::string like;      ///< another name that habitats and biomes may call it by
  bool builtIn = false;  ///< and not the user's own
};

struct FeatureType : TileType {
  Habitat habitat;
  double cover = 0.5;     ///< the share of its habitat that it takes
  double patchTiles = 5;  ///< the width of its patches; 0 for lone tiles that never touch
  bool wonder = false;    ///< one of a kind
};

enum class ResourceClass : std::uint8_t { bonus, strategic, luxury };
inline constexpr std::array<std::string_view, 3> kResourceClassNames{"bonus", "strategic", "luxury"};

struct ResourceType : TileType {
  Habitat habitat;
  ResourceClass resourceClass = ResourceClass::bonus;
  double frequency = 0.04;  ///< the share of its habitat that it takes
  int spacing = 3;          ///< the least steps between two of its kind
  int minimumPerRegion = 0;
};

/// Each row in turn takes its share of the land that is left in its habitat.
struct BiomeRow {
  std::string terrainName;
  TerrainId terrain;
  Habitat habitat;
  double cover = 1;
  double patchTiles = 5;
};

enum class RiverCourse : std::uint8_t { tiles, edges };
inline constexpr std::array<std::string_view, 2> kRiverCourseNames{"tiles", "edges"};

/// A row of the preset's layout, with its copies, as habitats and layers know it.
struct LayoutPlace {
  std::string id;
  std::string name;  ///< empty unless the row has one
  std::string_view kind;
};

struct Tables {
  std::vector<std::string> regions{kRegionNames.begin(), kRegionNames.end()};
  std::vector<LayoutPlace> layoutPlaces;
  std::vector<YieldType> yields = defaultYields();
  std::vector<TerrainType> terrains;
  std::vector<TileType> reliefs;  ///< in the order of Relief
  std::vector<FeatureType> features;
  std::vector<ResourceType> resources;
  std::vector<BiomeRow> biomes;
  RiverCourse rivers = RiverCourse::tiles;
  ByYield riverYields;
  /// What became of built-in rows that named a terrain, feature or yield which the user has taken away, and
  /// which yields no row gives.
  std::vector<std::string> warnings;
  TerrainId ocean;
  TerrainId coast;
  TerrainId lake;

  const TerrainType& operator[](TerrainId id) const { return terrains[id.index()]; }
  const TileType& operator[](Relief relief) const { return reliefs[static_cast<int>(relief)]; }
  const FeatureType& operator[](FeatureId id) const { return features[id.index()]; }
  const ResourceType& operator[](ResourceId id) const { return resources[id.index()]; }

  IdRange<TerrainId> terrainIds() const { return IdRange<TerrainId>(static_cast<int>(terrains.size())); }
  IdRange<FeatureId> featureIds() const { return IdRange<FeatureId>(static_cast<int>(features.size())); }
  /// The first terrain of the land that a feature may lie on, or none.
  TerrainId firstLandFor(const FeatureType& feature) const;
  /// Its index, or -1.
  int findLayoutPlace(std::string_view id) const { return indexIn(layoutPlaces, id, &LayoutPlace::id); }

  bool isWater(const Tile& tile) const { return (*this)[tile.terrain].water; }
  bool isWonder(const Tile& tile) const { return tile.feature.valid() && (*this)[tile.feature].wonder; }
  bool isPassable(const Tile& tile) const;
  /// Water that no ice or the like has closed.
  bool isSailable(const Tile& tile) const;
  /// Its habitat suits the tile, and unless it names reliefs, someone can walk or sail there.
  bool canHold(const Tile& tile, ResourceId resource) const;
  int yieldCount() const { return static_cast<int>(yields.size()); }
  /// `yield` indexes `yields`.
  int yieldOf(const Tile& tile, int yield) const;
  /// What a row's yields and its own weight add up to.
  double weightOf(const TileType& type) const;
  /// In ten-thousandths, as the "weight" layer holds it.
  std::int32_t scaledWeightOf(const Tile& tile) const;
  double weightOf(const Tile& tile) const { return scaledWeightOf(tile) / 1e4; }
};

void describe(Fields& fields, Tables& tables);

}  // namespace mapgen::world
