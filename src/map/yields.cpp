#include "map/yields.hpp"

#include "core/json_view.hpp"
#include "core/text.hpp"

namespace mapgen {

std::vector<YieldType> defaultYields() {
  return {{"food", "Food", 1}, {"production", "Production", 1}, {"trade", "Trade", 0.5}};
}

std::vector<YieldType> yieldsOf(const Map& map) {
  if (map.kind != Kind::world) return {};
  std::vector<YieldType> yields = defaultYields();
  const Json nothing = Json::object();
  const JsonView tiles =
      JsonView(map.recipe.preset, "recipe.preset").find("tiles").value_or(JsonView(nothing));
  if (const auto rows = tiles.find("yields")) {
    yields.clear();
    for (const JsonView& row : rows->items()) {
      YieldType& yield = yields.emplace_back(YieldType{row.at("id").text()});
      yield.name = row.textOr("name", titleOf(yield.id));
      if (const auto weight = row.find("weight")) yield.weight = weight->number();
    }
  }
  std::erase_if(yields, [&](const YieldType& yield) { return map.findLayer(yield.id) == nullptr; });
  return yields;
}

}  // namespace mapgen
