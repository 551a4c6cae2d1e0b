#include "endless/country/regions.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/ranges.hpp"
#include "endless/base/landform.hpp"

namespace mapgen::endless {
namespace {

constexpr int kPlacesMeasured = 4096;
/// Heights: how far each terrain between the ground and the water reaches up the shore, and where deep water
/// begins.
constexpr double kBeachHeight = 0.028, kDeepBelow = -0.1;
/// Fields ring a town between these settlements. Only water reaches further in.
constexpr Interval kFieldSettlement{0.2, 0.48};
/// Each square of a lattice this wide holds at most one box.
constexpr int kBoxPitch = 12;
constexpr double kNowhere = 9;

/// How much of the land a role takes in a Wang set, where the ground takes 1.
double usualShare(Role role) {
  switch (role) {
    case Role::forest:
      return 0.4;
    case Role::hills:
      return 0.25;
    case Role::mountain:
      return 0.15;
    default:
      return 0.1;
  }
}

}  // namespace

/// The values of the rules' fields for one seed.
class Regions::FieldValues {
 public:
  FieldValues(const Regions& regions, Stream stream) : stream_(stream) {
    for (std::size_t index = 0; index < regions.rules_.size(); ++index)
      noises_.emplace_back(stream.at(static_cast<std::int64_t>(index)), regions.shape_);
  }

  double at(const Rule& rule, Point place, const Conditions& conditions) const {
    if (!rule.habitat.holds(conditions)) return -2 * kNowhere;
    switch (rule.field) {
      case Field::none:
        return kNowhere;
      case Field::low:
        return -conditions[condition::kHeight];
      case Field::high:
        return conditions[condition::kHeight];
      case Field::wet:
        return conditions[condition::kMoisture];
      case Field::noise:
        return noiseAt(noises_[rule.noise], place);
      default:
        return inBoxes(rule, place);
    }
  }

 private:
  /// It falls from the middle of each square to its sides, so all that lies above a threshold is a rectangle.
  double inBoxes(const Rule& rule, Point place) const {
    const auto rowOf = floorDiv<std::int64_t>(place.y + 5 * rule.noise, kBoxPitch);
    const std::int64_t shifted =
        place.x + static_cast<std::int64_t>(stream_.at(rowOf, rule.noise).bits() % kBoxPitch);
    Random random(stream_.at(rule.noise).at(floorDiv<std::int64_t>(shifted, kBoxPitch), rowOf));
    double away = 0;
    for (const std::int64_t along : {shifted, place.y + 5 * rule.noise}) {
      const auto offset = static_cast<double>(floorMod<std::int64_t>(along, kBoxPitch));
      if (offset < 2) return -2 * kNowhere;
      const double middle = random.uniform(4.5, kBoxPitch - 3.5);
      away = std::max(away, std::abs(offset - middle) * random.uniform(0.6, 1.4));
    }
    // No box is so small that it would be all border.
    return random.uniform(0, 5) - std::max(away, 1.5);
  }

