#include "world/starts/starts.hpp"

#include <algorithm>
#include <memory>
#include <set>
#include <tuple>
#include <utility>

#include "core/math.hpp"
#include "world/starts/mend.hpp"
#include "world/starts/plan.hpp"

namespace mapgen::world {
namespace {

constexpr int kRoundsPerAttempt = 24;
constexpr std::size_t kKeyChoicesPerPlan = 8;
constexpr double kWishCost = 8;
/// What a site costs more once its value has proved beyond repair.
constexpr float kOutlierCost = 5;

/// One arrangement of starts, repaired and judged.
struct Attempt {
  std::vector<Start> starts;
  Mending mending;
  Report report;
  bool keepsRegions = true;

  double metric(std::string_view name) const { return report.metric(name).value_or(0); }
};

/// Lower is better: hard rules first, then the regions, the goals, and the players' biases.
auto shortcomings(const Attempt& attempt, const FairnessSettings& settings) {
  const auto broken = std::count_if(attempt.report.rules.begin(), attempt.report.rules.end(),
                                    [](const RuleResult& rule) { return rule.hard && !rule.ok; });
  const auto excess = [&](std::string_view name, double goal) {
    return std::max(attempt.metric(name) - goal, 0.0) / std::max(goal, 0.001);
  };
  const double missed = excess("value_spread", settings.valueSpread) +
                        excess("room_spread", settings.roomSpread) +
                        excess("team_value_spread", settings.teamValueSpread) +
                        excess("team_room_spread", settings.teams.roomSpread);
  return std::tuple(broken, !attempt.keepsRegions, missed, attempt.metric("biases_missed"));
}

class StartPlacer {
 public:
  StartPlacer(const StartContext& context, PerTile<Tile>& tiles, const RegionPlayers& regionPlayers,
              Stream stream)
      : context_(context),
        settings_(context.settings),
        tiles_(tiles),
        regionPlayers_(regionPlayers),
        stream_(stream),
        ground_(groundOf(context, tiles)),
        survey_(surveyLand(context, tiles, ground_)),
        keyChoices_(rankKeyChoices(context, survey_)) {}

  /// The best attempt, with "retries" among its metrics. The tiles are left as they were.
  Attempt run() {
    Attempt best = attempt(0);
    int retries = 0;
    while (retries < settings_.retries && !isAsGoodAsItGets(best, retries)) {
      Attempt next = attempt(++retries);
      if (shortcomings(next, settings_) < shortcomings(best, settings_)) best = std::move(next);
    }
    best.report.setMetric("retries", retries);
    return best;
  }

 private:
  /// No search can make up for landmasses that do not divide evenly.
  double roomGoal() const { return std::max(settings_.roomSpread, plan_.leastRoomSpread + 0.02); }

  bool isAsGoodAsItGets(const Attempt& best, int retries) const {
    if (!best.report.ok) return !plan_.fits && retries >= 3;
    if (retries < 2 && best.metric("biases_missed") > 0) return false;
    if (best.report.balanced) return true;
    return retries >= 3 && best.metric("value_spread") <= settings_.valueSpread &&
           best.metric("room_spread") > settings_.roomSpread && best.metric("room_spread") <= roomGoal();
  }

  Attempt attempt(int number) {
    const Stream stream = stream_.at(number);
    if (!search_) beginSearch(stream.named("search"));
    search_->improve(rounds());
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
      result.starts.push_back(
          {ground_.grid.coord(places[place]), settings_.teams.teamOf(static_cast<int>(starts.size()))});
      starts.push_back(places[place]);
    }
    result.mending = mendStarts(context_, ground_, starts, plan_.everywhere, tiles_, stream.named("edits"));
    judgeStarts(context_.frame, tiles_, context_.tables, settings_, result.starts, result.report);
    for (const Edit& edit : result.mending.edits) tiles_[edit.tile] = edit.before;
    learnFrom(result);
    return result;
  }

