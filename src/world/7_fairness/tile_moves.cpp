#include "world/7_fairness/tile_moves.hpp"

#include <algorithm>
#include <utility>

#include "core/math.hpp"
#include "core/ranges.hpp"
#include "fairness/annealing.hpp"
#include "world/7_fairness/own_luxuries.hpp"
#include "world/7_fairness/start_terms.hpp"

namespace mapgen::world {
namespace {

constexpr Cooling kEditCooling{.hottest = 0.12, .coolest = 0.04, .levels = 24};
constexpr Reweighting kEditReweighting{.growth = 1.4};
constexpr int kEditsPerSeatAndLevel = 12;
/// The moves that are drawn for one miss, of which the best is tried.
constexpr int kDraws = 4;
/// After this many levels, a preference no longer keeps the search going.
constexpr int kLevelsForPreferences = 12;
/// In this many last levels, the hard rules outweigh all goals, and the value the other goals.
constexpr int kLevelsForRules = 6;
constexpr double kPriceOfMovingSite = 0.1;
/// Capitals are made alike first, before a start on poor land has spent its edits on other goals.
constexpr double kEmphasisOfCapitals = 4;

/// The state of `anneal` while tiles change. Each move is drawn for one term that one start misses.
class TileMover {
 public:
  TileMover(Draft& draft, const Holdings& holdings, const SiteRules* sites, std::span<const int> teams,
            std::vector<Term> terms, const EditPlan& plan, Stream stream)
      : draft_(draft),
        context_(draft.context()),
        plan_(plan),
        teams_(teams),
        random_(stream),
        ledger_(draft, holdings, terms),
        proposals_(draft, ledger_, holdings, sites, plan.counts, random_),
        objective_(std::move(terms), teams, ledger_.figures()),
        termsOfSum_(context_.settings.figures.count()),
        costs_(objective_.termCount() * teams.size()),
        isListed_(costs_.size()),
        visits_(costs_.size()),
        spent_(teams.size()) {
    for (int index = 0; index < objective_.termCount(); ++index) {
      Term& term = objective_.term(index);
      term.mendable = term.mendable || term.mendableAtNeed;
      if (!term.mendable) term.unit = unitOf(term, ledger_.figures());
      if (term.mendable && isAboutCapital(term)) {
        chooseSide(term, {}, ledger_.figures(), {std::vector<Flag>(teams.size())});
        term.emphasis *= kEmphasisOfCapitals;
        capitalTerms_.push_back(index);
      }
      for (const FigureId id : term.formula.inputs) termsOfSum_[id].push_back(index);
    }
    for (const auto& [tile, change] : draft.solution().changes) {
      for (const int seat : ledger_.payers(tile)) spent_[seat] += draft.editsOn(tile, draft.current(tile));
    }
  }

  std::vector<Miss> run() {
    supplySites();
    Cooling cooling = kEditCooling;
    cooling.movesPerLevel = std::max(kEditsPerSeatAndLevel * seatCount(), roundToInt(changesNeeded() / 2)) /
                            context_.frame.symmetry.order();
    anneal(*this, cooling, random_);
    takeBackNeedlessChanges();
    std::vector<Miss> misses;
    for (int index = 0; index < objective_.termCount(); ++index) {
      const Term& term = objective_.term(index);
      for (int seat = 0; seat < seatCount() && term.mendable && term.rank != Rank::preference; ++seat) {
        if (objective_.miss(index, seat) != 0) misses.push_back({seat, term.name, term.rank});
      }
    }
    return misses;
  }

  void beginLevel(double /*temperature*/) {
    constexpr double kLastEmphasisOfRules = 200;
    constexpr double kLastEmphasisOfValue = 50;
    for (int term = 0; term < objective_.termCount() && level_ > 0; ++term) {
      objective_.reweigh(term, kEditReweighting);
      if (level_ != kEditCooling.levels - kLevelsForRules) continue;
      Term& own = objective_.term(term);
      if (own.rank == Rank::rule) own.emphasis *= kLastEmphasisOfRules;
      const bool keepsPace = plan_.isLast && contains(capitalTerms_, term);
      if (own.formula.inputs.front() == context_.settings.figures.value || keepsPace)
        own.emphasis *= kLastEmphasisOfValue;
    }
    ++level_;
    review();
  }

