#include "world/7_fairness/survey.hpp"

#include <algorithm>

#include "fairness/disc.hpp"

#include "geometry/paths.hpp"
#include "world/7_fairness/editor.hpp"
#include "world/7_fairness/hinterland.hpp"
#include "world/7_fairness/leeway.hpp"

namespace mapgen::world {
namespace {

/// Of a site at which a goal may be missed. An ordinary flaw costs about 1.
constexpr float kUnsureGoalCost = 1.5F;

/// Calls `take(prospect, sum)` with the sum of `amounts` around each prospect, where a ring counts `byStep`
/// times.
template <class Take>
void sumAround(const Grid& grid, const PerTile<float>& amounts, const std::vector<float>& byStep,
               std::vector<Prospect>& prospects, Take take) {
  Disc disc(grid, static_cast<int>(byStep.size()) - 1);
  for (Prospect& prospect : prospects) {
    disc.moveTo(prospect.tile);
    float sum = 0;
    for (int steps = 0; steps < std::ssize(byStep); ++steps) {
      float ring = 0;
      if (byStep[steps] != 0) disc.visit(steps, steps, [&](TileId tile) { ring += amounts[tile]; });
      sum += ring * byStep[steps];
    }
    take(prospect, sum);
  }
}

std::vector<float> rings(int nearest, int farthest) {
  std::vector<float> byStep(farthest + 1, 1);
  std::fill_n(byStep.begin(), nearest, 0.0F);
  return byStep;
}

class Surveyor {
 public:
  Surveyor(const StartContext& context, const PerTile<Tile>& tiles, const Ground& ground)
      : context_(context),
        settings_(context.settings),
        tables_(context.tables),
        grid_(context.grid()),
        tiles_(tiles),
        ground_(ground) {}

  Survey run(const Ground& undealt) && {
    findPools(undealt);
    measureValues();
    measureFloors();
    findKeys();
    measureGauges();
    foreseeGoals();
    noteTraits();
    compareHinterlands(context_, tiles_, survey_.prospects);
    return std::move(survey_);
  }

 private:
  template <class Take>
  void sum(const PerTile<float>& amounts, const std::vector<float>& byStep, Take take) {
    sumAround(grid_, amounts, byStep, survey_.prospects, take);
  }

  template <class Wanted>
  PerTile<int> stepsTo(Wanted wanted, int limit, bool onFoot = false) const {
    return stepsFrom(
        grid_, tiles_.size(), idsWhere(tiles_.ids(), wanted),
        [&](TileId tile) { return !onFoot || ground_.passable[tile]; }, limit);
  }

  /// Lists the tiles where a start can stand, and gathers the walkable land into pools.
  void findPools(const Ground& undealt) {
    const Symmetry& symmetry = context_.frame.symmetry;
    const Components<TileId> walkable =
        findComponents<TileId>(grid_, tiles_.size(), [&](TileId tile) { return ground_.passable[tile]; });
    survey_.pools.resize(walkable.count());
    for (const TileId tile : tiles_.ids()) {
      if (!ground_.passable[tile]) continue;
      int pool = walkable.of[tile];
      bool usable = symmetry.inside(tile) && !symmetry.fixed(tile);
      for (const TileId image : symmetry.orbit(tile)) {
        usable = usable && ground_.passable[image] && !tables_.isWater(tiles_[image]) &&
                 !settings_.rules.bars(tables_, tiles_[image]) && !tables_.isWonder(tiles_[image]);
        if (ground_.passable[image]) pool = std::min(pool, walkable.of[image]);
      }
      LandPool& own = survey_.pools[pool];
      own = {own.tiles > 0 && tables_.isWater(tiles_[tile]) ? own.anyTile : tile, own.tiles + 1,
             own.worth + undealt.weight[tile]};
      const auto isHere = [&](const Pin& pin) { return grid_.at(pin.at) == tile; };
      if (usable || std::any_of(settings_.pins.begin(), settings_.pins.end(), isHere))
        survey_.prospects.push_back({tile, pool, walkable.sizeAt(tile)});
    }
  }

  void measureValues() {
    std::vector<float> byStep;
    for (int steps = 0; steps <= settings_.reach.radius(); ++steps)
      byStep.push_back(static_cast<float>(settings_.reach.at(steps)));
    // A class that every start gets the same number of is left out.
    const auto weightOf = [&](Tile tile) {
      if (tile.resource.valid() &&
          settings_.goalOf(Subject::classInReach, static_cast<int>(tables_[tile.resource].resourceClass)))
        tile.resource = ResourceId();
      return tables_.weightOf(tile);
    };
    sum(byContent<float>(tiles_, weightOf), byStep, [&](Prospect& prospect, float value) {
      prospect.value = value;
      survey_.meanValue += value / static_cast<double>(survey_.prospects.size());
    });
    std::vector<double> bonuses;
    for (const ResourceType& type : tables_.resources) {
      if (type.resourceClass == ResourceClass::bonus) bonuses.push_back(std::abs(tables_.weightOf(type)));
    }
    if (!bonuses.empty()) survey_.editWeight = meanOf(bonuses);
  }

