#include "world/7_fairness/first_places.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "core/format.hpp"
#include "core/math.hpp"
#include "fairness/apportion.hpp"
#include "fairness/districts.hpp"
#include "fairness/seating.hpp"

namespace mapgen::world {
namespace {

/// After this many attempts, a plan that mapgen drew by itself gives way to the goals.
constexpr int kAttemptsByPlan = 3;

/// A stretch of land that can be walked, or the part of one that the plan gives players of its own, with its
/// images. Of each orbit it counts one tile.
struct SeatedLand {
  std::vector<TileId> tiles;
  double worth = 0;
  int planned = -1;               ///< indexes the plan's landmasses
  std::vector<int> fixedSeats{};  ///< those whose tile is known
};

class Seater {
 public:
  Seater(Survey& survey, const Draft& draft, const SeatPlan& plan, std::span<const TileId> earlier,
         int attempt, Stream stream)
      : survey_(survey),
        context_(draft.context()),
        settings_(context_.settings),
        symmetry_(context_.frame.symmetry),
        tiles_(draft.tiles()),
        plan_(plan),
        earlier_(earlier),
        attempt_(attempt),
        stream_(stream),
        fixed_(context_.frame.players) {}

  Seating run() && {
    fixSeats();
    seating_.teams = teamsOfSeats(context_);
    if (std::ranges::all_of(fixed_, &TileId::valid)) {
      findLands(plan_.binding);
      seating_.starts = fixed_;
    } else {
      seatByPlaces(choosePlaces(dividePlayers()));
    }
    for (const TileId start : seating_.starts) {
      std::vector<int>& images = seating_.images.emplace_back();
      for (int copy = 0; copy < symmetry_.order(); ++copy) {
        const auto image = std::ranges::find(seating_.starts, symmetry_.image(start, copy));
        images.push_back(static_cast<int>(image - seating_.starts.begin()));
      }
    }
    return std::move(seating_);
  }

 private:
  int orbitCount() const { return context_.frame.players / symmetry_.order(); }

  void fixSeats() {
    for (const Pin& pin : settings_.pins) {
      const TileId tile = context_.grid().at(pin.at);
      if (survey_.ground().passable[tile] == 0 || context_.tables.isWater(tiles_[tile])) {
        throw RuleError(
            formatted("the hard rule start_tile cannot be met: start {} is pinned to {},{}, which is not "
                      "passable land; "
                      "choose another tile",
                      pin.start, pin.at.x, pin.at.y));
      }
      fixed_[pin.start - 1] = tile;
    }
    const auto isEarlierWithImages = [&](TileId tile) {
      return tile.valid() && !symmetry_.fixed(tile) && symmetry_.inside(tile) &&
             std::ranges::all_of(symmetry_.orbit(tile),
                                 [&](TileId image) { return std::ranges::count(earlier_, image) == 1; });
    };
    const bool areWhole =
        earlier_.size() == fixed_.size() && std::ranges::all_of(earlier_, isEarlierWithImages);
    if (attempt_ > 0 || (symmetry_.active() && !areWhole)) return;
    for (std::size_t seat = 0; seat < std::min(earlier_.size(), fixed_.size()); ++seat) {
      const TileId tile = earlier_[seat];
      const bool isUsable =
          tile.valid() && survey_.ground().passable[tile] != 0 && !context_.tables.isWater(tiles_[tile]);
      if (isUsable && !fixed_[seat].valid() && std::ranges::count(fixed_, tile) == 0) fixed_[seat] = tile;
    }
    if (symmetry_.active() && !std::ranges::all_of(fixed_, &TileId::valid))
      std::ranges::fill(fixed_, TileId());
  }

