#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "endless/tilesets/tileset.hpp"
#include "formats/tiled/files/painted_map.hpp"

// Which of the user's colours or tiles is the ground, the water, the road and so on.
namespace mapgen::endless {

enum class Role : std::uint8_t {
  ground,
  deep,
  water,
  road,
  bridge,
  building,
  wall,
  sand,
  forest,
  marsh,
  field,
  hills,
  mountain,
  snow
};
inline constexpr std::array<std::string_view, 14> kRoleNames{
    "ground", "deep",   "water", "road",  "bridge", "building", "wall",
    "sand",   "forest", "marsh", "field", "hills",  "mountain", "snow"};
constexpr std::string_view roleName(Role role) { return kRoleNames[static_cast<int>(role)]; }

/// As the name of a role's tiles: leave the role out, whatever the names in the tileset suggest.
inline constexpr std::string_view kNoRole = "none";

/// What has a role: a terrain, a colour of another Wang set, or single tiles.
struct RoleHolder {
  std::string name;
  bool given = false;  ///< by the user, and not guessed from its name
  TerrainIndex terrain = kNoTerrain;
  std::vector<tiled::Cell> cells;
  const tiled::WangSet* otherSet = nullptr;
  int sheet = 0;   ///< of the other set
  int colour = 0;  ///< in the other set

  explicit operator bool() const { return !name.empty(); }
};

struct Roles {
  std::array<RoleHolder, kRoleNames.size()> holders;

  RoleHolder& operator[](Role role) { return holders[static_cast<int>(role)]; }
  const RoleHolder& operator[](Role role) const { return holders[static_cast<int>(role)]; }
  /// Whether a terrain has this role.
  bool is(TerrainIndex terrain, Role role) const { return (*this)[role].terrain == terrain; }
  std::optional<Role> of(TerrainIndex terrain) const;
  /// The terrain of a road, bridge or wall forms no regions, or nobody could tell where the road is.
  bool isKeptForLines(TerrainIndex terrain) const;
};

/// The terrain with a name, in any case, or kNoTerrain.
TerrainIndex terrainNamed(const Tileset& tileset, std::string_view name);

/// Finds what a preset's `roles` name, and guesses the others from the names of colours and classes. The
/// ground is empty only if no terrain has a tile of its own. Throws InputError.
Roles findRoles(const Tileset& tileset, const tiled::PaintedMap& source, const Table<std::string>& given);

}  // namespace mapgen::endless