  void measureFloors() {
    const StartRules& rules = settings_.rules;
    for (int yield = 0; yield < tables_.yieldCount(); ++yield) {
      if (rules.floors[yield] == 0) continue;
      sum(byContent<float>(tiles_, [&](const Tile& tile) { return tables_.yieldOf(tile, yield); }),
          rings(0, rules.yieldSteps), [&](Prospect& prospect, float amount) {
            prospect.lack += std::max(static_cast<int>(rules.floors[yield] - amount), 0);
          });
    }
    const PerTile<int> toWater =
        stepsTo([&](TileId tile) { return givesWater(tables_, tiles_[tile]); }, rules.waterSteps);
    for (Prospect& prospect : survey_.prospects)
      prospect.water = rules.waterSteps == 0 || toWater[prospect.tile] != kUnreached;
  }

  void findKeys() {
    const StartRules& rules = settings_.rules;
    const int radius = settings_.reach.radius();
    for (std::size_t key = 0; key < rules.keyResources.size(); ++key) {
      const ResourceId resource = rules.keyResources[key];
      const auto isDeposit = [&](TileId tile) { return tiles_[tile].resource == resource; };
      const PerTile<int> crowded = stepsTo(isDeposit, tables_[resource].spacing - 1);
      const auto isFree = [&](TileId tile) {
        return crowded[tile] == kUnreached && planting(tables_, tiles_[tile], tile, resource);
      };
      const PerTile<int> toDeposit = stepsTo(isDeposit, radius, rules.keysOnFoot);
      const PerTile<int> toFree = stepsTo(isFree, radius, rules.keysOnFoot);
      for (Prospect& prospect : survey_.prospects) {
        if (toDeposit[prospect.tile] != kUnreached) prospect.hasKeys |= 1U << key;
        if (toFree[prospect.tile] != kUnreached) prospect.canHost |= 1U << key;
      }
    }
  }

  void measureGauges() {
    survey_.gauges = gaugesOf(settings_);
    for (const Gauge& gauge : survey_.gauges) {
      const float half = gauge.slack();
      PerTile<SiteFigure>& figures =
          survey_.gaugeFigures.emplace_back(tiles_.size(), SiteFigure{0, half, half});
      for (const auto& [tally, weight] : gauge.terms) {
        sum(byContent<float>(tiles_,
                             [&, own = tally](const Tile& tile) { return own->amountOn(tables_, tile); }),
            rings(tally->nearest(), tally->farthest()),
            [&, scale = static_cast<float>(weight)](const Prospect& prospect, float amount) {
              figures[prospect.tile].amount += scale * amount;
            });
      }
    }
    if (settings_.editsPerStart > 0 && !survey_.gauges.empty()) addLeeways(context_, tiles_, survey_);
  }

  void foreseeGoals() {
    if (settings_.goalOf(Subject::wonders)) {
      const PerTile<int> steps = stepsTo([&](TileId tile) { return tables_.isWonder(tiles_[tile]); },
                                         std::max(kNearSteps, settings_.reach.radius()));
      for (Prospect& prospect : survey_.prospects)
        prospect.unlikeness += steps[prospect.tile] != kUnreached ? kBreachCost / 100 : 0;
    }
    for (const Measure& measure : settings_.measures) {
      if (!measure.goal || measure.subject != Subject::yieldBeside) continue;
      const auto isGood = [&, goal = *measure.goal](const Tile& tile) {
        return tables_.yieldOf(tile, measure.index) >= goal;
      };
      sum(byContent<float>(tiles_, isGood), rings(1, 1),
          [](Prospect& prospect, float count) { prospect.unlikeness += count > 0 ? 0 : kUnsureGoalCost; });
    }
    // A resource under a start is one that nobody can improve.
    for (Prospect& prospect : survey_.prospects)
      prospect.unlikeness += tiles_[prospect.tile].resource.valid() ? kUnsureGoalCost * 2 : 0;
  }

  void noteTraits() {
    const BiasTest test(context_, tiles_);
    std::vector<Bias> known;
    for (int seat = 0; seat < context_.frame.players; ++seat) {
      const Bias bias = settings_.biasOf(seat);
      const auto index = std::find(known.begin(), known.end(), bias) - known.begin();
      const Traits trait = bias.kind == Bias::Kind::none ? 0 : Traits{1} << index;
      survey_.wishes.push_back(trait);
      if (trait == 0 || index < static_cast<int>(known.size())) continue;
      known.push_back(bias);
      for (Prospect& prospect : survey_.prospects) {
        if (test.meets(prospect.tile, bias)) prospect.traits |= trait;
      }
    }
  }

  const StartContext& context_;
  const FairnessSettings& settings_;
  const Tables& tables_;
  const Grid& grid_;
  const PerTile<Tile>& tiles_;
  const Ground& ground_;
  Survey survey_;
};

}  // namespace

Survey surveyLand(const StartContext& context, const PerTile<Tile>& tiles, const Ground& ground,
                  const Ground& undealt) {
  return Surveyor(context, tiles, ground).run(undealt);
}

}  // namespace mapgen::world