  void findLands(bool splitByPlan) {
    const Components<TileId>& stretches = survey_.locations().lands();
    const bool hasPlan = !plan_.byLandmass.empty();
    std::map<std::pair<int, int>, int> indexOf;
    lands_.clear();
    seating_.landOf = PerTile<int>(tiles_.size(), -1);
    seating_.tilesOfLand.clear();
    for (const TileId tile : tiles_.ids()) {
      if (stretches.of[tile] < 0 || !symmetry_.leads(tile)) continue;
      int stretch = stretches.of[tile];
      for (const TileId image : symmetry_.orbit(tile)) stretch = std::min(stretch, stretches.of[image]);
      const int planned = hasPlan ? plan_.landmassOf[tile] : -1;
      const auto [entry, isNew] =
          indexOf.try_emplace({stretch, splitByPlan ? planned : 0}, std::ssize(lands_));
      if (isNew) {
        lands_.emplace_back();
        seating_.tilesOfLand.emplace_back();
      }
      SeatedLand& land = lands_[entry->second];
      land.tiles.push_back(tile);
      land.worth += survey_.ground().weight[tile];
      // Where planned lands have grown together, one that has players speaks for all.
      if (planned >= 0 && (land.planned < 0 || plan_.byLandmass[land.planned] == 0)) land.planned = planned;
      for (const TileId image : symmetry_.orbit(tile)) {
        seating_.landOf[image] = entry->second;
        if (survey_.canHoldStart(image)) seating_.tilesOfLand[entry->second].push_back(image);
      }
    }
    for (int seat = 0; seat < std::ssize(fixed_); ++seat) {
      if (!fixed_[seat].valid()) continue;
      const int land = seating_.landOf[fixed_[seat]];
      lands_[land].fixedSeats.push_back(seat);
      seating_.tilesOfLand[land].push_back(fixed_[seat]);
    }
  }

  /// The lands as `apportion` sees them. With `soundOnly`, small and barren ones hold nobody.
  std::vector<Constituency> constituencies(bool soundOnly) const {
    constexpr double kTilesPerSquaredDistance = 0.8;
    constexpr double kPoorestShareOfWorth = 0.55;
    constexpr double kJitter = 0.12;
    const StartRules& rules = settings_.rules;
    double tiles = 0;
    double worth = 0;
    for (const SeatedLand& land : lands_) {
      tiles += static_cast<double>(land.tiles.size());
      worth += land.worth;
    }
    std::vector<Constituency> result;
    for (std::size_t index = 0; index < lands_.size(); ++index) {
      const SeatedLand& land = lands_[index];
      const auto size = static_cast<double>(land.tiles.size());
      int capacity = static_cast<int>(seating_.tilesOfLand[index].size()) / symmetry_.order();
      if (soundOnly) {
        const bool isSound = survey_.locations().lands().sizeAt(land.tiles.front()) >= rules.minLand &&
                             land.worth / size >= kPoorestShareOfWorth * worth / tiles;
        const int fitting = 1 + floorToInt(size / (kTilesPerSquaredDistance * square(rules.minDistance)));
        capacity = isSound ? std::min(capacity, fitting) : 0;
      }
      // Later attempts misjudge the sizes a little, and so try other divisions.
      const double jitter =
          attempt_ == 0 ? 1 : 1 + kJitter * (2 * stream_.at(static_cast<int>(index)).unit() - 1);
      const int fixed = static_cast<int>(land.fixedSeats.size());
      result.push_back({std::max(roundToInt(size * jitter), 1), std::max(capacity, fixed), 0, fixed});
    }
    return result;
  }

  /// The starts on each land, if all find a place. `quotaOf` gives -1 for a land that stays empty.
  template <class QuotaOf>
  std::optional<std::vector<int>> divide(bool soundOnly, std::vector<int> quotas, QuotaOf quotaOf) const {
    const std::vector<Constituency> all = constituencies(soundOnly);
    quotas.push_back(0);
    std::vector<Constituency> open;
    std::vector<std::size_t> indexes;
    for (std::size_t index = 0; index < all.size(); ++index) {
      if (all[index].capacity == 0) continue;
      const int quota = quotaOf(lands_[index]);
      open.emplace_back(all[index]).quota = quota >= 0 ? quota : static_cast<int>(quotas.size()) - 1;
      indexes.push_back(index);
    }
    const bool shunsLone = settings_.goalOf("lone_starts") && !symmetry_.active();
    const std::vector<int> starts =
        apportion(open, quotas, shunsLone ? LoneStarts::shunned : LoneStarts::allowed);
    if (std::accumulate(starts.begin(), starts.end(), 0) != orbitCount()) return std::nullopt;
    std::vector<int> byLand(all.size());
    for (std::size_t index = 0; index < open.size(); ++index) byLand[indexes[index]] = starts[index];
    return byLand;
  }

