#include <algorithm>
#include <array>

#include "core/format.hpp"
#include "core/text.hpp"
#include "export/exporter.hpp"
#include "export/mapping.hpp"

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
    const auto match = std::find_if(terrains.begin(), terrains.end(),
                                    [&](const FreecivTerrain& known) { return known.name == wanted; });
    return match == terrains.end() ? nullptr : &*match;
  }
  int extra(std::string_view wanted) const {
    return static_cast<int>(std::find(extras.begin(), extras.end(), wanted) - extras.begin());
  }
};

Ruleset readRuleset(const JsonView& mapping) {
  Ruleset ruleset{plainName(mapping.at("ruleset"), kFreecivQuoting),
                  {},
                  {plainName(mapping.at("river"), kFreecivQuoting)}};
  for (const auto& [name, source] : mapping.at("ruleset_terrains").members()) {
    if (source.json().isNull()) continue;
    source.allowKeys(std::array<std::string_view, 4>{"letter", "rivers", "cities", "resources"});
    Json key(name);
    key.setPlace(source.json().place());
    const JsonView letterSource = source.at("letter");
    const std::string& letter = plainName(letterSource, kFreecivQuoting);
    if (letter.size() != 1)
      source.at("letter").fail("expected the one ASCII character of the terrain's identifier");
    for (const FreecivTerrain& other : ruleset.terrains) {
      if (other.letter == letter[0])
        source.at("letter").fail(formatted("{} has this letter too", other.name));
    }
    FreecivTerrain terrain{plainName(JsonView(key), kFreecivQuoting), letter[0], source.at("rivers").flag(),
                           source.at("cities").flag()};
    for (const JsonView& resource : source.at("resources").items()) {
      terrain.resources.push_back(ruleset.extra(plainName(resource, kFreecivQuoting)));
      if (terrain.resources.back() == static_cast<int>(ruleset.extras.size()))
        ruleset.extras.push_back(resource.text());
    }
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
};

/// Freeciv has one terrain a tile: relief wins over a feature, and a feature over our terrain.
class FreecivConverter {
 public:
  FreecivConverter(const ExportJob& job, const Ruleset& ruleset, Losses& losses)
      : ruleset_(ruleset),
        losses_(losses),
        river_(job.map.layer("river")),
        terrain_(job.map, job.mapping, "terrain", nameReader(ruleset, Wanted::terrain)),
        relief_(job.map, job.mapping, "relief", nameReader(ruleset, Wanted::terrain)),
        feature_(job.map, job.mapping, "feature", nameReader(ruleset, Wanted::either)),
        resource_(job.map, job.mapping, "resource", nameReader(ruleset, Wanted::resource)) {}

  FreecivTile convert(TileId tile) {
    const std::span<const std::string> relief = relief_.targets(tile, losses_);
    const std::span<const std::string> feature = feature_.targets(tile, losses_);
    const FreecivTerrain* cover = feature.empty() ? nullptr : ruleset_.terrain(feature.front());
    FreecivTile result{relief.empty() ? cover : ruleset_.terrain(relief.front())};
    if (result.terrain == nullptr) result.terrain = ruleset_.terrain(terrain_.terrain(tile, losses_));
    if (cover != nullptr && cover != result.terrain)
      losses_.addTile("left out on hills and mountains, since a tile has one terrain",
                      feature_.entry(tile)->id);
    addResource(result, resource_.targets(tile, losses_), resource_.entry(tile));
    if (cover == nullptr) addResource(result, feature, feature_.entry(tile));
    if (river_.values[tile] >= 0) {
      result.river = result.terrain->rivers;
      if (!result.river)
        losses_.addTile("rivers left out, since the ruleset allows none on", result.terrain->name);
    }
    return result;
  }

 private:
  void addResource(FreecivTile& tile, std::span<const std::string> choices, const LegendEntry* ours) {
    if (choices.empty()) return;
    const std::vector<int>& allowed = tile.terrain->resources;
    for (const std::string& choice : choices) {
      if (tile.resource >= 0 || std::count(allowed.begin(), allowed.end(), ruleset_.extra(choice)) == 0)
        continue;
      tile.resource = ruleset_.extra(choice);
      return;
    }
    losses_.addTile("left out where the ruleset allows no such resource", ours->id);
  }

  const Ruleset& ruleset_;
  Losses& losses_;
  const Layer& river_;
  GameTable terrain_;
  GameTable relief_;
  GameTable feature_;
  GameTable resource_;
};

struct Scenario {
  Grid grid;
  PerTile<FreecivTile> tiles;
};

Scenario convertScenario(const ExportJob& job, const Ruleset& ruleset, Losses& losses) {
  const Grid& ours = job.map.grid;
  const int width = std::max(ours.width(), kFreecivLeastSide);
  const int height = std::max(ours.height() + ours.height() % 2, kFreecivLeastSide);
  if (width * height > kFreecivMostTiles)
    refuse("Freeciv takes at most {} tiles, and this map has {}; make a smaller one", kFreecivMostTiles,
           width * height);
  Scenario scenario{Grid(Shape::hex, width, height, ours.wrap())};
  const std::string padding = nameReader(ruleset, Wanted::terrain)(job.mapping.at("padding"));
  scenario.tiles = PerTile<FreecivTile>(scenario.grid.tileCount(), {ruleset.terrain(padding)});
  if (!(scenario.grid == ours)) {
    losses.add(
        formatted("padded to {}x{} with {}, since Freeciv needs an even height and sides of {} or more",
                  width, height, padding, kFreecivLeastSide));
  }
  FreecivConverter converter(job, ruleset, losses);
  for (const TileId tile : ours.tiles())
    scenario.tiles[scenario.grid.at(ours.coord(tile))] = converter.convert(tile);
  for (const Start& start : job.map.starts) {
    const FreecivTerrain& terrain = *scenario.tiles[scenario.grid.at(start.at)].terrain;
    if (!terrain.cities) losses.addTile("starts lie where the ruleset allows no city", terrain.name);
  }
  return scenario;
}

/// Text that cannot end its quotes or its line.
std::string freecivText(std::string_view text) {
  std::string result;
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') result += '\\';
    result += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
  }
  return '"' + result + '"';
}

