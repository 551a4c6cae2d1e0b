#include "world/content/layers.hpp"

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "geometry/paths.hpp"
#include "map/layer_table.hpp"
#include "world/6_tiles/tiles.hpp"
#include "world/content/koppen.hpp"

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
std::vector<LegendEntry> legendOf(const std::vector<Type>& rows, const Tables& tables) {
  return transformed(rows, [&](const Type& row) {
    LegendEntry entry{row.id, row.name, row.colour, row.symbol, row.rule};
    addProperties(entry.properties, row);
    for (int yield = 0; yield < tables.yieldCount(); ++yield)
      entry.properties.set(tables.yields[yield].id, row.yields[yield]);
    entry.properties.set("passable", row.passable);
    return entry;
  });
}

std::vector<LegendEntry> climateLegend(const Tables& /*tables*/) {
  return transformed(kKoppenClasses, [](const KoppenClass& climate) {
    return LegendEntry{std::string(climate.code), std::string(climate.name), climate.colour};
  });
}

/// The colour for a row of a legend that the preset gives no colour.
Colour spareColour(std::size_t row) {
  constexpr std::array kColours{0xd9a441U, 0x7d6bb5U, 0x4f9d69U, 0xc8553dU, 0x3f88c5U,
                                0xd17a9eU, 0x8a6f4dU, 0x5bb5b0U, 0xa3b83fU};
  return rgb(kColours[row % kColours.size()]);
}

std::vector<LegendEntry> regionLegend(const Tables& tables) {
  std::vector<LegendEntry> legend;
  legend.reserve(tables.regions.size());
  for (const std::string& region : tables.regions)
    legend.push_back(
        {region, region == kRegionNames[1] ? "Distant Lands" : titleOf(region), spareColour(legend.size())});
  return legend;
}

std::vector<LegendEntry> layoutLegend(const Tables& tables) {
  std::vector<LegendEntry> legend;
  legend.reserve(tables.layoutPlaces.size());
  for (const auto& [id, name, kind] : tables.layoutPlaces) {
    legend.push_back({id, name.empty() ? titleOf(id) : name, spareColour(legend.size())});
    legend.back().properties = Json::object({{"kind", kind}, {"named", !name.empty()}});
  }
  return legend;
}

/// The row of the table that each tile's legend entry names.
PerTile<std::int32_t> rowsOf(const Layer& layer, const std::vector<std::string>& ids) {
  std::vector<int> rows;
  for (const LegendEntry& entry : layer.legend) {
    if (rows.emplace_back(indexIn(ids, entry.id)) < 0) {
      refuse("legend.{}: {} is not in the tables of the map's preset; {}", layer.name, inQuotes(entry.id),
             suggestName(entry.id, ids));
    }
  }
  return columnOf(layer.values, [&](std::int32_t index) { return index < 0 ? -1 : rows[index]; });
}

enum class Presence : std::uint8_t { always, whenUsed, withEdgeRivers };

/// Ties a member of Tile to its row in the table of layers.
struct TileColumn {
  std::string_view name;
  PerTile<std::int32_t> (*read)(const PerTile<Tile>&);
  void (*write)(const PerTile<std::int32_t>&, PerTile<Tile>&);
  std::vector<LegendEntry> (*legend)(const Tables&);
  Presence presence;
};

template <auto Member>
constexpr TileColumn tileColumn(std::string_view name, decltype(TileColumn::legend) legend = nullptr,
                                Presence presence = Presence::always) {
  using Value = std::remove_cvref_t<decltype(Tile().*Member)>;
  const auto read = [](const PerTile<Tile>& tiles) {
    if constexpr (std::is_class_v<Value>) {
      return columnOf(tiles, [](const Tile& tile) { return (tile.*Member).index(); });
    } else {
      return columnOf(tiles, [](const Tile& tile) { return tile.*Member; });
    }
  };
  const auto write = [](const PerTile<std::int32_t>& values, PerTile<Tile>& tiles) {
    // A tile with no relief is flat.
    constexpr int kLeast = std::is_same_v<Value, Relief> ? 0 : JsonView::kLowest;
    for (const TileId tile : tiles.ids())
      tiles[tile].*Member = static_cast<Value>(std::max(values[tile], kLeast));
  };
  return {name, read, write, legend, presence};
}

template <auto Rows>
std::vector<LegendEntry> tableLegend(const Tables& tables) {
  return legendOf(tables.*Rows, tables);
}

