#include "board/capitals.hpp"

#include <algorithm>
#include <array>
#include <bitset>

#include "board/distances.hpp"
#include "core/ranges.hpp"

namespace mapgen::board {
namespace {

constexpr int kSearchBudget = 2'000'000;
constexpr int kSpotRestarts = 12;
constexpr int kClimbPasses = 8;

/// Indexes into Walks::fields.
using Spots = std::vector<int>;
using SpotSet = std::bitset<static_cast<std::size_t>(kLongestSide) * kLongestSide>;

/// The steps between all open fields, and those on which the centre tile allows a capital.
struct Walks {
  std::vector<TileId> fields;
  std::vector<std::vector<int>> steps;
  Spots allowed;

  Walks(const Game& game, const Board& board) : fields(board.holding(kOpenField)) {
    PerTile<int> fromCentre(board.grid.tileCount(), kUnreached);
    if (game.hasCentre()) fromCentre = walkFrom(game, board, board.holding(game.centreType).front());
    for (const TileId field : fields) {
      if (fromCentre[field] >= game.clearance()) allowed.push_back(static_cast<int>(steps.size()));
      const PerTile<int> walked = walkFrom(game, board, field);
      steps.push_back(transformed(fields, [&](TileId other) { return walked[other]; }));
    }
  }
};

/// Depth-first search for spots that are all at least some steps apart.
class SpacedSearch {
 public:
  SpacedSearch(const Walks& walks, int players, int spacing)
      : players_(players), apart_(walks.fields.size()) {
    for (const int spot : walks.allowed) {
      allowed_.set(spot);
      for (const int other : walks.allowed) apart_[spot][other] = walks.steps[spot][other] >= spacing;
    }
  }

  /// The first such spots in this order.
  std::optional<Spots> find(const Spots& order) {
    Spots chosen;
    return extend(chosen, order, 0, allowed_) ? std::optional(chosen) : std::nullopt;
  }

 private:
  bool extend(Spots& chosen, const Spots& order, std::size_t from, SpotSet free) {
    const int missing = players_ - static_cast<int>(chosen.size());
    if (missing == 0) return true;
    int left = static_cast<int>(free.count());
    for (std::size_t next = from; left >= missing && budget_ > 0; ++next) {
      const int spot = order[next];
      if (!free[spot]) continue;
      --budget_;
      --left;
      free.reset(spot);
      chosen.push_back(spot);
      if (extend(chosen, order, next + 1, free & apart_[spot])) return true;
      chosen.pop_back();
    }
    return false;
  }

  int players_;
  int budget_ = kSearchBudget;
  SpotSet allowed_;
  std::vector<SpotSet> apart_;
};

/// Estimates for each capital on some spots, made before any tile is dealt.
struct Estimates {
  std::array<double, kMostPlayers> value{};
  std::array<double, kMostPlayers> room{};
  std::array<int, kMostPlayers> homeFields{};  ///< exclusive, and not far away
};

void addFieldToEstimates(Estimates& estimates, const Game& game, const Spots& spots,
                         const std::vector<int>& stepsTo) {
  // The default reach is used, because the preset's belongs to a later stage and must not move the capitals.
  static const Reach reach;
  double pull = 0;
  int claims = 0;
  int nearest = kUnreached;
  int tied = 0;
  for (const int spot : spots) {
    const int steps = stepsTo[spot];
    if (steps == 0) return;
    if (steps <= reach.radius()) pull += 1.0 / steps;
    if (steps <= game.exclusiveRadius()) ++claims;
    if (steps < nearest) tied = 0;
    if (steps <= nearest) ++tied;
    nearest = std::min(nearest, steps);
  }
  for (std::size_t capital = 0; capital < spots.size(); ++capital) {
    const int steps = stepsTo[spots[capital]];
    if (steps <= reach.radius()) estimates.value[capital] += reach.at(steps) / (steps * pull);
    if (steps != nearest) continue;
    estimates.room[capital] += 1.0 / tied;
    if (claims == 1 && (steps < game.farAway || steps == 1)) ++estimates.homeFields[capital];
  }
}

struct SpotsScore {
  double cost = 0;
  double unevenness = 0;
  double roomGap = 0;
  bool usable = false;
};

struct SpotsGoal {
  const Game& game;
  const Walks& walks;
  int spacing;
  bool tight;
  /// The exclusive fields that a capital needs.
  int needed = game.ownershipRule() != nullptr ? game.ownershipRule()->least.value_or(1) : 1;

