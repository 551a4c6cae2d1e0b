#include "world/7_fairness/search.hpp"

#include <algorithm>
#include <utility>

#include "core/math.hpp"
#include "world/7_fairness/lessons.hpp"
#include "world/7_fairness/neighbourhoods.hpp"
#include "world/7_fairness/preparation.hpp"
#include "world/7_fairness/start_moves.hpp"
#include "world/7_fairness/tile_moves.hpp"

namespace mapgen::world {
namespace {

/// The moves for each start that the first round tries even if the goals are met, to find places that need
/// few edits.
constexpr int kLeastMovesPerSeat = 12;
/// The players are seated anew after a round that brings no progress, and one more for this many of them.
constexpr int kSeatsPerIdleRound = 12;
/// Starts that should stay are not seated anew before this round.
constexpr int kRoundsNearGivenStarts = 10;
/// Where only some of the given starts are gone, the others stand still for this many rounds. One that is
/// not at fault waits twice as long.
constexpr int kRoundsForGoneStarts = 3;
/// The rounds in which a missed bias or a missing site is worth another try.
constexpr int kRoundsForWishes = 2;

class Search {
 public:
  Search(const StartContext& context, Tiles& tiles, const std::optional<SeatPlan>& plan,
         const GivenMap& given, Stream stream)
      : context_(context),
        settings_(context.settings),
        plan_(plan),
        given_(given),
        stream_(stream),
        draft_(context, tiles.tiles, given.sites, given.isFinished),
        survey_(draft_, tiles.scenery.zones, given.keepsSites, stream.named("survey")),
        places_(context, survey_, lessons_.termsFor(std::vector(context.frame.players, TileId(0)))),
        homes_(given.keepsStarts ? given.starts : std::vector<TileId>()) {
    homes_.resize(context.frame.players);
  }

  Outcome run() {
    const std::optional<Outcome> asGiven = judgeAsGiven();
    int round = 0;
    if (asGiven && given_.keepsStarts && asGiven->isFair()) return *asGiven;
    for (const int last = lastRound();; ++round) {
      playRound(round, stream_.at(round));
      if (round == last || (best_ && isGoodEnough(*best_, round))) break;
      // Given starts may be hopeless only because of the lands that they are on.
      if (isHopeless(round) && (!given_.keepsStarts || seatings_ > 1)) break;
    }
    if (!best_ || !best_->isFair()) makeTheBestOfIt(round);
    if (given_.isFinished && best_ && !best_->isFair()) dropFutileChanges(*best_);
    Outcome outcome = std::move(best_).value_or(Outcome());
    if (asGiven && !outcome.improvesOn(*asGiven)) outcome = *asGiven;
    draft_.restore(outcome.solution);
    if (given_.isFinished) keepNumbers(outcome);
    outcome.retries = round;
    return outcome;
  }

 private:
  /// A round takes as long as the map is large and the players are many, so such maps get fewer.
  int lastRound() const {
    constexpr int kTilesInAllRounds = 8'000'000;
    constexpr int kSeatsInAllRounds = 1600;
    constexpr int kFewestRetries = 2;
    const int affordable =
        std::min(kTilesInAllRounds / context_.grid().tileCount(), kSeatsInAllRounds / context_.frame.players);
    const bool canMove = std::ssize(settings_.pins) < context_.frame.players;
    return std::min(settings_.retries, std::max(canMove ? affordable : 0, kFewestRetries));
  }

  /// Finds the best compromise near the places that came nearest. While a hard rule is broken, the starts at
  /// fault move again.
  void makeTheBestOfIt(int round) {
    constexpr int kTriesForRules = 5;
    constexpr int kTriesWithKeysForAll = 2;
    const Stream stream = stream_.named("last");
    if (best_ && nearest_.miss == 0 && best_->keepsRules()) return;
    seatAgain(nearestSeating_, nearest_.starts);
    isLast_ = true;
    MovePlan plan = movePlan(round);
    plan.isLast = true;
    plan.followsMinority = false;
    for (int tries = 0; tries <= (settings_.retries == 0 ? 0 : kTriesForRules); ++tries) {
      draft_.setStarts(
          moveStarts(context_, survey_, seating_, terms(), places_, plan, stream.at(tries)).starts);
      settle();
      furnish(stream.at(tries));
      if (best_ && best_->keepsRules()) return;
      lessons_.heedBrokenRules(plan, tries < kTriesWithKeysForAll);
      plan.givesUpRoom = tries > 0 && !plan.beyondEdits.empty();
      plan.homes = draft_.starts();
      seatAgain(seating_, plan.homes);
    }
  }

