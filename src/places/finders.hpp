#pragma once

#include "core/random.hpp"
#include "places/areas.hpp"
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

// The names that the rows of a preset's layout give. The map's layout layers say where each row ended up.

/// Divides the land among the layout's lands if any of those is named, so that two of them which are joined
/// can each keep a name. It is -1 everywhere otherwise.
Areas landsOfLayout(const Landforms& forms);

/// Gives each named row's name to the place of its kind that holds most of the row. A patch of terrain that
/// is no desert or forest becomes a region.
void takeLayoutNames(const Landforms& forms, Places& places);

/// Names the world and each place that has no name yet. No two get the same one.
void namePlaces(const Map& map, const NameSettings& settings, Places& places);

/// Shares the landmasses among `settings.count` provinces, each of them connected. An islet that is too small
/// for one of its own is left at -1. There must be a tile of land for each province.
Areas growProvinces(const Landforms& forms, const ProvinceSettings& settings, Stream stream);

}  // namespace mapgen::places
