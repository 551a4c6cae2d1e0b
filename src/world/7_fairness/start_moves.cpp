#include "world/7_fairness/start_moves.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "fairness/annealing.hpp"

namespace mapgen::world {
namespace {

constexpr Cooling kStartCooling{.hottest = 3, .coolest = 0.5, .levels = 20};
constexpr Cooling kLastCooling{.hottest = 0.6, .coolest = 0.05, .levels = 16};
constexpr int kMovesPerSeatAndLevel = 5;
constexpr Reweighting kStartReweighting{.growth = 1.5, .decay = 0.85};
/// What one edit that a start will need costs, beside a miss of one unit that no edit can mend.
constexpr double kEmphasisOfEdits = 0.03;
constexpr double kEmphasisOfRules = 4;
/// One edit often mends several misses, so a start may have this many for each edit of its budget.
constexpr double kMissesPerEdit = 1.4;

bool isHeldSum(const FigureTable& sums, FigureId id) {
  return id >= figure::kFirstSum && sums[id].scope == Scope::held;
}

std::vector<FigureId> heldSumsOf(const FigureTable& sums, std::span<const Term> terms) {
  std::vector<FigureId> held{sums.room};
  for (const Term& term : terms) {
    for (const FigureId id : term.formula.inputs) {
      if (!term.mendable && isHeldSum(sums, id) && std::ranges::count(held, id) == 0) held.push_back(id);
    }
  }
  return held;
}

/// The state of `anneal` while starts move. A move lifts one start with its images, and puts it on the best
/// of a few tiles.
class StartMover {
 public:
  StartMover(const Draft& draft, Survey& survey, const Seating& seating, std::vector<Term> terms,
             TerritoryTracker& territories, const MovePlan& plan, Stream stream)
      : context_(draft.context()),
        grid_(context_.grid()),
        survey_(survey),
        seating_(seating),
        territories_(territories),
        plan_(plan),
        random_(stream),
        starts_(draft.starts()),
        held_(heldSumsOf(context_.settings.figures, terms)),
        figures_(starts_.size(), Figures(context_.settings.figures.count())),
        others_(starts_.size()),
        objective_(termsForMoves(std::move(terms)), seating.teams, figures_) {
    for (int seat = 0; seat < seatCount(); ++seat) survey_.write(starts_[seat], figures_[seat]);
    listOthers();
    writeOthers({});
    writeHeld(territories_.totals());
    for (int index = 0; index < objective_.termCount(); ++index) prepareTerm(index);
    review();
  }

  MovedStarts run() {
    Cooling cooling = plan_.isLast ? kLastCooling : kStartCooling;
    cooling.movesPerLevel = kMovesPerSeatAndLevel * seatCount() / context_.frame.symmetry.order();
    if (std::ranges::count(plan_.pinned, 0) > 0) anneal(*this, cooling, random_);
    if (best_.starts != starts_) {
      for (int seat = 0; seat < seatCount(); ++seat) {
        if (best_.starts[seat] == starts_[seat]) continue;
        territories_.lift(seat);
        territories_.place(seat, best_.starts[seat]);
      }
    }
    return best_;
  }

  void beginLevel(double temperature) {
    constexpr double kGrowthOfOverrun = 1.15;
    temperature_ = temperature;
    if (moves_ == 0 || plan_.isLast) return;
    for (int index = 0; index < objective_.termCount(); ++index) {
      if (!objective_.term(index).mendable) objective_.reweigh(index, kStartReweighting);
    }
    for (int seat = 0; seat < seatCount(); ++seat)
      overrunWeights_[seat] *= overrunOf(editsFor(seat)) > 0 ? kGrowthOfOverrun : 1;
    review();
  }

  bool isDone() const {
    return best_.miss == 0 && (best_.drawback == 0 || plan_.leastMoves == 0) && moves_ >= plan_.leastMoves;
  }

