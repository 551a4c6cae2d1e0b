#pragma once

#include <array>
#include <string>
#include <vector>

#include "preset/fields.hpp"
#include "world/tile.hpp"

// What a game's tiles are, and what they are worth: the tables in a preset's "tiles" section.
namespace mapgen::world {

struct Yields {
  int food = 0;
  int production = 0;
  int trade = 0;
};

/// What every row of every table has.
struct TileType {
  std::string id;
  std::string name;
  Colour colour = rgb(0x808080);
  std::string symbol;
  std::string rule;
  Yields yields;
  bool replacesYields =
      false;  ///< of the rows beneath it (terrain, relief, feature, resource), or adds to them
  double bonusWeight = 0;
  bool passable = true;
};

/// Names of rows from another table. With no names, it allows all.
struct RowFilter {
  std::vector<std::string> names;
  std::vector<Flag> allowed;  ///< by row + 1, so that "none" comes first

  bool allows(int row) const { return allowed.empty() || allowed[row + 1] != 0; }
};

enum class WaterNeed : std::uint8_t { any, river, noRiver, freshWater, noFreshWater, seaside, inland };

/// Where a feature or resource may stand.
struct Habitat {
  RowFilter terrains;
  RowFilter reliefs;
  RowFilter features;  ///< resources only; "none" stands for a bare tile
  Interval temperature{-100, 100};
  Interval rainfall{0, 100000};
  Interval elevation{-20000, 20000};
  WaterNeed water = WaterNeed::any;
  Region region = Region::none;  ///< only there, if any

  bool suits(const Tile& tile) const;
};

struct TerrainType : TileType {
  bool water = false;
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

/// The first row that matches a land tile's climate gives its terrain.
struct BiomeRow {
  std::string terrainName;
  TerrainId terrain;
  Interval temperature{-100, 100};
  Interval rainfall{0, 100000};
};

struct Tables {
  std::vector<TerrainType> terrains;
  std::vector<TileType> reliefs;  ///< in the order of Relief
  std::vector<FeatureType> features;
  std::vector<ResourceType> resources;
  std::vector<BiomeRow> biomes;
  Yields riverYields{0, 0, 1};
  double foodWeight = 1;
  double productionWeight = 1;
  double tradeWeight = 0.5;
  TerrainId ocean;
  TerrainId coast;
  TerrainId lake;

  const TerrainType& operator[](TerrainId id) const { return terrains[id.index()]; }
  const TileType& operator[](Relief relief) const { return reliefs[static_cast<int>(relief)]; }
  const FeatureType& operator[](FeatureId id) const { return features[id.index()]; }
  const ResourceType& operator[](ResourceId id) const { return resources[id.index()]; }

  bool isWater(const Tile& tile) const { return (*this)[tile.terrain].water; }
  bool isPassable(const Tile& tile) const;
  Yields yieldsOf(const Tile& tile) const;
  /// In ten-thousandths, as the "weight" layer holds it.
  std::int32_t scaledWeightOf(const Tile& tile) const;
  double weightOf(const Tile& tile) const { return scaledWeightOf(tile) / 1e4; }
};

void describe(Fields& fields, Tables& tables);

template <class Rows>
std::vector<std::string> idsOf(const Rows& rows) {
  std::vector<std::string> ids;
  ids.reserve(rows.size());
  for (const auto& row : rows) ids.push_back(row.id);
  return ids;
}

}  // namespace mapgen::world
