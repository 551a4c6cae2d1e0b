#include <utility>

#include "core/text.hpp"
#include "places/places.hpp"
#include "render/page/page.hpp"

namespace mapgen {

void addPageNames(Json& data, const Map& map) {
  Json list = Json::list();
  Json layers = Json::list();
  if (map.kind == Kind::world) {
    const places::Places named = places::placesOf(map);
    for (const places::Place& place : named.list) {
      list.push(Json::object(
          {{"name", place.name},
           {"kind", titleOf(places::nameOf(place.kind))},
           {"tile", place.label.index()},
           {"tiles", place.tiles},
           {"water", places::isWaterBody(place.kind) || place.kind == places::PlaceKind::river}}));
    }
    for (const auto& layer : named.layers) layers.push(Json::listOf(layer));
  }
  data.set("places", std::move(list));
  data.set("placeLayers", std::move(layers));
}

}  // namespace mapgen
