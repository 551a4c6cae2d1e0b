#pragma once

#include "endless/base/base_settings.hpp"
#include "mapgen/endless/road_map.hpp"
#include "mapgen/map/map.hpp"

// A road map in the terms of map.json, which the events of a stream share.
namespace mapgen::endless {

std::vector<LegendEntry> siteTypesOf(const std::vector<SiteSettings>& rows);

/// Their x and y count from `corner`; "world" holds the coordinates on the plane.
std::vector<Site> sitesFrom(const std::vector<WorldSite>& sites, Point corner);

/// Sets "routes" and "rivers", where there are any.
void addRoutesAndRivers(Json& document, const RoadMap& roadMap);

}  // namespace mapgen::endless
