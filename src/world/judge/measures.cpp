#include "world/judge/measures.hpp"

#include "core/ranges.hpp"
#include "core/text.hpp"
#include "world/judge/settings.hpp"

namespace mapgen::world {
namespace {

constexpr bool kLessIsBetter = false;

class MeasureLister {
 public:
  MeasureLister(const Tables& tables, FairnessSettings& settings)
      : tables_(tables), settings_(settings), figures_(settings.figures), radius_(settings.reach.radius()) {}

  void run() {
    addSumsOfRules();
    addLandAndRivals();
    addWonders();
    addTeams();
    addYields();
    addResources();
    addTallies();
    addSites();
    addBiases();
  }

 private:
  /// `amount` takes the tables and a tile.
  template <class Amount>
  FigureId sum(Scope scope, int nearest, int farthest, const Amount& amount) {
    return figures_.add(
        {scope, nearest, farthest, [amount](const Tables& tables, const Tile& tile, SiteTypeId) {
           return static_cast<double>(amount(tables, tile));
         }});
  }

  Measure& add(std::string name, std::string label, Summary summary, Formula formula,
               bool moreIsBetter = true) {
    return settings_.measures.emplace_back(
        Measure{std::move(name), std::move(label), summary, {std::move(formula)}, moreIsBetter});
  }

  Measure& add(std::string name, std::string label, Summary summary, FigureId figure,
               bool moreIsBetter = true) {
    return add(std::move(name), std::move(label), summary, Formula{{figure}}, moreIsBetter);
  }

  Measure& addExceptions(std::string name, std::string label, Exceptions exceptions,
                         const std::vector<FigureId>& figures) {
    Measure& measure = add(std::move(name), std::move(label), Summary::count, Formula{}, kLessIsBetter);
    measure.exceptions = exceptions;
    measure.formulas.clear();
    for (const FigureId figure : figures) measure.formulas.push_back({{figure}, Formula::Kind::any});
    return measure;
  }

  std::optional<double> goalOf(std::string_view name) const {
    const auto* goal = findBy(settings_.namedGoals, name, &Table<double>::value_type::first);
    return goal != nullptr ? std::optional(goal->second) : std::nullopt;
  }

  /// Such a row keeps the name of its measure, where a built-in measure has the same.
  bool isOwnId(const std::string& id) const {
    return settings_.sites.find(id).valid() || contains(settings_.tallies, id, &Tally::id) ||
           contains(tables_.yields, id, &YieldType::id);
  }

  static auto hasResource(ResourceId resource) {
    return [resource](const Tables&, const Tile& tile) { return tile.resource == resource; };
  }

  static auto givesYield(int yield) {
    return [yield](const Tables& tables, const Tile& tile) { return tables.yieldOf(tile, yield); };
  }

  std::vector<FigureId> heldOfClass(ResourceClass kind) const {
    std::vector<FigureId> held;
    for (std::size_t row = 0; row < tables_.resources.size(); ++row) {
      if (tables_.resources[row].resourceClass == kind) held.push_back(figures_.resourcesHeld[row]);
    }
    return held;
  }

  void addSumsOfRules() {
    const StartRules& rules = settings_.rules;
    figures_.value = sum(Scope::shares, 0, radius_,
                         [](const Tables& tables, const Tile& tile) { return tables.weightOf(tile); });
    figures_.room = sum(Scope::held, 0, 0,
                        [](const Tables& tables, const Tile& tile) { return tables.isPassable(tile); });
    figures_.worth = sum(Scope::held, 0, 0, [](const Tables& tables, const Tile& tile) {
      return tables.isPassable(tile) ? tables.weightOf(tile) : 0;
    });
    figures_.water = sum(Scope::rings, 0, rules.waterSteps, [](const Tables& tables, const Tile& tile) {
      return tile.onRiver() || tables.isWater(tile);
    });
    figures_.freshWater =
        sum(Scope::rings, 0, 0, [](const Tables&, const Tile& tile) { return tile.freshWater; });
    figures_.barredGround = sum(Scope::rings, 0, 0, [rules](const Tables& tables, const Tile& tile) {
      return rules.bars(tables, tile);
    });
    for (int yield = 0; yield < tables_.yieldCount(); ++yield)
      figures_.floors.push_back(sum(Scope::rings, 0, rules.yieldSteps, givesYield(yield)));
    for (const ResourceId key : rules.keyResources)
      figures_.keys.push_back(
          sum(rules.keysOnFoot ? Scope::walk : Scope::rings, 0, radius_, hasResource(key)));
    for (const ResourceId resource : IdRange<ResourceId>(static_cast<int>(tables_.resources.size())))
      figures_.resourcesHeld.push_back(sum(Scope::held, 0, 0, hasResource(resource)));
  }