  std::optional<std::vector<int>> divideByLandmass(const SeatPlan& plan) {
    findLands(plan.binding);
    std::vector<int> quotas;
    quotas.reserve(plan.byLandmass.size());
    for (const int players : plan.byLandmass) quotas.push_back(players / symmetry_.order());
    const auto plannedOf = [](const SeatedLand& land) { return land.planned; };
    const std::optional<std::vector<int>> starts = divide(true, quotas, plannedOf);
    return starts || !plan.binding ? starts : divide(false, quotas, plannedOf);
  }

  /// Each region keeps the players that the plan gives it.
  std::optional<std::vector<int>> divideByRegion(const SeatPlan& plan) {
    findLands(false);
    const auto regionOf = [&](TileId tile) { return static_cast<int>(tiles_[tile].region) + 1; };
    std::vector<int> quotas(std::numeric_limits<std::int8_t>::max() + 2);
    std::vector<int> players = plan.byLandmass;
    for (const TileId tile : tiles_.ids()) {
      if (plan.landmassOf[tile] >= 0 && seating_.landOf[tile] >= 0)
        quotas[regionOf(tile)] += std::exchange(players[plan.landmassOf[tile]], 0);
    }
    for (int& quota : quotas) quota /= symmetry_.order();
    return divide(true, quotas, [&](const SeatedLand& land) { return regionOf(land.tiles.front()); });
  }

  std::vector<int> dividePlayers() {
    std::optional<std::vector<int>> starts;
    if (!plan_.byLandmass.empty()) {
      if (plan_.binding || attempt_ < kAttemptsByPlan || attempt_ % 2 == 0) starts = divideByLandmass(plan_);
      if (!starts) starts = divideByRegion(plan_);
      seating_.followsPlan = starts || !settings_.pins.empty();
    }
    if (!starts) findLands(false);
    for (const bool soundOnly : {true, false}) {
      if (!starts) starts = divide(soundOnly, {orbitCount()}, [](const SeatedLand&) { return 0; });
    }
    if (starts) return *starts;
    std::size_t places = 0;
    for (const std::vector<TileId>& land : seating_.tilesOfLand) places += land.size();
    throw RuleError(formatted(
        "the hard rule start_tile cannot be met: {} players need a passable land tile each, and the map "
        "has {} that can hold a start; use fewer players, a larger size or more land",
        context_.frame.players, places));
  }

  /// Those of the players' own zones, if the land has one for each.
  std::vector<TileId> middlesOf(const SeatedLand& land, int starts, Districts& districts) const {
    std::map<int, std::vector<TileId>> zones;
    for (const TileId tile : land.tiles) {
      if (survey_.isInHomeZone(tile)) zones[context_.zoneOf(tile)].push_back(tile);
    }
    if (std::ssize(zones) != starts) return districts.middles(land.tiles, starts);
    std::vector<TileId> middles;
    middles.reserve(zones.size());
    for (const auto& [zone, tiles] : zones) middles.push_back(districts.middles(tiles, 1).front());
    return middles;
  }

  /// Orbit by orbit, in the order of their copies.
  std::vector<StartPlace> choosePlaces(const std::vector<int>& startsOnLand) {
    const Grid& grid = context_.grid();
    Districts districts(survey_.ground(), symmetry_, stream_.named("districts"));
    std::vector<StartPlace> places;
    for (int index = 0; index < std::ssize(lands_); ++index) {
      if (startsOnLand[index] == 0) continue;
      const SeatedLand& land = lands_[index];
      const double room = static_cast<double>(land.tiles.size()) / startsOnLand[index];
      std::vector<TileId> middles = middlesOf(land, startsOnLand[index], districts);
      for (const int seat : land.fixedSeats) {
        middles.erase(std::ranges::min_element(
            middles, {}, [&](TileId tile) { return grid.distance(tile, fixed_[seat]); }));
        places.push_back({fixed_[seat], room, index, {}, seat});
      }
      for (TileId tile : middles) {
        const auto isFree = [&](TileId other) {
          return survey_.canHoldStart(other) && std::ranges::count(places, other, &StartPlace::tile) == 0;
        };
        if (!isFree(tile)) {
          tile = std::ranges::min(seating_.tilesOfLand[index], {}, [&](TileId other) {
            return isFree(other) ? grid.distance(tile, other) : kUnreached;
          });
        }
        for (int copy = 0; copy < symmetry_.order(); ++copy) {
          const TileId image = symmetry_.image(tile, copy);
          places.push_back({image, room, survey_.locations().lands().of[image]});
        }
      }
    }
    return places;
  }

