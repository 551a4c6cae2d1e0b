#include <algorithm>
#include <map>
#include <set>

#include "core/embedded.hpp"
#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "formats/common/game_coordinates.hpp"
#include "formats/common/game_export.hpp"
#include "geometry/paths.hpp"
#include "map/imported.hpp"
#include "map/queries.hpp"
#include "places/places.hpp"

namespace mapgen {
namespace {

constexpr int kFreecivLeastSide = 16;
constexpr int kFreecivMostTiles = 2048000;
constexpr std::string_view kFreecivQuoting = "\"\\$";

struct FreecivTerrain {
  std::string name;
  char letter = ' ';
  bool rivers = false;
  bool cities = false;
  std::vector<int> resources;  ///< indexes of extras
};

/// What the exporter must know of a ruleset.
struct Ruleset {
  static constexpr int kRiver = 0;

  std::string name;
  std::vector<FreecivTerrain> terrains;
  std::vector<std::string> extras;

  const FreecivTerrain* terrain(std::string_view wanted) const {
    return findBy(terrains, wanted, &FreecivTerrain::name);
  }
};

const std::string& freecivName(const JsonView& source) { return nameWithout(source, kFreecivQuoting); }

/// Checks the key of a member as a name. An error points to the line of its value.
std::string nameInKey(const std::string& key, const JsonView& value, std::string_view forbidden) {
  Json name(key);
  name.setPlace(value.json().place());
  return nameWithout(JsonView(name), forbidden);
}

Ruleset readRuleset(const JsonView& mapping) {
  Ruleset ruleset{freecivName(mapping.at("ruleset")), {}, {freecivName(mapping.at("river"))}};
  for (const auto& [name, source] : mapping.at("ruleset_terrains").givenMembers()) {
    source.allowKeys({"letter", "rivers", "cities", "resources"});
    const std::string letter = freecivName(source.at("letter"));
    if (letter.size() != 1)
      source.at("letter").fail("expected the one ASCII character of the terrain's identifier");
    if (const FreecivTerrain* other = findBy(ruleset.terrains, letter[0], &FreecivTerrain::letter))
      source.at("letter").fail(formatted("{} has this letter too", other->name));
    FreecivTerrain terrain{nameInKey(name, source, kFreecivQuoting), letter[0], source.at("rivers").flag(),
                           source.at("cities").flag()};
    for (const JsonView& resource : source.at("resources").items())
      terrain.resources.push_back(indexAdding(ruleset.extras, freecivName(resource)));
    ruleset.terrains.push_back(std::move(terrain));
  }
  return ruleset;
}

enum class Wanted : std::uint8_t { terrain, resource, either };

TargetReader nameReader(const Ruleset& ruleset, Wanted wanted) {
  std::vector<std::string_view> names;
  if (wanted != Wanted::resource) {
    for (const FreecivTerrain& terrain : ruleset.terrains) names.emplace_back(terrain.name);
  }
  if (wanted != Wanted::terrain) names.insert(names.end(), ruleset.extras.begin() + 1, ruleset.extras.end());
  return [names](const JsonView& source) { return std::string(names[source.choice(names)]); };
}

struct FreecivTile {
  const FreecivTerrain* terrain = nullptr;
  int resource = -1;
  bool river = false;
  int road = -1;  ///< like the resource and the site, an index of an extra
  int site = -1;
};

/// Gives the tile the first of the choices that its terrain allows, unless it has a resource already.
void addResource(FreecivTile& tile, std::span<const std::string> choices, const LegendEntry* ours,
                 const Ruleset& ruleset, Losses& losses) {
  if (choices.empty()) return;
  for (const std::string& choice : choices) {
    const int extra = indexIn(ruleset.extras, choice);
    if (tile.resource >= 0 || !contains(tile.terrain->resources, extra)) continue;
    tile.resource = extra;
    return;
  }
  losses.addTile("left out where the ruleset allows no such resource", ours->id);
}

/// Freeciv has one terrain a tile: relief wins over a feature, and a feature over our terrain.
PerTile<FreecivTile> freecivTiles(const ExportJob& job, const Ruleset& ruleset, Losses& losses) {
  const PerTile<std::int32_t> river = games::riversThroughTiles(job.map, losses).downstream;
  GameTable terrains(job.map, job.mapping, "terrain", nameReader(ruleset, Wanted::terrain));
  GameTable reliefs(job.map, job.mapping, "relief", nameReader(ruleset, Wanted::terrain));
  GameTable features(job.map, job.mapping, "feature", nameReader(ruleset, Wanted::either));
  GameTable resources(job.map, job.mapping, "resource", nameReader(ruleset, Wanted::resource));
  return tabulate(job.map.grid.tiles(), [&](TileId tile) {
    const std::span<const std::string> relief = reliefs.targets(tile, losses);
    const std::span<const std::string> feature = features.targets(tile, losses);
    const FreecivTerrain* cover = feature.empty() ? nullptr : ruleset.terrain(feature.front());
    FreecivTile result{relief.empty() ? cover : ruleset.terrain(relief.front())};
    if (result.terrain == nullptr) result.terrain = ruleset.terrain(terrains.terrain(tile, losses));
    if (cover != nullptr && cover != result.terrain)
      losses.addTile("left out on hills and mountains, since a tile has one terrain",
                     features.entry(tile)->id);
    addResource(result, resources.targets(tile, losses), resources.entry(tile), ruleset, losses);
    if (cover == nullptr) addResource(result, feature, features.entry(tile), ruleset, losses);
    result.river = river[tile] >= 0 && result.terrain->rivers;
    if (river[tile] >= 0 && !result.river)
      losses.addTile("rivers left out, since the ruleset allows none on", result.terrain->name);
    return result;
  });
}

/// In Freeciv's native coordinates.
struct Scenario {
  int width = 0;
  int height = 0;
  std::string topology;
  std::vector<FreecivTile> tiles;

