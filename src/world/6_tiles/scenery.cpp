#include "world/6_tiles/scenery.hpp"

#include <algorithm>

#include "core/ranges.hpp"
#include "geometry/paths.hpp"
#include "obstacles/placing.hpp"
#include "obstacles/zoning.hpp"
#include "world/content/layers.hpp"

namespace mapgen::world {
namespace {

using obstacles::BiomeTerrainId;
using obstacles::Spot;

/// What biome files call the terrains and features that presets commonly have.
constexpr auto kUsualBiomeTerrains =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"grassland", "grass"},
                                                                  {"plains", "dirt"},
                                                                  {"desert", "sand"},
                                                                  {"tundra", "rough"},
                                                                  {"glacier", "snow"},
                                                                  {"marsh", "swamp"},
                                                                  {"rainforest", "swamp"},
                                                                  {"jungle", "swamp"}});
constexpr std::array<std::string_view, 4> kUsualWoods{"forest", "rainforest", "taiga", "jungle"};

std::string_view usualBiomeTerrainOf(std::string_view id, std::string_view otherwise) {
  for (const auto& [ours, theirs] : kUsualBiomeTerrains) {
    if (ours == id) return theirs;
  }
  return contains(obstacles::kVcmiTerrains, id) ? id : otherwise;
}

/// Maps each terrain that the settings leave out to a usual one, so that a game's own terrains have scenery
/// too.
void completeMapping(obstacles::Settings& settings, const Tables& tables) {
  const auto add = [&](const std::string& id, std::string_view otherwise) {
    const std::string_view biomeTerrain = usualBiomeTerrainOf(id, otherwise);
    if (!biomeTerrain.empty() && mappedTerrain(settings, id).empty())
      settings.terrains.emplace_back(id, biomeTerrain);
  };
  for (const TerrainType& terrain : tables.terrains)
    add(terrain.id, terrain.water ? "water" : usualBiomeTerrainOf(terrain.like, "dirt"));
  for (const FeatureType& feature : tables.features) add(feature.id, "");
  // A table is sorted when it is read. Sort this one too, so that a stored recipe resolves to itself.
  std::sort(settings.terrains.begin(), settings.terrains.end());
}

/// What the rows of the tables mean for scenery.
class SceneryGround {
 public:
  SceneryGround(const ScenerySettings& settings, const Tables& tables)
      : tables_(tables), biomeTerrainCount_(settings.catalogue->biomeTerrains.size()) {
    for (const TerrainType& terrain : tables.terrains)
      mappedTerrains_.push_back(settings.catalogue->biomeTerrainOf(terrain.id));
    for (const FeatureType& feature : tables.features) {
      // An enclosure is one zone, whatever grows in it.
      const BiomeTerrainId biomeTerrain = settings.catalogue->biomeTerrainOf(feature.id);
      mappedFeatures_.push_back(settings.block ? BiomeTerrainId() : biomeTerrain);
      const bool wood = contains(settings.woods, feature.id);
      const bool kept = feature.wonder || (!settings.block && !biomeTerrain.valid());
      featureSpots_.push_back(wood ? Spot::wood : kept ? Spot::closed : Spot::narrow);
    }
  }

  BiomeTerrainId biomeTerrainOf(const Tile& tile) const {
    const BiomeTerrainId own =
        tile.feature.valid() ? mappedFeatures_[tile.feature.index()] : BiomeTerrainId();
    return own.valid() ? own : mappedTerrains_[tile.terrain.index()];
  }

  /// Equal on the tiles that may share a zone; -1 on those that have none.
  int kindOf(const Tile& tile) const {
    const BiomeTerrainId biomeTerrain = biomeTerrainOf(tile);
    return biomeTerrain.valid() ? tile.terrain.index() * biomeTerrainCount_ + biomeTerrain.index() : -1;
  }

  Spot spotOf(const Tile& tile) const {
    if (tile.terrain == tables_.ocean || tile.river != kNoRiver || tile.resource.valid() ||
        tile.relief == Relief::volcano || !biomeTerrainOf(tile).valid())
      return Spot::closed;
    const Spot feature = tile.feature.valid() ? featureSpots_[tile.feature.index()] : Spot::open;
    if (tables_.isWater(tile)) return tile.feature.valid() ? Spot::closed : Spot::water;
    if (feature != Spot::closed && tile.relief == Relief::mountain) return Spot::peak;
    return feature == Spot::open && tile.relief == Relief::hills ? Spot::narrow : feature;
  }

 private:
  const Tables& tables_;
  int biomeTerrainCount_;
  std::vector<BiomeTerrainId> mappedTerrains_;
  std::vector<BiomeTerrainId> mappedFeatures_;
  std::vector<Spot> featureSpots_;
};

