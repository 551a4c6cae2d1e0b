#include "world/7_fairness/rebalance.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

#include "core/format.hpp"
#include "map/imported.hpp"
#include "world/6_tiles/tiles.hpp"
#include "world/7_fairness/starts.hpp"
#include "world/content/layers.hpp"
#include "world/world_map.hpp"

namespace mapgen::world {
namespace {

/// Of a start that a missed goal names, against a room that differs from the mean by all of it.
constexpr double kBlamePerGoal = 0.05;
constexpr int kRetriesForFewMoves = 4;

bool isPinned(const FairnessSettings& settings, int seat) {
  return std::any_of(settings.pins.begin(), settings.pins.end(),
                     [&](const Pin& pin) { return pin.start == seat + 1; });
}

void keepStarts(const Map& map, KeptStarts kept, WorldSettings& settings) {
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

/// For each seat, which of the new starts it takes: the nearest to its old one among those that would do.
std::vector<int> nearestSeating(const Map& before, const Map& after, const FairnessSettings& settings) {
  const int seats = static_cast<int>(after.starts.size());
  const auto canTake = [&](int seat, int start) {
    return seat == start ||
           (!isPinned(settings, seat) && !isPinned(settings, start) &&
            settings.biasOf(seat) == settings.biasOf(start) &&
            (settings.teams.sizes.empty() || after.starts[seat].team == after.starts[start].team));
  };
  const std::vector<TileId> old = before.startTiles();
  const std::vector<TileId> found = after.startTiles();
  std::vector<std::tuple<int, int, int>> offers;
  for (int seat = 0; seat < seats; ++seat) {
    for (int start = 0; start < seats; ++start) {
      if (!canTake(seat, start)) continue;
      const bool isNew = seat >= std::ssize(old);
      offers.emplace_back(isNew ? after.grid.tileCount() : after.grid.distance(old[seat], found[start]), seat,
                          start);
    }
  }
  std::sort(offers.begin(), offers.end());
  std::vector<int> startOf(seats, -1);
  std::vector<Flag> taken(seats);
  for (const auto& [steps, seat, start] : offers) {
    if (startOf[seat] >= 0 || taken[start] != 0) continue;
    startOf[seat] = start;
    taken[start] = 1;
  }
  return startOf;
}

/// The search numbers its starts at random, which would move even a start whose place it found again.
Map withSeating(Map map, const std::vector<int>& startOf) {
  const std::vector<Start> found = map.starts;
  for (std::size_t seat = 0; seat < found.size(); ++seat) map.starts[seat].at = found[startOf[seat]].at;
  for (const char* list : {"edits", "dealt"}) {
    for (Json& edit : *map.report.details.find(list)->as<Json::List>()) {
      if (auto* number = edit.find("start")->as<double>()) {
        const auto seat = std::find(startOf.begin(), startOf.end(), static_cast<int>(*number) - 1);
        *number = static_cast<double>(seat - startOf.begin() + 1);
      }
    }
  }
  std::vector<std::string> warnings = map.report.warnings;
  map = judgeMap(std::move(map));
  map.report.warnings = std::move(warnings);
  return map;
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

enum class DealtSites : std::uint8_t { kept, dealtAnew };

Map runFairness(Map map, const WorldSettings& settings, DealtSites dealtSites) {
  const Frame frame = frameOf(settings);
  const Tables& tables = settings.tiles.tables;
  const Layer* zones = map.findLayer("zone");
  const PerTile<Tile> before = tilesOf(map, tables);
  Tiles tiles{before, map.scenery, zones != nullptr ? zones->values : PerTile<std::int32_t>()};
  const bool wasSymmetric = isSymmetric(frame.symmetry, tables, before);
  Frame working = frame;
  if (!settings.fairness.pins.empty() || !wasSymmetric)
    working.symmetry = Symmetry(SymmetryKind::none, frame.grid);
  // Sites that the preset deals belong to the starts that they were dealt for.
  std::vector<Site> sites = map.sites;
  std::erase_if(sites, [&](const Site& site) {
    return dealtSites == DealtSites::dealtAnew && settings.fairness.places.indexOf(site.type) >= 0;
  });

  const std::optional<SeatPlan> seats = seatsAsBefore(map, tiles.tiles, settings.players);
  const Stream stream = StageStreams(map.recipe.seed).next("balance", settings.fairness.seed);
  const Fairness fairness =
      placeStarts(working, std::move(tiles), seats, tables, settings.fairness, stream, std::move(sites));
  takeFairness(frame, settings, fairness, map);
  forgetChangedDeposits(before, fairness.repaired.tiles, map);
  if (wasSymmetric && !isSymmetric(frame.symmetry, tables, fairness.repaired.tiles))
    map.report.warnings.emplace_back(
        "the map is no longer symmetric, since tiles changed around fixed starts");
  return map;
}

/// Whether the settings allow the starts that the map has, each on a tile of its own.
bool canKeepStarts(const Map& map, const WorldSettings& settings) {
  const std::vector<Pin>& pins = settings.fairness.pins;
  const std::vector<TileId> starts = map.startTiles();
  return std::ssize(starts) == settings.players &&
         std::set<TileId>(starts.begin(), starts.end()).size() == starts.size() &&
         std::all_of(pins.begin(), pins.end(),
                     [&](const Pin& pin) { return map.starts[pin.start - 1].at == pin.at; });
}

/// How much a start seems to stand in the way: it is named by a missed goal, or its room is unusual.
double blameOf(const Map& map, int seat) {
  double meanRoom = 0;
  for (const Start& start : map.starts) meanRoom += start.room / static_cast<double>(map.starts.size());
  double blame = std::abs(map.starts[seat].room - meanRoom) / std::max(meanRoom, 1.0);
  const Json* worst = map.report.details.find("worst_starts");
  for (const RuleResult& rule : map.report.rules) {
    const Json* named = rule.ok || worst == nullptr ? nullptr : worst->find(rule.id);
    if (named != nullptr && *named == Json(seat + 1)) blame += kBlamePerGoal;
  }
  return blame;
}

/// The map with all its own starts, or else with at least half of them, if that keeps every rule, meets every
/// goal and breaks no symmetry.
std::optional<Map> fairWithFewMoves(const Map& map, const WorldSettings& asked) {
  if (!canKeepStarts(map, asked)) return std::nullopt;
  const Tables& tables = asked.tiles.tables;
  const Symmetry symmetry = frameOf(asked).symmetry;
  const PerTile<Tile> tiles = tilesOf(map, tables);
  const bool symmetric = symmetry.active() && isSymmetric(symmetry, tables, tiles);
  WorldSettings settings = asked;
  keepStarts(map, KeptStarts::placesAndTeams, settings);
  settings.fairness.retries = std::min(settings.fairness.retries, kRetriesForFewMoves);
  std::vector<Pin>& pins = settings.fairness.pins;
  const auto own = std::ssize(asked.fairness.pins);  // these come first, and always hold
  const auto isLost = [&](const Pin& pin) { return !tables.isPassable(tiles[map.grid.at(pin.at)]); };
  pins.erase(std::remove_if(pins.begin() + own, pins.end(), isLost), pins.end());
  while (2 * std::ssize(pins) >= asked.players) {
    const bool allStay = std::ssize(pins) == asked.players;
    if (symmetric && !allStay) break;
    Map tried = runFairness(map, settings, allStay ? DealtSites::kept : DealtSites::dealtAnew);
    if (symmetric && !isSymmetric(symmetry, tables, tilesOf(tried, tables))) break;
    if (tried.report.ok && tried.report.balanced) return tried;
    const auto freed = std::min<std::ptrdiff_t>(std::ssize(pins) - own, std::max(asked.players / 8, 1));
    if (freed == 0) break;
    std::stable_sort(pins.begin() + own, pins.end(), [&](const Pin& a, const Pin& b) {
      return blameOf(tried, a.start - 1) < blameOf(tried, b.start - 1);
    });
    pins.erase(pins.end() - freed, pins.end());
  }
  return std::nullopt;
}

Map withFairStarts(Map map, WorldSettings settings, KeptStarts kept) {
  if (kept == KeptStarts::places || kept == KeptStarts::placesAndTeams) {
    keepStarts(map, kept, settings);
    return runFairness(std::move(map), settings, DealtSites::kept);
  }
  std::optional<Map> fair = kept == KeptStarts::ifFair ? fairWithFewMoves(map, settings) : std::nullopt;
  Map fresh = fair ? std::move(*fair) : runFairness(map, settings, DealtSites::dealtAnew);
  const std::vector<int> seating = nearestSeating(map, fresh, settings.fairness);
  return withSeating(std::move(fresh), seating);
}

}  // namespace

Map balanceMap(Map map, const Json& preset, KeptStarts kept) {
  auto settings = readSettings<WorldSettings>(preset);
  if (frameOf(settings).grid != map.grid)
    refuse("the size, grid and wrap of a stored map cannot change; leave those settings out");
  if (settings.players == 0) refuse("this map has no players; give their number with --players");
  map.recipe.preset = writeSettings(settings);
  map.generatorVersion = version();
  map.revision = kRevision;
  map.details.set("balanced", true);
  const int scattered = leavesResourcesToGame(map) ? scatterResources(settings, map) : 0;
  Map fair = withFairStarts(std::move(map), std::move(settings), kept);
  if (scattered > 0) {
    fair.report.warnings.push_back(formatted(
        "the file left its resources to the game, so {} of the preset's were scattered first", scattered));
  }
  return fair;
}

}  // namespace mapgen::world
