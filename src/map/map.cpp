#include "mapgen/map/map.hpp"

#include "core/format.hpp"
#include "core/json_view.hpp"
#include "core/math.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"

namespace mapgen {

bool LegendEntry::is(std::string_view property) const {
  return valueAt<bool>(properties, property).value_or(false);
}

double Layer::number(TileId tile) const { return values[tile] / powerOfTen(decimals); }

const LegendEntry* Layer::entry(TileId tile) const {
  return hasLegend && values[tile] >= 0 ? &legend[values[tile]] : nullptr;
}

int Layer::indexOf(std::string_view id) const { return indexIn(legend, id, &LegendEntry::id); }

Layer numberLayer(std::string name, PerTile<std::int32_t> values, int decimals) {
  return {std::move(name), std::move(values), decimals, false, {}};
}

Layer legendLayer(std::string name, PerTile<std::int32_t> values, std::vector<LegendEntry> legend) {
  return {std::move(name), std::move(values), 0, true, std::move(legend)};
}

const Layer* Map::findLayer(std::string_view name) const { return findBy(layers, name, &Layer::name); }

const Layer& Map::layer(std::string_view name) const {
  if (const Layer* found = findLayer(name)) return *found;
  refuse("the map has no layer {}; {}", inQuotes(name), suggestName(name, transformed(layers, &Layer::name)));
}

Layer& Map::layer(std::string_view name) {
  return const_cast<Layer&>(static_cast<const Map&>(*this).layer(name));
}

void Map::setLayer(Layer replacement) {
  Layer& place = findLayer(replacement.name) != nullptr ? layer(replacement.name) : layers.emplace_back();
  place = std::move(replacement);
}

std::vector<TileId> Map::startTiles() const {
  return transformed(starts, [&](const Start& start) { return grid.at(start.at); });
}

std::string Map::presetName() const { return valueAt<std::string>(recipe.preset, "name").value_or("map"); }

}  // namespace mapgen
