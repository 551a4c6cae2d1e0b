#include "endless/country/buildings.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "endless/stamp_file.hpp"
#include "endless/tilesets/tiled_tiles.hpp"

namespace mapgen::endless {
namespace {

/// What is painted on each tile of a building, from the bottom up.
using Painting = Patch<std::vector<LayerCell>>;

/// The index in `source` of one of a building's tilesets.
int sheetIn(const tiled::PaintedMap& source, const tiled::PaintedMap& building, int sheet) {
  const tiled::Tileset& own = building.tilesets[sheet];
  const auto imageName = [](const tiled::Tileset& tileset) {
    return tileset.image.substr(tileset.image.rfind('/') + 1);
  };
  for (int index = 0; index < std::ssize(source.tilesets); ++index) {
    if (source.tilesets[index].name == own.name && imageName(source.tilesets[index]) == imageName(own))
      return index;
  }
  refuse(
      "{}: it is painted with the tileset {}, which {} does not have; add both tilesets to one Tiled map, "
      "and give that map with --tileset or --sample",
      building.source, inQuotes(own.name), source.source);
}

Painting readPainting(const InputFile& file, const Tileset& tileset, const tiled::PaintedMap& source,
                      FileSource& files) {
  if (!tiled::looksLikeMap(file)) {
    const TilePatch tiles = readStamp(file, {}, tileset, files).tiles;
    Painting painting(tiles.area);
    tiles.area.forEach([&](Point at) {
      if (tiles[at] != kNoTile) painting[at] = cellsOf(tileset.tiles[tiles[at]].legend);
    });
    return painting;
  }
  const tiled::PaintedMap map = tiled::readMap(file, files);
  if (std::max(map.width, map.height) > kLargestStampSide)
    refuse("{}: the map is {}x{} tiles, and each side may be {} at most", file.location, map.width,
           map.height, kLargestStampSide);
  Painting painting({0, 0, map.width, map.height});
  painting.area.forEach([&](Point at) {
    for (const tiled::TileLayer& layer : map.layers) {
      std::optional<tiled::Cell> cell = map.cell(layer, {static_cast<int>(at.x), static_cast<int>(at.y)});
      if (!cell || !layer.visible) continue;
      cell->tileset = sheetIn(source, map, cell->tileset);
      painting[at].push_back({0, *cell});
    }
  });
  return painting;
}

/// Plain ground at the bottom of a stack is left to the map. The rest blocks, unless the tileset says
/// otherwise or it is a road.
Building buildingOf(Painting painting, Tileset& tileset, const tiled::PaintedMap& source,
                    const std::string& where) {
  const auto tileOf = [&](const LayerCell& cell) {
    return tileset.find(idOfStack(source, std::span(&cell, 1), tileset.plainSheet));
  };
  Area bounds;
  painting.area.forEach([&](Point at) {
    std::vector<LayerCell>& cells = painting[at];
    const TileIndex lowest = cells.empty() ? kNoTile : tileOf(cells.front());
    if (lowest != kNoTile && isSameGround(tileset.tiles[lowest], tileset.tiles[tileset.background]) &&
        4 * tileset.tiles[lowest].weight >= tileset.tiles[tileset.background].weight)
      cells.erase(cells.begin());
    if (!cells.empty()) bounds = bounds.joinedWith(Area::around(at, 0));
  });
  if (bounds.count() == 0) refuse("{}: the building has nothing but plain ground; paint it", where);
  if (std::max(bounds.width, bounds.height) > kLargestBuildingSide) {
    refuse(
        "{}: the building is {}x{} tiles, and each side may be {} at most; give a larger piece with --stamp",
        where, bounds.width, bounds.height, kLargestBuildingSide);
  }
  Building building{Patch<std::uint16_t>({0, 0, bounds.width, bounds.height})};
  bounds.forEach([&](Point at) {
    if (painting[at].empty()) return;
    const TileIndex top = tileOf(painting[at].back());
    const bool paved = top != kNoTile && tileset.tiles[top].legend.is("road");
    const TileIndex index = addOnTop(tileset, source, tileset.background, painting[at]);
    building.tiles[at - bounds.corner()] = static_cast<std::uint16_t>(index + 1);
    Tile& tile = tileset.tiles[index];
    if (tile.weight > 0) return;
    const auto states = [&](const LayerCell& own) { return blocks(source.tile(own.cell)).has_value(); };
    if (std::ranges::none_of(painting[at], states)) tile.passable = paved;
    tile.cover = Cover::building;
    tile.legend.name = "Building";
    tile.legend.colour = rgb(0xc9503a);
    tile.legend.properties.set("building", true);
    tile.legend.properties.set("role", "building");
  });
  return building;
}

}  // namespace

void describe(Fields& fields, BuildingSettings& settings) {
  fields.text("file", settings.file, "A Tiled map, or any other file that can be a stamp.");
  fields.require("file");
  fields.number("weight", settings.weight, 0.001, 1000, "How often it is chosen.");
  fields.choice("door", settings.door, kDoorNames,
                "The side that faces the street. A building is never turned.");
}

std::vector<FileRecord> addBuildings(Country& country, Tileset& tileset, const tiled::PaintedMap& source,
                                     std::vector<BuildingSettings>& settings, FileSource& files) {
  std::vector<FileRecord> records;
  RoleHolder& holder = country.roles[Role::building];
  for (const tiled::Cell& cell : holder.cells) {
    const Painting painting({0, 0, 1, 1}, {LayerCell{0, cell}});
    country.buildings.emplace_back(buildingOf(painting, tileset, source, tileset.source + ": roles.building"))
        .weight = std::max(0.001, source.tile(cell).probability);
  }
  for (BuildingSettings& row : settings) {
    const InputFile file = files.open(kBuildingRole, row.file);
    row.file = file.record.name;
    Building& building = country.buildings.emplace_back(
        buildingOf(readPainting(file, tileset, source, files), tileset, source, file.location));
    building.weight = row.weight;
    building.doors = row.door == Door::any ? 0b1111 : 1U << static_cast<int>(row.door);
    if (contains(records, row.file, &FileRecord::name)) continue;
    records.push_back(file.record);
    if (country.road != Laying::none)
      holder.name += (holder ? ", " : "") + row.file.substr(row.file.rfind('/') + 1);
  }
  fitAsFamilies(tileset);
  if (country.road == Laying::none && !settings.empty())
    tileset.warnings.emplace_back(
        "the buildings are not used, since there are no roads; name one with --role road=NAME");
  if (country.road != Laying::none && country.buildings.empty())
    country.leftOut.emplace_back(
        "Nothing is a building, so towns are only streets; add some with --building FILE.");
  return records;
}

}  // namespace mapgen::endless
