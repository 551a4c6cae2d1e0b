#include "render/endless/tile_look.hpp"

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "render/canvas/palette.hpp"
#include "render/canvas/raster_painter.hpp"
#include "render/canvas/shifted_painter.hpp"

namespace mapgen::endless {
namespace {

enum class Border : std::uint8_t { soft, bank, cliff, fence };

/// Where two grounds meet, the one listed later lies on top and gives the border its form.
struct GroundStyle {
  std::string_view symbol;
  Border border = Border::bank;
  bool liquid = false;
};

constexpr std::array<GroundStyle, 21> kGroundStyles{{{"deep", Border::soft, true},
                                                     {"water", Border::soft, true},
                                                     {"lava", Border::soft, true},
                                                     {"sand"},
                                                     {"floor"},
                                                     {""},
                                                     {"grass"},
                                                     {"moss", Border::soft},
                                                     {"geode", Border::soft},
                                                     {"ash", Border::soft},
                                                     {"heath", Border::soft},
                                                     {"marsh", Border::soft},
                                                     {"forest", Border::soft},
                                                     {"pines", Border::soft},
                                                     {"hills", Border::soft},
                                                     {"mountain", Border::soft},
                                                     {"snow", Border::soft},
                                                     {"wheat", Border::fence},
                                                     {"crops", Border::fence},
                                                     {"wall", Border::cliff},
                                                     {"bedrock", Border::soft}}};

std::size_t styleIndex(std::string_view symbol) {
  const int index = indexIn(kGroundStyles, symbol, &GroundStyle::symbol);
  return index >= 0 ? index : styleIndex("");
}

/// One of the materials of a tile, and the corners that it holds.
struct GroundLayer {
  Surface surface;
  std::size_t style = 0;
  std::array<double, 4> corners{};

  double shareAt(double u, double v) const {
    return mix(mix(corners[0], corners[1], u), mix(corners[3], corners[2], u), v);
  }
};

/// The materials of a tile from the bottom up. Each also extends under those above it.
std::vector<GroundLayer> groundLayersOf(const TileLook& look) {
  std::vector<GroundLayer> layers;
  for (std::size_t corner = 0; corner < look.corners.size(); ++corner) {
    const Surface& surface = look.corners[corner];
    auto layer = std::ranges::find(layers, surface, &GroundLayer::surface);
    if (layer == layers.end()) layer = layers.insert(layer, {surface, styleIndex(surface.symbol)});
    layer->corners[corner] = 1;
  }
  const auto rank = [](const GroundLayer& layer) {
    return std::pair(layer.style, toHex(layer.surface.colour));
  };
  std::stable_sort(layers.begin(), layers.end(),
                   [&](const GroundLayer& a, const GroundLayer& b) { return rank(a) < rank(b); });
  for (std::size_t upper = layers.size() - 1; upper > 0; --upper) {
    for (std::size_t corner = 0; corner < 4; ++corner)
      layers[upper - 1].corners[corner] += layers[upper].corners[corner];
  }
  return layers;
}

class GroundShader {
 public:
  GroundShader(const TileLook& look, int variant, int pixels)
      : layers_(groundLayersOf(look)), blur_(0.6 / pixels), furrows_(smoothStep(5, 12, pixels)) {
    Random random(look.stream.named("ground").at(variant));
    bulge_ = random.uniform(-0.1, 0.1);
    phase_ = random.unit();
  }

  Colour at(double u, double v) const {
    Colour colour = textured(layers_[0], u, v);
    for (std::size_t upper = 1; upper < layers_.size(); ++upper) {
      colour = covered(colour, kGroundStyles[layers_[upper - 1].style].liquid, layers_[upper], u, v);
    }
    return colour;
  }

 private:
  Colour textured(const GroundLayer& layer, double u, double v) const {
    const Colour colour = layer.surface.colour;
    if (layer.surface.symbol == "wheat")
      return darker(colour, 0.13 * furrows_ * smoothStep(0.2, 0.8, sinTurns(4 * u)));
    if (layer.surface.symbol != "crops") return colour;
    const double plant = sinTurns(3 * v) + 0.35 * sinTurns(5 * u);
    return blend(colour, rgb(0x5e9c3f), mix(0.45, smoothStep(-0.1, 0.3, plant), furrows_));
  }

  /// Bends a border between two grounds. It is 0 on the tile's sides, where neighbours must agree.
  double wobble(double u, double v) const {
    return 16 * u * (1 - u) * v * (1 - v) * (bulge_ + 0.05 * sinTurns(phase_ + 1.3 * u + 0.9 * v));
  }

