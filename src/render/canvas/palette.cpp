#include "render/canvas/palette.hpp"

#include <array>

#include "core/math.hpp"

namespace mapgen {

Colour distinctColour(int index) {
  // Okabe and Ito's seven hues, then others of Paul Tol's.
  constexpr std::array kHues{rgb(0xe69f00), rgb(0x56b4e9), rgb(0x009e73), rgb(0xf0e442),
                             rgb(0x0072b2), rgb(0xd55e00), rgb(0xcc79a7), rgb(0x5b4aa8),
                             rgb(0x999933), rgb(0x882255), rgb(0x77d4c0), rgb(0x9c6b46)};
  constexpr int kCount = kHues.size();
  const Colour hue = kHues[floorMod(index, kCount)];
  const int round = floorMod(floorDiv(index, kCount), 5);
  return round % 2 == 1 ? lighter(hue, 0.55 - 0.1 * round) : darker(hue, round == 0 ? 0 : 0.5 - 0.08 * round);
}

Colour inkOn(Colour ground) { return 3 * ground.red + 6 * ground.green + ground.blue > 1350 ? kInk : kWhite; }

Colour ColourScale::at(double value) const {
  if (!(value > stops.front().value)) return stops.front().colour;
  for (std::size_t index = 1; index < stops.size(); ++index) {
    const Stop& low = stops[index - 1];
    const Stop& high = stops[index];
    if (value < high.value)
      return blend(low.colour, high.colour, (value - low.value) / (high.value - low.value));
  }
  return stops.back().colour;
}

ColourScale evenScale(double low, double high, std::span<const Colour> colours, std::string label) {
  ColourScale scale{{}, std::move(label)};
  const double steps = std::max(static_cast<double>(colours.size()) - 1, 1.0);
  for (const Colour colour : colours) {
    scale.stops.push_back({mix(low, high, static_cast<double>(scale.stops.size()) / steps), colour});
  }
  return scale;
}

ColourScale plainScale(double low, double high, std::string label) {
  constexpr std::array kViridis{rgb(0x440154), rgb(0x3b528b), rgb(0x21918c), rgb(0x5ec962), rgb(0xfde725)};
  return evenScale(low, high, kViridis, std::move(label));
}

}  // namespace mapgen
