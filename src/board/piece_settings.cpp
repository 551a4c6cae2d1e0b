#include <algorithm>

#include "board/settings_parts.hpp"
#include "core/format.hpp"
#include "core/math.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"

namespace mapgen::board {
namespace {

constexpr double kLargestValue = 1000;
constexpr int kLargestTileNumber = 9999;
constexpr std::size_t kMostPieceTypes = 32;

void describeIdAndName(Fields& fields, std::string& id, std::string& name) {
  fields.text("id", id, "Its name in presets, flags and map.json: lower-case letters, digits and _.");
  fields.check(isPlainId(id), "id",
               "give an id of lower-case letters, digits and _; \"name\" holds the printed name");
  fields.text("name", name, "Its name in print. By default, the id with a capital letter.");
  if (fields.reading() && name.empty()) name = titleOf(id);
}

void describeGroup(Fields& fields, Group& group) {
  describeIdAndName(fields, group.id, group.name);
  fields.check(group.id != kCapitalsModifier, "id",
               "\"capitals\" names the spacing modifier; choose another id");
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
  fields.text("symbol", symbol, "A drawing listed in docs/icons.md, or one or two letters to print.");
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
      "promo: its whole pool, with --promos. barrier: blocks movement, and is laid with the outline. "
      "lane: joins the fields at the ends of its lines, and lies where the layout says.");
  fields.text("group", type.group,
              "The group that a dealt tile counts in. Without one, it is counted by its id.");
  const Names groups = idsOf(settings.groups);
  if (type.role != Role::dealt) {
    fields.check(type.group.empty(), "group", "only a tile whose role is \"dealt\" has a group; remove it");
  } else if (!type.group.empty()) {
    fields.checkName("group", type.group, groups);
  } else {
    fields.check(!contains(groups, type.id), "group",
                 "a group has this tile's id, so their counts would be one; name the group here");
  }
  if (type.role == Role::barrier || type.role == Role::lane) type.blocks = true;
  fields.flag("blocks", type.blocks, "Nothing can walk through it. Barriers and lanes always block.");
  fields.check(type.blocks || type.role != Role::lane, "blocks", "a lane always blocks; remove this");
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
  if (type.role == Role::lane || !fields.writing()) {
    const int sides = settings.grid == Shape::square ? 4 : 6;
    fields.integers("joins", type.joins, 0, sides - 1,
                    "A lane's lines: two sides for each, counted clockwise from 0 at the top.");
    fields.check(type.joins.size() % 2 == 0 && type.joins.empty() == (type.role != Role::lane), "joins",
                 "a lane, and only a lane, lists two sides for each of its lines, such as [1, 4]");
  }
  if (type.role == Role::capital || !fields.writing()) {
    fields.integers("aliases", type.aliases, 1, kLargestTileNumber,
                    "For the capital: the numbers that also stand for one in a tile string.");
    fields.check(type.aliases.empty() || type.role == Role::capital, "aliases",
                 "only the capital has aliases; remove them");
  }
  fields.flag("number", type.takesNumber,
              "Whether a dealt or promo tile gets a token, if the game has numbers.");
  fields.text("caption", type.caption, "Printed in place of its name.");
  describeLooks(fields, type.symbol, type.colour, type.rule);
}

}  // namespace

void describePieces(Fields& fields, Settings& settings) {
  fields.list("groups", settings.groups, "Types that are counted together. Each has a modifier.",
              describeGroup);
  fields.list("values", settings.values, "What tiles have amounts of, besides their weight.", describeValue);
  fields.list("links", settings.links, "Fields with the same link are one step apart.", describeLink);
  fields.list("types", settings.types, "The tiles in the box.",
              [&](Fields& own, TileType& type) { describeType(own, type, settings); });
  fields.list("numbers", settings.numbers, "The number tokens that lie on tiles.", describeNumber);
  fields.list("border", settings.border, "The pieces that lie evenly spaced around the board.",
              [&](Fields& own, BorderType& piece) { describeBorderType(own, piece, idsOf(settings.types)); });
}

void checkTypes(Fields& fields, const Settings& settings) {
  const auto withRole = [&](Role role) { return std::ranges::count(settings.types, role, &TileType::role); };
  fields.check(settings.types.size() <= kMostTypes, "types",
               formatted("more than {} types, which is the limit", kMostTypes));
  fields.check(withRole(Role::capital) <= 1, "types", "at most one type can have the role \"capital\"");
  fields.check(std::max(settings.numbers.size(), settings.border.size()) <= kMostPieceTypes,
               settings.numbers.size() > kMostPieceTypes ? "numbers" : "border",
               formatted("more than {} rows, which is the limit", kMostPieceTypes));
  const auto numbered = [](const TileType& type) {
    const bool hasSide = type.role == Role::lane && (type.id.ends_with('a') || type.id.ends_with('b'));
    return type.role == Role::capital ||
           parseInteger<int>(type.id.substr(0, type.id.size() - (hasSide ? 1 : 0))).value_or(0) > 0;
  };
  fields.check(!settings.tileString || (settings.grid == Shape::hexFlat && withRole(Role::centre) == 1 &&
                                        std::ranges::all_of(settings.types, numbered)),
               "tile_string", "it needs the grid \"hex-flat\", a centre tile, and numbers as the tiles' ids");
  fields.check(withRole(Role::centre) <= 1, "types", "at most one type can have the role \"centre\"");
  fields.check(!settings.tiles.promos || withRole(Role::promo) > 0, "tiles",
               "promos are on, but no type has the role \"promo\"");
  for (const TileType& type : settings.types) {
    fields.check(type.role != Role::capital || type.id == "capital", "types",
                 "the capital's id must be \"capital\"; \"name\" holds the printed name");
  }
  for (const Group& group : settings.groups) {
    fields.check(contains(settings.types, group.id, &TileType::group), "groups",
                 formatted("no type is in the group {}; add one, or remove the group", inQuotes(group.id)));
  }
}

bool hasCapitals(const Settings& settings) {
  return contains(settings.types, Role::capital, &TileType::role);
}

std::string printedId(std::string_view id) {
  std::string printed(id);
  for (char& letter : printed) {
    if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
  }
  return printed;
}

std::vector<std::string> namesOf(const TileType& type) {
  Names names = type.tags;
  names.insert(names.end(),
               {type.id, std::string(kRoleNames[static_cast<int>(type.role)]), type.group, type.link});
  std::erase(names, "");
  return names;
}

}  // namespace mapgen::board
