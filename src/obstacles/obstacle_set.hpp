#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/text.hpp"
#include "mapgen/geometry/grid.hpp"
#include "obstacles/looks.hpp"
#include "obstacles/object_type.hpp"

namespace mapgen::obstacles {

enum class Level : std::uint8_t { surface, underground };
inline constexpr std::array<std::string_view, 2> kLevelNames{"surface", "underground"};

enum class Alignment : std::uint8_t { good, evil, neutral, none };
inline constexpr std::array<std::string_view, 4> kAlignmentNames{"good", "evil", "neutral", "none"};

/// The terrains of VCMI itself. A preset may map its own to those of a mod too.
inline constexpr std::array<std::string_view, 9> kVcmiTerrains{"grass", "dirt",     "sand", "snow", "swamp",
                                                               "rough", "subterra", "lava", "water"};

/// The tiles that a template covers, as offsets from its anchor: axial on hexes, plain on squares.
struct Mask {
  std::vector<Coord> offsets;  ///< never empty
  bool solid = true;           ///< false where no cell blocks; it then stands on its anchor alone
};

struct Template {
  std::string id;
  Mask mask;
};

/// Obstacles that look right together: one biome, in VCMI's words. An empty filter allows all.
struct ObstacleSet {
  std::string id;  ///< unique among all the files that were read
  ObjectType type = ObjectType::other;
  std::vector<std::string> terrains;
  std::vector<Level> levels;
  std::vector<std::string> factions;
  std::vector<Alignment> alignments;
  std::vector<Template> templates;
  Look look;
};

/// An id as we compare it: "core:Grass" is "grass".
inline std::string plainId(std::string_view id) { return lowerCase(trimmed(id.substr(id.rfind(':') + 1))); }

}  // namespace mapgen::obstacles
