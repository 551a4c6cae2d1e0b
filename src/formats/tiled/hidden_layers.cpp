#include "formats/tiled/hidden_layers.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"

namespace mapgen::tiled {
namespace {

constexpr std::array<std::string_view, 12> kExportedLayers{"terrain", "river",     "river_edges", "relief",
                                                           "feature", "road",      "resource",    "region",
                                                           "climate", "obstacles", "sites",       "starts"};

bool isExportedLayer(std::string_view name) { return contains(kExportedLayers, name); }

/// A layer counts as a copy if it has the original's name, or repeats at least half of its tiles.
bool isCopyOf(const TileLayer& original, const TileLayer& layer) {
  std::size_t painted = 0;
  std::size_t repeated = 0;
  for (std::size_t cell = 0; cell < original.globalIds.size(); ++cell) {
    if (original.globalIds[cell] == 0) continue;
    ++painted;
    if (layer.globalIds[cell] == original.globalIds[cell]) ++repeated;
  }
  return layer.name == original.name || layer.name == "Copy of " + original.name ||
         (repeated > 0 && 2 * repeated >= painted);
}

void resolveTileLayers(std::vector<TileLayer>& layers, Losses& notes) {
  const auto firstVisible = std::stable_partition(layers.begin(), layers.end(),
                                                  [](const TileLayer& layer) { return !layer.visible; });
  std::vector<TileLayer> kept;
  std::set<std::string> seen;
  for (auto layer = layers.begin(); layer != layers.end(); ++layer) {
    const auto copiesIt = [&](const TileLayer& other) { return isCopyOf(*layer, other); };
    if (layer->visible || (isExportedLayer(layer->name) && seen.insert(layer->name).second &&
                           std::none_of(firstVisible, layers.end(), copiesIt))) {
      kept.push_back(std::move(*layer));
    } else if (!layer->name.starts_with("layout_")) {
      notes.add(formatted("left out: the hidden layer {}", inQuotes(layer->name)));
    }
  }
  layers = std::move(kept);
}

void resolveObjects(std::vector<PaintedObject>& objects, Losses& notes) {
  const auto keyOf = [](const PaintedObject& object) {
    return std::tuple(object.type, object.at.x, object.at.y);
  };
  std::set<std::tuple<std::string, int, int>> shown;
  std::set<std::string> shownLayers;
  for (const PaintedObject& object : objects) {
    if (!object.layerVisible) continue;
    shown.insert(keyOf(object));
    shownLayers.insert(object.layer);
  }
  std::map<std::string, int> repeatedMinusOthers;
  for (const PaintedObject& object : objects) {
    if (!object.layerVisible) repeatedMinusOthers[object.layer] += shown.contains(keyOf(object)) ? 1 : -1;
  }
  const auto counts = [&](const PaintedObject& object) {
    const std::string& layer = object.layer;
    return object.visible && (object.layerVisible ||
                              (isExportedLayer(layer) && repeatedMinusOthers[layer] < 0 &&
                               !shownLayers.contains(layer) && !shownLayers.contains("Copy of " + layer)));
  };
  std::erase_if(objects, [&](const PaintedObject& object) {
    if (counts(object)) return false;
    notes.addTile("hidden objects, left out of the layers", object.layer);
    return true;
  });
}

}  // namespace

void resolveHiddenLayers(PaintedMap& map, Losses& notes) {
  resolveTileLayers(map.layers, notes);
  resolveObjects(map.objects, notes);
}

}  // namespace mapgen::tiled
