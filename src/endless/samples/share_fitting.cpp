#include "endless/samples/share_fitting.hpp"

#include <algorithm>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/format.hpp"
#include "core/text.hpp"
#include "endless/base/landform.hpp"
#include "endless/blocks.hpp"
#include "endless/diagnosis.hpp"

namespace mapgen::endless {
namespace {

constexpr int kShareRounds = 3;
/// Far from any home or stamp, in all likelihood, and several regions wide.
constexpr Area kTrialLand{1 << 22, 1 << 22, 128, 128};
/// Added to both sides of a ratio of shares, so that a terrain that the trial hardly has is left alone.
constexpr double kShareNoise = 0.003;
constexpr double kMostGrowth = 3;
constexpr double kHighestChance = 0.6;

TilePatch solveTrial(const Patch<TileWish>& wishes, const BasePatch& base, const TrialTools& tools) {
  TilePatch map = tools.background.over(kTrialLand);
  const int side = tools.blockSide;
  for (int layer = 0; layer < kLayers; ++layer) {
    const int shift = layer * side / kLayers;
    kTrialLand.squares(side, shift).forEach([&](Point square) {
      const Area area =
          Area{square.x * side + shift, square.y * side + shift, side + 1, side + 1}.within(kTrialLand);
      if (std::min(area.width, area.height) < 3) return;
      BlockSolver solver(tools.rules, map.cut(area), base.cut(area), Stream(layer).at(square.x, square.y), {},
                         wishes.cut(area));
      solver.solve();
      map.paste(solver.result());
    });
  }
  return map.cut(kTrialLand.grown(-4));
}

/// An object should be as dense on its terrain as it was painted, though only some places have room for it
/// and some proposals give way to others.
void fitChances(Tileset& tileset, const TilePatch& map, const Scatter& scatter) {
  const std::vector<double> shares = terrainShares(tileset, map);
  double wanted = 0;
  int cramped = 0;
  for (int index = 0; index < std::ssize(tileset.objects); ++index) {
    SampleObject& object = tileset.objects[index];
    const TileIndex ground = *std::ranges::min_element(object.ground.values);
    const TerrainIndex terrain = mainTerrainOf(tileset.tiles[ground]);
    const double count = object.density / std::max(tileset.terrains[terrain].amount, object.density) *
                         shares[terrain] * map.area.count();
    const int room = scatter.roomFor(index, map);
    object.chance = room > 0 ? std::min(kHighestChance, count / room) : kHighestChance / 20;
    cramped += room == 0 ? 1 : 0;
    const auto holes = std::ranges::count(object.tiles.values, kNoTile);
    wanted += object.chance * room * static_cast<double>(object.tiles.area.count() - holes);
  }
  if (cramped > 0) {
    tileset.warnings.push_back(
        formatted("{} of the sample's objects will be rare or absent, since a trial map had no place with "
                  "the ground or the border that they were painted on; paint them on plain ground too",
                  cramped));
  }
  if (wanted == 0) return;
  const TilePatch placed = scatter.placed(map, Patch<Flag>(map.area), Stream());
  double covered = 0;
  placed.area.forEach([&](Point at) { covered += placed[at] != map[at] ? 1 : 0; });
  const double growth = std::clamp(wanted * placed.area.count() / map.area.count() / (covered + 1), 1.0, 1.6);
  for (SampleObject& object : tileset.objects)
    object.chance = std::min(kHighestChance, object.chance * growth);
}

/// Names the painted tiles that a trial map lacks, although it has their terrains.
void warnOfMissedTiles(Tileset& tileset, const TilePatch& map, const Country& country) {
  std::vector<int> uses(tileset.tiles.size());
  for (const TileIndex tile : map.values) ++uses[tileset.tiles[tile].family];
  const std::vector<double> shares = terrainShares(tileset, map);
  const TerrainTree& tree = country.tree;
  std::set<std::string> apart;
  std::vector<std::string> missed;
  for (const Tile& tile : tileset.tiles) {
    const auto corners = std::span(tile.terrains).subspan(kFirstCornerSlot);
    const TerrainIndex a = *std::ranges::min_element(corners);
    const TerrainIndex b = *std::ranges::max_element(corners);
    if (tile.painted == 0 || tile.weight == 0 || uses[tile.family] > 0 || shares[a] == 0 || shares[b] == 0)
      continue;
    if (a != b && tree.has(a) && tree.has(b) && tree.parent(a) != b && tree.parent(b) != a &&
        !tree.mayTouch(a, b)) {
      apart.insert(
          formatted("{} and {}", inQuotes(tileset.terrains[a].name), inQuotes(tileset.terrains[b].name)));
    } else if (!tile.fitsByTerrain) {
      missed.push_back(tile.legend.id);
    }
  }
  if (!apart.empty()) {
    tileset.warnings.push_back(
        formatted("the borders between {} never appear, since no tiles show where such a border ends; the "
                  "ground lies between them instead",
                  joined(apart, ", and between ")));
  }
  if (missed.empty()) return;
  tileset.warnings.push_back(formatted(
      "these tiles of the sample will be rare or absent, since they only fit in shapes that a "
      "trial map did not form: {}; paint more shapes with them, or try --set collapse.planned=false",
      firstFewOf(missed)));
}

}  // namespace

void fitToSample(Blueprint& blueprint, Tileset& tileset, BaseSettings& base, const TrialTools& tools) {
  const Stream stream = Stream().named("trial");
  const BasePatch ground = Landform(base, stream).over(kTrialLand.grown(blueprint.margin()));
  Regions& regions = blueprint.regions();
  const std::vector<double> painted = regions.shares();
  std::vector<double> kept(painted.size(), 1);
  std::vector<double> asked = painted;
  TilePatch map;
  // Borders and missing shapes take from each region, so it is planned larger by what the trial lost.
  for (int round = 0; round < kShareRounds; ++round) {
    map = solveTrial(blueprint.wishes(kTrialLand, ground, stream), ground, tools);
    const std::vector<double> drawn = terrainShares(tileset, map);
    std::vector<double> planned(painted.size());
    for (const TerrainIndex terrain : regions.over(map.area, ground, stream).values)
      planned[terrain] += 1.0 / map.area.count();
    for (std::size_t terrain = 0; terrain < painted.size(); ++terrain) {
      kept[terrain] = (drawn[terrain] + kShareNoise) / (planned[terrain] + kShareNoise);
      asked[terrain] = painted[terrain] * std::min(kMostGrowth, 1 / kept[terrain]);
    }
    regions.fitTo(asked, base);
  }
  for (std::size_t terrain = 0; terrain < painted.size(); ++terrain) {
    if (painted[terrain] == 0 || 2 * kMostGrowth * kept[terrain] > 1) continue;
    tileset.warnings.push_back(formatted(
        "{} will be much rarer than in the sample, since too few shapes of its border were painted; paint a "
        "patch of it with corners that turn both ways",
        inQuotes(tileset.terrains[terrain].name)));
  }
  regions.moveShoreToZero(base);
  warnOfMissedTiles(tileset, map, blueprint.country());
  fitChances(tileset, map, tools.scatter);
}

}  // namespace mapgen::endless