  std::optional<double> tryMove() {
    // The tiles that are drawn for one move, and those for which the territories are worked out.
    constexpr int kDraws = 40;
    constexpr int kFloods = 6;
    constexpr double kShareBeyondHelp = 0.6;
    ++moves_;
    const int seat = pickSeat();
    if (plan_.pinned[seat] != 0) return std::nullopt;
    moving_ = seating_.images[seat];
    const double localBefore = localCost(starts_[seat]);
    const double sharedBefore = costOf(otherTerms_) + costOf(heldTerms_);
    double ownShare = 0;
    for (const std::vector<int>* terms : {&otherTerms_, &heldTerms_}) {
      for (const int term : *terms) ownShare += objective_.cost(term, objective_.chargedFor(term, seat));
    }
    // A move can mend the start's own misses, and some of the others'.
    const double leastShared = (sharedBefore - ownShare) * kShareBeyondHelp;
    const double before = localBefore + sharedBefore;
    double least = before + 2 * temperature_;
    chosen_ = TileId();
    int floods = 0;
    bool isLifted = false;
    for (int draw = 0; draw < kDraws && floods < kFloods; ++draw) {
      const TileId tile = pickTile(seat);
      if (!tile.valid() || std::exchange(lastDrawn_[tile], moves_) == moves_) continue;
      double cost = localCost(tile);
      if (cost + leastShared >= least) continue;
      if (!std::exchange(isLifted, true)) {
        for (const int image : moving_) territories_.lift(image);
        listOthers();
      }
      cost += otherCost(tile);
      if (cost >= least) continue;
      ++floods;
      writeHeld(territories_.totalsIf(moving_, images_));
      cost += costOf(heldTerms_);
      if (cost >= least) continue;
      least = cost;
      chosen_ = tile;
    }
    if (chosen_.valid()) return least - before;
    if (isLifted) undo();
    return std::nullopt;
  }

  void keep() {
    for (std::size_t copy = 0; copy < moving_.size(); ++copy)
      starts_[moving_[copy]] = context_.frame.symmetry.image(chosen_, static_cast<int>(copy));
    undo();
    review();
  }

  /// Puts the lifted starts down where starts_ says.
  void undo() {
    for (const int seat : moving_) {
      territories_.place(seat, starts_[seat]);
      survey_.write(starts_[seat], figures_[seat]);
    }
    std::vector<TileId> tiles;
    tiles.reserve(moving_.size());
    for (const int seat : moving_) tiles.push_back(starts_[seat]);
    writeOthers(tiles);
    writeHeld(territories_.totals());
    moving_.clear();
  }

 private:
  int seatCount() const { return static_cast<int>(starts_.size()); }
  bool isMoving(int seat) const { return std::ranges::count(moving_, seat) > 0; }

  /// Leaves out what only edits decide, and adds that starts keep apart.
  std::vector<Term> termsForMoves(std::vector<Term> terms) const {
    constexpr double kLeastShareOfEvenSpacing = 0.85;
    std::erase_if(terms, [&](const Term& term) {
      const bool isLocal =
          std::ranges::all_of(term.formula.inputs, [&](FigureId id) { return survey_.isLocal(id); });
      return term.mendable && (!isLocal || term.among != Among::starts);
    });
    const double spacing = kLeastShareOfEvenSpacing * std::sqrt(meanRoom());
    terms.push_back({"spacing", {{figure::kDistance}}, Summary::least, spacing, Rank::preference});
    terms.back().unit = spacing / 4;
    terms.back().emphasis = plan_.spacingEmphasis;
    return terms;
  }

  double meanRoom() const {
    double total = 0;
    for (int seat = 0; seat < seatCount(); ++seat) total += territories_.totals()[seat * held_.size()];
    return std::max(total / seatCount(), 1.0);
  }

  void prepareTerm(int index) {
    Term& term = objective_.term(index);
    const FigureId input = term.formula.inputs.front();
    (survey_.isLocal(input) && term.among == Among::starts ? localTerms_
     : input < figure::kLand                               ? otherTerms_
                                                           : heldTerms_)
        .push_back(index);
    if (term.mendableAtNeed && (term.summary == Summary::spread || term.summary == Summary::gap))
      term.goal *= plan_.leniency;
    if (plan_.isLast && input == context_.settings.figures.room) term.emphasis = kEmphasisOfRules;
    if (term.rank == Rank::rule)
      term.emphasis = plan_.isLast && !term.mendable ? kPriceOfBrokenRule : kEmphasisOfRules;
    if (term.name == "bias") {
      term.emphasis = plan_.biasEmphasis;
    } else if (term.mendable) {
      term.emphasis *= kEmphasisOfEdits;
    }
    if (term.mendable) editTerms_.push_back(index);
    if (!term.mendable) term.unit = unitOf(term, figures_);
    if (!term.mendable && term.summary == Summary::gap && term.goal == 0 && survey_.isLocal(input))
      chooseSide(term);
  }

