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
/// Starts keep this share of the even spacing between them where they can.
constexpr double kComfortableSpacing = 0.75;
constexpr double kCrowdingCost = 15;
constexpr int kAnyPool = -1;
/// The share of a goal for a spread by which one start may readily miss the mean.
constexpr double kSpreadTolerance = 0.55;
/// The same for the ratio of the walks to rivals.
constexpr double kWalkTolerance = 0.65;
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
/// No edit can change a room, so it counts for more than the rest.
constexpr double kRoomUrgency = 2;
/// A start that misses nothing moves with this share of the heat. It gets this share of its turns, unless
/// one that does lies within so many even spacings.
constexpr double kContentHeat = 0.3;
constexpr double kContentTurns = 0.1;
constexpr double kHelpingDistance = 1.5;
/// A site that costs more is worth leaving.
constexpr double kTolerableSiteCost = 5;

/// The share of each goal that the search may use up. It grows as the rounds go by.
double easeIn(int round) { return std::min(0.7 + 0.05 * round, 0.999); }

/// Gentle within the tolerance of 1 and steep beyond it, since a spread is set by the worst start.
double deviationCost(double deviation) {
  const double squared = square(deviation);
  return squared < 4 ? squared * (1 + squared) / 2 : 4.5 * squared - 8;
}

double deviationOf(const SiteFigure& figure, double common) {
  return (figure.amount - common) / (figure.amount < common ? figure.below : figure.above);
}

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

/// Each is the one that the starts lie nearest to, so that the rest give way to a start that cannot.
void StartSearch::aimAtCommonFigures() {
  constexpr int kChoices = 12;
  commonFigures_.clear();
  for (std::size_t figure = 0; figure < sites_.figures.size(); ++figure) {
    std::vector<double> amounts;
    amounts.reserve(slots_.size());
    for (const Slot& slot : slots_) amounts.push_back(sites_.figures[figure][slot.tile].amount);
    const auto [least, most] = std::minmax_element(amounts.begin(), amounts.end());
    std::pair best{std::numeric_limits<double>::infinity(), 0.0};
    for (int choice = 0; choice <= kChoices; ++choice) {
      const double common = mix(*least, *most, 1.0 * choice / kChoices);
      double cost = 0;
      for (const Slot& slot : slots_)
        cost += (slot.pinned ? 4 : 1) * deviationCost(deviationOf(sites_.figures[figure][slot.tile], common));
      best = std::min(best, {cost, common});
    }
    commonFigures_.push_back(best.second);
  }
}

void StartSearch::measureWalks() {
  if (!goals_.rivalRatio) return;
  std::vector<int> walks = territories_.walksToOthers();
  for (std::size_t start = 0; start < slots_.size(); ++start) slots_[start].walk = walks[start];
  std::erase(walks, kUnreached);
  if (walks.empty()) return;
  std::sort(walks.begin(), walks.end());
  commonWalk_ = (2 * walks[walks.size() / 2] + std::sqrt(1.0 * walks.front() * walks.back())) / 3;
}

int StartSearch::worstPlaced() const {
  int worst = 0;
  double worstCost = -1;
  for (int start = 0; start < static_cast<int>(slots_.size()); ++start) {
    const Slot& slot = slots_[start];
    const double cost = siteCost(slot, slot.tile) + crowdingCost(start, slot.tile) + walkCost(slot.walk) +
                        (alone(slot) ? 0 : estateCost(estateOf(start)));
    if (cost <= worstCost || slot.pinned) continue;
    worst = start;
    worstCost = cost;
  }
  return worst;
}

double StartSearch::cost() const {
  double total = 0;
  for (int start = 0; start < static_cast<int>(slots_.size()); ++start) {
    const Slot& slot = slots_[start];
    total += siteCost(slot, slot.tile) + crowdingCost(start, slot.tile) / 2 + walkCost(slot.walk) +
             estateCost(estateOf(start));
  }
  return total;
}

/// Whether the starts of a pool, or of all pools, need no further move. The demands ease as the rounds go
/// by, down to the goals themselves.
bool StartSearch::isSettled(int pool, int round) const {
  const double ease = easeIn(round);
  const double crowding = std::min<double>(1 + square(round) / 8, kBreachCost / 2);
  Estate least{std::numeric_limits<double>::max(), std::numeric_limits<double>::max()};
  Estate most;
  double shortest = commonWalk_;
  double longest = commonWalk_;
  for (int start = 0; start < static_cast<int>(slots_.size()); ++start) {
    const Slot& slot = slots_[start];
    if (pool != kAnyPool && slot.pool != pool) continue;
    const StartSite& site = sites_.at[slot.tile];
    if (!slot.pinned && (site.cost >= kBreachCost || !isAlike(slot.tile, 1 + 0.04 * round))) return false;
    for (const Traits wish : slot.wishes) {
      if ((site.traits & wish) != wish) return false;
    }
    const Estate own = estateOf(start);
    least = {std::min(least.room, own.room), std::min(least.worth, own.worth)};
    most = {std::max(most.room, own.room), std::max(most.worth, own.worth)};
    if (slot.walk == kUnreached) continue;
    shortest = std::min<double>(shortest, slot.walk);
    longest = std::max<double>(longest, slot.walk);
  }
  const auto isWithin = [&](double Estate::* part, double spread) {
    const double range = pool == kAnyPool ? most.*part - least.*part
                                          : 2 * std::max(most.*part - mean_.*part, mean_.*part - least.*part);
    return range <= ease * spread * mean_.*part;
  };
  if (!isWithin(&Estate::room, goals_.roomSpread)) return false;
  if (goals_.worthSpread && !isWithin(&Estate::worth, *goals_.worthSpread)) return false;
  const double ratio =
      pool == kAnyPool ? longest / shortest : square(std::max(longest / commonWalk_, commonWalk_ / shortest));
  if (goals_.rivalRatio && ratio > *goals_.rivalRatio) return false;
  for (int start = 0; start < static_cast<int>(slots_.size()); ++start) {
    if ((pool == kAnyPool || slots_[start].pool == pool) &&
        crowdingCost(start, slots_[start].tile) > crowding)
      return false;
  }
  return true;
}

