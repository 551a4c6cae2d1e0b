#include <algorithm>
#include <array>
#include <numeric>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "formats/common/game_coordinates.hpp"
#include "formats/common/game_export.hpp"
#include "geometry/paths.hpp"
#include "map/imported.hpp"
#include "map/queries.hpp"

namespace mapgen {
namespace {

constexpr int kCiv5MostTiles = 32768;
constexpr std::size_t kCiv5MostPlayers = 22;
constexpr int kCiv5MostCityStates = 41;
constexpr std::uint8_t kCiv5None = 255;
constexpr int kCiv5ArtStyles = 4;

/// The eight bytes of a tile, in their order.
struct Civ5Plot {
  std::uint8_t terrain = 0;
  std::uint8_t resource = kCiv5None;
  std::uint8_t feature = kCiv5None;
  std::uint8_t flags = 0;
  std::uint8_t height = 0;
  std::uint8_t artStyle = 0;
  std::uint8_t wonder = kCiv5None;
  std::uint8_t amount = 0;
};

/// One of the file's lists of names. It starts with the game's own, and any other name that the map uses is
/// appended.
class Civ5Names {
 public:
  Civ5Names(const JsonView& mapping, std::string_view list) {
    for (const JsonView& name : mapping.at("lists").at(list).items()) indexOf(plainName(name));
  }

  std::uint8_t indexOf(const std::string& name) {
    const int index = indexAdding(names_, name);
    if (index >= kCiv5None) refuse("a .Civ5Map holds at most {} names of one kind; map fewer", kCiv5None);
    return static_cast<std::uint8_t>(index);
  }
  std::string block() const { return names_.empty() ? "" : joined(names_, std::string(1, '\0')) + '\0'; }

