#include "formats/tile_string/tile_string_reader.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "board/judge.hpp"
#include "board/tile_string.hpp"
#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "formats/readers.hpp"
#include "mapgen/io/preset_file.hpp"

namespace mapgen::importing {
namespace {

using board::Board;
using board::Game;

constexpr std::size_t kLongestString = 1 << 16;
/// As many as fit on the largest board.
constexpr int kMostRings = (board::kLongestSide - 1) / 2;
constexpr std::string_view kImportedLayout = "imported";

constexpr std::size_t placesWithin(int rings) {
  return 1 + 3 * static_cast<std::size_t>(rings) * (rings + 1);
}

/// One place of a tile string: "35", "0", "-1", or a lane tile with its side and turns, as "85A0" or "85a-0".
struct StringEntry {
  std::string written;
  std::optional<int> number{};  ///< none if it cannot be read
  std::string side{};
  int turns = 0;
};

StringEntry parseStringEntry(std::string_view word) {
  StringEntry entry{std::string(word)};
  const std::string text = lowerCase(word);
  const std::size_t letter = std::min(text.find_first_of("ab"), text.size());
  entry.side = text.substr(letter, 1);
  std::string_view turns = std::string_view(text).substr(letter + entry.side.size());
  if (turns.starts_with('-')) turns.remove_prefix(1);
  entry.turns = turns.empty() ? 0 : parseInteger<int>(turns).value_or(-1);
  if (entry.turns >= 0 && entry.turns < 6) entry.number = parseInteger<int>(text.substr(0, letter));
  return entry;
}

std::vector<StringEntry> stringEntriesIn(std::string_view text) {
  constexpr std::string_view kSeparators = " \t\r\n,;{}[]\"";
  std::vector<StringEntry> entries;
  for (std::size_t from = text.find_first_not_of(kSeparators); from != std::string_view::npos;) {
    const std::size_t to = text.find_first_of(kSeparators, from);
    entries.push_back(parseStringEntry(text.substr(from, to - from)));
    from = text.find_first_not_of(kSeparators, to);
  }
  return entries;
}

/// A 0, which is a home or an unused place. The layout decides which.
constexpr int kZero = board::kOpenField;

/// What an entry stands for: an index into the types, kNoField or kZero. Nothing if the game has no such
/// tile.
std::optional<int> typeOfEntry(const Game& game, const StringEntry& entry) {
  if (!entry.number) return std::nullopt;
  const std::string id = std::to_string(*entry.number) + entry.side;
  if (id == "0" || id == "-1") return id == "0" ? kZero : board::kNoField;
  // A lane tile without a side lies on its first.
  for (const std::string& known : {id, id + 'a'}) {
    if (game.typeIndex(known) >= 0) return game.typeIndex(known);
  }
  if (!game.hasCapitals()) return std::nullopt;
  const std::vector<int>& homes = game.types[game.capitalType].aliases;
  const bool isHome = entry.side.empty() && contains(homes, *entry.number);
  return isHome ? std::optional(game.capitalType) : std::nullopt;
}

struct StringPlace {
  int type = kZero;
  int turns = 0;
};
using StringPlaces = std::vector<StringPlace>;

/// The places from the centre outward, without the unused ones at the end.
StringPlaces readStringPlaces(const Game& game, std::string_view text, std::string_view source) {
  const std::vector<StringEntry> entries = stringEntriesIn(text);
  StringPlaces places;
  // Braces around the first entry alone make it the centre.
  const std::string_view opening = trimmed(text.substr(0, text.find('}')));
  const bool braced = opening.starts_with('{') && stringEntriesIn(opening).size() == 1;
  if (entries.empty() || (!braced && typeOfEntry(game, entries.front()) != game.centreType))
    places.push_back({game.centreType});
  for (const StringEntry& entry : entries) {
    const std::optional<int> type = typeOfEntry(game, entry);
    if (!type) {
      refuse(
          "{}: place {}: the preset {} has no tile {}; write 0 for a home, or add the tile to its \"types\"",
          source, places.size(), inQuotes(game.header.name), inQuotes(entry.written));
    }
    places.push_back({*type, entry.turns});
  }
  while (!places.empty() && places.back().type == board::kNoField) places.pop_back();
  if (places.size() > placesWithin(kMostRings))
    refuse("{}: it has more than {} rings around the centre, which is the limit", source, kMostRings);
  return places;
}

/// Tells the homes from the unused places, if the string has the outline and the number of players of the
/// game's layout. Its homes may lie elsewhere.
std::optional<StringPlaces> readZerosBy(const Game& game, StringPlaces places) {
  const Board layout = game.fixedLayout();
  const std::vector<TileId> tiles = board::ringPlaces(game);
  const std::size_t given = places.size();
  places.resize(std::max(given, tiles.size()));
  int homes = 0;
  for (std::size_t index = 0; index < places.size(); ++index) {
    const int laid =
        index < tiles.size() && tiles[index].valid() ? layout.tiles[tiles[index]] : board::kNoField;
    int& type = places[index].type;
    // Some tools leave out the zeros at the end.
    if (index >= given && laid != board::kNoField && laid != game.capitalType) return std::nullopt;
    if (type == kZero) type = laid == board::kNoField ? laid : game.capitalType;
    if ((type == board::kNoField) != (laid == board::kNoField)) return std::nullopt;
    homes += type == game.capitalType ? 1 : 0;
  }
  places.resize(tiles.size());
  return homes == (game.hasCapitals() ? game.players : 0) ? std::optional(places) : std::nullopt;
}

/// Whether the homes and the lanes are the layout's too.
bool followsLayout(const Game& game, const StringPlaces& places) {
  const Board layout = game.fixedLayout();
  const std::vector<TileId> tiles = board::ringPlaces(game);
  for (std::size_t index = 0; index < tiles.size(); ++index) {
    if (!layout.isField(tiles[index])) continue;
    const auto [type, turns] = places[index];
    const bool fixed = type == game.capitalType || game.types[type].role == board::Role::lane;
    if (layout.tiles[tiles[index]] != (fixed ? type : board::kOpenField)) return false;
    if (turns != game.turnsAt(layout.grid.coord(tiles[index]))) return false;
  }
  return true;
}

/// The smallest hexagon that holds the places, as a layout.
board::Layout layoutOfPlaces(const Game& game, const StringPlaces& places, int players) {
  int rings = 1;
  while (placesWithin(rings) < places.size()) ++rings;
  const Grid grid(game.grid, 2 * rings + 1, 2 * rings + 1);
  const std::vector<TileId> tiles = board::ringPlaces(grid, grid.at({rings, rings}), rings);
  board::Layout layout{.id = std::string(kImportedLayout), .players = players};
  layout.rows.assign(grid.height(), std::string(grid.width(), '.'));
  layout.centre = formatted("{0},{0}", rings);
  layout.unused = -1;
  for (const board::Group& group : game.groups) layout.counts.emplace_back(group.id, 0);
  for (std::size_t index = 0; index < places.size(); ++index) {
    const auto [type, turns] = places[index];
    if (type == board::kNoField) continue;
    const Coord at = grid.coord(tiles[index]);
    layout.rows[at.y][at.x] = type == game.capitalType ? 'C' : 'o';
    const board::TileType& tile = game.types[type];
    if (tile.role == board::Role::lane)
      layout.lanes.emplace_back(formatted("{},{}", at.x, at.y), formatted("{} {}", tile.id, turns));
    if (!tile.group.empty()) ++layout.counts[game.groupIndex(tile.group)].second;
  }
  return layout;
}

Map judgedStringBoard(const Game& game, const StringPlaces& places) {
  Board laid = game.fixedLayout();
  const std::vector<TileId> tiles = board::ringPlaces(game);
  for (std::size_t index = 0; index < std::min(places.size(), tiles.size()); ++index) {
    if (tiles[index].valid()) laid.tiles[tiles[index]] = places[index].type;
  }
  Map map = board::toMap(game, laid);
  map.recipe.preset = writeSettings<board::Settings>(game);
  return map;
}

Game gameOnLayout(board::Settings settings, const board::Layout& layout) {
  if (!layout.playerCounts().contains(settings.players)) settings.players = layout.players;
  settings.shape.layout.clear();
  if (Game(settings).layout.id != layout.id) settings.shape.layout = layout.id;
  return Game(std::move(settings));
}

}  // namespace

bool isTileString(std::string_view bytes) {
  constexpr std::size_t kOpening = 64;
  const std::vector<StringEntry> entries = stringEntriesIn(bytes.substr(0, kOpening));
  return entries.size() >= 2 && entries[0].number && entries[1].number;
}

std::string_view presetForTileString(std::string_view text) {
  const Game base(board::readBoardSettings(loadPreset("ti4")));
  const std::vector<StringEntry> entries = stringEntriesIn(text.substr(0, kLongestString));
  const std::size_t places = board::ringPlaces(base).size();
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const std::optional<int> type = typeOfEntry(base, entries[index]);
    if (!type || (index >= places && *type >= 0)) return "ti4-pok";
  }
  return "ti4";
}

