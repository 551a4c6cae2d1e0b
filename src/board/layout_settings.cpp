#include <algorithm>
#include <cmath>

#include "board/settings_parts.hpp"
#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "geometry/coord_text.hpp"

namespace mapgen::board {
namespace {

void describeRows(Fields& fields, Layout& layout, bool withCapitals) {
  fields.texts("rows", layout.rows,
               "The fixed layout: o for a field, C for a capital and . for nothing. Spaces are ignored. "
               "Odd rows of hexes, counted from 0, lie half a tile to the right; "
               "odd columns of flat-top hexes lie half a tile lower.");
  const Names rows = compactRows(layout);
  const std::string all = joined(rows, "");
  const auto tooLong = [](const std::string& row) { return row.size() > kLongestSide; };
  fields.check(rows.size() <= kLongestSide && std::ranges::none_of(rows, tooLong), "rows",
               formatted("a board has at most {0} rows of {0}, which is the limit", kLongestSide));
  fields.check(all.find_first_not_of("oC.") == std::string::npos, "rows",
               "write o for a field, C for a capital and . for nothing, and no other letter");
  const auto capitals = std::ranges::count(all, 'C');
  fields.check(withCapitals || capitals == 0, "rows",
               "it marks capitals, but no type has the role \"capital\"; add one, or write o for each C");
  fields.check(all.find_first_of("oC") != std::string::npos, "rows", "it has no fields; write o for each");
  fields.check(
      !withCapitals || capitals == layout.players, "rows",
      formatted("it marks {} capitals for {} players; mark one C for each", capitals, layout.players));
}

void describeHoleCounts(Fields& fields, Layout& layout) {
  for (std::size_t level = 1; level < kHolesNames.size(); ++level) {
    Range& range = layout.holes[level];
    Interval given{static_cast<double>(range.low), static_cast<double>(range.high)};
    fields.interval(kHolesNames[level], given, 0, 32, "The fewest and most holes.");
    range = {static_cast<int>(given.low), static_cast<int>(given.high)};
    fields.check(range.low == given.low && range.high == given.high, kHolesNames[level],
                 "give whole numbers");
  }
}

bool isPlace(const std::string& text) {
  const std::optional<Coord> at = parseCoord(text);
  return at && text == formatted("{},{}", at->x, at->y);
}

/// The letter of the layout's rows at a place; 0 beyond them.
char letterAt(const Layout& layout, const std::string& place) {
  const Names rows = compactRows(layout);
  const Coord at = parseCoord(place).value_or(Coord{-1, -1});
  const bool inside = at.y >= 0 && at.y < std::ssize(rows) && at.x >= 0 && at.x < std::ssize(rows[at.y]);
  return inside ? rows[at.y][at.x] : '\0';
}

void describeLanes(Fields& fields, Layout& layout, const Settings& settings) {
  fields.table("lanes", layout.lanes,
               "The lane tiles by \"column,row\": an id and its clockwise turns, such as \"85a 2\".");
  Names known;
  for (const TileType& type : settings.types) {
    if (type.role == Role::lane) known.push_back(type.id);
  }
  for (const auto& [place, text] : layout.lanes) {
    const TurnedTile lane = parseTurnedTile(text);
    fields.check(isPlace(place) && letterAt(layout, place) == 'o', "lanes",
                 formatted("{} is not the column and row of an o in \"rows\"", inQuotes(place)));
    fields.checkName("lanes", lane.id, known);
    fields.check(lane.turns >= 0 && lane.turns < (settings.grid == Shape::square ? 4 : 6), "lanes",
                 formatted("{}: give the turns as a number below that of a tile's sides", inQuotes(text)));
  }
}

}  // namespace

void describeLayout(Fields& fields, Layout& layout, const Settings& settings) {
  fields.text("id", layout.id, "Names the layout, for --set and for presets that extend this one.");
  fields.require("id");
  fields.text("name", layout.name, "What the page calls it, where several are for one number of players.");
  fields.integer("players", layout.players, 2, kMostPlayers, "The number of players that it is for.");
  fields.require("players");
  fields.integer("up_to", layout.upTo, layout.players, kMostPlayers,
                 "In a game with no capitals, the most players that it also serves.");
  fields.check(!layout.upTo || !hasCapitals(settings), "up_to",
               "each number of capitals needs a layout of its own; remove it");
  fields.integer("radius", layout.radius, 1, kLongestWalk,
                 "A tile within this many steps of several capitals is contested.");
  fields.integer(
      "exclusive", layout.exclusive, 1, kLongestWalk,
      "A tile within this many steps of only one capital is exclusive. By default and at most, the radius.");
  fields.integers("box", layout.box, 3, kLongestSide,
                  "The columns and rows that a freeform outline stays in.");
  fields.check(layout.box.size() == 2, "box", "expected [columns, rows]");
  describeRows(fields, layout, hasCapitals(settings));
  fields.group("holes", "How many holes each level of --holes cuts.",
               [&](Fields& levels) { describeHoleCounts(levels, layout); });
  fields.table(
      "counts", layout.counts, 0, kMostFields,
      "The tiles on the fixed layout: of each group, each barrier type and each dealt type with no group.");
  Names counted = idsOf(settings.groups);
  Names ranged;
  for (const TileType& type : settings.types) {
    const bool dealt = type.role == Role::dealt;
    if (type.role == Role::barrier || (dealt && type.group.empty())) counted.push_back(type.id);
    if (dealt && !type.group.empty()) ranged.push_back(type.id);
  }
  checkWholeNumbers(fields, "counts", layout.counts, counted);
  fields.table("draw_limits", layout.drawLimits, 0, kMostFields,
               "The most tiles with an id, tag or link that are drawn from the box. A board may have more.");
  Names drawable;
  for (const TileType& type : settings.types) append(drawable, namesOf(type));
  checkWholeNumbers(fields, "draw_limits", layout.drawLimits, drawable);
  fields.table("numbers", layout.numbers, 0, kMostFields, "How many tokens of each number are laid.");
  checkWholeNumbers(fields, "numbers", layout.numbers, idsOf(settings.numbers));
  fields.table("border", layout.border, 0, kMostFields, "How many of each border piece are laid.");
  checkWholeNumbers(fields, "border", layout.border, idsOf(settings.border));
  describePlaces(fields, "links", layout.links, idsOf(settings.links),
                 "The link of a field, whatever tile lies on it, by \"column,row\".");
  fields.check(layout.links.empty() || settings.shape.form == Form::symmetric, "links",
               "a freeform outline has other fields; give the links to types, or use --shape symmetric");
  describeLanes(fields, layout, settings);
  fields.text("centre", layout.centre,
              "The central field as \"column,row\". By default, the one nearest to the centre of gravity.");
  fields.check(layout.centre.empty() || (isPlace(layout.centre) && letterAt(layout, layout.centre) != '\0'),
               "centre", "give a column and a row within \"rows\", such as \"3,3\"");
  fields.integer("unused", layout.unused, -1, 0, "What the tile string has for an unused place: 0 or -1.");
  fields.json(
      "ranges", layout.ranges,
      "[fewest, most] of each type in a group, modifiers included. By default, from none to its pool.");
  if (!fields.reading()) return;
  Json ranges = Json::object();
  const JsonView given(layout.ranges, formatted("layouts.{}.ranges", layout.id));
  for (const auto& [id, range] : given.givenMembers()) fields.checkName("ranges", id, ranged);
  for (const std::string& id : ranged) {
    if (const auto written = given.find(id)) {
      const Range range = readRange(*written);
      ranges.set(id, Json::list({range.low, range.high}));
    }
  }
  layout.ranges = std::move(ranges);
}

void checkLayouts(Fields& fields, const Settings& settings, const Names& offered) {
  fields.check(!offered.empty(), "layouts", "give at least one layout");
  fields.check(
      contains(offered, std::to_string(settings.players)), "players",
      formatted("this preset has no layout for {}; choose from {}", settings.players, joined(offered)));
  Names fitting;
  for (const Layout& layout : settings.layouts) {
    if (layout.playerCounts().contains(settings.players)) fitting.push_back(layout.id);
  }
  const std::string& chosen = settings.shape.layout;
  fields.check(chosen.empty() || contains(fitting, chosen), "shape",
               formatted("there is no layout {} for {} players; choose from {}", inQuotes(chosen),
                         settings.players, joined(fitting)));
}

void describePlaces(Fields& fields, Fields::Key key, Table<std::string>& places, const Names& known,
                    Fields::Help help) {
  fields.table(key, places, help);
  for (const auto& [place, name] : places) {
    fields.check(isPlace(place), key,
                 formatted("{} is not a place; give a column and a row, such as \"3,2\"", inQuotes(place)));
    fields.checkName(key, name, known);
  }
}

void checkWholeNumbers(Fields& fields, Fields::Key key, const Table<double>& table, const Names& known) {
  for (const auto& [name, value] : table) {
    fields.checkName(key, name, known);
    fields.check(value == std::floor(value), key, formatted("{} must be a whole number", inQuotes(name)));
  }
}

TurnedTile parseTurnedTile(std::string_view text) {
  const std::size_t space = text.find(' ');
  if (space == std::string_view::npos) return {std::string(text)};
  return {std::string(text.substr(0, space)), parseInteger<int>(text.substr(space + 1)).value_or(-1)};
}

std::vector<std::string> compactRows(const Layout& layout) {
  std::vector<std::string> rows = layout.rows;
  for (std::string& row : rows) std::erase(row, ' ');
  return rows;
}

Range readRange(const JsonView& source) {
  if (source.is<double>()) return {source.integer(0, kMostFields), source.integer()};
  const std::vector<std::int32_t> ends = source.column(2, 0, kMostFields);
  if (ends[0] > ends[1]) source.fail("expected [fewest, most] with the fewest first, or one number");
  return {ends[0], ends[1]};
}

}  // namespace mapgen::board
