#include <map>
#include <set>
#include <vector>

#include "core/ranges.hpp"
#include "core/text.hpp"
#include "endless/samples/ground_finding.hpp"
#include "endless/samples/sample.hpp"
#include "endless/tilesets/tiled_tiles.hpp"
#include "endless/tilesets/wang.hpp"

namespace mapgen::endless {
namespace {

/// A Wang set describes a sample if its tiles cover this share of the ground.
constexpr double kLeastWangShare = 0.6;

/// The lowest layer holds ground, and so does any other on which one tile fills a square of three by three.
std::set<int> groundLayers(const Sample& sample, const std::vector<std::vector<LayerCell>>& stacks) {
  std::set<int> used;
  for (const std::vector<LayerCell>& stack : stacks) {
    if (!stack.empty()) used.insert(stack.front().layer);
  }
  std::set<int> layers{*used.begin()};
  sample.painted.area.grown(-1).forEach([&](Point at) {
    for (const LayerCell& own : stacks[sample.painted[at]]) {
      const auto hasIt = [&](Point near) { return contains(stacks[sample.painted[near]], own); };
      if (!layers.contains(own.layer) && Area::around(at, 1).allOf(hasIt)) layers.insert(own.layer);
    }
  });
  return layers;
}

/// The sample without the layers that hold objects. Adds the tiles that this bares, and weighs each tile by
/// its number.
TilePatch bareGround(Tileset& tileset, const Sample& sample, const tiled::PaintedMap& map) {
  std::vector<std::vector<LayerCell>> stacks;
  for (Tile& tile : tileset.tiles) {
    stacks.push_back(cellsOf(tile.legend));
    tile.weight = 0;
  }
  const std::set<int> layers = groundLayers(sample, stacks);
  std::vector<TileIndex> bareOf;
  for (std::vector<LayerCell>& stack : stacks) {
    std::erase_if(stack, [&](const LayerCell& own) { return !layers.contains(own.layer); });
    TileIndex bare = tileset.find(idOfStack(map, stack, tileset.plainSheet));
    if (bare == kNoTile) {
      bare = static_cast<TileIndex>(tileset.count());
      tileset.tiles.emplace_back(tileOfStack(map, stack, tileset.plainSheet)).weight = 0;
    }
    bareOf.push_back(bare);
  }
  TilePatch ground = sample.painted;
  for (TileIndex& tile : ground.values) {
    tile = bareOf[tile];
    tileset.tiles[tile].weight = ++tileset.tiles[tile].painted;
  }
  return ground;
}

struct SampleSet {
  int sheet = 0;
  const tiled::WangSet* set = nullptr;

