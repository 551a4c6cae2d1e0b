#pragma once

#include <optional>

#include "core/random.hpp"
#include "preset/fields.hpp"
#include "world/3_landmasses/drawn_coast.hpp"
#include "world/3_landmasses/settlement.hpp"
#include "world/world.hpp"

namespace mapgen::world {

struct HexSettings {
  std::optional<Seed> seed;
  int largestLake = 9;
  double shelves = 0.25;
  int longestBank = 6;
  int largestSealedArea = 0;
  double longestDetour = 1;
  int widestInlet = 3;
};

void describe(Fields& fields, HexSettings& settings);

/// The fewest steps between land of different waters: each has a tile of coast, and one of ocean lies
/// between.
inline constexpr int kRegionGap = 4;

/// The hexes while the steps of the stage work on them. Every change is made to a tile's symmetric images
/// too.
struct HexLand {
  const Grid& grid;
  /// The same tiles, with all that touch as neighbours. Land that must lie apart may not meet at a corner.
  Grid touching;
  const Symmetry& symmetry;
  const IdVector<ContinentId, Continent>& continents;
  PerTile<Hex> hexes;

  bool isLand(TileId tile) const { return hexes[tile].continent.valid(); }
  bool isWalkable(TileId tile) const { return isLand(tile) && !isPeak(hexes[tile].relief); }
  ContinentId landmassAt(TileId tile) const {
    return isLand(tile) ? continents[hexes[tile].continent].landmass : ContinentId();
  }
  bool liesIn(TileId tile, int waters) const {
    return isLand(tile) && continents[hexes[tile].continent].waters == waters;
  }
  /// Steps from the land of some waters, and `limit` + 1 beyond that.
  PerTile<int> stepsFromLand(int waters, int limit) const;

  /// Flat land of a continent, or water for none.
  void setContinent(TileId tile, ContinentId continent) {
    for (const TileId image : symmetry.orbit(tile)) hexes[image] = {hexes[image].cell, continent};
  }
  void setRelief(TileId tile, Relief relief) {
    for (const TileId image : symmetry.orbit(tile)) hexes[image].relief = relief;
  }
  /// Whether land of this continent may lie here: clear of other landmasses, other waters, and the rim
  /// of a symmetry.
  bool hasRoomFor(TileId tile, ContinentId continent) const;
};

/// Drowns land that sampling brought too near other land, and rejoins the necks that it cut.
void restoreSeparation(HexLand& land);
/// Carries ranges and volcanoes over from the mesh, with no gaps in a range and no two volcanoes adjacent.
void sampleRelief(HexLand& land, const Mesh& mesh, const Islands& islands);
/// Lowers the fewest mountains that let all larger areas of a landmass be reached on foot.
void openPasses(HexLand& land, int largestSealedArea);
/// Cuts a pass through a narrow range, or closes a narrow inlet, wherever the walk round it is longer than
/// this many steps.
void shortenDetours(HexLand& land, int longestWalk, int widestInlet);
/// Turns long capes into islands and widens narrow valleys, until hardly any land is more than `farthest`
/// steps from land that is open all around.
void relieveCrampedLand(HexLand& land, int farthest, double shareTiles, Stream stream);
/// Moves coasts by a tile here and there, until the map has `landTiles`, each settled region its share of the
/// inshore islands, and each landmass its share of the walkable tiles. What stage 3 `reserved` stays as it
/// is.
void fitLandmasses(HexLand& land, const PerCell<std::int16_t>& reserved, double landTiles, Stream stream);
/// Moves the coast of one landmass until it has this many walkable tiles.
void fitLandmass(HexLand& land, const PerCell<std::int16_t>& reserved, ContinentId landmass,
                 int walkableTiles, Stream stream);
/// Tells lakes, coast and ocean apart, and gives every hex but the ocean its region.
void classifyWater(HexLand& land, const Frame& frame, const PerCell<Stress>& stress,
                   const HexSettings& settings, Stream stream);

/// Stage 5.
Hexes overlayHexes(const Frame& frame, const Mesh& mesh, const PerCell<Stress>& stress,
                   const Islands& islands, const PerCell<std::int16_t>& reserved, double landShare,
                   const std::optional<MaskedLand>& mask, const HexSettings& settings, Stream stream);

/// Stage 5 after a reroll: `before`, with one landmass as `islands` now has it, and without the islands that
/// it drowned.
Hexes replaceLandmass(const Frame& frame, const Mesh& mesh, const PerCell<Stress>& stress,
                      const Islands& islands, const PerCell<std::int16_t>& reserved, const Hexes& before,
                      ContinentId landmass, const HexSettings& settings, Stream stream);

}  // namespace mapgen::world