Map importTileString(std::string_view text, std::string_view source, const Json& preset) {
  board::Settings settings = board::readBoardSettings(preset);
  if (!settings.tileString)
    refuse("{}: the preset {} has no tile strings; use --preset ti4", source, inQuotes(settings.header.name));
  if (text.size() > kLongestString)
    refuse("{}: a tile string has at most {} bytes; give the string alone", source, kLongestString);
  const Game asked(settings);
  const StringPlaces written = readStringPlaces(asked, text, source);
  std::optional<StringPlaces> nearMatch;
  for (const board::Layout& layout : asked.layouts) {
    const Game game = gameOnLayout(settings, layout);
    const std::optional<StringPlaces> read = readZerosBy(game, written);
    if (read && followsLayout(game, *read)) return judgedStringBoard(game, *read);
    if (!nearMatch) nearMatch = read;
  }
  StringPlaces places = nearMatch.value_or(written);
  int homes = 0;
  for (StringPlace& place : places) {
    if (place.type == kZero) place.type = asked.capitalType;
    homes += place.type == asked.capitalType ? 1 : 0;
  }
  if (homes < 2 || homes > board::kMostPlayers || !asked.hasCapitals()) {
    refuse(
        "{}: it has {} places around the centre, of which {} are homes, and a board has 2 to {} homes; write "
        "0 for a home and -1 for an unused place",
        source, std::max<std::size_t>(places.size(), 1) - 1, homes, board::kMostPlayers);
  }
  std::erase_if(settings.layouts, [](const board::Layout& layout) { return layout.id == kImportedLayout; });
  settings.layouts.push_back(layoutOfPlaces(asked, places, homes));
  return judgedStringBoard(gameOnLayout(settings, settings.layouts.back()), places);
}

Imported readTileString(const ImportJob& job) {
  if (job.options.mapping) refuse("--mapping: a tile string holds the preset's own ids; leave it out");
  const Json preset = job.preset(Kind::board, presetForTileString(job.file.bytes));
  return {importTileString(job.file.bytes, job.file.location, preset)};
}

}  // namespace mapgen::importing