  /// Turns "all or none" into "all" or "none", since single moves cannot lead from one to the other.
  void chooseSide(Term& term) {
    int lead = 0;
    for (int seat = 0; seat < seatCount(); ++seat) {
      const double figure = term.formula.of(figures_[seat]);
      if (figure != 0 && figure != 1) return;
      if (term.excused[seat] == 0)
        lead += (figure == 1 ? 1 : -1) * (plan_.pinned[seat] != 0 ? seatCount()
                                          : plan_.followsMinority ? -1
                                                                  : 1);
    }
    for (int index = 0; index < objective_.termCount(); ++index) {
      const Term& other = objective_.term(index);
      if (&other == &term || other.formula.inputs != term.formula.inputs) continue;
      if (other.summary == Summary::least && other.goal > 0) lead = 1;
      if (other.summary == Summary::most && other.goal < 1) lead = -1;
    }
    term.summary = lead > 0 ? Summary::least : Summary::most;
    term.goal = lead > 0 ? 1 : 0;
    term.unit = 0.5;
  }

  /// The edits that the start will need, roughly.
  double editsFor(int seat) const {
    double edits = 0;
    for (const int index : editTerms_)
      edits += std::abs(objective_.miss(index, seat)) * objective_.term(index).scarcity;
    return edits;
  }

  double overrunOf(double edits) const {
    return std::max(edits - kMissesPerEdit * context_.settings.editsPerStart, 0.0);
  }

  double overrunCost(int seat, double edits) const {
    return overrunOf(edits) > 0 ? overrunWeights_[seat] * (0.15 + 0.2 * overrunOf(edits)) : 0;
  }

  /// Fits the bands, finds where the work is, and remembers the best places so far.
  void review() {
    double miss = 0;
    double cost = 0;
    double drawback = 0;  // of edits beyond the budgets, and of biases that no edit can meet
    blame_.assign(starts_.size(), 0);
    for (int index = 0; index < objective_.termCount(); ++index) {
      const Term& term = objective_.term(index);
      const bool counts = !objective_.fitBand(index) && !term.mendable && term.rank != Rank::preference;
      for (int seat = 0; seat < seatCount(); ++seat) {
        const double units = std::abs(objective_.miss(index, objective_.chargedFor(index, seat)));
        if (units == 0) continue;
        blame_[seat] += objective_.cost(index, objective_.chargedFor(index, seat));
        cost += term.emphasis * units;
        if (term.name == "bias" && !term.mendable && plan_.biasEmphasis >= 1) drawback += units;
        if (counts) miss += (term.rank == Rank::rule ? kPriceOfBrokenRule : term.emphasis) * (1 + units);
      }
    }
    for (int seat = 0; seat < seatCount(); ++seat) {
      blame_[seat] += survey_.priceOf(starts_[seat]);
      cost += priceOf(seat, starts_[seat]);
      if (plan_.pinned[seat] == 0 && survey_.priceOf(starts_[seat]) >= kPriceOfBrokenRule)
        miss += kPriceOfBrokenRule;
      const double edits = editsFor(seat);
      blame_[seat] += overrunCost(seat, edits);
      drawback += overrunOf(edits);
    }
    if (!best_.starts.empty() &&
        std::tuple(miss, drawback, cost) >= std::tuple(best_.miss, best_.drawback, bestCost_))
      return;
    best_ = {starts_, drawback, miss};
    bestCost_ = cost;
  }

  /// A start that fares badly, or one nearby, which may have to make way.
  int pickSeat() {
    constexpr double kShareAtRandom = 0.4;
    constexpr double kShareOfNeighbours = 0.35;
    const int seat = random_.chance(kShareAtRandom * std::min(8.0 / seatCount(), 1.0))
                         ? random_.below(seatCount())
                         : std::max(random_.weighted(blame_), 0);
    if (plan_.pinned[seat] == 0 && !random_.chance(kShareOfNeighbours)) return seat;
    for (int tries = 0; tries < 4; ++tries) {
      const TileId tile = tileAround(starts_[seat], 1.3 * std::sqrt(meanRoom()));
      int holder = seat;
      if (tile.valid()) territories_.forEachHolder(tile, [&](int other) { holder = other; });
      if (holder != seat) return holder;
    }
    return random_.below(seatCount());
  }

