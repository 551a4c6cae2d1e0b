#pragma once

#include <string>
#include <vector>

#include "obstacles/obstacle_set.hpp"
#include "preset/fields.hpp"

namespace mapgen::obstacles {

/// Stands for our own sets in a list of biome files.
inline constexpr std::string_view kBuiltInBiomes = "builtin";
/// Stands for no terrain in the mapping, and for no faction.
inline constexpr std::string_view kNone = "none";

struct Faction {
  std::string id{kNone};
  Alignment alignment = Alignment::none;
  double weight = 1;
  std::vector<std::string> home;
  double homeWeight = 4;
};

/// The chance that a tile of each sort starts an obstacle.
struct Cover {
  double peaks = 1;
  double woods = 1;
  double large = 0.015;
  double small = 0.14;
  double water = 0.03;
};

struct Settings {
  bool enabled = true;
  std::vector<std::string> biomes{std::string(kBuiltInBiomes)};
  std::vector<std::string> objects;
  Table<std::string> terrains;  ///< from the map's ids to those of biome files
  Level level = Level::surface;
  std::vector<std::string> underground{"subterra"};
  std::vector<Faction> factions;
  int zoneTiles = 220;
  int enoughSets = 9;
  double otherChance = 0.25;
  Cover cover;
};

/// What the "scenery" sections of worlds and endless maps share.
void describe(Fields& fields, Settings& settings);

/// The terrain, as biome files name it, that one of the map's ids is mapped to; empty if it is not listed.
std::string mappedTerrain(const Settings& settings, std::string_view id);

}  // namespace mapgen::obstacles
