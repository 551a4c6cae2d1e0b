#include "render/layer_picture.hpp"

#include <algorithm>
#include <set>

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/text.hpp"
#include "render/frame.hpp"
#include "render/markers.hpp"
#include "render/raster_painter.hpp"
#include "render/tile_fill.hpp"

namespace mapgen {
namespace {

constexpr Colour kNoValue = rgb(0xe2e4e6);
constexpr std::size_t kMostLayerKeys = 60;

ColourScale scaleOfLayer(const Layer& layer, double low, double high) {
  if (layer.name == "elevation" && low < 0 && high > 0) {
    return {{{low, rgb(0x0b2545)},
             {0, rgb(0x9fd0e6)},
             {0, rgb(0x4f8a4c)},
             {high * 0.15, rgb(0xc5c87c)},
             {high * 0.4, rgb(0xb9814a)},
             {high * 0.7, rgb(0x7d5a4a)},
             {high, kWhite}},
            "metres"};
  }
  if (layer.name == "temperature") {
    constexpr std::array kColdToHot{rgb(0x2c4a9a), rgb(0x74add1), rgb(0xeaf3ea), rgb(0xfdc070),
                                    rgb(0xc0282d)};
    return evenScale(low, high, kColdToHot, "°C");
  }
  if (layer.name == "rainfall") {
    constexpr std::array kDryToWet{rgb(0xf6e8c3), rgb(0xa8dab5), rgb(0x41a8b6), rgb(0x2262a6), rgb(0x0c2158)};
    return evenScale(low, high, kDryToWet, "mm a year");
  }
  return plainScale(low, high, layer.name);
}

void colourByScale(const Layer& layer, LayerColours& result) {
  const auto [least, most] = std::minmax_element(layer.values.begin(), layer.values.end());
  const double unit = powerOfTen(layer.decimals);
  ColourScale scale = scaleOfLayer(layer, *least / unit, *most / unit);
  if (layer.name == "flow") {
    // A few river mouths carry most of it, so the colours crowd towards the low end.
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

/// The shore and the starts, by which to find one's way on any layer.
void drawLandmarks(Painter& painter, const Frame& frame, const Map& map) {
  const View& view = frame.view();
  if (const Layer* terrain = map.findLayer("terrain"); terrain != nullptr && terrain->hasLegend) {
    std::vector<Flag> water{1};
    for (const LegendEntry& entry : terrain->legend) water.push_back(entry.is("water") ? 1 : 0);
    const auto wet = [&](TileId tile) { return water[terrain->values[tile] + 1] != 0; };
    strokeSides(painter, view, map.grid, {kInk, std::min(view.scale * 0.15, 1.3 * frame.unit())},
                [&](TileId tile, TileId next) { return next.valid() && !wet(tile) && wet(next); });
  }
  drawStartMarkers(painter, view, map, std::clamp(view.scale * 0.25, 9 * frame.unit(), 20 * frame.unit()));
}

}  // namespace

LayerColours colourLayer(const Map& map, const Layer& layer) {
  LayerColours result{PerTile<Colour>(map.grid.tileCount()), {titleOf(layer.name), describeMap(map)}};
  const auto named = [&](std::initializer_list<std::string_view> names) {
    return std::find(names.begin(), names.end(), layer.name) != names.end();
  };
  if (layer.hasLegend) {
    std::set<std::string> colours;
    for (const LegendEntry& entry : layer.legend) colours.insert(toHex(entry.colour));
    // Where entries share colours, those colours could not tell them apart.
    const bool ownColours = colours.size() == layer.legend.size();
    colourByKey(layer, result, [&](int value) {
      const LegendEntry& entry = layer.legend.at(value);
      return LegendItem{entry.name.empty() ? entry.id : entry.name,
                        ownColours ? entry.colour : distinctColour(value)};
    });
  } else if (named({"river"})) {
    colourByKey(layer, result, [](int value) {
      constexpr std::array kDirections{"To the east", "South-east", "South-west",
                                       "West",        "North-west", "North-east"};
      return LegendItem{kDirections[value % kDirections.size()], distinctColour(value)};
    });
  } else if (named({"passable", "navigable"})) {
    colourByKey(layer, result, [](int value) {
      return value == 0 ? LegendItem{"No", rgb(0x3d4a5c)} : LegendItem{"Yes", rgb(0xf0d264)};
    });
  } else if (named({"plate", "continent", "landmass", "zone", "variant"})) {
    colourByKey(layer, result,
                [](int value) { return LegendItem{std::to_string(value), distinctColour(value)}; });
  } else {
    colourByScale(layer, result);
  }
  if (map.kind == Kind::board) {
    // Holes and the outside hold zeros, which would pass for fields.
    for (const TileId tile : map.grid.tiles()) {
      if (map.layer("tile").values[tile] < 0) result.tiles[tile] = result.caption.paper;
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

void checkSvgSize(const Grid& grid) {
  constexpr int kMostSvgTiles = 512 * 512;
  if (grid.tileCount() > kMostSvgTiles) {
    refuse("an SVG holds at most {} tiles and this map has {}; draw it as a PNG", kMostSvgTiles,
           grid.tileCount());
  }
}

Image drawLayer(const Map& map, const PictureOptions& options) {
  checkLayerPicture(options);
  LayerColours colours = colourLayer(map, map.layer(options.layer));
  const Frame frame(std::move(colours.caption), tileBounds(map.grid), options.width);
  Image image = frame.blank();
  fillTiles(image, frame.view(), map.grid, colours.tiles, rgb(0x000000, 22));
  RasterPainter painter(image);
  drawLandmarks(painter, frame, map);
  return image;
}

std::string drawLayerSvg(const Map& map, const PictureOptions& options) {
  checkLayerPicture(options);
  checkSvgSize(map.grid);
  LayerColours colours = colourLayer(map, map.layer(options.layer));
  const Frame frame(std::move(colours.caption), tileBounds(map.grid), options.width);
  return frame.svg([&](Painter& painter) {
    for (const TileId tile : map.grid.tiles())
      painter.patch(frame.view().shape(map.grid, tile), colours.tiles[tile]);
    drawLandmarks(painter, frame, map);
  });
}

}  // namespace mapgen
