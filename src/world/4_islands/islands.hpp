#pragma once

#include <optional>

#include "growth/rules.hpp"
#include "world/3_landmasses/odds.hpp"
#include "world/3_landmasses/settlement.hpp"
#include "world/world.hpp"

namespace mapgen::world {

enum class IslandPattern : std::uint8_t { scatter, cluster, chain, hotspot, bridge, merged };
inline constexpr std::array<std::string_view, 6> kIslandPatternNames{"scatter", "cluster", "chain",
                                                                     "hotspot", "bridge",  "merged"};

struct IslandGroup {
  std::string id;
  Region region = Region::distantLands;
  bool inshore = false;
  double share = 1;
  double chance = 1;
  Interval tiles{2, 20};
  Odds<IslandPattern, 6> patterns;
  growth::RuleList seedRules;
};

struct ErosionSettings {
  Interval ofContinents{0.04, 0.10};
  Interval ofIslands{0.15, 0.20};
  growth::RuleList rules;
};

struct MountainSettings {
  double share = 0.1;
  Interval rangeTiles{14, 40};
  double spurs = 0.45;
  double plateaus = 0.4;
  double worn = 0.5;
  growth::RuleList seedRules;
  growth::RuleList rules;
};

struct VolcanoSettings {
  double share = 0.08;
  growth::RuleList rules;
};

struct IslandSettings {
  std::optional<Seed> seed;
  double worldAge = 0;
  std::vector<IslandGroup> groups;
  growth::RuleList rules;
  ErosionSettings erosion;
  MountainSettings mountains;
  VolcanoSettings volcanoes;
};

void describe(Fields& fields, IslandSettings& settings);

/// What the steps of the islands stage work on.
struct LandScene {
  const Frame& frame;
  const Mesh& mesh;
  const Plates& plates;
  const Layout& layout;
  const PerCell<std::int16_t>& reserved;
  const growth::CellOrbits& orbits = plates.fineOrbits;

  std::int16_t markOf(CellId cell) const { return reserved.empty() ? kOpenCell : reserved[cell]; }
};

/// Adds islands whose area after erosion is about `area`.
void growIslands(const LandScene& scene, const IslandSettings& settings, double area, Stream stream,
                 Land& land);
/// Returns the cells that the sea took.
PerCell<Flag> erodeCoasts(const LandScene& scene, const ErosionSettings& settings, Stream stream, Land& land);
/// Sets the relief and the uplands of `islands.land`.
void raiseMountains(const LandScene& scene, const IslandSettings& settings, Stream stream, Islands& islands);
/// Each cell's distance from the shore in tile widths, or -1 at sea.
PerCell<float> distancesInland(const Mesh& mesh, const Land& land);

/// Stage 4. `islandArea` is what stage 3 kept for islands; with none given, the coast is a mask's and stays.
Islands shapeLand(const Frame& frame, const Points& points, const Plates& plates,
                  const Landmasses& landmasses, const Layout& layout, std::optional<double> islandArea,
                  const IslandSettings& settings, Stream stream);

}  // namespace mapgen::world
