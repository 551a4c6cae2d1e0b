#include <algorithm>
#include <utility>

#include "core/math.hpp"
#include "core/ranges.hpp"
#include "world/6_tiles/habitats.hpp"
#include "world/6_tiles/laid_out.hpp"

namespace mapgen::world {
namespace {

/// One resource in one region, or in the ocean.
struct Deposit {
  ResourceId resource;
  std::vector<TileId> sites;  ///< those not yet tried
  int minimum = 0;
  int wanted = 0;
  int placed = 0;
  Random random;
  Region region = Region::none;
};

/// Lists each site as often as the layout's abundance there says. Returns the sum of that abundance.
double weighSites(const TileScene& scene, Deposit& deposit) {
  if (scene.laid == nullptr) return static_cast<double>(deposit.sites.size());
  double sum = 0;
  for (const TileId site : std::exchange(deposit.sites, {})) {
    const double abundance = scene.laid->abundance(site);
    sum += abundance;
    deposit.sites.insert(deposit.sites.end(), floorToInt(abundance + deposit.random.unit()), site);
  }
  return sum;
}

TileId takeRandomSite(std::vector<TileId>& sites, Random& random) {
  std::swap(random.pick(sites), sites.back());
  const TileId site = sites.back();
  sites.pop_back();
  return site;
}

/// Fails where the site has a resource already, or lies too near another of this kind.
bool tryDepositAt(const TileScene& scene, Deposit& deposit, TileId site, PerTile<Tile>& tiles) {
  const int spacing = scene.tables()[deposit.resource].spacing;
  const auto isSame = [&](const Tile& near) { return near.resource == deposit.resource; };
  if (tiles[site].resource.valid() || isCrowded(scene, tiles, site, spacing - 1, isSame)) return false;
  scene.changeOrbit(tiles, site, [&](Tile& image) {
    image.resource = deposit.resource;
    ++deposit.placed;
  });
  return true;
}

void placeUpTo(const TileScene& scene, Deposit& deposit, int count, PerTile<Tile>& tiles) {
  while (deposit.placed < count && !deposit.sites.empty())
    tryDepositAt(scene, deposit, takeRandomSite(deposit.sites, deposit.random), tiles);
}

/// A region of small islands may have no hills for a resource that needs them. Flat land then becomes a hill.
void raiseHillsForMinimum(const TileScene& scene, Deposit& deposit, PerTile<Tile>& tiles) {
  const Tables& tables = scene.tables();
  const ResourceType& resource = tables[deposit.resource];
  std::vector<TileId> flats = idsWhere(scene.grid().tiles(), [&](TileId tile) {
    Tile hill = tiles[tile];
    if (hill.region != deposit.region || hill.relief != Relief::flat || tables.isWater(hill) ||
        hill.onRiver() || hill.resource.valid() || !scene.symmetry().leads(tile) ||
        (!scene.kept.empty() && scene.kept[tile]))
      return false;
    hill.relief = Relief::hills;
    const bool featureStays = !hill.feature.valid() ||
                              (!tables[hill.feature].wonder &&
                               tables[hill.feature].habitat.reliefs.allows(static_cast<int>(Relief::hills)));
    return featureStays && resource.habitat.suits(hill) && tables.canHold(hill, deposit.resource);
  });
  while (deposit.placed < deposit.minimum && !flats.empty()) {
    const TileId site = takeRandomSite(flats, deposit.random);
    if (tryDepositAt(scene, deposit, site, tiles))
      scene.changeOrbit(tiles, site, [](Tile& image) { image.relief = Relief::hills; });
  }
}

}  // namespace

void placeResources(const TileScene& scene, Stream stream, PerTile<Tile>& tiles, bool mayRaiseHills) {
  const Tables& tables = scene.tables();
  const HabitatIndex index(scene, tiles);
  std::vector<Deposit> deposits;
  for (const ResourceId id : IdRange<ResourceId>(static_cast<int>(tables.resources.size()))) {
    const ResourceType& resource = tables[id];
    const std::vector<TileId> sites = index.find(resource.habitat, [&](const Tile& tile) {
      return !tables.isWonder(tile) && tables.canHold(tile, id);
    });
    for (int row = -1; row < static_cast<int>(tables.regions.size()); ++row) {
      const auto region = static_cast<Region>(row);
      Deposit deposit{.resource = id,
                      .sites = filtered(sites, [&](TileId tile) { return tiles[tile].region == region; }),
                      .minimum = region == Region::none ? 0 : resource.minimumPerRegion,
                      .random = Random(stream.named(resource.id).at(row)),
                      .region = region};
      if (!scene.kept.empty()) {
        deposit.placed = static_cast<int>(std::ranges::count_if(
            tiles, [&](const Tile& tile) { return tile.resource == id && tile.region == region; }));
      }
      const double habitat = weighSites(scene, deposit) * scene.symmetry().order();
      deposit.wanted =
          floorToInt(habitat * resource.frequency * scene.settings.resourceAbundance + deposit.random.unit());
      deposits.push_back(std::move(deposit));
    }
  }
  // The minimums go first, the scarcest habitats before the rest, while there is still room for them.
  std::stable_sort(deposits.begin(), deposits.end(),
                   [](const Deposit& a, const Deposit& b) { return a.sites.size() < b.sites.size(); });
  for (Deposit& deposit : deposits) placeUpTo(scene, deposit, deposit.minimum, tiles);
  for (Deposit& deposit : deposits) {
    const Region only = tables[deposit.resource].habitat.region;
    if (mayRaiseHills && deposit.placed < deposit.minimum && (only == Region::none || only == deposit.region))
      raiseHillsForMinimum(scene, deposit, tiles);
  }
  for (Deposit& deposit : deposits) {
    if (!scene.kept.empty())
      std::erase_if(deposit.sites, [&](TileId site) { return scene.kept[site].has_value(); });
    // Each luxury is placed at least once if its habitat exists, so that there is something to trade.
    const ResourceType& resource = tables[deposit.resource];
    const bool once = resource.resourceClass == ResourceClass::luxury &&
                      resource.frequency * scene.settings.resourceAbundance > 0;
    placeUpTo(scene, deposit, std::max(deposit.wanted, once ? 1 : 0), tiles);
  }
}

}  // namespace mapgen::world
