#include "world/judge/tally.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"

namespace mapgen::world {

bool Tally::isWhole() const {
  const auto whole = [](double amount) { return amount == std::floor(amount); };
  return whole(each) && std::all_of(perYield.begin(), perYield.end(), whole);
}

double Tally::amountOn(const Tables& tables, const Tile& tile) const {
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

double Tally::sumAround(const Grid& grid, const Tables& tables, const PerTile<Tile>& tiles,
                        TileId start) const {
  double sum = 0;
  for (const TileId tile : grid.within(start, farthest())) {
    if (nearest() == 0 || grid.distance(start, tile) >= nearest()) sum += amountOn(tables, tiles[tile]);
  }
  return sum;
}

Tally yieldTally(const Tables& tables, int yield, int steps) {
  Tally tally{.id = tables.yields[yield].id,
              .name = lowerCase(tables.yields[yield].name) + " nearby",
              .steps = {0, static_cast<double>(steps)},
              .perYield = ByYield(tables.yieldCount()),
              .atLeast = ByYield(tables.yieldCount())};
  tally.perYield[yield] = 1;
  return tally;
}

void describe(Fields& fields, Tally& tally, const Tables& tables) {
  constexpr int kFarthest = 12;
  fields.require("id");
  fields.text("id", tally.id, "Its measure is this with _gap after it.");
  checkPlainId(fields, tally.id);
  fields.text("name", tally.name, "What reports call it. By default, the id.");
  if (tally.name.empty()) tally.name = lowerCase(titleOf(tally.id));
  fields.interval("steps", tally.steps, 0, kFarthest, "The nearest and the farthest ring that count.");
  fields.check(tally.nearest() == tally.steps.low && tally.farthest() == tally.steps.high, "steps",
               "give whole numbers");
  fields.number("each", tally.each, -100, 100, "What a tile counts in itself.");
  describeByYield(
      fields,
      {.table = "yields", .range = {-100, 100}, .whole = false, .help = "What each of a tile's yields adds."},
      tables.yields, tally.perYield);
  describeByYield(
      fields,
      {.table = "at_least", .range = {0, 100}, .help = "Only tiles with this much of each yield count."},
      tables.yields, tally.atLeast);
  fields.flag("land_only", tally.landOnly, "Only passable tiles count.");
  fields.number("outlook", tally.outlook, -100, 100,
                "What one of it adds to a start's outlook, whose measure is outlook_gap.");
}

}  // namespace mapgen::world
