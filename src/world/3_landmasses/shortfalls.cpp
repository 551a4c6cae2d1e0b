#include "world/3_landmasses/shortfalls.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/math.hpp"
#include "geometry/paths.hpp"

namespace mapgen::world {
namespace {

using Continents = IdVector<ContinentId, Continent>;
using Warnings = std::vector<std::string>;

void warnOfContinents(const Frame& frame, const LandmassSettings& settings, const Continents& continents,
                      const Hexes& hexes, Warnings& warnings) {
  IdVector<ContinentId, Flag> exists(continents.size());
  for (const Hex& hex : hexes.hexes) {
    if (hex.continent.valid() && hex.continent.index() < continents.size()) exists[hex.continent] = 1;
  }
  for (const Region region : {Region::homelands, Region::distantLands}) {
    const bool home = region == Region::homelands;
    const Interval& asked = home ? settings.homelandsContinents : settings.distantContinents;
    int made = 0;
    for (const ContinentId id : continents.ids())
      made += continents[id].region == region && exists[id] != 0 ? frame.symmetry.order() : 0;
    if (made >= roundToInt(asked.low) && (asked.low != asked.high || made == roundToInt(asked.low))) continue;
    warnings.push_back(
        formatted("landmasses.{} asks for {}{}, and the map has {}; the players, the symmetry or the size "
                  "allow no nearer "
                  "number",
                  home ? "homelands_continents" : "distant_continents",
                  asked.low == asked.high ? "" : "at least ", roundToInt(asked.low), made));
  }
}

void warnOfIslands(const Frame& frame, const LandmassSettings& settings, const Continents& continents,
                   const Hexes& hexes, Warnings& warnings) {
  constexpr double kLeastIslandRatio = 0.5;
  int islandTiles = 0;
  for (const Hex& hex : hexes.hexes) islandTiles += hex.continent.index() >= continents.size() ? 1 : 0;
  const double wanted = settings.islandShare * settings.exposure() * frame.tilesInPlay;
  if (islandTiles + frame.symmetry.order() < kLeastIslandRatio * wanted) {
    warnings.push_back(
        formatted("landmasses.island_share asks for {} tiles of islands, and islands.groups found "
                  "room for {}; the continents have the rest",
                  roundToInt(wanted), islandTiles));
  }
}

void warnOfSharing(const Frame& frame, const WorldSettings& settings, const Continents& continents,
                   const Hexes& hexes, const std::vector<Start>& starts, Warnings& warnings) {
  const Grid& grid = frame.grid;
  const LandmassSettings& asked = settings.landmasses;
  const auto pieces = findComponents(grid, [&](TileId tile) { return hexes.hexes[tile].continent.valid(); });
  std::vector<int> startsOn(pieces.count());
  int atHome = 0;
  for (const Start& start : starts) {
    const TileId tile = grid.at(start.at);
    if (pieces.of[tile] >= 0) ++startsOn[pieces.of[tile]];
    atHome += hexes.hexes[tile].region == Region::homelands ? 1 : 0;
  }
  std::erase(startsOn, 0);
  if (startsOn.empty()) return;
  const auto [fewest, most] = std::minmax_element(startsOn.begin(), startsOn.end());
  if (!asked.joinsContinents() && *most > asked.mostPlayersPerContinent) {
    warnings.push_back(
        formatted("{} starts share a landmass, and landmasses.most_players_per_continent is {}; use "
                  "fewer players or a larger size",
                  *most, asked.mostPlayersPerContinent));
  }
  if (*fewest < asked.fewestPlayersPerLandmass && *most > *fewest) {
    warnings.push_back(
        formatted("a landmass has {} of the starts, and landmasses.fewest_players_per_landmass is {}; "
                  "try another seed or number of players",
                  *fewest, asked.fewestPlayersPerLandmass));
  }
  int planned = 0;
  for (const Continent& continent : continents)
    planned += continent.region == Region::homelands ? continent.players : 0;
  if (asked.teamSize > 1 && !frame.symmetry.active() && planned % asked.teamSize != 0) {
    warnings.push_back(
        formatted("teams of {} do not fit landmasses.homelands_players, so {} start in the Homelands "
                  "and one team is split across the ocean; widen that share",
                  asked.teamSize, atHome));
  }
}

}  // namespace

std::vector<std::string> landShortfalls(const Frame& frame, const WorldSettings& settings,
                                        const Plates& plates, const Landmasses& landmasses,
                                        const Hexes& hexes, const std::vector<Start>& starts) {
  Warnings warnings;
  if (const int asked = plateCount(frame, settings.plates); plates.plates.size() < asked) {
    warnings.push_back(
        formatted("plates.count asks for {} plates on this map, and there are cells for {}; lower "
                  "points.hexes_per_coarse_cell",
                  asked, plates.plates.size()));
  }
  // The settings that count continents and players apply neither to a picture nor to a layout with lands.
  const Continents& continents = landmasses.land.continents;
  if (settings.landmasses.picture.given()) return warnings;
  const bool designed = hasLand(settings.layout);
  if (!designed) warnOfContinents(frame, settings.landmasses, continents, hexes, warnings);
  warnOfIslands(frame, settings.landmasses, continents, hexes, warnings);
  if (!designed) warnOfSharing(frame, settings, continents, hexes, starts, warnings);
  return warnings;
}

}  // namespace mapgen::world