 private:
  std::vector<std::string> names_;
};

struct Civ5World {
  Civ5Names terrains;
  Civ5Names features;
  Civ5Names wonders;
  Civ5Names resources;
  std::vector<Civ5Plot> plots;
  int cityStates = 0;
};

Civ5World convertCiv5Tiles(const Map& map, const JsonView& mapping, Losses& losses) {
  static constexpr std::array<std::string_view, 3> kHeights{"flat", "hills", "mountain"};
  const GameTable terrain(map, mapping, "terrain", plainName);
  const GameTable relief(map, mapping, "relief", [](const JsonView& source) {
    return std::string(kHeights[source.choice(kHeights)]);
  });
  const GameTable feature(map, mapping, "feature", plainName);
  const GameTable resource(map, mapping, "resource", plainName);
  const DepositSizes deposits(map, mapping);
  const games::EdgeRivers rivers = games::riversAlongEdges(map, losses);
  const games::CivPlots plots(map.grid);
  const Layer& landmass = map.layer("landmass");
  const Layer* artStyle = map.findLayer("art_style");

  Civ5World world{{mapping, "terrains"}, {mapping, "features"}, {mapping, "wonders"}, {mapping, "resources"}};
  world.plots.resize(
      static_cast<std::size_t>(plots.width) * plots.height,
      {.terrain = world.terrains.indexOf("TERRAIN_OCEAN"), .feature = world.features.indexOf("FEATURE_ICE")});
  for (const TileId tile : map.grid.tiles()) {
    Civ5Plot& plot = world.plots[plots.indexOf(map.grid.coord(tile))];
    plot = {world.terrains.indexOf(terrain.terrain(tile, losses))};
    if (const auto targets = relief.targets(tile, losses); !targets.empty())
      plot.height = static_cast<std::uint8_t>(indexIn(kHeights, targets.front()));
    if (const auto targets = feature.targets(tile, losses); !targets.empty()) {
      if (feature.entry(tile)->is("wonder")) {
        plot.wonder = world.wonders.indexOf(targets.front());
      } else {
        plot.feature = world.features.indexOf(targets.front());
      }
    }
    if (const auto targets = resource.targets(tile, losses); !targets.empty()) {
      plot.resource = world.resources.indexOf(targets.front());
      plot.amount = static_cast<std::uint8_t>(std::max(deposits.at(tile, targets.front()), 1));
    }
    const int edges = rivers.edges[tile] & ((1 << games::Civ5Flags::kOwnSides) - 1);
    const int flow = edges & (rivers.clockwise[tile] ^ games::Civ5Flags::kAnticlockwise);
    plot.flags = static_cast<std::uint8_t>(edges | flow << games::Civ5Flags::kFlowShift);
    plot.artStyle =
        static_cast<std::uint8_t>(artStyle != nullptr ? std::clamp(artStyle->values[tile], 0, kCiv5ArtStyles)
                                  : landmass.values[tile] < 0 ? 0
                                                              : 1 + landmass.values[tile] % kCiv5ArtStyles);
  }
  if (plots.height != map.grid.height())
    losses.add("a row of ice was added in the south, since a flat map of an even height cannot be flipped");
  return world;
}

void noteCiv5Lakes(const Map& map, Losses& losses) {
  const PerTile<Flag> water = waterOf(map);
  const Components<TileId> bodies = findComponents(map.grid, [&](TileId tile) { return water[tile] != 0; });
  const Layer& terrain = map.layer("terrain");
  for (const TileId tile : map.grid.tiles()) {
    const std::string& id = terrain.entry(tile)->id;
    if (water[tile] != 0 && (id == "lake") != (bodies.sizeAt(tile) <= games::kCiv5LakeTiles))
      losses.addTile(formatted("changed, since to the game a lake is any water of up to {} tiles",
                               games::kCiv5LakeTiles),
                     id);
  }
}

/// Returns the starts in the order in which the game deals them out, which is that of the file.
std::vector<int> markCiv5Starts(const Map& map, const JsonView& mapping, Civ5World& world, Losses& losses) {
  const games::CivPlots plots(map.grid);
  static constexpr std::array<std::string_view, 1> kSiteNames{"city_state"};
  const SiteTable sites(
      mapping, [](const JsonView& source) { return std::string(kSiteNames[source.choice(kSiteNames)]); });
  for (const Site& site : map.sites) {
    if (sites.target(map, site, losses) == nullptr) continue;
    world.plots[plots.indexOf(site.at)].flags |= games::Civ5Flags::kCityStateStart;
    ++world.cityStates;
  }
  for (const Start& start : map.starts)
    world.plots[plots.indexOf(start.at)].flags |= games::Civ5Flags::kPlayerStart;
  if (map.starts.size() > kCiv5MostPlayers || world.cityStates > kCiv5MostCityStates) {
    losses.add(formatted(
        "the game seats {} players and {} city-states, so the northernmost starts beyond those stay empty",
        kCiv5MostPlayers, kCiv5MostCityStates));
  }
  std::vector<int> order(map.starts.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int seat) { return plots.indexOf(map.starts[seat].at); });
  return order;
}

std::string civ5WorldSize(int tiles) {
  struct NamedSize {
    std::string_view name;
    int tiles;
  };
  constexpr std::array<NamedSize, 6> kSizes{{{"DUEL", 40 * 24},
                                             {"TINY", 56 * 36},
                                             {"SMALL", 66 * 42},
                                             {"STANDARD", 80 * 52},
                                             {"LARGE", 104 * 64},
                                             {"HUGE", 128 * 80}}};
  const auto misfit = [tiles](const NamedSize& size) { return std::abs(size.tiles - tiles); };
  return formatted("WORLDSIZE_{}", std::ranges::min(kSizes, {}, misfit).name);
}

/// An import adds a row in the north to a flat map of an even height. It is the file's last, and is dropped.
void dropCiv5Padding(const Map& map, Civ5World& world) {
  const Layer* padding = map.findLayer(kPaddingLayer);
  if (padding == nullptr || !importedValue(map, "civ5", "format") || map.grid.height() < 2) return;
  const auto first = padding->values.begin();
  if (std::count(first, first + map.grid.width(), 1) == map.grid.width())
    world.plots.resize(world.plots.size() - map.grid.width());
}

HostInstructions civ5Instructions(const Map& map, const Civ5World& world, const Json& facts) {
  HostInstructions steps{"Put the file in Documents/My Games/Sid Meier's Civilization 5/Maps."};
  steps.lobby.push_back(
      formatted("Choose the map {}, for {} players.", inQuotes(gameTitle(map)), map.starts.size()));
  steps.lobby.push_back(formatted(
      "Set the number of city-states to {}; the game does not take it from the map.", world.cityStates));
  if (const Json* teams = facts.find("team_of_each_slot"))
    steps.lobby.push_back(formatted("From the top, give the slots the teams {}.", plainText(*teams)));
  return steps;
}

std::string civ5Bytes(const ExportJob& job, const Map& map, const Civ5World& world) {
  constexpr std::size_t kWorldSizeBytes = 64;
  constexpr char kVersion = 12;
  constexpr unsigned kWraps = 1, kScatterResources = 2, kScatterRuins = 4, kMayBeSent = 16;
  const games::CivPlots plots(map.grid);
  std::string bytes(1, kVersion);
  const auto addNumber = [&](std::size_t number) {
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(number >> shift);
  };
  addNumber(plots.width);
  addNumber(world.plots.size() / plots.width);
  bytes += '\0';  // the players of a scenario
  addNumber((map.grid.wrapsX() ? kWraps : 0) | (leavesResourcesToGame(map) ? kScatterResources : 0) |
            (gameFlag(job, "civ5", "ruins") ? kScatterRuins : 0) | kMayBeSent);
  const std::array<std::string, 7> blocks{world.terrains.block(),
                                          world.features.block(),
                                          world.wonders.block(),
                                          world.resources.block(),
                                          "",
                                          gameTitle(map) + '\0',
                                          gameDescription(map, job.rules) + '\0'};
  for (const std::string& block : blocks) addNumber(block.size());
  bytes += joined(blocks, "");
  const std::optional<JsonView> ownSize = importedValue(map, "civ5", "world_size");
  std::string size = ownSize ? ownSize->text() : civ5WorldSize(map.grid.tileCount());
  size.resize(kWorldSizeBytes);
  addNumber(size.size());
  bytes += size;
  for (const Civ5Plot& plot : world.plots) {
    for (const std::uint8_t byte : {plot.terrain, plot.resource, plot.feature, plot.flags, plot.height,
                                    plot.artStyle, plot.wonder, plot.amount})
      bytes += static_cast<char>(byte);
  }
  return bytes;
}

}  // namespace

