#include "board/settings.hpp"

#include <algorithm>
#include <cmath>

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/text.hpp"

namespace mapgen::board {
namespace {

constexpr int kMostFields = kLongestSide * kLongestSide;
constexpr int kLongestWalk = 8;
using Names = std::vector<std::string>;

template <class Items>
Names idsOf(const Items& items) {
  Names ids;
  for (const auto& item : items) ids.push_back(item.id);
  return ids;
}

void describeIdAndName(Fields& fields, std::string& id, std::string& name) {
  fields.text("id", id, "Its name in presets, flags and map.json: lower-case letters, digits and _.");
  fields.check(
      !id.empty() && id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos, "id",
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

void describeType(Fields& fields, TileType& type, const Names& groups) {
  describeIdAndName(fields, type.id, type.name);
  fields.choice(
      "role", type.role, kRoleNames,
      "dealt: counted with its group. capital: one a player. centre: one, on the central field. "
      "promo: its whole pool, with --promos. barrier: blocks movement, and is laid with the outline.");
  fields.text("group", type.group, "The group that a dealt tile counts in.");
  if (type.role == Role::dealt) {
    fields.require("group");
    fields.checkName("group", type.group, groups);
  } else {
    fields.check(type.group.empty(), "group", "only a tile whose role is \"dealt\" has a group; remove it");
  }
  if (type.role == Role::barrier) type.blocks = true;
  fields.flag("blocks", type.blocks,
              "Nothing can walk through it. For the centre tile; a barrier always does.");
  fields.check(type.role == Role::centre || type.blocks == (type.role == Role::barrier), "blocks",
               "barriers block, and the centre tile may; set \"role\" to choose");
  fields.integer("pool", type.pool, 0, kMostFields, "How many of this tile the box holds.");
  fields.number("weight", type.weight, -100, 100, "What it is worth to a capital, to four decimals.");
  type.weight = roundTo(type.weight, kWeightDecimals);
  fields.text("symbol", type.symbol, "A drawing listed in docs/boards.md, or one or two letters to print.");
  fields.colour("colour", type.colour, "Its colour in pictures.");
  fields.text("rule", type.rule, "What it does in the game, in words.");
}

void describeRows(Fields& fields, Layout& layout) {
  fields.texts("rows", layout.rows,
               "The fixed layout: o for a field, C for a capital and . for nothing. Spaces are ignored. "
               "Odd rows of hexes, counted from 0, lie half a tile to the right.");
  const Names rows = compactRows(layout);
  const std::string all = joined(rows, "");
  const auto tooLong = [](const std::string& row) { return row.size() > kLongestSide; };
  fields.check(rows.size() <= kLongestSide && std::none_of(rows.begin(), rows.end(), tooLong), "rows",
               formatted("a board has at most {0} rows of {0}, which is the limit", kLongestSide));
  fields.check(all.find_first_not_of("oC.") == std::string::npos, "rows",
               "write o for a field, C for a capital and . for nothing, and no other letter");
  const auto capitals = std::count(all.begin(), all.end(), 'C');
  fields.check(
      capitals == layout.players, "rows",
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
  fields.integer("radius", layout.radius, 1, kLongestWalk,
                 "A tile within this many steps of one capital is exclusive, and of several, contested.");
  fields.integers("box", layout.box, 3, kLongestSide,
                  "The columns and rows that a freeform outline stays in.");
  fields.check(layout.box.size() == 2, "box", "expected [columns, rows]");
  describeRows(fields, layout);
  fields.group("holes", "How many holes each level of --holes cuts.",
               [&](Fields& levels) { describeHoleCounts(levels, layout); });
  fields.table("counts", layout.counts, 0, kMostFields,
               "The tiles of each group, and of each barrier type, on the fixed layout.");
  Names counted = idsOf(settings.groups);
  Names ranged;
  for (const TileType& type : settings.types) {
    if (type.role == Role::barrier) counted.push_back(type.id);
    if (type.role == Role::dealt) ranged.push_back(type.id);
  }
  checkWholeNumbers(fields, "counts", layout.counts, counted);
  fields.json(
      "ranges", layout.ranges,
      "H2: [fewest, most] of each dealt type, modifiers included. By default, from none to its pool.");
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

void describeRuleGroup(Fields& fields, GroupRule& rule, const Names& groups) {
  fields.text("group", rule.group, "The group of tiles that the rule is about; empty to leave the rule out.");
  if (!rule.group.empty()) fields.checkName("group", rule.group, groups);
}

void describeRules(Fields& fields, Rules& rules, const Settings& settings) {
  const Names groups = idsOf(settings.groups);
  const auto groupRule = [&](Fields::Key id, GroupRule& rule, Fields::Key key, int low, Fields::Help help) {
    fields.group(id, help, [&](Fields& own) {
      describeRuleGroup(own, rule, groups);
      own.integer(key, rule.amount, low, kLongestWalk, help);
    });
  };
  const auto listRule = [&](Fields::Key id, Fields::Key key, Names& names, const Names& known,
                            Fields::Help help) {
    fields.group(id, help, [&](Fields& own) {
      own.texts(key, names, help);
      for (const std::string& name : names) {
        own.checkName(key, name, known);
        own.check(std::count(names.begin(), names.end(), name) == 1, key,
                  "a name is listed twice; remove one");
      }
    });
  };
  fields.integer("far_away", rules.farAway, 1, kLongestWalk,
                 "A tile is far away when no capital is nearer than this many steps.");
  groupRule("H3", rules.own, "least", 1, "Each capital has at least so many exclusive tiles of the group.");
  groupRule("H4", rules.near, "steps", 1, "A tile of the group lies within so many steps of each capital.");
  groupRule("H5", rules.crowding, "most", 0, "A capital borders at most so many tiles of the group.");
  fields.group("H6", "The centre tile takes the central field.", [&](Fields& own) {
    own.integer("clearance", rules.clearance, 1, kLongestWalk, "The fewest steps from it to any capital.");
  });
  listRule("S1", "groups", rules.evenGroups, groups,
           "The groups of which all capitals should reach as many.");
  fields.group("S4", "The group's tiles should be contested or far away.", [&](Fields& own) {
    describeRuleGroup(own, rules.prizes, groups);
    own.text("title", rules.prizesTitle, "What the report calls this score.");
  });
  fields.group("S5", "Promo tiles should lie near the centre.", [&](Fields& own) {
    own.integer("exclusive", rules.exclusivePromo, 0, 100,
                "The penalty for one that is exclusive to a capital.");
  });
  groupRule("S6", rules.variety, "steps", 1, "Every type of the group should lie within so many steps.");
  listRule("S7", "except", rules.mayTouch, idsOf(settings.types),
           "The types that may border their own kind.");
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

void describeTiles(Fields& fields, TileSettings& tiles, const Names& groups) {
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
}

void describeFairness(Fields& fields, FairnessSettings& fairness) {
  fields.seed(fairness.seed);
  describe(fields, fairness.reach);
  fields.number("tolerance", fairness.tolerance, 0, 100, "How far a capital's value may lie from the mean.");
  fields.integer("effort", fairness.effort, 0, 20000,
                 "Swaps that a round of the solver tries, for each tile.");
  fields.integer(
      "rounds", fairness.rounds, 1, 100,
      "The most rounds. The solver stops after one that leaves the board legal, balanced and twinless.");
}

void checkTypes(Fields& fields, const Settings& settings) {
  const auto withRole = [&](Role role) {
    return std::count_if(settings.types.begin(), settings.types.end(),
                         [&](const TileType& type) { return type.role == role; });
  };
  fields.check(settings.types.size() <= kMostTypes, "types",
               formatted("more than {} types, which is the limit", kMostTypes));
  fields.check(withRole(Role::capital) == 1, "types", "exactly one type must have the role \"capital\"");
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

void checkLayouts(Fields& fields, const Settings& settings) {
  Names offered;
  for (const Layout& layout : settings.layouts) {
    const std::string players = std::to_string(layout.players);
    fields.check(std::find(offered.begin(), offered.end(), players) == offered.end(), "layouts",
                 formatted("two layouts are for {} players; remove one", players));
    offered.push_back(players);
  }
  fields.check(!offered.empty(), "layouts", "give at least one layout");
  fields.check(
      std::find(offered.begin(), offered.end(), std::to_string(settings.players)) != offered.end(), "players",
      formatted("this preset has no layout for {}; choose from {}", settings.players, joined(offered)));
}

}  // namespace

void describe(Fields& fields, Settings& settings) {
  describe(fields, settings.header);
  fields.integer("players", settings.players, 0, 128, "The number of capitals. It picks one of the layouts.");
  fields.choice("grid", settings.grid, kShapeNames, "The shape of a tile. Squares have four neighbours.");
  fields.list("groups", settings.groups, "Types that are counted together. Each has a modifier.",
              describeGroup);
  const Names groups = idsOf(settings.groups);
  fields.list("types", settings.types, "The tiles in the box.",
              [&](Fields& own, TileType& type) { describeType(own, type, groups); });
  fields.list("layouts", settings.layouts, "The fixed layout and the counts, for each number of players.",
              [&](Fields& own, Layout& layout) { describeLayout(own, layout, settings); });
  fields.group("rules", "The parameters of the hard rules and scores.",
               [&](Fields& own) { describeRules(own, settings.rules, settings); });
  fields.group("shape", "Stage 1: the outline, the centre and the capitals.",
               [&](Fields& own) { describeShape(own, settings.shape); });
  fields.group("tiles", "Stage 2: which tiles are taken from the box.",
               [&](Fields& own) { describeTiles(own, settings.tiles, groups); });
  fields.group("fairness", "Stage 3: tiles are swapped until the rules hold and the capitals are level.",
               [&](Fields& own) { describeFairness(own, settings.fairness); });
  checkTypes(fields, settings);
  checkLayouts(fields, settings);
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
