#include "world/judge/site_settings.hpp"

#include <algorithm>

#include "core/ranges.hpp"
#include "core/text.hpp"

namespace mapgen::world {
namespace {

constexpr std::array<std::string_view, 4> kSiteZoneNames{"any", "own", "neutral", "pass"};

void describeSiteType(Fields& row, SiteType& type, const Tables& tables) {
  row.require("id");
  row.text("id", type.id, "The type of its sites in map.json. Its measure is this with _gap after it.");
  checkPlainId(row, type.id);
  row.text("name", type.name, "What pictures and reports call it. By default, the id.");
  if (type.name.empty()) type.name = titleOf(type.id);
  row.colour("colour", type.colour, "Its colour in pictures.");
  row.text("symbol", type.symbol, "Which of the renderer's drawings stands for it.");
  row.text("rule", type.rule, "What it does in the game, in words.");
  describeHabitat(row, type.habitat, Dweller::resource, tables);
  row.number("per_player", type.perPlayer, 0, 100,
             "How many each start holds; a contested one counts half for each.");
  row.integer("spacing", type.spacing, 1, 50, "The least steps between two of its type.");
  row.interval("distance", type.distance, 0, 1000, "Steps on foot from the nearest start.");
  row.integer("clearance", type.clearance, 0, 50, "The least straight steps from any start.");
  row.list("needs", type.needs, "Tallies, each of which must count something around every site of the type.",
           [&](Fields& need, Tally& tally) { describe(need, tally, tables); });
  std::erase_if(type.needs, [](const Tally& need) { return need.countsNothing; });
  row.flag("keeps_passes_open", type.keepsPassesOpen,
           "It stands only where one can walk round it and its neighbouring tiles.");
  row.flag("contested", type.contested, "It lies as far from one start as from another.");
  row.flag("road", type.road, "A road joins it to the starts that hold it.");
  row.choice(
      "zone", type.zone, kSiteZoneNames,
      "With walled zones: in its holder's own, in one that has no start, or on the passes out of a start's.");
}

}  // namespace

bool SiteSettings::hasRoads() const {
  return roads.joinStarts || std::ranges::any_of(types, &SiteType::road);
}

SiteTypeId SiteSettings::find(const std::string& type) const {
  return SiteTypeId(indexIn(types, type, &SiteType::id));
}

std::vector<LegendEntry> SiteSettings::legend() const {
  return transformed(types, [](const SiteType& type) {
    return LegendEntry{type.id, type.name, type.colour, type.symbol, type.rule};
  });
}

void describe(Fields& fields, SiteSettings& settings, const Tables& tables) {
  fields.list("sites", settings.types.raw(), "Neutral sites, dealt evenly. Earlier rows choose first.",
              [&](Fields& row, SiteType& type) { describeSiteType(row, type, tables); });
  fields.group("roads", "Roads take the cheapest way, where a step along an earlier road costs 1.",
               [&](Fields& roads) {
                 RoadSettings& own = settings.roads;
                 roads.flag("join_starts", own.joinStarts, "Roads join the starts that share land.");
                 roads.integer("open", own.open, 1, 100, "The cost of a step off the road.");
                 roads.integer("hills", own.hills, 0, 100, "What hills add to it.");
                 roads.integer("feature", own.feature, 0, 100, "What a feature or a resource adds.");
                 roads.integer("river", own.river, 0, 100, "What a river adds.");
               });
}

}  // namespace mapgen::world
