#include "world/starts/survey.hpp"

#include <algorithm>

#include "fairness/disc.hpp"
#include "geometry/paths.hpp"
#include "world/starts/hinterland.hpp"

namespace mapgen::world {
namespace {

/// The little that the survey needs of a tile, since it reads each one dozens of times.
struct TileDigest {
  float weight = 0;
  std::int16_t food = 0;
  std::int16_t production = 0;
  std::uint8_t key = kMostKeyResources;  ///< which key resource is on it; past the last for none
  KeySet canHost = 0;
  Flag water = 0;
};

PerTile<TileDigest> digestTiles(const StartContext& context, const PerTile<Tile>& tiles,
                                const Ground& ground) {
  const Tables& tables = context.tables;
  PerTile<TileDigest> digests(tiles.size());
  Yields yields;
  for (const TileId tile : tiles.ids()) {
    if (!repeatsPrevious(tiles, tile)) yields = yieldsOf(tables, tiles[tile]);
    digests[tile] = {.weight = static_cast<float>(ground.weight[tile]),
                     .food = static_cast<std::int16_t>(yields.food),
                     .production = static_cast<std::int16_t>(yields.production),
                     .water = static_cast<Flag>(givesWater(tables, tiles[tile]))};
  }
  const std::vector<ResourceId>& keys = context.settings.rules.keyResources;
  for (int key = 0; key < static_cast<int>(keys.size()); ++key) {
    const ResourceType& type = tables[keys[key]];
    std::vector<TileId> deposits;
    for (const TileId tile : tiles.ids()) {
      const Tile& here = tiles[tile];
      if (here.resource == keys[key]) deposits.push_back(tile);
      if (!here.resource.valid() && !here.blocked && type.habitat.terrains.allows(here.terrain.index()) &&
          type.habitat.suits(here))
        digests[tile].canHost |= 1 << key;
    }
    for (const TileId deposit : deposits) {
      digests[deposit].key = static_cast<std::uint8_t>(key);
      for (const TileId tile : ground.grid.within(deposit, std::max(type.spacing - 1, 0)))
        digests[tile].canHost &= ~(1 << key);
    }
  }
  return digests;
}

void lookAround(const StartContext& context, const PerTile<TileDigest>& digests,
                std::vector<Prospect>& prospects) {
  const StartRules& rules = context.settings.rules;
  const Reach& reach = context.settings.reach;
  const int radius = reach.radius();
  Disc disc(context.frame.grid, std::max({radius, rules.yieldSteps, rules.waterSteps}));
  for (Prospect& prospect : prospects) {
    disc.moveTo(prospect.tile);
    std::array<std::uint8_t, kMostKeyResources> deposits{};
    TileDigest found;
    int food = 0;
    int production = 0;
    for (int steps = 0; steps <= radius; ++steps) {
      float weight = 0;
      disc.visit(steps, steps, [&](TileId tile) {
        const TileDigest& digest = digests[tile];
        weight += digest.weight;
        found.canHost |= digest.canHost;
        if (digest.key < kMostKeyResources) ++deposits[digest.key];
      });
      found.weight += weight * static_cast<float>(reach.at(steps));
      if (steps == 0) found.canHost = 0;  // no resource is put under a start
    }
    disc.visit(0, rules.yieldSteps, [&](TileId tile) {
      food += digests[tile].food;
      production += digests[tile].production;
    });
    disc.visit(0, rules.waterSteps, [&](TileId tile) { found.water |= digests[tile].water; });
    prospect.value = found.weight;
    prospect.food = food;
    prospect.production = production;
    prospect.deposits = deposits;
    prospect.canHost = found.canHost;
    prospect.water = found.water != 0 || rules.waterSteps == 0;
  }
}

/// Lists the tiles where a start can stand, and gathers the walkable land into pools.
void findPools(const StartContext& context, const PerTile<Tile>& tiles, const Ground& ground,
               Survey& survey) {
  const Symmetry& symmetry = context.frame.symmetry;
  const Components<TileId> walkable =
      findComponents<TileId>(ground.grid, tiles.size(), [&](TileId tile) { return ground.passable[tile]; });
  survey.poolTiles.resize(walkable.count());
  survey.poolRegions.resize(walkable.count(), Region::none);
  for (const TileId tile : tiles.ids()) {
    if (!ground.passable[tile]) continue;
    int pool = walkable.of[tile];
    bool usable = symmetry.inside(tile) && !symmetry.fixed(tile);
    for (const TileId image : symmetry.orbit(tile)) {
      const FeatureId feature = tiles[image].feature;
      usable = usable && ground.passable[image] && !context.tables.isWater(tiles[image]) &&
               !context.settings.rules.bars(context.tables, tiles[image]) &&
               !(feature.valid() && context.tables[feature].wonder);
      if (ground.passable[image]) pool = std::min(pool, walkable.of[image]);
    }
    ++survey.poolTiles[pool];
    survey.poolRegions[pool] = tiles[tile].region;
    if (usable) survey.prospects.push_back({tile, pool, walkable.sizeAt(tile)});
  }
}

void noteTraits(const StartContext& context, const PerTile<Tile>& tiles, Survey& survey) {
  std::vector<Bias> known;
  for (int seat = 0; seat < context.frame.players; ++seat) {
    const Bias bias = context.settings.biasOf(seat);
    const auto index = std::find(known.begin(), known.end(), bias) - known.begin();
    const Traits trait = bias.kind == Bias::Kind::none ? 0 : Traits{1} << index;
    survey.wishes.push_back(trait);
    if (trait == 0 || index < static_cast<int>(known.size())) continue;
    known.push_back(bias);
    for (Prospect& prospect : survey.prospects) {
      if (meetsBias(context.frame.grid, tiles, prospect.tile, bias)) prospect.traits |= trait;
    }
  }
}

double weightAddedBy(const Tables& tables, const ResourceType& type) { return tables.weightOf(type); }

}  // namespace

Survey surveyLand(const StartContext& context, const PerTile<Tile>& tiles, const Ground& ground) {
  Survey survey;
  findPools(context, tiles, ground, survey);
  lookAround(context, digestTiles(context, tiles, ground), survey.prospects);
  noteTraits(context, tiles, survey);
  compareHinterlands(context, tiles, survey.prospects);

  const Tables& tables = context.tables;
  for (const ResourceId key : context.settings.rules.keyResources)
    survey.keyWeights.push_back(weightAddedBy(tables, tables[key]));
  std::vector<double> bonuses;
  for (const ResourceType& type : tables.resources) {
    if (type.resourceClass == ResourceClass::bonus) bonuses.push_back(std::abs(weightAddedBy(tables, type)));
  }
  survey.editWeight = bonuses.empty() ? 1 : meanOf(bonuses);
  for (const Prospect& prospect : survey.prospects)
    survey.meanValue += prospect.value / static_cast<double>(survey.prospects.size());
  return survey;
}

}  // namespace mapgen::world
