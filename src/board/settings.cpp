#include "board/settings.hpp"

#include <set>

#include "board/settings_parts.hpp"
#include "core/ranges.hpp"

namespace mapgen::board {
namespace {

Vocabulary vocabularyOf(const Settings& settings) {
  std::set<std::string> tiles(kRoleNames.begin(), kRoleNames.end());
  for (const TileType& type : settings.types) {
    for (const std::string& name : namesOf(type)) tiles.insert(name);
  }
  Names values = idsOf(settings.values);
  values.emplace_back("weight");
  if (!settings.numbers.empty()) values.emplace_back("pips");
  std::set<std::string> playerCounts;
  for (const Layout& layout : settings.layouts) {
    for (int players = layout.players; players <= layout.playerCounts().high; ++players)
      playerCounts.insert(std::to_string(players));
  }
  return {.groups = idsOf(settings.groups),
          .tiles = Names(tiles.begin(), tiles.end()),
          .values = std::move(values),
          .numbers = idsOf(settings.numbers),
          .playerCounts = Names(playerCounts.begin(), playerCounts.end()),
          .hasCapitals = hasCapitals(settings),
          .hasBorder = !settings.border.empty()};
}

void describeShape(Fields& fields, ShapeSettings& shape) {
  fields.seed(shape.seed);
  fields.text("layout", shape.layout,
              "The id of one of the layouts. If empty, the first for this many players.");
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

}  // namespace

void describe(Fields& fields, Settings& settings) {
  describe(fields, settings.header);
  fields.text("title", settings.title, "The heading of the sheet. If empty, the name is.");
  fields.integer("players", settings.players, 0, 128, "The number of players. It picks one of the layouts.");
  fields.choice("grid", settings.grid, std::span(kShapeNames).first(static_cast<std::size_t>(Shape::iso)),
                "The shape of a tile. Squares have four neighbours.");
  fields.flag("tile_string", settings.tileString,
              "Print the board as its tiles' numbers, ring by ring, which `mapgen import` reads.");
  fields.choice("capital_order", settings.capitalOrder, kCapitalOrderNames,
                "How the capitals are numbered: in reading order, or clockwise from the north.");
  describePieces(fields, settings);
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

Settings readBoardSettings(const Json& preset) { return readSettings<Settings>(preset); }

bool isPlainId(std::string_view id) {
  return !id.empty() && id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos;
}

}  // namespace mapgen::board
