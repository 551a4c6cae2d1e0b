#include "io/endless_stages.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "endless/refine.hpp"
#include "io/map_parts.hpp"

namespace mapgen::endless {
namespace {

Json areaToJson(const Area& area) {
  return Json::object({{"x", area.x}, {"y", area.y}, {"width", area.width}, {"height", area.height}});
}

Json tileIds(const Tileset& tileset) {
  return Json::listOf(tileset.tiles, [](const Tile& tile) { return tile.legend.id; });
}

Json collapseToJson(const Collapse& collapsed) {
  return Json::object({{"area", areaToJson(collapsed.tiles.area)},
                       {"tile", integerList(collapsed.tiles.values)},
                       {"blocks", collapsed.tally.blocks},
                       {"unchanged_blocks", collapsed.tally.unchangedBlocks},
                       {"failed_blocks", Json::listOf(collapsed.tally.failedBlocks, areaToJson)},
                       {"unchanged_tiles", collapsed.tally.unchangedTiles}});
}

void expectArea(const JsonView& part, const Area& area) {
  const JsonView given = part.at("area");
  if (given.json() == areaToJson(area)) return;
  given.fail(formatted("the recipe's window needs {}", toText(areaToJson(area), JsonLayout::line)));
}

template <class T>
Patch<T> readPatch(const JsonView& part, std::string_view key, const Area& area, int highest) {
  expectArea(part, area);
  const std::vector<std::int32_t> values = part.at(key).column(area.count(), 0, highest);
  Patch<T> patch(area);
  std::ranges::transform(values, patch.values.begin(), [](int value) { return static_cast<T>(value); });
  return patch;
}

/// Stage files of earlier releases lack some of the base's columns, which are then zero.
template <class T>
void readBaseColumn(const JsonView& part, std::string_view key, T BaseCell::* member, int low, int high,
                    BasePatch& base) {
  if (!part.find(key)) return;
  const std::vector<std::int32_t> values = part.at(key).column(base.area.count(), low, high);
  for (std::size_t index = 0; index < values.size(); ++index)
    base.values[index].*member = static_cast<T>(values[index]);
}

BasePatch readBasePatch(const JsonView& part, const Area& area) {
  expectArea(part, area);
  for (const char* required : {"roads", "height", "moisture", "settlement"}) part.at(required);
  BasePatch base(area);
  readBaseColumn(part, "height", &BaseCell::height, -kBaseScale, kBaseScale, base);
  readBaseColumn(part, "moisture", &BaseCell::moisture, -kBaseScale, kBaseScale, base);
  readBaseColumn(part, "settlement", &BaseCell::settlement, 0, kBaseScale, base);
  readBaseColumn(part, "roads", &BaseCell::roads, 0, 15, base);
  readBaseColumn(part, "walls", &BaseCell::walls, 0, 15, base);
  readBaseColumn(part, "river", &BaseCell::river, 0, 15, base);
  readBaseColumn(part, "footing", &BaseCell::footing, 0, static_cast<int>(Footing::kept), base);
  readBaseColumn(part, "building", &BaseCell::building, 0, kMaxTiles, base);
  return base;
}

Collapse readCollapse(const JsonView& part, const Area& area, const Tileset& tileset) {
  Collapse collapsed{readPatch<TileIndex>(part, "tile", area.grown(kRefineMargin), tileset.count() - 1)};
  BlockTally& tally = collapsed.tally;
  tally.blocks = part.at("blocks").integer(1);
  tally.unchangedBlocks = part.at("unchanged_blocks").integer(0, tally.blocks);
  tally.unchangedTiles = part.at("unchanged_tiles").integer(0, area.count());
  for (const JsonView& block : part.at("failed_blocks").items()) {
    const auto place = [&](std::string_view key) {
      return static_cast<std::int64_t>(block.at(key).number(-0x1p32, 0x1p32));
    };
    tally.failedBlocks.push_back(
        {place("x"), place("y"), block.at("width").integer(1), block.at("height").integer(1)});
  }
  return collapsed;
}

VariantPatch readVariants(const JsonView& part, const TilePatch& tiles, const Tileset& tileset) {
  VariantPatch variants = readPatch<std::uint8_t>(part, "variant", tiles.area, kMaxVariants - 1);
  for (std::size_t index = 0; index < variants.values.size(); ++index) {
    const Tile& tile = tileset.tiles[tiles.values[index]];
    if (variants.values[index] < tile.variants.size()) continue;
    part.at("variant").fail(
        formatted("item {}: the tile {} has only {} variants", index, tile.legend.id, tile.variants.size()));
  }
  return variants;
}

}  // namespace

Json stageToJson(Stage stage, const Window& window, const Tileset& tileset) {
  Json data = Json::object();
  Json& base = data.set("base", Json::object({{"area", areaToJson(window.base.area)}}));
  base.set("height", integerList(window.base.values, &BaseCell::height));
  base.set("moisture", integerList(window.base.values, &BaseCell::moisture));
  base.set("settlement", integerList(window.base.values, &BaseCell::settlement));
  base.set("roads", integerList(window.base.values, &BaseCell::roads));
  base.set("walls", integerList(window.base.values, &BaseCell::walls));
  base.set("river", integerList(window.base.values, &BaseCell::river));
  base.set("footing", integerList(window.base.values, &BaseCell::footing));
  if (std::ranges::any_of(window.base.values, [](const BaseCell& cell) { return cell.building != 0; }))
    base.set("building", integerList(window.base.values, &BaseCell::building));
  if (stage == Stage::base) return data;
  data.set("tiles", tileIds(tileset));
  data.set("collapse", collapseToJson(window.collapsed));
  if (stage == Stage::collapse) return data;
  data.set("refine", Json::object({{"area", areaToJson(window.area)}}))
      .set("tile", integerList(window.tiles.values));
  if (stage == Stage::refine) return data;
  data.set("variants", Json::object({{"area", areaToJson(window.area)}}))
      .set("variant", integerList(window.variants.values));
  return data;
}

Window readStage(Stage stage, const JsonView& data, const Model& model) {
  const Tileset& tileset = model.tileset();
  Window window{model.settings().window.area()};
  window.base = readBasePatch(data.at("base"), window.area.grown(1));
  if (stage == Stage::base) return window;
  if (data.at("tiles").json() != tileIds(tileset))
    data.at("tiles").fail("these are not the tiles of the recipe's tileset");
  window.collapsed = readCollapse(data.at("collapse"), window.area, tileset);
  if (stage == Stage::collapse) return window;
  window.tiles = readPatch<TileIndex>(data.at("refine"), "tile", window.area, tileset.count() - 1);
  if (stage == Stage::variants) window.variants = readVariants(data.at("variants"), window.tiles, tileset);
  return window;
}

}  // namespace mapgen::endless
