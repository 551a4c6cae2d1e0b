#include <algorithm>
#include <map>

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/text.hpp"
#include "geometry/paths.hpp"
#include "world/starts/starts.hpp"
#include "world/starts/surroundings.hpp"

namespace mapgen::world {
namespace {

constexpr int kFigureDecimals = 6;

/// Works from the tiles alone, and shares nothing with the search but the definitions of the measures.
class StartJudge {
 public:
  StartJudge(const StartContext& context, const PerTile<Tile>& tiles, std::vector<Start>& starts,
             Report& report)
      : context_(context), grid_(context.frame.grid), tiles_(tiles), starts_(starts), report_(report) {
    for (const Start& start : starts) places_.push_back(grid_.at(start.at));
  }

  void run() {
    if (!starts_.empty()) measure();
    const double meanValue = meanOf(values_);
    report_.setMetric("value_spread", spreadOf(values_));
    report_.setMetric("room_spread", spreadOf(rooms_));
    report_.setMetric("mean_value", meanValue);
    report_.setMetric("mean_room", meanOf(rooms_));
    report_.setMetric("start_distance",
                      starts_.size() < 2 ? 0 : *std::min_element(rivals_.begin(), rivals_.end()));
    report_.details.set("tolerance",
                        roundTo(context_.settings.valueSpread / 2 * std::abs(meanValue), kFigureDecimals));
    if (!starts_.empty() || context_.frame.players > 0) judgePlaces();
    if (!starts_.empty()) {
      judgeSurroundings();
      judgeKeyResources();
      addGoal("value_spread", "values", context_.settings.valueSpread);
      addGoal("room_spread", "rooms", context_.settings.roomSpread);
    }
    judgeTeams();
    judgeBiases();
  }

 private:
  int count() const { return static_cast<int>(starts_.size()); }

  void measure() {
    const Ground ground = groundOf(context_, tiles_);
    const std::vector<std::vector<Share>> shares = measureShares(ground, places_);
    const Territories territories = measureTerritories(ground, places_);
    const Components<TileId> walkable =
        findComponents<TileId>(grid_, tiles_.size(), [&](TileId tile) { return ground.passable[tile]; });
    for (int seat = 0; seat < count(); ++seat) {
      values_.push_back(roundTo(valueOf(shares[seat]), kFigureDecimals));
      rooms_.push_back(roundTo(territories.room[seat], kFigureDecimals));
      lands_.push_back(walkable.sizeAt(places_[seat]));
      rivals_.push_back(stepsToNearest(seat, false));
      yields_.push_back(yieldsNear(context_, tiles_, places_[seat]));
    }
    for (int seat = 0; seat < count(); ++seat) {
      Start& start = starts_[seat];
      start.value = values_[seat];
      start.room = rooms_[seat];
      const int rival = stepsToNearest(seat, true);
      start.details = Json::object({{"difference", roundTo(start.value - meanOf(values_), kFigureDecimals)},
                                    {"room_weight", roundTo(territories.roomWeight[seat], kFigureDecimals)},
                                    {"nearest_rival", rival == kUnreached ? Json() : Json(rival)},
                                    {"land", lands_[seat]},
                                    {"food", yields_[seat].food},
                                    {"production", yields_[seat].production},
                                    {"exclusive_resources", resourcesIn(shares[seat], false)},
                                    {"contested_resources", resourcesIn(shares[seat], true)}});
    }
  }

  int stepsToNearest(int seat, bool rivalsOnly) const {
    int nearest = kUnreached;
    for (int other = 0; other < count(); ++other) {
      if (other == seat || (rivalsOnly && starts_[other].team == starts_[seat].team)) continue;
      nearest = std::min(nearest, grid_.distance(places_[seat], places_[other]));
    }
    return nearest;
  }

  Json resourcesIn(const std::vector<Share>& shares, bool contested) const {
    std::vector<std::string> ids;
    for (const Share& share : shares) {
      const ResourceId resource = tiles_[share.tile].resource;
      if (resource.valid() && share.rivals.empty() != contested) ids.push_back(context_.tables[resource].id);
    }
    std::sort(ids.begin(), ids.end());
    return Json::listOf(ids);
  }

  /// "start 2" or "starts 2, 5", counted from 1 as in the pictures; empty if `chosen` holds for none.
  template <class Chosen>
  std::string nameStarts(Chosen chosen) const {
    std::vector<std::string> numbers;
    for (int seat = 0; seat < count(); ++seat) {
      if (chosen(seat)) numbers.push_back(std::to_string(seat + 1));
    }
    return numbers.empty() ? "" : (numbers.size() == 1 ? "start " : "starts ") + joined(numbers);
  }

  template <class Holds>
  void addStartRule(std::string id, const std::string& demand, Holds holds) {
    const std::string failing = nameStarts([&](int seat) { return !holds(seat); });
    report_.addRule({std::move(id), true, failing.empty(),
                     failing.empty() ? demand : formatted("{}: not so at {}", demand, failing)});
  }

  template <class Amount>
  void addFloorRule(std::string id, int floor, std::string_view what, Amount amountAt) {
    int least = amountAt(0);
    for (int seat = 1; seat < count(); ++seat) least = std::min(least, amountAt(seat));
    addStartRule(std::move(id), formatted("each start needs {} {} (the least is {})", floor, what, least),
                 [&](int seat) { return amountAt(seat) >= floor; });
  }