  /// The first plan that the land allows, from this choice of key resources on.
  StartPlan planFrom(std::size_t choice) const {
    const auto planWith = [&](std::size_t index) {
      return planStarts(context_, survey_, regionPlayers_, keyChoices_[index % keyChoices_.size()], shunned_);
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
  int rounds() const { return plan_.fits ? kRoundsPerAttempt : kRoundsPerAttempt / 3; }

  void beginSearch(Stream stream) {
    // The best choice of key resources gets two searches, and then the others take turns with it.
    const std::size_t turn = searches_++;
    plan_ = planFrom(turn % 2 == 0 ? turn / 2 : 0);
    continuations_ = 0;
    search_ = std::make_unique<StartSearch>(ground_, context_.frame.symmetry, plan_.sites,
                                            SearchGoals{settings_.rules.minDistance, roomGoal()}, stream);
  }

  /// Marks the sites at fault. The search goes on from where it is if only the repair fell short, or if there
  /// are so many starts that a new one would not get as far.
  void learnFrom(const Attempt& attempt) {
    for (const TileId start : attempt.mending.unsound) {
      for (const TileId tile : context_.frame.symmetry.orbit(start)) {
        if (plan_.sites.at[tile].cost < kBreachCost) shunned_.push_back(tile);
        plan_.sites.at[tile].cost += kBreachCost;
      }
    }
    for (const TileId start : attempt.mending.outliers) plan_.sites.at[start].cost += kOutlierCost;
    const bool onlyRepair = attempt.metric("room_spread") <= roomGoal() &&
                            !(attempt.mending.unsound.empty() && attempt.mending.outliers.empty());
    const int patience = context_.frame.players / 12 + (onlyRepair ? 1 : 0);
    if (!plan_.fits || ++continuations_ > patience) search_.reset();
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
    }
    return seatPlayers(ground_.grid, order, places, settings_.teams, stream);
  }

  /// For each seat, by how few of the sound sites near a place meet its bias.
  std::vector<double> misfitsAt(TileId place) const {
    if (settings_.biases.empty()) return {};
    const StartSite& here = plan_.sites.at[place];
    const int radius = 2 + static_cast<int>(0.3 * std::sqrt(survey_.poolTiles[here.pool] * 1.0 /
                                                            plan_.sites.pools[here.pool].starts));
    std::vector<double> matches(survey_.wishes.size());
    for (const TileId tile : ground_.grid.within(place, radius)) {
      const StartSite& site = plan_.sites.at[tile];
      if (site.pool != here.pool || site.traits == 0 || site.cost >= kBreachCost) continue;
      const double appeal = 1 / (1 + square((site.value - here.value) / site.slack) + site.cost);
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
  const RegionPlayers& regionPlayers_;
  Stream stream_;
  Ground ground_;
  Survey survey_;
  std::vector<KeySet> keyChoices_;
  std::vector<TileId> shunned_;
  StartPlan plan_;
  std::unique_ptr<StartSearch> search_;
  std::size_t searches_ = 0;
  int continuations_ = 0;
};

Json editJson(const StartContext& context, const Edit& edit) {
  const Tables& tables = context.tables;
  const Coord at = context.frame.grid.coord(edit.tile);
  Json json = Json::object({{"x", at.x}, {"y", at.y}, {"start", edit.seat + 1}});
  const auto note = [&](const char* layer, Json from, Json to) {
    if (from == to) return;
    json.set("layer", layer);
    json.set("from", std::move(from));
    json.set("to", std::move(to));
  };
  const auto idOf = [&](auto row) { return row.valid() ? Json(tables[row].id) : Json(); };
  note("resource", idOf(edit.before.resource), idOf(edit.after.resource));
  note("feature", idOf(edit.before.feature), idOf(edit.after.feature));
  note("relief", tables[edit.before.relief].id, tables[edit.after.relief].id);
  json.set("weight_change", (tables.scaledWeightOf(edit.after) - tables.scaledWeightOf(edit.before)) / 1e4);
  json.set("reason", edit.reason);
  return json;
}

void clearSceneryUnder(const Grid& grid, const Attempt& attempt, Scenery& scenery) {
  std::set<TileId> cleared;
  for (const Start& start : attempt.starts) cleared.insert(grid.at(start.at));
  for (const Edit& edit : attempt.mending.edits) cleared.insert(edit.tile);
  std::erase_if(scenery.obstacles, [&](const Obstacle& obstacle) {
    return std::any_of(obstacle.footprint.begin(), obstacle.footprint.end(),
                       [&](Coord at) { return cleared.contains(grid.at(at)); });
  });
}

}  // namespace

Fairness placeStarts(const Frame& frame, Tiles tiles, const RegionPlayers& regionPlayers,
                     const Tables& tables, const FairnessSettings& settings, Stream stream) {
  const StartContext context{frame, tables, settings};
  Tiles repaired = std::move(tiles);
  Attempt best;
  if (frame.players > 0) {
    best = StartPlacer(context, repaired.tiles, regionPlayers, stream).run();
  } else {
    judgeStarts(frame, repaired.tiles, tables, settings, best.starts, best.report);
    best.report.setMetric("retries", 0);
  }
  Json edits = Json::list();
  for (const Edit& edit : best.mending.edits) {
    repaired.tiles[edit.tile] = edit.after;
    edits.push(editJson(context, edit));
  }
  best.report.setMetric("edits", static_cast<double>(best.mending.edits.size()));
  best.report.details.set("edits", std::move(edits));
  if (!best.keepsRegions && best.report.ok) {
    best.report.warnings.emplace_back(
        "a region has too few sites that meet the hard rules, so the players are not divided between the "
        "regions as the preset asks");
  }
  clearSceneryUnder(frame.grid, best, repaired.scenery);
  return {std::move(repaired), std::move(best.starts), std::move(best.report)};
}

}  // namespace mapgen::world
