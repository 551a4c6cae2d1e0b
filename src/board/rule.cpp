#include "board/rule.hpp"

#include <algorithm>

#include "board/settings.hpp"
#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"

namespace mapgen::board {
namespace {

constexpr int kLargestBound = 10000;
constexpr int kLargestPenalty = 100;
constexpr int kMostPicks = 4;
constexpr std::size_t kMostRules = 64;

void describeNames(Fields& fields, Fields::Key key, std::vector<std::string>& names,
                   const std::vector<std::string>& known, Fields::Help help) {
  fields.texts(key, names, help);
  for (const std::string& name : names) {
    fields.checkName(key, name, known);
    fields.check(std::ranges::count(names, name) == 1, key, "a name is listed twice; remove one");
  }
}

void describeSelection(Fields& fields, Selection& selection, const Vocabulary& known) {
  Json group = selection.group ? Json(*selection.group) : Json();
  fields.json("group", group, "Only the tiles of this group. An empty text switches the rule off.");
  if (!group.isNull()) selection.group = JsonView(group, "group").text();
  if (selection.group && !selection.group->empty()) fields.checkName("group", *selection.group, known.groups);
  describeNames(fields, "tiles", selection.tiles, known.tiles,
                "Only the tiles with one of these ids, groups, tags, links or roles.");
  describeNames(fields, "except", selection.except, known.tiles, "Not these tiles.");
  fields.integers("numbers", selection.numbers, 1, kLargestNumber,
                  "Only the fields with one of these numbers.");
  for (const int number : selection.numbers)
    fields.checkName("numbers", std::to_string(number), known.numbers);
}

void describeSum(Fields& fields, Rule& rule, const Vocabulary& known) {
  describeSelection(fields, rule.selection, known);
  fields.text("value", rule.value, "The value to add up. If empty, the tiles are counted.");
  if (!rule.value.empty()) fields.checkName("value", rule.value, known.values);
}

void describeZone(Fields& fields, Rule& rule) {
  fields.choice("zone", rule.zone, kZoneNames,
                "What counts for a capital. within: all that is so many steps away at most. exclusive: its "
                "exclusive tiles. shares: its share of each tile, as for its value.");
  fields.integer("steps", rule.steps, 1, kLongestWalk, "The size of the zone \"within\".");
}

void describeBounds(Fields& fields, Rule& rule, std::string_view what, bool needed) {
  fields.integer("least", rule.least, -kLargestBound, kLargestBound, formatted("The least {}.", what));
  fields.integer("most", rule.most, -kLargestBound, kLargestBound, formatted("The most {}.", what));
  fields.check(!needed || rule.least || rule.most, "least", "give \"least\", \"most\" or both");
  fields.check(!rule.least || !rule.most || *rule.least <= *rule.most, "least",
               "it is above \"most\"; lower it");
}

void describeTouch(Fields& fields, Rule& rule, const Vocabulary& known) {
  describeSelection(fields, rule.selection, known);
  describeNames(fields, "with", rule.with, known.tiles,
                "The tiles that they must not touch. If empty, they must not touch each other.");
  fields.choice("like", rule.like, kLikenessNames,
                "Only those clash that have the same tile, number or link. With border, a field clashes with "
                "a border piece that serves its tile.");
  fields.check(rule.like != Likeness::border || known.hasBorder, "like",
               "this game has no \"border\" pieces");
  fields.check(rule.like != Likeness::border || rule.with.empty(), "with",
               "a border piece names the tiles that it serves; remove this");
}

void describeSpread(Fields& fields, Rule& rule, const Vocabulary& known) {
  describeSum(fields, rule, known);
  fields.choice("between", rule.between, kPartiesNames,
                "capitals: the sum in each one's zone. seats: the sum at the corners that each takes in a "
                "draft. types: the mean on each type's fields.");
  if (rule.between == Parties::capitals) {
    if (fields.reading()) rule.zone = Zone::shares;
    describeZone(fields, rule);
    describeNames(fields, "groups", rule.groups, known.groups,
                  "Also the spread of the count of each of these groups, within the reach.");
  }
  if (rule.between == Parties::seats) {
    fields.integer("picks", rule.picks, 1, kMostPicks,
                   "The corners that a seat takes. Each round turns back.");
    fields.number("variety", rule.variety, 0, kLargestPenalty,
                  "What a seat adds for each different type of tile that its corners yield from.");
    fields.number("plenty", rule.plenty, 0, kLargestPenalty,
                  "A seat's amount of one type counts half beyond this. With 0, all of it counts in full.");
  } else {
    fields.flag("from_mean", rule.fromMean, "Measure from the mean, not from the largest to the smallest.");
  }
  fields.number("most", rule.widest, 0, kLargestBound, "The largest spread that is no fault.");
  fields.table("most_for", rule.widestByPlayers, 0, kLargestBound, "\"most\" for some numbers of players.");
  for (const auto& row : rule.widestByPlayers) fields.checkName("most_for", row.first, known.playerCounts);
}

void describePlace(Fields& fields, Rule& rule, const Vocabulary& known) {
  describeSelection(fields, rule.selection, known);
  fields.choice("from", rule.from, kLandmarkNames,
                "Steps count from the central field, or the nearest capital.");
  describeBounds(fields, rule, "steps from there; each step beyond is a fault", false);
  fields.integer("exclusive", rule.exclusive, 0, kLargestPenalty, "The faults for an exclusive tile.");
  fields.integer("claimed", rule.claimed, 0, kLargestPenalty,
                 "The faults for a tile that is neither contested nor far away.");
  fields.flag("even", rule.even, "Add the gap between the capitals with most and fewest exclusive ones.");
  fields.check(
      rule.measuresDistance() || rule.exclusive > 0 || rule.claimed > 0 || rule.even, "kind",
      "this rule asks for nothing; give \"least\", \"most\", \"exclusive\", \"claimed\" or \"even\"");
}

void describeByKind(Fields& fields, Rule& rule, const Vocabulary& known) {
  switch (rule.kind) {
    case RuleKind::connected:
    case RuleKind::box:
    case RuleKind::balance:
    case RuleKind::pairs:
      return;
    case RuleKind::centre:
      return fields.integer("clearance", rule.clearance, 1, kLongestWalk,
                            "The fewest steps from the centre tile to any capital.");
    case RuleKind::count:
      describeSum(fields, rule, known);
      describeZone(fields, rule);
      fields.flag("each", rule.each, "The bounds hold for each type by itself.");
      return describeBounds(fields, rule, "that a capital may have", true);
    case RuleKind::touch:
      return describeTouch(fields, rule, known);
    case RuleKind::spread:
      return describeSpread(fields, rule, known);
    case RuleKind::place:
      return describePlace(fields, rule, known);
    case RuleKind::corner:
      describeSum(fields, rule, known);
      return describeBounds(fields, rule, "on the fields around a corner", true);
    case RuleKind::repeat:
      describeSelection(fields, rule.selection, known);
      fields.check(!known.numbers.empty(), "kind", "this rule is about number tokens, and the game has none");
      return fields.flag("each", rule.each,
                         "Each number is counted by itself. Otherwise the selected numbers count as one.");
    case RuleKind::way:
      return describeNames(fields, "tiles", rule.selection.tiles, known.tiles,
                           "The tiles that stand in the way, besides those that block.");
  }
}

bool needsCapitals(const Rule& rule) {
  if (rule.kind == RuleKind::spread) return rule.between == Parties::capitals;
  if (rule.kind == RuleKind::place)
    return rule.from == Landmark::capitals || rule.exclusive > 0 || rule.claimed > 0 || rule.even;
  return rule.kind == RuleKind::count || rule.kind == RuleKind::balance || rule.kind == RuleKind::way;
}

void describeRule(Fields& fields, Rule& rule, const Vocabulary& known) {
  fields.text("id", rule.id, "Its name in reports and for --set. In lower case, it names its metric.");
  const std::string metric = lowerCase(rule.id);
  fields.check(isPlainId(metric), "id", "give an id of letters, digits and _");
  fields.check(!contains(kCommonMetrics, metric), "id",
               "every board has a metric of this name; choose another id");
  fields.choice("kind", rule.kind, kRuleKindNames, "What it measures; see docs/board-presets.md.");
  fields.require("kind");
  fields.choice("tier", rule.tier, kTierNames,
                "hard: it must hold. goal: a balanced board meets it. score: a penalty, kept low.");
  fields.text("text", rule.text,
              "The rule in words. {least}, {most}, {steps} and {tiles} stand for its settings.");
  fields.flag("first", rule.first, "A score that the solver brings to 0 before it weighs the others.");
  fields.check(!rule.first || rule.tier == Tier::score, "first", "only a score can come first; remove it");
  describeByKind(fields, rule, known);
  fields.check(known.hasCapitals || rule.off() || !needsCapitals(rule), "kind",
               "this rule is about capitals, and no type has the role \"capital\"; remove it");
}

std::vector<Rule> rulesOfEachForm() {
  std::vector<Rule> forms(kRuleKindNames.size());
  for (std::size_t kind = 0; kind < forms.size(); ++kind) forms[kind].kind = static_cast<RuleKind>(kind);
  forms[static_cast<int>(RuleKind::spread)].zone = Zone::shares;
  forms.push_back(forms[static_cast<int>(RuleKind::spread)]);
  forms.back().between = Parties::seats;
  return forms;
}

}  // namespace

void describeRules(Fields& fields, std::vector<Rule>& rules, const Vocabulary& known) {
  fields.list(
      "rules", rules, "The hard rules, goals and scores, in the order of the report.",
      [&](Fields& own, Rule& rule) { describeRule(own, rule, known); }, rulesOfEachForm());
  fields.check(rules.size() <= kMostRules, "rules",
               formatted("more than {} rules, which is the limit", kMostRules));
  for (const Rule& rule : rules) {
    const auto alike = [&](const Rule& other) { return lowerCase(other.id) == lowerCase(rule.id); };
    fields.check(std::ranges::count_if(rules, alike) == 1, "rules",
                 formatted("two ids differ from {} in case alone; rename one", inQuotes(rule.id)));
  }
}

}  // namespace mapgen::board