  TileId tileAround(TileId centre, double radius) {
    const Coord at = grid_.coord(centre);
    const int x = at.x + roundToInt(random_.uniform(-radius, radius));
    return grid_.at({x, at.y + roundToInt(random_.uniform(-radius, radius))});
  }

  /// Mostly a tile close by. None if the tile that was drawn cannot hold this start.
  TileId pickTile(int seat) {
    constexpr double kShareOfJumps = 0.08;
    const TileId now = starts_[seat];
    const TileId centre = chosen_.valid() && random_.chance(0.5) ? chosen_ : now;
    TileId tile = tileAround(centre, 1.5 + square(random_.unit()) * 0.7 * std::sqrt(meanRoom()));
    if (random_.chance(kShareOfJumps)) {
      const bool goesHome = plan_.homes[seat].valid() && plan_.homes[seat] != now && random_.chance(0.5);
      tile = goesHome ? plan_.homes[seat] : random_.pick(seating_.tilesOfLand[seating_.landOf[now]]);
    }
    const bool fits = tile.valid() && tile != now && seating_.landOf[tile] == seating_.landOf[now] &&
                      survey_.canHoldStart(tile) && territories_.passable()[tile] != 0 &&
                      std::ranges::count(starts_, tile) == 0;
    return fits ? tile : TileId();
  }

  double priceOf(int seat, TileId tile) {
    const bool isAway = plan_.homes[seat].valid() && plan_.homes[seat] != tile;
    return survey_.priceOf(tile) + (isAway ? plan_.priceOfLeaving : 0);
  }

  double costOf(const std::vector<int>& terms) const {
    double cost = 0;
    for (const int term : terms) {
      for (int seat = 0; seat < seatCount(); ++seat) cost += objective_.cost(term, seat);
    }
    return cost;
  }

  /// The tile's figure in each local term.
  const double* localFiguresAt(TileId tile) {
    if (localIndex_[tile] < 0) {
      localIndex_[tile] = static_cast<std::int32_t>(localFigures_.size());
      survey_.write(tile, scratch_);
      for (const int term : localTerms_) localFigures_.push_back(objective_.term(term).formula.of(scratch_));
    }
    return localFigures_.data() + localIndex_[tile];
  }

  /// Of the moving starts, if they stood on the tile and its images.
  double localCost(TileId tile) {
    const double* figures = localFiguresAt(tile);
    double cost = priceOf(moving_.front(), tile) * static_cast<double>(moving_.size());
    for (const int seat : moving_) {
      double edits = 0;
      for (std::size_t index = 0; index < localTerms_.size(); ++index) {
        const double miss = objective_.missAt(localTerms_[index], figures[index]);
        if (miss == 0) continue;
        const Term& term = objective_.term(localTerms_[index]);
        if (term.excused[seat] != 0) continue;
        cost += objective_.costOfMiss(localTerms_[index], seat, miss);
        if (term.mendable) edits += std::abs(miss) * term.scarcity;
      }
      cost += overrunCost(seat, edits);
    }
    return cost;
  }

  double otherCost(TileId tile) {
    images_.clear();
    for (std::size_t copy = 0; copy < moving_.size(); ++copy)
      images_.push_back(context_.frame.symmetry.image(tile, static_cast<int>(copy)));
    writeOthers(images_);
    return costOf(otherTerms_);
  }

  void meet(OtherStarts& others, int seat, TileId tile, int other, TileId there, int walk) const {
    others.add(grid_.distance(tile, there), walk, seating_.teams[seat] == seating_.teams[other],
               context_.inSameZone(tile, there));
  }

  /// What each start that stays knows of the others that stay.
  void listOthers() {
    for (int seat = 0; seat < seatCount(); ++seat) {
      others_[seat] = {};
      for (int other = 0; other < seatCount() && !isMoving(seat); ++other) {
        if (other != seat && !isMoving(other))
          meet(others_[seat], seat, starts_[seat], other, starts_[other],
               territories_.steps(other, starts_[seat]));
      }
    }
  }

  /// The walk between two images of a start that has moved from starts_ to `tiles`. It is taken to change as
  /// the straight line does, and is exact once the start is put down.
  int walkBetweenImages(std::span<const TileId> tiles, std::size_t one, std::size_t other) const {
    const int walk = territories_.steps(moving_[one], starts_[moving_[other]]);
    if (walk == kUnreached) return walk;
    const int straight = grid_.distance(tiles[one], tiles[other]);
    return std::max(straight,
                    walk + straight - grid_.distance(starts_[moving_[one]], starts_[moving_[other]]));
  }

