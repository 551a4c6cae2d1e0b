#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "mapgen/core/colour.hpp"

namespace mapgen::world {

struct KoppenClass {
  std::string_view code;
  std::string_view name;
  Colour colour;
};

/// The legend of the "climate" layer.
inline constexpr auto kKoppenClasses = std::to_array<KoppenClass>({
    {"Af", "Tropical rainforest", rgb(0x1b4fc4)},
    {"Am", "Tropical monsoon", rgb(0x2f82e0)},
    {"Aw", "Savanna", rgb(0x6db4ee)},
    {"BWh", "Hot desert", rgb(0xe0402f)},
    {"BWk", "Cold desert", rgb(0xf09c96)},
    {"BSh", "Hot steppe", rgb(0xeda23a)},
    {"BSk", "Cold steppe", rgb(0xf7d878)},
    {"Csa", "Mediterranean, hot summer", rgb(0xf2ee3c)},
    {"Csb", "Mediterranean, warm summer", rgb(0xc6c332)},
    {"Csc", "Mediterranean, cool summer", rgb(0x96952b)},
    {"Cwa", "Subtropical, dry winter", rgb(0xa2eea0)},
    {"Cwb", "Highland, dry winter", rgb(0x6cc46c)},
    {"Cwc", "Cold highland, dry winter", rgb(0x3d9644)},
    {"Cfa", "Humid subtropical", rgb(0xc6ee68)},
    {"Cfb", "Oceanic", rgb(0x74dc55)},
    {"Cfc", "Subpolar oceanic", rgb(0x42b424)},
    {"Dsa", "Continental, hot dry summer", rgb(0xe652dc)},
    {"Dsb", "Continental, warm dry summer", rgb(0xbc38b8)},
    {"Dsc", "Subarctic, dry summer", rgb(0x934192)},
    {"Dsd", "Severe subarctic, dry summer", rgb(0x966b96)},
    {"Dwa", "Continental, dry winter, hot summer", rgb(0xb0b4f4)},
    {"Dwb", "Continental, dry winter, warm summer", rgb(0x6a7fd6)},
    {"Dwc", "Subarctic, dry winter", rgb(0x5556ad)},
    {"Dwd", "Severe subarctic, dry winter", rgb(0x3b1f85)},
    {"Dfa", "Continental, hot summer", rgb(0x52e4e4)},
    {"Dfb", "Continental, warm summer", rgb(0x47b9d4)},
    {"Dfc", "Subarctic", rgb(0x1a7f82)},
    {"Dfd", "Severe subarctic", rgb(0x124c60)},
    {"ET", "Tundra", rgb(0xb4b4b4)},
    {"EF", "Ice cap", rgb(0x70747a)},
});

/// The index of a code that is in the legend.
inline std::int8_t koppenIndex(std::string_view code) {
  const auto named = [code](const KoppenClass& known) {
    return known.code[0] == code[0] && known.code == code;
  };
  return static_cast<std::int8_t>(std::find_if(kKoppenClasses.begin(), kKoppenClasses.end(), named) -
                                  kKoppenClasses.begin());
}

}  // namespace mapgen::world
