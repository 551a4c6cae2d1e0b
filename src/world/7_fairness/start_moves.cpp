#include "world/7_fairness/start_moves.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

#include "core/ranges.hpp"
#include "fairness/annealing.hpp"

namespace mapgen::world {
namespace {

// Their moves are for each start that moves.
constexpr Cooling kStartCooling{.hottest = 3, .coolest = 0.5, .levels = 25, .movesPerLevel = 2};
constexpr Cooling kLastCooling{.hottest = 0.6, .coolest = 0.05, .levels = 25, .movesPerLevel = 3};
constexpr Cooling kNeighbourhoodCooling{.hottest = 1.5, .coolest = 0.3, .levels = 16, .movesPerLevel = 3};
constexpr Reweighting kStartReweighting{.growth = 1.8, .decay = 0.9};
/// One edit often mends several misses, so a start may have this many for each edit of its budget.
constexpr double kMissesPerEdit = 1.4;
/// What a start's faults count when a neighbourhood is chosen, beside the units of a miss.
constexpr double kFaultOfAnyMiss = 0.1;
constexpr double kFaultOfOverrun = 0.02;

/// Four of the local terms, as they bear on the start in hand.
struct LocalBands {
  FloatLanes low{};
  FloatLanes high{};
  FloatLanes perUnit{};
  FloatLanes weight{};
  FloatLanes editsBelow{};  ///< for a miss of one unit
  FloatLanes editsAbove{};
};

/// The state of `anneal` while starts move. A move puts one start, with its images, on the best of a few
/// tiles.
class StartMover {
 public:
  StartMover(const StartContext& context, Survey& survey, const Seating& seating, std::vector<Term> terms,
             StartFigures& starts, const MovePlan& plan, Stream stream)
      : context_(context),
        survey_(survey),
        seating_(seating),
        starts_(starts),
        plan_(plan),
        random_(stream),
        roomWidth_(starts.roomWidth()),
        objective_(termsForMoves(std::move(terms), survey, starts, plan), seating.teams, starts.figures()) {
    for (int index = 0; index < objective_.termCount(); ++index) {
      const Term& term = objective_.term(index);
      if (survey.isLocal(term)) {
        ++localTerms_;
      } else {
        const auto isDistance = [](FigureId id) { return id < figure::kLand; };
        (std::ranges::all_of(term.formula.inputs, isDistance) ? distanceTerms_ : heldTerms_).push_back(index);
      }
      if (term.mendable) editTerms_.push_back(index);
    }
    fitEditBands();
    review();
    first_ = best_;
  }

  MovedStarts run() {
    Cooling cooling = plan_.isLast ? kLastCooling : kStartCooling;
    int movers = seatCount() / context_.frame.symmetry.order();
    if (plan_.neighbourhood) {
      cooling = kNeighbourhoodCooling;
      cooling.hottest *= plan_.heat;
      movers = static_cast<int>(plan_.neighbourhood->size());
    }
    cooling.movesPerLevel *= movers;
    if (movers > 0 && std::ranges::count(plan_.pinned, 0) > 0) anneal(*this, cooling, random_);
    if (moves_ > 0) starts_.moveTo(best_.starts);
    best_.moves = moves_;
    return best_;
  }

  void beginLevel(double temperature) {
    constexpr double kGrowthOfOverrun = 1.4;
    temperature_ = temperature;
    if (moves_ == 0) return;
    for (int index = 0; index < objective_.termCount(); ++index) {
      const Term& term = objective_.term(index);
      if (!term.mendable && (!plan_.isLast || term.emphasis > 1))
        objective_.reweigh(index, kStartReweighting);
    }
    for (int seat = 0; seat < seatCount() && !plan_.isLast; ++seat)
      overrunWeights_[seat] *= hasFailed(seat) || overrunOf(seat, editsFor(seat)) > 0 ? kGrowthOfOverrun : 1;
    if (plan_.neighbourhood) starts_.refresh();
    // Forgetting the places so far passes a stubborn miss on to a neighbour, who may be able to mend it.
    const bool isStubborn = first_.miss > 0 || (!plan_.failures.empty() && plan_.heat > 1);
    if (plan_.neighbourhood && isStubborn && ++level_ == kNeighbourhoodCooling.levels / 2) best_ = {};
    fitEditBands();
    review();
  }

  bool isDone() const {
    constexpr int kLeastMovesInNeighbourhood = 30;
    if (plan_.neighbourhood) {
      const bool isBetter =
          best_.miss <= first_.miss - 1 ||
          (best_.drawback < first_.drawback && best_.drawback <= std::max(first_.drawback - 1, 0.0));
      return isBetter && moves_ >= kLeastMovesInNeighbourhood;
    }
    return best_.miss == 0 && (best_.drawback == 0 || plan_.leastMoves == 0) && moves_ >= plan_.leastMoves;
  }