  void judgePlaces() {
    const int players = context_.frame.players;
    report_.addRule(
        {"start_count", true, count() == players, formatted("{} starts for {} players", count(), players)});
    addStartRule("start_tile", "each start stands on passable land", [&](int seat) {
      const Tile& tile = tiles_[places_[seat]];
      return context_.tables.isPassable(tile) && !context_.tables.isWater(tile);
    });
    if (const StartRules& rules = context_.settings.rules; !rules.barredGround.empty()) {
      addStartRule("start_ground", "each start keeps off " + joined(rules.barredGround),
                   [&](int seat) { return !rules.bars(context_.tables, tiles_[places_[seat]]); });
    }
    if (count() < 2) return;
    addFloorRule("start_distance", context_.settings.rules.minDistance, "steps to the nearest other start",
                 [&](int seat) { return rivals_[seat]; });
  }

  void judgeSurroundings() {
    const StartRules& rules = context_.settings.rules;
    addFloorRule("start_land", rules.minLand, "tiles that it can reach on foot",
                 [&](int seat) { return lands_[seat]; });
    addFloorRule("start_food", rules.minFood, formatted("food within {} steps", rules.yieldSteps),
                 [&](int seat) { return yields_[seat].food; });
    addFloorRule("start_production", rules.minProduction,
                 formatted("production within {} steps", rules.yieldSteps),
                 [&](int seat) { return yields_[seat].production; });
    if (rules.waterSteps == 0) return;
    addStartRule("start_water",
                 formatted("each start has a river, a lake or the sea within {} steps", rules.waterSteps),
                 [&](int seat) {
                   const std::vector<TileId> near = grid_.within(places_[seat], rules.waterSteps);
                   return std::any_of(near.begin(), near.end(),
                                      [&](TileId tile) { return givesWater(context_.tables, tiles_[tile]); });
                 });
  }

  void judgeKeyResources() {
    for (const ResourceId key : context_.settings.rules.keyResources) {
      const auto has = [&](int seat) { return !depositsNear(context_, tiles_, places_[seat], key).empty(); };
      const std::string with = nameStarts(has);
      const std::string without = nameStarts([&](int seat) { return !has(seat); });
      const std::string who = with.empty()      ? "no start"
                              : without.empty() ? "every start"
                                                : formatted("{} but not of {}", with, without);
      const std::string& id = context_.tables[key].id;
      report_.addRule(
          {"key_" + id, true, with.empty() || without.empty(),
           formatted("{} lies within {} steps of {}", id, context_.settings.reach.radius(), who)});
    }
  }

  void addGoal(const std::string& metric, std::string_view what, double goal) {
    const double spread = report_.metric(metric).value_or(0);
    if (spread > goal) report_.balanced = false;
    report_.addRule({metric, false, spread <= goal,
                     formatted("the spread of {} is {:.4f}; the goal is at most {}", what, spread, goal)});
  }

  void judgeTeams() {
    struct Total {
      std::vector<int> seats;
      double value = 0;
      double room = 0;
    };
    const FairnessSettings& settings = context_.settings;
    std::map<int, Total> totals;
    for (int seat = 0; seat < count() && !settings.teams.sizes.empty(); ++seat) {
      Total& total = totals[starts_[seat].team];
      total.seats.push_back(seat);
      total.value += values_[seat];
      total.room += rooms_[seat];
    }
    std::vector<double> values;
    std::vector<double> rooms;
    Json teams = Json::list();
    for (const auto& [team, total] : totals) {
      values.push_back(total.value / static_cast<double>(total.seats.size()));
      rooms.push_back(total.room / static_cast<double>(total.seats.size()));
      teams.push(Json::object({{"team", team},
                               {"players", total.seats.size()},
                               {"value", roundTo(total.value, kFigureDecimals)},
                               {"room", roundTo(total.room, kFigureDecimals)}}));
    }
    report_.setMetric("team_value_spread", spreadOf(values));
    report_.setMetric("team_room_spread", spreadOf(rooms));
    if (totals.empty()) return;
    report_.details.set("teams", std::move(teams));
    addGoal("team_value_spread", "the teams' values for each player", settings.teamValueSpread);
    addGoal("team_room_spread", "the teams' rooms for each player", settings.teams.roomSpread);
  }

  void judgeBiases() {
    int missed = 0;
    for (int seat = 0; seat < count(); ++seat) {
      const Bias bias = context_.settings.biasOf(seat);
      if (bias.kind == Bias::Kind::none) continue;
      const bool met = meetsBias(grid_, tiles_, places_[seat], bias);
      starts_[seat].details.set("bias", context_.settings.biasNames[seat]);
      starts_[seat].details.set("bias_met", met);
      missed += met ? 0 : 1;
    }
    report_.setMetric("biases_missed", missed);
  }

  const StartContext& context_;
  const Grid& grid_;
  const PerTile<Tile>& tiles_;
  std::vector<Start>& starts_;
  Report& report_;
  // By seat.
  std::vector<TileId> places_;
  std::vector<double> values_;
  std::vector<double> rooms_;
  std::vector<int> lands_;
  std::vector<int> rivals_;
  std::vector<Yields> yields_;
};

}  // namespace

void judgeStarts(const Frame& frame, const PerTile<Tile>& tiles, const Tables& tables,
                 const FairnessSettings& settings, std::vector<Start>& starts, Report& report) {
  const StartContext context{frame, tables, settings};
  StartJudge(context, tiles, starts, report).run();
}

std::vector<std::string> fairnessMetricNames() {
  return {"value_spread",      "room_spread",      "mean_value",    "mean_room", "start_distance",
          "team_value_spread", "team_room_spread", "biases_missed", "retries",   "edits"};
}

}  // namespace mapgen::world
