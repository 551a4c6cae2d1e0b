#include "world/judge/geography.hpp"

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "geometry/routes.hpp"

namespace mapgen::world {
namespace {

/// Counts of tiles, unless they say otherwise.
struct Census {
  double inPlay = 0;
  double land = 0;
  double shore = 0;
  double shoreDimension = 0;
  double landmasses = 0;
  double largestLandmass = 0;
  double distantLand = 0;
  double peaks = 0;
  double peaksInRanges = 0;
  double dry = 0;
  double rivers = 0;
  double lakes = 0;
  double resources = 0;
  double wonders = 0;
};

double ratio(double part, double whole) { return whole > 0 ? part / whole : 0; }

struct GeographyMetric {
  std::string_view name;
  double (*of)(const Census&);
};

constexpr std::array<GeographyMetric, 13> kGeographyMetrics{{
    {"land_share", [](const Census& s) { return ratio(s.land, s.inPlay); }},
    {"coast_share", [](const Census& s) { return ratio(s.shore, s.land); }},
    {"coast_dimension", [](const Census& s) { return s.shoreDimension; }},
    {"landmasses", [](const Census& s) { return s.landmasses; }},
    {"largest_landmass_share", [](const Census& s) { return ratio(s.largestLandmass, s.land); }},
    {"distant_lands_share", [](const Census& s) { return ratio(s.distantLand, s.land); }},
    {"mountain_share", [](const Census& s) { return ratio(s.peaks, s.land); }},
    {"range_share", [](const Census& s) { return ratio(s.peaksInRanges, s.peaks); }},
    {"dry_share", [](const Census& s) { return ratio(s.dry, s.land); }},
    {"river_share", [](const Census& s) { return ratio(s.rivers, s.land); }},
    {"lake_tiles", [](const Census& s) { return s.lakes; }},
    {"resources", [](const Census& s) { return s.resources; }},
    {"wonders", [](const Census& s) { return s.wonders; }},
}};

/// The slope of log(boxes) against log(1/size). For sizes of 2, 4 and 8, the fitted line's slope comes from
/// the outer two alone.
double boxDimension(const Grid& grid, const std::vector<TileId>& shore) {
  const auto boxesOf = [&](int size) {
    const int columns = grid.width() / size + 1;
    std::vector<Flag> used(static_cast<std::size_t>(columns) * (grid.height() / size + 1));
    for (const TileId tile : shore) used[grid.coord(tile).y / size * columns + grid.coord(tile).x / size] = 1;
    return static_cast<double>(std::count(used.begin(), used.end(), 1));
  };
  return shore.empty() ? 0 : portableLog(boxesOf(2) / boxesOf(8)) / portableLog(4);
}

/// Köppen's group B, for rain spread over the year; polar climates are not counted as dry.
bool isDry(const Tile& tile) {
  return tile.temperatureTenths > 0 && tile.rainfallMm < 2 * tile.temperatureTenths + 140;
}

Census takeCensus(const Frame& frame, const PerTile<Tile>& tiles, const Tables& tables) {
  constexpr int kLeastRange = 5;
  const Grid& grid = frame.grid;
  const auto isWater = [&](TileId tile) { return tables.isWater(tiles[tile]); };
  const auto masses = findComponents(grid, [&](TileId tile) { return !isWater(tile); });
  const auto ranges = findComponents(grid, [&](TileId tile) { return isPeak(tiles[tile].relief); });
  Census census{.inPlay = static_cast<double>(frame.tilesInPlay),
                .landmasses = static_cast<double>(masses.count())};
  std::vector<TileId> shore;
  for (const TileId tile : grid.tiles()) {
    const Tile& here = tiles[tile];
    census.lakes += here.terrain == tables.lake ? 1 : 0;
    census.resources += here.resource.valid() ? 1 : 0;
    census.wonders += tables.isWonder(here) ? 1 : 0;
    if (isWater(tile)) continue;
    ++census.land;
    if (countAround(grid, tile, isWater) > 0) shore.push_back(tile);
    census.largestLandmass = std::max<double>(census.largestLandmass, masses.sizeAt(tile));
    census.distantLand += here.region == Region::distantLands ? 1 : 0;
    census.peaks += isPeak(here.relief) ? 1 : 0;
    census.peaksInRanges += ranges.sizeAt(tile) >= kLeastRange ? 1 : 0;
    census.dry += isDry(here) ? 1 : 0;
    census.rivers += here.onRiver() ? 1 : 0;
  }
  census.shore = static_cast<double>(shore.size());
  census.shoreDimension = boxDimension(grid, shore);
  return census;
}

RuleResult landShareRule(const Census& census, double wanted) {
  constexpr double kTolerance = 0.03;
  const double share = ratio(census.land, census.inPlay);
  return {"land_share", true, std::abs(share - wanted) <= kTolerance,
          formatted("land is {:.1f}% of the map; the preset asks for {:.1f}%, give or take 3", 100 * share,
                    100 * wanted)};
}

std::string regionName(const Tables& tables, Region region) {
  return region == Region::distantLands ? "Distant Lands" : titleOf(tables.regions[static_cast<int>(region)]);
}

RuleResult deepOceanRule(const Grid& grid, const PerTile<Tile>& tiles, const Tables& tables) {
  const auto reaches = findComponents(grid, [&](TileId tile) { return tiles[tile].terrain != tables.ocean; });
  std::vector<Region> regionOf(reaches.count(), Region::none);
  bool hasOthers = false;
  for (const TileId tile : grid.tiles()) {
    const Region region = tiles[tile].region;
    if (region == Region::none || tables.isWater(tiles[tile])) continue;
    hasOthers = hasOthers || region != Region::homelands;
    Region& first = regionOf[reaches.of[tile]];
    if (first == Region::none) first = region;
    if (first == region) continue;
    return {"deep_ocean", true, false,
            formatted("a path over land and coast joins the {} to the {} at {},{}",
                      regionName(tables, std::min(first, region)),
                      regionName(tables, std::max(first, region)), grid.coord(tile).x, grid.coord(tile).y)};
  }
  if (!hasOthers)
    return {"deep_ocean", true, true, "no land lies beyond deep ocean, so the map has no Distant Lands"};
  return {"deep_ocean", true, true,
          tables.regions.size() > 2 ? "no path over land and coast joins two regions"
                                    : "no path over land and coast joins the Homelands to the Distant Lands"};
}

/// A minimum is no goal of fairness, and a small region may have no place for it, so a miss is a warning.
void warnOfResourceMinimums(const PerTile<Tile>& tiles, const Tables& tables, Report& report) {
  const int regions = static_cast<int>(tables.regions.size());
  std::vector<std::vector<int>> counts(tables.resources.size(), std::vector<int>(regions));
  std::vector<bool> exists(regions);
  for (const Tile& tile : tiles) {
    if (tile.region == Region::none) continue;
    exists[static_cast<int>(tile.region)] = true;
    if (tile.resource.valid()) ++counts[tile.resource.index()][static_cast<int>(tile.region)];
  }
  std::vector<std::string> shortfalls;
  for (std::size_t row = 0; row < counts.size(); ++row) {
    const ResourceType& resource = tables.resources[row];
    for (int region = 0; region < regions; ++region) {
      const bool belongs =
          resource.habitat.region == Region::none || resource.habitat.region == static_cast<Region>(region);
      if (!exists[region] || !belongs || counts[row][region] >= resource.minimumPerRegion) continue;
      shortfalls.push_back(formatted("{} in {} ({} of {})", resource.id, tables.regions[region],
                                     counts[row][region], resource.minimumPerRegion));
    }
  }
  if (!shortfalls.empty()) report.warnings.push_back("too little habitat for " + joined(shortfalls));
}

/// What the preset asks for and the tiles lack.
void reportShortfalls(const Frame& frame, const PerTile<Tile>& tiles, const WorldSettings& settings,
                      int wonders, Report& report) {
  const Tables& tables = settings.tiles.tables;
  const auto kinds = std::ranges::count_if(
      tables.features, [](const FeatureType& feature) { return feature.wonder && feature.cover > 0; });
  const int wanted = wondersWanted(frame, settings.tiles);
  // A large map asks for more by itself, as far as the table goes.
  const bool tableSpent = wonders >= kinds * frame.symmetry.order() && wonders >= settings.tiles.wonders;
  if (kinds > 0 && (wonders > wanted || (wonders < wanted && !tableSpent))) {
    const std::string cause = frame.symmetry.active() && wanted % frame.symmetry.order() != 0
                                  ? formatted("the symmetry makes {} copies of each", frame.symmetry.order())
                              : wanted > kinds
                                  ? formatted("the table has {} kinds, and each comes once", kinds)
                                  : "the others found no habitat";
    report.warnings.push_back(
        formatted("tiles.wonders asks for {} at this size, and the map has {}: {}", wanted, wonders, cause));
  }
  std::vector<Flag> present(tables.resources.size());
  for (const Tile& tile : tiles) {
    if (tile.resource.valid()) present[tile.resource.index()] = 1;
  }
  std::vector<std::string> missing;
  for (std::size_t row = 0; row < present.size(); ++row) {
    const ResourceType& type = tables.resources[row];
    if (present[row] == 0 && type.resourceClass == ResourceClass::luxury &&
        type.frequency * settings.tiles.resourceAbundance > 0)
      missing.push_back(type.id);
  }
  if (!missing.empty())
    report.warnings.push_back("these luxuries of the preset are not on the map: " + joined(missing));
}

}  // namespace

void surveyGeography(const Frame& frame, const PerTile<Tile>& tiles, const WorldSettings& settings,
                     Report& report) {
  const Tables& tables = settings.tiles.tables;
  const Census census = takeCensus(frame, tiles, tables);
  for (const GeographyMetric& metric : kGeographyMetrics) report.setMetric(metric.name, metric.of(census));
  reportShortfalls(frame, tiles, settings, roundToInt(census.wonders), report);
  warnOfResourceMinimums(tiles, tables, report);
  // Whoever draws the land decides how much there is, and where the oceans lie.
  if (settings.landmasses.picture.given()) return;
  // The rule `layout` checks the size of each land that a preset lays out.
  if (!hasLand(settings.layout)) report.addRule(landShareRule(census, settings.landmasses.finalLandShare()));
  report.addRule(deepOceanRule(frame.grid, tiles, tables));
}

std::vector<std::string> geographyMetricNames() {
  return transformed(kGeographyMetrics,
                     [](const GeographyMetric& metric) { return std::string(metric.name); });
}

}  // namespace mapgen::world
