#include "world/7_fairness/attempts.hpp"

#include <algorithm>
#include <memory>
#include <tuple>

#include "core/math.hpp"
#include "world/7_fairness/deal.hpp"
#include "world/7_fairness/mend.hpp"
#include "world/7_fairness/plan.hpp"

namespace mapgen::world {
namespace {

constexpr int kRoundsPerAttempt = 24;
constexpr std::size_t kKeyChoicesPerPlan = 8;
/// Where a goal wants every key resource for all, this many searches try for that before any gives one up.
constexpr std::size_t kInsistentSearches = 2;
constexpr double kWishCost = 8;
/// What a site costs more once its value has proved beyond repair.
constexpr float kOutlierCost = 5;

/// The spread of worth that is left for dealing to remove. The first search leaves less, so that less
/// changes.
constexpr std::array kDealtSpreads{0.14, 0.2};
constexpr int kTurnsPerSearch = 4;
/// Where more retries seem useless, this many are still made.
constexpr int kFewestRetries = 3;
/// With up to this many starts, every attempt aims at all goals.
constexpr double kMostStartsForAllGoals = 12;

int biasesMissedIn(const Attempt& attempt) {
  return static_cast<int>(std::ranges::count(attempt.judgement.audit.starts, false, &StartAudit::biasMet));
}

/// The ground without the resources that are dealt in equal numbers, whose weight therefore favours nobody.
Ground withoutDealtResources(const StartContext& context, const PerTile<Tile>& tiles, Ground ground) {
  for (const TileId tile : tiles.ids()) {
    Tile bare = tiles[tile];
    if (!bare.resource.valid() ||
        !context.settings.goalOf(Subject::classHeld,
                                 static_cast<int>(context.tables[bare.resource].resourceClass)))
      continue;
    bare.resource = ResourceId();
    ground.weight[tile] = context.tables.weightOf(bare);
  }
  return ground;
}

class StartPlacer {
 public:
  StartPlacer(const StartContext& context, Tiles& tiles, const std::optional<SeatPlan>& seats,
              std::span<const Site> sites, Stream stream)
      : context_(context),
        settings_(context.settings),
        tiles_(tiles.tiles),
        keptSites_(sites),
        stream_(stream),
        ground_(groundOf(context, tiles_)),
        undealt_(withoutDealtResources(context, tiles_, ground_)),
        survey_(surveyLand(context, tiles_, ground_, undealt_)),
        planning_{context, tiles, survey_, seats},
        keyChoices_(rankKeyChoices(context, survey_)) {}

  std::pair<Attempt, int> run() {
    const int ambitious = ambitiousAttempts();
    if (ambitious == 0) ambition_ = Ambition::valueAndRoom;
    searchOn(0);
    Attempt best = attempt(0);
    int number = 1;
    for (; number <= settings_.retries && !isAsGoodAsItGets(best, number - 1); ++number) {
      if (number >= ambitious && meetsValueAndRoom(best)) break;
      if (number == ambitious) {
        ambition_ = Ambition::valueAndRoom;
        search_.reset();
        searches_ = 0;
      }
      searchOn(number);
      if (cannotBeat(best)) {
        continueSearch(false);
        continue;
      }
      Attempt next = attempt(number);
      if (shortcomings(next) < shortcomings(best)) best = std::move(next);
    }
    return {std::move(best), number - 1};
  }

 private:
  /// By how much the goals with these subjects are missed.
  double excessOf(const Attempt& attempt, std::initializer_list<Subject> subjects) const {
    double sum = 0;
    for (std::size_t index = 0; index < settings_.measures.size(); ++index) {
      if (std::count(subjects.begin(), subjects.end(), settings_.measures[index].subject) > 0)
        sum += attempt.judgement.readings[index].excess;
    }
    return sum;
  }

