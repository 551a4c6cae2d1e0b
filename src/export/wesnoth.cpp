#include <algorithm>
#include <array>

#include "core/format.hpp"
#include "core/text.hpp"
#include "export/exporter.hpp"
#include "export/mapping.hpp"

namespace mapgen {
namespace {

/// "Gg", "^Fp" or "Hh^Fp": a base, an overlay or both.
struct TerrainCode {
  std::string base;
  std::string overlay;

  /// A new base comes bare, unless it brings its own overlay.
  void apply(std::string_view code) {
    const std::size_t caret = std::min(code.find('^'), code.size());
    if (caret > 0) base = code.substr(0, caret);
    overlay = code.substr(caret);
  }
};

/// Wesnoth hangs on a map that it cannot read, so codes are checked here.
std::string readTerrainCode(const JsonView& source) {
  const auto wellFormed = [](std::string_view part) {
    return part.size() >= 2 && part.size() <= 4 && std::all_of(part.begin(), part.end(), [](char letter) {
             return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '/' ||
                    letter == '|' || letter == '\\' || letter == '_';
           });
  };
  const std::vector<std::string_view> parts = split(source.text(), '^');
  const bool valid = parts.size() == 1 ? wellFormed(parts[0])
                                       : parts.size() == 2 && wellFormed(parts[1]) &&
                                             (parts[0].empty() || wellFormed(parts[0]));
  if (!valid)
    source.fail(formatted(R"({} is no terrain code; write one like "Gg", "^Fp" or "Hh^Fp")",
                          inQuotes(source.text())));
  return source.text();
}

std::string readBaseCode(const JsonView& source) {
  if (source.text().starts_with('^'))
    source.fail(R"(an overlay alone is not enough here; give a base, as in "Gg^Fp")");
  return readTerrainCode(source);
}

PerTile<TerrainCode> convertCodes(const ExportJob& job, Losses& losses) {
  const Map& map = job.map;
  const GameTable terrain(map, job.mapping, "terrain", readBaseCode);
  const GameTable relief(map, job.mapping, "relief", readTerrainCode);
  const GameTable feature(map, job.mapping, "feature", readTerrainCode);
  const GameTable resource(map, job.mapping, "resource", readTerrainCode);
  const std::string river = readBaseCode(job.mapping.at("river"));
  const std::string navigableRiver = readBaseCode(job.mapping.at("navigable_river"));
  const Layer& rivers = map.layer("river");
  const Layer* navigable = map.findLayer("navigable");
  PerTile<TerrainCode> codes(map.grid.tileCount());
  for (const TileId tile : map.grid.tiles()) {
    TerrainCode& code = codes[tile];
    code.apply(terrain.terrain(tile, losses));
    const bool onRiver = rivers.values[tile] >= 0;
    if (onRiver) code.apply(navigable != nullptr && navigable->values[tile] != 0 ? navigableRiver : river);
    const LegendEntry* overlaid = nullptr;
    for (const GameTable* table : {&relief, &feature, &resource}) {
      const std::span<const std::string> targets = table->targets(tile, losses);
      if (targets.empty()) continue;
      if (onRiver) {
        losses.addTile("left out on rivers, which fill their hexes", table->entry(tile)->id);
        continue;
      }
      if (overlaid != nullptr) losses.addTile("covered, since a hex has one overlay", overlaid->id);
      code.apply(targets.front());
      overlaid = code.overlay.empty() ? nullptr : table->entry(tile);
    }
  }
  return codes;
}

/// Obstacles that block are a map's walls. The others are only scenery.
void raiseWalls(const ExportJob& job, PerTile<TerrainCode>& codes, Losses& losses) {
  const std::string wall = readTerrainCode(job.mapping.at("blocking_obstacle"));
  int scenery = 0;
  for (const Obstacle& obstacle : job.map.scenery.obstacles) {
    if (obstacle.blocks) {
      for (const Coord covered : obstacle.footprint) codes[job.map.grid.at(covered)].apply(wall);
    } else {
      ++scenery;
    }
  }
  if (scenery > 0) losses.add(formatted("left out: {} obstacles that block nothing", scenery));
}

/// Every neighbour becomes a castle, wet or dry, so that all sides recruit alike.
void buildCastles(const ExportJob& job, PerTile<TerrainCode>& codes, Losses& losses) {
  const Map& map = job.map;
  const std::string keep = readBaseCode(job.mapping.at("keep"));
  const std::string castle = readBaseCode(job.mapping.at("castle"));
  const std::string sunkenCastle = readBaseCode(job.mapping.at("sunken_castle"));
  const Grid flat(Shape::hex, map.grid.width(), map.grid.height());
  const std::vector<TileId> starts = map.startTiles();
  const auto build = [&](TileId tile, std::string_view code) {
    const LegendEntry* resource = map.layer("resource").entry(tile);
    if (resource != nullptr && !codes[tile].overlay.empty())
      losses.addTile("covered by castles", resource->id);
    codes[tile].apply(code);
  };
  for (const TileId start : starts) {
    for (const TileId next : flat.neighbours(start))
      build(next, map.layer("terrain").entry(next)->is("water") ? sunkenCastle : castle);
  }
  for (const TileId start : starts) build(start, keep);
  for (std::size_t side = 0; side < starts.size(); ++side)
    codes[starts[side]].base.insert(0, formatted("{} ", side + 1));
}

/// Our odd rows are shifted right and Wesnoth's odd columns down, so swapping x and y keeps every adjacency.
/// The file has a border of one hex, which repeats the nearest tile.
std::string transposedRows(const Grid& grid, const PerTile<TerrainCode>& playable,
                           const PerTile<TerrainCode>& border) {
  std::string text;
  for (int x = -1; x <= grid.width(); ++x) {
    for (int y = -1; y <= grid.height(); ++y) {
      const Coord nearest{std::clamp(x, 0, grid.width() - 1), std::clamp(y, 0, grid.height() - 1)};
      const TerrainCode& code = (nearest == Coord{x, y} ? playable : border)[grid.at(nearest)];
      text += code.base;
      text += code.overlay;
      text += y < grid.height() ? ", " : "\n";
    }
  }
  return text;
}

}  // namespace

Export exportWesnoth(const ExportJob& job) {
  job.mapping.allowKeys(std::array<std::string_view, 11>{"keep", "castle", "sunken_castle", "river",
                                                         "navigable_river", "blocking_obstacle", "fallback",
                                                         "terrain", "relief", "feature", "resource"});
  const Map& map = job.map;
  Losses losses;
  noteUnusedRows(job, "wesnoth", losses);
  PerTile<TerrainCode> natural = convertCodes(job, losses);
  raiseWalls(job, natural, losses);
  PerTile<TerrainCode> built = natural;
  buildCastles(job, built, losses);
  if (map.grid.wrapsX())
    losses.add("Wesnoth's maps do not wrap, so the seam is now an edge; make the map with --wrap none");
  losses.addTeams(map, "set them in the game's lobby");
  losses.addLayers(map, {"terrain", "relief", "feature", "resource", "river", "navigable"});
  return {{{job.options.fileName, transposedRows(map.grid, built, natural)}},
          losses.notes(),
          Json::object({{"coordinates", "tile x,y is Wesnoth's hex y+1,x+1; north is on the left"}})};
}

}  // namespace mapgen
