#pragma once

#include <optional>

#include "growth/rules.hpp"
#include "world/3_landmasses/drawn_coast.hpp"
#include "world/3_landmasses/odds.hpp"
#include "world/images/settings.hpp"
#include "world/layout/rows.hpp"
#include "world/world.hpp"

namespace mapgen::world {

/// Where the regions lie.
enum class Arrangement : std::uint8_t { eastWest, northSouth, centre, ring, scattered };
inline constexpr std::array<std::string_view, 5> kArrangementNames{"east_west", "north_south", "centre",
                                                                   "ring", "scattered"};

struct LandmassSettings {
  std::optional<Seed> seed;
  PictureSettings picture;
  double landShare = 0.34;
  double seaLevel = 0;
  double islandShare = 0.048;
  Interval homelandsPlayers{0.5, 0.63};
  int teamSize = 1;
  double unsettledShare = 0.4;
  Interval homelandsContinents{1, 3};
  Interval distantContinents{1, 3};
  int mostPlayersPerContinent = 128;
  int fewestPlayersPerLandmass = 2;
  double latitudeTolerance = 6;
  double erosionAllowance = 0.07;
  Odds<Arrangement, 5> arrangements;
  Odds<Link, 3> links;
  growth::RuleList seedRules;
  growth::RuleList rules;
  Interval turn;
  std::vector<Coord> rerolls;

  bool partsContinents() const { return links.allows(Link::sea); }
  bool joinsContinents() const { return links.allows(Link::isthmus) || links.allows(Link::border); }
  /// The factor by which the sea level changes all land.
  double exposure() const { return 1 - 0.3 * seaLevel; }
  double finalLandShare() const { return landShare * exposure(); }
  double islandArea(const Frame& frame) const { return islandShare * exposure() * frame.areaInPlay(); }
};

void describe(Fields& fields, LandmassSettings& settings);

/// The preset's layout as a seed drew it, and what the stages need to place it.
struct DrawnLayout {
  LayoutRows rows;
  std::vector<std::string> regions;
  Stream stream;  ///< bends its lines
};

/// Stage 3. If the layout has no lands, it draws some at random first. With a mask, the land is the mask's.
Landmasses growLandmasses(const Frame& frame, const Points& points, const Plates& plates,
                          const DrawnLayout& drawn, const LandmassSettings& settings,
                          const std::optional<MaskedLand>& mask, Stream stream);

/// The share of the finished map that is meant to be land.
double plannedLandShare(const Frame& frame, const Landmasses& landmasses, const LandmassSettings& settings);

}  // namespace mapgen::world