  bool isDone() const { return misses_.empty(); }

  std::optional<double> tryMove() {
    const int place = random_.below(static_cast<int>(misses_.size()));
    const int miss = misses_[place];
    if (costs_[miss] == 0) {
      isListed_[miss] = 0;
      misses_[place] = misses_.back();
      misses_.pop_back();
      return std::nullopt;
    }
    term_ = miss / seatCount();
    std::optional<double> least;
    for (int draw = 0; draw < kDraws; ++draw) {
      const std::optional<TileMove> move = drawFor(miss % seatCount());
      if (!move || !fitsBudgets(*move)) continue;
      const double rise = riseOf(*move);
      if (rise >= least.value_or(8 * kEditCooling.hottest) || !proposals_.isAllowed(*move)) continue;
      least = rise;
      chosen_ = *move;
    }
    return least;
  }

  void keep() { make(chosen_, objective_.term(term_).name); }
  void undo() {}

 private:
  int seatCount() const { return static_cast<int>(teams_.size()); }

  bool isAboutCapital(const Term& term) const {
    const Sum& sum = context_.settings.figures[term.formula.inputs.front()];
    return term.summary == Summary::gap && term.goal == 0 && sum.scope == Scope::rings && sum.farthest == 0;
  }

  /// Large territories differ by many resources, and a move deals one. No miss needs more changes than it has
  /// tiles, however far it is out of reach.
  double changesNeeded() const {
    double changes = 0;
    for (const int miss : misses_) {
      const int term = miss / seatCount();
      const int seat = miss % seatCount();
      const Sum& sum = context_.settings.figures[objective_.term(term).formula.inputs.front()];
      changes += std::min(std::abs(objective_.miss(term, seat)),
                          static_cast<double>(ledger_.tilesOf(seat, sum).size()));
    }
    return changes;
  }

  /// Fits the bands, and lists the misses that are worked on.
  void review() {
    misses_.clear();
    std::ranges::fill(isListed_, 0);
    for (int term = 0; term < objective_.termCount(); ++term) {
      objective_.fitBand(term);
      for (int seat = 0; seat < seatCount(); ++seat) updateCost(term, seat);
    }
  }

  void updateCost(int term, int seat) {
    const int index = term * seatCount() + seat;
    costs_[index] = objective_.cost(term, seat);
    const Term& own = objective_.term(term);
    const bool isPursued = own.mendable && (own.rank != Rank::preference || level_ <= kLevelsForPreferences);
    if (costs_[index] > 0 && isPursued && std::exchange(isListed_[index], 1) == 0) misses_.push_back(index);
  }

  /// Picks the sum that should change, and the way.
  std::optional<TileMove> drawFor(int seat) {
    const Term& term = objective_.term(term_);
    const Formula& formula = term.formula;
    int direction = objective_.miss(term_, seat) > 0 ? -1 : 1;
    for (const int team = teams_[seat]; term.among != Among::starts;) {
      seat = random_.below(seatCount());
      if (teams_[seat] == team) break;
    }
    const Figures& figures = ledger_.figures()[seat];
    const int count = formula.kind == Formula::Kind::quotient ? 1 : static_cast<int>(formula.inputs.size());
    int input = random_.below(count);
    if (formula.kind == Formula::Kind::countAbsent ||
        (!formula.factors.empty() && formula.factors[input] < 0))
      direction = -direction;
    // To count a kind more or less, one must add a kind that is lacking, or take away one that is scarce.
    for (int other = 0; other < count && formula.kind != Formula::Kind::sum; ++other) {
      const int next = (input + 1) % count;
      const double figure = figures[formula.inputs[input]];
      if (direction > 0 ? figure < kNegligibleMiss
                        : figure > kNegligibleMiss && (figure <= 1 || random_.chance(0.3)))
        break;
      input = next;
    }
    return proposals_.draw(seat, formula.inputs[input], direction,
                           term.mendableAtNeed ? FarGround::changes : FarGround::stays);
  }