  /// Changes the tiles again, without the goals that were missed anyway. The value is still made as even as
  /// it can be.
  void dropFutileChanges(const Outcome& best) {
    std::vector<std::string> missed;
    for (std::size_t index = 0; index < settings_.measures.size(); ++index) {
      const Measure& measure = settings_.measures[index];
      if (best.judgement.readings[index].excess > 0 && measure.name != "value_spread")
        missed.push_back(measure.name);
    }
    if (missed.empty()) return;
    seatAgain(bestSeating_, std::vector(best.solution.starts));
    furnish(stream_.named("plainer"), missed);
  }

  /// Places that are still this far from the goals will not get there. That shows sooner in a crowd.
  bool isHopeless(int round) const {
    constexpr int kSeatsInRounds = 64;
    constexpr int kMostRounds = 6;
    constexpr int kMissPerSeat = 2;
    constexpr int kMostMiss = 24;
    const int players = context_.frame.players;
    return round >= std::clamp(kSeatsInRounds / players, 1, kMostRounds) && !best_ &&
           nearest_.miss > std::min(kMissPerSeat * players, kMostMiss);
  }

  /// A start that has come to stand where another one stood takes that one's number, if nothing else tells
  /// the two players apart.
  void keepNumbers(Outcome& outcome) {
    if (!settings_.biases.empty() || !settings_.pins.empty()) return;
    std::vector<TileId> starts = outcome.solution.starts;
    for (std::size_t seat = 0; seat < std::min(starts.size(), given_.starts.size()); ++seat) {
      const auto other = std::ranges::find(starts, given_.starts[seat]);
      if (other == starts.end()) continue;
      if (settings_.teams.sizes.empty() || outcome.teams[other - starts.begin()] == outcome.teams[seat])
        std::swap(*other, starts[seat]);
    }
    if (starts == outcome.solution.starts) return;
    draft_.setStarts(starts);
    outcome.solution.starts = std::move(starts);
    outcome.judgement = judge(outcome.teams).judgement;
  }

  static bool isGoodEnough(const Outcome& outcome, int round) {
    return outcome.isFair() &&
           (round >= kRoundsForWishes || (outcome.biasesMissed() == 0 && outcome.missingSites == 0));
  }

  Outcome judge(const std::vector<int>& teams) const {
    std::vector<Start> starts;
    starts.reserve(teams.size());
    for (std::size_t seat = 0; seat < teams.size(); ++seat)
      starts.push_back({context_.grid().coord(draft_.starts()[seat]), teams[seat]});
    return {draft_.solution(), teams, judgeStarts(context_, draft_.tiles(), starts, draft_.sites())};
  }

  /// The map as it came, if its starts are all there and agree with the pins.
  std::optional<Outcome> judgeAsGiven() {
    const std::vector<TileId>& starts = given_.starts;
    const auto holds = [&](const Pin& pin) { return starts[pin.start - 1] == context_.grid().at(pin.at); };
    if (!given_.isFinished || std::ssize(starts) != context_.frame.players ||
        !std::ranges::all_of(settings_.pins, holds))
      return std::nullopt;
    draft_.setStarts(starts);
    return judge(teamsOfSeats(context_));
  }

