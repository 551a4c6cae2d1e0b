#pragma once

#include <span>
#include <vector>

#include "core/random.hpp"
#include "mapgen/map/report.hpp"
#include "mapgen/map/scenery.hpp"
#include "obstacles/catalogue.hpp"

namespace mapgen::obstacles {

/// The faction and the obstacle sets that one zone has chosen.
struct ZoneChoice {
  BiomeTerrainId biomeTerrain;
  int faction = 0;  ///< indexes Catalogue::factions
  bool fallback = false;
  std::vector<SetId> sets;                    ///< in the order of their types
  std::array<int, kTypeCount + 1> firstOf{};  ///< where each type starts in `sets`

  std::span<const SetId> of(ObjectType type) const {
    return {sets.data() + firstOf[indexOf(type)], sets.data() + firstOf[indexOf(type) + 1]};
  }
};

/// Whether a zone may, must or must not have a faction. Players' zones have one, and the zones between them
/// have none.
enum class FactionRule : std::uint8_t { any, some, none };

/// Draws a zone's faction, and then its sets from those whose filters match.
ZoneChoice chooseSets(const Catalogue& catalogue, BiomeTerrainId biomeTerrain, bool water, Stream stream,
                      FactionRule factionRule = FactionRule::any);

enum class FallbackRisk : std::uint8_t { never, sometimes, always };
inline constexpr std::array<std::string_view, 3> kFallbackRiskNames{"never", "sometimes", "always"};

/// Whether a zone of this terrain can find too few sets, and so fall back to all the sets of the terrain.
FallbackRisk fallbackRisk(const Catalogue& catalogue, BiomeTerrainId biomeTerrain, bool water);

Zone zoneOf(const Catalogue& catalogue, const ZoneChoice& choice);

inline constexpr std::array<std::string_view, 3> kSceneryMetrics{"zones", "fallback_zones", "obstacles"};

/// Adds the metrics in kSceneryMetrics, and a warning for each terrain whose zones fell back.
void reportScenery(const Scenery& scenery, Report& report);

}  // namespace mapgen::obstacles
