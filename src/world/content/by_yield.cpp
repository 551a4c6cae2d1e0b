#include "world/content/by_yield.hpp"

#include <algorithm>
#include <array>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "map/layer_table.hpp"

namespace mapgen::world {
namespace {

constexpr double kHeaviestYield = 50;
/// A yield is a property of each legend entry, beside these.
constexpr std::array<std::string_view, 11> kLegendKeys{
    "id", "name", "colour", "symbol", "rule", "water", "wonder", "class", "passable", "like", "sites"};

void describeYieldType(Fields& row, YieldType& yield) {
  row.require("id");
  row.text("id", yield.id, "Names its layer, and its amounts in the other tables.");
  checkPlainId(row, yield.id);
  row.check(findLayerSpec(Kind::world, yield.id) == nullptr && !contains(kLegendKeys, yield.id), "id",
            formatted("map.json already has another use for {}; choose another id", inQuotes(yield.id)));
  row.text("name", yield.name, "What pictures and reports call it. By default, the id.");
  if (yield.name.empty()) yield.name = titleOf(yield.id);
  const std::vector<YieldType> usual = defaultYields();
  const YieldType* known = findBy(usual, yield.id, &YieldType::id);
  if (known != nullptr && row.reading()) yield.weight = known->weight;
  row.number("weight", yield.weight, 0, kHeaviestYield,
             "What one of it adds to a tile's weight. By default 1, or 0.5 for trade.");
}

}  // namespace

bool describeByYield(Fields& fields, const YieldKeys& keys, std::span<const YieldType> yields,
                     ByYield& amounts, Table<double>& named) {
  fields.table(keys.table, named, keys.range.low, keys.range.high, keys.help);
  amounts.resize(yields.size());
  const std::optional<JsonView> given = fields.given(keys.table);
  if (!given) return true;
  const auto isUsers = [&](const std::string& id) { return !given->at(id).json().place().builtIn; };
  const bool anyLost = std::erase_if(named, [&](const auto& entry) {
                         return !contains(yields, entry.first, &YieldType::id) && !isUsers(entry.first);
                       }) > 0;
  bool anyFromUser = false;
  for (const auto& [id, amount] : named) {
    if (keys.whole) given->at(id).integer();
    if (const int index = fields.checkName(keys.table, id, idsOf(yields)); index >= 0)
      amounts[index] = amount;
    anyFromUser = anyFromUser || isUsers(id);
  }
  // A user who has changed this table has already adapted it to their own yields.
  return !anyLost || anyFromUser;
}

bool describeByYield(Fields& fields, const YieldKeys& keys, std::span<const YieldType> yields,
                     ByYield& amounts) {
  Table<double> named;
  for (std::size_t index = 0; index < amounts.size() && fields.writing(); ++index) {
    if (amounts[index] != 0) named.emplace_back(yields[index].id, amounts[index]);
  }
  return describeByYield(fields, keys, yields, amounts, named);
}

void describeYieldTypes(Fields& fields, std::vector<YieldType>& yields) {
  fields.list("yields", yields, "What tiles give: food, production and trade, or a game's own.",
              describeYieldType);
  fields.check(!yields.empty(), "yields", "list at least one, such as {\"id\": \"food\"}");
}

void checkPlainId(Fields& fields, const std::string& id) {
  const auto plain = [](char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '_';
  };
  fields.check(!id.empty() && id[0] >= 'a' && std::all_of(id.begin(), id.end(), plain), "id",
               "start it with a small letter, and use only a to z, digits and _; \"name\" takes any text");
}

}  // namespace mapgen::world
