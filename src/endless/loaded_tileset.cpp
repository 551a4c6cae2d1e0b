#include "endless/loaded_tileset.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "endless/samples/sample.hpp"
#include "endless/solver/background.hpp"
#include "endless/tilesets/own_format.hpp"
#include "endless/tilesets/tileset_file.hpp"
#include "formats/tiled/files/painted_map.hpp"

namespace mapgen::endless {
namespace {

/// Why the terrains of a file cannot be planned; empty if they can.
std::string reasonNotToPlan(const EndlessSettings& settings) {
  if (!settings.collapse.planned && settings.roles.empty() && settings.buildings.empty())
    return "it is turned off";
  if (!settings.collapse.steered) return "collapse.steered is false; set it to true";
  if (settings.base.ways.joins())
    return "this preset digs caves, by base.ways.closed; use the preset endless";
  return {};
}

/// Steering a colour onto the roads or the walls is the same as giving it that role.
Table<std::string> rolesWithSteering(const EndlessSettings& settings, const Tileset& tileset) {
  Table<std::string> roles = settings.roles;
  for (const SteeringSettings& row : settings.collapse.steering) {
    const std::string role = row.habitat.needsRoad() ? "road" : row.habitat.needsWall() ? "wall" : "";
    if (!role.empty() && terrainNamed(tileset, row.tiles.front()) != kNoTerrain &&
        !contains(roles, role, &Table<std::string>::value_type::first))
      roles.emplace_back(role, row.tiles.front());
  }
  return roles;
}

/// Whether a sample shows rectangles with thick borders, such as rooms whose walls show their faces. Those
/// come out better from the painted pairs alone than as regions, provided that the pairs lead to every
/// ground.
bool showsRooms(const Tileset& tileset, const TerrainTree& tree, int blockSide) {
  const auto isBox = [&](TerrainIndex own) { return tree.border(own) == Border::boxes; };
  if (!tileset.thickBorders || std::ranges::none_of(tree.terrains(), isBox)) return false;
  const std::vector<Word> reach =
      tilesWithinReach(Background::plain(plainTileOf(tileset, tree.root())), Adjacency(tileset), blockSide);
  for (std::size_t index = 0; index < tileset.terrains.size(); ++index) {
    const TileIndex plain = plainTileOf(tileset, static_cast<TerrainIndex>(index));
    if (plain != kNoTile && !includes(reach, plain)) return false;
  }
  return true;
}

/// With no role but the ground, only a tileset that has regions gains from a plan.
bool needsPlan(const Tileset& tileset, const Roles& roles, int blockSide) {
  if (std::any_of(roles.holders.begin() + 1, roles.holders.end(),
                  [](const RoleHolder& own) { return !own.name.empty(); }))
    return true;
  const TerrainTree tree(tileset, roles, roles[Role::ground].terrain);
  if (tileset.sampleArea == 0) return tree.terrains().size() > 1;
  const auto isPainted = [](const Terrain& own) { return own.amount > 0; };
  return std::ranges::count_if(tileset.terrains, isPainted) > 1 && !showsRooms(tileset, tree, blockSide);
}

/// Returns why there is no country, if there is none.
std::string addCountry(LoadedTileset& loaded, const InputFile& file, EndlessSettings& settings,
                       FileSource& files) {
  const std::optional<tiled::PaintedMap> source = tiled::readMapOrTileset(file, files);
  if (!source) return "the tileset is not from Tiled; steer its tiles with collapse.steering";
  if (std::string reason = reasonNotToPlan(settings); !reason.empty()) return reason;
  std::optional<Tileset> tileset =
      settings.learn ? withGrounds(readSample(*source, settings.subset), *source) : loaded.tileset;
  if (!tileset) return "no tile of the sample fills an area; paint some plain ground";
  if (tileset->terrains.size() > kMostTerrains)
    return formatted("the Wang set has more than {} colours", kMostTerrains - 1);
  Roles roles = findRoles(*tileset, *source, rolesWithSteering(settings, *tileset));
  if (!roles[Role::ground]) return "no colour is left that has a plain tile for the ground; add one";
  if (!needsPlan(*tileset, roles, settings.collapse.block) && settings.roles.empty() &&
      settings.buildings.empty())
    return "it needs none";
  loaded.tileset = std::move(*tileset);
  Country& country =
      loaded.country.emplace(makeCountry(loaded.tileset, *source, std::move(roles), settings.collapse.block));
  loaded.buildingFiles = addBuildings(country, loaded.tileset, *source, settings.buildings, files);
  // They point into the source, which ends here.
  for (RoleHolder& holder : country.roles.holders) holder.otherSet = nullptr;
  return {};
}

/// The blueprint steers whole terrains, so those are taken out of the steering of single tiles.
std::vector<std::string> steerTerrains(LoadedTileset& loaded, const EndlessSettings& settings) {
  std::vector<std::string> names;
  if (!loaded.country) return names;
  for (const SteeringSettings& row : settings.collapse.steering) {
    for (const std::string& name : row.tiles) {
      const TerrainIndex terrain = terrainNamed(loaded.tileset, name);
      if (!loaded.country->tree.has(terrain) && !loaded.country->roles.of(terrain)) continue;
      names.push_back(name);
      loaded.steered.emplace_back(terrain, row.habitat);
    }
  }
  return names;
}

}  // namespace

LoadedTileset loadTileset(const Json& preset, EndlessSettings& settings, FileSource& files, bool fitWeights) {
  const JsonView source(preset);
  LoadedTileset loaded;
  std::string whyNoCountry = "the tileset is not from Tiled; give one with --tileset or --sample";
  if (const std::string* name = settings.tileset.as<std::string>()) {
    const InputFile& file =
        loaded.file.emplace(files.open(settings.learn ? kSampleRole : kTilesetRole, *name));
    settings.tileset = file.record.name;
    loaded.tileset = readTilesetFile(file, {settings.subset, settings.colours, settings.learn}, files);
    whyNoCountry = addCountry(loaded, file, settings, files);
  } else {
    loaded.tileset = readOwnTileset(source.at("tileset"));
  }
  if (!loaded.country && !settings.roles.empty())
    source.at("roles").fail("roles cannot be used, since " + whyNoCountry);
  if (!loaded.country && !settings.buildings.empty())
    source.at("buildings").fail("buildings cannot be used, since " + whyNoCountry);
  if (const auto collapse = source.find("collapse")) {
    addSteering(loaded.tileset, collapse->find("steering"), steerTerrains(loaded, settings));
    addConstraints(loaded.tileset, collapse->find("rules"));
  }
  if (const auto refine = source.find("refine")) addRefineRules(loaded.tileset, refine->find("rules"));
  if (settings.learn && !loaded.country && fitWeights)
    fitWeightsToShares(loaded.tileset, settings.collapse.block, settings.collapse.retries);
  return loaded;
}

}  // namespace mapgen::endless
