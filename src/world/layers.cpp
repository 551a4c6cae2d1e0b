#include "world/layers.hpp"

#include "core/format.hpp"
#include "core/text.hpp"
#include "geometry/paths.hpp"
#include "world/tiles/tiles.hpp"

namespace mapgen::world {
namespace {

template <class Item, class Value>
PerTile<std::int32_t> columnOf(const PerTile<Item>& items, Value valueOf) {
  PerTile<std::int32_t> values(items.size());
  for (const TileId tile : items.ids())
    values[tile] =
        static_cast<std::int32_t>(valueOf(items[tile]));  // NOLINT(bugprone-signed-char-misuse): -1 is meant
  return values;
}

void addProperties(Json& /*properties*/, const TileType& /*relief*/) {}
void addProperties(Json& properties, const TerrainType& terrain) { properties.set("water", terrain.water); }
void addProperties(Json& properties, const FeatureType& feature) { properties.set("wonder", feature.wonder); }
void addProperties(Json& properties, const ResourceType& resource) {
  properties.set("class", kResourceClassNames[static_cast<int>(resource.resourceClass)]);
}

template <class Type>
std::vector<LegendEntry> legendOf(const std::vector<Type>& rows) {
  std::vector<LegendEntry> legend;
  legend.reserve(rows.size());
  for (const Type& row : rows) {
    Json& properties =
        legend.emplace_back(LegendEntry{row.id, row.name, row.colour, row.symbol, row.rule}).properties;
    addProperties(properties, row);
    properties.set("food", row.yields.food);
    properties.set("production", row.yields.production);
    properties.set("trade", row.yields.trade);
    properties.set("passable", row.passable);
  }
  return legend;
}

std::vector<LegendEntry> regionLegend() {
  return {{std::string(kRegionNames[0]), "Homelands", rgb(0xd9a441)},
          {std::string(kRegionNames[1]), "Distant Lands", rgb(0x7d6bb5)}};
}

/// The row of the table that each tile's legend entry names.
PerTile<std::int32_t> rowsOf(const Layer& layer, const std::vector<std::string>& ids) {
  std::vector<int> rows;
  for (const LegendEntry& entry : layer.legend) {
    const auto row = std::find(ids.begin(), ids.end(), entry.id);
    if (row == ids.end()) {
      refuse("legend.{}: {} is not in the tables of the map's preset; {}", layer.name, inQuotes(entry.id),
             suggestName(entry.id, ids));
    }
    rows.push_back(static_cast<int>(row - ids.begin()));
  }
  return columnOf(layer.values, [&](std::int32_t index) { return index < 0 ? -1 : rows[index]; });
}

}  // namespace

std::vector<Layer> contentLayers(const PerTile<Tile>& tiles, const Tables& tables) {
  std::vector<Layer> layers;
  const auto addLegend = [&](const char* name, auto valueOf, std::vector<LegendEntry> legend) {
    layers.push_back(legendLayer(name, columnOf(tiles, valueOf), std::move(legend)));
  };
  const auto addNumbers = [&](const char* name, auto member, int decimals = 0) {
    layers.push_back(
        numberLayer(name, columnOf(tiles, [member](const Tile& tile) { return tile.*member; }), decimals));
  };
  addLegend("terrain", [](const Tile& tile) { return tile.terrain.index(); }, legendOf(tables.terrains));
  addLegend("relief", [](const Tile& tile) { return tile.relief; }, legendOf(tables.reliefs));
  addLegend("feature", [](const Tile& tile) { return tile.feature.index(); }, legendOf(tables.features));
  addLegend("resource", [](const Tile& tile) { return tile.resource.index(); }, legendOf(tables.resources));
  addLegend("region", [](const Tile& tile) { return tile.region; }, regionLegend());
  addNumbers("elevation", &Tile::elevationMetres);
  addNumbers("temperature", &Tile::temperatureTenths, 1);
  addNumbers("rainfall", &Tile::rainfallMm);
  addNumbers("river", &Tile::river);
  addNumbers("flow", &Tile::flow);
  addNumbers("navigable", &Tile::navigable);
  return layers;
}

PerTile<Tile> tilesFromLayers(const Grid& grid,
                              const std::function<const Layer&(std::string_view)>& layerNamed,
                              const Tables& tables) {
  PerTile<Tile> tiles(grid.tileCount());
  const auto fill = [&]<class Value>(Value Tile::* member, const PerTile<std::int32_t>& values) {
    for (const TileId tile : grid.tiles()) tiles[tile].*member = static_cast<Value>(values[tile]);
  };
  fill(&Tile::terrain, rowsOf(layerNamed("terrain"), idsOf(tables.terrains)));
  fill(&Tile::relief, columnOf(rowsOf(layerNamed("relief"), idsOf(tables.reliefs)),
                               [](std::int32_t row) { return std::max(row, 0); }));
  fill(&Tile::feature, rowsOf(layerNamed("feature"), idsOf(tables.features)));
  fill(&Tile::resource, rowsOf(layerNamed("resource"), idsOf(tables.resources)));
  fill(&Tile::region, rowsOf(layerNamed("region"), idsOf(regionLegend())));
  fill(&Tile::elevationMetres, layerNamed("elevation").values);
  fill(&Tile::temperatureTenths, layerNamed("temperature").values);
  fill(&Tile::rainfallMm, layerNamed("rainfall").values);
  fill(&Tile::river, layerNamed("river").values);
  fill(&Tile::flow, layerNamed("flow").values);
  fill(&Tile::navigable, layerNamed("navigable").values);
  markShores(grid, tables, tiles);
  return tiles;
}

void markBlocked(const Grid& grid, const Scenery& scenery, PerTile<Tile>& tiles) {
  for (const Obstacle& obstacle : scenery.obstacles) {
    if (!obstacle.blocks) continue;
    for (const Coord at : obstacle.footprint) tiles[grid.at(at)].blocked = true;
  }
}

std::vector<Layer> derivedLayers(const Grid& grid, const PerTile<Tile>& tiles, const Tables& tables) {
  const int count = grid.tileCount();
  std::vector<Layer> layers;
  layers.push_back(numberLayer("landmass", findComponents<TileId>(grid, count, [&](TileId tile) {
                                             return !tables.isWater(tiles[tile]);
                                           }).of));
  for (const char* name : {"food", "production", "trade"})
    layers.push_back(numberLayer(name, PerTile<std::int32_t>(count)));
  for (const TileId tile : grid.tiles()) {
    const Yields yields = tables.yieldsOf(tiles[tile]);
    layers[1].values[tile] = yields.food;
    layers[2].values[tile] = yields.production;
    layers[3].values[tile] = yields.trade;
  }
  layers.push_back(
      numberLayer("passable", columnOf(tiles, [&](const Tile& tile) { return tables.isPassable(tile); })));
  layers.push_back(numberLayer("weight",
                               columnOf(tiles, [&](const Tile& tile) { return tables.scaledWeightOf(tile); }),
                               kWeightDecimals));
  return layers;
}

std::vector<Layer> originLayers(const World& world) {
  const PerTile<Hex>& hexes = world.hexes.hexes;
  std::vector<Layer> layers;
  layers.push_back(numberLayer(
      "plate", columnOf(hexes, [&](const Hex& hex) { return world.plates.ofFineCell[hex.cell].index(); })));
  layers.push_back(
      numberLayer("continent", columnOf(hexes, [](const Hex& hex) { return hex.continent.index(); })));
  return layers;
}

}  // namespace mapgen::world
