#include "board/settings.hpp"

#include <algorithm>
#include <cmath>

#include "board/slots.hpp"
#include "core/format.hpp"
#include "core/math.hpp"
#include "core/text.hpp"

namespace mapgen::board {
namespace {

constexpr int kMostFields = kLongestSide * kLongestSide;
constexpr double kLargestValue = 1000;
constexpr std::size_t kMostPieceTypes = 32;
using Names = std::vector<std::string>;

template <class Items>
Names idsOf(const Items& items) {
  Names ids;
  for (const auto& item : items) ids.push_back(item.id);
  return ids;
}

void describeIdAndName(Fields& fields, std::string& id, std::string& name) {
  fields.text("id", id, "Its name in presets, flags and map.json: lower-case letters, digits and _.");
  fields.check(isPlainId(id), "id",
               "give an id of lower-case letters, digits and _; \"name\" holds the printed name");
  fields.text("name", name, "Its name in print. By default, the id with a capital letter.");
  if (fields.reading() && name.empty()) name = titleOf(id);
}

void checkWholeNumbers(Fields& fields, Fields::Key key, const Table<double>& table, const Names& known) {
  for (const auto& [name, value] : table) {
    fields.checkName(key, name, known);
    fields.check(value == std::floor(value), key, formatted("{} must be a whole number", inQuotes(name)));
  }
}

void describeGroup(Fields& fields, Group& group) {
  describeIdAndName(fields, group.id, group.name);
  fields.check(group.id != kCapitalsModifier, "id",
               "\"capitals\" names the spacing modifier; choose another id");
}

void describePlaces(Fields& fields, Fields::Key key, Table<std::string>& places, const Names& known,
                    Fields::Help help) {
  fields.table(key, places, help);
  for (const auto& [place, name] : places) {
    const std::optional<Coord> at = parsePlace(place);
    fields.check(at && place == formatted("{},{}", at->x, at->y), key,
                 formatted("{} is not a place; give a column and a row, such as \"3,2\"", inQuotes(place)));
    fields.checkName(key, name, known);
  }
}

void describeValue(Fields& fields, NamedValue& value) {
  describeIdAndName(fields, value.id, value.name);
  fields.check(value.id != "weight" && value.id != "pips", "id",
               "every game has this value; choose another id");
  fields.text("label", value.label,
              "A few letters to print with it on tiles and capitals. If empty, it is not printed.");
}

void describeLink(Fields& fields, Link& link) {
  describeIdAndName(fields, link.id, link.name);
  fields.text("symbol", link.symbol, "A letter to print on its fields. By default, the first of its name.");
  if (fields.reading() && link.symbol.empty() && !link.name.empty()) {
    std::size_t end = 0;
    nextCodePoint(link.name, end);
    link.symbol = link.name.substr(0, end);
  }
  fields.colour("colour", link.colour, "Its colour in pictures.");
}

void describeNumber(Fields& fields, NumberToken& token) {
  fields.text("id", token.id, "The number, in quotes.");
  token.number = parseInteger<int>(token.id).value_or(0);
  fields.check(
      token.number >= 1 && token.number <= kLargestNumber && token.id == std::to_string(token.number), "id",
      formatted("give a number from \"1\" to \"{}\"", kLargestNumber));
  fields.integer("pips", token.pips, 0, kMostPips, "Its dots. They add to the weight of its field.");
  fields.colour("colour", token.colour, "The colour of its number.");
}

void describeLooks(Fields& fields, std::string& symbol, Colour& colour, std::string& rule) {
  fields.text("symbol", symbol, "A drawing listed in docs/boards.md, or one or two letters to print.");
  fields.colour("colour", colour, "Its colour in pictures.");
  fields.text("rule", rule, "What it does in the game, in words.");
}

void describeBorderType(Fields& fields, BorderType& piece, const Names& types) {
  describeIdAndName(fields, piece.id, piece.name);
  fields.texts("serves", piece.serves, "The types that it belongs to, for a rule with \"like\": \"border\".");
  for (const std::string& id : piece.serves) fields.checkName("serves", id, types);
  fields.text("label", piece.label, "A few letters to print on it.");
  describeLooks(fields, piece.symbol, piece.colour, piece.rule);
}

void describeType(Fields& fields, TileType& type, const Settings& settings) {
  describeIdAndName(fields, type.id, type.name);
  fields.choice(
      "role", type.role, kRoleNames,
      "dealt: placed by the solver. capital: one a player. centre: one, on the central field. "
      "promo: its whole pool, with --promos. barrier: blocks movement, and is laid with the outline.");
  fields.text("group", type.group,
              "The group that a dealt tile counts in. Without one, it is counted by its id.");
  const Names groups = idsOf(settings.groups);
  if (type.role != Role::dealt) {
    fields.check(type.group.empty(), "group", "only a tile whose role is \"dealt\" has a group; remove it");
  } else if (!type.group.empty()) {
    fields.checkName("group", type.group, groups);
  } else {
    fields.check(std::count(groups.begin(), groups.end(), type.id) == 0, "group",
                 "a group has this tile's id, so their counts would be one; name the group here");
  }
  if (type.role == Role::barrier) type.blocks = true;
  fields.flag("blocks", type.blocks, "Nothing can walk through it. A barrier always blocks.");
  fields.check(type.role != (type.blocks ? Role::capital : Role::barrier), "blocks",
               "a barrier always blocks, and a capital never does; set \"role\" to choose");
  fields.integer("pool", type.pool, 0, kMostFields, "How many of this tile the box holds.");
  fields.number("weight", type.weight, -100, 100, "What it is worth to a capital, to four decimals.");
  type.weight = roundTo(type.weight, kWeightDecimals);
  fields.table("values", type.values, -kLargestValue, kLargestValue,
               "Its amount of each of the game's values.");
  for (const auto& value : type.values) fields.checkName("values", value.first, idsOf(settings.values));
  fields.texts("tags", type.tags, "Words by which rules can select it.");
  fields.text("link", type.link, "The link that joins it to other fields, if any.");
  if (!type.link.empty()) fields.checkName("link", type.link, idsOf(settings.links));
  fields.flag("number", type.takesNumber,
              "Whether a dealt or promo tile gets a token, if the game has numbers.");
  fields.text("caption", type.caption, "Printed in place of its name.");
  describeLooks(fields, type.symbol, type.colour, type.rule);
}

bool hasCapitals(const Settings& settings) {
  return std::any_of(settings.types.begin(), settings.types.end(),
                     [](const TileType& type) { return type.role == Role::capital; });
}

void describeRows(Fields& fields, Layout& layout, bool withCapitals) {
  fields.texts("rows", layout.rows,
               "The fixed layout: o for a field, C for a capital and . for nothing. Spaces are ignored. "
               "Odd rows of hexes, counted from 0, lie half a tile to the right; "
               "odd columns of flat-top hexes lie half a tile lower.");
  const Names rows = compactRows(layout);
  const std::string all = joined(rows, "");
  const auto tooLong = [](const std::string& row) { return row.size() > kLongestSide; };
  fields.check(rows.size() <= kLongestSide && std::none_of(rows.begin(), rows.end(), tooLong), "rows",
               formatted("a board has at most {0} rows of {0}, which is the limit", kLongestSide));
  fields.check(all.find_first_not_of("oC.") == std::string::npos, "rows",
               "write o for a field, C for a capital and . for nothing, and no other letter");
  const auto capitals = std::count(all.begin(), all.end(), 'C');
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

void describeLayout(Fields& fields, Layout& layout, const Settings& settings) {
  fields.text("id", layout.id, "Names the layout, for --set and for presets that extend this one.");
  fields.require("id");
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
  fields.table("numbers", layout.numbers, 0, kMostFields, "How many tokens of each number are laid.");
  checkWholeNumbers(fields, "numbers", layout.numbers, idsOf(settings.numbers));
  fields.table("border", layout.border, 0, kMostFields, "How many of each border piece are laid.");
  checkWholeNumbers(fields, "border", layout.border, idsOf(settings.border));
  describePlaces(fields, "links", layout.links, idsOf(settings.links),
                 "The link of a field, whatever tile lies on it, by \"column,row\".");
  fields.check(layout.links.empty() || settings.shape.form == Form::symmetric, "links",
               "a freeform outline has other fields; give the links to types, or use --shape symmetric");
  fields.json(
      "ranges", layout.ranges,
      "[fewest, most] of each type in a group, modifiers included. By default, from none to its pool.");
  if (!fields.reading()) return;
  Json ranges = Json::object();
  const JsonView given(layout.ranges, formatted("layouts.{}.ranges", layout.id));
  for (const auto& [id, range] : given.members()) {
    if (!range.json().isNull()) fields.checkName("ranges", id, ranged);
  }
  for (const std::string& id : ranged) {
    if (const auto written = given.find(id)) {
      const Range range = readRange(*written);
      ranges.set(id, Json::list({range.low, range.high}));
    }
  }
  layout.ranges = std::move(ranges);
}

Vocabulary vocabularyOf(const Settings& settings) {
  Vocabulary known{idsOf(settings.groups),  {}, idsOf(settings.values),
                   idsOf(settings.numbers), {}, hasCapitals(settings),
                   !settings.border.empty()};
  for (const TileType& type : settings.types) {
    for (std::string& name : namesOf(type)) known.tiles.push_back(std::move(name));
  }
  known.tiles.insert(known.tiles.end(), kRoleNames.begin(), kRoleNames.end());
  std::sort(known.tiles.begin(), known.tiles.end());
  known.tiles.erase(std::unique(known.tiles.begin(), known.tiles.end()), known.tiles.end());
  known.values.emplace_back("weight");
  if (!settings.numbers.empty()) known.values.emplace_back("pips");
  for (const Layout& layout : settings.layouts) {
    for (int players = layout.players; players <= layout.playerCounts().high; ++players)
      known.playerCounts.push_back(std::to_string(players));
  }
  return known;
}

void describeShape(Fields& fields, ShapeSettings& shape) {
  fields.seed(shape.seed);
  fields.choice("form", shape.form, kFormNames,
                "The preset's fixed layout, or an outline grown from the seed.");
  fields.choice("holes", shape.holes, kHolesNames, "Enclosed gaps that nothing can cross; freeform only.");
  fields.check(shape.holes == Holes::none || shape.form == Form::freeform, "holes",
               "only a freeform board has holes; add --shape freeform");
  fields.integer("capitals", shape.capitals, -kLargestStep, kLargestStep,
                 "0 is the widest spacing of capitals; -1 and -2 bring them that many steps closer.");
  fields.integer("leeway", shape.leeway, 0, 32,
                 "How many fields a freeform board may have more or fewer than the fixed layout.");
}

void describeTiles(Fields& fields, TileSettings& tiles, const Settings& settings) {
  const Names groups = idsOf(settings.groups);
  fields.seed(tiles.seed);
  fields.flag("promos", tiles.promos, "Whether the promo tiles are laid.");
  fields.table("modifiers", tiles.modifiers, -kLargestStep, kLargestStep,
               "Steps by group. A step is half the player count in tiles, rounded up.");
  checkWholeNumbers(fields, "modifiers", tiles.modifiers, groups);
  std::erase_if(tiles.modifiers, [](const auto& modifier) { return modifier.second == 0; });
  fields.text("absorber", tiles.absorber,
              "The group that makes up for the others' modifiers. If empty, all the unmodified groups do.");
  if (!tiles.absorber.empty()) fields.checkName("absorber", tiles.absorber, groups);
  fields.texts(
      "spare", tiles.spare,
      "The groups that take turns to fill a larger outline, or to make way for promos or a smaller one.");
  for (const std::string& name : tiles.spare) fields.checkName("spare", name, groups);
  Names movable;
  for (const TileType& type : settings.types) {
    if (type.role == Role::dealt || type.role == Role::promo) movable.push_back(type.id);
  }
  describePlaces(fields, "pins", tiles.pins, movable, "Tiles that stay on a field, by \"column,row\".");
}

void describeFairness(Fields& fields, FairnessSettings& fairness) {
  fields.seed(fairness.seed);
  describe(fields, fairness.reach);
  fields.number("tolerance", fairness.tolerance, 0, 100, "How far a capital's value may lie from the mean.");
  fields.integer("effort", fairness.effort, 0, 20000,
                 "Swaps that a round of the solver tries, for each tile.");
  fields.integer("rounds", fairness.rounds, 1, 100,
                 "The most rounds. The solver stops after one that leaves the board legal and balanced, with "
                 "its first scores at 0.");
}

void checkTypes(Fields& fields, const Settings& settings) {
  const auto withRole = [&](Role role) {
    return std::count_if(settings.types.begin(), settings.types.end(),
                         [&](const TileType& type) { return type.role == role; });
  };
  fields.check(settings.types.size() <= kMostTypes, "types",
               formatted("more than {} types, which is the limit", kMostTypes));
  fields.check(withRole(Role::capital) <= 1, "types", "at most one type can have the role \"capital\"");
  fields.check(std::max(settings.numbers.size(), settings.border.size()) <= kMostPieceTypes,
               settings.numbers.size() > kMostPieceTypes ? "numbers" : "border",
               formatted("more than {} rows, which is the limit", kMostPieceTypes));
  const auto numbered = [](const TileType& type) {
    return type.role == Role::capital || parseInteger<int>(type.id).value_or(0) > 0;
  };
  fields.check(!settings.tileString || (settings.grid == Shape::hexFlat && withRole(Role::centre) == 1 &&
                                        std::all_of(settings.types.begin(), settings.types.end(), numbered)),
               "tile_string", "it needs the grid \"hex-flat\", a centre tile, and numbers as the tiles' ids");
  fields.check(withRole(Role::centre) <= 1, "types", "at most one type can have the role \"centre\"");
  fields.check(!settings.tiles.promos || withRole(Role::promo) > 0, "tiles",
               "promos are on, but no type has the role \"promo\"");
  for (const TileType& type : settings.types) {
    fields.check(type.role != Role::capital || type.id == "capital", "types",
                 "the capital's id must be \"capital\"; \"name\" holds the printed name");
  }
  for (const Group& group : settings.groups) {
    const auto member = [&](const TileType& type) { return type.group == group.id; };
    fields.check(std::any_of(settings.types.begin(), settings.types.end(), member), "groups",
                 formatted("no type is in the group {}; add one, or remove the group", inQuotes(group.id)));
  }
}

void checkLayouts(Fields& fields, const Settings& settings, const Names& offered) {
  for (const std::string& players : offered) {
    fields.check(std::count(offered.begin(), offered.end(), players) == 1, "layouts",
                 formatted("two layouts are for {} players; remove one", players));
  }
  fields.check(!offered.empty(), "layouts", "give at least one layout");
  fields.check(
      std::find(offered.begin(), offered.end(), std::to_string(settings.players)) != offered.end(), "players",
      formatted("this preset has no layout for {}; choose from {}", settings.players, joined(offered)));
}

}  // namespace

void describe(Fields& fields, Settings& settings) {
  describe(fields, settings.header);
  fields.text("title", settings.title, "The heading of the sheet. If empty, the name is.");
  fields.integer("players", settings.players, 0, 128, "The number of players. It picks one of the layouts.");
  fields.choice("grid", settings.grid, kShapeNames, "The shape of a tile. Squares have four neighbours.");
  fields.flag("tile_string", settings.tileString,
              "Print the board as its tiles' numbers, ring by ring, which `mapgen import` reads.");
  fields.list("groups", settings.groups, "Types that are counted together. Each has a modifier.",
              describeGroup);
  fields.list("values", settings.values, "What tiles have amounts of, besides their weight.", describeValue);
  fields.list("links", settings.links, "Fields with the same link are one step apart.", describeLink);
  fields.list("types", settings.types, "The tiles in the box.",
              [&](Fields& own, TileType& type) { describeType(own, type, settings); });
  fields.list("numbers", settings.numbers, "The number tokens that lie on tiles.", describeNumber);
  fields.list("border", settings.border, "The pieces that lie evenly spaced around the board.",
              [&](Fields& own, BorderType& piece) { describeBorderType(own, piece, idsOf(settings.types)); });
  fields.group("shape", "Stage 1: the outline, the centre and the capitals.",
               [&](Fields& own) { describeShape(own, settings.shape); });
  fields.list("layouts", settings.layouts, "The fixed layout and the counts, for each number of players.",
              [&](Fields& own, Layout& layout) { describeLayout(own, layout, settings); });
  fields.integer("far_away", settings.farAway, 1, kLongestWalk,
                 "A tile is far away when no capital is nearer than this many steps.");
  const Vocabulary known = vocabularyOf(settings);
  describeRules(fields, settings.rules, known);
  fields.group("tiles", "Stage 2: which tiles are taken from the box.",
               [&](Fields& own) { describeTiles(own, settings.tiles, settings); });
  fields.group("fairness", "Stage 3: tiles are swapped until the rules hold and the capitals are level.",
               [&](Fields& own) { describeFairness(own, settings.fairness); });
  checkTypes(fields, settings);
  checkLayouts(fields, settings, known.playerCounts);
}

Settings readBoardSettings(const Json& preset) { return readSettings<Settings>(withRuleList(preset)); }

bool isPlainId(std::string_view id) {
  return !id.empty() && id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos;
}

std::vector<std::string> namesOf(const TileType& type) {
  Names names = type.tags;
  names.insert(names.end(),
               {type.id, std::string(kRoleNames[static_cast<int>(type.role)]), type.group, type.link});
  std::erase(names, "");
  return names;
}

std::optional<Coord> parsePlace(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ',');
  const auto x = parseInteger<int>(trimmed(parts.front()));
  const auto y = parseInteger<int>(trimmed(parts.back()));
  return parts.size() == 2 && x && y ? std::optional(Coord{*x, *y}) : std::nullopt;
}

std::vector<std::string> compactRows(const Layout& layout) {
  std::vector<std::string> rows = layout.rows;
  for (std::string& row : rows) std::erase(row, ' ');
  return rows;
}

Range readRange(const JsonView& source) {
  if (source.json().as<double>() != nullptr) return {source.integer(0, kMostFields), source.integer()};
  const std::vector<std::int32_t> ends = source.column(2, 0, kMostFields);
  if (ends[0] > ends[1]) source.fail("expected [fewest, most] with the fewest first, or one number");
  return {ends[0], ends[1]};
}

}  // namespace mapgen::board
