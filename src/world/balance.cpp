#include "world/balance.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "world/layers.hpp"
#include "world/starts/starts.hpp"
#include "world/world_map.hpp"

namespace mapgen::world {
namespace {

void keepStarts(const Map& map, KeptStarts kept, WorldSettings& settings) {
  if (map.starts.empty()) refuse("--keep-starts: this map has no starts; leave it out, and give --players");
  if (std::ssize(map.starts) > settings.players) {
    refuse("--keep-starts: the map has {} starts, which are too many for {} players; change one or the other",
           map.starts.size(), settings.players);
  }
  FairnessSettings& fairness = settings.fairness;
  for (int number = 1; number <= std::ssize(map.starts); ++number) {
    const Coord at = map.starts[number - 1].at;
    if (std::any_of(fairness.pins.begin(), fairness.pins.end(),
                    [&](const Pin& pin) { return pin.start == number; }))
      continue;
    for (const Pin& pin : fairness.pins) {
      if (pin.at == at)
        refuse("starts {} and {} would both stand on {},{}; move one with --start", pin.start, number, at.x,
               at.y);
    }
    fairness.pins.push_back({number, at});
  }
  if (kept != KeptStarts::placesAndTeams || std::ssize(map.starts) != settings.players) return;
  for (const Start& start : map.starts) fairness.teamOfSeat.push_back(start.team);
}

bool isSymmetric(const Symmetry& symmetry, const Tables& tables, const PerTile<Tile>& tiles) {
  for (const TileId id : tiles.ids()) {
    const Tile& tile = tiles[id];
    const Tile& leader = tiles[symmetry.leader(id)];
    if (tile.terrain != leader.terrain || tile.relief != leader.relief || tile.feature != leader.feature ||
        tile.resource != leader.resource || tables.isPassable(tile) != tables.isPassable(leader))
      return false;
  }
  return true;
}

/// The regions keep the players that they had, if there are as many as before.
std::optional<SeatPlan> seatsAsBefore(const Map& map, const PerTile<Tile>& tiles, int players) {
  if (std::ssize(map.starts) != players) return std::nullopt;
  SeatPlan plan;
  for (const TileId tile : map.startTiles())
    ++plan.byRegion[tiles[tile].region == Region::distantLands ? 1 : 0];
  return plan;
}

}  // namespace

Map balanceMap(Map map, const Json& preset, KeptStarts kept) {
  auto settings = readSettings<WorldSettings>(preset);
  map.recipe.preset = writeSettings(settings);
  const Frame frame = frameOf(settings);
  if (frame.grid != map.grid)
    refuse("the size, grid and wrap of a stored map cannot change; leave those settings out");
  if (settings.players == 0) refuse("this map has no players; give their number with --players");
  if (kept != KeptStarts::none) keepStarts(map, kept, settings);

  const Tables& tables = settings.tiles.tables;
  const Layer* zones = map.findLayer("zone");
  Tiles tiles{tilesOf(map, tables), map.scenery, zones != nullptr ? zones->values : PerTile<std::int32_t>()};
  Frame working = frame;
  if (!settings.fairness.pins.empty() || !isSymmetric(frame.symmetry, tables, tiles.tiles))
    working.symmetry = Symmetry(SymmetryKind::none, frame.grid);
  // Sites that the preset deals belong to the starts that they were dealt for.
  std::vector<Site> sites = map.sites;
  std::erase_if(sites, [&](const Site& site) {
    return kept == KeptStarts::none && settings.fairness.places.indexOf(site.type) >= 0;
  });

  const std::optional<SeatPlan> seats = seatsAsBefore(map, tiles.tiles, settings.players);
  const Stream stream = StageStreams(map.recipe.seed).next("balance", settings.fairness.seed);
  takeFairness(
      frame, settings,
      placeStarts(working, std::move(tiles), seats, tables, settings.fairness, stream, std::move(sites)),
      map);
  map.generatorVersion = version();
  map.revision = kRevision;
  map.details.set("balanced", true);
  return map;
}

}  // namespace mapgen::world