  std::optional<double> tryMove() {
    // The tiles that are drawn for one move, and those for which the territories are worked out.
    constexpr int kDraws = 40;
    constexpr int kTries = 8;
    constexpr double kShareBeyondHelp = 0.6;
    ++moves_;
    seat_ = pickSeat();
    if (plan_.pinned[seat_] != 0) return std::nullopt;
    starts_.pickUp(seating_.images[seat_]);
    gatherLocalBands();
    const double heldBefore = costOf(heldTerms_, starts_.affected());
    const double sharedBefore = costOf(distanceTerms_, starts_.affected()) + heldBefore;
    const std::span<const int> own = seating_.images[seat_];
    // A move can mend the start's own misses, and some of the others'.
    const double leastShared =
        (sharedBefore - costOf(distanceTerms_, own) - costOf(heldTerms_, own)) * kShareBeyondHelp;
    const double before = localCost(startOf(seat_)) + sharedBefore;
    double least = before + 2 * temperature_;
    chosen_ = TileId();
    for (int draw = 0, tries = 0; draw < kDraws && tries < kTries; ++draw) {
      const TileId tile = pickTile();
      if (!tile.valid() || std::exchange(lastDrawn_[tile], moves_) == moves_) continue;
      double cost = localCost(tile);
      if (cost + leastShared >= least) continue;
      starts_.tryDistances(tile);
      cost += costOf(distanceTerms_, starts_.affected(), least - cost);
      if (cost >= least) continue;
      ++tries;
      starts_.tryTerritories();
      cost += costOf(heldTerms_, starts_.affected(), least - cost);
      if (cost >= least) continue;
      least = cost;
      chosen_ = tile;
    }
    if (chosen_.valid()) return least - before;
    undo();
    return std::nullopt;
  }

  void keep() {
    // A review takes as long as the players are many.
    constexpr int kSeatsPerReview = 8;
    starts_.putDown(chosen_);
    if (++unreviewed_ * kSeatsPerReview > seatCount() - kSeatsPerReview || plan_.neighbourhood) review();
  }

  void undo() { starts_.putDown(startOf(seat_)); }

 private:
  int seatCount() const { return static_cast<int>(seating_.teams.size()); }
  TileId startOf(int seat) const { return starts_.starts()[seat]; }

  void fitEditBands() {
    for (const int index : editTerms_) objective_.fitBand(index);
  }

  bool hasFailed(int seat) const {
    return !hasSucceeded(seat, startOf(seat)) && survey_.surchargeOf(startOf(seat)) >= kSurcharge;
  }
  bool hasSucceeded(int seat, TileId tile) const {
    return !plan_.failures.empty() && plan_.failures[seat] == 0 && plan_.homes[seat] == tile;
  }

  /// The edits that the start will still need, roughly.
  double editsFor(int seat) const {
    double edits = 0;
    if (hasSucceeded(seat, startOf(seat))) return edits;
    for (const int index : editTerms_) {
      const Term& term = objective_.term(index);
      const double miss = objective_.miss(index, seat);
      edits += (miss > 0 ? miss * term.excessFactor : -miss) * term.editsPerUnit;
    }
    return edits;
  }

  /// A start whose edits keep failing seeks a tile that needs fewer.
  double overrunOf(int seat, double edits) const {
    const double caution = 1 + (plan_.failures.empty() ? 0 : plan_.failures[seat] / 2.0);
    return std::max(edits - kMissesPerEdit * context_.settings.editsPerStart / caution, 0.0);
  }

  double overrunCost(int seat, double edits) const {
    return overrunOf(seat, edits) > 0 ? overrunWeights_[seat] * (0.15 + 0.2 * overrunOf(seat, edits)) : 0;
  }

  /// Fits the bands, finds where the work is, and remembers the best places so far.
  void review() {
    if (std::exchange(unreviewed_, 0) > 1) starts_.refresh();
    faults_.assign(seatCount(), 0);
    double miss = 0;
    blame_.assign(seatCount(), 0);
    for (int index = 0; index < objective_.termCount(); ++index) {
      const Term& term = objective_.term(index);
      if (term.mendable || (objective_.fitBand(index) && !term.leansToAll)) continue;
      for (int seat = 0; seat < seatCount(); ++seat) {
        const int charged = objective_.chargedFor(index, seat);
        const double units = std::abs(objective_.miss(index, charged));
        blame_[seat] += objective_.costOfMiss(index, charged, units);
        if (units == 0 || term.rank == Rank::preference) continue;
        miss += (term.rank == Rank::rule ? kPriceOfBrokenRule : term.emphasis) * (1 + units);
        faults_[seat] += kFaultOfAnyMiss + units;
      }
    }
    for (int seat = 0; seat < seatCount(); ++seat) {
      const double price = survey_.priceOf(startOf(seat));
      const double surcharge = survey_.surchargeOf(startOf(seat));
      blame_[seat] += price + overrunWeights_[seat] * surcharge;
      if (plan_.pinned[seat] != 0 || price + surcharge < kPriceOfBrokenRule) continue;
      miss += kPriceOfBrokenRule;
      faults_[seat] += 1;
    }
    if (best_.starts.empty() || miss <= best_.miss) reviewEdits(miss);
  }

