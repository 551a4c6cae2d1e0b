#include "board/game.hpp"

#include <algorithm>

namespace mapgen::board {
namespace {

template <class Items>
int indexById(const Items& items, std::string_view id) {
  const auto match =
      std::find_if(items.begin(), items.end(), [&](const auto& item) { return item.id == id; });
  return match == items.end() ? -1 : static_cast<int>(match - items.begin());
}

int wholeNumberIn(const Table<double>& table, std::string_view id) {
  const auto match =
      std::find_if(table.begin(), table.end(), [&](const auto& row) { return row.first == id; });
  return match == table.end() ? 0 : static_cast<int>(match->second);
}

Range rangeOf(const Game& game, const TileType& type) {
  const auto exactly = [](int count) { return Range{count, count}; };
  switch (type.role) {
    case Role::capital:
      return exactly(game.players);
    case Role::centre:
      return exactly(1);
    case Role::promo:
      return exactly(game.tiles.promos ? type.pool : 0);
    case Role::barrier:
      return exactly(game.standardCount(type.id));
    case Role::dealt:
      break;
  }
  const auto written = JsonView(game.layout.ranges).find(type.id);
  return written ? readRange(*written) : Range{0, type.pool};
}

}  // namespace

Game::Game(Settings settings) : Settings(std::move(settings)) {
  layout = *std::find_if(layouts.begin(), layouts.end(),
                         [&](const Layout& one) { return one.players == players; });
  for (int type = 0; type < typeCount(); ++type) {
    ranges.push_back(rangeOf(*this, types[type]));
    if (types[type].role == Role::capital) capitalType = type;
    if (types[type].role == Role::centre) centreType = type;
  }
}

int Game::typeIndex(std::string_view id) const { return indexById(types, id); }
int Game::groupIndex(std::string_view id) const { return indexById(groups, id); }
int Game::standardCount(std::string_view id) const { return wholeNumberIn(layout.counts, id); }
int Game::modifierStep(std::string_view group) const { return wholeNumberIn(tiles.modifiers, group); }

std::vector<int> Game::typesIn(std::string_view group) const {
  std::vector<int> members;
  for (int type = 0; type < typeCount(); ++type) {
    if (!group.empty() && types[type].group == group) members.push_back(type);
  }
  return members;
}

std::vector<int> Game::typesWith(Role role) const {
  std::vector<int> members;
  for (int type = 0; type < typeCount(); ++type) {
    if (types[type].role == role) members.push_back(type);
  }
  return members;
}

const std::string& Game::pluralName(std::string_view group) const { return groups[groupIndex(group)].name; }

const std::string& Game::singularName(std::string_view group) const {
  const std::vector<int> members = typesIn(group);
  return members.size() == 1 ? types[members.front()].name : pluralName(group);
}

Board Game::fixedLayout() const {
  const std::vector<std::string> rows = compactRows(layout);
  std::size_t width = 0;
  for (const std::string& row : rows) width = std::max(width, row.size());
  const Grid places(grid, static_cast<int>(width), static_cast<int>(rows.size()));
  Board board{places, PerTile<int>(places.tileCount(), kNoField)};
  for (const TileId tile : places.tiles()) {
    const Coord at = places.coord(tile);
    const char mark = at.x < static_cast<int>(rows[at.y].size()) ? rows[at.y][at.x] : '.';
    if (mark != '.') board.tiles[tile] = mark == 'C' ? capitalType : kOpenField;
  }
  return board;
}

}  // namespace mapgen::board
