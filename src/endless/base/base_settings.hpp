#pragma once

#include <optional>
#include <string>
#include <vector>

#include "endless/base/habitat.hpp"
#include "preset/fields.hpp"

namespace mapgen::endless {

struct FieldSettings {
  double wavelength = 200;
  int octaves = 5;
  double roughness = 0.5;
  double bias = 0;
};

struct RiverSettings {
  double chance = 0;
  int spacing = 64;
  Interval source{0.25, 0.62};
  double mouth = -0.12;
  int shortest = 48;
  int reach = 144;
  Interval width{1, 3};
};

enum class TownPlan : std::uint8_t { lanes, street, cross, green, grid, ring };
inline constexpr std::array<std::string_view, 6> kTownPlanNames{"lanes", "street", "cross",
                                                                "green", "grid",   "ring"};

struct TownKind {
  std::string id;
  double weight = 1;
  Interval size{0, 1};
  TownPlan plan = TownPlan::lanes;
  double density = 0.9;
  bool walled = false;
};

struct TownSettings {
  int spacing = 60;
  double chance = 0.85;
  Interval radius{5, 14};
  Interval height{0.07, 0.33};
  std::vector<TownKind> kinds;
};

struct RoadSettings {
  double chance = 0.9;
  Interval height{0.03, 0.56};
  double streets = 0.7;
  bool diagonals = false;

  // These follow from the tileset, and are not settings.
  int pitch = 3;        ///< roads run on a lattice this many tiles wide, which leaves room for houses
  int verge = 0;        ///< the tiles that a road or a wall covers on each side of its course
  int bank = 0;         ///< the tiles that roads keep clear on each side of a river, unless they cross it
  bool bridges = true;  ///< roads may cross rivers
};

struct WaySettings {
  int spacing = 32;
  std::vector<Habitat> closed;

  bool joins() const { return !closed.empty(); }
};

enum class SitePlace : std::uint8_t { town, road, wild, spawn, stamp };

struct SiteSettings {
  std::string id;
  std::string name;
  Colour colour = rgb(0xd9412b);
  std::string symbol;
  SitePlace place = SitePlace::wild;
  int interval = 30;
  double chance = 0.5;
  Interval distance{9, 30};
  Habitat habitat;
};

/// The area that a stamp covers. Nothing is planned there, and the land around it bends into a range of
/// heights.
struct StampArea {
  /// A road leaves the stamp from this tile.
  struct Exit {
    Point at;
    int side = kEast;
  };

  Area area;
  Interval height{-1, 1};
  std::vector<Exit> exits;
};

/// One of the user's buildings.
struct Building {
  Patch<std::uint16_t> tiles;  ///< from 0,0, in the terms of BaseCell::building
  double weight = 1;
  unsigned doors = 1U << kSouth;  ///< a bit for each side that may face the street
};

struct BaseSettings {
  std::optional<Seed> seed;
  FieldSettings height;
  FieldSettings moisture{70, 4, 0.55, 0};
  int home = 150;
  TownSettings towns;
  RoadSettings roads;
  RiverSettings rivers;
  WaySettings ways;
  std::vector<SiteSettings> sites;    ///< a table of its own in the preset
  std::vector<StampArea> stampAreas;  ///< from the stamps
  std::vector<Building> buildings;

  bool plansFooting() const { return !sites.empty() || ways.joins() || rivers.chance > 0; }
};

void describeSites(Fields& fields, std::vector<SiteSettings>& sites);
void describe(Fields& fields, BaseSettings& settings);

}  // namespace mapgen::endless