  /// Among places that miss as little, the best need the fewest edits and meet the most biases.
  void reviewEdits(double miss) {
    fitEditBands();
    double cost = 0;
    double drawback = 0;
    for (int seat = 0; seat < seatCount(); ++seat) {
      const double edits = editsFor(seat);
      blame_[seat] += overrunCost(seat, edits);
      const bool isTried = !plan_.failures.empty();
      double own =
          isTried ? static_cast<double>(hasFailed(seat) && plan_.pinned[seat] == 0) : overrunOf(seat, edits);
      faults_[seat] += isTried ? own : kFaultOfOverrun * own;
      drawback += own;
      cost += isTried ? overrunOf(seat, edits) : 0;
      cost += priceOf(seat, startOf(seat));
      for (int index = 0; index < objective_.termCount(); ++index) {
        const Term& term = objective_.term(index);
        const double units = std::abs(objective_.miss(index, seat));
        cost += term.emphasis * units;
        if (term.mendable && edits > 0) blame_[seat] += objective_.costOfMiss(index, seat, units);
        if (units == 0 || term.mendable || plan_.biasEmphasis < 1 || term.name != "bias") continue;
        drawback += units;
        faults_[seat] += units;
      }
    }
    if (!best_.starts.empty() &&
        std::tuple(miss, drawback, cost) >= std::tuple(best_.miss, best_.drawback, bestCost_))
      return;
    best_ = {starts_.starts(), drawback, miss, faults_};
    bestCost_ = cost;
  }

  /// A start that fares badly, or one nearby, which may have to make way.
  int pickSeat() {
    constexpr double kShareAtRandom = 0.4;
    constexpr double kShareOfNeighbours = 0.35;
    constexpr int kNearest = 4;
    if (plan_.neighbourhood) {
      const std::vector<int>& seats = *plan_.neighbourhood;
      if (random_.chance(kShareAtRandom + kShareOfNeighbours / 2)) return random_.pick(seats);
      const std::vector<double> blame = transformed(seats, [&](int seat) { return blame_[seat]; });
      return seats[std::max(random_.weighted(blame), 0)];
    }
    const int seat = random_.chance(kShareAtRandom * std::min(8.0 / seatCount(), 1.0))
                         ? random_.below(seatCount())
                         : std::max(random_.weighted(blame_), 0);
    if (plan_.pinned[seat] == 0 && !random_.chance(kShareOfNeighbours)) return seat;
    const std::span<const int> neighbours = starts_.neighboursOf(seat);
    if (neighbours.empty()) return random_.below(seatCount());
    return neighbours[random_.below(std::min(static_cast<int>(neighbours.size()), kNearest))];
  }

  /// Mostly a tile close by. None if the tile that was drawn cannot hold the start in hand.
  TileId pickTile() {
    constexpr double kShareOfJumps = 0.08;
    constexpr double kNearRadius = 5;
    const Grid& grid = context_.grid();
    const TileId now = startOf(seat_);
    const TileId home = plan_.homes[seat_];
    TileId tile;
    if (!random_.chance(kShareOfJumps)) {
      const Coord at = grid.coord(chosen_.valid() && random_.chance(0.5) ? chosen_ : now);
      const double radius = 1.5 + 0.7 * square(random_.unit()) * roomWidth_;
      const int x = at.x + roundToInt(random_.uniform(-radius, radius));
      tile = grid.at({x, at.y + roundToInt(random_.uniform(-radius, radius))});
      // Far draws keep to the samples, so that on a large map few tiles have to be surveyed.
      if (tile.valid() && radius > kNearRadius) tile = survey_.walks().nearestSample(tile);
    } else if (home.valid() && home != now && random_.chance(0.5)) {
      tile = home;
    } else {
      tile = survey_.walks().nearestSample(random_.pick(seating_.tilesOfLand[seating_.landOf[now]]));
      // In a crowd, only the neighbours' figures follow a move.
      if (grid.distance(tile, now) > 3 * roomWidth_) return {};
    }
    const bool fits = tile.valid() && seating_.landOf[tile] == seating_.landOf[now] &&
                      survey_.canHoldStart(tile) && std::ranges::count(starts_.starts(), tile) == 0;
    return fits ? tile : TileId();
  }