  int nearestOther(const Spots& spots, std::size_t capital) const {
    int nearest = kUnreached;
    for (std::size_t other = 0; other < spots.size(); ++other) {
      if (other != capital) nearest = std::min(nearest, walks.steps[spots[capital]][spots[other]]);
    }
    return nearest;
  }

  SpotsScore score(const Spots& spots) const {
    Estimates estimates;
    for (const std::vector<int>& stepsTo : walks.steps) addFieldToEstimates(estimates, game, spots, stepsTo);
    int lacking = 0;
    int cramped = 0;
    int slack = 0;
    int closest = kUnreached;
    for (std::size_t capital = 0; capital < spots.size(); ++capital) {
      const int rival = nearestOther(spots, capital);
      lacking += std::max(0, needed - estimates.homeFields[capital]);
      cramped += std::max(0, needed + 1 - estimates.homeFields[capital]);
      slack += rival - spacing;
      closest = std::min(closest, rival);
    }
    const double unevenness = spreadOf({estimates.value.data(), spots.size()});
    const double cost = 100.0 * (lacking + closest - spacing) + 2.0 * cramped + (tight ? 3.0 : -0.1) * slack +
                        4 * unevenness + 2 * spreadOf({estimates.room.data(), spots.size()});
    const auto [least, most] =
        std::minmax_element(estimates.room.begin(), estimates.room.begin() + spots.size());
    return {cost, unevenness, *most - *least, lacking == 0 && closest == spacing};
  }

  /// Moves one capital at a time to a better spot, until none has one.
  SpotsScore climb(Spots& spots, const Spots& order) const {
    SpotsScore best = score(spots);
    bool moved = true;
    for (int pass = 0; pass < kClimbPasses && moved; ++pass) {
      moved = false;
      for (std::size_t capital = 0; capital < spots.size(); ++capital) {
        Spots trial = spots;
        for (const int spot : order) {
          trial[capital] = spot;
          if (spot == spots[capital] || nearestOther(trial, capital) < spacing) continue;
          if (const SpotsScore tried = score(trial); tried.cost < best.cost) {
            best = tried;
            spots = trial;
            moved = true;
          }
        }
      }
    }
    return best;
  }
};

}  // namespace

int widestSpacing(const Game& game, const Board& board) {
  const Walks walks(game, board);
  int widest = 0;
  while (widest < board.grid.tileCount() && SpacedSearch(walks, game.players, widest + 1).find(walks.allowed))
    ++widest;
  return widest;
}

std::optional<CapitalSpots> placeCapitals(const Game& game, const Board& board, int spacing, bool tight,
                                          Stream stream) {
  const Walks walks(game, board);
  const SpotsGoal goal{game, walks, spacing, tight};
  SpacedSearch search(walks, game.players, spacing);
  Random random(stream);
  Spots order = walks.allowed;
  std::optional<CapitalSpots> best;
  double leastCost = 0;
  for (int restart = 0; restart < kSpotRestarts; ++restart) {
    // The first order is widestSpacing's, which is known to succeed within the budget.
    std::optional<Spots> spots = search.find(order);
    if (!spots) break;
    random.shuffle(order);
    const SpotsScore found = goal.climb(*spots, order);
    if (!found.usable || (best && found.cost >= leastCost)) continue;
    leastCost = found.cost;
    best = CapitalSpots{{}, found.unevenness, found.roomGap};
    for (const int spot : *spots) best->spots.push_back(walks.fields[spot]);
  }
  return best;
}

}  // namespace mapgen::board
