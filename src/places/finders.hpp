#pragma once

#include <vector>

#include "places/landforms.hpp"
#include "places/place.hpp"
#include "places/settings.hpp"

// Each finder appends places of some kinds, and fills in their layer. They run in this order.
namespace mapgen::places {

/// Continents, islands and lakes.
void findLandsAndLakes(const Landforms& forms, Places& places);
/// Oceans, seas, gulfs and straits.
void findSeas(const Landforms& forms, Places& places);
/// Ranges, deserts and forests.
void findLandscapes(const Landforms& forms, Places& places);
void findRivers(const Landforms& forms, Places& places);
/// Wonders, peaks and capes.
void findLandmarks(const Landforms& forms, Places& places);
/// Throws InputError if there is less land than provinces.
void findProvinces(const Landforms& forms, const ProvinceSettings& settings, Places& places);

/// Sets each province's "yields" from the map's layers.
void sumYields(const Map& map, Places& places);

}  // namespace mapgen::places