bool StartSearch::isAlike(TileId tile, double tolerance) const {
  for (std::size_t figure = 0; figure < commonFigures_.size(); ++figure) {
    if (std::abs(deviationOf(sites_.figures[figure][tile], commonFigures_[figure])) > tolerance) return false;
  }
  return true;
}

bool StartSearch::missesWalk(const Slot& slot) const {
  return goals_.rivalRatio && slot.walk != kUnreached &&
         square(std::max(slot.walk / commonWalk_, commonWalk_ / std::max(slot.walk, 1))) > *goals_.rivalRatio;
}

bool StartSearch::isTroubled(int start, int round) const {
  const Slot& slot = slots_[start];
  const auto strays = [&](double Estate::* part, double spread) {
    return std::abs(estateOf(start).*part / mean_.*part - 1) > easeIn(round) * spread / 2;
  };
  return strays(&Estate::room, goals_.roomSpread) ||
         (goals_.worthSpread && strays(&Estate::worth, *goals_.worthSpread)) || missesWalk(slot) ||
         !isAlike(slot.tile, 1 + 0.04 * round) ||
         siteCost(slot, slot.tile) + crowdingCost(start, slot.tile) > kTolerableSiteCost;
}

bool StartSearch::isNearTrouble(int start, int round) const {
  for (int other = 0; other < static_cast<int>(slots_.size()); ++other) {
    if (slots_[other].pool == slots_[start].pool &&
        grid_.distance(slots_[other].tile, slots_[start].tile) <= kHelpingDistance * spacing_ &&
        isTroubled(other, round))
      return true;
  }
  return false;
}

/// A move also changes the walks of others, which are measured only once all else is settled.
bool StartSearch::allSettled(int round) {
  if (!isSettled(kAnyPool, round)) return false;
  measureWalks();
  return isSettled(kAnyPool, round);
}

StartSearch::Estate StartSearch::estateOf(int start) const {
  const Slot& slot = slots_[start];
  return alone(slot) ? poolEstates_[slot.pool] : territories_.estates()[start];
}

double StartSearch::unlikeness(TileId tile) const {
  double cost = 0;
  for (std::size_t figure = 0; figure < commonFigures_.size(); ++figure)
    cost += deviationCost(deviationOf(sites_.figures[figure][tile], commonFigures_[figure]));
  return cost;
}

double StartSearch::siteCost(const Slot& slot, TileId tile) const {
  const StartSite& site = sites_.at[tile];
  // Capped, so that no difference in value is ever worth a hard rule.
  double cost = site.cost + std::min(slot.urgency * unlikeness(tile), kBreachCost / 100.0);
  for (const Traits wish : slot.wishes) cost += (site.traits & wish) == wish ? 0 : slot.wishCost;
  return cost;
}

double StartSearch::crowdingCost(int start, TileId tile) const {
  const double comfortable = std::max<double>(kComfortableSpacing * spacing_, goals_.leastDistance + 1);
  double cost = 0;
  const auto keepFrom = [&](TileId rival) {
    const int distance = grid_.distance(tile, rival);
    if (sites_.at[tile].zone >= 0 && sites_.at[tile].zone == sites_.at[rival].zone) cost += kBreachCost / 2;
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

double StartSearch::walkCost(int walk) const {
  if (!goals_.rivalRatio || walk == kUnreached) return 0;
  const double ratio = std::max(walk / commonWalk_, commonWalk_ / std::max(walk, 1));
  const double tolerance = std::max(kWalkTolerance * (std::sqrt(*goals_.rivalRatio) - 1), 0.02);
  return std::min(deviationCost((ratio - 1) / tolerance), kBreachCost / 100.0);
}

double StartSearch::estateCost(Estate estate) const {
  const auto costOf = [&](double Estate::* part, double spread) {
    return deviationCost((estate.*part / mean_.*part - 1) / (kSpreadTolerance * std::max(spread, 0.01)));
  };
  const double worth = goals_.worthSpread ? costOf(&Estate::worth, *goals_.worthSpread) : 0;
  return std::min(kRoomUrgency * costOf(&Estate::room, goals_.roomSpread) + worth, kBreachCost / 20.0);
}

double StartSearch::poolCost(int pool, std::span<const Estate> estates) const {
  double cost = 0;
  for (std::size_t start = 0; start < slots_.size(); ++start) {
    const Estate& pressure = slots_[start].pressure;
    if (slots_[start].pool == pool)
      cost += estateCost({estates[start].room + pressure.room, estates[start].worth + pressure.worth});
  }
  return cost;
}

}  // namespace mapgen
