#include "board/tile_string.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/text.hpp"

namespace mapgen::board {
namespace {

std::string entryFor(const Game& game, const Board& board, TileId place) {
  if (!board.isField(place)) return std::to_string(game.layout.unused);
  const int type = board.tiles[place];
  if (type < 0 || type == game.capitalType) return "0";
  if (game.types[type].role != Role::lane) return game.types[type].id;
  return formatted("{}{}", printedId(game.types[type].id), game.turnsAt(board.grid.coord(place)));
}

}  // namespace

std::vector<TileId> ringPlaces(const Grid& grid, TileId centre, int rings) {
  // Rings may leave the grid, so they are walked on a larger one. An even margin keeps columns odd or even.
  const int margin = 2 * rings;
  const Grid room(grid.shape(), grid.width() + 2 * margin, grid.height() + 2 * margin);
  TileId here = room.at({grid.coord(centre).x + margin, grid.coord(centre).y + margin});
  std::vector<TileId> places{centre};
  for (int ring = 1; ring <= rings; ++ring) {
    here = room.step(here, topDirection(room));
    for (int step = 0; step < room.directionCount() * ring; ++step) {
      places.push_back(grid.at({room.coord(here).x - margin, room.coord(here).y - margin}));
      here = room.step(here, step / ring);
    }
  }
  return places;
}

std::vector<TileId> ringPlaces(const Game& game) {
  const Board layout = game.fixedLayout();
  const TileId centre = game.centralFieldsOf(layout).front();
  int rings = 0;
  for (const TileId field : layout.fields()) rings = std::max(rings, layout.grid.distance(centre, field));
  return ringPlaces(layout.grid, centre, rings);
}

std::string tileStringOf(const Game& game, const Board& board) {
  const Board layout = game.fixedLayout();
  if (!game.tileString || board.grid != layout.grid || board.fields() != layout.fields()) return {};
  const std::vector<TileId> places = ringPlaces(game);
  std::vector<std::string> entries;
  if (board.tiles[places.front()] != game.centreType)
    entries.push_back('{' + entryFor(game, board, places.front()) + '}');
  for (std::size_t place = 1; place < places.size(); ++place)
    entries.push_back(entryFor(game, board, places[place]));
  return joined(entries, " ");
}

}  // namespace mapgen::board
