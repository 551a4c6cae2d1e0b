#include "io/world_stages.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/ranges.hpp"
#include "io/map_parts.hpp"
#include "map/layer_table.hpp"
#include "mapgen/core/limits.hpp"
#include "world/2_plates/plates.hpp"
#include "world/content/layers.hpp"
#include "world/layout/rows.hpp"

namespace mapgen {
namespace world {
namespace {

constexpr std::array<std::string_view, 4> kSurfaceNames{"ocean", "coast", "lake", "land"};

template <class Items>
Json indexesOf(const Items& ids) {
  return integerList(ids, [](auto id) { return id.index(); });
}

template <class T>
PerCell<T> readCellColumn(const JsonView& source, const Mesh& mesh, int low, int high) {
  PerCell<T> values;
  for (const std::int32_t value : source.column(mesh.cellCount(), low, high))
    values.raw().push_back(static_cast<T>(value));
  return values;
}

Json meshToJson(const Mesh& mesh) {
  Json result = Json::object();
  result.set("x", integerList(mesh.latticeSites(), &LatticePoint::x));
  result.set("y", integerList(mesh.latticeSites(), &LatticePoint::y));
  return result;
}

Mesh readMesh(const JsonView& source, const Space& space) {
  const LatticePoint extent = latticeExtent(space);
  const std::size_t count = source.at("x").numbers().size();
  if (count == 0) source.fail("a mesh needs at least one point");
  const std::vector<std::int32_t> xs = source.at("x").column(count, 1, extent.x - 1);
  const std::vector<std::int32_t> ys = source.at("y").column(count, 1, extent.y - 1);
  std::vector<LatticePoint> sites(count);
  std::vector<std::pair<int, int>> sorted(count);
  for (std::size_t index = 0; index < count; ++index) {
    sites[index] = {xs[index], ys[index]};
    sorted[index] = {ys[index], xs[index]};
  }
  std::ranges::sort(sorted);
  if (const auto twin = std::ranges::adjacent_find(sorted); twin != sorted.end()) {
    source.fail(formatted("two points lie at {},{}; move one of them", twin->second, twin->first));
  }
  return {space, std::move(sites)};
}

Json plateToJson(const Plate& plate) {
  return Json::object({{"seed_cell", plate.seed.index()},
                       {"velocity", Json::list({plate.velocity.x, plate.velocity.y})},
                       {"spin", plate.spin}});
}

Json boundaryToJson(const BoundaryStretch& stretch) {
  const auto point = [](Vec2 at) { return Json::Numbers{roundTo(at.x, 3), roundTo(at.y, 3)}; };
  return movedObject({{"from", point(stretch.from)},
                      {"to", point(stretch.to)},
                      {"plates", indexesOf(stretch.plates)},
                      {"collision", roundTo(stretch.collision, 3)},
                      {"slide", roundTo(stretch.slide, 3)}});
}

Json platesToJson(const Plates& plates) {
  return movedObject({{"plates", Json::listOf(plates.plates, plateToJson)},
                      {"plate_of_coarse_cell", indexesOf(plates.ofCoarseCell)},
                      {"boundaries", Json::listOf(plates.boundaries, boundaryToJson)}});
}

Plates readPlates(const JsonView& source, const World& world) {
  const Mesh& mesh = world.points.coarse;
  Plates plates;
  for (const JsonView& plate : source.at("plates").items()) {
    const std::vector<double> velocity = plate.at("velocity").numbers(-2, 2);
    if (velocity.size() != 2) plate.at("velocity").fail("expected [x, y]");
    plates.plates.raw().push_back({CellId(plate.at("seed_cell").integer(0, mesh.cellCount() - 1)),
                                   {velocity[0], velocity[1]},
                                   plate.at("spin").number(-100, 100)});
  }
  plates.ofCoarseCell =
      readCellColumn<PlateId>(source.at("plate_of_coarse_cell"), mesh, 0, plates.plates.size() - 1);
  traceBoundaries(world.frame, world.points, plates);
  return plates;
}

std::vector<std::string_view> regionChoices(const Tables& tables) {
  std::vector<std::string_view> names{kNoRegionName};
  append(names, tables.regions);
  return names;
}

Json landToJson(const Land& land, const Tables& tables) {
  Json result = Json::object({{"continents", Json::list()}});
  for (const Continent& continent : land.continents) {
    result.find("continents")
        ->push(Json::object({{"seed_cell", continent.seed.index()},
                             {"region", regionChoices(tables)[static_cast<int>(continent.region) + 1]},
                             {"island", continent.island},
                             {"players", continent.players},
                             {"landmass", continent.landmass.index()},
                             {"area", continent.area},
                             {"waters", continent.waters}}));
  }
  result.set("continent_of_cell", indexesOf(land.ofCell));
  return result;
}

Land readLand(const JsonView& source, const World& world, const Tables& tables) {
  const Mesh& mesh = world.points.fine;
  Land land;
  for (const JsonView& continent : source.at("continents").items()) {
    land.continents.raw().push_back(
        {CellId(continent.at("seed_cell").integer(0, mesh.cellCount() - 1)),
         static_cast<Region>(continent.at("region").choice(regionChoices(tables)) - 1),
         continent.at("island").flag(), continent.at("players").integer(0, world.frame.players),
         ContinentId(continent.at("landmass").integer(0, land.continents.size())),
         continent.at("area").number(0, 2 * world.frame.space.area()),
         continent.at("waters").integer(0, limits::kTableRows + 2)});
  }
  land.ofCell =
      readCellColumn<ContinentId>(source.at("continent_of_cell"), mesh, -1, land.continents.size() - 1);
  return land;
}

Json landmassesToJson(const Landmasses& landmasses, const Tables& tables) {
  Json result = landToJson(landmasses.land, tables);
  if (!landmasses.layout.isNull()) result.set("layout", landmasses.layout);
  if (!landmasses.reserved.empty()) result.set("reserved", integerList(landmasses.reserved));
  return result;
}

Landmasses readLandmasses(const JsonView& source, const World& world, const Tables& tables) {
  Landmasses landmasses{readLand(source, world, tables)};
  if (const std::optional<JsonView> layout = source.find("layout")) {
    LayoutRows rows = readDrawnLayout(*layout);
    if (std::ranges::count(rows, RowKind::land, &LayoutRow::kind) > landmasses.land.continents.size())
      layout->fail("it has more lands than there are continents");
    landmasses.layout = layoutToJson(std::move(rows));
  }
  if (const std::optional<JsonView> reserved = source.find("reserved"))
    landmasses.reserved =
        readCellColumn<std::int16_t>(*reserved, world.points.fine, kNeckCell, limits::kTableRows);
  return landmasses;
}

Json islandsToJson(const Islands& islands, const Tables& tables) {
  Json result = landToJson(islands.land, tables);
  result.set("eroded", integerList(islands.eroded));
  result.set("relief", integerList(islands.relief));
  result.set("plateau_metres", integerList(islands.upland, &Upland::plateau));
  result.set("fold_metres", integerList(islands.upland, &Upland::folds));
  return result;
}

Islands readIslands(const JsonView& source, const World& world, const Tables& tables) {
  const Mesh& mesh = world.points.fine;
  Islands islands{readLand(source, world, tables), readCellColumn<Flag>(source.at("eroded"), mesh, 0, 1),
                  readCellColumn<Relief>(source.at("relief"), mesh, 0, 3), PerCell<Upland>(mesh.cellCount())};
  constexpr int kHighestMetres = 9000;
  for (const auto& [key, part] :
       {std::pair("plateau_metres", &Upland::plateau), std::pair("fold_metres", &Upland::folds)}) {
    if (!source.find(key)) continue;
    const auto metres = readCellColumn<std::int16_t>(source.at(key), mesh, 0, kHighestMetres);
    for (const CellId cell : mesh.cells()) islands.upland[cell].*part = metres[cell];
  }
  return islands;
}

Json hexesToJson(const PerTile<Hex>& hexes) {
  Json result = Json::object({{"surfaces", Json::listOf(kSurfaceNames)}});
  result.set("cell", integerList(hexes, [](const Hex& hex) { return hex.cell.index(); }));
  result.set("continent", integerList(hexes, [](const Hex& hex) { return hex.continent.index(); }));
  result.set("surface", integerList(hexes, &Hex::surface));
  result.set("relief", integerList(hexes, &Hex::relief));
  result.set("region", integerList(hexes, &Hex::region));
  return result;
}

Hexes readHexes(const JsonView& source, const World& world, const Tables& tables) {
  const int count = world.frame.grid.tileCount();
  const auto cell = source.at("cell").column(count, 0, world.points.fine.cellCount() - 1);
  const auto continent = source.at("continent").column(count, -1, world.islands.land.continents.size() - 1);
  const auto surface = source.at("surface").column(count, 0, 3);
  const auto relief = source.at("relief").column(count, 0, 3);
  const auto region = source.at("region").column(count, -1, static_cast<int>(tables.regions.size()) - 1);
  Hexes result{PerTile<Hex>(count)};
  for (int index = 0; index < count; ++index) {
    const Hex hex{CellId(cell[index]),
                  ContinentId(continent[index]),
                  static_cast<Surface>(surface[index]),
                  static_cast<Relief>(relief[index]),
                  static_cast<Region>(region[index]),
                  world.islands.upland[CellId(cell[index])]};
    const bool land = hex.surface == Surface::land;
    if (land != hex.continent.valid() || (hex.surface == Surface::ocean && hex.region != Region::none) ||
        (!land && hex.relief != Relief::flat)) {
      source.fail(formatted(
          "hex {} contradicts itself: only land has a continent and relief, and the ocean has no region",
          index));
    }
    result.hexes[TileId(index)] = hex;
  }
  return result;
}

Json tilesToJson(const Tiles& tiles, const Tables& tables) {
  Json layers = Json::object();
  Json legends = Json::object();
  for (const Layer& layer : contentLayers(tiles.tiles, tables)) {
    Json::Numbers numbers(layer.values.begin(), layer.values.end());
    if (layer.decimals > 0) {
      for (double& number : numbers) number /= powerOfTen(layer.decimals);
    }
    layers.set(layer.name, std::move(numbers));
    if (layer.hasLegend) legends.set(layer.name, Json::listOf(idsOf(layer.legend)));
  }
  if (!tiles.zone.empty()) layers.set("zone", Json::Column{tiles.zone.raw()});
  Json result = Json::object({{"legend", legends}});
  result.set("layers", std::move(layers));
  addScenery(result, tiles.scenery);
  return result;
}

Tiles readTiles(const JsonView& source, const Grid& grid, const Tables& tables) {
  Tiles tiles{{}, readScenery(source, grid)};
  Layer layer;
  const auto layerNamed = [&](std::string_view name) -> Layer* {
    const LayerSpec& spec = *findLayerSpec(Kind::world, name);
    if (!spec.required && !source.at("layers").find(name)) return nullptr;
    std::optional<std::vector<LegendEntry>> legend;
    if (spec.hasLegend) {
      legend.emplace();
      for (const JsonView& id : source.at("legend").at(name).items()) legend->push_back({id.text()});
    }
    layer = readLayerValues(std::string(name), source.at("layers").at(name), std::move(legend),
                            {Kind::world, grid, tiles.scenery});
    return &layer;
  };
  tiles.tiles = tilesFromLayers(grid, layerNamed, tables);
  if (Layer* zone = layerNamed("zone")) tiles.zone = std::move(zone->values);
  markBlocked(grid, tiles.scenery, tiles.tiles);
  return tiles;
}

Json pointsToJson(const Points& points) {
  return movedObject({{"steps_per_tile", kLatticeSteps},
                      {"coarse", meshToJson(points.coarse)},
                      {"fine", meshToJson(points.fine)}});
}

Points readPoints(const JsonView& source, const Space& space) {
  source.at("steps_per_tile").integer(kLatticeSteps, kLatticeSteps);
  return {readMesh(source.at("coarse"), space), readMesh(source.at("fine"), space)};
}

Json fairnessToJson(const Fairness& fairness, const Tables& tables) {
  Json result = tilesToJson(fairness.repaired, tables);
  result.set("starts", startsToJson(fairness.starts));
  if (!fairness.sites.empty()) result.set("sites", sitesToJson(fairness.sites));
  result.set("report", reportToJson(fairness.report));
  return result;
}

Fairness readFairness(const JsonView& source, const Grid& grid, const Tables& tables) {
  return {readTiles(source, grid, tables), readStarts(source.at("starts"), grid), readSites(source, grid),
          readReport(source.at("report"))};
}

}  // namespace
}  // namespace world

Json worldStagesToJson(const world::World& world, world::Stage last, const world::Tables& tables) {
  using namespace world;
  Json data = movedObject({{"points", pointsToJson(world.points)}});
  if (last >= Stage::plates) data.set("plates", platesToJson(world.plates));
  if (last >= Stage::landmasses) data.set("landmasses", landmassesToJson(world.landmasses, tables));
  if (last >= Stage::islands) data.set("islands", islandsToJson(world.islands, tables));
  if (last >= Stage::hexes) data.set("hexes", hexesToJson(world.hexes.hexes));
  if (last >= Stage::tiles) data.set("tiles", tilesToJson(world.tiles, tables));
  if (last >= Stage::fairness) data.set("fairness", fairnessToJson(world.fairness, tables));
  return data;
}

void readWorldStages(const JsonView& data, world::Stage last, const world::Tables& tables,
                     world::World& world) {
  using namespace world;
  world.points = readPoints(data.at("points"), world.frame.space);
  if (last >= Stage::plates) world.plates = readPlates(data.at("plates"), world);
  if (last >= Stage::landmasses) world.landmasses = readLandmasses(data.at("landmasses"), world, tables);
  if (last >= Stage::islands) world.islands = readIslands(data.at("islands"), world, tables);
  if (last >= Stage::hexes) world.hexes = readHexes(data.at("hexes"), world, tables);
  if (last >= Stage::tiles) world.tiles = readTiles(data.at("tiles"), world.frame.grid, tables);
  if (last >= Stage::fairness) world.fairness = readFairness(data.at("fairness"), world.frame.grid, tables);
}

}  // namespace mapgen
