#include "endless/window_report.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/text.hpp"
#include "endless/audit.hpp"

namespace mapgen::endless {
namespace {

/// Enough for every pair of neighbours in the default window.
constexpr std::size_t kMostPairsListed = 1 << 18;
constexpr double kStuckShareGoal = 0.01;

std::string ruleOf(const Tileset& tileset, const TilePatch& tiles, const BrokenPair& pair) {
  if (pair.constraint >= 0) return tileset.constraints[pair.constraint].id;
  return formatted("{} does not fit {} of {}", tileset.tiles[tiles[pair.at + kSteps[pair.side]]].legend.id,
                   kSideNames[pair.side], tileset.tiles[tiles[pair.at]].legend.id);
}

/// The rules that fail most come first.
Json rankRules(const Tileset& tileset, const TilePatch& tiles, const std::vector<BrokenPair>& brokenPairs) {
  std::map<std::pair<std::string, bool>, int> counts;
  for (const BrokenPair& pair : brokenPairs)
    ++counts[{ruleOf(tileset, tiles, pair), isViolation(tileset, pair)}];
  std::vector<std::pair<std::pair<std::string, bool>, int>> ranked(counts.begin(), counts.end());
  std::ranges::stable_sort(ranked, [](const auto& a, const auto& b) { return a.second > b.second; });
  Json list = Json::list();
  for (const auto& [rule, count] : ranked)
    list.push(Json::object({{"rule", rule.first}, {"hard", rule.second}, {"count", count}}));
  return list;
}

Json listBrokenPairs(const Tileset& tileset, const TilePatch& tiles,
                     std::span<const BrokenPair> brokenPairs) {
  Json list = Json::list();
  for (const BrokenPair& pair : brokenPairs.first(std::min(brokenPairs.size(), kMostPairsListed))) {
    list.push(Json::object({{"x", pair.at.x},
                            {"y", pair.at.y},
                            {"side", kSideNames[pair.side]},
                            {"rule", ruleOf(tileset, tiles, pair)}}));
  }
  return list;
}

void addBrokenPairs(Report& report, const Tileset& tileset, const TilePatch& tiles) {
  std::vector<BrokenPair> brokenPairs = findBrokenPairs(tileset, tiles);
  const auto firstSoft =
      std::stable_partition(brokenPairs.begin(), brokenPairs.end(),
                            [&](const BrokenPair& pair) { return isViolation(tileset, pair); });
  const std::span<const BrokenPair> violations(brokenPairs.begin(), firstSoft);
  const std::span<const BrokenPair> relaxations(firstSoft, brokenPairs.end());
  report.setMetric("violations", static_cast<double>(violations.size()));
  report.setMetric("relaxations", static_cast<double>(relaxations.size()));
  const auto detail = [&](std::span<const BrokenPair> found, std::string_view kind) {
    if (found.empty()) return formatted("no neighbours break a {} rule", kind);
    return formatted(
        "neighbours break a {} rule {} times, first at {},{} ({}); report.failing_rules ranks them", kind,
        found.size(), found[0].at.x, found[0].at.y, ruleOf(tileset, tiles, found[0]));
  };
  report.addRule({"E1", true, violations.empty(), detail(violations, "hard")});
  report.addRule({"E2", false, relaxations.empty(), detail(relaxations, "soft")});
  report.details.set("failing_rules", rankRules(tileset, tiles, brokenPairs));
  report.details.set("violations", listBrokenPairs(tileset, tiles, violations));
  report.details.set("relaxations", listBrokenPairs(tileset, tiles, relaxations));
  if (std::max(violations.size(), relaxations.size()) > kMostPairsListed) {
    report.warnings.push_back(
        formatted("only the first {} violations and relaxations are listed; smaller windows list the rest",
                  kMostPairsListed));
  }
}

void addTileShares(Report& report, const Tileset& tileset, const TilePatch& tiles) {
  std::vector<int> uses(tileset.tiles.size());
  for (const TileIndex tile : tiles.values) ++uses[tile];
  int water = 0;
  int roads = 0;
  int buildings = 0;
  for (int tile = 0; tile < tileset.count(); ++tile) {
    const LegendEntry& entry = tileset.tiles[tile].legend;
    const Json* terrain = entry.properties.find("terrain");
    const Json* role = entry.properties.find("role");
    const bool wet = role != nullptr ? *role == Json("water") || *role == Json("deep")
                                     : terrain != nullptr && *terrain == Json("water");
    if (wet) water += uses[tile];
    if (entry.is("road")) roads += uses[tile];
    if (entry.is("building")) buildings += uses[tile];
  }
  const double count = tiles.area.count();
  report.setMetric("distinct_tiles", static_cast<double>(tileset.count() - std::ranges::count(uses, 0)));
  report.setMetric("water_share", water / count);
  report.setMetric("road_share", roads / count);
  report.setMetric("building_share", buildings / count);
}

void addBlockCounts(Report& report, const BlockTally& tally, const Area& area) {
  const auto failed = static_cast<double>(tally.failedBlocks.size());
  report.setMetric("blocks", tally.blocks);
  report.setMetric("failed_block_share", failed / tally.blocks);
  report.setMetric("unchanged_block_share", static_cast<double>(tally.unchangedBlocks) / tally.blocks);
  report.setMetric("unchanged_share", static_cast<double>(tally.unchangedTiles) / area.count());
  const bool free = failed + tally.unchangedBlocks < kStuckShareGoal * tally.blocks;
  const std::string detail = formatted("of {} blocks, {} failed and {} changed nothing", tally.blocks, failed,
                                       tally.unchangedBlocks);
  report.addRule({"E3", false, free, detail});
  if (!free && tally.unchangedTiles >= kStuckShareGoal * area.count()) {
    report.warnings.push_back(formatted(
        "{:.0f}% of the map is still the background: {}; `mapgen check` on the tileset may tell why",
        100.0 * tally.unchangedTiles / area.count(), detail));
  }
  Json& places = report.details.set("failed_blocks", Json::list());
  for (const Area& block : tally.failedBlocks)
    places.push(Json::object({{"x", block.x}, {"y", block.y}, {"size", block.width}}));
}

Json backgroundToJson(const Model& model) {
  if (!model.background().valid()) return {};
  const TilePatch& pattern = model.background().pattern;
  Json ids = Json::list();
  for (const TileIndex tile : pattern.values) ids.push(model.tileset().tiles[tile].legend.id);
  return Json::object(
      {{"width", pattern.area.width}, {"height", pattern.area.height}, {"tiles", std::move(ids)}});
}

}  // namespace

std::vector<std::string> endlessMetricNames() {
  return {"violations",
          "relaxations",
          "distinct_tiles",
          "water_share",
          "road_share",
          "building_share",
          "blocks",
          "failed_block_share",
          "unchanged_block_share",
          "unchanged_share",
          "refined_share",
          "passable_share",
          "sealed_pockets",
          "sites"};
}

Report reportOn(const Model& model, const Window& window) {
  Report report;
  report.warnings = model.tileset().warnings;
  report.details.set("background", backgroundToJson(model));
  if (const Blueprint* blueprint = model.blueprint()) {
    report.details.set("roles", rolesToJson(blueprint->country()));
    report.details.set("left_out", Json::listOf(blueprint->country().leftOut));
  }
  if (!model.background().valid()) {
    report.warnings.emplace_back(
        "no small pattern of these tiles covers the plane, so violations may remain; `mapgen check` on the "
        "tileset tells more");
  }
  addBrokenPairs(report, model.tileset(), window.tiles);
  addTileShares(report, model.tileset(), window.tiles);
  addBlockCounts(report, window.collapsed.tally, window.area);
  int refined = 0;
  window.area.forEach([&](Point at) { refined += window.tiles[at] != window.collapsed.tiles[at] ? 1 : 0; });
  report.setMetric("refined_share", static_cast<double>(refined) / window.area.count());
  return report;
}

Map judgeEndless(Map map, const Model& model) {
  const Tileset& tileset = model.tileset();
  const Layer& layer = map.layer("tile");
  std::vector<TileIndex> tileOfEntry;
  for (const LegendEntry& entry : layer.legend) {
    tileOfEntry.push_back(tileset.find(entry.id));
    if (tileOfEntry.back() == kNoTile)
      refuse("legend.tile: {} is not in the tileset of this map's recipe", inQuotes(entry.id));
  }
  TilePatch tiles({map.origin.x, map.origin.y, map.grid.width(), map.grid.height()});
  for (const TileId tile : map.grid.tiles()) {
    const TileIndex own = tiles.values[tile.index()] = tileOfEntry[layer.values[tile]];
    if (map.layer("variant").values[tile] < std::ssize(tileset.tiles[own].variants)) continue;
    refuse("layers.variant[{}]: the tile {} has only {} variants", tile.index(),
           inQuotes(tileset.tiles[own].legend.id), tileset.tiles[own].variants.size());
  }
  Report& report = map.report;
  std::vector<RuleResult> stored = std::exchange(report.rules, {});
  report.ok = true;
  addBrokenPairs(report, tileset, tiles);
  addTileShares(report, tileset, tiles);
  for (RuleResult& rule : stored) {
    if (rule.id == "E3") report.addRule(std::move(rule));
  }
  if (map.findLayer("passable") == nullptr) return map;
  map.layer("passable").values = passableOfStored(map, model, tiles);
  reportWalking(map, model, tiles);
  return map;
}

}  // namespace mapgen::endless