constexpr std::array kTileColumns{
    tileColumn<&Tile::terrain>("terrain", tableLegend<&Tables::terrains>),
    tileColumn<&Tile::relief>("relief", tableLegend<&Tables::reliefs>),
    tileColumn<&Tile::feature>("feature", tableLegend<&Tables::features>),
    tileColumn<&Tile::resource>("resource", tableLegend<&Tables::resources>),
    tileColumn<&Tile::region>("region", regionLegend),
    tileColumn<&Tile::climate>("climate", climateLegend, Presence::whenUsed),
    tileColumn<&Tile::elevationMetres>("elevation"),
    tileColumn<&Tile::temperatureTenths>("temperature"),
    tileColumn<&Tile::rainfallMm>("rainfall"),
    tileColumn<&Tile::river>("river"),
    tileColumn<&Tile::riverEdges>("river_edges", nullptr, Presence::withEdgeRivers),
    tileColumn<&Tile::riverClockwise>("river_clockwise", nullptr, Presence::withEdgeRivers),
    tileColumn<&Tile::flow>("flow"),
    tileColumn<&Tile::navigable>("navigable"),
    tileColumn<&Tile::road>("road", nullptr, Presence::whenUsed),
    tileColumn<&Tile::layoutArea>("layout_area", layoutLegend, Presence::whenUsed),
    tileColumn<&Tile::layoutPatch>("layout_patch", layoutLegend, Presence::whenUsed),
    tileColumn<&Tile::layoutLine>("layout_line", layoutLegend, Presence::whenUsed),
};

}  // namespace

std::vector<Layer> contentLayers(const PerTile<Tile>& tiles, const Tables& tables) {
  std::vector<Layer> layers;
  for (const TileColumn& column : kTileColumns) {
    Layer layer{std::string(column.name), column.read(tiles),
                findLayerSpec(Kind::world, column.name)->decimals};
    const std::int32_t blank = column.read(PerTile<Tile>(1))[TileId(0)];
    const bool used =
        std::any_of(layer.values.begin(), layer.values.end(), [&](int value) { return value != blank; });
    const bool wanted = column.presence == Presence::always ||
                        (column.presence == Presence::withEdgeRivers && tables.rivers == RiverCourse::edges);
    if (!used && !wanted) continue;
    layer.hasLegend = column.legend != nullptr;
    if (layer.hasLegend) layer.legend = column.legend(tables);
    layers.push_back(std::move(layer));
  }
  return layers;
}

PerTile<Tile> tilesFromLayers(const Grid& grid,
                              const std::function<const Layer*(std::string_view)>& layerNamed,
                              const Tables& tables) {
  PerTile<Tile> tiles(grid.tileCount());
  for (const TileColumn& column : kTileColumns) {
    const Layer* layer = layerNamed(column.name);
    if (layer == nullptr) continue;
    column.write(column.legend != nullptr ? rowsOf(*layer, idsOf(column.legend(tables))) : layer->values,
                 tiles);
  }
  markShores(grid, tables, tiles);
  return tiles;
}

PerTile<Tile> tilesOf(const Map& map, const Tables& tables) {
  const auto layerNamed = [&](std::string_view name) {
    return findLayerSpec(Kind::world, name)->required ? &map.layer(name) : map.findLayer(name);
  };
  PerTile<Tile> tiles = tilesFromLayers(map.grid, layerNamed, tables);
  markBlocked(map.grid, map.scenery, tiles);
  return tiles;
}

void markBlocked(const Grid& grid, const Scenery& scenery, PerTile<Tile>& tiles) {
  for (const Obstacle& obstacle : scenery.obstacles) {
    if (!obstacle.blocks) continue;
    for (const Coord at : obstacle.footprint) tiles[grid.at(at)].blocked = true;
  }
}

std::vector<Layer> derivedLayers(const Grid& grid, const PerTile<Tile>& tiles, const Tables& tables) {
  std::vector<Layer> layers;
  layers.push_back(numberLayer(
      "landmass", findComponents(grid, [&](TileId tile) { return !tables.isWater(tiles[tile]); }).of));
  for (int yield = 0; yield < tables.yieldCount(); ++yield) {
    layers.push_back(numberLayer(tables.yields[yield].id, columnOf(tiles, [&](const Tile& tile) {
                                   return tables.yieldOf(tile, yield);
                                 })));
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
