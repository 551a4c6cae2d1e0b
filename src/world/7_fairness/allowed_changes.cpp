#include <algorithm>

#include "world/7_fairness/draft.hpp"

#include "geometry/paths.hpp"

// Which changes to a tile the preset's tables allow, and what each costs.
namespace mapgen::world {
namespace {

/// A terrain may spread a little beyond its climate, but not from its place, such as a volcano or the shore.
bool suitsItsTerrain(const Tables& tables, const Tile& tile) {
  return tables.isWater(tile) || std::ranges::any_of(tables.biomes, [&](const BiomeRow& row) {
           return row.terrain == tile.terrain && row.habitat.suitsPlace(tile);
         });
}

}  // namespace

/// The tile with each terrain, relief and feature that it might be given, itself first.
std::vector<Tile> Draft::groundsOf(TileId tile, const Tile& first) const {
  constexpr int kDeepestShift = 2;  // of the edge between two terrains
  std::vector<Tile> grounds{first};
  const bool isOpenLand = !tables_.isWater(first) && !isPeak(first.relief);
  if (isOpenLand)
    grounds.emplace_back(first).relief = first.relief == Relief::flat ? Relief::hills : Relief::flat;
  for (const TileId next : context_.grid().within(tile, isOpenLand && !keepsTerrain_ ? kDeepestShift : 0)) {
    const TerrainId terrain = original(next).terrain;
    if (next != tile && !tables_[terrain].water && std::ranges::count(grounds, terrain, &Tile::terrain) == 0)
      grounds.emplace_back(first).terrain = terrain;
  }
  if (first.feature.valid() && !comesAndGoes(tables_[first.feature])) return grounds;
  for (const Tile& ground : std::vector(grounds)) {
    if (first.feature.valid()) grounds.emplace_back(ground).feature = FeatureId();
    for (int row = 0; row < std::ssize(tables_.features) && !first.feature.valid(); ++row) {
      if (comesAndGoes(tables_.features[row]) && tables_.features[row].habitat.suits(ground))
        grounds.emplace_back(ground).feature = FeatureId(row);
    }
  }
  return grounds;
}

bool Draft::fitsTables(const Tile& before, const Tile& after) const {
  if (!suitsItsTerrain(tables_, after) &&
      (after.terrain != before.terrain || suitsItsTerrain(tables_, before)))
    return false;
  if (after.feature.valid() && !tables_[after.feature].habitat.suits(after)) return false;
  const auto wouldCover = [&](const FeatureType& feature) {
    return feature.cover == 1 && !feature.wonder && feature.habitat.suits(after) &&
           !feature.habitat.suits(before);
  };
  return std::ranges::none_of(tables_.features, wouldCover);
}

const std::vector<Variant>& Draft::variantsOf(TileId tile, bool groundToo) {
  if (variantsIndex_[tile] < 0) {
    variantsIndex_[tile] = static_cast<std::int32_t>(variants_.size());
    variants_.emplace_back();
  }
  std::vector<Variant>& variants = variants_[variantsIndex_[tile]][groundToo ? 1 : 0];
  if (!variants.empty()) return variants;
  Tile first = original(tile);
  first.freshWater = tiles_[tile].freshWater;
  variants.push_back(variantOf(first));
  if (first.blocked || tables_.isWonder(first)) return variants;
  for (Tile ground : groundToo ? groundsOf(tile, first) : std::vector{first}) {
    const bool isOwnGround = ground == first;
    if (!isOwnGround &&
        (!fitsTables(first, ground) || tables_.isPassable(ground) != tables_.isPassable(first)))
      continue;
    // No resource is put where nobody can work it.
    const int kinds =
        ground.feature.valid() && !tables_[ground.feature].passable ? 0 : std::ssize(tables_.resources);
    for (int row = -1; row < kinds; ++row) {
      ground.resource = ResourceId(row);
      if (isOwnGround && ground.resource == first.resource) continue;
      if (row >= 0 && (tables_.resources[row].frequency == 0 || !tables_.canHold(ground, ground.resource)))
        continue;
      if (tables_.isPassable(ground) == tables_.isPassable(first)) variants.push_back(variantOf(ground));
    }
  }
  return variants;
}

double Draft::priceOf(TileId tile, const Variant& variant) const {
  constexpr double kAnyChange = 0.05;
  constexpr double kResource = 0.03;
  constexpr double kFeature = 0.05;
  constexpr double kRelief = 0.08;
  constexpr double kTerrain = 0.1;
  constexpr double kRareFeature = 0.3;
  const Tile& before = original(tile);
  double price =
      (before.relief != variant.relief ? kRelief : 0) + (before.terrain != variant.terrain ? kTerrain : 0);
  if (before.resource != variant.resource)
    price += kResource * ((before.resource.valid() ? 1 : 0) + (variant.resource.valid() ? 1 : 0));
  if (before.feature != variant.feature) {
    const FeatureId feature = variant.feature.valid() ? variant.feature : before.feature;
    price += isRare(tables_[feature]) ? kRareFeature : kFeature;
  }
  return price > 0 ? price + kAnyChange : 0;
}

bool Draft::allows(TileId tile, const Variant& variant, TileId partner) const {
  const Tile& here = tiles_[tile];
  if (variant.resource != here.resource && here.resource.valid() && !keepsStock(tile, partner)) return false;
  if (variant.terrain != here.terrain && !keepsPatches(tile, variant.terrain)) return false;
  // A tile's images may lie in another region.
  for (const TileId image : context_.frame.symmetry.orbit(tile)) {
    const Tile after = variant.laidOn(tiles_[image]);
    if (image == tile) continue;
    if (variant.resource.valid() && variant.resource != here.resource &&
        !tables_.canHold(after, variant.resource))
      return false;
    if (variant.feature.valid() && variant.feature != here.feature &&
        !tables_[variant.feature].habitat.suits(after))
      return false;
  }
  return keepsSpacing(tile, variant, partner) && keepsSiteNeeds(tile, variant.laidOn(here));
}

/// Only the edge of a terrain may shift: no patch appears or shrinks to a speck, and no two terrains meet
/// that meet nowhere else.
bool Draft::keepsPatches(TileId tile, TerrainId terrain) const {
  const Grid& grid = context_.grid();
  const Symmetry& symmetry = context_.frame.symmetry;
  const std::span<const TileId> around = grid.neighbours(tile);
  const TerrainId old = tiles_[tile].terrain;
  const auto isSpoilt = [&](TileId next) {
    const TerrainId own = tiles_[next].terrain;
    const auto staysWithIt = [&](TileId other) { return other != tile && tiles_[other].terrain == own; };
    return symmetry.fixed(next) || symmetry.leader(next) == symmetry.leader(tile) ||
           (own == old && std::ranges::none_of(grid.neighbours(next), staysWithIt)) ||
           (!tables_[terrain].water && !tables_[own].water &&
            meet_[own.index() * tables_.terrains.size() + terrain.index()] == 0);
  };
  const auto hasIt = [&](TileId next) { return tiles_[next].terrain == terrain; };
  return (tables_[terrain].water || std::ranges::any_of(around, hasIt)) &&
         std::ranges::none_of(around, isSpoilt);
}

bool Draft::keepsSpacing(TileId tile, const Variant& variant, TileId partner) const {
  constexpr int kWonderSpacing = 5;
  const Grid& grid = context_.grid();
  const auto isAlone = [&](int spacing, auto isKin) {
    const Symmetry& symmetry = context_.frame.symmetry;
    return std::ranges::none_of(grid.within(tile, spacing - 1), [&](TileId other) {
      return other != tile && other != partner &&
             (isKin(tiles_[other]) || (symmetry.active() && symmetry.leader(other) == symmetry.leader(tile)));
    });
  };
  if (variant.resource.valid() && variant.resource != tiles_[tile].resource &&
      !isAlone(tables_[variant.resource].spacing,
               [&](const Tile& other) { return other.resource == variant.resource; }))
    return false;
  if (!variant.feature.valid() || variant.feature == tiles_[tile].feature) return true;
  const FeatureType& feature = tables_[variant.feature];
  if (feature.wonder)
    return isAlone(kWonderSpacing, [&](const Tile& other) { return tables_.isWonder(other); });
  return feature.patchTiles > 0 ||
         isAlone(2, [&](const Tile& other) { return other.feature == variant.feature; });
}

/// A region keeps its minimum of a resource, and the map its last of a luxury.
bool Draft::keepsStock(TileId tile, TileId partner) const {
  const Tile& here = tiles_[tile];
  if (partner.valid() && tiles_[partner].region == here.region) return true;
  const ResourceType& type = tables_[here.resource];
  const std::map<Region, int>& stocks = stocks_[here.resource.index()];
  const int lost = context_.frame.symmetry.orbit(tile).size();
  int onMap = 0;
  for (const auto& [region, stock] : stocks) onMap += stock;
  return (here.region == Region::none || stocks.at(here.region) - lost >= type.minimumPerRegion) &&
         (type.resourceClass != ResourceClass::luxury || onMap > lost || partner.valid());
}

bool Draft::keepsSiteNeeds(TileId tile, const Tile& after) const {
  const Grid& grid = context_.grid();
  for (const SiteType& type : context_.settings.sites.types) {
    for (const Tally& need : type.needs) {
      if (need.amountOn(tables_, tiles_[tile]) <= 0 || need.amountOn(tables_, after) > 0) continue;
      const Interval rings = need.rings(context_.settings.reach.radius());
      for (const TileId site : grid.within(tile, static_cast<int>(rings.high))) {
        if (!hasSite(site) || siteTypeAt(site) != context_.settings.sites.find(type.id)) continue;
        const auto standsIn = [&](TileId other) {
          return other != tile && need.amountOn(tables_, tiles_[other]) > 0 &&
                 grid.distance(site, other) >= rings.low;
        };
        if (std::ranges::none_of(grid.within(site, static_cast<int>(rings.high)), standsIn)) return false;
      }
    }
  }
  return true;
}

Tile Draft::pondOn(TileId tile) const {
  Tile pond = tiles_[tile];
  pond.terrain = tables_.lake;
  pond.relief = Relief::flat;
  pond.feature = FeatureId();
  pond.climate = -1;
  pond.freshWater = true;
  return pond;
}

TileId Draft::pondBeside(TileId start) const {
  const Grid& grid = context_.grid();
  const Symmetry& symmetry = context_.frame.symmetry;
  // A pond joins no other water, and leaves what is around it in its habitat.
  const auto takesPond = [&](TileId next) {
    Tile wetter = tiles_[next];
    wetter.freshWater = true;
    return !tables_.isWater(wetter) && !hasSite(next) && fitsTables(tiles_[next], wetter) &&
           (!wetter.resource.valid() || tables_.canHold(wetter, wetter.resource));
  };
  // It closes no way if the open tiles around it still hang together.
  const auto closesWay = [&](TileId tile) {
    std::vector<TileId> open = grid.within(tile, grid.neighbourCount() == 4 ? 2 : 1);
    std::erase_if(open, [&](TileId next) {
      return next == tile || next == start || !tables_.isPassable(tiles_[next]);
    });
    floodFrom(grid, std::vector{start}, [&](TileId, TileId next) { return std::erase(open, next) > 0; });
    return std::ranges::any_of(open, [&](TileId next) { return grid.distance(tile, next) == 1; });
  };
  TileId lowest;
  if (keepsTerrain_) return lowest;
  for (const TileId tile : grid.neighbours(start)) {
    const Tile& here = tiles_[tile];
    if (lowest.valid() && here.elevationMetres >= tiles_[lowest].elevationMetres) continue;
    if (here.resource.valid() || here.onRiver() || tables_.isWonder(here) || !symmetry.inside(tile) ||
        symmetry.fixed(tile) || std::ssize(grid.neighbours(tile)) < grid.neighbourCount())
      continue;
    if (tables_.isPassable(here) && takesPond(tile) &&
        std::ranges::all_of(grid.neighbours(tile), takesPond) && fitsTables(here, pondOn(tile)) &&
        keepsPatches(tile, tables_.lake) && !closesWay(tile))
      lowest = tile;
  }
  return lowest;
}

}  // namespace mapgen::world