  Stream stream_;
  std::vector<Noise> noises_;
};

Regions::Regions(const Country& country, const Tileset& tileset, const BaseSettings& base,
                 const SteeredTerrains& steered)
    : shares_(tileset.terrains.size()),
      root_(country.tree.root()),
      shape_{base.moisture.wavelength, std::max(1, base.moisture.octaves - 1), 0.5} {
  const TerrainTree& tree = country.tree;
  const bool sample = tileset.sampleArea > 0;
  if (country.seas) sea_ = country.roles[Role::water].terrain;
  // Parents come before their children. Among the root's children the sea goes first, and peaks before hills.
  std::vector<TerrainIndex> order(tree.terrains().begin() + 1, tree.terrains().end());
  const auto rank = [&](TerrainIndex terrain) {
    const auto role = static_cast<int>(country.roles.of(terrain).value_or(Role::ground));
    return std::tuple(tree.depth(terrain), !tree.isWithin(sea_, terrain), -role);
  };
  std::ranges::stable_sort(order, {}, rank);
  std::erase_if(order, [&](TerrainIndex terrain) { return country.roles.isKeptForLines(terrain); });
  const auto roleless =
      std::ranges::count_if(order, [&](TerrainIndex own) { return !country.roles.of(own); });
  // A country needs open ground for its rivers and roads to show.
  const double usual =
      (country.seas || country.road != Laying::none ? 0.3 : 0.7) / std::sqrt(std::max(1.0, 1.0 * roleless));
  shares_[root_] = tileset.terrains[root_].amount;
  for (const TerrainIndex terrain : order) {
    const std::optional<Role> role = country.roles.of(terrain);
    shares_[terrain] = tileset.terrains[terrain].amount * (sample ? 1 : role ? usualShare(*role) : usual);
    addRule(country, terrain, sample, steered);
  }
  fitTo(shares_, base);
}

void Regions::addRule(const Country& country, TerrainIndex terrain, bool sample,
                      const SteeredTerrains& steered) {
  const TerrainTree& tree = country.tree;
  const auto holds = [&](Role role) { return tree.isWithin(country.roles[role].terrain, terrain); };
  Rule rule{tree.parent(terrain), terrain, Field::noise, static_cast<int>(rules_.size())};
  while (rule.from != root_ && country.roles.isKeptForLines(rule.from)) rule.from = tree.parent(rule.from);
  const Rule* outer = findBy(rules_, rule.from, &Rule::to);
  const bool firstChild = !contains(rules_, rule.from, &Rule::from);
  const auto* wanted = findBy(steered, terrain, &SteeredTerrains::value_type::first);
  if (wanted != nullptr) {
    rule = {rule.from, terrain, Field::none, 0, false, 0, wanted->second};
  } else if (tree.isWithin(sea_, terrain)) {
    rule = {rule.from, terrain, Field::low,
            0,         sample,  -kBeachHeight * (tree.depth(sea_) - tree.depth(terrain))};
  } else if (country.roles.is(terrain, Role::deep) && tree.isWithin(terrain, sea_)) {
    rule = {rule.from, terrain, Field::low, 0, sample, -kDeepBelow};
  } else if (country.roles.is(terrain, Role::field)) {
    rule = {rule.from, terrain, Field::noise, rule.noise, false, -0.1};
    rule.habitat.ranges[condition::kSettlement] = kFieldSettlement;
  } else if (tree.border(terrain) == Border::boxes) {
    rule.field = Field::boxes;
    if (outer != nullptr && outer->field == Field::boxes && firstChild) rule.noise = outer->noise;
  } else if (holds(Role::hills) || holds(Role::mountain) || holds(Role::snow)) {
    rule.field = Field::high;
  } else if (holds(Role::forest)) {
    rule.field = Field::wet;
  } else if (holds(Role::marsh) || holds(Role::sand)) {
    rule.field = Field::low;
  } else if (outer != nullptr && outer->field != Field::none && firstChild) {
    // It lies in the middle of its parent, as an island's hill does.
    rule.field = outer->field;
    rule.noise = outer->noise;
  }
  if (rule.fitted && !tree.isWithin(sea_, terrain))
    rule.habitat.ranges[condition::kSettlement].high = kFieldSettlement.high;
  if (!rule.fitted) shares_[terrain] = 0;
  rules_.push_back(rule);
}

void Regions::fitTo(const std::vector<double>& shares, const BaseSettings& base) {
  struct Place {
    Point at;
    Conditions conditions{};
    TerrainIndex terrain = kNoTerrain;
  };
  const Stream stream = Stream().named("shares");
  const Landform land(base, stream);
  const FieldValues fields(*this, stream);
  Random random(stream);
  std::vector<Place> places(kPlacesMeasured);
  for (Place& place : places) {
    place.at.x = random.between(1 << 20, 1 << 24);
    place.at.y = random.between(1 << 20, 1 << 24);
    place = {place.at, {land.height(place.at), land.moisture(place.at)}, root_};
  }
  // What is left to share out in each terrain: its own part, and those of the terrains inside it.
  std::vector<double> left = shares;
  for (auto rule = rules_.rbegin(); rule != rules_.rend(); ++rule) left[rule->from] += left[rule->to];
  for (Rule& rule : rules_) {
    std::vector<double> values;
    for (const Place& place : places) {
      if (place.terrain == rule.from) values.push_back(fields.at(rule, place.at, place.conditions));
    }
    const double part = left[rule.from] > 0 ? left[rule.to] / left[rule.from] : 0;
    left[rule.from] -= left[rule.to];
    if (rule.fitted) {
      std::ranges::sort(values);
      const auto below = static_cast<std::size_t>(clamp01(1 - part) * static_cast<double>(values.size()));
      rule.threshold = below < values.size() ? std::max(values[below], -kNowhere) : kNowhere;
    }
    for (Place& place : places) {
      if (place.terrain == rule.from && fields.at(rule, place.at, place.conditions) > rule.threshold)
        place.terrain = rule.to;
    }
  }
}

void Regions::moveShoreToZero(BaseSettings& base) {
  const Rule* shore = findBy(rules_, sea_, &Rule::to);
  if (shore == nullptr || !shore->fitted || shore->threshold == kNowhere) return;
  const double rise = shore->threshold;
  base.height.bias += rise;
  for (Rule& rule : rules_) {
    if (rule.field == Field::low) rule.threshold -= rise;
    if (rule.field == Field::high) rule.threshold += rise;
  }
}

Patch<TerrainIndex> Regions::over(const Area& area, const BasePatch& base, Stream stream) const {
  const FieldValues fields(*this, stream);
  Patch<TerrainIndex> corners(area, root_);
  area.forEach([&](Point at) {
    const Conditions conditions = conditionsAt(base, at, kFirstCornerSlot);
    for (const Rule& rule : rules_) {
      if (corners[at] == rule.from && fields.at(rule, at, conditions) > rule.threshold) corners[at] = rule.to;
    }
  });
  return corners;
}

}  // namespace mapgen::endless
