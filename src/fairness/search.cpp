#include "fairness/search.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "core/math.hpp"

namespace mapgen {
namespace {

constexpr int kSamplesPerTurn = 64;
/// Measuring rooms is nearly all of the work, so only this many samples a turn get that far.
constexpr int kTrialsPerTurn = 10;
constexpr int kLeastRounds = 3;
constexpr int kPatienceRounds = 3;
constexpr double kFarSampleShare = 0.15;
/// Starts keep this share of the even spacing between them where they can.
constexpr double kComfortableSpacing = 0.85;
constexpr double kCrowdingCost = 30;
/// The search stops at this share of the room spread that is allowed.
constexpr double kRoomMargin = 0.7;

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
  random_.shuffle(slots_);
  scatter();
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

/// A first arrangement, on sound sites and well apart, with no regard to value or room.
void StartSearch::scatter() {
  for (int start = 0; start < static_cast<int>(slots_.size()); ++start) {
    Slot& slot = slots_[start];
    const std::vector<TileId>& choices = sites_.pools[slot.pool].sites;
    const int count = static_cast<int>(choices.size());
    double bestCost = std::numeric_limits<double>::infinity();
    const auto consider = [&](TileId tile) {
      const double cost = sites_.at[tile].cost + crowdingCost(start, tile);
      if (cost >= bestCost) return;
      slot.tile = tile;
      bestCost = cost;
    };
    for (int sample = 0; sample < kSamplesPerTurn / 2; ++sample) consider(random_.pick(choices));
    for (int index = 0; index < count && bestCost >= kBreachCost; ++index) consider(choices[index]);
    if (!alone(slot)) territories_.claim(start, symmetry_.orbit(slot.tile));
  }
}

void StartSearch::improve(int rounds) {
  aimAtCommonValue();
  std::vector<TileId> best = starts();
  double bestCost = standing().cost;
  double runCost = bestCost;
  int stalled = 0;
  for (int round = 0; round < rounds; ++round) {
    if (stalled >= kPatienceRounds) {
      takeTurn(worstPlaced(), 0, true);
      runCost = std::numeric_limits<double>::infinity();
    }
    for (int start = 0; start < static_cast<int>(slots_.size()); ++start) takeTurn(start, 0.5, false);
    aimAtCommonValue();
    const Standing now = standing();
    if (now.settled && round + 1 >= kLeastRounds) return;
    stalled = now.cost < 0.9 * runCost ? 0 : stalled + 1;
    runCost = std::min(runCost, now.cost);
    if (now.cost >= bestCost) continue;
    best = starts();
    bestCost = now.cost;
  }
  moveAll(best);
}

void StartSearch::takeTurn(int start, double temperature, bool mustLeave) {
  Slot& slot = slots_[start];
  const SitePool& pool = sites_.pools[slot.pool];
  const bool sharesLand = !alone(slot);
  const double leastRoomCost = sharesLand ? pool.starts * roomCost(1.0 * pool.tiles / pool.starts) : 0;
  double bestCost = siteCost(slot, slot.tile) + crowdingCost(start, slot.tile) + temperature * random_.unit();
  if (sharesLand) bestCost += poolRoomCost(slot.pool, territories_.rooms());
  if (mustLeave) bestCost += kBreachCost / 2;

  std::array<TileId, kTrialsPerTurn> tried;
  int trials = 0;
  TileId best = slot.tile;
  for (int sample = 0; sample < kSamplesPerTurn && trials < kTrialsPerTurn; ++sample) {
    const TileId tile = propose(slot, mustLeave || !sharesLand);
    if (!tile.valid() || tile == slot.tile || sites_.at[tile].pool != slot.pool) continue;
    if (mustLeave && grid_.distance(tile, slot.tile) < spacing_ / 3) continue;
    double cost = siteCost(slot, tile);
    if (cost + leastRoomCost >= bestCost) continue;
    cost += crowdingCost(start, tile);
    if (cost + leastRoomCost >= bestCost) continue;
    if (sharesLand) {
      if (std::find(tried.begin(), tried.begin() + trials, tile) != tried.begin() + trials) continue;
      if (trials == 0) territories_.release(start, symmetry_.orbit(slot.tile));
      tried[trials++] = tile;
      cost += poolRoomCost(slot.pool, territories_.roomsIf(start, symmetry_.orbit(tile)));
    }
    if (cost >= bestCost) continue;
    best = tile;
    bestCost = cost;
  }
  slot.tile = best;
  if (trials > 0) territories_.claim(start, symmetry_.orbit(best));
}

TileId StartSearch::propose(const Slot& slot, bool anywhere) {
  if (anywhere || random_.chance(kFarSampleShare)) return random_.pick(sites_.pools[slot.pool].sites);
  const int radius = 1 + static_cast<int>(square(random_.unit()) * 0.6 * spacing_);
  Coord at = grid_.coord(slot.tile);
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

StartSearch::Standing StartSearch::standing() const {
  Standing result{0, true};
  std::vector<double> rooms;
  for (int start = 0; start < static_cast<int>(slots_.size()); ++start) {
    const Slot& slot = slots_[start];
    const StartSite& site = sites_.at[slot.tile];
    rooms.push_back(roomOf(start));
    result.cost += siteCost(slot, slot.tile) + crowdingCost(start, slot.tile) / 2 + roomCost(rooms.back());
    if (std::abs(site.value - commonValue_) > site.slack) result.settled = false;
    for (const Traits wish : slot.wishes) result.settled = result.settled && (site.traits & wish) == wish;
  }
  result.settled =
      result.settled && result.cost < kBreachCost / 2 && spreadOf(rooms) <= kRoomMargin * goals_.roomSpread;
  return result;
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
  const double tolerance = std::max(goals_.roomSpread, 0.01) * 0.4;
  return std::min(deviationCost((room / meanRoom_ - 1) / tolerance), kBreachCost / 20.0);
}

double StartSearch::poolRoomCost(int pool, std::span<const double> rooms) const {
  double cost = 0;
  for (std::size_t start = 0; start < slots_.size(); ++start) {
    if (slots_[start].pool == pool) cost += roomCost(rooms[start]);
  }
  return cost;
}

}  // namespace mapgen
