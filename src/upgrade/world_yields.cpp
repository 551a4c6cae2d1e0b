#include <array>
#include <string>
#include <utility>

#include "core/format.hpp"
#include "core/json_view.hpp"
#include "upgrade/editing.hpp"

namespace mapgen::upgrade {
namespace {

constexpr std::array<std::string_view, 3> kOldYields{"food", "production", "trade"};

Json* findYield(Json& preset, std::string_view id) {
  for (Json* row : objectsAt(preset, "tiles.yields.*")) {
    if (memberEquals(*row, "id", id)) return row;
  }
  return nullptr;
}

void listOldYields(Json& tiles) {
  if (gives(tiles, "yields")) return;
  Json& rows = tiles.set("yields", Json::list());
  for (const std::string_view id : kOldYields) rows.push(Json::object({{"id", id}}));
}

void moveWeights(Json& preset, Json& tiles) {
  const Json weights = gives(tiles, "weights") ? *tiles.find("weights") : Json::object();
  tiles.erase("weights");
  for (const auto& [id, weight] : JsonView(weights, "tiles.weights").members()) {
    Json* row = findYield(preset, id);
    if (row == nullptr) weight.fail("tiles.yields has no yield of this id");
    row->set("weights", weight.json());
    moveMember(*row, "weights", "weight");
  }
}

/// A 0 becomes null, since it was allowed for a yield that the preset does not list.
void moveAmounts(Json& row) {
  for (const std::string_view id : kOldYields) {
    if (memberEquals(row, id, 0)) row.set(id, {});
    moveMember(row, id, formatted("yields.{}", id));
  }
}

/// A river's yields were a row of their own, and are now a plain table.
void flattenRiverYields(Json& preset, Json& river, Defaults defaults) {
  if (const Json* table = river.find("yields"); table != nullptr && table->is<Json::Object>()) {
    const Json::Object amounts = *table->as<Json::Object>();
    river.erase("yields");
    for (const auto& [id, amount] : amounts) river.set(id, amount);
  }
  for (const std::string_view id : kOldYields) {
    if (memberEquals(river, id, 0) && findYield(preset, id) == nullptr) river.erase(id);
  }
  if (defaults == Defaults::old && !gives(river, "trade") && findYield(preset, "trade") != nullptr)
    river.set("trade", 1);
}

void moveFloors(Json& preset, Json& fairness, Defaults defaults) {
  for (const auto& [id, oldDefault] : {std::pair("food", 16), std::pair("production", 6)}) {
    const std::string key = formatted("min_{}", id);
    const bool listed = findYield(preset, id) != nullptr;
    const bool asksForDefault = defaults == Defaults::old || fairness.find(key) != nullptr;
    if (!listed && memberEquals(fairness, key, 0)) fairness.erase(key);
    moveMember(fairness, key, formatted("floors.{}", id));
    if (listed && asksForDefault && !gives(objectUnder(fairness, "floors"), id))
      objectUnder(fairness, "floors").set(id, oldDefault);
  }
}

}  // namespace

void upgradeWorldYields(Json& preset, Defaults defaults) {
  if (defaults == Defaults::old) {
    listOldYields(objectUnder(preset, "tiles"));
    objectUnder(objectUnder(preset, "tiles"), "river_yields");
    objectUnder(preset, "fairness");
  }
  for (Json* tiles : objectsAt(preset, "tiles")) moveWeights(preset, *tiles);
  for (const char* table : {"terrains", "reliefs", "features", "resources"}) {
    for (Json* row : objectsAt(preset, formatted("tiles.{}.*", table))) moveAmounts(*row);
  }
  for (Json* river : objectsAt(preset, "tiles.river_yields")) flattenRiverYields(preset, *river, defaults);
  for (Json* fairness : objectsAt(preset, "fairness")) moveFloors(preset, *fairness, defaults);
}

}  // namespace mapgen::upgrade
