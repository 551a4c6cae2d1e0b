#include "board/game.hpp"

#include "core/ranges.hpp"
#include "geometry/coord_text.hpp"

namespace mapgen::board {
namespace {

template <class Items>
int indexById(const Items& items, std::string_view id) {
  return indexIn(items, id, &Items::value_type::id);
}

double numberIn(const Table<double>& table, std::string_view id) {
  const auto* row = findBy(table, id, &Table<double>::value_type::first);
  return row == nullptr ? 0 : row->second;
}

int wholeNumberIn(const Table<double>& table, std::string_view id) {
  return static_cast<int>(numberIn(table, id));
}

template <class Items>
std::vector<int> handOf(const Items& items, const Table<double>& counts) {
  std::vector<int> hand;
  for (int index = 0; index < static_cast<int>(items.size()); ++index)
    hand.insert(hand.end(), wholeNumberIn(counts, items[index].id), index);
  return hand;
}

template <class Items>
std::vector<Fixture> fixturesOf(const Items& items, const Table<std::string>& places) {
  std::vector<Fixture> fixtures;
  for (const auto& [place, id] : places)
    fixtures.push_back({parseCoord(place).value_or(Coord{}), indexById(items, id)});
  return fixtures;
}

/// The indexes of the types for which `wanted(type)`.
template <class Wanted>
std::vector<int> typesWhere(const Game& game, const Wanted& wanted) {
  std::vector<int> indexes;
  for (int index = 0; index < game.typeCount(); ++index) {
    if (wanted(game.types[index])) indexes.push_back(index);
  }
  return indexes;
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
    case Role::lane:
      return exactly(static_cast<int>(std::ranges::count(game.lanes, game.typeIndex(type.id), &Lane::type)));
    case Role::dealt:
      break;
  }
  if (type.group.empty()) return exactly(game.standardCount(type.id));
  const auto written = JsonView(game.layout.ranges).find(type.id);
  return written ? readRange(*written) : Range{0, type.pool};
}

}  // namespace

Game::Game(Settings settings) : Settings(std::move(settings)) {
  layout = *std::ranges::find_if(layouts, [&](const Layout& one) {
    return one.playerCounts().contains(players) && (shape.layout.empty() || one.id == shape.layout);
  });
  for (const auto& [place, text] : layout.lanes) {
    const TurnedTile lane = parseTurnedTile(text);
    lanes.push_back({parseCoord(place).value_or(Coord{}), typeIndex(lane.id), lane.turns});
  }
  for (int type = 0; type < typeCount(); ++type) {
    ranges.push_back(rangeOf(*this, types[type]));
    if (types[type].role == Role::capital) capitalType = type;
    if (types[type].role == Role::centre) centreType = type;
    linkOfType.push_back(indexById(links, types[type].link));
  }
  pins = fixturesOf(types, tiles.pins);
  fixedLinks = fixturesOf(links, layout.links);
  tokenHand = handOf(numbers, layout.numbers);
  borderHand = handOf(border, layout.border);
}

int Game::clearance() const {
  int steps = 1;
  for (const Rule& rule : rules) {
    if (rule.kind == RuleKind::centre && rule.tier == Tier::hard) steps = std::max(steps, rule.clearance);
  }
  return steps;
}

const Rule* Game::ownershipRule(std::string_view group) const {
  const auto match = std::ranges::find_if(rules, [&](const Rule& rule) {
    return rule.kind == RuleKind::count && rule.tier == Tier::hard && rule.zone == Zone::exclusive &&
           rule.value.empty() && rule.least > 0 && !rule.off() &&
           (group.empty() || rule.selection.group == group);
  });
  return match == rules.end() ? nullptr : &*match;
}

std::string Game::cite(RuleKind kind) const {
  const Rule* rule = findBy(rules, kind, &Rule::kind);
  return rule == nullptr ? "" : " (" + rule->id + ")";
}

double Game::amountOf(std::string_view value, int type, int token) const {
  const int pips = token == kNoToken ? 0 : numbers[token].pips;
  if (value == "weight") return types[type].weight + pips;
  return value == "pips" ? pips : numberIn(types[type].values, value);
}

int Game::typeIndex(std::string_view id) const { return indexById(types, id); }
int Game::groupIndex(std::string_view id) const { return indexById(groups, id); }
int Game::borderIndex(std::string_view id) const { return indexById(border, id); }
int Game::tokenIndex(int number) const { return indexById(numbers, std::to_string(number)); }
int Game::standardCount(std::string_view id) const { return wholeNumberIn(layout.counts, id); }
int Game::modifierStep(std::string_view group) const { return wholeNumberIn(tiles.modifiers, group); }

std::vector<int> Game::typesIn(std::string_view group) const {
  return typesWhere(*this, [&](const TileType& type) { return !group.empty() && type.group == group; });
}

std::vector<int> Game::typesWith(Role role) const {
  return typesWhere(*this, [&](const TileType& type) { return type.role == role; });
}

std::vector<int> Game::typesIn(const Selection& selection) const {
  return typesWhere(*this, [&](const TileType& type) {
    if (selection.group && *selection.group != type.group) return false;
    const std::vector<std::string> own = namesOf(type);
    const auto among = [&](const std::vector<std::string>& names) {
      return std::ranges::find_first_of(own, names) != own.end();
    };
    return (selection.tiles.empty() || among(selection.tiles)) && !among(selection.except);
  });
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
  for (const Lane& lane : lanes) board.tiles[places.at(lane.at)] = lane.type;
  return board;
}

int Game::turnsAt(Coord at) const {
  const Lane* lane = findBy(lanes, at, &Lane::at);
  return lane == nullptr ? 0 : lane->turns;
}

std::vector<TileId> Game::centralFieldsOf(const Board& board) const {
  const std::optional<Coord> named = shape.form == Form::symmetric ? parseCoord(layout.centre) : std::nullopt;
  const TileId centre = named ? board.grid.at(*named) : TileId();
  return centre.valid() ? std::vector{centre} : centralFields(board);
}

}  // namespace mapgen::board
