#include "world/images/palette.hpp"

#include <algorithm>

#include "world/images/pixels.hpp"

namespace mapgen::world {
namespace {

/// The first meanings of every palette.
enum PlainMeaning : std::uint8_t { kPlainOpen, kPlainSea, kPlainLand, kPlainMountains };

/// In degrees: red at 0, green at 120 and blue at 240. Not for greys.
int hueOf(Colour colour) {
  const auto [least, most] = std::minmax({colour.red, colour.green, colour.blue});
  const auto turn = [chroma = most - least](int from, int rise) { return (from + 60 * rise / chroma) % 360; };
  if (most == colour.red) return turn(360, colour.green - colour.blue);
  return most == colour.green ? turn(120, colour.blue - colour.red) : turn(240, colour.red - colour.green);
}

int squaredDifference(Colour a, Colour b) {
  const auto part = [](int x, int y) { return (x - y) * (x - y); };
  return part(a.red, b.red) + part(a.green, b.green) + part(a.blue, b.blue);
}

}  // namespace

Palette::Palette(const Tables& tables, bool paper)
    : meanings_{{"left to the generator", {}},
                {"sea", {Footing::sea}},
                {"land", {Footing::land}},
                {"mountains", {Footing::land, Relief::mountain}}},
      white_(paper ? kPlainOpen : kPlainLand),
      yellow_(kPlainLand) {
  for (const TerrainId id : tables.terrainIds()) {
    if (tables[id].water) {
      legend_.emplace_back(tables[id].colour, kPlainSea);
      continue;
    }
    const int meaning = add(tables[id], {Footing::land, Relief::flat, id});
    if (tables[id].id == "snow" && !paper) white_ = meaning;
    if (tables[id].id == "desert") yellow_ = meaning;
  }
  legend_.emplace_back(tables[Relief::mountain].colour, kPlainMountains);
  for (const Relief relief : {Relief::hills, Relief::volcano}) add(tables[relief], {Footing::land, relief});
  for (const FeatureId id : tables.featureIds()) {
    if (tables[id].wonder || tables[id].patchTiles == 0) continue;
    if (tables.firstLandFor(tables[id]).valid()) add(tables[id], {Footing::land, Relief::flat, {}, id});
  }
}

int Palette::add(const TileType& row, const Stroke& stroke) {
  legend_.emplace_back(row.colour, static_cast<int>(meanings_.size()));
  meanings_.push_back({row.id, stroke});
  return legend_.back().second;
}

int Palette::read(Colour colour) const {
  // Out of 255: enough for JPEG and a colour picker, too little to take pure white for snow.
  constexpr int kTolerance = 12;
  if (!isOpaque(colour)) return kPlainOpen;
  std::pair<int, int> nearest{kTolerance * kTolerance, -1};
  for (const auto& [known, meaning] : legend_)
    nearest = std::min(nearest, {squaredDifference(known, colour), meaning});
  return nearest.second >= 0 ? nearest.second : byHue(colour);
}

int Palette::byHue(Colour colour) const {
  const auto [least, most] = std::minmax({colour.red, colour.green, colour.blue});
  if (most < 40) return ink();
  if (7 * (most - least) < most) return most >= 220 ? white_ : most >= 70 ? int{kPlainMountains} : ink();
  const int hue = hueOf(colour);
  const bool bright = most >= 200;
  if (hue >= 170 && hue < 265) return kPlainSea;
  if (hue >= 70 && hue < 170) return kPlainLand;
  if (hue >= 33 && hue < 70 && bright) return yellow_;
  if (hue >= 52 && hue < 70) return kPlainLand;
  const bool dullRed = (hue < 12 || hue >= 350) && !bright && least >= 20;
  return dullRed || (hue >= 12 && hue < 52) ? int{kPlainMountains} : ink();
}

}  // namespace mapgen::world