  /// Sets everyone's figures about the other starts, with the moving ones on `tiles`.
  void writeOthers(std::span<const TileId> tiles) {
    for (int seat = 0; seat < seatCount(); ++seat) {
      if (isMoving(seat)) continue;
      OtherStarts others = others_[seat];
      for (std::size_t copy = 0; copy < tiles.size(); ++copy)
        meet(others, seat, starts_[seat], moving_[copy], tiles[copy], territories_.steps(seat, tiles[copy]));
      others.write(figures_[seat]);
    }
    for (std::size_t copy = 0; copy < tiles.size(); ++copy) {
      OtherStarts others;
      for (int other = 0; other < seatCount(); ++other) {
        if (!isMoving(other))
          meet(others, moving_[copy], tiles[copy], other, starts_[other],
               territories_.steps(other, tiles[copy]));
      }
      for (std::size_t twin = 0; twin < tiles.size(); ++twin) {
        if (twin != copy)
          meet(others, moving_[copy], tiles[copy], moving_[twin], tiles[twin],
               walkBetweenImages(tiles, copy, twin));
      }
      others.write(figures_[moving_[copy]]);
    }
    markFront(figures_);
  }

  void writeHeld(std::span<const double> totals) {
    for (std::size_t seat = 0; seat < figures_.size(); ++seat) {
      for (std::size_t kind = 0; kind < held_.size(); ++kind)
        figures_[seat][held_[kind]] = totals[seat * held_.size() + kind];
    }
  }

  const StartContext& context_;
  const Grid& grid_;
  Survey& survey_;
  const Seating& seating_;
  TerritoryTracker& territories_;
  const MovePlan& plan_;
  Random random_;
  std::vector<TileId> starts_;
  std::vector<FigureId> held_;
  std::vector<Figures> figures_;
  std::vector<OtherStarts> others_;
  Objective objective_;
  std::vector<int> localTerms_;
  std::vector<int> otherTerms_;
  std::vector<int> heldTerms_;
  std::vector<int> editTerms_;  ///< the local ones that edits can mend
  std::vector<double> overrunWeights_ = std::vector<double>(starts_.size(), 1);
  PerTile<std::int32_t> localIndex_{grid_.tileCount(), -1};  ///< into localFigures_
  std::vector<double> localFigures_;
  Figures scratch_{context_.settings.figures.count()};
  PerTile<int> lastDrawn_{grid_.tileCount()};  ///< the move in which each tile was last weighed
  double temperature_ = 0;

  int moves_ = 0;
  std::vector<double> blame_;  ///< by seat
  MovedStarts best_;
  double bestCost_ = 0;

  // The move in hand.
  std::vector<int> moving_;
  std::vector<TileId> images_;
  TileId chosen_;
};

}  // namespace

std::unique_ptr<TerritoryTracker> trackTerritories(const Draft& draft, std::span<const Term> terms) {
  const FigureTable& sums = draft.context().settings.figures;
  const std::vector<FigureId> held = heldSumsOf(sums, terms);
  PerTile<Flag> passable(draft.contents().size());
  std::vector<float> amounts;
  amounts.reserve(held.size() * passable.size());
  for (const TileId tile : passable.ids()) {
    const ContentId content = draft.contents()[tile];
    passable[tile] = static_cast<Flag>(draft.table().amount(content, sums.room));
    for (const FigureId id : held) amounts.push_back(static_cast<float>(draft.table().amount(content, id)));
  }
  const int seats = static_cast<int>(draft.starts().size());
  auto territories = std::make_unique<TerritoryTracker>(
      draft.context().grid(), std::move(passable), std::move(amounts), static_cast<int>(held.size()), seats);
  for (int seat = 0; seat < seats; ++seat) territories->place(seat, draft.starts()[seat]);
  return territories;
}

MovedStarts moveStarts(const Draft& draft, Survey& survey, const Seating& seating, std::vector<Term> terms,
                       TerritoryTracker& territories, const MovePlan& plan, Stream stream) {
  return StartMover(draft, survey, seating, std::move(terms), territories, plan, stream).run();
}

}  // namespace mapgen::world