  void addLandAndRivals() {
    using enum Summary;
    add("value_spread", "value", spread, figures_.value);
    add("room_spread", "room", spread, figures_.room);
    add("mean_value", "value", mean, figures_.value);
    add("mean_room", "room", mean, figures_.room);
    add("worth_spread", "worth", spread, figures_.worth);
    add("start_distance", "steps to the nearest start", least, figure::kDistance);
    add("edge_distance", "steps to the map's edge", least, figure::kEdgeDistance).excusedBy = {"pin"};
    add("rival_ratio", "walk to a rival", ratio, figure::kRivalWalk).players = Players::alone;
    add("pressure_ratio", "pressure from rivals", ratio, figure::kPressure, kLessIsBetter).players =
        Players::alone;
    addExceptions("lone_starts", "starts alone while others share", Exceptions::thoseWithout,
                  {figure::kNeighbours});
    add("shared_zones", "starts that share a zone", count, figure::kSharesZone, kLessIsBetter);

    const FigureId springs =
        sum(Scope::rings, 1, 1, [ids = settings_.springs](const Tables& tables, const Tile& tile) {
          return tile.feature.valid() && contains(ids, tables[tile.feature].id);
        });
    add("fresh_water_beside", "fresh water beside it", least,
        {{figures_.freshWater, springs}, Formula::Kind::any})
        .excusedBy = {"pin"};
  }

  void addWonders() {
    const auto wonders = [&](Scope scope, int farthest) {
      const FigureId id = sum(scope, 0, farthest,
                              [](const Tables& tables, const Tile& tile) { return tables.isWonder(tile); });
      figures_.sums.back().counts = Counted::wonders;
      return id;
    };
    addExceptions("wonder_starts", "starts with a wonder while others have none", Exceptions::thoseWith,
                  {wonders(Scope::rings, kNearSteps)});
    if (!isOwnId("wonder")) add("wonder_gap", "wonders held", Summary::gap, wonders(Scope::held, 0));
  }

  void addTeams() {
    const auto addForTeams = [&](const char* name, const char* label, Summary summary, FigureId figure,
                                 Among among) -> Measure& {
      Measure& measure = add(name, label, summary, figure);
      measure.players = Players::inTeams;
      measure.among = among;
      return measure;
    };
    addForTeams("team_value_spread", "value", Summary::spread, figures_.value, Among::teamMeans);
    addForTeams("team_room_spread", "room", Summary::spread, figures_.room, Among::teamMeans);
    addForTeams("team_rival_ratio", "walk to a rival", Summary::ratio, figure::kRivalWalk, Among::teamMeans);
    addForTeams("team_front_gap", "players on the front", Summary::gap, figure::kOnFront, Among::teamTotals)
        .moreIsBetter = false;
    add("ally_ratio", "walk to an ally over that to a rival", Summary::most, figure::kAllyRatio,
        kLessIsBetter)
        .players = Players::inTeamsTogether;
  }

  void addYields() {
    for (int yield = 0; yield < tables_.yieldCount(); ++yield) {
      const std::string& id = tables_.yields[yield].id;
      const std::string name = lowerCase(tables_.yields[yield].name);
      add(id + "_gap", name + " nearby", Summary::gap, sum(Scope::rings, 0, kNearSteps, givesYield(yield)));
      const FigureId best = sum(Scope::rings, 1, 1, givesYield(yield));
      figures_.sums.back().takesLargest = true;
      Measure& beside = add(id + "_beside", name + " on its best neighbouring tile", Summary::least, best);
      if (const std::optional<double> goal = goalOf(beside.name)) {
        beside.goalMet =
            sum(Scope::rings, 1, 1, [yield, least = *goal](const Tables& tables, const Tile& tile) {
              return tables.yieldOf(tile, yield) >= least;
            });
      }
    }
  }

  void addResources() {
    using enum Summary;
    constexpr std::array<std::string_view, 3> kPlurals{"bonus resources", "strategic resources", "luxuries"};
    for (std::size_t index = 0; index < kPlurals.size(); ++index) {
      const std::string id(kResourceClassNames[index]);
      const std::string plural(kPlurals[index]);
      const auto isOfClass = [index](const Tables& tables, const Tile& tile) {
        return tile.resource.valid() &&
               tables[tile.resource].resourceClass == static_cast<ResourceClass>(index);
      };
      add(id + "_gap", plural + " held", gap, sum(Scope::held, 0, 0, isOfClass));
      add(id + "_near", plural + " in reach", least, sum(Scope::rings, 0, radius_, isOfClass));
    }
    add("luxury_kinds_gap", "kinds of luxury held", gap,
        {heldOfClass(ResourceClass::luxury), Formula::Kind::countPresent});
    addExceptions("strategic_kinds_uneven", "strategic kinds that some hold and others lack",
                  Exceptions::firstWithout, heldOfClass(ResourceClass::strategic));
    add("keys_lacking", "key resources out of reach", most, {figures_.keys, Formula::Kind::countAbsent},
        kLessIsBetter);
    add("sealed_resources", "resources that nobody can reach", most,
        sum(Scope::unreached, 0, 0, [](const Tables&, const Tile& tile) { return tile.resource.valid(); }),
        kLessIsBetter);
  }

