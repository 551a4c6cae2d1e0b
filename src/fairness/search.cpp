#include "fairness/search.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "core/math.hpp"
#include "fairness/districts.hpp"

namespace mapgen {
namespace {

constexpr int kSamplesPerTurn = 96;
/// Measuring rooms is nearly all of the work, so only this many samples a turn get that far.
constexpr int kTrialsPerTurn = 12;
/// One move seldom removes more than this share of the cost of rooms; no site that needs more gets a trial.
constexpr double kHopedGain = 0.3;
constexpr double kFarSampleShare = 0.05;
constexpr int kLongestScan = 2000;
constexpr int kLeastRounds = 2;
/// After this many rounds without progress, the worst placed start must leave.
constexpr int kPatienceRounds = 4;
/// Starts keep this share of the even spacing between them where they can.
constexpr double kComfortableSpacing = 0.85;
constexpr double kCrowdingCost = 30;
constexpr int kAnyPool = -1;

/// Gentle within the tolerance of 1 and steep beyond it, since a spread is set by the worst start.
double deviationCost(double deviation) {
  const double squared = square(deviation);
  return squared < 4 ? squared * (1 + squared) / 2 : 4.5 * squared - 8;
}

int startsIn(const StartSites& sites) {
  int count = 0;
  for (const SitePool& pool : sites.pools) count += pool.starts;
  return count;
}

}  // namespace

StartSearch::StartSearch(const Ground& ground, const Symmetry& symmetry, const StartSites& sites,
                         SearchGoals goals, Stream stream)
    : grid_(ground.grid),
      symmetry_(symmetry),
      sites_(sites),
      goals_(goals),
      random_(stream),
      territories_(ground, startsIn(sites)) {
  double tiles = 0;
  for (int pool = 0; pool < static_cast<int>(sites.pools.size()); ++pool) {
    slots_.insert(slots_.end(), sites.pools[pool].starts, Slot{pool});
    if (sites.pools[pool].starts > 0) tiles += sites.pools[pool].tiles;
  }
  meanRoom_ = tiles / static_cast<double>(slots_.size());
  spacing_ = std::sqrt(meanRoom_ / symmetry.order());
  Districts districts(ground, symmetry, stream.named("districts"));
  std::vector<TileId> middles;
  for (const SitePool& pool : sites.pools) {
    if (pool.starts == 1) middles.emplace_back();
    if (pool.starts < 2) continue;
    for (const TileId middle : districts.middles(pool.sites[0], pool.starts)) middles.push_back(middle);
  }
  scatter(middles);
}

void StartSearch::setWishes(int start, std::vector<Traits> wishes, double cost) {
  slots_[start].wishes = std::move(wishes);
  slots_[start].wishCost = cost;
}

std::vector<TileId> StartSearch::starts() const {
  std::vector<TileId> tiles;
  tiles.reserve(slots_.size());
  for (const Slot& slot : slots_) tiles.push_back(slot.tile);
  return tiles;
}

/// A first arrangement: on sound sites, well apart, and near the middles of equal districts.
void StartSearch::scatter(const std::vector<TileId>& middles) {
  for (int start = 0; start < static_cast<int>(slots_.size()); ++start) {
    Slot& slot = slots_[start];
    const std::vector<TileId>& choices = sites_.pools[slot.pool].sites;
    const int count = static_cast<int>(choices.size());
    const TileId middle = middles[start];
    double bestCost = std::numeric_limits<double>::infinity();
    const auto consider = [&](TileId tile) {
      if (!tile.valid() || sites_.at[tile].pool != slot.pool) return;
      double cost = sites_.at[tile].cost + crowdingCost(start, tile);
      if (middle.valid()) cost += 10 * grid_.distance(tile, middle) / spacing_;
      if (cost >= bestCost) return;
      slot.tile = tile;
      bestCost = cost;
    };
    for (int sample = 0; sample < kSamplesPerTurn / 3; ++sample) consider(propose(slot.pool, middle));
    // Where the samples found nothing legal, it reads on through the list.
    const int first = random_.below(count);
    for (int index = 0; index < std::min(count, kLongestScan) && bestCost >= kBreachCost; ++index)
      consider(choices[(first + index) % count]);
    if (!alone(slot)) territories_.claim(start, symmetry_.orbit(slot.tile));
  }
}

void StartSearch::improve(int rounds) {
  aimAtCommonValue();
  std::vector<TileId> best = starts();
  double bestCost = cost();
  double runCost = bestCost;
  int stalled = 0;
  for (int round = 0; round < rounds; ++round) {
    if (stalled >= kPatienceRounds) {
      takeTurn(worstPlaced(), true);
      runCost = std::numeric_limits<double>::infinity();
    }
    for (int start = 0; start < static_cast<int>(slots_.size()); ++start) {
      if (round >= kLeastRounds && isSettled(slots_[start].pool, round)) continue;
      takeTurn(start, false);
      if (round >= kLeastRounds && isSettled(kAnyPool, round)) return;
    }
    aimAtCommonValue();
    if (round + 1 >= kLeastRounds && isSettled(kAnyPool, round)) return;
    const double now = cost();
    pressOnRooms();
    stalled = now < 0.9 * runCost ? 0 : stalled + 1;
    runCost = std::min(runCost, now);
    if (now >= bestCost) continue;
    best = starts();
    bestCost = now;
  }
  moveAll(best);
}

/// A lasting excess or lack of room counts for more each round. That passes room along chains of neighbours,
/// where no single move would lower the cost.
void StartSearch::pressOnRooms() {
  for (int start = 0; start < static_cast<int>(slots_.size()); ++start) {
    Slot& slot = slots_[start];
    const SitePool& pool = sites_.pools[slot.pool];
    const double limit = goals_.roomSpread * meanRoom_;
    const double excess = std::clamp(roomOf(start) - 1.0 * pool.tiles / pool.starts, -limit, limit);
    slot.pressure = 0.9 * slot.pressure + 0.4 * excess;
  }
}

void StartSearch::takeTurn(int start, bool mustLeave) {
  Slot& slot = slots_[start];
  const bool sharesLand = !alone(slot);
  double bestRoomCost = sharesLand ? poolRoomCost(slot.pool, territories_.rooms()) : 0;
  // A slightly worse site may win, which keeps the starts from freezing.
  double bestCost =
      siteCost(slot, slot.tile) + crowdingCost(start, slot.tile) + bestRoomCost + 0.5 * random_.unit();
  const bool anywhere = mustLeave || !sharesLand || (bestCost >= kBreachCost && random_.chance(0.5));
  if (mustLeave) bestCost += kBreachCost / 2;
  const auto hopeless = [&](double cost) { return cost + (1 - kHopedGain) * bestRoomCost >= bestCost; };

  std::array<TileId, kTrialsPerTurn> tried;
  int trials = 0;
  TileId best = slot.tile;
  for (int sample = 0; sample < kSamplesPerTurn && trials < kTrialsPerTurn; ++sample) {
    const TileId tile = propose(slot.pool, anywhere ? TileId() : slot.tile);
    if (!tile.valid() || tile == slot.tile || sites_.at[tile].pool != slot.pool) continue;
    if (mustLeave && grid_.distance(tile, slot.tile) < spacing_ / 3) continue;
    double cost = siteCost(slot, tile);
    if (hopeless(cost) || std::find(tried.begin(), tried.end(), tile) != tried.end()) continue;
    cost += crowdingCost(start, tile);
    if (hopeless(cost)) continue;
    double roomsCost = 0;
    if (sharesLand) {
      if (trials == 0) territories_.release(start, symmetry_.orbit(slot.tile));
      tried[trials++] = tile;
      roomsCost = poolRoomCost(slot.pool, territories_.roomsIf(start, symmetry_.orbit(tile)));
    }
    if (cost + roomsCost >= bestCost) continue;
    best = tile;
    bestCost = cost + roomsCost;
    bestRoomCost = roomsCost;
  }
  slot.tile = best;
  if (trials > 0) territories_.claim(start, symmetry_.orbit(best));
}

/// A tile around `near`, which may be no site at all; or any site of the pool.
TileId StartSearch::propose(int pool, TileId near) {
  if (!near.valid() || random_.chance(kFarSampleShare)) return random_.pick(sites_.pools[pool].sites);
  const int radius = 1 + static_cast<int>(square(random_.unit()) * 0.6 * spacing_);
  Coord at = grid_.coord(near);
  at.x += random_.between(-radius, radius);
  at.y += random_.between(-radius, radius);
  return grid_.at(at);
}

void StartSearch::moveAll(const std::vector<TileId>& tiles) {
  std::vector<int> moved;
  for (int start = 0; start < static_cast<int>(slots_.size()); ++start) {
    Slot& slot = slots_[start];
    if (slot.tile != tiles[start] && !alone(slot)) {
      territories_.release(start, symmetry_.orbit(slot.tile));
      moved.push_back(start);
    }
    slot.tile = tiles[start];
  }
  for (const int start : moved) territories_.claim(start, symmetry_.orbit(tiles[start]));
}

/// Halfway between the mean and the middle of the range, so that the rest give way to a start that cannot.
void StartSearch::aimAtCommonValue() {
  std::vector<double> values;
  values.reserve(slots_.size());
  for (const Slot& slot : slots_) values.push_back(sites_.at[slot.tile].value);
  const auto [least, most] = std::minmax_element(values.begin(), values.end());
  commonValue_ = (meanOf(values) + (*least + *most) / 2) / 2;
}

int StartSearch::worstPlaced() const {
  int worst = 0;
  double worstCost = -1;
  for (int start = 0; start < static_cast<int>(slots_.size()); ++start) {
    const Slot& slot = slots_[start];
    const double cost = siteCost(slot, slot.tile) + crowdingCost(start, slot.tile) +
                        (alone(slot) ? 0 : roomCost(roomOf(start)));
    if (cost <= worstCost) continue;
    worst = start;
    worstCost = cost;
  }
  return worst;
}

double StartSearch::cost() const {
  double total = 0;
  for (int start = 0; start < static_cast<int>(slots_.size()); ++start) {
    const Slot& slot = slots_[start];
    total += siteCost(slot, slot.tile) + crowdingCost(start, slot.tile) / 2 + roomCost(roomOf(start));
  }
  return total;
}

/// Whether the starts of a pool, or of all pools, need no further move. The demands ease as the rounds go
/// by, down to the goals themselves.
bool StartSearch::isSettled(int pool, int round) const {
  const double roomSpread = goals_.roomSpread * std::min(0.7 + 0.05 * round, 0.999);
  const double crowding = std::min<double>(1 + square(round) / 8, kBreachCost / 2);
  double least = std::numeric_limits<double>::max();
  double most = 0;
  for (int start = 0; start < static_cast<int>(slots_.size()); ++start) {
    const Slot& slot = slots_[start];
    if (pool != kAnyPool && slot.pool != pool) continue;
    const StartSite& site = sites_.at[slot.tile];
    if (site.cost >= kBreachCost || std::abs(site.value - commonValue_) > site.slack) return false;
    for (const Traits wish : slot.wishes) {
      if ((site.traits & wish) != wish) return false;
    }
    least = std::min(least, roomOf(start));
    most = std::max(most, roomOf(start));
  }
  const double range = pool == kAnyPool ? most - least : 2 * std::max(most - meanRoom_, meanRoom_ - least);
  if (range > roomSpread * meanRoom_) return false;
  for (int start = 0; start < static_cast<int>(slots_.size()); ++start) {
    if ((pool == kAnyPool || slots_[start].pool == pool) &&
        crowdingCost(start, slots_[start].tile) > crowding)
      return false;
  }
  return true;
}

double StartSearch::roomOf(int start) const {
  const Slot& slot = slots_[start];
  return alone(slot) ? sites_.pools[slot.pool].tiles : territories_.rooms()[start];
}

double StartSearch::siteCost(const Slot& slot, TileId tile) const {
  const StartSite& site = sites_.at[tile];
  // Capped, so that no difference in value is ever worth a hard rule.
  double cost =
      site.cost + std::min(deviationCost((site.value - commonValue_) / site.slack), kBreachCost / 100.0);
  for (const Traits wish : slot.wishes) cost += (site.traits & wish) == wish ? 0 : slot.wishCost;
  return cost;
}

double StartSearch::crowdingCost(int start, TileId tile) const {
  const double comfortable = std::max<double>(kComfortableSpacing * spacing_, goals_.leastDistance + 1);
  double cost = 0;
  const auto keepFrom = [&](TileId rival) {
    const int distance = grid_.distance(tile, rival);
    if (distance >= comfortable) return;
    cost += kCrowdingCost * square(1 - distance / comfortable);
    if (distance < goals_.leastDistance) cost += kBreachCost * (2 - 1.0 * distance / goals_.leastDistance);
    if (distance == 0) cost += 1e6 * kBreachCost;
  };
  for (int other = 0; other < static_cast<int>(slots_.size()); ++other) {
    const TileId rival = other == start ? tile : slots_[other].tile;
    if (!rival.valid()) continue;
    for (int copy = other == start ? 1 : 0; copy < symmetry_.order(); ++copy)
      keepFrom(symmetry_.image(rival, copy));
  }
  return cost;
}

double StartSearch::roomCost(double room) const {
  const double tolerance = std::max(goals_.roomSpread, 0.01) * 0.65;
  return std::min(deviationCost((room / meanRoom_ - 1) / tolerance), kBreachCost / 20.0);
}

double StartSearch::poolRoomCost(int pool, std::span<const double> rooms) const {
  double cost = 0;
  for (std::size_t start = 0; start < slots_.size(); ++start) {
    if (slots_[start].pool == pool) cost += roomCost(rooms[start] + slots_[start].pressure);
  }
  return cost;
}

}  // namespace mapgen
