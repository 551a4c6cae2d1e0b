#include "places/place.hpp"

#include <algorithm>
#include <utility>

#include "core/format.hpp"
#include "core/json_view.hpp"
#include "core/ranges.hpp"

namespace mapgen::places {
namespace {

/// None beyond the grid.
TileId readTileOf(const JsonView& x, const JsonView& y, const Grid& grid) {
  const Coord at{x.integer(0), y.integer(0)};
  return at.x < grid.width() && at.y < grid.height() ? grid.at(at) : TileId();
}

Place readPlace(const JsonView& row, const Grid& grid) {
  constexpr std::array<std::string_view, 7> kOwnMembers{"id", "kind", "name", "x", "y", "tiles", "capital"};
  Place place;
  place.id = row.at("id").text();
  place.kind = static_cast<PlaceKind>(row.at("kind").choice(kPlaceKindNames));
  place.name = row.at("name").text();
  place.label = readTileOf(row.at("x"), row.at("y"), grid);
  place.tiles = row.at("tiles").integer(0);
  if (const std::optional<JsonView> capital = row.find("capital")) {
    const std::vector<JsonView> at = capital->items();
    if (at.size() != 2) capital->fail("expected [x, y]");
    place.capital = readTileOf(at[0], at[1], grid);
  }
  for (const auto& [key, value] : row.members()) {
    if (!contains(kOwnMembers, key)) place.details.set(key, value.json());
  }
  return place;
}

Json placeToJson(Place place, const Grid& grid) {
  const Coord at = grid.coord(place.label);
  Json::Object members;
  members.push_back({"id", std::move(place.id)});
  members.push_back({"kind", nameOf(place.kind)});
  members.push_back({"name", std::move(place.name)});
  members.push_back({"x", at.x});
  members.push_back({"y", at.y});
  members.push_back({"tiles", place.tiles});
  if (place.capital.valid()) members.push_back({"capital", coordToJson(grid, place.capital)});
  for (Json::Member& member : *place.details.as<Json::Object>()) members.push_back(std::move(member));
  return members;
}

/// The index in the list of each province.
std::vector<int> provincesOf(const Places& places) {
  std::vector<int> indexes;
  for (int index = 0; index < std::ssize(places.list); ++index) {
    if (places.list[index].kind == PlaceKind::province) indexes.push_back(index);
  }
  return indexes;
}

}  // namespace

int Places::add(PlaceKind kind, TileId label) {
  list.push_back({kind, label, 1, formatted("{}-{}", nameOf(kind), counts_[static_cast<int>(kind)]++)});
  return static_cast<int>(list.size()) - 1;
}

bool Places::holds(int index, TileId tile) const {
  const std::optional<PlaceLayer> layer = layerOf(list[index].kind);
  return layer ? !(*this)[*layer].empty() && (*this)[*layer][tile] == index : list[index].label == tile;
}

std::vector<int> Places::at(TileId tile) const {
  std::vector<int> indexes;
  for (int index = 0; index < std::ssize(list); ++index) {
    if (holds(index, tile)) indexes.push_back(index);
  }
  return indexes;
}

bool hasPlaces(const Map& map) { return map.kind == Kind::world && map.details.find("places") != nullptr; }

std::optional<Places> readPlaces(const Map& map) {
  if (!hasPlaces(map)) return std::nullopt;
  const JsonView details(map.details);
  const JsonView rows = details.at("places");
  Places places;
  places.worldName = details.textOr("world_name");
  for (const JsonView& row : rows.items()) places.list.push_back(readPlace(row, map.grid));
  if (std::ranges::any_of(places.list, [](const Place& place) { return !place.label.valid(); }))
    return std::nullopt;
  const std::vector<int> provinces = provincesOf(places);
  for (std::size_t which = 0; which < kPlaceLayerNames.size(); ++which) {
    const auto layer = static_cast<PlaceLayer>(which);
    const bool ofProvinces = layer == PlaceLayer::province;
    if (ofProvinces && provinces.empty()) continue;
    const std::string_view name = kPlaceLayerNames[which];
    if (map.findLayer(name) == nullptr) return std::nullopt;
    places[layer] = map.layer(name).values;
    for (std::int32_t& value : places[layer]) {
      if (value < 0) continue;
      const bool listed = ofProvinces
                              ? value < std::ssize(provinces)
                              : value < std::ssize(places.list) && layerOf(places.list[value].kind) == layer;
      if (!listed) return std::nullopt;
      if (ofProvinces) value = provinces[value];
    }
  }
  return places;
}

void storePlaces(Places places, Map& map) {
  const std::vector<int> provinces = provincesOf(places);
  for (std::int32_t& value : places[PlaceLayer::province]) {
    if (value >= 0) value = static_cast<int>(std::ranges::lower_bound(provinces, value) - provinces.begin());
  }
  for (std::size_t layer = 0; layer < kPlaceLayerNames.size(); ++layer) {
    if (places.layers[layer].empty()) continue;
    map.setLayer(numberLayer(std::string(kPlaceLayerNames[layer]), std::move(places.layers[layer])));
  }
  Json::List rows;
  rows.reserve(places.list.size());
  for (Place& place : places.list) rows.push_back(placeToJson(std::move(place), map.grid));
  map.details.set("world_name", std::move(places.worldName));
  map.details.set("places", std::move(rows));
}

Json coordToJson(const Grid& grid, TileId tile) {
  return Json::list({grid.coord(tile).x, grid.coord(tile).y});
}

}  // namespace mapgen::places
