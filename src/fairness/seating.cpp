#include "fairness/seating.hpp"

#include <algorithm>
#include <numeric>

#include "core/math.hpp"
#include "fairness/measure.hpp"

namespace mapgen {
namespace {

constexpr int kSwapsPerSeat = 60;
constexpr double kTeamDistanceCost = 10;

/// Seats and places are matched in rings of `ring` each, which the symmetry carries into each other.
class Seating {
 public:
  Seating(const Grid& grid, int symmetryOrder, std::span<const StartPlace> places, const Teams& teams)
      : places_(places), teams_(teams), count_(static_cast<int>(places.size())), order_(symmetryOrder) {
    const bool equalTeams =
        !teams.sizes.empty() && std::count(teams.sizes.begin(), teams.sizes.end(), teams.sizes[0]) ==
                                    static_cast<std::ptrdiff_t>(teams.sizes.size());
    if (equalTeams) ring_ = std::gcd(symmetryOrder, static_cast<int>(teams.sizes.size()));
    for (int seat = 0; seat < count_; ++seat) teamOf_.push_back(teams.teamOf(seat));
    if (!teams.sizes.empty()) measureGaps(grid);
  }

  struct Match {
    int placeRing = 0;
    int turn = 0;
  };

  int ring() const { return ring_; }

  std::vector<int> placesOfSeats(const std::vector<Match>& matches) const {
    const int teamSize = ring_ > 1 ? teams_.sizes[0] : 1;
    const int stride = order_ / ring_;
    std::vector<int> result(count_);
    for (int index = 0; index < static_cast<int>(matches.size()); ++index) {
      const Match& match = matches[index];
      const int firstSeat = index / teamSize * teamSize * ring_ + index % teamSize;
      const int firstPlace = match.placeRing / stride * order_ + match.placeRing % stride;
      for (int member = 0; member < ring_; ++member)
        result[firstSeat + member * teamSize] = firstPlace + (member + match.turn) % ring_ * stride;
    }
    return result;
  }

  double cost(const std::vector<int>& placeOf) const {
    double result = teams_.sizes.empty() ? 0 : teamCost(placeOf);
    for (int seat = 0; seat < count_; ++seat) {
      if (const std::vector<double>& misfit = places_[placeOf[seat]].misfit; !misfit.empty())
        result += misfit[seat];
    }
    return result;
  }

 private:
  /// The steps between places, in units of their mean. The sea counts as one more.
  void measureGaps(const Grid& grid) {
    // More than two seas, so that a swap across the ocean pays even where it parts two neighbours.
    constexpr int kDeepOcean = 4;
    for (const StartPlace& from : places_) {
      for (const StartPlace& to : places_) gaps_.push_back(grid.distance(from.tile, to.tile));
    }
    const double mean = std::max(meanOf(gaps_), 1.0);
    for (int pair = 0; pair < count_ * count_; ++pair) {
      const StartPlace& from = places_[pair / count_];
      const StartPlace& to = places_[pair % count_];
      const int crossing = from.landmass == to.landmass ? 0 : from.region == to.region ? 1 : kDeepOcean;
      gaps_[pair] = gaps_[pair] / mean + crossing;
    }
  }

  double teamCost(const std::vector<int>& placeOf) const {
    std::vector<double> rooms(teams_.sizes.size());
    double distanceCost = 0;
    for (int seat = 0; seat < count_; ++seat) {
      const int team = teamOf_[seat];
      rooms[team] += places_[placeOf[seat]].room / teams_.sizes[team];
      for (int mate = seat + 1; mate < count_ && teamOf_[mate] == team; ++mate) {
        const double gap = gaps_[placeOf[seat] * count_ + placeOf[mate]];
        const double cost = teams_.teammates == Teammates::together ? gap : 1 / (gap + 0.25);
        distanceCost += cost / (teams_.sizes[team] - 1);
      }
    }
    const double imbalance = spreadOf(rooms) / std::max(teams_.roomSpread, 0.001);
    return kTeamDistanceCost * distanceCost + square(imbalance) / 2;
  }

  std::span<const StartPlace> places_;
  const Teams& teams_;
  int count_;
  int order_;
  int ring_ = 1;
  std::vector<int> teamOf_;
  std::vector<double> gaps_;
};

}  // namespace

int Teams::teamOf(int seat) const {
  int firstOfNext = 0;
  for (int team = 0; team < static_cast<int>(sizes.size()); ++team) {
    firstOfNext += sizes[team];
    if (seat < firstOfNext) return team;
  }
  return seat;
}

std::vector<int> seatPlayers(const Grid& grid, int symmetryOrder, std::span<const StartPlace> places,
                             const Teams& teams, Stream stream) {
  const Seating seating(grid, symmetryOrder, places, teams);
  Random random(stream);
  const int rings = static_cast<int>(places.size()) / seating.ring();
  std::vector<Seating::Match> matches(rings);
  for (int index = 0; index < rings; ++index) matches[index] = {index, random.below(seating.ring())};
  random.shuffle(matches);
  for (int place = 0; place < static_cast<int>(places.size()); ++place) {
    if (places[place].pinnedSeat < 0) continue;
    const auto holder = std::find_if(matches.begin(), matches.end(),
                                     [&](const Seating::Match& match) { return match.placeRing == place; });
    std::swap(*holder, matches[places[place].pinnedSeat]);
  }
  std::vector<int> best = seating.placesOfSeats(matches);
  if (teams.sizes.empty() && places[0].misfit.empty()) return best;

  double cost = seating.cost(best);
  double bestCost = cost;
  const int swaps = kSwapsPerSeat * static_cast<int>(places.size());
  for (int swap = 0; swap < swaps; ++swap) {
    std::vector<Seating::Match> trial = matches;
    Seating::Match& changed = random.pick(trial);
    Seating::Match& other = random.pick(trial);
    if (places[changed.placeRing].pinnedSeat >= 0 || places[other.placeRing].pinnedSeat >= 0) continue;
    std::swap(changed, other);
    changed.turn = random.below(seating.ring());
    std::vector<int> placeOf = seating.placesOfSeats(trial);
    const double trialCost = seating.cost(placeOf);
    // Early on it accepts a little worse, to get out of arrangements that no single swap improves.
    if (trialCost > cost + 4 * random.unit() * square(1 - 1.0 * swap / swaps)) continue;
    matches = std::move(trial);
    cost = trialCost;
    if (cost >= bestCost - 1e-9) continue;
    best = std::move(placeOf);
    bestCost = cost;
  }
  return best;
}

}  // namespace mapgen