/// Labels as splitAreas gives them. An enclosure is already small enough.
PerTile<int> labelZones(const Frame& frame, const SceneryGround& ground, const PerTile<Tile>& tiles,
                        const PerTile<int>& enclosures, int mostTiles, Stream stream) {
  const auto enclosed = [&](TileId tile) { return !enclosures.empty() && enclosures[tile] >= 0; };
  PerTile<int> kinds(tiles.size(), -1);
  for (const TileId tile : tiles.ids()) {
    const int kind = ground.kindOf(tiles[tile]);
    // Tiles outside a symmetry have no images, so they share no zone with those that have.
    if (kind >= 0 && !enclosed(tile)) kinds[tile] = 2 * kind + (frame.symmetry.inside(tile) ? 0 : 1);
  }
  PerTile<int> labels = obstacles::splitAreas(frame.grid, frame.symmetry, kinds, mostTiles, stream);
  for (const TileId tile : enclosures.ids()) {
    if (enclosed(tile) && ground.biomeTerrainOf(tiles[tile]).valid()) labels[tile] = enclosures[tile];
  }
  return labels;
}

}  // namespace

void describe(Fields& fields, ScenerySettings& settings, const Tables& tables) {
  describe(fields, settings.sets);
  const std::vector<std::string> features = idsOf(tables.features);
  if (fields.reading()) {
    std::vector<std::string> names = idsOf(tables.terrains);
    append(names, features);
    for (const auto& row : settings.sets.terrains) fields.checkName("terrains", row.first, names);
    completeMapping(settings.sets, tables);
    settings.woods = filtered(features, [](const std::string& id) { return contains(kUsualWoods, id); });
  }
  fields.texts("woods", settings.woods, "The features that trees stand on");
  for (const std::string& name : settings.woods) fields.checkName("woods", name, features);
  fields.flag("block", settings.block,
              "Obstacles are impassable, and wall the zones off; each zone takes one terrain");
  // Walls win over a game's preset that has no use for scenery, so that `adventure+civ5` has them.
  if (fields.reading() && settings.block && fields.builtIn("enabled")) settings.sets.enabled = true;
  fields.check(!settings.block || settings.sets.enabled, "block",
               "needs scenery; set enabled to true, or block to false");
  fields.number("home_share", settings.homeShare, 0, 0.8,
                "Where obstacles block, the share of the land that lies in the players' own zones, one each");
  fields.number("wall_thickness", settings.walls.thickness, 0, 1,
                "Where obstacles block, the share of a wall that is two tiles thick");
  fields.number(
      "extra_passes", settings.walls.passes, 0, 1,
      "Where obstacles block, the chance of a pass between neighbours that other passes already join");
}

std::vector<FileRecord> openScenery(ScenerySettings& settings, FileSource& files) {
  settings.catalogue = std::make_shared<const obstacles::Catalogue>(loadCatalogue(settings.sets, files));
  settings.sets = settings.catalogue->settings;
  return settings.catalogue->files;
}

Enclosures encloseLand(const Frame& frame, const ScenerySettings& settings, const Tables& tables,
                       PerTile<Tile>& tiles, Stream stream) {
  if (!settings.block) return {};
  Enclosures enclosures =
      divideLand(frame, tables, tiles, settings.sets.zoneTiles, settings.homeShare, stream);
  for (const TileId tile : tiles.ids()) {
    if (enclosures.labels[tile] >= 0) tiles[tile].terrain = tiles[TileId(enclosures.labels[tile])].terrain;
  }
  return enclosures;
}

void placeScenery(const Frame& frame, const ScenerySettings& settings, const Tables& tables,
                  const Enclosures& enclosures, Tiles& tiles, Stream stream) {
  if (!settings.sets.enabled) return;
  const obstacles::Catalogue& catalogue = *settings.catalogue;
  const Grid& grid = frame.grid;
  const SceneryGround ground(settings, tables);
  removeRichesFromHomes(enclosures, tables, tiles.tiles);
  const PerTile<int> labels = labelZones(frame, ground, tiles.tiles, enclosures.labels,
                                         settings.sets.zoneTiles, stream.named("zones"));
  tiles.zone = obstacles::numberParts(grid, frame.symmetry, labels);

  obstacles::PlacementArea area{grid, frame.symmetry, tiles.zone, PerTile<Spot>(grid.tileCount()), {}};
  std::vector<obstacles::ZoneChoice> zoneChoices;
  const Stream choices = stream.named("sets");
  for (const TileId id : grid.tiles()) {
    const Tile& tile = tiles.tiles[id];
    area.spots[id] = ground.spotOf(tile);
    if (tiles.zone[id] != static_cast<int>(zoneChoices.size())) continue;
    // Images of a zone share its label, and so its sets.
    using enum obstacles::FactionRule;
    const obstacles::FactionRule factionRule = enclosures.homes.empty() ? any
                                               : enclosures.isHome(id)  ? some
                                                                        : none;
    zoneChoices.push_back(chooseSets(catalogue, ground.biomeTerrainOf(tile), tables.isWater(tile),
                                     choices.at(labels[id]), factionRule));
    tiles.scenery.zones.push_back(zoneOf(catalogue, zoneChoices.back()));
  }
  if (settings.block) {
    area.walkable = tabulate(grid.tiles(), [&](TileId id) { return tables.isPassable(tiles.tiles[id]); });
    planWalls(area, enclosures.labels, settings.walls, stream.named("walls"), enclosures.homes);
  }
  tiles.scenery.obstacles =
      placeObstacles(std::move(area), catalogue, zoneChoices, stream.named("obstacles"));
  if (settings.block) markBlocked(grid, tiles.scenery, tiles.tiles);
}

}  // namespace mapgen::world
