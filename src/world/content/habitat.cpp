#include "world/content/habitat.hpp"

#include <algorithm>
#include <array>

#include "core/ranges.hpp"
#include "world/content/koppen.hpp"
#include "world/content/tables.hpp"

namespace mapgen::world {
namespace {

constexpr std::array<std::string_view, 8> kWaterNeedNames{
    "any", "river", "no_river", "fresh_water", "no_fresh_water", "seaside", "inland", "navigable"};

template <class Rows>
RowNames plainNames(const Rows& rows) {
  return transformed(rows, [](const auto& row) { return std::vector{row.id}; });
}

RowNames terrainNames(const Tables& tables) {
  RowNames names = plainNames(tables.terrains);
  for (std::size_t row = 0; row < names.size(); ++row) {
    if (!tables.terrains[row].like.empty()) names[row].push_back(tables.terrains[row].like);
  }
  return names;
}

/// "B" stands for all dry climates, and "BW" for both deserts.
RowNames climateNames() {
  RowNames names;
  for (const KoppenClass& climate : kKoppenClasses) {
    std::vector<std::string>& own = names.emplace_back();
    for (std::size_t letters = climate.code.size(); letters > 0; --letters)
      own.emplace_back(climate.code.substr(0, letters));
  }
  return names;
}

/// A row that has lost terrains moves to the user's new ones, unless it was a feature of those terrains
/// alone.
Inheritance inheritTerrains(const Fields& fields, Habitat& habitat, Dweller dweller, const Tables& tables) {
  std::vector<std::string>& names = habitat.terrains.names;
  if (!dropLostNames(fields, "terrains", habitat.terrains, terrainNames(tables))) return Inheritance::whole;
  for (const TerrainType& terrain : tables.terrains) {
    const bool open = !terrain.builtIn && terrain.like.empty() && terrain.passable && !terrain.water;
    if (open && (dweller == Dweller::resource || habitat.limitsClimate()) && !contains(names, terrain.id))
      names.push_back(terrain.id);
  }
  return names.empty() ? Inheritance::homeless : Inheritance::moved;
}

bool meets(WaterNeed need, const Tile& tile) {
  switch (need) {
    case WaterNeed::river:
      return tile.onRiver();
    case WaterNeed::noRiver:
      return !tile.onRiver();
    case WaterNeed::freshWater:
      return tile.freshWater;
    case WaterNeed::noFreshWater:
      return !tile.freshWater;
    case WaterNeed::seaside:
      return tile.besideSea;
    case WaterNeed::inland:
      return !tile.besideSea;
    case WaterNeed::navigable:
      return tile.navigable;
    case WaterNeed::any:
      break;
  }
  return true;
}

/// "none" stands for a tile that lies in no row.
bool liesIn(const RowFilter& places, const Tile& tile) {
  const std::array<int, 3> rows{tile.layoutArea, tile.layoutPatch, tile.layoutLine};
  if (std::ranges::max(rows) < 0) return places.allows(-1);
  return std::ranges::any_of(rows, [&](int row) { return row >= 0 && places.allows(row); });
}

bool narrower(const Interval& given, const Interval& all) {
  return given.low > all.low || given.high < all.high;
}

void describeNearness(Fields& fields, Fields::Key key, Interval& steps, Fields::Help help) {
  if (!fields.writing() || narrower(steps, {0, kFarSteps})) fields.interval(key, steps, 0, kFarSteps, help);
}

}  // namespace

void resolveFilter(Fields& fields, Fields::Key key, RowFilter& filter, RowNames rows) {
  filter.allowed.clear();
  if (filter.names.empty()) return;
  rows.insert(rows.begin(), {"none"});
  std::vector<std::string> known;
  for (const std::vector<std::string>& names : rows) {
    filter.allowed.push_back(
        static_cast<Flag>(std::find_first_of(names.begin(), names.end(), filter.names.begin(),
                                             filter.names.end()) != names.end()));
    for (const std::string& name : names) {
      if (!contains(known, name)) known.push_back(name);
    }
  }
  for (const std::string& name : filter.names) fields.checkName(key, name, known);
}

bool dropLostNames(const Fields& fields, Fields::Key key, RowFilter& filter, const RowNames& rows) {
  const auto lost = [&](const std::string& name) {
    return name != "none" &&
           std::ranges::none_of(rows, [&](const auto& names) { return contains(names, name); });
  };
  return fields.builtIn(key) && std::erase_if(filter.names, lost) > 0;
}

bool Habitat::suitsClimate(const Tile& tile) const {
  return temperature.contains(tile.temperatureTenths / 10.0) && rainfall.contains(tile.rainfallMm) &&
         climates.allows(tile.climate);
}

bool Habitat::suitsPlace(const Tile& tile) const {
  return terrains.allows(tile.terrain.index()) && reliefs.allows(static_cast<int>(tile.relief)) &&
         features.allows(tile.feature.index()) && elevation.contains(tile.elevationMetres) &&
         meets(water, tile) && stepsToSea.contains(tile.stepsToSea) &&
         stepsToVolcano.contains(tile.stepsToVolcano) && (region == Region::none || region == tile.region) &&
         (places.allowed.empty() || liesIn(places, tile));
}

bool Habitat::limitsClimate() const {
  const Habitat open;
  return narrower(temperature, open.temperature) || narrower(rainfall, open.rainfall) ||
         !climates.names.empty();
}

bool Habitat::limitsPlace() const {
  const Habitat open;
  return !terrains.names.empty() || !reliefs.names.empty() || !features.names.empty() ||
         narrower(elevation, open.elevation) || narrower(stepsToSea, open.stepsToSea) ||
         narrower(stepsToVolcano, open.stepsToVolcano) || water != open.water || region != open.region ||
         !places.names.empty();
}

Inheritance describeHabitat(Fields& fields, Habitat& habitat, Dweller dweller, const Tables& tables) {
  if (dweller != Dweller::terrain)
    fields.texts("terrains", habitat.terrains.names, "The terrains that it lies on; any, if left out.");
  fields.texts("reliefs", habitat.reliefs.names, "The reliefs that it lies on; any, if left out.");
  if (dweller >= Dweller::resource) {
    fields.texts("features", habitat.features.names,
                 "The features that it lies on, with \"none\" for a bare tile; any, if left out.");
  }
  if (!fields.writing() || !habitat.climates.names.empty())
    fields.texts("climates", habitat.climates.names,
                 "Köppen classes such as BWh, or whole groups such as B or BW.");
  fields.interval("temperature", habitat.temperature, -100, 100, "Degrees Celsius.");
  fields.interval("rainfall", habitat.rainfall, 0, 100000, "Millimetres a year.");
  fields.interval("elevation", habitat.elevation, -20000, 20000, "Metres above the sea.");
  describeNearness(fields, "steps_to_sea", habitat.stepsToSea, "1 on the shore; 32 stands for any more.");
  describeNearness(fields, "steps_to_volcano", habitat.stepsToVolcano,
                   "0 on a volcano; 32 stands for any more.");
  fields.choice("water", habitat.water, kWaterNeedNames, "The water that it needs, or shuns.");
  int region = static_cast<int>(habitat.region) + 1;
  std::vector<std::string_view> regions{"anywhere"};
  append(regions, tables.regions);
  fields.choice("region", region, regions, "The only region that has it.");
  habitat.region = static_cast<Region>(region - 1);
  if (!fields.writing() || !habitat.places.names.empty())
    fields.texts("places", habitat.places.names, "The rows of the layout that it lies in; any, if left out.");
  if (!fields.reading()) return Inheritance::whole;

  Inheritance fate = inheritTerrains(fields, habitat, dweller, tables);
  if (dropLostNames(fields, "features", habitat.features, plainNames(tables.features)))
    fate = std::max(fate, habitat.features.names.empty() ? Inheritance::homeless : Inheritance::moved);
  resolveFilter(fields, "terrains", habitat.terrains, terrainNames(tables));
  resolveFilter(fields, "reliefs", habitat.reliefs, plainNames(tables.reliefs));
  resolveFilter(fields, "features", habitat.features, plainNames(tables.features));
  dropLostNames(fields, "places", habitat.places, plainNames(tables.layoutPlaces));
  resolveFilter(fields, "places", habitat.places, plainNames(tables.layoutPlaces));
  if (!habitat.climates.names.empty()) resolveFilter(fields, "climates", habitat.climates, climateNames());
  return fate;
}

}  // namespace mapgen::world
