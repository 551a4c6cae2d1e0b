#include <algorithm>

#include "board/stages.hpp"
#include "core/noise.hpp"
#include "core/ranges.hpp"
#include "geometry/routes.hpp"

namespace mapgen::board {
namespace {

/// How far the coast strays from a circle, in tiles, and how strongly it avoids spits and inlets.
constexpr double kLobeDepth = 3.2;
constexpr double kLobeWavelength = 3.5;
constexpr double kCohesion = 0.45;

int fieldsBeside(const Board& board, TileId tile) {
  return countAround(board.grid, tile, [&](TileId next) { return board.isField(next); });
}

/// Always adds the cheapest place on the coast, where the cost is the distance from the middle plus noise.
Board growBlob(const Grid& box, int size, Stream stream) {
  const Noise lobes(stream, {kLobeWavelength, 1});
  const TileId middle = box.at({box.width() / 2, box.height() / 2});
  PerTile<double> cost(box.tileCount());
  for (const TileId tile : box.tiles()) {
    const Vec2 at = box.centre(tile);
    cost[tile] = length(at - box.extent() * 0.5) + kLobeDepth * lobes.at(at.x, at.y);
  }
  Board board{box, PerTile<int>(box.tileCount(), kNoField)};
  std::vector<TileId> coast{middle};
  for (int grown = 0; grown < size; ++grown) {
    const auto cheapest =
        std::ranges::min_element(coast, [&](TileId a, TileId b) { return cost[a] < cost[b]; });
    const TileId tile = *cheapest;
    coast.erase(cheapest);
    board.tiles[tile] = kOpenField;
    for (const TileId next : box.neighbours(tile)) {
      cost[next] -= kCohesion;
      if (!board.isField(next) && fieldsBeside(board, next) == 1) coast.push_back(next);
    }
  }
  return board;
}

/// Whether fields surround a tile. On squares that includes the diagonal neighbours.
bool landlocked(const Board& board, TileId tile) {
  const Grid& grid = board.grid;
  if (fieldsBeside(board, tile) < grid.directionCount()) return false;
  for (int side = 0; side < grid.directionCount(); ++side) {
    const int turn = (side + (grid.shape() == Shape::square ? 1 : 2)) % grid.directionCount();
    if (!board.isField(grid.step(grid.step(tile, side), turn))) return false;
  }
  return true;
}

bool cutHoles(Board& board, int holes, Random& random) {
  std::vector<TileId> fields = board.fields();
  random.shuffle(fields);
  for (const TileId field : fields) {
    if (holes == 0 || !landlocked(board, field)) continue;
    board.tiles[field] = kNoField;
    --holes;
  }
  return holes == 0;
}

Board cropped(const Board& board) {
  // Flat-top hexes are pointy-top ones with their columns and rows exchanged.
  const Shape shape = board.grid.shape();
  const auto turn = [&](Coord at) { return shape == Shape::hexFlat ? Coord{at.y, at.x} : at; };
  std::vector<Coord> moved =
      transformed(board.fields(), [&](TileId field) { return turn(board.grid.coord(field)); });
  const int top = std::ranges::min_element(moved, {}, &Coord::y)->y;
  for (Coord& at : moved)
    at = shape == Shape::square ? Coord{at.x, at.y - top} : toCoord({toAxial(at).q, at.y - top});
  const auto [left, right] = std::ranges::minmax_element(moved, {}, &Coord::x);
  const Coord size = turn({right->x - left->x + 1, std::ranges::max_element(moved, {}, &Coord::y)->y + 1});
  const Grid grid(shape, size.x, size.y);
  Board result{grid, PerTile<int>(grid.tileCount(), kNoField)};
  for (const Coord at : moved) result.tiles[grid.at(turn({at.x - left->x, at.y}))] = kOpenField;
  return result;
}

}  // namespace

std::optional<Board> growOutline(const Game& game, int fields, int holes, Stream stream) {
  const Grid box(game.grid, game.layout.box[0], game.layout.box[1]);
  if (fields + holes > box.tileCount()) return std::nullopt;
  Board board = growBlob(box, fields + holes, stream.named("lobes"));
  Random random(stream.named("holes"));
  if (findHoles(board).count > 0 || !cutHoles(board, holes, random)) return std::nullopt;
  for (const TileId field : board.fields()) {
    if (fieldsBeside(board, field) < 2) return std::nullopt;
  }
  board = cropped(board);
  // Moving hexes up by an odd number of rows can take one more column.
  if (board.grid.width() > box.width() || board.grid.height() > box.height()) return std::nullopt;
  return board;
}

}  // namespace mapgen::board
