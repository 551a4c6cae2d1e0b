#pragma once

#include <string>
#include <vector>

#include "endless/country/country.hpp"
#include "mapgen/preset/file_source.hpp"

// The user's buildings: hand-made pieces that line the streets of towns.
namespace mapgen::endless {

inline constexpr std::string_view kBuildingRole = "building";
inline constexpr std::size_t kMaxBuildings = 64;
inline constexpr int kLargestBuildingSide = 24;

/// The side of a building that faces the street. The first four are in the order of the sides.
enum class Door : std::uint8_t { east, south, west, north, any };
inline constexpr std::array<std::string_view, 5> kDoorNames{"east", "south", "west", "north", "any"};

struct BuildingSettings {
  std::string file;
  double weight = 1;
  Door door = Door::south;
};

void describe(Fields& fields, BuildingSettings& settings);

/// Adds to the country the buildings in files, and those that are single tiles with that role; and to the
/// tileset, their tiles. Renames the files in the settings as the recipe records them, and returns their
/// records. Throws InputError.
std::vector<FileRecord> addBuildings(Country& country, Tileset& tileset, const tiled::PaintedMap& source,
                                     std::vector<BuildingSettings>& settings, FileSource& files);

}  // namespace mapgen::endless