  double priceOf(int seat, TileId tile) {
    const bool isAway = plan_.homes[seat].valid() && plan_.homes[seat] != tile;
    return survey_.priceOf(tile) + overrunWeights_[seat] * survey_.surchargeOf(tile) +
           (isAway ? plan_.priceOfLeaving : 0);
  }

  /// It stops adding once the cost is over `enough`.
  double costOf(const std::vector<int>& terms, std::span<const int> seats,
                double enough = std::numeric_limits<double>::infinity()) const {
    double cost = 0;
    for (const int term : terms) {
      if (cost > enough + kNegligibleMiss) break;
      if (objective_.term(term).among == Among::starts) {
        for (const int seat : seats) cost += objective_.cost(term, seat);
      } else {
        for (int seat = 0; seat < seatCount(); ++seat) cost += objective_.cost(term, seat);
      }
    }
    return cost;
  }

  void gatherLocalBands() {
    bands_.assign((localTerms_ + 3) / 4, {});
    for (int index = 0; index < localTerms_; ++index) {
      const Term& term = objective_.term(index);
      const Objective::Band& band = objective_.band(index);
      LocalBands& lanes = bands_[index / 4];
      const int lane = index % 4;
      lanes.low[lane] = static_cast<float>(band.low);
      lanes.high[lane] = static_cast<float>(band.high);
      lanes.perUnit[lane] = static_cast<float>(band.perUnit);
      for (const int seat : seating_.images[seat_])
        lanes.weight[lane] +=
            static_cast<float>(term.excused[seat] != 0 ? 0 : objective_.weight(index, seat));
      if (!term.mendable || term.excused[seat_] != 0) continue;
      lanes.editsBelow[lane] = static_cast<float>(term.editsPerUnit);
      lanes.editsAbove[lane] = static_cast<float>(term.editsPerUnit * term.excessFactor);
    }
  }

  /// Of the starts in hand, if they stood on the tile and its images.
  double localCost(TileId tile) {
    const std::span<const FloatLanes> figures = survey_.termsAt(tile);
    FloatLanes costs{};
    FloatLanes edits{};
    for (std::size_t index = 0; index < bands_.size(); ++index) {
      const LocalBands& band = bands_[index];
      const FloatLanes figure = figures[index];
      const FloatLanes below = figure < band.low ? band.low - figure : FloatLanes{};
      const FloatLanes units = (figure > band.high ? figure - band.high : below) * band.perUnit;
      costs += band.weight * costOfUnits<float>(units);
      edits += (figure > band.high ? band.editsAbove : band.editsBelow) * units;
    }
    const auto sumOf = [](FloatLanes lanes) { return lanes[0] + lanes[1] + lanes[2] + lanes[3]; };
    const auto copies = static_cast<double>(seating_.images[seat_].size());
    return sumOf(costs) + copies * (priceOf(seat_, tile) +
                                    (hasSucceeded(seat_, tile) ? 0 : overrunCost(seat_, sumOf(edits))));
  }

  const StartContext& context_;
  Survey& survey_;
  const Seating& seating_;
  StartFigures& starts_;
  const MovePlan& plan_;
  Random random_;
  double roomWidth_;
  Objective objective_;
  int localTerms_ = 0;  ///< the first of the objective's
  std::vector<int> distanceTerms_;
  std::vector<int> heldTerms_;
  std::vector<int> editTerms_;  ///< the local ones that edits can mend
  std::vector<double> overrunWeights_ = std::vector<double>(seatCount(), 1);
  PerTile<int> lastDrawn_{context_.grid().tileCount()};  ///< the move in which each tile was last weighed
  double temperature_ = 0;

  int level_ = 0;
  int moves_ = 0;
  int unreviewed_ = 0;
  std::vector<double> blame_;  ///< by seat
  std::vector<double> faults_;
  MovedStarts first_;
  MovedStarts best_;
  double bestCost_ = 0;

  // The move in hand.
  int seat_ = 0;
  std::vector<LocalBands> bands_;
  TileId chosen_;
};

}  // namespace

MovedStarts moveStarts(const StartContext& context, Survey& survey, const Seating& seating,
                       std::vector<Term> terms, StartFigures& starts, const MovePlan& plan, Stream stream) {
  return StartMover(context, survey, seating, std::move(terms), starts, plan, stream).run();
}

}  // namespace mapgen::world