  bool fitsBudgets(const TileMove& move) const {
    if (move.carriesSite) return true;
    const auto editsFor = [&](int seat) {
      int edits = 0;
      for (const auto& [tile, variant] : move.parts()) {
        const int more = draft_.editsOn(tile, variant) - draft_.editsOn(tile, draft_.current(tile));
        for (const TileId image : context_.frame.symmetry.orbit(tile))
          edits += more * static_cast<int>(std::ranges::count(ledger_.payers(image), seat));
      }
      return edits;
    };
    for (const TileMove::Part& part : move.parts()) {
      for (const int seat : ledger_.payers(part.tile)) {
        if (const int edits = editsFor(seat);
            edits > 0 && spent_[seat] + edits > context_.settings.editsPerStart)
          return false;
      }
    }
    return context_.settings.editsPerStart > 0;
  }

  /// Calls `visit(term, seat)` once for each cost that the ledger's entries bear on.
  template <class Visit>
  void forEachTouched(Visit visit) {
    ++visit_;
    for (const Ledger::Entry& entry : ledger_.entries()) {
      for (const int term : termsOfSum_[entry.sum]) {
        const int seat = objective_.chargedFor(term, entry.seat);
        if (std::exchange(visits_[term * seatCount() + seat], visit_) != visit_) visit(term, seat);
      }
    }
  }

  double priceOf(const TileMove& move) const {
    // A start with few edits left should spend them well.
    constexpr double kPriceOfLastEdit = 0.5;
    if (move.carriesSite) {
      const auto isAway = [&](TileId tile) {
        return std::ranges::count(plan_.firstSites, context_.grid().coord(tile), &Site::at) == 0 ? 1 : 0;
      };
      return plan_.priceFactor * kPriceOfMovingSite * (isAway(move.both[1].tile) - isAway(move.both[0].tile));
    }
    double price = 0;
    for (const auto& [tile, variant] : move.parts()) {
      const Variant now = draft_.current(tile);
      price += plan_.priceFactor * (draft_.priceOf(tile, variant) - draft_.priceOf(tile, now));
      const int edits = draft_.editsOn(tile, variant) - draft_.editsOn(tile, now);
      for (const int seat : ledger_.payers(tile)) {
        const double used = (spent_[seat] + edits / 2.0) / context_.settings.editsPerStart;
        price += kPriceOfLastEdit * edits * square(square(used));
      }
    }
    return price;
  }

  /// For one copy of a symmetric map.
  double riseOf(const TileMove& move) {
    for (const auto& [tile, variant] : move.parts()) {
      for (const TileId image : context_.frame.symmetry.orbit(tile))
        ledger_.change(image, draft_.contents()[tile], variant.content);
    }
    double rise = 0;
    forEachTouched(
        [&](int term, int seat) { rise += objective_.cost(term, seat) - costs_[term * seatCount() + seat]; });
    ledger_.rollBack();
    return rise / context_.frame.symmetry.order() + priceOf(move);
  }

  void make(const TileMove& move, std::string_view reason) {
    const Symmetry& symmetry = context_.frame.symmetry;
    std::vector<std::pair<TileId, ContentId>> before;
    for (const TileMove::Part& part : move.parts()) {
      for (const TileId image : symmetry.orbit(part.tile)) {
        before.emplace_back(image, draft_.contents()[image]);
        if (move.carriesSite) continue;
        const int edits = draft_.editsOn(image, part.variant) - draft_.editsOn(image, draft_.current(image));
        for (const int seat : ledger_.payers(image)) spent_[seat] += edits;
        draft_.setTile(image, part.variant.laidOn(draft_.tiles()[image]), reason);
      }
    }
    for (std::size_t copy = 0, copies = before.size() / 2; move.carriesSite && copy < copies; ++copy)
      draft_.moveSite(before[copy].first, before[copies + copy].first);
    for (const auto& [tile, content] : before) ledger_.change(tile, content, draft_.contents()[tile]);
    forEachTouched([&](int term, int seat) { updateCost(term, seat); });
    ledger_.commit();
    proposals_.note(move);
  }

  /// Gives each site what its type needs, by the change that costs least. No later change takes it away.
  void supplySites() {
    review();
    for (const Site& site : draft_.sites()) {
      const SiteTypeId type = context_.settings.sites.find(site.type);
      if (!type.valid()) continue;
      for (const Tally& need : context_.settings.sites.types[type].needs) {
        if (!meetsNeed(context_, draft_.tiles(), context_.grid().at(site.at), need))
          supply(context_.grid().at(site.at), need);
      }
    }
  }