  /// Lower is better: hard rules first, then the regions, value and room, all goals, sites and biases.
  std::tuple<int, bool, double, double, int, int> shortcomings(const Attempt& attempt) const {
    return {attempt.judgement.brokenRules(),
            !attempt.keepsRegions,
            excessOf(attempt, {Subject::value, Subject::room}),
            attempt.judgement.excess(),
            attempt.placed.missing,
            biasesMissedIn(attempt)};
  }

  /// The more starts there are, the less likely it is that all of them can meet every goal. The attempts
  /// after these are for value and room.
  int ambitiousAttempts() const {
    const bool hasFurtherGoals =
        !survey_.gauges.empty() || settings_.goalOf(Subject::worth) || settings_.goalOf(Subject::rivals);
    const double ease =
        std::min(kMostStartsForAllGoals * context_.frame.symmetry.order() / context_.frame.players, 1.0);
    return static_cast<int>((hasFurtherGoals ? ease * ease * ease : 1) * (settings_.retries + 1));
  }

  bool meetsValueAndRoom(const Attempt& attempt) const {
    return attempt.judgement.brokenRules() == 0 && excessOf(attempt, {Subject::value}) == 0 &&
           meetsRoomGoal(attempt);
  }

  /// No search can make up for landmasses that do not divide evenly.
  double roomGoal() const { return std::max(settings_.roomSpread, plan_.leastRoomSpread + 0.02); }

  bool meetsRoomGoal(const Attempt& attempt) const {
    return excessOf(attempt, {Subject::room}) * std::max(settings_.roomSpread, 0.001) <=
           roomGoal() - settings_.roomSpread;
  }

  bool isAsGoodAsItGets(const Attempt& best, int retries) const {
    if (std::ssize(settings_.pins) == context_.frame.players && retries >= 2 * kFewestRetries) return true;
    if (best.judgement.brokenRules() > 0) return !plan_.fits && retries >= kFewestRetries;
    if (retries < 2 && (biasesMissedIn(best) > 0 || best.placed.missing > 0)) return false;
    if (best.judgement.excess() == 0) return true;
    return retries >= kFewestRetries && meetsRoomGoal(best) &&
           best.judgement.excess() == excessOf(best, {Subject::room, Subject::loneStarts});
  }

  void searchOn(int number) {
    const Stream stream = stream_.at(number);
    if (!search_) beginSearch(stream.named("search"));
    if (std::exchange(stuck_, false)) search_->rescatter(stream.named("districts"));
    search_->improve(rounds());
  }

  /// No edit changes a room, so starts whose rooms are worse than the best are not worth furnishing.
  bool cannotBeat(const Attempt& best) const {
    std::vector<double> rooms;
    for (std::size_t start = 0; start < search_->starts().size(); ++start)
      rooms.push_back(search_->roomOf(static_cast<int>(start)));
    const double spread = spreadOf(rooms);
    return best.judgement.brokenRules() == 0 && (best.keepsRegions || !plan_.keepsRegions) &&
           spread > roomGoal() &&
           spread / std::max(settings_.roomSpread, 0.001) - 1 >
               excessOf(best, {Subject::value, Subject::room});
  }

  Attempt attempt(int number) {
    const Stream stream = stream_.at(number);
    std::vector<int> placeOf = seat(stream.named("seats"));
    if (!settings_.biases.empty()) {
      grantWishes(placeOf, number);
      search_->improve(rounds());
    }
    const std::vector<TileId> places = placesFound();
    std::vector<TileId> starts;
    Attempt result;
    result.keepsRegions = plan_.keepsRegions;
    for (const int place : placeOf) {
      const int player = static_cast<int>(starts.size());
      const int team =
          settings_.teamOfSeat.empty() ? settings_.teams.teamOf(player) : settings_.teamOfSeat[player];
      result.starts.push_back({ground_.grid.coord(places[place]), team});
      starts.push_back(places[place]);
    }
    furnish(starts, stream, result);
    result.judgement = judgeStarts(context_, tiles_, result.starts, result.placed.sites);
    for (const Edit& edit : result.edits) tiles_[edit.tile] = edit.before;
    learnFrom(result);
    return result;
  }