  FreecivTile& at(Coord native) { return tiles[static_cast<std::size_t>(native.y) * width + native.x]; }
};

Scenario emptyScenario(const ExportJob& job, const Ruleset& ruleset, Losses& losses) {
  const Grid& ours = job.map.grid;
  if (ours.neighbourCount() == 4)
    refuse(
        "Freeciv's units step diagonally, so squares of 4 neighbours have no exact form there; use --set "
        "neighbours=8");
  const bool flat = ours.shape() == Shape::hexFlat;
  const bool pairsRows = ours.shape() == Shape::hex || ours.shape() == Shape::iso;
  const int needed = flat ? 2 * ours.height() : ours.height() + (pairsRows ? ours.height() % 2 : 0);
  Scenario scenario{std::max(flat ? (ours.width() + 1) / 2 : ours.width(), kFreecivLeastSide),
                    std::max(needed, kFreecivLeastSide)};
  const int count = scenario.width * scenario.height;
  if (count > kFreecivMostTiles)
    refuse("Freeciv takes at most {} tiles, and this map has {}; make a smaller one", kFreecivMostTiles,
           count);
  std::vector<std::string_view> flags;
  if (ours.wrapsX()) flags.emplace_back("WRAPX");
  if (ours.wrapsY()) flags.emplace_back("WRAPY");
  if (flat || ours.shape() == Shape::iso) flags.emplace_back("ISO");
  if (!isSquare(ours.shape())) flags.emplace_back("HEX");
  scenario.topology = joined(flags, "|");
  const std::string padding = nameReader(ruleset, Wanted::terrain)(job.mapping.at("padding"));
  scenario.tiles.resize(count, {ruleset.terrain(padding)});
  if (count != ours.tileCount()) {
    losses.add(formatted("padded to {}x{} with {}, since Freeciv needs {}sides of {} or more", scenario.width,
                         scenario.height, padding,
                         flat        ? "pairs of columns, and "
                         : pairsRows ? "an even height and "
                                     : "",
                         kFreecivLeastSide));
  }
  return scenario;
}

Scenario convertScenario(const ExportJob& job, Ruleset& ruleset, Losses& losses) {
  const Map& map = job.map;
  Scenario scenario = emptyScenario(job, ruleset, losses);
  const auto theirs = [&](Coord ours) -> FreecivTile& {
    return scenario.at(games::freecivPlace(map.grid.shape(), ours));
  };
  const PerTile<FreecivTile> tiles = freecivTiles(job, ruleset, losses);
  for (const TileId tile : map.grid.tiles()) theirs(map.grid.coord(tile)) = tiles[tile];
  if (const std::vector<TileId> walls = blockedTiles(map, losses); !walls.empty()) {
    const std::string wall = nameReader(ruleset, Wanted::terrain)(job.mapping.at("blocking_obstacle"));
    for (const TileId tile : walls) theirs(map.grid.coord(tile)) = {ruleset.terrain(wall)};
  }
  if (const Layer* road = map.findLayer("road")) {
    const int extra = indexAdding(ruleset.extras, freecivName(job.mapping.at("road")));
    for (const TileId tile : map.grid.tiles())
      theirs(map.grid.coord(tile)).road = road->values[tile] != 0 ? extra : -1;
  }
  const SiteTable sites(job.mapping, freecivName);
  for (const Site& site : map.sites) {
    if (const std::string* extra = sites.target(map, site, losses))
      theirs(site.at).site = indexAdding(ruleset.extras, *extra);
  }
  for (const Start& start : map.starts) {
    const FreecivTerrain& terrain = *theirs(start.at).terrain;
    if (!terrain.cities) losses.addTile("starts lie where the ruleset allows no city", terrain.name);
  }
  return scenario;
}

struct FreecivPlayer {
  std::string nation;
  std::string leader;
};

/// Returns a nation and a leader for each start of a map with teams. Without teams it returns none, and the
/// server assigns the starts at random.
std::vector<FreecivPlayer> freecivPlayers(const ExportJob& job, Losses& losses) {
  constexpr std::string_view kForbidden = "\"\\$#";
  std::vector<FreecivPlayer> seats;
  if (!hasTeams(job.map.starts)) return seats;
  for (const auto& [nation, leader] : job.mapping.at("nations").givenMembers())
    seats.push_back({nameInKey(nation, leader, kForbidden), nameWithout(leader, kForbidden)});
  if (seats.size() < job.map.starts.size()) {
    losses.add(formatted("the teams are lost, since the mapping names only {} nations to bind the starts to",
                         seats.size()));
    return {};
  }
  seats.resize(job.map.starts.size());
  return seats;
}

/// A scenario without players cannot hold teams, so the server's script makes both. Version 3.0 has no
/// command that sets a nation, but every version gives a player the nation that has a leader of that name.
std::string teamScript(const Map& map, const std::vector<FreecivPlayer>& seats) {
  std::string script =
      "# Seats the teams. In the lobby, /take a leader, and pick no other nation.\nset aifill 0\n";
  for (std::size_t seat = 0; seat < seats.size(); ++seat)
    appendFormatted(script, "create \"{0}\"\nteam \"{0}\" \"Team {1}\"\n", seats[seat].leader,
                    map.starts[seat].team + 1);
  return script;
}

/// Quotes and escapes a text.
std::string freecivText(std::string_view text) {
  std::string result;
  for (const char letter : text) {
    if (letter == '"' || letter == '\\' || letter == '\n') result += '\\';
    result += letter == '\n' ? 'n' : static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
  }
  return '"' + result + '"';
}

/// The sections before the map.
std::string headerSections(const ExportJob& job, const Ruleset& ruleset, const Scenario& scenario) {
  const Map& map = job.map;
  std::vector<std::string> settings{formatted(R"("topology","{}")", scenario.topology),
                                    R"("mapsize","XYSIZE")", formatted(R"("xsize",{})", scenario.width),
                                    formatted(R"("ysize",{})", scenario.height), R"("generator","SCENARIO")"};
  if (!map.starts.empty()) settings.push_back(formatted(R"("aifill",{})", map.starts.size()));
  if (const std::optional<JsonView> nations = importedValue(map, "freeciv", "nation_set"))
    settings.push_back(formatted(R"("nationset",{})", freecivText(nations->text())));
  const auto flag = [&](std::string_view key, bool usual) {
    const std::optional<JsonView> kept = importedValue(map, "freeciv", key);
    return (kept ? kept->flag() : usual) ? "TRUE" : "FALSE";
  };
  const auto terrainRow = [](const FreecivTerrain& terrain) {
    return formatted(R"("{}","{}")", terrain.name, terrain.letter);
  };
  const std::string authors = importedText(map, "authors");
  return fillEmbedded("src/formats/freeciv/freeciv_header.sav",
                      {{"name", freecivText(gameTitle(map))},
                       {"authors", authors.empty() ? "" : formatted("authors={}\n", freecivText(authors))},
                       {"description", freecivText(gameDescription(map, job.rules, false))},
                       {"startpos_nations", flag("startpos_nations", false)},
                       {"lake_flooding", flag("lake_flooding", true)},
                       {"ruleset", freecivText(ruleset.name)},
                       {"extras_size", std::to_string(ruleset.extras.size())},
                       {"extras", joined(transformed(ruleset.extras, freecivText), ",")},
                       {"terrains", joined(transformed(ruleset.terrains, terrainRow), "\n")},
                       {"settings", joined(settings, "\n")},
                       {"settings_count", std::to_string(settings.size())}});
}

template <class LetterOf>
std::string scenarioRows(const Scenario& scenario, std::string_view prefix, LetterOf letterOf) {
  std::string text;
  for (int y = 0; y < scenario.height; ++y) {
    text += formatted("{}{:04}=\"", prefix, y);
    for (int x = 0; x < scenario.width; ++x)
      text += letterOf(scenario.tiles[static_cast<std::size_t>(y) * scenario.width + x]);
    text += "\"\n";
  }
  return text;
}

/// The columns "exclude" and "nations" of each start, which is open to the nations of its team.
std::vector<std::string> teamBindings(const Map& map, const std::vector<FreecivPlayer>& seats) {
  std::map<int, std::vector<std::string>> ofTeam;
  for (std::size_t seat = 0; seat < seats.size(); ++seat)
    ofTeam[map.starts[seat].team].push_back(seats[seat].nation);
  return transformed(map.starts, [&](const Start& start) {
    return "FALSE," + freecivText(joined(ofTeam[start.team], "#"));
  });
}

/// The same columns as an imported file had them. Starts that were added since are open to all.
std::vector<std::string> keptBindings(const Map& map, const JsonView& kept) {
  std::vector<std::string> bindings;
  for (const JsonView& start : kept.items()) {
    const std::vector<std::string> nations = transformed(start.itemsAt("nations"), &JsonView::text);
    bindings.push_back((start.find("exclude") ? "TRUE," : "FALSE,") + freecivText(joined(nations, "#")));
  }
  bindings.resize(map.starts.size(), R"(FALSE,"")");
  return bindings;
}

std::string startPositions(const Map& map, const std::vector<std::string>& bindings) {
  std::string text = formatted("startpos_count={}\n", map.starts.size());
  if (map.starts.empty()) return text;
  text += "startpos={\"x\",\"y\",\"exclude\",\"nations\"\n";
  for (std::size_t seat = 0; seat < map.starts.size(); ++seat) {
    const Coord at = games::freecivPlace(map.grid.shape(), map.starts[seat].at);
    appendFormatted(text, "{},{},{}\n", at.x, at.y, bindings[seat]);
  }
  return text + "}\n";
}

/// A tile has one label, so a place whose tile is taken puts its name on a neighbour that it also covers.
std::string placeLabels(const Map& map) {
  const places::Places all = places::placesOf(map);
  std::set<TileId> taken;
  std::string text;
  // From the last, since those are single tiles or rivers, which have the least choice.
  for (int index = static_cast<int>(all.list.size()) - 1; index >= 0; --index) {
    const TileId label = all.list[index].label;
    std::vector<TileId> tiles{label};
    append(tiles, map.grid.neighbours(label));
    for (const TileId tile : tiles) {
      if (!all.holds(index, tile) || !taken.insert(tile).second) continue;
      const Coord at = games::freecivPlace(map.grid.shape(), map.grid.coord(tile));
      appendFormatted(text, "label_{}_{}={}\n", at.x, at.y, freecivText(all.list[index].name));
      break;
    }
  }
  return text;
}

std::string mapSection(const ExportJob& job, const Scenario& scenario, const Ruleset& ruleset,
                       const std::vector<std::string>& bindings) {
  // A scenario that says it has its huts already gets none from the server.
  std::string text = formatted("\n[map]\nhave_huts={}\nhave_resources={}\n",
                               gameFlag(job, "freeciv", "huts") ? "FALSE" : "TRUE",
                               leavesResourcesToGame(job.map) ? "FALSE" : "TRUE");
  text += scenarioRows(scenario, "t", [](const FreecivTile& tile) { return tile.terrain->letter; });
  // The names are those of the user's map. A map that goes back to Freeciv gets none that its author did not
  // give.
  if (!importedValue(job.map, "freeciv", "format"))
    text += placeLabels(job.original != nullptr ? *job.original : job.map);
  text += startPositions(job.map, bindings);
  // Each group of rows holds four extras in one hex digit a tile, lowest bit first.
  for (int group = 0; group * 4 < static_cast<int>(ruleset.extras.size()); ++group) {
    const auto bit = [group](int extra) { return extra >= 0 && extra / 4 == group ? 1 << (extra % 4) : 0; };
    text += scenarioRows(scenario, formatted("e{:02}_", group), [&](const FreecivTile& tile) {
      return "0123456789abcdef"[bit(tile.resource) | bit(tile.road) | bit(tile.site) |
                                bit(tile.river ? Ruleset::kRiver : -1)];
    });
  }
  return text;
}

}  // namespace

Export exportFreeciv(const ExportJob& job) {
  Losses losses = checkMapping(job, "freeciv");
  Ruleset ruleset = readRuleset(job.mapping);
  const Scenario scenario = convertScenario(job, ruleset, losses);
  std::vector<FreecivPlayer> seats = freecivPlayers(job, losses);
  std::vector<std::string> bindings = teamBindings(job.map, seats);
  // An imported file's own nations win over those that would seat the teams.
  if (const std::optional<JsonView> kept = importedValue(job.map, "freeciv", "nations")) {
    std::vector<std::string> own = keptBindings(job.map, *kept);
    if (own != bindings) seats.clear();
    bindings = std::move(own);
  }
  if (const auto own = importedValue(job.map, "freeciv", "ruleset"); own && own->text() != ruleset.name)
    losses.add(formatted("its ruleset was {}, and is now {}", inQuotes(own->text()), inQuotes(ruleset.name)));
  noteForeignNations(job.map, "freeciv", losses);
  noteOtherLayers(job.map, {"road"}, losses);
  const std::string& name = job.options.fileName;
  Export result{
      {{name, headerSections(job, ruleset, scenario) + mapSection(job, scenario, ruleset, bindings)}},
      losses.notes()};
  result.instructions.folder = formatted("Start the server with --file {}", name);
  if (seats.empty()) {
    result.instructions.folder += ", or put the file in ~/.freeciv/scenarios.";
    if (hasTeams(job.map.starts)) {
      result.instructions.lobby.push_back(
          formatted("Set the teams with /team, by the nations of the starts: {}.", teamsInWords(job.map)));
    }
    return result;
  }
  const std::string script = name + ".serv";
  result.files.push_back({script, teamScript(job.map, seats)});
  result.facts.set("teams", "start the server with --read " + script);
  const std::vector<std::string> leaders = transformed(seats, &FreecivPlayer::leader);
  result.instructions.folder += formatted(" --read {}.", script);
  result.instructions.lobby.push_back(formatted(
      "Each player must /take a leader, and pick no other nation: {}.", teamsInWords(job.map, leaders)));
  return result;
}

}  // namespace mapgen
