#include "io/endless_stages.hpp"

#include "core/format.hpp"
#include "endless/refine.hpp"

namespace mapgen::endless {
namespace {

Json areaToJson(const Area& area) {
  return Json::object({{"x", area.x}, {"y", area.y}, {"width", area.width}, {"height", area.height}});
}

template <class T, class Value = std::identity>
Json patchToJson(const Patch<T>& patch, Value value = {}) {
  Json::Numbers numbers;
  numbers.reserve(patch.values.size());
  for (const T& item : patch.values) numbers.push_back(std::invoke(value, item));
  return {std::move(numbers)};
}

Json tileIds(const Tileset& tileset) {
  Json ids = Json::list();
  for (const Tile& tile : tileset.tiles) ids.push(tile.legend.id);
  return ids;
}

Json collapseToJson(const Collapse& collapsed) {
  Json failed = Json::list();
  for (const Area& block : collapsed.tally.failedBlocks) failed.push(areaToJson(block));
  return Json::object({{"area", areaToJson(collapsed.tiles.area)},
                       {"tile", patchToJson(collapsed.tiles)},
                       {"blocks", collapsed.tally.blocks},
                       {"unchanged_blocks", collapsed.tally.unchangedBlocks},
                       {"failed_blocks", std::move(failed)},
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
  std::transform(values.begin(), values.end(), patch.values.begin(),
                 [](int value) { return static_cast<T>(value); });
  return patch;
}

/// A stage file may lack it.
Patch<std::uint8_t> readPlanned(const JsonView& part, std::string_view key, const Area& area, int highest) {
  return part.find(key) ? readPatch<std::uint8_t>(part, key, area, highest) : Patch<std::uint8_t>(area);
}

BasePatch readBasePatch(const JsonView& part, const Area& area) {
  const Patch<std::uint8_t> walls = readPlanned(part, "walls", area, 15);
  const Patch<std::uint8_t> river = readPlanned(part, "river", area, 15);
  const Patch<std::uint8_t> footing = readPlanned(part, "footing", area, static_cast<int>(Footing::kept));
  const Patch<std::uint8_t> roads = readPatch<std::uint8_t>(part, "roads", area, 15);
  const auto column = [&](std::string_view key, int low) {
    return part.at(key).column(area.count(), low, kBaseScale);
  };
  const std::vector<std::int32_t> height = column("height", -kBaseScale);
  const std::vector<std::int32_t> moisture = column("moisture", -kBaseScale);
  const std::vector<std::int32_t> settlement = column("settlement", 0);
  const Patch<std::uint16_t> building = part.find("building")
                                            ? readPatch<std::uint16_t>(part, "building", area, kMaxTiles)
                                            : Patch<std::uint16_t>(area);
  BasePatch base(area);
  for (int index = 0; index < area.count(); ++index) {
    base.values[index] = {static_cast<std::int16_t>(height[index]),
                          static_cast<std::int16_t>(moisture[index]),
                          static_cast<std::int16_t>(settlement[index]),
                          roads.values[index],
                          walls.values[index],
                          river.values[index],
                          static_cast<Footing>(footing.values[index]),
                          building.values[index]};
  }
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
  base.set("height", patchToJson(window.base, &BaseCell::height));
  base.set("moisture", patchToJson(window.base, &BaseCell::moisture));
  base.set("settlement", patchToJson(window.base, &BaseCell::settlement));
  base.set("roads", patchToJson(window.base, &BaseCell::roads));
  base.set("walls", patchToJson(window.base, &BaseCell::walls));
  base.set("river", patchToJson(window.base, &BaseCell::river));
  base.set("footing",
           patchToJson(window.base, [](const BaseCell& cell) { return static_cast<int>(cell.footing); }));
  if (std::any_of(window.base.values.begin(), window.base.values.end(),
                  [](const BaseCell& cell) { return cell.building != 0; }))
    base.set("building", patchToJson(window.base, &BaseCell::building));
  if (stage == Stage::base) return data;
  data.set("tiles", tileIds(tileset));
  data.set("collapse", collapseToJson(window.collapsed));
  if (stage == Stage::collapse) return data;
  data.set("refine", Json::object({{"area", areaToJson(window.area)}}))
      .set("tile", patchToJson(window.tiles));
  if (stage == Stage::refine) return data;
  data.set("variants", Json::object({{"area", areaToJson(window.area)}}))
      .set("variant", patchToJson(window.variants));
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
