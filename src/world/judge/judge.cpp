#include "world/judge/judge.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/text.hpp"

namespace mapgen::world {
namespace {

class HardRules {
 public:
  HardRules(const StartContext& context, const PerTile<Tile>& tiles, const Audit& audit)
      : context_(context),
        rules_(context.settings.rules),
        sums_(context.settings.figures),
        tiles_(tiles),
        audit_(audit) {}

  std::vector<RuleResult> judge() && {
    if (!audit_.tiles.empty() || context_.frame.players > 0) judgePlaces();
    if (!audit_.tiles.empty()) {
      judgeSurroundings();
      judgeKeyResources();
    }
    return std::move(results_);
  }

 private:
  /// "start 2" or "starts 2, 5", counted from 1 as in the pictures; empty if `chosen` holds for no seat.
  template <class Chosen>
  std::string nameStarts(Chosen chosen) const {
    std::vector<std::string> numbers;
    for (std::size_t seat = 0; seat < audit_.tiles.size(); ++seat) {
      if (chosen(seat)) numbers.push_back(std::to_string(seat + 1));
    }
    return numbers.empty() ? "" : (numbers.size() == 1 ? "start " : "starts ") + joined(numbers);
  }

  template <class Holds>
  void addRule(std::string id, const std::string& demand, Holds holds) {
    const std::string failing = nameStarts([&](std::size_t seat) { return !holds(seat); });
    results_.push_back({std::move(id), true, failing.empty(),
                        failing.empty() ? demand : formatted("{}: not so at {}", demand, failing)});
  }

  void addFloor(std::string id, double floor, std::string_view what, FigureId figure) {
    double least = audit_.figures.front()[figure];
    for (const Figures& start : audit_.figures) least = std::min(least, start[figure]);
    addRule(std::move(id), formatted("each start needs {} {} (the least is {})", floor, what, least),
            [&](std::size_t seat) { return audit_.figures[seat][figure] >= floor; });
  }

  void judgePlaces() {
    const Tables& tables = context_.tables;
    const int players = context_.frame.players;
    results_.push_back({"start_count", true, std::ssize(audit_.tiles) == players,
                        formatted("{} starts for {} players", audit_.tiles.size(), players)});
    addRule("start_tile", "each start stands on passable land", [&](std::size_t seat) {
      const Tile& tile = tiles_[audit_.tiles[seat]];
      return tables.isPassable(tile) && !tables.isWater(tile);
    });
    if (!rules_.barredGround.empty()) {
      addRule("start_ground", "each start keeps off " + joined(rules_.barredGround),
              [&](std::size_t seat) { return audit_.figures[seat][sums_.barredGround] == 0; });
    }
    if (audit_.tiles.size() >= 2)
      addFloor("start_distance", rules_.minDistance, "steps to the nearest other start", figure::kDistance);
  }

  void judgeSurroundings() {
    const Tables& tables = context_.tables;
    addFloor("start_land", rules_.minLand, "tiles that it can reach on foot", figure::kLand);
    for (int yield = 0; yield < tables.yieldCount(); ++yield) {
      const std::string& id = tables.yields[yield].id;
      if (rules_.hasFloor(id))
        addFloor("start_" + id, rules_.floors[yield], formatted("{} within {} steps", id, rules_.yieldSteps),
                 sums_.floors[yield]);
    }
    if (rules_.waterSteps == 0) return;
    addRule("start_water",
            formatted("each start has a river, a lake or the sea within {} steps", rules_.waterSteps),
            [&](std::size_t seat) { return audit_.figures[seat][sums_.water] > 0; });
  }

  void judgeKeyResources() {
    for (std::size_t key = 0; key < rules_.keyResources.size(); ++key) {
      const auto hasIt = [&](std::size_t seat) { return audit_.figures[seat][sums_.keys[key]] > 0; };
      const std::string with = nameStarts(hasIt);
      const std::string without = nameStarts([&](std::size_t seat) { return !hasIt(seat); });
      const std::string who = with.empty()      ? "no start"
                              : without.empty() ? "every start"
                                                : formatted("{} but not of {}", with, without);
      const std::string& id = context_.tables[rules_.keyResources[key]].id;
      results_.push_back(
          {keyRuleName(id), true, with.empty() || without.empty(),
           formatted("the resource {} lies within {} steps{} of {}", id, context_.settings.reach.radius(),
                     rules_.keysOnFoot ? " on foot" : "", who)});
    }
  }

  const StartContext& context_;
  const StartRules& rules_;
  const FigureTable& sums_;
  const PerTile<Tile>& tiles_;
  const Audit& audit_;
  std::vector<RuleResult> results_;
};

}  // namespace

int Judgement::brokenRules() const {
  return static_cast<int>(std::ranges::count(hardRules, false, &RuleResult::ok));
}

int Judgement::missedGoals() const {
  return static_cast<int>(
      std::ranges::count_if(readings, [](const Reading& reading) { return reading.excess > 0; }));
}

double Judgement::excess() const {
  double sum = 0;
  for (const Reading& reading : readings) sum += reading.excess;
  return sum;
}

Judgement judgeStarts(const StartContext& context, const PerTile<Tile>& tiles, std::span<const Start> starts,
                      std::span<const Site> sites) {
  Judgement judgement{auditStarts(context, tiles, starts, sites)};
  judgement.hardRules = HardRules(context, tiles, judgement.audit).judge();
  const Audit& audit = judgement.audit;
  for (const Measure& measure : context.settings.measures) {
    judgement.readings.push_back(
        readMeasure(measure, audit.figures, audit.teams, excusedStarts(context, audit.tiles, measure)));
    // Without teams there is nothing to compare, although each start has a team number of its own.
    if (measure.among != Among::starts && context.settings.teams.sizes.empty())
      judgement.readings.back().result = 0;
  }
  return judgement;
}

}  // namespace mapgen::world
