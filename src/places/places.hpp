#pragma once

#include "places/place.hpp"

// Finding and naming a world's places. It all follows from the map's layers and its recipe.
namespace mapgen::places {

/// Finds and names the places, and stores them in the map. Where the map has places already, those that are
/// still there keep their names. Throws InputError for more provinces than tiles of land.
void addPlaces(Map& map);

/// Finds the places of a stored map again if they no longer suit its tiles, which someone may have edited,
/// and puts them in `judged`: a copy of it that has only its derived layers. Names and extents that do suit
/// the tiles are left alone, so they may be edited too. Throws InputError if the places are damaged.
void renewStalePlaces(const Map& stored, Map& judged);

/// Returns the places that the map stores. For a map that stores none, finds and names them.
Places placesOf(const Map& map);

}  // namespace mapgen::places
