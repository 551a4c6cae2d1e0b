#include "endless/country/roles.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "endless/tilesets/tiled_tiles.hpp"

namespace mapgen::endless {
namespace {

/// The names that make each role plain. A wall is never guessed: in a dungeon's set it is no town's wall.
constexpr std::array<std::string_view, kRoleNames.size()> kTellingWords{
    "ground,grass,grassland,land,meadow,plains,desert,floor",
    "deep,deep water,deep sea,deep ocean,deepwater",
    "water,river,lake,shallows,sea,ocean",
    "road,roads,street,path,paths,trail",
    "bridge",
    "house,building",
    "",
    "sand,beach",
    "forest,woods,trees,jungle",
    "marsh,swamp",
    "field,fields,farmland,crops",
    "hills,hill",
    "mountain,mountains",
    "snow"};

std::string spacedLowerCase(std::string_view name) {
  std::string text = lowerCase(trimmed(name));
  std::ranges::replace_if(text, [](char letter) { return letter == '_' || letter == '-'; }, ' ');
  return text;
}

bool takesOnlyTiles(Role role) { return role == Role::building; }

/// Everything that has a name: terrains first, then the colours of other Wang sets, then classes of tiles.
std::vector<RoleHolder> namedParts(const Tileset& tileset, const tiled::PaintedMap& source) {
  std::vector<RoleHolder> parts;
  for (std::size_t index = 1; index < tileset.terrains.size(); ++index)
    parts.push_back({.name = tileset.terrains[index].name, .terrain = static_cast<TerrainIndex>(index)});
  for (int sheet = 0; sheet < std::ssize(source.tilesets); ++sheet) {
    for (const tiled::WangSet& set : source.tilesets[sheet].wangSets) {
      for (int colour = 1; colour <= std::ssize(set.colours); ++colour) {
        const std::string& name = set.colours[colour - 1].name;
        if (!name.empty() && terrainNamed(tileset, name) == kNoTerrain)
          parts.push_back({.name = name, .otherSet = &set, .sheet = sheet, .colour = colour});
      }
    }
  }
  for (int sheet = 0; sheet < std::ssize(source.tilesets); ++sheet) {
    for (const auto& entry : source.tilesets[sheet].tiles) {
      const std::string& type = entry.second.type;
      if (type.empty()) continue;
      auto part = std::ranges::find_if(
          parts, [&](const RoleHolder& other) { return !other.cells.empty() && other.name == type; });
      if (part == parts.end()) part = parts.insert(parts.end(), RoleHolder{.name = type});
      part->cells.push_back({sheet, entry.first});
    }
  }
  return parts;
}

/// Tiles by their numbers between commas: "12,13", or "props:12" with the name of a tileset.
std::vector<tiled::Cell> cellsNumbered(const Tileset& tileset, const tiled::PaintedMap& source,
                                       std::string_view list) {
  std::vector<tiled::Cell> cells;
  for (const std::string_view item : split(list, ',')) {
    const std::size_t colon = item.rfind(':');
    const bool named = colon != std::string_view::npos;
    const std::optional<int> id = parseInteger<int>(trimmed(named ? item.substr(colon + 1) : item));
    int sheet = named ? -1 : std::max(0, tileset.plainSheet);
    for (int index = 0; named && index < std::ssize(source.tilesets); ++index) {
      if (source.tilesets[index].name == trimmed(item.substr(0, colon))) sheet = index;
    }
    if (!id || *id < 0 || sheet < 0 || !source.tilesets[sheet].has(*id)) return {};
    cells.push_back({sheet, *id});
  }
  return cells;
}

RoleHolder holderNamed(const Tileset& tileset, const tiled::PaintedMap& source,
                       const std::vector<RoleHolder>& parts, Role role, const std::string& name) {
  std::vector<std::string> known;
  for (const RoleHolder& part : parts) {
    if (takesOnlyTiles(role) && part.cells.empty()) continue;
    if (spacedLowerCase(part.name) == spacedLowerCase(name)) return part;
    known.push_back(part.name);
  }
  if (std::vector<tiled::Cell> cells = cellsNumbered(tileset, source, name); !cells.empty())
    return {.name = "tile " + std::string(trimmed(name)), .cells = std::move(cells)};
  refuse("{}: roles.{}: it has no {} {}; {}", tileset.source, roleName(role),
         takesOnlyTiles(role) ? "class or tile number" : "colour, class or tile number", inQuotes(name),
         known.empty() ? "give the number that Tiled shows for a tile" : suggestName(name, known));
}

/// A tile that is plain ground stands for its whole terrain, unless it is a rare one such as a cactus.
void takeTerrainOfTile(const Tileset& tileset, RoleHolder& holder, TerrainIndex ground) {
  if (holder.cells.empty()) return;
  for (const Tile& tile : tileset.tiles) {
    const std::vector<LayerCell> cells = cellsOf(tile.legend);
    const TerrainIndex terrain = plainTerrainOf(tile);
    if (cells.empty() || cells.back().cell != holder.cells.front() || terrain == kNoTerrain ||
        tile.cover != Cover::none || plainTileOf(tileset, terrain) == kNoTile)
      continue;
    const Tile& commonest = tileset.tiles[plainTileOf(tileset, terrain)];
    const bool typical = 4 * tile.weight >= commonest.weight || (ground != kNoTerrain && terrain != ground);
    if (tile.family != commonest.family || !typical) continue;
    holder.terrain = terrain;
    holder.cells.clear();
    return;
  }
}

/// A whole name tells more than its last word, as in "Dirt road".
RoleHolder guessHolder(const Tileset& tileset, const std::vector<RoleHolder>& parts, const Roles& roles,
                       Role role) {
  const bool overlays =
      role == Role::water || role == Role::road || role == Role::bridge || role == Role::building;
  const auto isFree = [&](const RoleHolder& part) {
    const auto holdsIt = [&](const RoleHolder& other) {
      return other.name == part.name || (part.terrain != kNoTerrain && other.terrain == part.terrain);
    };
    if (std::ranges::any_of(roles.holders, holdsIt)) return false;
    if (part.terrain == kNoTerrain) return overlays && (!part.cells.empty() || !takesOnlyTiles(role));
    return !takesOnlyTiles(role) && tileset.terrains[part.terrain].amount > 0;
  };
  for (const bool whole : {true, false}) {
    for (const RoleHolder& part : parts) {
      const std::string name = spacedLowerCase(part.name);
      for (const std::string_view word : split(kTellingWords[static_cast<int>(role)], ',')) {
        const bool tells = whole ? name == word : name.ends_with(" " + std::string(word));
        if (!word.empty() && tells && isFree(part)) return part;
      }
    }
  }
  return {};
}

/// The commonest terrain of a sample, or else the one that meets most others. It has no role that rules it
/// out, if there is such a one.
TerrainIndex likeliestGround(const Tileset& tileset, const Roles& roles) {
  std::vector<std::set<TerrainIndex>> meets(tileset.terrains.size());
  for (const Tile& tile : tileset.tiles) {
    for (const TerrainIndex own : tile.terrains)
      meets[own].insert(tile.terrains.begin(), tile.terrains.end());
  }
  TerrainIndex best = kNoTerrain;
  std::tuple<bool, bool, double, bool> highest;
  for (std::size_t index = 0; index < meets.size(); ++index) {
    const auto terrain = static_cast<TerrainIndex>(index);
    if (plainTileOf(tileset, terrain) == kNoTile) continue;
    const std::optional<Role> role = roles.of(terrain);
    if (role && roles[*role].given) continue;
    const double score =
        tileset.sampleArea > 0 ? tileset.terrains[index].amount : static_cast<double>(meets[index].size());
    const std::tuple rank(!role || *role > Role::wall, tileset.tiles[plainTileOf(tileset, terrain)].passable,
                          score, !role || *role == Role::sand);
    if (best != kNoTerrain && rank <= highest) continue;
    best = terrain;
    highest = rank;
  }
  return best;
}

void refuseSharedTerrains(const Tileset& tileset, const Roles& roles) {
  for (std::size_t index = 0; index < kRoleNames.size(); ++index) {
    const RoleHolder& holder = roles.holders[index];
    const std::optional<Role> first = roles.of(holder.terrain);
    const auto role = static_cast<Role>(index);
    if (!first || *first == role || (role == Role::bridge && *first <= Role::road && *first != Role::water))
      continue;
    refuse("{}: {} cannot be both the {} and the {}; give one of the roles to another colour or tile",
           tileset.source, inQuotes(tileset.terrains[holder.terrain].name), roleName(*first), roleName(role));
  }
}

}  // namespace

std::optional<Role> Roles::of(TerrainIndex terrain) const {
  const int index = terrain == kNoTerrain ? -1 : indexIn(holders, terrain, &RoleHolder::terrain);
  return index < 0 ? std::nullopt : std::optional(static_cast<Role>(index));
}

bool Roles::isKeptForLines(TerrainIndex terrain) const {
  const std::optional<Role> role = of(terrain);
  return role == Role::road || role == Role::wall || role == Role::bridge;
}

TerrainIndex terrainNamed(const Tileset& tileset, std::string_view name) {
  for (std::size_t index = 1; index < tileset.terrains.size(); ++index) {
    if (spacedLowerCase(tileset.terrains[index].name) == spacedLowerCase(name))
      return static_cast<TerrainIndex>(index);
  }
  return kNoTerrain;
}

Roles findRoles(const Tileset& tileset, const tiled::PaintedMap& source, const Table<std::string>& given) {
  const std::vector<RoleHolder> parts = namedParts(tileset, source);
  const auto standsOnTop = [](Role role) { return role == Role::bridge || role == Role::building; };
  Roles roles;
  std::set<Role> settled;
  for (const auto& [key, name] : given) {
    const auto role = static_cast<Role>(indexIn(kRoleNames, key));
    settled.insert(role);
    if (name == kNoRole) continue;
    roles[role] = holderNamed(tileset, source, parts, role, name);
    roles[role].given = true;
    if (!standsOnTop(role)) takeTerrainOfTile(tileset, roles[role], kNoTerrain);
  }
  for (std::size_t index = 0; index < kRoleNames.size(); ++index) {
    const auto role = static_cast<Role>(index);
    if (settled.contains(role)) continue;
    RoleHolder guess = guessHolder(tileset, parts, roles, role);
    if (!standsOnTop(role)) takeTerrainOfTile(tileset, guess, kNoTerrain);
    const bool usable = role != Role::ground || plainTileOf(tileset, guess.terrain) != kNoTile;
    if (usable && !roles.of(guess.terrain)) roles[role] = std::move(guess);
  }
  if (!roles[Role::water] && !settled.contains(Role::water)) std::swap(roles[Role::water], roles[Role::deep]);
  RoleHolder& ground = roles[Role::ground];
  if (ground.given && plainTileOf(tileset, ground.terrain) == kNoTile) {
    refuse(
        "{}: roles.ground: {} is not a ground with a plain tile of its own; name one that can fill the map",
        tileset.source, inQuotes(ground.name));
  }
  if (!ground) {
    const TerrainIndex terrain = likeliestGround(tileset, roles);
    if (terrain == kNoTerrain) return roles;
    if (const std::optional<Role> other = roles.of(terrain)) roles[*other] = {};
    ground = {.name = tileset.terrains[terrain].name, .terrain = terrain};
  }
  for (std::size_t index = 1; index < kRoleNames.size(); ++index) {
    if (roles.holders[index].given && !standsOnTop(static_cast<Role>(index)))
      takeTerrainOfTile(tileset, roles.holders[index], ground.terrain);
  }
  refuseSharedTerrains(tileset, roles);
  return roles;
}

}  // namespace mapgen::endless
