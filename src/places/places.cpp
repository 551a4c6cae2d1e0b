#include "places/places.hpp"

#include <map>
#include <optional>
#include <utility>

#include "core/json_view.hpp"
#include "map/compare.hpp"
#include "places/areas.hpp"
#include "places/finders.hpp"

namespace mapgen::places {
namespace {

template <class Settings>
Settings sectionOfRecipe(const Map& map, std::string_view key) {
  Settings settings;
  if (const std::optional<JsonView> given = JsonView(map.recipe.preset, "recipe.preset").find(key))
    Fields::read(*given, [&](Fields& fields) { describe(fields, settings); });
  return settings;
}

/// Counts the tiles of each place, and gives a label to those that have none.
void measurePlaces(const Grid& grid, Places& places) {
  const int count = static_cast<int>(places.list.size());
  for (Place& place : places.list) place.tiles = layerOf(place.kind) ? 0 : 1;
  for (const Areas& layer : places.layers) {
    for (const std::int32_t index : layer) {
      if (index >= 0) ++places.list[index].tiles;
    }
  }
  for (const PlaceLayer layer : {PlaceLayer::body, PlaceLayer::landscape}) {
    const std::vector<TileId> middles = innermostTiles(grid, places[layer], count);
    for (int index = 0; index < count; ++index) {
      if (middles[index].valid()) places.list[index].label = middles[index];
    }
  }
}

Places findUnnamedPlaces(const Map& map) {
  const Landforms forms(map);
  Places places;
  for (const PlaceLayer layer : {PlaceLayer::body, PlaceLayer::landscape, PlaceLayer::river})
    places[layer] = Areas(map.grid.tileCount(), -1);
  findLandsAndLakes(forms, places);
  findSeas(forms, places);
  findLandscapes(forms, places);
  findRivers(forms, places);
  takeLayoutNames(forms, places);
  findLandmarks(forms, places);
  findProvinces(forms, sectionOfRecipe<ProvinceSettings>(map, "provinces"), places);
  measurePlaces(map.grid, places);
  return places;
}

/// A place takes the name of the earlier one of its kind whose label it holds.
void inheritNames(const Places& earlier, Places& places) {
  places.worldName = earlier.worldName;
  std::map<std::pair<PlaceKind, TileId>, int> landmarks;
  for (int index = 0; index < std::ssize(places.list); ++index) {
    const Place& place = places.list[index];
    if (!layerOf(place.kind)) landmarks[{place.kind, place.label}] = index;
  }
  for (const Place& old : earlier.list) {
    int heir = -1;
    if (const std::optional<PlaceLayer> layer = layerOf(old.kind)) {
      if (!places[*layer].empty()) heir = places[*layer][old.label];
    } else if (const auto same = landmarks.find({old.kind, old.label}); same != landmarks.end()) {
      heir = same->second;
    }
    if (heir >= 0 && places.list[heir].kind == old.kind && places.list[heir].name.empty())
      places.list[heir].name = old.name;
  }
}

Places findPlaces(const Map& map) {
  Places places = findUnnamedPlaces(map);
  if (const std::optional<Places> earlier = readPlaces(map)) inheritNames(*earlier, places);
  namePlaces(map, sectionOfRecipe<NameSettings>(map, "names"), places);
  return places;
}

bool suitsTile(const Landforms& forms, const Places& places, TileId tile) {
  const bool land = forms.isLand(tile);
  const int body = places[PlaceLayer::body][tile];
  const Areas& provinces = places[PlaceLayer::province];
  if (body < 0 || isWaterBody(places.list[body].kind) == land) return false;
  if (!provinces.empty() && (provinces[tile] >= 0) != land) return false;
  const int landscape = places[PlaceLayer::landscape][tile];
  if (landscape < 0) return true;
  const PlaceKind kind = places.list[landscape].kind;
  if (kind == PlaceKind::region) return land;
  if (kind == PlaceKind::range) return forms.isPeak(tile) || forms.hills[tile] != 0;
  return forms.of[tile] == (kind == PlaceKind::desert ? Landform::desert : Landform::forest);
}

/// `judged` has the true yields.
bool placesSuitTiles(const Map& map, const Map& judged) {
  std::optional<Places> read = readPlaces(map);
  if (!read) return false;
  Places& places = *read;
  const Landforms forms(map);
  const auto isSet = [](const Layer* layer, TileId tile, int none) {
    return layer != nullptr && layer->values[tile] > none;
  };
  const Layer* river = map.findLayer("river");
  const Layer* edges = map.findLayer("river_edges");
  for (const TileId tile : map.grid.tiles()) {
    const bool dry = !isSet(river, tile, -1) && !isSet(edges, tile, 0);
    if (!suitsTile(forms, places, tile) || (dry && places[PlaceLayer::river][tile] >= 0)) return false;
  }
  const std::vector<Place> stored = places.list;
  sumYields(judged, places);
  for (std::size_t index = 0; index < stored.size(); ++index) {
    const Place& place = stored[index];
    if (place.kind == PlaceKind::wonder && !forms.isWonder(place.label)) return false;
    if (place.details != places.list[index].details) return false;
  }
  return true;
}

}  // namespace

void addPlaces(Map& map) { storePlaces(findPlaces(map), map); }

void renewStalePlaces(const Map& stored, Map& judged) {
  if (!hasPlaces(stored) || placesSuitTiles(stored, judged)) return;
  storePlaces(findPlaces(withOtherLayers(judged, stored.layers)), judged);
}

Places placesOf(const Map& map) {
  std::optional<Places> stored = readPlaces(map);
  return stored ? std::move(*stored) : findPlaces(map);
}

}  // namespace mapgen::places