  /// The share of the tiles around a place that meet a bias.
  double shareMeeting(const Bias& bias, const StartPlace& place) {
    constexpr int kSamples = 30;
    const std::vector<TileId> around =
        context_.grid().within(place.tile, 2 + floorToInt(0.4 * std::sqrt(place.room)));
    Random random(stream_.named("biases").at(place.tile.index()));
    Figures figures(settings_.figures.count());
    int meeting = 0;
    for (int sample = 0; sample < kSamples; ++sample) {
      const TileId tile = random.pick(around);
      if (!survey_.canHoldStart(tile) || seating_.landOf[tile] != seating_.landOf[place.tile]) continue;
      survey_.write(tile, figures);
      meeting += figures[bias.figure] >= bias.least ? 1 : 0;
    }
    return 1.0 * meeting / kSamples;
  }

  void seatByPlaces(std::vector<StartPlace> places) {
    constexpr double kOtherTeamsLand = 1000;
    constexpr double kPerStepFromEarlier = 0.1;
    const bool hasTeamLands = !plan_.teamOfLand.empty();
    for (StartPlace& place : places) {
      place.landmass = survey_.locations().lands().of[place.tile];
      place.region = static_cast<int>(tiles_[place.tile].region);
      if (settings_.biases.empty() && earlier_.empty() && !hasTeamLands) continue;
      place.misfit.resize(places.size());
      for (const Bias& bias : settings_.biases) {
        const double misfit = 1 / (1 + 20 * shareMeeting(bias, place));
        for (const int seat : bias.seats) place.misfit[seat] += misfit;
      }
      const int planned = hasTeamLands ? plan_.landmassOf[place.tile] : -1;
      const int team = planned >= 0 ? plan_.teamOfLand[planned] : -1;
      for (std::size_t seat = 0; seat < places.size(); ++seat) {
        if (team >= 0 && team != seating_.teams[seat]) place.misfit[seat] += kOtherTeamsLand;
        if (seat < earlier_.size() && earlier_[seat].valid())
          place.misfit[seat] += kPerStepFromEarlier * context_.grid().distance(earlier_[seat], place.tile);
      }
    }
    for (const int place :
         seatPlayers(context_.grid(), symmetry_.order(), places, settings_.teams, stream_.named("seats")))
      seating_.starts.push_back(places[place].tile);
  }

  Survey& survey_;
  const StartContext& context_;
  const FairnessSettings& settings_;
  const Symmetry& symmetry_;
  const PerTile<Tile>& tiles_;
  const SeatPlan& plan_;  ///< empty where there is none
  std::span<const TileId> earlier_;
  int attempt_;
  Stream stream_;
  std::vector<TileId> fixed_;  ///< by seat
  std::vector<SeatedLand> lands_;
  Seating seating_;
};

}  // namespace

std::vector<int> teamsOfSeats(const StartContext& context) {
  std::vector<int> teams = context.settings.teamOfSeat;
  for (int seat = static_cast<int>(teams.size()); seat < context.frame.players; ++seat)
    teams.push_back(context.settings.teams.teamOf(seat));
  return teams;
}

Seating seatOnLand(Survey& survey, const Draft& draft, const std::optional<SeatPlan>& plan,
                   std::span<const TileId> earlier, int attempt, Stream stream) {
  const SeatPlan none;
  return Seater(survey, draft, plan ? *plan : none, earlier, attempt, stream).run();
}

}  // namespace mapgen::world