  std::optional<TileTerrains> terrainsOn(const Tile& tile) const {
    const std::vector<LayerCell> cells = cellsOf(tile.legend);
    if (cells.size() != 1 || cells[0].cell.tileset != sheet) return std::nullopt;
    for (const tiled::WangTile& own : set->tiles) {
      if (own.id == cells[0].cell.id && own.transform == tiled::Transform())
        return terrainsAt(socketsOf(own, set->type, cells[0].cell.transform));
    }
    return std::nullopt;
  }
};

/// The set of corners that covers most of the ground, if it covers enough.
std::optional<SampleSet> setOfSample(const Tileset& tileset, const tiled::PaintedMap& map) {
  std::optional<SampleSet> best;
  double most = kLeastWangShare * tileset.sampleArea;
  for (int sheet = 0; sheet < std::ssize(map.tilesets); ++sheet) {
    for (const tiled::WangSet& set : map.tilesets[sheet].wangSets) {
      if (set.type == tiled::WangType::edge || set.colours.size() > kMostTerrains) continue;
      const SampleSet candidate{sheet, &set};
      double covered = 0;
      for (const Tile& tile : tileset.tiles) covered += candidate.terrainsOn(tile) ? tile.weight : 0;
      if (covered <= most) continue;
      most = covered;
      best = candidate;
    }
  }
  return best;
}

/// Also adds the set's tiles for the shapes that were not painted, as far as there is room.
void takeWangTerrains(Tileset& tileset, const tiled::PaintedMap& map, const SampleSet& source) {
  tileset.terrains = terrainsOf(*source.set);
  std::map<TileTerrains, TileIndex> families;
  const auto adopt = [&](int index, const TileTerrains& terrains) {
    Tile& tile = tileset.tiles[index];
    tile.terrains = terrains;
    tile.family = families.try_emplace(terrains, static_cast<TileIndex>(index)).first->second;
    tile.fitsByTerrain = true;
  };
  int layer = 0;
  for (int index = 0; index < tileset.count(); ++index) {
    if (const std::optional<TileTerrains> terrains = source.terrainsOn(tileset.tiles[index])) {
      adopt(index, *terrains);
      layer = cellsOf(tileset.tiles[index].legend)[0].layer;
    }
  }
  const int painted = tileset.count();
  for (const tiled::Transform transform : allowedTransforms(map.tilesets[source.sheet])) {
    const int earlier = transform == tiled::Transform() ? painted : tileset.count();
    for (const tiled::WangTile& own : source.set->tiles) {
      const TileTerrains terrains = terrainsAt(socketsOf(own, source.set->type, transform));
      const auto family = families.find(terrains);
      const LayerCell cell{layer, {source.sheet, own.id, transform}};
      if ((family != families.end() && family->second < earlier) || own.transform != tiled::Transform() ||
          tileset.count() >= kMaxTiles - kTilesForRoles)
        continue;
      tileset.tiles.emplace_back(tileOfStack(map, std::array{cell}, tileset.plainSheet)).weight =
          map.tile(cell.cell).probability;
      adopt(tileset.count() - 1, terrains);
    }
  }
}

/// Tiles fit as they were painted, as others of their families were, or by their terrains.
void fitByFamilies(Tileset& tileset, const TilePatch& painted, const TilePatch& ground) {
  const std::size_t count = tileset.tiles.size();
  for (const int side : {kEast, kSouth}) {
    std::vector<Flag>& fitting = tileset.fitting[side];
    fitting.assign(count * count, 0);
    ground.area.forEach([&](Point at) {
      const Point next = at + kSteps[side];
      if (!ground.area.contains(next)) return;
      fitting[painted[at] * count + painted[next]] = 1;
      const Tile& a = tileset.tiles[ground[at]];
      const Tile& b = tileset.tiles[ground[next]];
      // A slip of the brush in a Wang set says nothing about other tiles.
      const bool slip = a.fitsByTerrain && b.fitsByTerrain &&
                        (plainTerrainOf(a) == kNoTerrain || plainTerrainOf(b) == kNoTerrain);
      if (!slip) fitting[a.family * count + b.family] = 1;
    });
    for (std::size_t a = 0; a < count; ++a) {
      for (std::size_t b = 0; b < count && tileset.tiles[a].fitsByTerrain; ++b) {
        if (tileset.tiles[b].fitsByTerrain &&
            socketsFit(tileset.tiles[a].terrains, side, tileset.tiles[b].terrains))
          fitting[a * count + b] = 1;
      }
    }
  }
  fitAsFamilies(tileset);
}

void measureShares(Tileset& tileset, const TilePatch& ground) {
  const std::vector<double> shares = terrainShares(tileset, ground);
  for (std::size_t terrain = 0; terrain < shares.size(); ++terrain)
    tileset.terrains[terrain].amount = shares[terrain];
}

/// Call it after the objects have been taken out, which leaves their tiles without weight.
bool hasThickBorders(const Tileset& tileset, const TilePatch& ground, const Patch<Flag>& unexplained) {
  int thick = 0;
  int thin = 0;
  ground.area.forEach([&](Point at) {
    const Tile& tile = tileset.tiles[ground[at]];
    if (unexplained[at] != 0 && tile.weight > 0) ++thick;
    if (unexplained[at] == 0 && plainTerrainOf(tile) == kNoTerrain) ++thin;
  });
  return 3 * thick > thin;
}

void nameTerrainsInLegend(Tileset& tileset) {
  for (Tile& tile : tileset.tiles) {
    if (tile.legend.properties.find("terrain") == nullptr && mainTerrainOf(tile) != kUnsetTerrain)
      tile.legend.properties.set("terrain", lowerCase(tileset.terrains[mainTerrainOf(tile)].name));
  }
}

}  // namespace

std::optional<Tileset> withGrounds(const Sample& sample, const tiled::PaintedMap& map) {
  Tileset tileset = sample.tileset;
  const TilePatch ground = bareGround(tileset, sample, map);
  if (tileset.count() > kMaxTiles) return std::nullopt;
  if (const std::optional<SampleSet> set = setOfSample(tileset, map)) {
    takeWangTerrains(tileset, map, *set);
  } else {
    findGrounds(tileset, ground);
  }
  if (tileset.terrains.size() < 2) return std::nullopt;
  Patch<Flag> unexplained(ground.area);
  ground.area.forEach(
      [&](Point at) { unexplained[at] = tileset.tiles[ground[at]].family == kNoTile ? 1 : 0; });
  adoptOtherTiles(tileset, ground);
  ground.area.forEach([&](Point at) {
    if (sample.painted[at] == ground[at]) return;
    Tile& tile = tileset.tiles[sample.painted[at]];
    tile.terrains = tileset.tiles[ground[at]].terrains;
    tile.family = tileset.tiles[ground[at]].family;
    tile.cover = Cover::object;
  });
  measureShares(tileset, ground);
  nameTerrainsInLegend(tileset);
  findObjects(tileset, map, {sample.painted, ground, unexplained});
  tileset.thickBorders = hasThickBorders(tileset, ground, unexplained);
  fitByFamilies(tileset, sample.painted, ground);
  return tileset;
}

}  // namespace mapgen::endless
