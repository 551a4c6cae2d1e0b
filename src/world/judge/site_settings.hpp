#pragma once

#include <string>
#include <vector>

#include "mapgen/map/map.hpp"
#include "world/judge/tally.hpp"

namespace mapgen::world {

/// Where in a map of zones a site lies.
enum class SiteZone : std::uint8_t { any, own, neutral, pass };

/// A kind of neutral site, such as a city-state.
struct SiteType {
  std::string id;
  std::string name;
  Colour colour = rgb(0x8a5a32);
  std::string symbol;
  std::string rule;
  Habitat habitat;
  double perPlayer = 1;
  int spacing = 3;
  Interval distance{3, 1000};  ///< steps on foot from the nearest start
  int clearance = 0;           ///< the least straight steps from any start
  std::vector<Tally> needs;    ///< each must count something around the site
  bool keepsPassesOpen = false;
  bool contested = false;
  bool road = false;
  SiteZone zone = SiteZone::any;
};

struct RoadSettings {
  bool joinStarts = false;
  // What a step costs, where one on an existing road costs 1.
  int open = 4;
  int hills = 4;
  int feature = 3;
  int river = 5;
};

struct SiteSettings {
  IdVector<SiteTypeId, SiteType> types;
  RoadSettings roads;

  bool hasRoads() const;
  /// None for a type that is not in the table.
  SiteTypeId find(const std::string& type) const;
  std::vector<LegendEntry> legend() const;
};

/// Describes "sites" and "roads" of the fairness section.
void describe(Fields& fields, SiteSettings& settings, const Tables& tables);

}  // namespace mapgen::world