  FigureId sumOf(const Tally& tally) {
    const Interval rings = tally.rings(radius_);
    const Scope scope = tally.over == TallyScope::held   ? Scope::held
                        : tally.over == TallyScope::walk ? Scope::walk
                                                         : Scope::rings;
    // A tile's content already tells its terrain, relief and feature.
    Habitat rest = tally.habitat;
    rest.terrains = rest.reliefs = rest.features = {};
    if (rest.limitsPlace() || rest.limitsClimate()) figures_.habitats.push_back(std::move(rest));
    const SiteTypeId wanted = settings_.sites.find(tally.site);
    return figures_.add({scope, static_cast<int>(rings.low), static_cast<int>(rings.high),
                         [tally, wanted](const Tables& tables, const Tile& tile, SiteTypeId site) {
                           return wanted.valid() && site != wanted ? 0 : tally.amountOn(tables, tile);
                         },
                         wanted.valid() ? Counted::sites : Counted::tiles});
  }

  void addTallies() {
    using enum Summary;
    constexpr std::array<std::pair<const char*, Summary>, 5> kEndings{
        {{"_gap", gap}, {"_ratio", ratio}, {"_spread", spread}, {"_least", least}, {"_most", most}}};
    Formula outlook;
    for (const Tally& tally : settings_.tallies) {
      const FigureId figure = sumOf(tally);
      for (const auto& [ending, summary] : kEndings) {
        if (summary != gap && !goalOf(tally.id + ending)) continue;
        add(tally.id + ending, tally.name, summary, figure, summary != most && tally.moreIsBetter).excusedBy =
            tally.excusedBy;
      }
      if (tally.outlook == 0) continue;
      outlook.inputs.push_back(figure);
      outlook.factors.push_back(tally.outlook);
    }
    if (!outlook.inputs.empty()) add("outlook_gap", "outlook", gap, outlook);
  }

  void addSites() {
    for (const SiteTypeId id : settings_.sites.types.ids()) {
      const SiteType& type = settings_.sites.types[id];
      const Sum::Amount isSite = [id](const Tables&, const Tile&, SiteTypeId site) {
        return site == id ? 1 : 0;
      };
      const FigureId held = figures_.add({.scope = Scope::held, .amount = isSite, .counts = Counted::sites});
      const FigureId walks = figures_.add(
          {.scope = Scope::held, .amount = isSite, .counts = Counted::sites, .timesSteps = true});
      add(type.id + "_gap", lowerCase(type.name) + " sites held", Summary::gap, held);
      add(type.id + "_walk_gap", "walk to its " + lowerCase(type.name) + " sites", Summary::gap,
          {{walks, held}, Formula::Kind::quotient}, kLessIsBetter);
    }
    add("site_needs_unmet", "needs of sites that are not met", Summary::count, figure::kSiteNeedsUnmet,
        kLessIsBetter);
  }

  void addBiases() {
    add("biases_missed", "starts that miss a bias", Summary::count, figure::kBiasesMissed, kLessIsBetter);
    for (Bias& bias : settings_.biases) {
      const bool onOwnTile = bias.name == "coast" || bias.name == "inland" || bias.name == "river";
      bias.least = onOwnTile ? 1 : 3;
      const auto matches = [name = bias.name](const Tables& tables, const Tile& tile) {
        if (name == "inland") return !tile.besideSea;
        if (name == "river") return tile.onRiver();
        return name == tables[tile.terrain].id || name == tables[tile.relief].id ||
               (tile.feature.valid() && name == tables[tile.feature].id);
      };
      bias.figure =
          bias.name == "coast" ? figure::kBesideOpenSea : sum(Scope::rings, 0, onOwnTile ? 0 : 1, matches);
    }
  }

  const Tables& tables_;
  FairnessSettings& settings_;
  FigureTable& figures_;
  int radius_;
};

}  // namespace

void listMeasures(const Tables& tables, FairnessSettings& settings) {
  settings.figures = {};
  settings.measures.clear();
  MeasureLister(tables, settings).run();
}

}  // namespace mapgen::world
