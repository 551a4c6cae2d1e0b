#include "render/layers/layer_picture.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "render/layers/layer_meaning.hpp"
#include "render/layers/tile_fill.hpp"
#include "render/layout/crop.hpp"
#include "render/layout/frame.hpp"
#include "render/overlays/markers.hpp"

namespace mapgen {
namespace {

constexpr Colour kNoValue = rgb(0xe2e4e6);
constexpr Colour kNoValueAtSea = rgb(0xd3e1ea);
constexpr Colour kMarkedSide = rgb(0x1565c0);
constexpr std::size_t kMostLayerKeys = 60;
/// A quantity whose mean lies this low in its range is drawn on a cubic scale.
constexpr double kCrowdedMeanShare = 0.04;

ColourScale scaleOfLayer(const LayerMeaning& meaning, double low, double high) {
  if (meaning.unit == "metres" && low < 0 && high > 0) {
    return {{{low, rgb(0x0b2545)},
             {0, rgb(0x9fd0e6)},
             {0, rgb(0x4f8a4c)},
             {high * 0.15, rgb(0xc5c87c)},
             {high * 0.4, rgb(0xb9814a)},
             {high * 0.7, rgb(0x7d5a4a)},
             {high, kWhite}},
            meaning.unit};
  }
  if (meaning.unit == "°C") {
    constexpr std::array kColdToHot{rgb(0x2c4a9a), rgb(0x74add1), rgb(0xeaf3ea), rgb(0xfdc070),
                                    rgb(0xc0282d)};
    return evenScale(low, high, kColdToHot, meaning.unit);
  }
  if (meaning.unit == "mm a year") {
    constexpr std::array kDryToWet{rgb(0xf6e8c3), rgb(0xa8dab5), rgb(0x41a8b6), rgb(0x2262a6), rgb(0x0c2158)};
    return evenScale(low, high, kDryToWet, meaning.unit);
  }
  return plainScale(low, high, meaning.unit.empty() ? meaning.title : meaning.unit);
}

void colourByScale(const Layer& layer, const LayerMeaning& meaning, LayerColours& result) {
  const auto [least, most] = std::minmax_element(layer.values.begin(), layer.values.end());
  const double unit = powerOfTen(layer.decimals);
  ColourScale scale = scaleOfLayer(meaning, *least / unit, *most / unit);
  const double mean = std::accumulate(layer.values.begin(), layer.values.end(), 0.0) /
                      static_cast<double>(layer.values.size());
  if (*least >= 0 && mean - *least < kCrowdedMeanShare * (1.0 * *most - *least)) {
    // A few tiles have most of it, as river mouths do of the flow, so the colours crowd towards the low end.
    for (ColourScale::Stop& stop : scale.stops) {
      const double share = (stop.value * unit - *least) / std::max(1.0 * *most - *least, 1.0);
      stop.value = mix(*least, *most, share * share * share) / unit;
    }
  }
  for (const TileId tile : result.tiles.ids()) result.tiles[tile] = scale.at(layer.number(tile));
  result.caption.scale = std::move(scale);
}

/// `keyOf(value)` gives the label and colour of a value from 0 up.
template <class KeyOf>
void colourByKey(const Layer& layer, LayerColours& result, KeyOf keyOf) {
  std::map<int, Colour> used;
  for (const TileId tile : result.tiles.ids()) {
    const int value = std::max(layer.values[tile], -1);
    const auto [entry, fresh] = used.try_emplace(value, kNoValue);
    if (fresh && value >= 0) entry->second = keyOf(value).colour;
    result.tiles[tile] = entry->second;
  }
  std::vector<LegendItem>& legend = result.caption.legend;
  for (const auto& [value, colour] : used) {
    if (legend.size() == kMostLayerKeys) {
      legend.push_back({formatted("and {} more", used.size() - kMostLayerKeys), kPaper});
      break;
    }
    legend.push_back(value < 0 ? LegendItem{"None", colour} : keyOf(value));
  }
}

/// Whether each tile is water or has no terrain, as around a board. None is, on a map without that layer.
PerTile<Flag> wetTiles(const Map& map) {
  PerTile<Flag> wet(map.grid.tileCount());
  const Layer* terrain = map.findLayer("terrain");
  if (terrain == nullptr || !terrain->hasLegend) return wet;
  std::vector<Flag> water{1};
  for (const LegendEntry& entry : terrain->legend) water.push_back(entry.is("water") ? 1 : 0);
  for (const TileId tile : map.grid.tiles()) wet[tile] = water[terrain->values[tile] + 1];
  return wet;
}

/// Water that has no value is pale blue, and the key says so.
void markWater(const Map& map, LayerColours& result) {
  const PerTile<Flag> wet = wetTiles(map);
  bool some = false;
  for (const TileId tile : map.grid.tiles()) {
    if (wet[tile] == 0 || result.tiles[tile] != kNoValue) continue;
    result.tiles[tile] = kNoValueAtSea;
    some = true;
  }
  std::vector<LegendItem>& legend = result.caption.legend;
  if (!contains(result.tiles, kNoValue))
    std::erase_if(legend, [](const LegendItem& key) { return key.colour == kNoValue; });
  if (some) legend.push_back({"Water", kNoValueAtSea});
}

void printValues(Painter& painter, const View& view, const Map& map, const Layer& layer) {
  constexpr double kLeastPrintedTile = 36;  // pixels
  const LayerMeaning meaning = meaningOf(map, layer);
  if (view.scale < kLeastPrintedTile || !printsValues(meaning)) return;
  const TextStyle style{view.scale / 4, kWhite, Align::centre, true, kInk};
  for (const TileId tile : map.grid.tiles()) {
    const bool none = meaning.sort == LayerMeaning::Sort::label && layer.values[tile] < 0;
    // Half a number, at the edge of a crop, would read as another.
    const bool whole = view.area.grown(-0.3 * view.scale).contains(view.centre(map.grid, tile));
    if (none || !whole || groundLayerOf(map).values[tile] < 0) continue;
    painter.text(view.centre(map.grid, tile), formatted("{:.5g}", layer.number(tile)), style);
  }
}

/// What tiles' colours cannot say, and the shore and the starts, by which to find one's way on any layer.
void drawLandmarks(Painter& painter, const PictureFrame& frame, const Map& map,
                   const PictureOptions& options) {
  const View& view = frame.view();
  const Grid& grid = map.grid;
  if (options.crop) painter.clip(view.area);
  const PerTile<Flag> wet = wetTiles(map);
  strokeSides(painter, view, grid, {kInk, std::min(view.scale * 0.15, 1.3 * frame.unit())},
              [&](TileId tile, TileId next) { return next.valid() && wet[tile] == 0 && wet[next] != 0; });
  if (const Layer& layer = map.layer(options.layer);
      meaningOf(map, layer).sort == LayerMeaning::Sort::sides) {
    strokeSides(painter, view, grid, {kMarkedSide, view.scale * 0.2}, [&](TileId tile, TileId next) {
      return layer.values[tile] > 0 && next.valid() &&
             (layer.values[tile] >> grid.directionTo(tile, next) & 1) != 0;
    });
  }
  printValues(painter, view, map, map.layer(options.layer));
  if (options.starts)
    drawStartMarkers(painter, view, map, std::clamp(view.scale * 0.25, 9 * frame.unit(), 20 * frame.unit()));
}

}  // namespace

LayerColours colourLayer(const Map& map, const Layer& layer) {
  using Sort = LayerMeaning::Sort;
  const LayerMeaning meaning = meaningOf(map, layer);
  LayerColours result{PerTile<Colour>(map.grid.tileCount()), {meaning.title, describeMap(map)}};
  std::set<std::string> legendColourNames;
  for (const LegendEntry& entry : layer.legend) legendColourNames.insert(toHex(entry.colour));
  // Where entries share colours, those colours could not tell them apart.
  const bool ownColours = layer.hasLegend && legendColourNames.size() == layer.legend.size();
  const auto colourOf = [&](int value) {
    if (meaning.sort == Sort::yesOrNo) return value == 0 ? rgb(0x3d4a5c) : rgb(0xf0d264);
    return ownColours ? layer.legend.at(value).colour : distinctColour(value);
  };
  if (meaning.sort == Sort::quantity) {
    colourByScale(layer, meaning, result);
  } else if (meaning.sort == Sort::sides) {
    for (const TileId tile : map.grid.tiles())
      result.tiles[tile] = layer.values[tile] > 0 ? lighter(kMarkedSide, 0.7) : kNoValue;
    result.caption.legend = {lineItem("A side whose bit is set", kMarkedSide)};
  } else {
    colourByKey(layer, result, [&](int value) {
      return LegendItem{nameOfValue(map.grid, layer, meaning.sort, value), colourOf(value)};
    });
  }
  markWater(map, result);
  if (map.kind == Kind::board) {
    // Holes and the outside hold zeros, which would pass for fields.
    for (const TileId tile : map.grid.tiles()) {
      if (groundLayerOf(map).values[tile] < 0) result.tiles[tile] = result.caption.paper;
    }
  }
  return result;
}

void checkLayerPicture(const PictureOptions& options) {
  checkPictureWidth(options.width);
  if (options.layer.empty()) return;
  if (!options.style.empty())
    refuse("--layer draws one layer in place of a style; leave out --layer or --style");
  if (options.night) refuse("--layer has no night colours; leave out --layer or --night");
}

void checkStyle(const PictureOptions& options, std::string_view maps,
                const std::vector<std::string_view>& styles) {
  if (!options.style.empty() && !contains(styles, options.style))
    refuse("--style {}: {} have no such style; {}", inQuotes(options.style), maps,
           suggestName(options.style, styles));
}

void checkSvgSize(const Grid& grid) {
  constexpr int kMostSvgTiles = 512 * 512;
  if (grid.tileCount() > kMostSvgTiles) {
    refuse("an SVG holds at most {} tiles and this map has {}; draw it as a PNG", kMostSvgTiles,
           grid.tileCount());
  }
}

FramedPicture layerPicture(const Map& map, const PictureOptions& options) {
  LayerColours colours = colourLayer(map, map.layer(options.layer));
  return {{std::move(colours.caption), shownBounds(map.grid, options), options.width},
          [&map, options, tiles = std::move(colours.tiles)](Painter& painter, const PictureFrame& frame) {
            fillTiles(painter, frame.view(), map.grid, tiles, rgb(0x000000, 22));
            drawLandmarks(painter, frame, map, options);
          }};
}

}  // namespace mapgen
