#include "world/content/by_yield.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/format.hpp"
#include "core/text.hpp"
#include "map/layer_table.hpp"
#include "world/content/tables.hpp"

namespace mapgen::world {
namespace {

constexpr double kHeaviestYield = 50;
/// A yield is a property of each legend entry, beside these.
constexpr std::array<std::string_view, 11> kLegendKeys{
    "id", "name", "colour", "symbol", "rule", "water", "wonder", "class", "passable", "like", "sites"};

int indexOfYield(std::span<const YieldType> yields, std::string_view id) {
  const auto found =
      std::find_if(yields.begin(), yields.end(), [&](const YieldType& yield) { return yield.id == id; });
  return found == yields.end() ? -1 : static_cast<int>(found - yields.begin());
}

void describeAmount(Fields& fields, const YieldKeys& keys, const YieldKeys::Shorthand& shorthand,
                    double& amount) {
  const std::string help = formatted("Short for {}.{}.", keys.table, shorthand.yield);
  if (!keys.whole) {
    fields.number(shorthand.key, amount, keys.range.low, keys.range.high, help);
    return;
  }
  int whole = static_cast<int>(amount);
  fields.integer(shorthand.key, whole, static_cast<int>(keys.range.low), static_cast<int>(keys.range.high),
                 help);
  amount = whole;
}

void readYieldTable(Fields& fields, const YieldKeys& keys, const Table<double>& table,
                    std::span<const YieldType> yields, ByYield& amounts, bool& complete) {
  const std::optional<JsonView> given = fields.given(keys.table);
  if (!given) return;
  for (const auto& [id, amount] : table) {
    const JsonView value = given->at(id);
    const auto& source = value.json().place().source;
    if (indexOfYield(yields, id) < 0 && isBuiltIn(value.json())) {
      complete = false;
      continue;
    }
    const int index = fields.checkName(keys.table, id, idsOf(yields));
    if (keys.whole) value.integer();
    bool overridden = false;
    for (const YieldKeys::Shorthand& shorthand : keys.shorthands) {
      const std::optional<JsonView> other = fields.given(shorthand.key);
      if (shorthand.yield != id || !other) continue;
      fields.check(other->json().place().source != source || other->number() == amount, shorthand.key,
                   formatted("{} gives {} another amount; keep one of the two", keys.table, id));
      overridden = fields.overrides(shorthand.key, keys.table);
    }
    if (index >= 0 && !overridden) amounts[index] = amount;
  }
}

void describeYieldType(Fields& row, YieldType& yield) {
  row.require("id");
  row.text("id", yield.id, "Names its layer, and its amounts in the other tables.");
  checkPlainId(row, yield.id);
  row.check(findLayerSpec(Kind::world, yield.id) == nullptr &&
                std::find(kLegendKeys.begin(), kLegendKeys.end(), yield.id) == kLegendKeys.end(),
            "id",
            formatted("map.json already has another use for {}; choose another id", inQuotes(yield.id)));
  row.text("name", yield.name, "What pictures and reports call it. By default, the id.");
  if (yield.name.empty()) yield.name = titleOf(yield.id);
  const std::vector<YieldType> usual = defaultYields();
  const int index = indexOfYield(usual, yield.id);
  if (index >= 0 && row.reading()) yield.weight = usual[index].weight;
  if (index < 0 || !row.writing())
    row.number("weight", yield.weight, 0, kHeaviestYield, "What one of it adds to a tile's weight.");
}

}  // namespace

bool describeByYield(Fields& fields, const YieldKeys& keys, std::span<const YieldType> yields,
                     ByYield& amounts) {
  bool complete = true;
  const bool fresh = amounts.size() != yields.size();
  amounts.resize(yields.size());
  ByYield rest = amounts;
  for (const YieldKeys::Shorthand& shorthand : keys.shorthands) {
    if (const int index = indexOfYield(yields, shorthand.yield); index >= 0) {
      if (fresh) amounts[index] = shorthand.byDefault;
      describeAmount(fields, keys, shorthand, amounts[index]);
      rest[index] = 0;
    } else if (fields.reading()) {
      double amount = 0;
      describeAmount(fields, keys, shorthand, amount);
      if (amount != 0 && !fields.builtIn(shorthand.key))
        fields.checkName(shorthand.key, shorthand.yield, idsOf(yields));
      complete = complete && amount == 0;
    }
  }
  Table<double> table;
  for (std::size_t index = 0; index < yields.size() && fields.writing(); ++index) {
    if (rest[index] != 0) table.emplace_back(yields[index].id, rest[index]);
  }
  if (!fields.writing() || !table.empty())
    fields.table(keys.table, table, keys.range.low, keys.range.high, keys.help);
  readYieldTable(fields, keys, fields.reading() ? table : Table<double>(), yields, amounts, complete);
  // A user who has given the row yields of their own has seen to it.
  return complete || (fields.given(keys.table) && !fields.builtIn(keys.table));
}

void describeYieldTypes(Fields& fields, std::vector<YieldType>& yields) {
  std::vector<std::string> weighed;
  fields.list("yields", yields, "What tiles give: food, production and trade, or a game's own.",
              [&](Fields& row, YieldType& yield) {
                describeYieldType(row, yield);
                if (row.given("weight")) weighed.push_back(yield.id);
              });
  fields.check(!yields.empty(), "yields", "list at least one, such as {\"id\": \"food\"}");
  const auto source = [&](Fields::Key key) {
    const std::optional<JsonView> value = fields.given(key);
    return value ? value->json().place().source : nullptr;
  };
  const auto rowsSource = source("yields");
  fields.group("weights", "Short for the weights of the yields food, production and trade.",
               [&](Fields& weights) {
                 for (YieldType usual : defaultYields()) {
                   const int index = indexOfYield(yields, usual.id);
                   if (index < 0 && !weights.given(usual.id)) continue;
                   const bool hasOwn = std::count(weighed.begin(), weighed.end(), usual.id) > 0;
                   const bool givesWay =
                       hasOwn && (weights.builtIn(usual.id) || fields.overrides("yields", "weights"));
                   weights.number(usual.id, index < 0 || givesWay ? usual.weight : yields[index].weight, 0,
                                  kHeaviestYield, formatted("The weight of one {}.", usual.id));
                   if (index < 0 && !weights.builtIn(usual.id))
                     weights.checkName(usual.id, usual.id, idsOf(yields));
                   const std::optional<JsonView> given = weights.given(usual.id);
                   weights.check(!hasOwn || !given || given->json().place().source != rowsSource, usual.id,
                                 "its row in yields gives a weight too; keep one of the two");
                 }
               });
}

void checkPlainId(Fields& fields, const std::string& id) {
  const auto plain = [](char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '_';
  };
  fields.check(!id.empty() && id[0] >= 'a' && std::all_of(id.begin(), id.end(), plain), "id",
               "start it with a small letter, and use only a to z, digits and _; \"name\" takes any text");
}

}  // namespace mapgen::world