  void playRound(int round, Stream stream) {
    const bool holdsOn = given_.keepsStarts && round < kRoundsNearGivenStarts;
    // A crowd that has got as far as its edits has much to lose by a new seating.
    const int patience = 1 + context_.frame.players / kSeatsPerIdleRound;
    isNewSeating_ = round == 0 || isHopeless(round - 1) ||
                    (!holdsOn && idleRounds_ >= (settled_.empty() ? std::min(patience, 2) : patience));
    if (isNewSeating_) {
      // Only the first seating begins from the given starts. Later ones keep each player near theirs.
      const int attempt = seatings_++ + (given_.keepsStarts || given_.starts.empty() ? 0 : 1);
      Seating seating = seatOnLand(survey_, draft_, plan_, given_.starts, attempt, stream.named("seating"));
      const std::vector<TileId> starts = seating.starts;
      seatAgain(std::move(seating), starts);
      if (round == 0 && plan_ && !plan_->earlierChanges.empty()) {
        repeatEarlierChanges(draft_, *plan_);
        settled_ = starts;
        for (const auto& [tile, change] : draft_.solution().changes) {
          if (change.after.terrain != change.before.terrain) lasting_.push_back(tile);
        }
      }
    }
    const bool isCrowd = context_.frame.players > kMostPlayersMovedAtOnce;
    MovedStarts moved;
    if (!isCrowd || isNewSeating_)
      moved =
          moveStarts(context_, survey_, seating_, terms(), places_, movePlan(round), stream.named("starts"));
    if (isCrowd)
      moved = moveByNeighbourhood(context_, survey_, seating_, terms(), places_, movePlan(round),
                                  stream.named("crowd"));
    draft_.setStarts(moved.starts);
    idleRounds_ = moved.miss < leastMissOfSeating_ * 0.9 ? 0 : idleRounds_ + 1;
    leastMissOfSeating_ = std::min(leastMissOfSeating_, moved.miss);
    if (nearest_.starts.empty() ||
        std::pair(!seating_.followsPlan, moved.miss + moved.drawback) <
            std::pair(!nearestSeating_.followsPlan, nearest_.miss + nearest_.drawback)) {
      nearest_ = moved;
      nearestSeating_ = seating_;
    }
    // With many edits beyond the budgets, changing the tiles would hardly succeed. Later rounds are less
    // choosy.
    constexpr double kDrawbackPerSeatAndRound = 1.5;
    if (moved.miss > 0 || (!given_.keepsStarts &&
                           moved.drawback > kDrawbackPerSeatAndRound * context_.frame.players * (1 + round)))
      return;
    settle();
    furnish(stream);
    if (lessons_.misses().size() < fewestMissesOfSeating_) idleRounds_ = 0;
    fewestMissesOfSeating_ = std::min(fewestMissesOfSeating_, lessons_.misses().size());
  }

  MovePlan movePlan(int round) const {
    constexpr double kPriceOfLeavingGivenStart = 8;
    constexpr double kPriceOfLeavingEdits = 1;
    MovePlan plan{std::vector<Flag>(seating_.starts.size()), homes_};
    for (const Pin& pin : settings_.pins) plan.pinned[pin.start - 1] = 1;
    if (given_.keepsStarts && !std::ranges::all_of(homes_, &TileId::valid)) {
      for (std::size_t seat = 0; seat < homes_.size(); ++seat) {
        const bool isBlameless = nearest_.miss == 0 && lessons_.failures()[seat] == 0;
        if (round < kRoundsForGoneStarts * (isBlameless ? 2 : 1) && homes_[seat] == places_.starts()[seat])
          plan.pinned[seat] = 1;
      }
    }
    plan.followsMinority = isNewSeating_ && seatings_ % 3 == 0;
    plan.leniency = std::min(1 + 0.35 * round, 2.0);
    // Wishes give way with each round, until the map is fair.
    plan.spacingEmphasis = 0.4 / (1 + round);
    plan.biasEmphasis = 4 / (1 + square(round / 2.0));
    plan.priceOfLeaving =
        given_.keepsStarts ? kPriceOfLeavingGivenStart / (1 + round / 2.0) : kPriceOfLeavingEdits;
    if (!given_.keepsStarts && !settled_.empty()) plan.homes = settled_;
    if (!given_.isFinished && !settled_.empty()) plan.failures = lessons_.failures();
    // Where only an estimate was wrong, the starts move no more than the correction needs.
    const bool editsSufficed = !furnishedFor_.empty() && lessons_.misses().empty();
    if ((!given_.keepsStarts || round > 0) && !editsSufficed)
      plan.leastMoves = (plan.failures.empty() ? kLeastMovesPerSeat : kLeastMovesPerSeat / 4) *
                        context_.frame.players / context_.frame.symmetry.order();
    return plan;
  }

  std::vector<Term> terms() const { return lessons_.termsFor(draft_.starts()); }

  /// Takes back every change, and begins from these starts.
  void seatAgain(Seating seating, const std::vector<TileId>& starts) {
    seating_ = std::move(seating);
    draft_.restore({starts, given_.sites, {}});
    places_.seat(starts, seating_.teams);
    settled_.clear();
    furnishedFor_.clear();
    lessons_.forgetSeats();
    idleRounds_ = 0;
    fewestMissesOfSeating_ = std::numeric_limits<std::size_t>::max();
    leastMissOfSeating_ = std::numeric_limits<double>::infinity();
  }

