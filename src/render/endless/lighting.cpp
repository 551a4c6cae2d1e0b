#include "render/endless/lighting.hpp"

#include "core/math.hpp"
#include "endless/base/base.hpp"

namespace mapgen::endless {
namespace {

constexpr Colour kMoonlight = rgb(0x2f4a8c);

Tint mixTints(const Tint& from, const Tint& to, float share) {
  return {from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share,
          from[2] + (to[2] - from[2]) * share};
}

Colour multiplied(Colour colour, const Tint& tint) {
  const auto channel = [](std::uint8_t value, float factor) {
    return static_cast<std::uint8_t>(std::min(255, static_cast<int>(static_cast<float>(value) * factor)));
  };
  return {channel(colour.red, tint[0]), channel(colour.green, tint[1]), channel(colour.blue, tint[2])};
}

/// Lights add up as on a screen, so that a crowd of them never burns out.
void addPool(Image& light, Vec2 centre, double radius, Colour colour, double brightness) {
  for (int y = std::max(0, floorToInt(centre.y - radius));
       y < std::min<double>(light.height, centre.y + radius); ++y) {
    for (int x = std::max(0, floorToInt(centre.x - radius));
         x < std::min<double>(light.width, centre.x + radius); ++x) {
      const double inside = 1 - (square(x + 0.5 - centre.x) + square(y + 0.5 - centre.y)) / square(radius);
      if (inside <= 0) continue;
      const double strength = brightness * inside * inside * inside / 255;
      const auto screen = [strength](std::uint8_t lit, std::uint8_t added) {
        return static_cast<std::uint8_t>(roundToInt(lit + (255 - lit) * added * strength));
      };
      Colour& lit = light.at(x, y);
      lit = {screen(lit.red, colour.red), screen(lit.green, colour.green), screen(lit.blue, colour.blue)};
    }
  }
}

Tint reliefAt(const Scene& scene, int x, int y) {
  const auto read = [&](std::span<const std::int32_t> layer, int column, int row) {
    const int tile =
        std::clamp(row, 0, scene.height - 1) * scene.width + std::clamp(column, 0, scene.width - 1);
    return std::clamp(static_cast<double>(layer[tile]) / kBaseScale, -1.0, 1.0);
  };
  const double height = read(scene.heights, x, y);

  const double slope = read(scene.heights, x + 1, y + 1) - read(scene.heights, x - 1, y - 1);
  if (scene.underground) {
    // Caverns are brightest in their middles, and the rock around them shows its grain.
    const double gloom = 0.3 * smoothStep(-0.2, 0.15, height) + 0.55 * clamp01(-0.33 - height);
    const auto glimmer =
        static_cast<float>(1.08 - gloom + std::clamp(slope * (height > 0.15 ? 1.3 : 0.5), -0.25, 0.3));
    return {glimmer, glimmer, glimmer + 0.04F};
  }
  const double land = smoothStep(-0.04, 0.04, height);
  const double lit = 1 + std::clamp(slope * land * (0.9 + 2.6 * height), -0.22, 0.18);
  const double depth = 0.42 * clamp01(-height * 1.3);
  const double dryness = scene.moisture.empty() ? 0 : -land * read(scene.moisture, x, y);
  return {static_cast<float>(lit * (1 - depth + 0.17 * dryness)),
          static_cast<float>(lit * (1 - 0.8 * depth + 0.04 * dryness)),
          static_cast<float>(lit * (1 - 0.5 * depth + 0.03 * dryness))};
}

}  // namespace

std::vector<Tint> reliefAlong(const Scene& scene, double y) {
  std::vector<Tint> row;
  if (scene.heights.empty()) return row;
  const int upper = floorToInt(y - 0.5);
  row.reserve(scene.width);
  for (int x = 0; x < scene.width; ++x) {
    row.push_back(mixTints(reliefAt(scene, x, upper), reliefAt(scene, x, upper + 1),
                           static_cast<float>(y - 0.5 - upper)));
  }
  return row;
}

Colour tinted(Colour colour, const std::vector<Tint>& row, double x) {
  const double place = std::max(0.0, x - 0.5);
  const auto left = static_cast<std::size_t>(place);
  const auto share = static_cast<float>(place - static_cast<double>(left));
  return multiplied(colour, mixTints(row[left], row[std::min(left + 1, row.size() - 1)], share));
}

void castNight(Image& picture, const View& view, const Scene& scene, const TileArt& art) {
  Image light(static_cast<int>(view.area.width), static_cast<int>(view.area.height), kMoonlight);
  for (int y = 0; y < scene.height; ++y) {
    for (int x = 0; x < scene.width; ++x) {
      const TileLook& look = art.look(scene.tiles[y * scene.width + x]);
      if (look.light > 0)
        addPool(light, Vec2{x + 0.5, y + 0.5} * view.scale, look.light * view.scale, look.glow,
                std::min(0.85, 0.19 * look.light));
    }
  }
  for (int y = 0; y < light.height; ++y) {
    for (int x = 0; x < light.width; ++x) {
      const Colour lit = light.at(x, y);
      Colour& pixel = picture.at(static_cast<int>(view.area.x) + x, static_cast<int>(view.area.y) + y);
      // The eye sees little colour in the dark.
      const auto grey = static_cast<std::uint8_t>((pixel.red + 2 * pixel.green + pixel.blue) / 4);
      pixel = multiplied(blend(pixel, {grey, grey, grey}, 0.55 - 0.3 * lit.red / 255),
                         {static_cast<float>(lit.red) / 205, static_cast<float>(lit.green) / 235,
                          static_cast<float>(lit.blue) / 255});
    }
  }
}

}  // namespace mapgen::endless
