#include "fairness/search.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "core/math.hpp"

namespace mapgen {
namespace {

constexpr int kSamplesPerTurn = 96;
/// Measuring rooms is nearly all of the work, so only this many samples a turn get that far.
constexpr int kTrialsPerTurn = 12;
/// One move seldom removes more than this share of the cost of rooms; no site that needs more gets a trial.
constexpr double kHopedGain = 0.4;
constexpr double kFarSampleShare = 0.05;
constexpr int kLongestScan = 2000;
constexpr int kLeastRounds = 2;
/// After this many rounds without progress, the worst placed start must leave.
constexpr int kPatienceRounds = 6;
/// How much worse a site may be and still win a turn, at first and at the end. It keeps the starts from
/// freezing.
constexpr double kFirstHeat = 4;
constexpr double kLeastHeat = 0.5;
/// The longest ordinary move, in even spacings.
constexpr double kLongestMove = 1.1;
/// Rooms that lie this many times their goal apart need a start to change neighbourhood.
constexpr double kJumpSpread = 1.5;
/// How much of an excess is added to a start's pressure each round, and how much of that pressure lasts.
constexpr double kPressureGain = 0.25;
constexpr double kPressureKept = 0.9;
/// How much more a start's site and walk count for each round that it misses a goal with them.
constexpr double kUrgencyGain = 0.4;
/// A start that misses nothing moves with this share of the heat. It gets this share of its turns, unless
/// it is near one that does.
constexpr double kContentHeat = 0.3;
constexpr double kContentTurns = 0.1;

int startsIn(const StartSites& sites) {
  int count = 0;
  for (const SitePool& pool : sites.pools) count += pool.starts;
  return count;
}

}  // namespace

StartSearch::StartSearch(const Ground& ground, const Symmetry& symmetry, const StartSites& sites,
                         SearchGoals goals, Stream stream)
    : ground_(ground),
      grid_(ground.grid),
      symmetry_(symmetry),
      sites_(sites),
      goals_(goals),
      random_(stream),
      territories_(ground, startsIn(sites)) {
  poolEstates_.resize(sites.pools.size());
  for (int pool = 0; pool < static_cast<int>(sites.pools.size()); ++pool) {
    const SitePool& own = sites.pools[pool];
    for (std::size_t index = 0; index < static_cast<std::size_t>(own.starts); ++index) {
      const bool pinned = index < own.pinned.size();
      slots_.push_back({.pool = pool, .tile = pinned ? own.pinned[index] : TileId(), .pinned = pinned});
    }
    if (own.starts == 0) continue;
    poolEstates_[pool] = {static_cast<double>(own.tiles), own.worth};
    mean_ = {mean_.room + own.tiles, mean_.worth + own.worth};
  }
  const auto count = static_cast<double>(slots_.size());
  mean_ = {mean_.room / count, std::max(mean_.worth / count, 1e-3)};
  spacing_ = std::sqrt(mean_.room / symmetry.order() * 6 / grid_.neighbourCount());
  Districts districts(ground, symmetry, stream.named("districts"));
  for (int pool = 0; pool < static_cast<int>(sites.pools.size()); ++pool) scatter(pool, districts);
  aimAtCommonFigures();
}

void StartSearch::rescatter(Stream stream) {
  constexpr int kLastRound = 24;
  Districts districts(ground_, symmetry_, stream);
  measureWalks();
  for (int pool = 0; pool < static_cast<int>(sites_.pools.size()); ++pool) {
    if (sites_.pools[pool].starts == 0 || isSettled(pool, kLastRound)) continue;
    for (int start = 0; start < static_cast<int>(slots_.size()); ++start) {
      Slot& slot = slots_[start];
      if (slot.pool != pool) continue;
      if (!alone(slot)) territories_.release(start, symmetry_.orbit(slot.tile));
      slot = {.pool = pool, .tile = slot.pinned ? slot.tile : TileId(), .pinned = slot.pinned};
    }
    scatter(pool, districts);
  }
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
void StartSearch::scatter(int pool, Districts& districts) {
  const SitePool& own = sites_.pools[pool];
  std::vector<TileId> middles =
      own.starts < 2 ? std::vector<TileId>(own.starts) : districts.middles(own.sites[0], own.starts);
  for (int start = 0; start < static_cast<int>(slots_.size()); ++start) {
    Slot& slot = slots_[start];
    if (slot.pool != pool) continue;
    // A pinned start, which comes first, takes the district that it lies nearest to.
    const auto nearer = [&](TileId a, TileId b) {
      return grid_.distance(slot.tile, a) < grid_.distance(slot.tile, b);
    };
    if (slot.pinned)
      std::iter_swap(std::min_element(middles.begin(), middles.end(), nearer), middles.end() - 1);
    const std::vector<TileId>& choices = sites_.pools[slot.pool].sites;
    const int count = static_cast<int>(choices.size());
    const TileId middle = middles.back();
    middles.pop_back();
    double bestCost = slot.pinned ? -1 : std::numeric_limits<double>::infinity();
    const auto consider = [&](TileId tile) {
      if (!tile.valid() || sites_.at[tile].pool != slot.pool) return;
      double cost = siteCost(slot, tile) + crowdingCost(start, tile);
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
  aimAtCommonFigures();
  measureWalks();
  std::vector<TileId> best = starts();
  double bestCost = cost();
  double runCost = bestCost;
  int stalled = 0;
  for (int round = 0; round < rounds; ++round) {
    if (stalled >= kPatienceRounds) {
      shakeUp();
      runCost = std::numeric_limits<double>::infinity();
    }
    for (int start = 0; start < static_cast<int>(slots_.size()); ++start) {
      if (round >= kLeastRounds && isSettled(slots_[start].pool, round)) continue;
      const bool troubled = round < kLeastRounds || isTroubled(start, round);
      if (!troubled && !isNearTrouble(start, round) && !random_.chance(kContentTurns)) continue;
      takeTurn(start,
               (troubled ? 1 : kContentHeat) * (kLeastHeat + kFirstHeat * square(1 - 1.0 * round / rounds)));
      if (round >= kLeastRounds && allSettled(round)) return;
    }
    aimAtCommonFigures();
    measureWalks();
    if (round + 1 >= kLeastRounds && isSettled(kAnyPool, round)) return;
    const double now = cost();
    press();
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
void StartSearch::press() {
  for (int start = 0; start < static_cast<int>(slots_.size()); ++start) {
    Slot& slot = slots_[start];
    const SitePool& pool = sites_.pools[slot.pool];
    const auto pressOn = [&](double Estate::* part, double spread) {
      const double limit = spread * mean_.*part;
      const double excess = estateOf(start).*part - poolEstates_[slot.pool].*part / pool.starts;
      slot.pressure.*part =
          kPressureKept * slot.pressure.*part + kPressureGain * std::clamp(excess, -limit, limit);
    };
    pressOn(&Estate::room, goals_.roomSpread);
    pressOn(&Estate::worth, goals_.worthSpread.value_or(0));
    const bool misses = missesWalk(slot) || !isAlike(slot.tile, 1.1);
    slot.urgency = 1 + kPressureKept * (slot.urgency - 1) + (misses ? kUrgencyGain : 0);
  }
}

/// The worst placed start must leave. If it has too much room, the most cramped start of its land joins it
/// instead.
void StartSearch::shakeUp() {
  const int worst = worstPlaced();
  const int pool = slots_[worst].pool;
  int cramped = worst;
  int roomiest = worst;
  for (int start = 0; start < static_cast<int>(slots_.size()); ++start) {
    if (slots_[start].pool != pool) continue;
    if (roomOf(start) < roomOf(cramped) && !slots_[start].pinned) cramped = start;
    if (roomOf(start) > roomOf(roomiest)) roomiest = start;
  }
  if (roomOf(roomiest) - roomOf(cramped) > kJumpSpread * goals_.roomSpread * mean_.room) {
    takeTurn(cramped, 0, slots_[roomiest].tile);
  } else {
    takeTurn(worst, 0, slots_[worst].tile);
  }
}

void StartSearch::takeTurn(int start, double heat, TileId towards) {
  Slot& slot = slots_[start];
  const bool mustLeave = towards.valid();
  if (slot.pinned) return;
  const bool sharesLand = !alone(slot);
  double bestRoomCost = sharesLand ? poolCost(slot.pool, territories_.estates()) : 0;
  if (sharesLand) territories_.release(start, symmetry_.orbit(slot.tile));
  const auto walkFrom = [&](TileId tile) {
    return sharesLand ? territories_.stepsToClaim(tile) : kUnreached;
  };
  double bestCost = siteCost(slot, slot.tile) + crowdingCost(start, slot.tile) +
                    slot.urgency * walkCost(walkFrom(slot.tile)) + bestRoomCost + heat * random_.unit();
  const bool anywhere = !sharesLand || (bestCost >= kBreachCost && random_.chance(0.5));
  if (mustLeave) bestCost += kBreachCost / 2;
  const auto hopeless = [&](double cost) { return cost + (1 - kHopedGain) * bestRoomCost >= bestCost; };

  std::array<TileId, kTrialsPerTurn> tried;
  int trials = 0;
  TileId best = slot.tile;
  for (int sample = 0; sample < kSamplesPerTurn && trials < kTrialsPerTurn; ++sample) {
    const TileId tile = propose(slot.pool, anywhere ? TileId() : mustLeave ? towards : slot.tile, mustLeave);
    if (!tile.valid() || tile == slot.tile || sites_.at[tile].pool != slot.pool) continue;
    if (mustLeave && grid_.distance(tile, slot.tile) < spacing_ / 3) continue;
    double cost = siteCost(slot, tile) + slot.urgency * walkCost(walkFrom(tile));
    if (hopeless(cost) || std::find(tried.begin(), tried.end(), tile) != tried.end()) continue;
    cost += crowdingCost(start, tile);
    if (hopeless(cost)) continue;
    double roomsCost = 0;
    if (sharesLand) {
      tried[trials++] = tile;
      roomsCost = poolCost(slot.pool, territories_.estatesIf(start, symmetry_.orbit(tile)));
    }
    if (cost + roomsCost >= bestCost) continue;
    best = tile;
    bestCost = cost + roomsCost;
    bestRoomCost = roomsCost;
  }
  slot.tile = best;
  slot.walk = walkFrom(best);
  if (sharesLand) territories_.claim(start, symmetry_.orbit(best));
}

/// A tile around `near`, which may be no site at all; or any site of the pool.
TileId StartSearch::propose(int pool, TileId near, bool widely) {
  if (!near.valid() || random_.chance(kFarSampleShare)) return random_.pick(sites_.pools[pool].sites);
  const int radius = 1 + static_cast<int>((widely ? 1 : square(random_.unit())) * kLongestMove * spacing_);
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

}  // namespace mapgen
