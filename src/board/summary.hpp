#pragma once

#include <string>
#include <vector>

#include "mapgen/map/map.hpp"
#include "preset/fields.hpp"

// Words about a stored board, for the terminal and the printed sheet. They need no preset, and so work on
// any map that could be read.
namespace mapgen::board {

struct BoxItem {
  const LegendEntry* tile;
  int count;
};

/// The tiles on the board, in the order of its legend.
std::vector<BoxItem> tilesToTake(const Map& map);

struct BorderSite {
  const LegendEntry* type;
  Coord at;
  int side;
};

/// The sites that lie against a side of a field.
std::vector<BorderSite> borderOf(const Map& map);

/// The same, counted by type.
std::vector<BoxItem> borderToTake(const Map& map);

/// A property that holds a text; empty if it is missing.
std::string textOf(const LegendEntry& entry, std::string_view property);
/// What the game calls a capital.
std::string capitalName(const Map& map);

/// Whether players know a tile by the number that is printed on it, as they do when its id begins
/// with a digit and its name ends in that id.
bool isNumbered(const LegendEntry& tile);
/// The ids of the numbered tiles on the board, group by group: "Blue" and "19 20 23".
Table<std::string> numberedTiles(const Map& map);

/// Whether a rule of the report is only a score, and no goal.
bool isScore(const Report& report, const RuleResult& rule);

/// The amounts of the corners that each seat takes in the opening draft, and their total.
struct Seat {
  std::string picks;  ///< such as "12 + 9"
  double total = 0;
};
/// Both are empty if the game has no draft.
std::vector<JsonView> draftOf(const Map& map);
std::vector<Seat> seatsOf(const Map& map);
/// The field at the "x" and "y" of one of those items. Throws InputError.
TileId fieldNamedBy(const Grid& grid, const JsonView& source);
/// What a capital can count on, by the printed names of the game's values.
Table<double> figuresOf(const Map& map, const Start& capital);

/// Such as "4 players · freeform · 38 fields · 2 holes · villages +1".
std::string describeBoard(const Map& map);

/// A capital's value minus the mean, as "+0.1", "-0.2" or "±0".
std::string differenceLabel(double difference);

/// The tiles to take from the box, the layout row by row, and the verdict.
std::string summarise(const Map& map);

}  // namespace mapgen::board
