#include "world/judge/tally.hpp"

#include <cmath>

#include "core/text.hpp"

namespace mapgen::world {
namespace {

constexpr std::array<std::string_view, 5> kTallyScopeNames{"steps", "near", "reach", "walk", "held"};

void describeTallyFilters(Fields& fields, Tally& tally, const Tables& tables) {
  const Inheritance fate = describeHabitat(fields, tally.habitat, Dweller::tally, tables);
  fields.texts("without", tally.without.names, "A tile with one of these features does not count.");
  fields.texts("resources", tally.resources.names,
               "Only tiles with one of these resources, or with one of these classes, count.");
  fields.text("site", tally.site, "Only tiles with a site of this type count.");
  if (!fields.reading()) return;
  RowNames features;
  for (const FeatureType& feature : tables.features) features.push_back({feature.id});
  RowNames resources;
  for (const ResourceType& resource : tables.resources) {
    resources.push_back(
        {resource.id, std::string(kResourceClassNames[static_cast<int>(resource.resourceClass)])});
  }
  dropLostNames(fields, "without", tally.without, features);
  const bool lostResources = dropLostNames(fields, "resources", tally.resources, resources);
  tally.countsNothing = fate == Inheritance::homeless || (lostResources && tally.resources.names.empty());
  resolveFilter(fields, "without", tally.without, features);
  resolveFilter(fields, "resources", tally.resources, resources);
}

}  // namespace

Interval Tally::rings(int reachRadius) const {
  if (over == TallyScope::near) return {0, kNearSteps};
  return over == TallyScope::reach ? Interval{0, static_cast<double>(reachRadius)} : steps;
}

double Tally::amountOn(const Tables& tables, const Tile& tile) const {
  if (!resources.allows(tile.resource.index()) || !habitat.suits(tile)) return 0;
  if (!without.names.empty() && without.allows(tile.feature.index())) return 0;
  if (landOnly && !tables.isPassable(tile)) return 0;
  double amount = each;
  for (int yield = 0; yield < tables.yieldCount(); ++yield) {
    if (perYield[yield] == 0 && atLeast[yield] == 0) continue;
    const int given = tables.yieldOf(tile, yield);
    if (given < atLeast[yield]) return 0;
    amount += given * perYield[yield];
  }
  return amount;
}

void describe(Fields& fields, Tally& tally, const Tables& tables) {
  constexpr int kFarthest = 12;
  fields.require("id");
  fields.text("id", tally.id, "Its measures are this with _gap, _ratio, _spread, _least or _most after it.");
  checkPlainId(fields, tally.id);
  fields.text("name", tally.name, "What reports call it. By default, the id.");
  if (tally.name.empty()) tally.name = lowerCase(titleOf(tally.id));
  fields.choice(
      "over", tally.over, kTallyScopeNames,
      "The tiles that count: those within \"steps\" in a straight line, those near, those in reach, "
      "those within \"steps\" on foot, or those held.");
  fields.interval("steps", tally.steps, 0, kFarthest, "The nearest and the farthest ring that count.");
  fields.check(
      std::floor(tally.steps.low) == tally.steps.low && std::floor(tally.steps.high) == tally.steps.high,
      "steps", "give whole numbers");
  fields.number("each", tally.each, -100, 100, "What a tile counts in itself.");
  describeByYield(
      fields,
      {.table = "yields", .range = {-100, 100}, .whole = false, .help = "What each of a tile's yields adds."},
      tables.yields, tally.perYield);
  const bool hasItsYields = describeByYield(
      fields,
      {.table = "at_least", .range = {0, 100}, .help = "Only tiles with this much of each yield count."},
      tables.yields, tally.atLeast);
  fields.flag("land_only", tally.landOnly, "Only passable tiles count.");
  describeTallyFilters(fields, tally, tables);
  tally.countsNothing = tally.countsNothing || !hasItsYields;
  fields.texts("excused_by", tally.excusedBy,
               "A start with one of these biases, or for \"pin\" a pinned one, is left out of its measures.");
  fields.number("outlook", tally.outlook, -100, 100,
                "What one of it adds to a start's outlook, whose measure is outlook_gap.");
  if (fields.reading()) tally.moreIsBetter = tally.outlook >= 0;
  fields.flag("more_is_better", tally.moreIsBetter,
              "Whether reports call much of it a strength or a weakness.");
}

}  // namespace mapgen::world