Export exportCiv5(const ExportJob& job) {
  Losses losses = checkMapping(job, "civ5");
  Map map = onHexes(job.map, Shape::hex, "Civilization V", true, losses);
  replaceObstacles(map, losses);
  if (const games::CivPlots plots(map.grid); plots.width * plots.height > kCiv5MostTiles) {
    refuse("Civilization V takes at most {} tiles, and this map needs {}; make a smaller one, such as 128x80",
           kCiv5MostTiles, plots.width * plots.height);
  }
  Civ5World world = convertCiv5Tiles(map, job.mapping, losses);
  noteCiv5Lakes(map, losses);
  Json seats = Json::list();
  Json teams = Json::list();
  for (const int start : markCiv5Starts(map, job.mapping, world, losses)) {
    seats.push(start + 1);
    teams.push(map.starts[start].team + 1);
  }
  Json facts = Json::object({{"start_of_each_slot", seats}});
  if (hasTeams(map.starts)) facts.set("team_of_each_slot", teams);
  facts.set("city_states", world.cityStates);
  dropCiv5Padding(map, world);
  noteForeignNations(map, "civ5", losses);
  noteOtherLayers(map, {"resource_amount", "art_style", kPaddingLayer}, losses);
  return {{{job.options.fileName, civ5Bytes(job, map, world)}},
          losses.notes(),
          facts,
          civ5Instructions(map, world, facts)};
}

}  // namespace mapgen
