#include "board/judge.hpp"

#include <array>

#include "board/distances.hpp"
#include "board/tile_string.hpp"
#include "core/format.hpp"
#include "core/math.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "mapgen/core/limits.hpp"

namespace mapgen::board {
namespace {

constexpr int kValueDecimals = 6;
/// The members of map.json that a board adds. They follow from its recipe and tiles.
constexpr std::array<std::string_view, 6> kBoardMembers{"values", "numbers",   "links",
                                                        "lanes",  "lane_ends", "tile_string"};

std::vector<LegendEntry> legendOf(const Game& game) {
  std::vector<LegendEntry> legend;
  for (const TileType& type : game.types) {
    Json properties = Json::object({{"role", kRoleNames[static_cast<int>(type.role)]},
                                    {"weight", type.weight},
                                    {"blocks", type.blocks},
                                    {"pool", type.pool}});
    if (!type.group.empty()) properties.set("group", type.group);
    if (!type.tags.empty()) properties.set("tags", Json::listOf(type.tags));
    if (!type.link.empty()) properties.set("link", type.link);
    if (!type.caption.empty()) properties.set("caption", type.caption);
    Json values = Json::object();
    for (const auto& [id, amount] : type.values) values.set(id, amount);
    if (!type.values.empty()) properties.set("values", std::move(values));
    legend.push_back({type.id, type.name, type.colour, type.symbol, type.rule, std::move(properties)});
  }
  return legend;
}

/// Shows what each open field is to the capitals, since it has no tile to show.
void labelOpenFields(PerTile<std::int32_t>& tiles, std::vector<LegendEntry>& legend,
                     const Distances& distances) {
  const auto first = static_cast<int>(legend.size());
  legend.push_back({"", "contested", rgb(0xf0b48c)});
  legend.push_back({"", "exclusive", rgb(0xc3d2ec)});
  legend.push_back({"", "far away", rgb(0xefe9da)});
  legend.push_back({"", "", rgb(0xefe9da)});
  for (const TileId tile : tiles.ids()) {
    if (tiles[tile] != kOpenField) continue;
    const std::array<bool, 4> fits{distances.contested[tile] != 0,
                                   distances.exclusiveTo[tile] != Distances::kNobody,
                                   distances.farAway[tile] != 0, true};
    tiles[tile] = first + indexIn(fits, true);
  }
}

std::vector<Layer> layersOf(const Game& game, const Board& board, const Distances& distances,
                            const Ground& ground) {
  std::vector<LegendEntry> legend = legendOf(game);
  PerTile<std::int32_t> tiles = board.tiles;
  if (!board.holding(kOpenField).empty()) labelOpenFields(tiles, legend, distances);
  const auto passableAt = [&](TileId tile) -> std::int32_t { return ground.passable[tile]; };
  const auto weightAt = [&](TileId tile) -> std::int32_t {
    return roundToInt(ground.weight[tile] * powerOfTen(kWeightDecimals));
  };
  std::vector<Layer> layers{legendLayer("tile", std::move(tiles), std::move(legend))};
  if (!game.numbers.empty()) {
    PerTile<std::int32_t> numbers = board.tokens;
    for (std::int32_t& token : numbers) token = token == kNoToken ? 0 : game.numbers[token].number;
    layers.push_back(numberLayer("number", std::move(numbers)));
  }
  layers.push_back(numberLayer("passable", tabulate(board.grid.tiles(), passableAt)));
  layers.push_back(numberLayer("weight", tabulate(board.grid.tiles(), weightAt), kWeightDecimals));
  return layers;
}

void addBorder(Map& map, const Game& game, const Board& board) {
  for (const BorderType& type : game.border) {
    map.siteTypes.push_back({type.id, type.name, type.colour, type.symbol, type.rule,
                             Json::object({{"label", type.label}, {"serves", Json::listOf(type.serves)}})});
  }
  for (const BorderPiece& piece : board.border) {
    map.sites.push_back({game.border[piece.type].id, board.grid.coord(piece.side.field),
                         Json::object({{"side", piece.side.direction}})});
  }
}

/// What a reader needs besides the legends to draw the board and walk on it.
Json membersOf(const Game& game, const Board& board, const Ground& ground) {
  Json members = Json::object();
  const auto add = [&](std::string_view key, Json row) {
    (members.find(key) != nullptr ? *members.find(key) : members.set(key, Json::list())).push(std::move(row));
  };
  const auto placesOf = [&](const std::vector<TileId>& fields) {
    return Json::listOf(fields, [&](TileId field) {
      return Json::object({{"x", board.grid.coord(field).x}, {"y", board.grid.coord(field).y}});
    });
  };
  for (const NamedValue& value : game.values)
    add("values", Json::object({{"id", value.id}, {"name", value.name}, {"label", value.label}}));
  for (const NumberToken& token : game.numbers)
    add("numbers",
        Json::object({{"number", token.number}, {"pips", token.pips}, {"colour", toHex(token.colour)}}));
  for (std::size_t index = 0; index < game.links.size(); ++index) {
    const Link& link = game.links[index];
    add("links", Json::object({{"id", link.id},
                               {"name", link.name},
                               {"symbol", link.symbol},
                               {"colour", toHex(link.colour)},
                               {"fields", placesOf(ground.links[index])}}));
  }
  for (const TileId field : board.fields()) {
    Json lines = Json::list();
    for (const auto [one, other] : laneLinesOn(game, board, field)) lines.push(Json::list({one, other}));
    if (lines == Json::list()) continue;
    const Coord at = board.grid.coord(field);
    add("lanes", Json::object({{"x", at.x}, {"y", at.y}, {"turns", game.turnsAt(at)}, {"lines", lines}}));
  }
  for (std::size_t index = game.links.size(); index < ground.links.size(); ++index)
    add("lane_ends", Json::object({{"fields", placesOf(ground.links[index])}}));
  if (const std::string text = tileStringOf(game, board); !text.empty() && board.holding(kOpenField).empty())
    members.set("tile_string", text);
  return members;
}

void readTokens(const Game& game, const Map& map, Board& board) {
  if (game.numbers.empty()) return;
  const Layer& layer = map.layer("number");
  for (const TileId tile : map.grid.tiles()) {
    const int number = layer.values[tile];
    if (number == 0) continue;
    if (!board.isField(tile))
      refuse("layers.number: there is no field at {}; write 0 there", board.placeOf(tile));
    board.tokens[tile] = game.tokenIndex(number);
    if (board.tokens[tile] == kNoToken) {
      refuse("layers.number: the {} at {} is not among recipe.preset.numbers; use one of those, or 0", number,
             board.placeOf(tile));
    }
  }
}

/// Sites of other types are no part of the game, and are left alone.
void readBorder(const Game& game, const Map& map, Board& board) {
  for (std::size_t index = 0; index < map.sites.size(); ++index) {
    const Site& site = map.sites[index];
    const int type = game.borderIndex(site.type);
    if (type < 0) continue;
    const JsonView source(site.details, formatted("sites[{}]", index));
    const Side side{map.grid.at(site.at), source.at("side").integer(0, map.grid.directionCount() - 1)};
    if (!board.isField(side.field) || board.isField(map.grid.step(side.field, side.direction)))
      source.fail("it is not on the board's edge; give a field, and a \"side\" of it that faces no other");
    board.border.push_back({side, type});
  }
}

/// Reads the board from a stored map, whose legend may be in any order.
Board boardOf(const Game& game, const Map& map) {
  if (map.grid.width() > kLongestSide || map.grid.height() > kLongestSide) {
    refuse("grid: a board has at most {0} rows of {0}, which is the limit", kLongestSide);
  }
  if (map.grid.diagonals() == Diagonals::yes) refuse("grid.neighbours: a board's squares have 4; remove it");
  const Layer& layer = map.layer("tile");
  Board board{map.grid, PerTile<int>(map.grid.tileCount(), kNoField)};
  for (const TileId tile : map.grid.tiles()) {
    const LegendEntry* entry = layer.entry(tile);
    if (entry == nullptr) continue;
    board.tiles[tile] = game.typeIndex(entry->id);
    if (board.tiles[tile] < 0) {
      refuse("legend.tile: {} is not among recipe.preset.types; add it there, or use one of those",
             inQuotes(entry->id));
    }
  }
  if (board.holding(game.capitalType).size() > limits::kPlayers) {
    refuse("layers.tile: more than {} capitals, which is the limit", limits::kPlayers);
  }
  readTokens(game, map, board);
  readBorder(game, map, board);
  return board;
}

}  // namespace

Map toMap(const Game& game, const Board& board) {
  const Distances distances(game, board);
  const Ground ground = groundOf(game, board);
  const Territories territories = measureTerritories(ground, distances.capitals);
  Map map;
  map.kind = Kind::board;
  map.grid = board.grid;
  map.layers = layersOf(game, board, distances, ground);
  map.details = membersOf(game, board, ground);
  addBorder(map, game, board);
  for (int capital = 0; capital < distances.capitalCount(); ++capital) {
    Start start{board.grid.coord(distances.capitals[capital]), capital, 0,
                roundTo(territories.room[capital], kValueDecimals)};
    if (const int rival = distances.nearestRival(capital); rival != kUnreached)
      start.details.set("nearest_rival", rival);
    map.starts.push_back(std::move(start));
  }
  Report& report = map.report;
  report.setMetric("fields", board.fieldCount());
  report.setMetric("holes", findHoles(board).count);
  report.setMetric("spacing", distances.spacing() == kUnreached ? 0 : distances.spacing());
  report.setMetric("room_spread", spreadOf(territories.room));
  if (!board.holding(kOpenField).empty()) return map;

  const std::vector<double> values = transformed(measureShares(ground, distances.capitals), valueOf);
  for (std::size_t capital = 0; capital < values.size(); ++capital)
    map.starts[capital].value = roundTo(values[capital], kValueDecimals);
  report.setMetric("value_spread", spreadOf(values));
  addVerdicts(map, game, board, values);
  return map;
}

Map rejudge(Map map) {
  const Game game(readBoardSettings(map.recipe.preset));
  Map judged = toMap(game, boardOf(game, map));
  for (const char* derived : {"passable", "weight"}) map.layer(derived) = std::move(judged.layer(derived));
  for (const std::string_view key : kBoardMembers) {
    map.details.erase(key);
    if (const Json* member = judged.details.find(key)) map.details.set(key, *member);
  }
  map.starts = std::move(judged.starts);
  map.report = std::move(judged.report);
  return map;
}

}  // namespace mapgen::board
