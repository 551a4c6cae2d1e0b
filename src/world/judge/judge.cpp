#include "world/judge/judge.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/text.hpp"

namespace mapgen::world {
namespace {

class HardRules {
 public:
  HardRules(const StartContext& context, const PerTile<Tile>& tiles, const Audit& audit)
      : context_(context), rules_(context.settings.rules), tiles_(tiles), starts_(audit.starts) {}

  std::vector<RuleResult> judge() && {
    if (!starts_.empty() || context_.frame.players > 0) judgePlaces();
    if (!starts_.empty()) {
      judgeSurroundings();
      judgeKeyResources();
    }
    return std::move(results_);
  }

 private:
  /// "start 2" or "starts 2, 5", counted from 1 as in the pictures; empty if `chosen` holds for none.
  template <class Chosen>
  std::string nameStarts(Chosen chosen) const {
    std::vector<std::string> numbers;
    for (std::size_t seat = 0; seat < starts_.size(); ++seat) {
      if (chosen(starts_[seat])) numbers.push_back(std::to_string(seat + 1));
    }
    return numbers.empty() ? "" : (numbers.size() == 1 ? "start " : "starts ") + joined(numbers);
  }

  template <class Holds>
  void addRule(std::string id, const std::string& demand, Holds holds) {
    const std::string failing = nameStarts([&](const StartAudit& start) { return !holds(start); });
    results_.push_back({std::move(id), true, failing.empty(),
                        failing.empty() ? demand : formatted("{}: not so at {}", demand, failing)});
  }

  template <class Amount>
  void addFloor(std::string id, double floor, std::string_view what, Amount amountOf) {
    double least = amountOf(starts_.front());
    for (const StartAudit& start : starts_) least = std::min<double>(least, amountOf(start));
    addRule(std::move(id), formatted("each start needs {} {} (the least is {})", floor, what, least),
            [&](const StartAudit& start) { return amountOf(start) >= floor; });
  }

  void judgePlaces() {
    const Tables& tables = context_.tables;
    const int players = context_.frame.players;
    results_.push_back({"start_count", true, std::ssize(starts_) == players,
                        formatted("{} starts for {} players", starts_.size(), players)});
    addRule("start_tile", "each start stands on passable land", [&](const StartAudit& start) {
      return tables.isPassable(tiles_[start.tile]) && !tables.isWater(tiles_[start.tile]);
    });
    if (!rules_.barredGround.empty()) {
      addRule("start_ground", "each start keeps off " + joined(rules_.barredGround),
              [&](const StartAudit& start) { return !rules_.bars(tables, tiles_[start.tile]); });
    }
    if (starts_.size() < 2) return;
    addFloor("start_distance", rules_.minDistance, "steps to the nearest other start",
             [](const StartAudit& start) { return start.distance; });
  }

  void judgeSurroundings() {
    const Tables& tables = context_.tables;
    addFloor("start_land", rules_.minLand, "tiles that it can reach on foot",
             [](const StartAudit& start) { return start.land; });
    for (int yield = 0; yield < tables.yieldCount(); ++yield) {
      const std::string& id = tables.yields[yield].id;
      if (!rules_.hasFloor(id)) continue;
      addFloor("start_" + id, rules_.floors[yield], formatted("{} within {} steps", id, rules_.yieldSteps),
               [&](const StartAudit& start) { return start.floorYields[yield]; });
    }
    if (rules_.waterSteps == 0) return;
    addRule("start_water",
            formatted("each start has a river, a lake or the sea within {} steps", rules_.waterSteps),
            [&](const StartAudit& start) {
              const std::vector<TileId> near = context_.grid().within(start.tile, rules_.waterSteps);
              return std::any_of(near.begin(), near.end(),
                                 [&](TileId tile) { return givesWater(tables, tiles_[tile]); });
            });
  }

  void judgeKeyResources() {
    for (std::size_t key = 0; key < rules_.keyResources.size(); ++key) {
      const std::string with =
          nameStarts([&](const StartAudit& start) { return start.keysInReach[key] != 0; });
      const std::string without =
          nameStarts([&](const StartAudit& start) { return start.keysInReach[key] == 0; });
      const std::string who = with.empty()      ? "no start"
                              : without.empty() ? "every start"
                                                : formatted("{} but not of {}", with, without);
      const std::string& id = context_.tables[rules_.keyResources[key]].id;
      results_.push_back({"key_" + id, true, with.empty() || without.empty(),
                          formatted("{} lies within {} steps{} of {}", id, context_.settings.reach.radius(),
                                    rules_.keysOnFoot ? " on foot" : "", who)});
    }
  }

  const StartContext& context_;
  const StartRules& rules_;
  const PerTile<Tile>& tiles_;
  const std::vector<StartAudit>& starts_;
  std::vector<RuleResult> results_;
};

}  // namespace

int Judgement::brokenRules() const {
  return static_cast<int>(
      std::count_if(hardRules.begin(), hardRules.end(), [](const RuleResult& rule) { return !rule.ok; }));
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
  for (const Measure& measure : context.settings.measures)
    judgement.readings.push_back(readMeasure(measure, judgement.audit));
  return judgement;
}

}  // namespace mapgen::world
