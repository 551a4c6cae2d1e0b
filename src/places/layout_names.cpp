#include <algorithm>
#include <map>
#include <string_view>
#include <vector>

#include "geometry/paths.hpp"
#include "places/finders.hpp"

namespace mapgen::places {
namespace {

bool isRowOfKind(const LegendEntry& row, std::string_view kind) {
  const Json* own = row.properties.find("kind");
  return own != nullptr && *own == Json(kind);
}

bool canBearName(const LegendEntry& row, PlaceKind kind) {
  if (isRowOfKind(row, "land")) return kind == PlaceKind::continent || kind == PlaceKind::island;
  if (isRowOfKind(row, "sea")) return isWaterBody(kind);
  if (isRowOfKind(row, "range")) return kind == PlaceKind::range;
  if (isRowOfKind(row, "river")) return kind == PlaceKind::river;
  return kind == PlaceKind::desert || kind == PlaceKind::forest;
}

/// Returns its index, or -1 if other places have all of the patch.
int addRegion(const Landforms& forms, const std::vector<TileId>& patch, Places& places) {
  Areas free(forms.grid.tileCount(), -1);
  for (const TileId tile : patch)
    free[tile] = forms.isLand(tile) && places[PlaceLayer::landscape][tile] < 0 ? 0 : -1;
  if (keepLargestPieces(forms.grid, free, 1).front() == 0) return -1;
  const int region = places.add(PlaceKind::region);
  for (const TileId tile : patch) {
    if (free[tile] == 0) places[PlaceLayer::landscape][tile] = region;
  }
  return region;
}

void takeNameOfRow(const Landforms& forms, const LegendEntry& row, const std::vector<TileId>& tiles,
                   Places& places) {
  std::map<int, std::size_t> held;
  for (const PlaceLayer layer : {PlaceLayer::body, PlaceLayer::landscape, PlaceLayer::river}) {
    for (const TileId tile : tiles) {
      const int index = places[layer][tile];
      if (index >= 0 && places.list[index].name.empty() && canBearName(row, places.list[index].kind))
        ++held[index];
    }
  }
  const auto most = std::ranges::max_element(held, {}, [](const auto& entry) { return entry.second; });
  int bearer = most == held.end() ? -1 : most->first;
  if (isRowOfKind(row, "terrain") && (bearer < 0 || 3 * most->second < tiles.size())) {
    if (const int region = addRegion(forms, tiles, places); region >= 0) bearer = region;
  }
  if (bearer >= 0) places.list[bearer].name = row.name;
}

}  // namespace

Areas landsOfLayout(const Landforms& forms) {
  const Grid& grid = forms.grid;
  Areas lands(grid.tileCount(), -1);
  const Layer* rows = forms.map.findLayer("layout_area");
  const auto isNamedLand = [](const LegendEntry& row) { return row.is("named") && isRowOfKind(row, "land"); };
  if (rows == nullptr || std::ranges::none_of(rows->legend, isNamedLand)) return lands;
  for (const TileId tile : grid.tiles()) {
    const LegendEntry* row = rows->entry(tile);
    if (row != nullptr && forms.isLand(tile) && isRowOfKind(*row, "land")) lands[tile] = rows->values[tile];
  }
  keepLargestPieces(grid, lands, static_cast<int>(rows->legend.size()));
  spreadAreas(grid, lands, heldTiles(lands), [&](TileId tile) { return forms.isLand(tile); });
  return lands;
}

void takeLayoutNames(const Landforms& forms, Places& places) {
  for (const std::string_view name : {"layout_area", "layout_line", "layout_patch"}) {
    const Layer* rows = forms.map.findLayer(name);
    for (int row = 0; rows != nullptr && row < std::ssize(rows->legend); ++row) {
      if (!rows->legend[row].is("named")) continue;
      takeNameOfRow(forms, rows->legend[row],
                    idsWhere(forms.grid.tiles(), [&](TileId tile) { return rows->values[tile] == row; }),
                    places);
    }
  }
}

}  // namespace mapgen::places
