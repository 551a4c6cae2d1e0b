#include "io/board_stages.hpp"

#include "board/stages.hpp"
#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"

namespace mapgen {
namespace {

using board::Board;
using board::Game;

Grid readBoardGrid(const Game& game, const JsonView& source) {
  const auto shape = static_cast<Shape>(source.at("shape").choice(kShapeNames));
  if (shape != game.grid) source.at("shape").fail("the recipe's \"grid\" names another shape");
  const int width = source.at("width").integer(1, board::kLongestSide);
  return {shape, width, source.at("height").integer(1, board::kLongestSide)};
}

Board readBoardTiles(const Grid& grid, const std::vector<int>& types, const JsonView& source) {
  Board result{grid, PerTile<int>(source.column(grid.tileCount(), board::kOpenField,
                                                static_cast<double>(types.size()) - 1))};
  for (int& tile : result.tiles) {
    if (tile < 0) continue;
    if (types[tile] < 0) source.fail(formatted("it uses types[{}], which the recipe does not have", tile));
    tile = types[tile];
  }
  return result;
}

void checkBoardShape(const Game& game, const Board& shape, const JsonView& source) {
  for (int type = 0; type < game.typeCount(); ++type) {
    const auto count = static_cast<int>(shape.holding(type).size());
    const int wanted = game.movable(type) ? 0 : game.ranges[type].low;
    if (count == wanted) continue;
    source.fail(formatted("it holds {} of {}, where the recipe needs {} at this stage", count,
                          inQuotes(game.types[type].id), wanted));
  }
}

void checkBoardFilling(const Game& game, const Board& shape, const Board& filled, const JsonView& source) {
  for (const TileId tile : shape.grid.tiles()) {
    const int type = filled.tiles[tile];
    const bool open = shape.tiles[tile] == board::kOpenField;
    if (open ? type >= 0 && game.movable(type) : type == shape.tiles[tile]) continue;
    const Coord at = shape.grid.coord(tile);
    source.fail(formatted("the tile at {},{} {}", at.x, at.y,
                          open ? "must be a dealt or promo tile, since \"shape\" leaves that field open"
                               : "must be the same as in \"shape\""));
  }
}

void readBoardTokens(const Game& game, Board& filled, const JsonView& source) {
  const std::vector<std::int32_t> numbers = source.column(filled.grid.tileCount(), 0, board::kLargestNumber);
  for (const TileId tile : filled.grid.tiles()) {
    const int number = numbers[tile.index()];
    const bool wanted = filled.isField(tile) && game.takesNumber(filled.tiles[tile]);
    filled.tokens[tile] = game.tokenIndex(number);
    if (wanted ? filled.tokens[tile] != board::kNoToken : number == 0) continue;
    source.fail(formatted("the number at {} must be {}", filled.placeOf(tile),
                          wanted ? "one of the recipe's \"numbers\"" : "0"));
  }
}

void readBoardBorder(const Game& game, Board& filled, const JsonView& source) {
  const std::vector<JsonView> ids = source.items();
  const std::vector<board::Side> slots = board::borderSlots(filled, static_cast<int>(game.borderHand.size()));
  if (ids.size() != slots.size())
    source.fail(formatted("expected {} ids, as in the recipe's layout", slots.size()));
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    filled.border.push_back({slots[slot], game.borderIndex(ids[slot].text())});
    if (filled.border.back().type < 0) ids[slot].fail("this is not among the recipe's \"border\" pieces");
  }
}

/// The tokens and border pieces after each stage that has any.
void addBoardPieces(Json& data, const Game& game, std::span<const Board> boards) {
  Json numbers = Json::object();
  Json border = Json::object();
  for (std::size_t stage = 1; stage < boards.size(); ++stage) {
    Json::Numbers laid;
    for (const int token : boards[stage].tokens)
      laid.push_back(token == board::kNoToken ? 0 : game.numbers[token].number);
    numbers.set(board::kStageNames[stage], std::move(laid));
    Json& ids = border.set(board::kStageNames[stage], Json::list());
    for (const board::BorderPiece& piece : boards[stage].border) ids.push(game.border[piece.type].id);
  }
  if (!game.numbers.empty()) data.set("numbers", std::move(numbers));
  if (!game.border.empty()) data.set("border", std::move(border));
}

}  // namespace

Json boardStagesToJson(const Game& game, std::span<const Board> boards) {
  const Grid& grid = boards.front().grid;
  Json data = Json::object({{"grid", Json::object({{"shape", kShapeNames[static_cast<int>(grid.shape())]},
                                                   {"width", grid.width()},
                                                   {"height", grid.height()}})},
                            {"types", Json::listOf(game.types, &board::TileType::id)}});
  for (std::size_t stage = 0; stage < boards.size(); ++stage) {
    data.set(board::kStageNames[stage], Json::Column{boards[stage].tiles.raw()});
  }
  addBoardPieces(data, game, boards);
  return data;
}

std::vector<Board> readBoardStages(const Game& game, const JsonView& data, int count) {
  const Grid grid = readBoardGrid(game, data.at("grid"));
  // For each stored index, the type's index in this game, or -1 if it has none of that id.
  const std::vector<int> types =
      transformed(data.at("types").texts(), [&](const std::string& id) { return game.typeIndex(id); });
  std::vector<Board> boards;
  for (int stage = 0; stage < count; ++stage) {
    const JsonView source = data.at(board::kStageNames[stage]);
    boards.push_back(readBoardTiles(grid, types, source));
    if (stage == 0) {
      checkBoardShape(game, boards.front(), source);
    } else {
      checkBoardFilling(game, boards.front(), boards.back(), source);
      if (!game.numbers.empty())
        readBoardTokens(game, boards.back(), data.at("numbers").at(board::kStageNames[stage]));
      if (!game.border.empty())
        readBoardBorder(game, boards.back(), data.at("border").at(board::kStageNames[stage]));
    }
  }
  return boards;
}

}  // namespace mapgen
