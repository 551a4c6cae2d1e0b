#pragma once

#include "core/random.hpp"
#include "places/areas.hpp"
#include "places/landforms.hpp"
#include "places/settings.hpp"

namespace mapgen::places {

/// Shares the landmasses among `settings.count` provinces, each of them connected. An islet that is too small
/// for one of its own is left at -1. There must be a tile of land for each province.
Areas growProvinces(const Landforms& forms, const ProvinceSettings& settings, Stream stream);

}  // namespace mapgen::places