  /// What a start must have comes first, and the worth last, since every other change moves it.
  void furnish(std::span<const TileId> starts, Stream stream, Attempt& result) {
    const Holdings holdings(ground_, starts);
    result.placed = placeSites(context_, tiles_, starts, holdings, keptSites_, stream.named("sites"));
    WorldEditor editor(context_, tiles_, starts, holdings, result.placed.sites, stream.named("edits"));
    result.unsupplied = supplyStarts(editor, ground_, survey_.gauges, plan_.everywhere);
    dealResources(editor, stream.named("resources"));
    clearSealedResources(editor, ground_);
    result.outliers = levelStarts(editor, ground_, survey_, ambition_);
    dealWorth(editor, ground_, survey_.gauges, stream.named("worth"));
    result.edits = editor.edits();
  }

  /// The first plan that the land allows, from this choice of key resources on.
  StartPlan planFrom(std::size_t choice) const {
    const auto planWith = [&](std::size_t index) {
      return planStarts(planning_, keyChoices_[index % keyChoices_.size()], shunned_, ambition_);
    };
    StartPlan best = planWith(choice);
    for (std::size_t next = 1; next < std::min(keyChoices_.size(), kKeyChoicesPerPlan); ++next) {
      if (best.fits && best.keepsRegions) break;
      StartPlan other = planWith(choice + next);
      if (std::pair(other.fits, other.keepsRegions) > std::pair(best.fits, best.keepsRegions))
        best = std::move(other);
    }
    return best;
  }

  /// A plan that does not fit will hardly meet the rules, so it gets only enough work for a fair try.
  int rounds() const {
    return plan_.fits ? kRoundsPerAttempt * (searches_ > 1 ? 2 : 1) : kRoundsPerAttempt / 3;
  }

  void beginSearch(Stream stream) {
    // The best choice of key resources gets two searches, and then the others take turns with it.
    const std::size_t turn = searches_++;
    const bool insists = settings_.goalOf(Subject::keys) && (turn < kInsistentSearches || !keysFailed_);
    plan_ = planFrom(turn % 2 == 0 && !insists ? turn / 2 : 0);
    continuations_ = 0;
    turns_ = 0;
    stuck_ = false;
    std::optional<double> worth = settings_.goalOf(Subject::worth);
    if (worth)
      worth = std::max(
          *worth +
              (settings_.editsPerStart > 0 ? kDealtSpreads[std::min(turn, kDealtSpreads.size() - 1)] : 0),
          plan_.leastRoomSpread + 0.02);
    std::optional<double> rivals = settings_.goalOf(Subject::rivals);
    if (ambition_ == Ambition::valueAndRoom) {
      worth = rivals = std::nullopt;
    }
    search_ = std::make_unique<StartSearch>(
        undealt_, context_.frame.symmetry, plan_.sites,
        SearchGoals{settings_.rules.minDistance, roomGoal(), worth, rivals}, stream);
  }

  /// Marks the sites at fault.
  void learnFrom(const Attempt& attempt) {
    keysFailed_ = attempt.judgement.brokenRules() > 0;
    for (const auto& [start, hard] : attempt.unsupplied) {
      plan_.sites.at[start].cost += kOutlierCost * kOutlierCost;
      if (!hard) continue;
      for (const TileId tile : context_.frame.symmetry.orbit(start)) {
        if (plan_.sites.at[tile].cost < kBreachCost) shunned_.push_back(tile);
        plan_.sites.at[tile].cost += kBreachCost;
      }
    }
    for (const TileId start : attempt.outliers) plan_.sites.at[start].cost += kOutlierCost;
    continueSearch(meetsRoomGoal(attempt) &&
                   (ambition_ == Ambition::valueAndRoom ||
                    excessOf(attempt, {Subject::rivals, Subject::sharedZones}) == 0));
  }

