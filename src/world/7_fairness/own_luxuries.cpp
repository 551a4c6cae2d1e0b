#include "world/7_fairness/own_luxuries.hpp"

#include <algorithm>
#include <tuple>

#include "core/math.hpp"

namespace mapgen::world {
namespace {

/// What one territory has of one luxury.
struct LuxuryStock {
  double held = 0;
  int places = 0;  ///< the tiles that could have it
};

/// By seat, and then in the order of `luxuries`.
std::vector<std::vector<LuxuryStock>> takeStock(const Draft& draft, const Holdings& holdings,
                                                std::span<const ResourceId> luxuries) {
  std::vector stocks(draft.starts().size(), std::vector<LuxuryStock>(luxuries.size()));
  for (const TileId tile : draft.tiles().ids()) {
    const int seat = holdings.soleHolder(tile);
    const Tile& here = draft.tiles()[tile];
    for (std::size_t kind = 0; seat >= 0 && kind < luxuries.size(); ++kind) {
      stocks[seat][kind].held += here.resource == luxuries[kind] ? 1 : 0;
      stocks[seat][kind].places +=
          !here.blocked && draft.context().tables.canHold(here, luxuries[kind]) ? 1 : 0;
    }
  }
  return stocks;
}

}  // namespace

void addOwnLuxuryTerms(const Draft& draft, const Holdings& holdings, std::vector<Term>& terms) {
  constexpr double kShareOfOwn = 0.4;
  const StartContext& context = draft.context();
  if (!context.settings.ownLuxury || !context.settings.goalOf("luxury_gap") ||
      context.settings.editsPerStart == 0)
    return;
  std::vector<ResourceId> luxuries;
  for (const ResourceId id : IdRange<ResourceId>(static_cast<int>(context.tables.resources.size()))) {
    if (context.tables[id].resourceClass == ResourceClass::luxury && context.tables[id].frequency > 0)
      luxuries.push_back(id);
  }
  if (luxuries.size() < 2) return;
  const std::vector<std::vector<LuxuryStock>> stocks = takeStock(draft, holdings, luxuries);
  double total = 0;
  for (const std::vector<LuxuryStock>& territory : stocks) {
    for (const LuxuryStock& stock : territory) total += stock.held;
  }
  const std::vector<TileId>& starts = draft.starts();
  const double mean = total / static_cast<double>(starts.size());
  // The others must be able to share what is left.
  const double wanted = std::max(
      {2, roundToInt(kShareOfOwn * mean), 1 + floorToInt(1.5 * mean / static_cast<double>(luxuries.size()))});

  const Symmetry& symmetry = context.frame.symmetry;
  std::vector<int> seats;
  for (int seat = 0; seat < std::ssize(starts); ++seat) {
    if (symmetry.leads(starts[seat])) seats.push_back(seat);
  }
  const auto hasRoom = [&](int seat, std::size_t kind) {
    return stocks[seat][kind].places >= wanted * square(context.tables[luxuries[kind]].spacing) / 2;
  };
  // The territories with the least choice choose first.
  std::ranges::stable_sort(seats, {}, [&](int seat) {
    int choices = 0;
    for (std::size_t kind = 0; kind < luxuries.size(); ++kind) choices += hasRoom(seat, kind) ? 1 : 0;
    return choices;
  });
  std::vector owners(luxuries.size(), std::vector<Flag>(starts.size()));
  for (const int seat : seats) {
    const auto rankOf = [&](std::size_t kind) {
      return std::tuple(!hasRoom(seat, kind), std::ranges::count(owners[kind], 1), -stocks[seat][kind].held,
                        -stocks[seat][kind].places);
    };
    std::size_t own = 0;
    for (std::size_t kind = 1; kind < luxuries.size(); ++kind) own = rankOf(kind) < rankOf(own) ? kind : own;
    for (std::size_t other = 0; other < starts.size(); ++other)
      owners[own][other] |= static_cast<Flag>(symmetry.leader(starts[other]) == starts[seat]);
  }
  for (std::size_t kind = 0; kind < luxuries.size(); ++kind) {
    const Formula held{{context.settings.figures.resourcesHeld[luxuries[kind].index()]}};
    std::vector<Flag> others = owners[kind];
    for (Flag& flag : others) flag ^= 1;
    terms.push_back({.name = "own_luxury",
                     .formula = held,
                     .summary = Summary::least,
                     .goal = wanted,
                     .rank = Rank::preference,
                     .excused = others,
                     .mendable = true});
    terms.push_back({.name = "own_luxury",
                     .formula = held,
                     .summary = Summary::most,
                     .goal = wanted - 0.5,
                     .rank = Rank::preference,
                     .excused = owners[kind],
                     .mendable = true});
  }
}

}  // namespace mapgen::world