  void supply(TileId site, const Tally& need) {
    const Interval rings = need.rings(context_.settings.reach.radius());
    std::optional<double> least;
    for (const TileId tile : context_.grid().within(site, static_cast<int>(rings.high))) {
      if (context_.grid().distance(site, tile) < rings.low || !proposals_.mayAlter(tile) ||
          !proposals_.isReachable(tile))
        continue;
      for (const Variant& variant : std::vector(draft_.variantsOf(tile, !ledger_.isFarFromStarts(tile)))) {
        if (need.amountOn(context_.tables, variant.laidOn(draft_.tiles()[tile])) <= 0) continue;
        const std::optional<TileMove> move =
            proposals_.withPartner(tile, variant, random_.below(seatCount()));
        if (!move || !fitsBudgets(*move)) continue;
        const double rise = riseOf(*move) + 0.1 * random_.unit();
        if ((least && rise >= *least) || !proposals_.isAllowed(*move)) continue;
        least = rise;
        chosen_ = *move;
      }
    }
    if (least) make(chosen_, "site_needs_unmet");
  }

  bool makeIfHarmless(const TileMove& move) {
    const double price = priceOf(move);
    const bool isHarmless =
        price < 0 && riseOf(move) <= price + kNegligibleMiss && proposals_.isAllowed(move);
    if (isHarmless) make(move, {});
    return isHarmless;
  }

  /// Later changes make some earlier ones needless.
  void takeBackNeedlessChanges() {
    review();
    std::vector<TileId> changed;
    for (const auto& [tile, change] : draft_.solution().changes) changed.push_back(tile);
    for (const TileId tile : changed) {
      const Tile& now = draft_.tiles()[tile];
      const Tile& original = draft_.original(tile);
      if (!proposals_.mayAlter(tile) || contains(plan_.lasting, tile)) continue;
      const Variant first = draft_.variantsOf(tile, false).front();
      const TileMove alone{{{{tile, first}}}};
      const bool hasItsResource = original.resource == now.resource;
      if (!hasItsResource && !proposals_.isReachable(tile)) continue;
      if ((hasItsResource || plan_.counts == ResourceCounts::free) && makeIfHarmless(alone)) continue;
      if (hasItsResource || now.resource.valid()) continue;
      // A resource comes home from any tile that one of its kind was carried to.
      for (const TileId other : changed) {
        if (draft_.tiles()[other].resource != first.resource || draft_.original(other).resource.valid())
          continue;
        if (proposals_.mayAlter(other) &&
            makeIfHarmless({{{{tile, first}, {other, draft_.variantsOf(other, false).front()}}}, 2}))
          break;
      }
    }
  }

  Draft& draft_;
  const StartContext& context_;
  const EditPlan& plan_;
  std::span<const int> teams_;
  Random random_;
  Ledger ledger_;
  Proposals proposals_;
  Objective objective_;
  IdVector<FigureId, std::vector<int>> termsOfSum_;
  std::vector<int> capitalTerms_;
  // By term and seat.
  std::vector<double> costs_;
  std::vector<Flag> isListed_;
  std::vector<int> visits_;

  std::vector<int> misses_;  ///< indexes costs_; some have been mended since they were listed
  std::vector<int> spent_;   ///< by seat, of its edits
  int visit_ = 0;
  int level_ = 0;
  int term_ = 0;  ///< that the chosen move is for
  TileMove chosen_;
};

}  // namespace

std::vector<Miss> moveTiles(Draft& draft, const Holdings& holdings, const SiteRules* sites,
                            std::span<const int> teams, std::vector<Term> terms, const EditPlan& plan,
                            Stream stream) {
  // Of the terms that no edit can mend, those that an edit could spoil are still watched.
  const FigureTable& sums = draft.context().settings.figures;
  std::erase_if(terms, [&](const Term& term) {
    return std::ranges::any_of(term.formula.inputs, [&](FigureId id) {
      return id < figure::kFirstSum || sums[id].scope == Scope::unreached;
    });
  });
  if (plan.givesOwnLuxuries) addOwnLuxuryTerms(draft, holdings, terms);
  return TileMover(draft, holdings, sites, teams, std::move(terms), plan, stream).run();
}

}  // namespace mapgen::world
