#include "render/layers/layer_meaning.hpp"

#include <algorithm>
#include <span>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "map/layer_table.hpp"
#include "map/yields.hpp"
#include "render/layout/view.hpp"

namespace mapgen {
namespace {

LayerMeaning::Sort sortOf(const LayerSpec& spec) {
  using Sort = LayerMeaning::Sort;
  if (spec.sides != LayerSides::no) return spec.sides == LayerSides::bits ? Sort::sides : Sort::direction;
  if (spec.low == 0 && spec.high == 1) return Sort::yesOrNo;
  return spec.unit.empty() && spec.decimals == 0 ? Sort::label : Sort::quantity;
}

/// The table lists a tile's contents first, and then where it lies.
std::span<const LayerSpec> contentSpecs(Kind kind) {
  const std::span<const LayerSpec> specs = layerSpecs(kind);
  return {specs.begin(), std::find_if(specs.begin(), specs.end(), [](const LayerSpec& spec) {
            return !spec.hasLegend || spec.name == "region";
          })};
}

std::string compassName(const Grid& grid, int direction) {
  constexpr double kSlight = 0.1;
  const Vec2 way = sideStep(grid, direction % grid.directionCount());
  std::vector<std::string_view> words;
  if (std::abs(way.y) > kSlight) words.emplace_back(way.y < 0 ? "north" : "south");
  if (std::abs(way.x) > kSlight) words.emplace_back(way.x < 0 ? "west" : "east");
  return joined(words, "-");
}

}  // namespace

LayerMeaning meaningOf(const Map& map, const Layer& layer) {
  LayerMeaning meaning{titleOf(layer.name)};
  if (const LayerSpec* spec = findLayerSpec(map.kind, layer.name)) {
    meaning.unit = spec->unit;
    meaning.help = spec->help;
    meaning.sort = sortOf(*spec);
  }
  meaning.isContent = contains(contentSpecs(map.kind), layer.name, &LayerSpec::name);
  if (layer.hasLegend) meaning.sort = LayerMeaning::Sort::legend;
  for (const YieldType& yield : yieldsOf(map)) {
    if (yield.id != layer.name) continue;
    meaning.title = yield.name;
    meaning.isYield = true;
  }
  return meaning;
}

std::string nameOfValue(const Grid& grid, const Layer& layer, LayerMeaning::Sort sort, int value) {
  using Sort = LayerMeaning::Sort;
  if (sort == Sort::legend) {
    const LegendEntry& entry = layer.legend.at(value);
    if (entry.name.empty() || entry.name == entry.id) return entry.id;
    // An id with capitals is a code that readers know, such as a Köppen class.
    const bool isCode = entry.id != lowerCase(entry.id) && !entry.name.starts_with(entry.id);
    return isCode ? formatted("{} · {}", entry.id, entry.name) : entry.name;
  }
  if (sort == Sort::yesOrNo) return value == 0 ? "No" : "Yes";
  if (sort == Sort::direction) return "To the " + compassName(grid, value);
  if (sort != Sort::sides) return sort == Sort::label ? std::to_string(value) : "";
  std::vector<std::string> sides;
  for (int side = 0; side < grid.directionCount(); ++side) {
    if ((value >> side & 1) != 0) sides.push_back(compassName(grid, side));
  }
  return sides.empty() ? "None" : titleOf(joined(sides));
}

const Layer& groundLayerOf(const Map& map) { return map.layer(layerSpecs(map.kind).front().name); }

std::vector<const LegendEntry*> contentsOf(const Map& map, TileId tile) {
  std::vector<const LegendEntry*> entries;
  for (const LayerSpec& spec : contentSpecs(map.kind)) {
    const Layer* layer = map.findLayer(spec.name);
    const LegendEntry* entry = layer != nullptr && layer->hasLegend ? layer->entry(tile) : nullptr;
    if (entry != nullptr && (entries.empty() || entry->id != "flat")) entries.push_back(entry);
  }
  return entries;
}

}  // namespace mapgen
