#include <algorithm>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "formats/common/game_export.hpp"
#include "formats/wesnoth/source_codes.hpp"
#include "map/queries.hpp"

namespace mapgen {
namespace {

constexpr int kWesnothMostSide = 1000;
constexpr std::size_t kWesnothMostSides = 9;

/// "Gg", "^Fp" or "Hh^Fp": a base, an overlay or both.
struct TerrainCode {
  std::string base;
  std::string overlay;
  bool asImported = false;

  /// A new base removes the old overlay.
  void apply(std::string_view code) {
    const std::size_t caret = std::min(code.find('^'), code.size());
    if (caret > 0) base = code.substr(0, caret);
    overlay = code.substr(caret);
  }
  bool isKeep() const { return base.starts_with('K') || overlay == "^Kov"; }
};

/// Wesnoth freezes on a map that it cannot read, so the codes are checked here.
std::string readTerrainCode(const JsonView& source) {
  if (!games::isTerrainCode(source.text()))
    source.fail(formatted(R"({} is no terrain code; write one like "Gg", "^Fp" or "Hh^Fp")",
                          inQuotes(source.text())));
  return source.text();
}

std::string readBaseCode(const JsonView& source) {
  if (source.text().starts_with('^'))
    source.fail(R"(an overlay alone is not enough here; give a base, as in "Gg^Fp")");
  return readTerrainCode(source);
}

PerTile<TerrainCode> convertCodes(const Map& map, const JsonView& mapping, Losses& losses) {
  const GameTable terrain(map, mapping, "terrain", readBaseCode);
  const GameTable relief(map, mapping, "relief", readTerrainCode);
  const GameTable feature(map, mapping, "feature", readTerrainCode);
  const GameTable resource(map, mapping, "resource", readTerrainCode);
  const std::string river = readBaseCode(mapping.at("river"));
  const std::string navigableRiver = readBaseCode(mapping.at("navigable_river"));
  const std::string road = readTerrainCode(mapping.at("road"));
  const PerTile<std::int32_t> rivers = games::riversThroughTiles(map, losses).downstream;
  const Layer* roads = map.findLayer("road");
  // Resources stand in for villages on a map that has none.
  const bool hasVillages = contains(map.sites, "village", &Site::type);
  const Layer* navigable = map.findLayer("navigable");
  PerTile<TerrainCode> codes(map.grid.tileCount());
  for (const TileId tile : map.grid.tiles()) {
    TerrainCode& code = codes[tile];
    code.apply(terrain.terrain(tile, losses));
    const bool onRiver = rivers[tile] >= 0;
    if (onRiver) code.apply(navigable != nullptr && navigable->values[tile] != 0 ? navigableRiver : river);
    // A preset may name its rivers as a feature, which then stands for all that is on the hex.
    if (const LegendEntry* cover = feature.entry(tile); onRiver && cover != nullptr && cover->id == "ford")
      continue;
    const LegendEntry* overlaid = nullptr;
    bool bare = !onRiver;
    for (const GameTable* table : {&relief, &feature, &resource}) {
      const std::span<const std::string> targets = table->targets(tile, losses);
      if (targets.empty()) continue;
      if (hasVillages && table == &resource) {
        losses.addTile("left out, since the map has villages of its own", table->entry(tile)->id);
        continue;
      }
      if (onRiver) {
        losses.addTile("left out on rivers, which fill their hexes", table->entry(tile)->id);
        continue;
      }
      if (overlaid != nullptr) losses.addTile("covered, since a hex has one overlay", overlaid->id);
      code.apply(targets.front());
      overlaid = code.overlay.empty() ? nullptr : table->entry(tile);
      bare = false;
    }
    if (roads == nullptr || roads->values[tile] == 0) continue;
    if (bare) {
      code.apply(road);
    } else {
      losses.addTile("left out where the hex is not open ground", "road");
    }
  }
  return codes;
}

void addWesnothSites(const Map& map, const JsonView& mapping, PerTile<TerrainCode>& codes, Losses& losses) {
  const SiteTable sites(mapping, readTerrainCode);
  for (const Site& site : map.sites) {
    const std::string* target = sites.target(map, site, losses);
    if (target == nullptr) continue;
    const TileId tile = map.grid.at(site.at);
    if (const LegendEntry* feature = map.layer("feature").entry(tile);
        feature != nullptr && !codes[tile].overlay.empty())
      losses.addTile("covered, since a hex has one overlay", feature->id);
    codes[tile].apply(*target);
  }
}

/// An imported hex that nobody has changed gets its own code back.
void restoreSourceCodes(const Map& map, PerTile<TerrainCode>& codes) {
  const Layer* source = map.findLayer(games::kSourceCodeLayer);
  if (source == nullptr) return;
  const PerTile<std::string> contents = games::contentsOf(map);
  for (const TileId tile : map.grid.tiles()) {
    const std::string_view was = games::readAs(*source, tile);
    // A keep or a castle has the same code on any ground that it was moved to.
    const LegendEntry* feature = map.layer("feature").entry(tile);
    const bool building = feature != nullptr && (feature->id == "keep" || feature->id == "castle") &&
                          was.find(" " + feature->id) != std::string_view::npos &&
                          contents[tile].ends_with("village") == was.ends_with("village");
    if (was.empty() || (was != contents[tile] && !building)) continue;
    const Json code(games::codeOf(source->entry(tile)->id));
    codes[tile].asImported = true;
    codes[tile].apply(readBaseCode(JsonView(code, formatted("legend.{}", games::kSourceCodeLayer))));
  }
}

/// Builds a keep on each start and a castle on all its neighbours, even on water, so that every side can
/// recruit as many units. A start that is on a keep, or where an imported map's author put it, is left alone.
void buildCastles(const Map& map, const JsonView& mapping, PerTile<TerrainCode>& codes, Losses& losses) {
  const std::string keep = readBaseCode(mapping.at("keep"));
  const std::string castle = readBaseCode(mapping.at("castle"));
  const std::string sunkenCastle = readBaseCode(mapping.at("sunken_castle"));
  const std::vector<TileId> starts = map.startTiles();
  const std::vector<TileId> withoutKeep =
      filtered(starts, [&](TileId start) { return !codes[start].isKeep() && !codes[start].asImported; });
  const auto build = [&](TileId tile, std::string_view code) {
    const LegendEntry* resource = map.layer("resource").entry(tile);
    if (codes[tile].overlay.starts_with("^V"))
      losses.addTile("covered by castles", resource != nullptr ? resource->id : "village");
    codes[tile].apply(code);
  };
  for (const TileId start : withoutKeep) {
    for (const TileId next : map.grid.neighbours(start))
      build(next, map.layer("terrain").entry(next)->is("water") ? sunkenCastle : castle);
  }
  for (const TileId start : withoutKeep) build(start, keep);
  for (std::size_t side = 0; side < starts.size(); ++side)
    codes[starts[side]].base.insert(0, formatted("{} ", side + 1));
}

/// The file has a border of one hex: an imported map's own, or else one that repeats the nearest tile.
std::string borderedRows(const Map& map, const PerTile<TerrainCode>& playable,
                         const PerTile<TerrainCode>& natural) {
  const Grid& grid = map.grid;
  const std::optional<JsonView> kept = importedValue(map, "wesnoth", "border");
  const std::vector<JsonView> border = kept ? kept->items() : std::vector<JsonView>();
  std::size_t used = 0;
  std::string text;
  for (int y = -1; y <= grid.height(); ++y) {
    for (int x = -1; x <= grid.width(); ++x) {
      if (x == grid.width() && y == grid.height() && hasTeams(map.starts)) {
        text += games::kTeamsLabel;
        for (const Start& start : map.starts) appendFormatted(text, "_{}", start.team + 1LL);
        text += ' ';
      }
      const Coord nearest{std::clamp(x, 0, grid.width() - 1), std::clamp(y, 0, grid.height() - 1)};
      const bool inside = nearest == Coord{x, y};
      const TerrainCode& code = (inside ? playable : natural)[grid.at(nearest)];
      text += !inside && used < border.size() ? readBaseCode(border[used++]) : code.base + code.overlay;
      text += x < grid.width() ? ", " : "\n";
    }
  }
  return text;
}

HostInstructions wesnothInstructions(const Map& map) {
  HostInstructions steps{"Put the file in editor/maps, in the game's user data folder."};
  steps.lobby.push_back(formatted("Choose it among the custom maps, for {} sides.", map.starts.size()));
  if (hasTeams(map.starts)) steps.lobby.push_back(formatted("Set the teams by side: {}.", teamsInWords(map)));
  return steps;
}

}  // namespace

Export exportWesnoth(const ExportJob& job) {
  Losses losses = checkMapping(job, "wesnoth");
  Map map = onHexes(job.map, Shape::hexFlat, "Wesnoth", false, losses);
  if (games::moveCastles(map)) losses.add("the keeps and castles have moved with their starts");
  PerTile<TerrainCode> natural = convertCodes(map, job.mapping, losses);
  addWesnothSites(map, job.mapping, natural, losses);
  restoreSourceCodes(map, natural);
  const std::string wall = readTerrainCode(job.mapping.at("blocking_obstacle"));
  for (const TileId tile : blockedTiles(map, losses)) natural[tile].apply(wall);
  PerTile<TerrainCode> built = natural;
  buildCastles(map, job.mapping, built, losses);
  if (std::max(map.grid.width(), map.grid.height()) > kWesnothMostSide)
    losses.add(formatted("Wesnoth refuses maps beyond about {} hexes a side, so it will not load this one",
                         kWesnothMostSide));
  if (map.starts.size() > kWesnothMostSides)
    losses.add(formatted("Wesnoth's lobby is made for {} sides; more need a scenario of your own",
                         kWesnothMostSides));
  losses.addTeams(map, "set them in the game's lobby, where side N has start N");
  noteForeignNations(map, "wesnoth", losses);
  for (const std::string_view credit : {"title", "authors", "description"}) {
    const Json* imported = map.details.find("imported");
    if (imported != nullptr && imported->find(credit) != nullptr)
      losses.add(formatted("left out: its {}, since a .map holds only hexes", credit));
  }
  noteOtherLayers(map, {"navigable", "road", games::kSourceCodeLayer}, losses);
  return {{{job.options.fileName, borderedRows(map, built, natural)}},
          losses.notes(),
          Json::object({{"coordinates", job.map.grid.shape() == Shape::hex
                                            ? "tile x,y is Wesnoth's hex y+1,x+1; north is on the left"
                                            : "tile x,y is Wesnoth's hex x+1,y+1"}}),
          wesnothInstructions(map)};
}

}  // namespace mapgen