  /// Readies the tiles for the starts' new places.
  void settle() {
    // Somebody's finished map keeps no change of an earlier round, so that the changes do not pile up.
    if (given_.isFinished)
      draft_.restore({draft_.starts(), given_.keepsSites ? given_.sites : draft_.sites(), {}});
    takeBackStaleChanges(draft_, settled_, lasting_);
    settled_ = draft_.starts();
    digPonds(draft_, survey_);
  }

  /// Deals the sites, changes the tiles, and judges the result.
  void furnish(Stream stream, std::span<const std::string> givenUp = {}) {
    constexpr double kPriceFactorOnGivenMap = 2.5;
    const std::vector<TileId>& starts = draft_.starts();
    const PerTile<Flag> passable = draft_.passable();
    const Holdings holdings({context_.grid(), {}, passable}, starts);
    std::optional<SiteRules> sites;
    if (!settings_.sites.types.empty()) sites.emplace(context_, draft_.tiles(), passable, starts);
    if (sites && !given_.keepsSites && furnishedFor_ != starts) {
      // The preset's sites belong to the starts that they were dealt for.
      std::vector<Site> kept = given_.sites;
      std::erase_if(kept, [&](const Site& site) {
        return starts != given_.starts && settings_.sites.find(site.type).valid();
      });
      placed_ = placeSites(*sites, kept, stream.named("sites"));
      draft_.setSites(placed_.sites);
    }
    furnishedFor_ = starts;
    // The author of an imported map may have meant them to be there.
    if (!given_.keepsResourceCounts) clearSealedResources(draft_, passable);
    const EditPlan plan{given_.keepsResourceCounts ? ResourceCounts::kept : ResourceCounts::free,
                        given_.isFinished || given_.keepsStarts ? kPriceFactorOnGivenMap : 1,
                        given_.keepsSites ? given_.sites : placed_.sites,
                        !given_.isFinished,
                        lasting_,
                        isLast_};
    std::vector<Term> pursued = lessons_.termsForEdits(starts, givenUp, best_ && !best_->keepsRules());
    lessons_.learn(starts, moveTiles(draft_, holdings, sites ? &*sites : nullptr, seating_.teams,
                                     std::move(pursued), plan, stream.named("tiles")));
    Outcome outcome = judge(seating_.teams);
    places_.correct(outcome.judgement.audit.figures);
    outcome.followsPlan = seating_.followsPlan;
    outcome.missingSites = placed_.missing;
    outcome.warnings = placed_.warnings;
    const bool isPlainer = best_ && !givenUp.empty() &&
                           outcome.judgement.brokenRules() <= best_->judgement.brokenRules() &&
                           outcome.judgement.missedGoals() <= best_->judgement.missedGoals();
    if (best_ && !isPlainer && !outcome.isBetterThan(*best_)) return;
    best_ = std::move(outcome);
    bestSeating_ = seating_;
  }

  const StartContext& context_;
  const FairnessSettings& settings_;
  const std::optional<SeatPlan>& plan_;
  const GivenMap& given_;
  Stream stream_;
  Draft draft_;
  Survey survey_;
  Lessons lessons_{context_, survey_};
  StartFigures places_;
  std::vector<TileId> homes_;  ///< by seat, the given starts that should stay

  int seatings_ = 0;
  bool isNewSeating_ = false;
  bool isLast_ = false;  ///< the rounds are over, and no map was fair
  Seating seating_;
  std::vector<TileId> settled_;       ///< the starts that the changes to the tiles were made for
  std::vector<TileId> furnishedFor_;  ///< and those that the sites were dealt for
  std::vector<TileId> lasting_;  ///< terrain that was changed before a reroll, which should not change back
  PlacedSites placed_;
  int idleRounds_ = 0;
  double leastMissOfSeating_ = 0;
  std::size_t fewestMissesOfSeating_ = 0;  ///< that edits have left

  MovedStarts nearest_;  ///< the places that came nearest to the goals which no edit can mend
  Seating nearestSeating_;
  std::optional<Outcome> best_;
  Seating bestSeating_;
};

}  // namespace

Outcome searchStarts(const StartContext& context, Tiles& tiles, const std::optional<SeatPlan>& plan,
                     const GivenMap& given, Stream stream) {
  return Search(context, tiles, plan, given, stream).run();
}

}  // namespace mapgen::world
