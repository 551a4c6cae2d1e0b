#include <optional>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "flags/shorthand.hpp"
#include "geometry/coord_text.hpp"
#include "preset/merge.hpp"
#include "world/images/settings.hpp"

namespace mapgen {
namespace {

/// A flag whose value is written LOW..HIGH.
Shorthand spanFlag(std::string_view flag, std::string_view valueName, std::string_view help,
                   std::string_view path, std::string_view example) {
  const auto apply = [=](Json& preset, const FlagValues& values) {
    const std::string_view text = values.front();
    const std::size_t dots = text.find("..");
    const std::optional<double> low = parseNumber(trimmed(text.substr(0, dots)));
    const std::optional<double> high =
        parseNumber(dots == std::string_view::npos ? "" : trimmed(text.substr(dots + 2)));
    if (!low || !high || *low >= *high)
      refuse("--{} {}: expected {}, two numbers with the lower first, such as {}", flag, inQuotes(text),
             valueName, example);
    setByPath(preset, path, Json::list({*low, *high}), formatted("--{}", flag));
  };
  return {flag, valueName, help, apply};
}

/// --heights takes the name of an encoding, or the span of a grey picture.
Shorthand heightsFlag() {
  Shorthand flag = spanFlag(
      "heights", "LOW..HIGH",
      "The heightmap's black and white in metres, with the sea at 0; or metres, terrain-rgb or terrarium.",
      "landmasses.heights", "-200..4000; or metres, terrain-rgb or terrarium");
  flag.apply = [setSpan = flag.apply](Json& preset, const FlagValues& values) {
    const bool named = contains(world::kHeightEncodingNames, values.front());
    setByPath(preset, "landmasses.height_encoding", named ? values.front() : "grey", "--heights");
    if (!named) return setSpan(preset, values);
    setByPath(preset, "landmasses.heights", Json::list({world::kUsualHeights.low, world::kUsualHeights.high}),
              "--heights");
  };
  return flag;
}

/// The new rerolls come after any in the preset, which may be the recipe of a rerolled map.
void addRerolls(Json& preset, const FlagValues& values) {
  const Json* landmasses = preset.find("landmasses");
  Json rerolls = listToExtend(landmasses != nullptr ? landmasses->find("reroll") : nullptr);
  for (const std::string& value : values) {
    const std::optional<Coord> at = parseCoord(value);
    if (!at) refuse("--reroll {}: expected a column and a row, such as 60,20", inQuotes(value));
    rerolls.push(Json::object({{"x", at->x}, {"y", at->y}}));
  }
  setByPath(preset, "landmasses.reroll", std::move(rerolls), "--reroll");
}

}  // namespace

std::vector<Shorthand> worldShorthands() {
  std::vector<Shorthand> flags{
      textFlag("size", "SIZE", "tiny, small, standard, large, huge, or WxH in tiles.", "size"),
      textFlag("grid", "GRID", "The shape of the tiles: hex (the default), hex-flat, square or iso.", "grid"),
      textFlag("rivers", "COURSE", "Rivers run through tiles (the default) or along their edges.", "rivers"),
      textFlag("wrap", "WRAP", "Which edges of the map join: none, x or xy.", "wrap"),
      textFlag("symmetry", "KIND",
               "An exactly symmetric world: mirror, rotate2, rotate3, rotate4 or rotate6.", "symmetry"),
      {"reroll", "X,Y", "Grow the landmass at that tile anew, and keep the others. Repeatable.", addRerolls,
       true},
      numberFlag("provinces", "N", "Divide the land into provinces. This changes no tile.",
                 "provinces.count"),
      spanFlag("latitudes", "SOUTH..NORTH", "The part of the globe that the map shows, in degrees north.",
               "latitudes", "30..45"),
      textFlag("mask", "FILE", "Take the coastline from a black and white picture.", "landmasses.mask"),
      textFlag("land", "SHADE", "Which pixels of the mask are land: light (the default) or dark.",
               "landmasses.land"),
      textFlag("heightmap", "FILE",
               "Take the coast, the relief and the heights from a grey picture, a GeoTIFF or a .raw file.",
               "landmasses.heightmap"),
      heightsFlag(),
      textFlag("sketch", "FILE", "Take sea, land, mountains and terrains from a painting.",
               "landmasses.sketch"),
      numberFlag("looseness", "0..1", "How freely a sketch is followed: 0 traces it, and 0.5 is the default.",
                 "landmasses.looseness"),
  };
  append(flags, startShorthands());
  addSceneryFlags(flags, "tiles.scenery");
  return flags;
}

}  // namespace mapgen