  /// The search goes on from where it is if only the repair fell short, or if there are so many starts that a
  /// new one would not get as far.
  void continueSearch(bool onlyRepair) {
    const int patience = context_.frame.players / 12 + 1;
    stuck_ = !onlyRepair && ++continuations_ % patience == 0;
    if (!plan_.fits || ++turns_ >= patience * kTurnsPerSearch) search_.reset();
  }

  std::vector<TileId> placesFound() const {
    const Symmetry& symmetry = context_.frame.symmetry;
    std::vector<TileId> places;
    for (const TileId start : search_->starts()) {
      for (int copy = 0; copy < symmetry.order(); ++copy) places.push_back(symmetry.image(start, copy));
    }
    return places;
  }

  std::vector<int> seat(Stream stream) const {
    const int order = context_.frame.symmetry.order();
    std::vector<StartPlace> places;
    for (const TileId tile : placesFound()) {
      const int start = static_cast<int>(places.size()) / order;
      places.push_back({tile, search_->roomOf(start), plan_.sites.at[tile].pool, misfitsAt(tile)});
      for (const Pin& pin : settings_.pins) {
        if (ground_.grid.at(pin.at) == tile) places.back().pinnedSeat = pin.start - 1;
      }
    }
    return seatPlayers(ground_.grid, order, places, settings_.teams, stream);
  }

  /// For each seat, by how few of the sound sites near a place meet its bias.
  std::vector<double> misfitsAt(TileId place) const {
    if (settings_.biases.empty()) return {};
    const StartSite& here = plan_.sites.at[place];
    const int radius = 2 + static_cast<int>(0.3 * std::sqrt(survey_.pools[here.pool].tiles * 1.0 /
                                                            plan_.sites.pools[here.pool].starts));
    std::vector<double> matches(survey_.wishes.size());
    for (const TileId tile : ground_.grid.within(place, radius)) {
      const StartSite& site = plan_.sites.at[tile];
      if (site.pool != here.pool || site.traits == 0 || site.cost >= kBreachCost) continue;
      const double appeal = 1 / (1 + search_->unlikeness(tile) + site.cost);
      for (std::size_t seat = 0; seat < matches.size(); ++seat)
        matches[seat] += (site.traits & survey_.wishes[seat]) == 0 ? 0 : tile == place ? 10 : appeal;
    }
    for (double& match : matches) match = 1 / (1 + match);
    return matches;
  }

  /// Wishes weigh less with each retry, until the map is fair.
  void grantWishes(const std::vector<int>& placeOf, int attempt) {
    const int order = context_.frame.symmetry.order();
    std::vector<std::vector<Traits>> wishes(placeOf.size() / order);
    for (std::size_t seat = 0; seat < placeOf.size(); ++seat) {
      if (survey_.wishes[seat] != 0) wishes[placeOf[seat] / order].push_back(survey_.wishes[seat]);
    }
    const double cost = kWishCost / (1 + square(attempt / 3.0));
    for (std::size_t start = 0; start < wishes.size(); ++start)
      search_->setWishes(static_cast<int>(start), std::move(wishes[start]), cost);
  }

  const StartContext& context_;
  const FairnessSettings& settings_;
  PerTile<Tile>& tiles_;
  std::span<const Site> keptSites_;
  Stream stream_;
  Ground ground_;
  Ground undealt_;
  Survey survey_;
  PlanningGround planning_;
  std::vector<KeySet> keyChoices_;
  Ambition ambition_ = Ambition::allGoals;
  bool keysFailed_ = false;
  bool stuck_ = false;
  int turns_ = 0;
  std::vector<TileId> shunned_;
  StartPlan plan_;
  std::unique_ptr<StartSearch> search_;
  std::size_t searches_ = 0;
  int continuations_ = 0;
};

}  // namespace

std::pair<Attempt, int> bestAttempt(const StartContext& context, Tiles& tiles,
                                    const std::optional<SeatPlan>& seats, std::span<const Site> sites,
                                    Stream stream) {
  return StartPlacer(context, tiles, seats, sites, stream).run();
}

}  // namespace mapgen::world
