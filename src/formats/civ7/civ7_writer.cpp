#include <algorithm>
#include <array>

#include "core/embedded.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "formats/common/game_coordinates.hpp"
#include "formats/common/game_export.hpp"
#include "geometry/paths.hpp"
#include "map/queries.hpp"

namespace mapgen {
namespace {

struct Civ7Size {
  std::string_view type;
  int width;
  int height;
};

constexpr std::array<Civ7Size, 5> kCiv7Sizes{{{"MAPSIZE_TINY", 60, 38},
                                              {"MAPSIZE_SMALL", 74, 46},
                                              {"MAPSIZE_STANDARD", 84, 54},
                                              {"MAPSIZE_LARGE", 96, 60},
                                              {"MAPSIZE_HUGE", 106, 66}}};
/// The script always has this many starts, since the game fails if a player gets none.
constexpr std::size_t kCiv7Starts = 12;

std::string_view civ7SizeOf(const Grid& grid) {
  if (grid.shape() != Shape::hex || !grid.wrapsX())
    refuse(
        "Civilization VII's maps are pointy-top hexes that wrap east to west; make one with --preset civ7");
  for (const Civ7Size& size : kCiv7Sizes) {
    if (size.width == grid.width() && size.height == grid.height()) return size.type;
  }
  refuse("Civilization VII has no map of {}x{}; use --size tiny, small, standard, large or huge",
         grid.width(), grid.height());
}

/// The prefix of a name says which part of a tile it sets.
constexpr std::array<std::string_view, 4> kCiv7Parts{"TERRAIN_", "BIOME_", "FEATURE_", "RESOURCE_"};
using Civ7Tile = std::array<std::string, kCiv7Parts.size()>;
constexpr std::size_t kCiv7Terrain = 0, kCiv7Feature = 2;

std::size_t civ7PartOf(std::string_view name) {
  return std::ranges::find_if(kCiv7Parts, [&](auto start) { return name.starts_with(start); }) -
         kCiv7Parts.begin();
}

std::string readCiv7Name(const JsonView& source) {
  if (civ7PartOf(plainName(source)) == kCiv7Parts.size())
    source.fail(formatted("{} must begin with one of {}", inQuotes(source.text()), joined(kCiv7Parts)));
  return source.text();
}

PerTile<Civ7Tile> convertCiv7Tiles(const Map& map, const JsonView& mapping, const games::TileRivers& rivers,
                                   Losses& losses) {
  const GameTable terrain(map, mapping, "terrain", readCiv7Name);
  const GameTable relief(map, mapping, "relief", readCiv7Name);
  const GameTable feature(map, mapping, "feature", readCiv7Name);
  const GameTable resource(map, mapping, "resource", readCiv7Name);
  const Layer* navigable = map.findLayer("navigable");
  PerTile<Civ7Tile> tiles(map.grid.tileCount(), {"TERRAIN_FLAT", "BIOME_MARINE"});
  for (const TileId tile : map.grid.tiles()) {
    Civ7Tile& parts = tiles[tile];
    const auto apply = [&](std::span<const std::string> names) {
      for (const std::string& name : names) parts[civ7PartOf(name)] = name;
    };
    apply({&terrain.terrain(tile, losses), 1});
    apply(relief.targets(tile, losses));
    if (navigable != nullptr && navigable->values[tile] != 0 && rivers.downstream[tile] >= 0)
      parts[kCiv7Terrain] = "TERRAIN_NAVIGABLE_RIVER";
    const std::span<const std::string> cover = feature.targets(tile, losses);
    const bool flat = parts[kCiv7Terrain] == "TERRAIN_FLAT" || terrain.entry(tile)->is("water");
    if (flat || cover.empty() || civ7PartOf(cover.front()) != kCiv7Feature) {
      apply(cover);
    } else {
      losses.addTile("left out, since the game has features only on flat land", feature.entry(tile)->id);
    }
    apply(resource.targets(tile, losses));
  }
  return tiles;
}

/// Returns heights in the game's units. Every river must fall at each step, or the game removes it.
PerTile<std::int32_t> civ7Elevations(const Map& map, const games::TileRivers& rivers) {
  constexpr int kShore = games::kCiv7ShoreHeight, kSummit = 1400, kMetresPerUnit = games::kCiv7MetresPerUnit;
  const PerTile<Flag> water = waterOf(map);
  PerTile<std::int32_t> heights = map.layer("elevation").values;
  for (const TileId tile : map.grid.tiles())
    heights[tile] =
        water[tile] != 0 ? 0 : std::clamp(kShore + heights[tile] / kMetresPerUnit, kShore, kSummit);
  for (const TileId tile : rivers.fromMouths) {
    if (const TileId next = map.grid.step(tile, rivers.downstream[tile]); next.valid())
      heights[tile] = std::max(heights[tile], heights[next] + 1);
  }
  return heights;
}

/// The regions, numbered as in the script.
enum Civ7Region : std::int8_t { kCiv7Ocean = -1, kCiv7Islands, kCiv7West, kCiv7East };

/// The Homelands are the west. Small lands beyond them on which nobody starts are islands, which are distant
/// for every player. A coast or a lake goes with the nearest land.
PerTile<std::int32_t> civ7Regions(const Map& map, const Components<TileId>& lands) {
  constexpr int kIslandTiles = 100;
  const Layer& region = map.layer("region");
  std::vector<Flag> settled(lands.count());
  for (const TileId start : map.startTiles()) {
    if (lands.of[start] >= 0) settled[lands.of[start]] = 1;
  }
  PerTile<std::int32_t> regions(map.grid.tileCount(), kCiv7Ocean);
  const std::vector<TileId> landTiles =
      idsWhere(map.grid.tiles(), [&](TileId tile) { return lands.of[tile] >= 0; });
  for (const TileId tile : landTiles) {
    const bool small = settled[lands.of[tile]] == 0 && lands.sizeAt(tile) < kIslandTiles;
    regions[tile] = region.values[tile] == 0 ? kCiv7West : small ? kCiv7Islands : kCiv7East;
  }
  const Layer& terrain = map.layer("terrain");
  floodFrom(map.grid, landTiles, [&](TileId from, TileId next) {
    if (regions[next] != kCiv7Ocean || terrain.entry(next)->id == "ocean") return false;
    regions[next] = region.values[next] == 0 ? kCiv7West : regions[from];
    return true;
  });
  return regions;
}

/// The map's starts, and then spare ones, each as far from the others as the larger landmasses allow.
std::vector<TileId> civ7Starts(const Map& map, const PerTile<Civ7Tile>& tiles,
                               const Components<TileId>& lands) {
  constexpr int kRoomyTiles = 30;
  std::vector<TileId> seats = map.startTiles();
  const Layer& passable = map.layer("passable");
  while (seats.size() < kCiv7Starts) {
    const PerTile<int> steps = stepsFrom(map.grid, seats);
    TileId best;
    const auto merit = [&](TileId tile) {
      return std::pair(std::min(lands.sizeAt(tile), kRoomyTiles), steps[tile]);
    };
    for (const TileId tile : map.grid.tiles()) {
      if (passable.values[tile] == 0 || steps[tile] == 0 || tiles[tile][kCiv7Terrain] != "TERRAIN_FLAT")
        continue;
      if (!best.valid() || merit(tile) > merit(best)) best = tile;
    }
    if (!best.valid()) break;
    seats.push_back(best);
  }
  return seats;
}

/// What civ7_script.js calls MapData.
Json civ7Data(const Map& map, const ExportJob& job, Losses& losses) {
  // A start works the tiles within 3 steps, and a wonder may reach 3 steps beyond its first tile.
  constexpr int kStepsToWonder = 7;
  const games::TileRivers rivers = games::riversThroughTiles(map, losses);
  const PerTile<Civ7Tile> tiles = convertCiv7Tiles(map, job.mapping, rivers, losses);
  const PerTile<std::int32_t> elevations = civ7Elevations(map, rivers);
  const PerTile<Flag> water = waterOf(map);
  const Components<TileId> lands = findComponents(map.grid, [&](TileId tile) { return water[tile] == 0; });
  const games::CivPlots plots(map.grid);
  Json data =
      Json::object({{"width", plots.width}, {"height", plots.height}, {"players", map.starts.size()}});
  data.set("title", gameTitle(map));
  data.set("description", gameDescription(map, job.rules));
  const auto addColumn = [&](std::string_view name, auto valueAt) {
    Json::Numbers column(map.grid.tileCount());
    for (const TileId tile : map.grid.tiles()) column[plots.indexOf(map.grid.coord(tile))] = valueAt(tile);
    data.set(name, std::move(column));
  };
  std::vector<std::string> names{""};
  constexpr std::array<std::string_view, kCiv7Parts.size()> kColumns{"terrain", "biome", "feature",
                                                                     "resource"};
  for (std::size_t part = 0; part < kColumns.size(); ++part) {
    addColumn(kColumns[part], [&](TileId tile) { return indexAdding(names, tiles[tile][part]); });
  }
  data.set("names", Json::listOf(names));
  const Layer& rainfall = map.layer("rainfall");
  const PerTile<std::int32_t> regions = civ7Regions(map, lands);
  const PerTile<int> fromStarts = stepsFrom(map.grid, map.startTiles());
  constexpr int kMostRain = 255;
  addColumn("region", [&](TileId tile) { return regions[tile]; });
  addColumn("remote", [&](TileId tile) { return fromStarts[tile] >= kStepsToWonder ? 1 : 0; });
  addColumn("river", [&](TileId tile) { return rivers.downstream[tile]; });
  addColumn("elevation", [&](TileId tile) { return elevations[tile]; });
  addColumn("rainfall", [&](TileId tile) {
    return std::min(rainfall.values[tile] / games::kCiv7MmPerRainUnit, kMostRain);
  });
  Json& starts = data.set("starts", Json::list());
  for (const TileId seat : civ7Starts(map, tiles, lands)) starts.push(plots.indexOf(map.grid.coord(seat)));
  return data;
}

std::string civ7Script(const Json& data) {
  constexpr std::string_view kGap = "JSON.parse(\"MAP_DATA\")";
  std::string script(findEmbedded("src/formats/civ7/civ7_script.js").value_or(kGap));
  return script.replace(script.find(kGap), kGap.size(), toText(data, JsonLayout::line));
}

HostInstructions civ7Instructions(const Map& map) {
  HostInstructions steps{
      "Put the folder in the game's Mods folder: on Windows, %localappdata%\\Firaxis Games\\Sid Meier's "
      "Civilization VII\\Mods."};
  steps.lobby.push_back(formatted("Begin in Antiquity, and choose the map type {}, for {} players.",
                                  inQuotes(gameTitle(map)), map.starts.size()));
  if (hasTeams(map.starts)) steps.lobby.push_back(formatted("Set the teams by slot: {}.", teamsInWords(map)));
  return steps;
}

}  // namespace

Export exportCiv7(const ExportJob& job) {
  Losses losses = checkMapping(job, "civ7");
  const std::string_view size = civ7SizeOf(job.map.grid);
  Map map = onHexes(job.map, Shape::hex, "Civilization VII", true, losses);
  replaceObstacles(map, losses);
  const Json data = civ7Data(map, job, losses);
  for (const Site& site : map.sites)
    losses.addTile("left out, since the game places its own independent powers", site.type);
  losses.addTeams(map, "slot N of the lobby gets start N, so set them there");
  losses.add("the game scatters resources anew at each age, so their fairness lasts for Antiquity");
  noteForeignNations(map, "civ7", losses);
  noteOtherLayers(map, {"navigable", "region", "elevation", "rainfall"}, losses);

  // The mod's id is a hash of its script, so that several of these mods can be installed together.
  const std::string script = civ7Script(data);
  const std::string hash = contentHash(script);
  const std::map<std::string_view, std::string> values{
      {"id", "mapgen-" + hash},
      {"tag", "LOC_MAPGEN_" + hash},
      {"size", std::string(size)},
      {"title", escapeMarkup(gameTitle(map))},
      {"description", formatted("A world for {} players, made by mapgen {}.", map.starts.size(), version())}};
  // config.xml hides the sea level and the kind of starts, which would change nothing, and the later ages,
  // whose resources differ. data.xml lets the game turn the islands' resources into treasure in the second
  // age.
  std::vector<ExportedFile> files;
  for (const std::string name : {"mapgen.modinfo", "config.xml", "data.xml", "text.xml"})
    files.push_back(
        {job.options.fileName + "/" + name, fillEmbedded("src/formats/civ7/mod/" + name, values)});
  files.push_back({job.options.fileName + "/maps/mapgen.js", script});
  return {std::move(files), losses.notes(), Json::object({{"map_type", gameTitle(map)}, {"map_size", size}}),
          civ7Instructions(map)};
}

}  // namespace mapgen