std::string scenarioSection(const Map& map) {
  const std::string title = formatted("{} {}", map.presetName(), map.recipe.seed.text());
  // The server keeps a name in a buffer of fixed size.
  const std::string_view shortened = std::string_view(title).substr(0, 200);
  return formatted(
      "[scenario]\ngame_version=3000000\nis_scenario=TRUE\nname={}\ndescription={}\nsave_random=FALSE\n"
      "players=FALSE\nstartpos_nations=FALSE\nlake_flooding=TRUE\nhandmade=TRUE\nruleset_locked=TRUE\n\n",
      freecivText(shortened.substr(0, validUtf8Length(shortened))),
      freecivText(
          formatted("A world for {} players, made by mapgen {}.", map.starts.size(), map.generatorVersion)));
}

std::string savefileSection(const Ruleset& ruleset) {
  std::vector<std::string> extras;
  extras.reserve(ruleset.extras.size());
  for (const std::string& extra : ruleset.extras) extras.push_back(freecivText(extra));
  std::string text = formatted(
      "[savefile]\noptions=\" "
      "+version3\"\nversion=40\nreason=\"Scenario\"\nrevision=\"3.0.0\"\nrulesetdir={}\n"
      "action_size=1\naction_vector=\"Establish Embassy\"\naction_decision_size=1\n"
      "action_decision_vector=\"nothing\"\nextras_size={}\nextras_vector={}\nterrident={{\"name\","
      "\"identifier\"\n",
      freecivText(ruleset.name), extras.size(), joined(extras, ","));
  for (const FreecivTerrain& terrain : ruleset.terrains)
    text += formatted("\"{}\",\"{}\"\n", terrain.name, terrain.letter);
  return text + "}\n\n";
}

