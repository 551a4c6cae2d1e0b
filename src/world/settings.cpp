#include "world/settings.hpp"

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/text.hpp"
#include "mapgen/core/limits.hpp"

namespace mapgen::world {
namespace {

constexpr int kStandardTiles = 84 * 54;
constexpr double kStandardPlayers = 8;
constexpr int kShortestSide = 8;

void describeNamedSize(Fields& row, NamedSize& size) {
  row.require("id");
  row.text("id", size.id, "What --size calls it.");
  row.integer("width", size.width, 1, limits::kMapSide, "In tiles.");
  row.integer("height", size.height, 1, limits::kMapSide, "In tiles.");
  row.integer("players", size.players, 0, limits::kPlayers, "The players of a map this large, by default.");
}

void describeSize(Fields& fields, WorldSettings& settings) {
  if (!fields.writing() || settings.sizes != usualSizes()) {
    fields.list("sizes", settings.sizes,
                "A game's own named sizes, from the smallest up, in place of the usual ones.",
                describeNamedSize);
  }
  std::string size = formatted("{}x{}", settings.width, settings.height);
  fields.text("size", size, "tiny, small, standard, large, huge, or WIDTHxHEIGHT in tiles.");
  std::vector<std::string_view> names;
  for (const NamedSize& named : settings.sizes) {
    if (size == named.id) size = formatted("{}x{}", named.width, named.height);
    names.push_back(named.id);
  }
  std::string spelt = lowerCase(size);
  std::erase(spelt, ' ');
  const std::vector<std::string_view> sides = split(spelt, 'x');
  const std::int64_t width = parseInteger<int>(sides.front()).value_or(-1);
  const std::int64_t height = parseInteger<int>(sides.back()).value_or(-1);
  fields.check(sides.size() == 2 && width >= 0 && height >= 0, "size",
               formatted("{} is not a size; {}, or WIDTHxHEIGHT such as 84x54", inQuotes(size),
                         suggestName(size, names)));
  fields.check(spelt == size, "size", formatted("{} is not a size; write {}", inQuotes(size), spelt));
  const bool fits = std::min(width, height) >= kShortestSide && std::max(width, height) <= limits::kMapSide &&
                    width * height <= limits::kMapTiles;
  fields.check(fits, "size",
               formatted("{} is beyond the limits: {} to {} tiles a side, and {} in all", inQuotes(size),
                         kShortestSide, limits::kMapSide, limits::kMapTiles));
  if (!fits) return;
  settings.width = static_cast<int>(width);
  settings.height = static_cast<int>(height);
}

/// Those of the largest named size that the map can hold, or fewer on a map smaller than all of them.
int defaultPlayers(const WorldSettings& settings) {
  const int tiles = settings.width * settings.height;
  int players = std::clamp(tiles / 400, 0, 3);
  for (const NamedSize& named : settings.sizes)
    players = tiles >= named.width * named.height ? named.players : players;
  return players;
}

void describeGrid(Fields& fields, WorldSettings& settings) {
  fields.choice("grid", settings.shape, kShapeNames,
                "The tiles: pointy-top hexes, squares, flat-top hexes, or isometric squares.");
  const bool squares = isSquare(settings.shape);
  std::optional<int> neighbours;
  if (squares) neighbours = settings.diagonals == Diagonals::yes ? 8 : 4;
  fields.integer("neighbours", neighbours, 4, 8,
                 "On squares: 8 (the default) if a step may be diagonal, or 4.");
  fields.check(squares ? neighbours == 4 || neighbours == 8 : neighbours.value_or(6) == 6, "neighbours",
               "squares have 4 or 8 neighbours, and hexes 6; change it, or the grid");
  settings.diagonals = neighbours == 8 ? Diagonals::yes : Diagonals::no;
}

void describeShape(Fields& fields, WorldSettings& settings) {
  fields.choice("symmetry", settings.symmetry, kSymmetryNames,
                "Makes the map exactly symmetric. rotate3 and rotate6 fill a central hexagon, and rotate4 a "
                "central square; they do not wrap.");
  const int order = orderOf(settings.symmetry);
  fields.check((settings.shape == Shape::square ? 4 : 6) % order == 0, "symmetry",
               "squares can have mirror, rotate2 or rotate4, and hexes mirror, rotate2, rotate3 or rotate6");
  fields.check(settings.shape != Shape::iso || order == 1, "symmetry",
               "iso squares have none; use another grid");
  if (fields.reading()) {
    settings.wrap = order > 2 ? Wrap::none : Wrap::x;
    // A symmetry needs a multiple of its order.
    const int usual = defaultPlayers(settings);
    settings.players = usual == 0 ? 0 : std::max(order, usual / order * order);
  }
  fields.choice("wrap", settings.wrap, kWrapNames, "Which edges of the map join.");
  fields.check(order <= 2 || settings.wrap == Wrap::none, "wrap",
               "a map with three-, four- or six-fold symmetry cannot wrap; use none");
  fields.check(
      settings.shape != Shape::hexFlat || settings.wrap == Wrap::none || settings.width % 2 == 0, "wrap",
      formatted("an odd number of flat-top columns ({}) cannot wrap; use an even width, or wrap none",
                settings.width));
  fields.check(
      (settings.shape != Shape::hex && settings.shape != Shape::iso) || settings.wrap != Wrap::xy ||
          settings.height % 2 == 0,
      "wrap",
      formatted("an odd number of rows ({}) cannot wrap north to south; use an even height, or wrap x",
                settings.height));
  fields.integer("players", settings.players, 0, limits::kPlayers,
                 "How many starts the map has. By default, it goes by the size.");
  const int fewer = settings.players / order * order;
  const int more = fewer + order;
  fields.check(settings.players == fewer, "players",
               formatted("{} players cannot have {} symmetry; the nearest count that can is {}",
                         settings.players, kSymmetryNames[static_cast<int>(settings.symmetry)],
                         fewer == 0 || 2 * (settings.players - fewer) > order ? std::to_string(more)
                         : 2 * (settings.players - fewer) < order             ? std::to_string(fewer)
                                                                  : formatted("{} or {}", fewer, more)));
}

/// A map of few rows has no room for the whole globe: it loses its poles, and then its southern half.
Interval latitudesFor(int rows) {
  constexpr int kRowsForBothHalves = 28;
  constexpr double kDegreesPerRow = 5;
  if (rows < kRowsForBothHalves) return {12, 58};
  const double reach = std::min(90.0, rows * kDegreesPerRow / 2);
  return {-reach, reach};
}

void describeLatitudes(Fields& fields, WorldSettings& settings) {
  if (fields.reading()) settings.latitudes = latitudesFor(settings.height);
  fields.interval("latitudes", settings.latitudes, -90, 90,
                  "Degrees north at the bottom and the top of the map. By default, a map of fewer than 36 "
                  "rows shows only a part of the globe.");
  fields.check(
      settings.latitudes.low < settings.latitudes.high, "latitudes",
      "the map must span some latitudes; give the southern one and then the northern, such as 30..45");
}

/// It is 0 for the players of a standard map, and nears 1 as their number grows.
double crowdingOf(const WorldSettings& settings, double scale) {
  // A small map has no wide deserts, however many players are squeezed onto it.
  constexpr double kMostPlayersOnStandardMap = 12;
  const double players = std::min<double>(settings.players, kMostPlayersOnStandardMap * square(scale));
  // A picture may show a real place.
  if (!settings.tempersForCrowds || settings.landmasses.picture.given() || players <= kStandardPlayers)
    return 0;
  const double share = kStandardPlayers / players;
  return 1 - share * std::sqrt(share);
}

}  // namespace

std::vector<NamedSize> usualSizes() {
  return {
      {"tiny", 60, 38, 4}, {"small", 74, 46, 6}, {"standard"}, {"large", 96, 60, 10}, {"huge", 106, 66, 12}};
}

void describe(Fields& fields, WorldSettings& settings) {
  describe(fields, settings.header);
  describeSize(fields, settings);
  describeGrid(fields, settings);
  fields.choice("rivers", settings.tiles.tables.rivers, kRiverCourseNames,
                "Whether rivers run through tiles, or along their sides.");
  describeShape(fields, settings);
  describeLatitudes(fields, settings);
  fields.flag("temper_for_crowds", settings.tempersForCrowds,
              "With more than 8 players, breaks up the deserts, jungles, capes and ranges that would fill a "
              "player's whole share of the land.");
  describeLayout(fields, settings.layout, settings.tiles.tables);
  fields.section("points", settings.points, "Stage 1: the two Voronoi meshes.");
  fields.section("plates", settings.plates, "Stage 2: tectonic plates.");
  fields.section("landmasses", settings.landmasses, "Stage 3: the continents.");
  fields.section("islands", settings.islands, "Stage 4: islands, erosion, mountains and volcanoes.");
  fields.section("hexes", settings.hexes, "Stage 5: the hex grid.");
  fields.section("tiles", settings.tiles, "Stage 6: elevation, climate, rivers, and what is on each tile.");
  checkLayoutNames(fields, settings.layout, settings.tiles.tables);
  if (fields.reading()) settings.fairness.teams.sizes = teamsOfLayout(settings.layout, settings.players);
  fields.group("fairness", "Stage 7: the starts.", [&](Fields& fairness) {
    describe(fairness, settings.fairness, settings.tiles.tables, settings.players,
             {settings.width, settings.height});
  });
  fields.section("names", settings.names, "The names of the places.");
  fields.section("provinces", settings.provinces, "Divides the land, for a game of territories.");
  fields.check(settings.provinces.count <= settings.width * settings.height, "provinces",
               "there are more provinces than tiles; ask for fewer, or for a larger map");
  fields.check(
      !settings.landmasses.picture.isTraced() || settings.symmetry == SymmetryKind::none, "symmetry",
      formatted("a {}{} fixes the coastline, so the map cannot be made symmetric; drop one of the two",
                settings.landmasses.picture.role(),
                settings.landmasses.picture.sketch.empty() ? "" : " of looseness 0"));
  fields.check(
      settings.points.fineCellsPerHex * settings.width * settings.height <= 2.0 * limits::kMapTiles, "points",
      "the fine mesh would have more than 33554432 cells, which is the limit; lower fine_cells_per_hex");
}

Frame frameOf(const WorldSettings& settings) {
  Frame frame;
  frame.grid = Grid(settings.shape, settings.width, settings.height, settings.wrap, settings.diagonals);
  frame.space = Space(frame.grid);
  frame.space.south = settings.latitudes.low;
  frame.space.north = settings.latitudes.high;
  frame.symmetry = Symmetry(settings.symmetry, frame.grid);
  frame.players = settings.players;
  frame.tilesInPlay = frame.symmetry.radial() ? frame.symmetry.centralTiles() : frame.grid.tileCount();
  frame.scale = std::sqrt(static_cast<double>(frame.tilesInPlay) / kStandardTiles);
  frame.crowding = crowdingOf(settings, frame.scale);
  const double shareScale = frame.scale * std::sqrt(kStandardPlayers / std::max(frame.players, 1));
  frame.localScale = frame.scale + frame.crowding * (std::max(shareScale, 1.0) - frame.scale);
  return frame;
}

}  // namespace mapgen::world