  Colour fenced(Colour below, const GroundLayer& layer, double u, double v) const {
    double depth = -1;
    for (std::size_t corner = 0; corner < 4; ++corner) {
      if (layer.corners[corner] == 0) continue;
      const bool west = corner == 0 || corner == 3;
      const double across = layer.corners[corner ^ 1] != 0 ? 1 : 0.8 - (west ? u : 1 - u);
      const double down = layer.corners[3 - corner] != 0 ? 1 : 0.8 - (corner < 2 ? v : 1 - v);
      depth = std::max(depth, std::min(across, down));
    }
    const Colour hedged = blend(below, rgb(0x55803a), smoothStep(-blur_, blur_, depth));
    return blend(hedged, textured(layer, u, v), smoothStep(-blur_, blur_, depth - 0.08));
  }

  /// A cliff shows its face where it looks south, and throws a shadow.
  Colour walled(Colour below, const GroundLayer& layer, double depth, double southward) const {
    const Colour shaded = darker(below, 0.3 * smoothStep(-0.35, 0, depth));
    const Colour faced =
        blend(shaded, darker(layer.surface.colour, 0.42), smoothStep(-blur_, blur_, depth + 0.3 * southward));
    const Colour top = lighter(layer.surface.colour, 0.2 * smoothStep(0.3, 0.05, depth));
    return blend(faced, top, smoothStep(-blur_, blur_, depth - 0.05));
  }

  Colour covered(Colour below, bool onLiquid, const GroundLayer& layer, double u, double v) const {
    const Border border = kGroundStyles[layer.style].border;
    if (border == Border::fence) return fenced(below, layer, u, v);
    const double depth = layer.shareAt(u, v) - 0.5 + wobble(u, v);
    const Colour own = textured(layer, u, v);
    if (border == Border::soft && (!onLiquid || kGroundStyles[layer.style].liquid)) {
      return blend(below, own, smoothStep(-0.42, 0.42, depth));
    }
    if (border == Border::cliff)
      return walled(below, layer, depth, clamp01(layer.shareAt(u, 0) - layer.shareAt(u, 1)));
    if (onLiquid && layer.surface.symbol == "grass") {
      // A river has a muddy bank, and no surf.
      below = blend(below, darker(own, 0.45), 0.5 * smoothStep(-0.14, 0, depth));
    } else if (onLiquid) {
      const Colour foam = below.red > below.blue ? rgb(0xffe37a) : lighter(below, 0.75);
      below = blend(below, foam,
                    0.35 * smoothStep(-0.5, 0, depth) + 0.5 * smoothStep(-blur_, blur_, depth + 0.1));
    }
    return blend(below, darker(own, 0.12 * smoothStep(0.2, 0.04, depth)), smoothStep(-blur_, blur_, depth));
  }

  std::vector<GroundLayer> layers_;
  double blur_;
  double furrows_;  ///< they fade out where they would be finer than a pixel
  double bulge_ = 0;
  double phase_ = 0;
};

}  // namespace

std::vector<std::string> unknownSymbols(const std::vector<LegendEntry>& legend) {
  const std::vector<std::string> propNames = IconSet().symbols(IconFamily::props);
  const std::vector<std::string_view> props(propNames.begin(), propNames.end());
  std::vector<std::string_view> surfaces = transformed(kGroundStyles, &GroundStyle::symbol);
  std::erase(surfaces, "");
  append(surfaces, kLinkSymbols);
  std::vector<std::string> warnings;
  const auto check = [&](const std::string& symbol, const std::vector<std::string_view>& known) {
    if (symbol.empty() || contains(known, symbol)) return;
    std::string warning =
        formatted("unknown symbol {}, which is not drawn; {}", inQuotes(symbol), suggestName(symbol, known));
    if (!contains(warnings, warning)) warnings.push_back(std::move(warning));
  };
  for (const LegendEntry& entry : legend) {
    const TileLook look = lookOf(entry);
    check(look.symbol, props);
    for (const Surface& corner : look.corners) check(corner.symbol, surfaces);
    for (const Surface& edge : look.edges) check(edge.symbol, surfaces);
  }
  return warnings;
}

Image drawGround(const TileLook& look, int variant, int pixels) {
  const GroundShader shader(look, variant, pixels);
  Image image(pixels, pixels);
  for (int y = 0; y < pixels; ++y) {
    for (int x = 0; x < pixels; ++x) image.at(x, y) = shader.at((x + 0.5) / pixels, (y + 0.5) / pixels);
  }
  RasterPainter raster(image);
  ShiftedPainter painter(raster, {pixels / 2.0, pixels / 2.0}, pixels);
  drawGroundMarks(painter, look, variant);
  return image;
}

}  // namespace mapgen::endless
