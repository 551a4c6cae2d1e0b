#include "board/tile_string.hpp"

#include <algorithm>

#include "board/judge.hpp"
#include "core/format.hpp"
#include "core/text.hpp"

namespace mapgen::board {
namespace {

constexpr std::string_view kSeparators = " \t\r\n,{}";
constexpr std::size_t kLongestString = 1 << 16;

/// Places 0, 1, 2... out to the last ring that has a field. One beyond the grid is not valid.
std::vector<TileId> placesOf(const Board& board) {
  constexpr int kNorth = 4;
  const Grid& grid = board.grid;
  const TileId centre = centralFields(board).front();
  int rings = 0;
  for (const TileId field : board.fields()) rings = std::max(rings, grid.distance(centre, field));
  // Rings may leave the board's grid, so they are walked on a larger one. An even margin keeps columns odd or
  // even.
  const int margin = 2 * rings;
  const Grid room(grid.shape(), grid.width() + 2 * margin, grid.height() + 2 * margin);
  TileId here = room.at({grid.coord(centre).x + margin, grid.coord(centre).y + margin});
  std::vector<TileId> places{centre};
  for (int ring = 1; ring <= rings; ++ring) {
    here = room.step(here, kNorth);
    for (int step = 0; step < room.directionCount() * ring; ++step) {
      places.push_back(grid.at({room.coord(here).x - margin, room.coord(here).y - margin}));
      here = room.step(here, step / ring);
    }
  }
  return places;
}

std::vector<std::string> wordsIn(std::string_view text) {
  std::vector<std::string> words;
  for (std::size_t from = text.find_first_not_of(kSeparators); from != std::string_view::npos;) {
    const std::size_t to = text.find_first_of(kSeparators, from);
    const std::string_view word = text.substr(from, to - from);
    const std::optional<int> number = parseInteger<int>(word);
    words.push_back(number ? std::to_string(*number) : std::string(word));
    from = text.find_first_not_of(kSeparators, to);
  }
  return words;
}

enum class Zeros : std::uint8_t { asInLayout, anyCapitals };

/// The string's places on one layout, with the centre and capitals laid, if its zeros fit that layout.
std::optional<Board> outlineFor(const Game& game, const std::vector<std::string>& words, Zeros zeros) {
  Board board = game.fixedLayout();
  const std::vector<TileId> places = placesOf(board);
  if (words.size() >= places.size()) return std::nullopt;
  board.tiles[places.front()] = game.centreType;
  for (std::size_t place = 1; place < places.size(); ++place) {
    // Some tools leave out the zeros at the end.
    const bool zero = place > words.size() || words[place - 1] == "0";
    if (!board.isField(places[place])) {
      if (!zero) return std::nullopt;
    } else if (zeros == Zeros::anyCapitals && place <= words.size()) {
      board.tiles[places[place]] = zero ? game.capitalType : kOpenField;
    } else if (zero != (board.tiles[places[place]] == game.capitalType)) {
      return std::nullopt;
    }
  }
  if (game.hasCapitals() && std::ssize(board.holding(game.capitalType)) != game.players) return std::nullopt;
  return board;
}

void layTiles(const Game& game, Board& board, const std::vector<std::string>& words,
              std::string_view source) {
  const std::vector<TileId> places = placesOf(board);
  for (std::size_t place = 1; place <= words.size(); ++place) {
    if (words[place - 1] == "0") continue;
    const int type = game.typeIndex(words[place - 1]);
    if (type < 0 || type == game.capitalType) {
      refuse(
          "{}: place {}: the preset {} has no tile {}; write 0 for a home, or add the tile to its \"types\"",
          source, place, inQuotes(game.header.name), inQuotes(words[place - 1]));
    }
    board.tiles[places[place]] = type;
  }
}

}  // namespace

std::string tileStringOf(const Game& game, const Board& board) {
  const Board layout = game.fixedLayout();
  if (!game.tileString || board.grid != layout.grid || board.fields() != layout.fields()) return {};
  const std::vector<TileId> places = placesOf(board);
  std::vector<std::string> words;
  for (std::size_t place = 1; place < places.size(); ++place) {
    const int type = board.isField(places[place]) ? board.tiles[places[place]] : kNoField;
    words.push_back(type < 0 || type == game.capitalType ? "0" : game.types[type].id);
  }
  return joined(words, " ");
}

bool looksLikeTileString(std::string_view text) {
  constexpr std::size_t kOpening = 64;
  const std::vector<std::string> words = wordsIn(text.substr(0, kOpening));
  return words.size() >= 2 && parseInteger<int>(words[0]) && parseInteger<int>(words[1]);
}

Map importTileString(std::string_view text, std::string_view source, const Json& preset) {
  Settings settings = readBoardSettings(preset);
  if (!settings.tileString)
    refuse("{}: the preset {} has no tile strings; use --preset ti4", source, inQuotes(settings.header.name));
  if (text.size() > kLongestString)
    refuse("{}: a tile string has at most {} bytes; give the string alone", source, kLongestString);
  std::vector<std::string> words = wordsIn(text);
  const Game asked(settings);
  if (!words.empty() && words.front() == asked.types[asked.centreType].id) words.erase(words.begin());
  for (const Zeros zeros : {Zeros::asInLayout, Zeros::anyCapitals}) {
    for (const Layout& layout : asked.layouts) {
      if (!layout.playerCounts().contains(settings.players)) settings.players = layout.players;
      const Game game(settings);
      std::optional<Board> board = outlineFor(game, words, zeros);
      if (!board) continue;
      layTiles(game, *board, words, source);
      Map map = toMap(game, *board);
      map.recipe.preset = writeSettings(settings);
      return map;
    }
  }
  refuse(
      "{}: it has {} numbers, of which {} are 0, and that fits no layout of the preset {}; give the {} "
      "places "
      "around the centre, with 0 for a home or an unused place",
      source, words.size(), std::count(words.begin(), words.end(), "0"), inQuotes(settings.header.name),
      placesOf(asked.fixedLayout()).size() - 1);
}

}  // namespace mapgen::board