std::string gameSections(const Grid& grid, std::size_t players) {
  constexpr std::array<std::string_view, 3> kTopologies{"HEX", "WRAPX|HEX", "WRAPX|WRAPY|HEX"};
  std::vector<std::string> settings{
      formatted(R"("topology","{}")", kTopologies[static_cast<int>(grid.wrap())]), R"("mapsize","XYSIZE")",
      formatted(R"("xsize",{})", grid.width()), formatted(R"("ysize",{})", grid.height()),
      R"("generator","SCENARIO")"};
  if (players > 0) settings.push_back(formatted(R"("aifill",{})", players));
  return formatted(
      "[game]\nserver_state=\"S_S_INITIAL\"\nlevel=\"Normal\"\nphase_mode=\"Concurrent\"\n"
      "phase_mode_stored=\"Concurrent\"\nphase=0\nturn=0\nyear=-4000\nyear_0_hack=FALSE\nsave_players=FALSE\n"
      "save_known=FALSE\n\n[random]\nsaved=FALSE\n\n[settings]\nset={{\"name\",\"value\"\n{}\n}}\nset_count={"
      "}\n"
      "gamestart_valid=FALSE\n\n",
      joined(settings, "\n"), settings.size());
}

template <class LetterOf>
std::string scenarioRows(const Scenario& scenario, std::string_view prefix, LetterOf letterOf) {
  std::string text;
  for (int y = 0; y < scenario.grid.height(); ++y) {
    text += formatted("{}{:04}=\"", prefix, y);
    for (int x = 0; x < scenario.grid.width(); ++x)
      text += letterOf(scenario.tiles[scenario.grid.at({x, y})]);
    text += "\"\n";
  }
  return text;
}

std::string mapSection(const ExportJob& job, const Scenario& scenario, const Ruleset& ruleset) {
  // A scenario that says it has its huts already gets none from the server.
  std::string text = formatted("[map]\nhave_huts={}\nhave_resources=TRUE\n",
                               job.mapping.at("huts").flag() ? "FALSE" : "TRUE");
  text += scenarioRows(scenario, "t", [](const FreecivTile& tile) { return tile.terrain->letter; });
  text += formatted("startpos_count={}\n", job.map.starts.size());
  if (!job.map.starts.empty()) {
    text += "startpos={\"x\",\"y\",\"exclude\",\"nations\"\n";
    for (const Start& start : job.map.starts) text += formatted("{},{},FALSE,\"\"\n", start.at.x, start.at.y);
    text += "}\n";
  }
  // Each group of rows holds four extras in one hex digit a tile, lowest bit first.
  for (int group = 0; group * 4 < static_cast<int>(ruleset.extras.size()); ++group) {
    const auto bit = [group](int extra) { return extra >= 0 && extra / 4 == group ? 1 << (extra % 4) : 0; };
    text += scenarioRows(scenario, formatted("e{:02}_", group), [&](const FreecivTile& tile) {
      return "0123456789abcdef"[bit(tile.resource) | bit(tile.river ? Ruleset::kRiver : -1)];
    });
  }
  return text;
}

}  // namespace

Export exportFreeciv(const ExportJob& job) {
  job.mapping.allowKeys(std::array<std::string_view, 10>{"ruleset", "ruleset_terrains", "huts", "river",
                                                         "padding", "fallback", "terrain", "relief",
                                                         "feature", "resource"});
  const Ruleset ruleset = readRuleset(job.mapping);
  Losses losses;
  noteUnusedRows(job, "freeciv", losses);
  const Scenario scenario = convertScenario(job, ruleset, losses);
  losses.addTeams(job.map, "the server deals the starts out at random");
  losses.addRest(job.map, {"terrain", "relief", "feature", "resource", "river"});
  return {{{job.options.fileName, scenarioSection(job.map) + savefileSection(ruleset) +
                                      gameSections(scenario.grid, job.map.starts.size()) +
                                      mapSection(job, scenario, ruleset)}},
          losses.notes()};
}

}  // namespace mapgen
