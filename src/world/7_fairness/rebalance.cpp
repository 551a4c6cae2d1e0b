#include "world/7_fairness/rebalance.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "map/imported.hpp"
#include "places/places.hpp"
#include "world/6_tiles/tiles.hpp"
#include "world/7_fairness/starts.hpp"
#include "world/content/layers.hpp"
#include "world/world_map.hpp"

namespace mapgen::world {
namespace {

/// Under this key, a balanced map's details hold the fingerprint of what the search left.
constexpr std::string_view kFingerprintKey = "balanced_state";

bool isPinned(const FairnessSettings& settings, int seat) {
  return std::any_of(settings.pins.begin(), settings.pins.end(),
                     [&](const Pin& pin) { return pin.start == seat + 1; });
}

void keepStarts(const Map& map, WorldSettings& settings) {
  if (map.starts.empty()) refuse("--keep-starts: this map has no starts; leave it out, and give --players");
  if (std::ssize(map.starts) > settings.players) {
    refuse("--keep-starts: the map has {} starts, which are too many for {} players; change one or the other",
           map.starts.size(), settings.players);
  }
  FairnessSettings& fairness = settings.fairness;
  for (int number = 1; number <= std::ssize(map.starts); ++number) {
    const Coord at = map.starts[number - 1].at;
    if (isPinned(fairness, number - 1)) continue;
    for (const Pin& pin : fairness.pins) {
      if (pin.at == at)
        refuse("starts {} and {} would both stand on {},{}; move one with --start", pin.start, number, at.x,
               at.y);
    }
    fairness.pins.push_back({number, at, false});
  }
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
  SeatPlan plan{{}, PerTile<int>(tiles.size())};
  for (const TileId tile : tiles.ids()) plan.landmassOf[tile] = static_cast<int>(tiles[tile].region) + 1;
  plan.byLandmass.resize(std::ranges::max(plan.landmassOf) + 1);
  for (const TileId tile : map.startTiles()) ++plan.byLandmass[plan.landmassOf[tile]];
  return plan;
}

/// Stands for all that the search reads and may change.
std::string fingerprintOf(const Map& map, const PerTile<Tile>& tiles, const WorldSettings& settings) {
  Stream state = Stream().named(toText(writeSettings(settings)));
  for (const Tile& tile : tiles) {
    state = state.at(tile.terrain.index(), static_cast<int>(tile.relief))
                .at(tile.feature.index(), tile.resource.index());
    state = state.at(tile.river, tile.riverEdges).at(tile.blocked ? 1 : 0);
  }
  for (const Start& start : map.starts) state = state.at(start.at.x, start.at.y).at(start.team);
  for (const Site& site : map.sites) state = state.at(site.at.x, site.at.y).named(site.type);
  return formatted("{:016x}", state.bits());
}

/// The size of an imported deposit belongs to the resource that lay there.
void forgetChangedDeposits(const PerTile<Tile>& before, const PerTile<Tile>& after, Map& map) {
  if (map.findLayer("resource_amount") == nullptr) return;
  PerTile<std::int32_t>& amounts = map.layer("resource_amount").values;
  for (const TileId tile : before.ids()) {
    if (before[tile].resource != after[tile].resource) amounts[tile] = 0;
  }
}

/// Resources that the game would scatter later could not be shared out. Returns how many were placed.
int scatterResources(const WorldSettings& settings, Map& map) {
  const Frame frame = frameOf(settings);
  const Tables& tables = settings.tiles.tables;
  PerTile<Tile> tiles = tilesOf(map, tables);
  const auto count = [&] {
    return std::count_if(tiles.begin(), tiles.end(), [](const Tile& tile) { return tile.resource.valid(); });
  };
  const auto before = count();
  placeResources({frame, PerTile<Hex>(tiles.size()), {}, settings.tiles},
                 StageStreams(map.recipe.seed).next("scatter", settings.fairness.seed), tiles);
  for (Layer& layer : contentLayers(tiles, tables)) map.setLayer(std::move(layer));
  map.details.find("imported")->erase(kResourcesLeftToGame);
  return static_cast<int>(count() - before);
}

Map runFairness(Map map, const WorldSettings& settings, const GivenMap& given) {
  const Frame frame = frameOf(settings);
  const Tables& tables = settings.tiles.tables;
  const Layer* zones = map.findLayer("zone");
  const PerTile<Tile> before = tilesOf(map, tables);
  Tiles tiles{before, map.scenery, zones != nullptr ? zones->values : PerTile<std::int32_t>()};
  const bool wasSymmetric = isSymmetric(frame.symmetry, tables, before);
  Frame working = frame;
  const auto hasImages = [&](TileId start) {
    return std::ranges::all_of(frame.symmetry.orbit(start),
                               [&](TileId image) { return std::ranges::count(given.starts, image) > 0; });
  };
  const bool pinsAll = std::ssize(settings.fairness.pins) == settings.players &&
                       std::ranges::all_of(given.starts, hasImages) &&
                       std::ranges::all_of(settings.fairness.pins, [&](const Pin& pin) {
                         return std::ranges::count(given.starts, map.grid.at(pin.at)) > 0;
                       });
  if ((!settings.fairness.pins.empty() && !pinsAll) || !wasSymmetric)
    working.symmetry = Symmetry(SymmetryKind::none, frame.grid);
  const std::optional<SeatPlan> seats = seatsAsBefore(map, tiles.tiles, settings.players);
  const Stream stream = StageStreams(map.recipe.seed).next("balance", settings.fairness.seed);
  const Fairness fairness =
      placeStarts(working, std::move(tiles), seats, tables, settings.fairness, stream, given);
  takeFairness(frame, settings, fairness, map);
  // The search ran without the symmetry. The map is judged again with it, as `check` will judge it.
  if (working.symmetry.order() != frame.symmetry.order()) {
    std::vector<std::string> warnings = std::move(map.report.warnings);
    map = judgeMap(std::move(map));
    map.report.warnings = std::move(warnings);
  }
  forgetChangedDeposits(before, fairness.repaired.tiles, map);
  if (wasSymmetric && !isSymmetric(frame.symmetry, tables, fairness.repaired.tiles))
    map.report.warnings.emplace_back(
        "the map is no longer symmetric, since tiles changed around fixed starts");
  map.details.set(kFingerprintKey, fingerprintOf(map, tilesOf(map, tables), settings));
  return map;
}

/// The map as it is, with a report that lists no changes.
Map unchanged(Map map) {
  for (const std::string_view name : kHistoryKeys) {
    map.report.setMetric(name, 0);
    if (map.report.details.find(name) != nullptr) map.report.details.set(name, Json::list());
  }
  return judgeMap(std::move(map));
}

}  // namespace

Map balanceMap(Map map, const Json& preset, KeptStarts kept, AuthorsCounts counts) {
  auto settings = readSettings<WorldSettings>(preset);
  if (frameOf(settings).grid != map.grid)
    refuse("the size, grid and wrap of a stored map cannot change; leave those settings out");
  if (settings.players == 0) refuse("this map has no players; give their number with --players");
  map.recipe.preset = writeSettings(settings);
  map.generatorVersion = version();
  map.revision = kRevision;
  map.details.set("balanced", true);
  const int scattered = leavesResourcesToGame(map) ? scatterResources(settings, map) : 0;
  if (kept == KeptStarts::places || kept == KeptStarts::placesAndTeams) keepStarts(map, settings);
  if ((kept == KeptStarts::ifFair || kept == KeptStarts::placesAndTeams) &&
      std::ssize(map.starts) == settings.players) {
    for (const Start& start : map.starts) settings.fairness.teamOfSeat.push_back(start.team);
  }
  // The search has had its go at this very map, and would only trade one near miss for another.
  if (const Json* last = map.details.find(kFingerprintKey);
      last != nullptr && *last == Json(fingerprintOf(map, tilesOf(map, settings.tiles.tables), settings)))
    return unchanged(std::move(map));

  const bool hasAuthor = isImported(map);
  GivenMap given{.starts = map.startTiles(),
                 .sites = map.sites,
                 .isFinished = true,
                 .keepsStarts = kept != KeptStarts::none && std::ssize(map.starts) <= settings.players,
                 .keepsSites = hasAuthor,
                 .keepsResourceCounts = hasAuthor && scattered == 0 && counts == AuthorsCounts::kept};
  Map fair = runFairness(map, settings, given);
  if (!fair.report.ok && given.keepsResourceCounts) {
    given.keepsResourceCounts = false;
    if (Map freer = runFairness(std::move(map), settings, given); freer.report.ok) {
      fair = std::move(freer);
      fair.report.warnings.emplace_back(
          "moving the map's own resources did not meet the hard rules, so their numbers have changed");
    }
  }
  places::addPlaces(fair);
  if (scattered > 0) {
    fair.report.warnings.push_back(formatted(
        "the file left its resources to the game, so {} of the preset's were scattered first", scattered));
  }
  return fair;
}

}  // namespace mapgen::world
