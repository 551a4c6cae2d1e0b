#pragma once

#include <span>
#include <vector>

#include "core/random.hpp"
#include "mapgen/map/report.hpp"
#include "mapgen/map/scenery.hpp"
#include "obstacles/catalogue.hpp"

namespace mapgen::obstacles {

/// What one zone is filled from.
struct Palette {
  SoilId soil;
  int faction = 0;  ///< indexes Catalogue::factions
  bool fallback = false;
  std::vector<SetId> sets;                    ///< in the order of their types
  std::array<int, kTypeCount + 1> firstOf{};  ///< where each type starts in `sets`

  std::span<const SetId> of(ObjectType type) const {
    return {sets.data() + firstOf[indexOf(type)], sets.data() + firstOf[indexOf(type) + 1]};
  }
};

/// A player's zone has a faction, if the settings list any, and the zones between them have none.
enum class Allegiance : std::uint8_t { any, some, none };

/// Draws a zone's faction, and then its sets from those whose filters match.
Palette choosePalette(const Catalogue& catalogue, SoilId soil, bool water, Stream stream,
                      Allegiance allegiance = Allegiance::any);

enum class FallbackRisk : std::uint8_t { never, sometimes, always };
inline constexpr std::array<std::string_view, 3> kFallbackRiskNames{"never", "sometimes", "always"};

/// Whether a zone on this soil falls back, over all its factions and draws.
FallbackRisk fallbackRisk(const Catalogue& catalogue, SoilId soil, bool water);

Zone zoneOf(const Catalogue& catalogue, const Palette& palette);

inline constexpr std::array<std::string_view, 3> kSceneryMetrics{"zones", "fallback_zones", "obstacles"};

/// Adds those metrics, and a warning for each terrain whose zones fell back.
void reportScenery(const Scenery& scenery, Report& report);

}  // namespace mapgen::obstacles
