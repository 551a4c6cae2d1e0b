#include "pipeline/image_flags.hpp"

#include <algorithm>
#include <optional>

#include "core/format.hpp"
#include "core/text.hpp"
#include "preset/merge.hpp"

namespace mapgen {
namespace {

Shorthand landmassFlag(std::string_view flag, std::string_view valueName, std::string_view help) {
  const auto apply = [=](Json& preset, const std::vector<std::string>& values) {
    setByPath(preset, formatted("landmasses.{}", flag), values.front(), formatted("--{}", flag));
  };
  return {flag, valueName, help, apply, false, valueName == "FILE"};
}

Shorthand spanFlag(std::string_view flag, std::string_view valueName, std::string_view help,
                   std::string_view path, std::string_view example) {
  const auto apply = [=](Json& preset, const std::vector<std::string>& values) {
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

/// It takes the name of an encoding, or the span of a grey picture.
Shorthand heightsFlag() {
  Shorthand flag = spanFlag(
      "heights", "LOW..HIGH",
      "The heightmap's black and white in metres, with the sea at 0; or metres, terrain-rgb or terrarium",
      "landmasses.heights", "-200..4000; or metres, terrain-rgb or terrarium");
  flag.apply = [setSpan = flag.apply](Json& preset, const std::vector<std::string>& values) {
    const bool named = std::ranges::count(world::kHeightEncodingNames, values.front()) > 0;
    setByPath(preset, "landmasses.height_encoding", named ? values.front() : "grey", "--heights");
    if (!named) return setSpan(preset, values);
    setByPath(preset, "landmasses.heights", Json::list({world::kUsualHeights.low, world::kUsualHeights.high}),
              "--heights");
  };
  return flag;
}

}  // namespace

std::vector<Shorthand> pictureShorthands() {
  return {spanFlag("latitudes", "SOUTH..NORTH", "The part of the globe that the map shows, in degrees north",
                   "latitudes", "30..45"),
          landmassFlag("mask", "FILE", "Take the coastline from a black and white picture"),
          landmassFlag("land", "SHADE", "Which pixels of the mask are land: light (the default) or dark"),
          landmassFlag(
              "heightmap", "FILE",
              "Take the coast, the relief and the heights from a grey picture, a GeoTIFF or a .raw file"),
          heightsFlag(),
          landmassFlag("sketch", "FILE", "Take sea, land, mountains and terrains from a painting"),
          {"looseness", "0..1", "How freely a sketch is followed: 0 traces it, and 0.5 is the default",
           [](Json& preset, const std::vector<std::string>& values) {
             const std::optional<double> number = parseNumber(trimmed(values.front()));
             setByPath(preset, "landmasses.looseness", number ? Json(*number) : Json(values.front()),
                       "--looseness");
           }}};
}

void notePicture(const world::Blueprint& blueprint, Map& map) {
  if (!blueprint.picture) return;
  map.details.set("picture_notes", Json::listOf(blueprint.picture->notes));
  const std::vector<std::string>& warnings = blueprint.picture->warnings;
  map.report.warnings.insert(map.report.warnings.begin(), warnings.begin(), warnings.end());
}

std::string withPictureBlamed(const world::Blueprint& blueprint, std::string_view message) {
  if (!blueprint.picture) return std::string(message);
  std::vector<std::string> lines = blueprint.picture->warnings;
  lines.insert(lines.end(), blueprint.picture->notes.begin(), blueprint.picture->notes.end());
  return formatted("{}. So {}", joined(lines, ". "), message);
}

std::string pictureSummary(const Map& map) {
  std::string lines;
  if (const std::optional<JsonView> latitudes = JsonView(map.recipe.preset).find("latitudes")) {
    const std::vector<double> ends = latitudes->numbers(-90, 90);
    if (ends.size() == 2 && ends[1] - ends[0] < 180)
      lines += formatted("latitudes {:g}..{:g}\n", ends[0], ends[1]);
  }
  if (const std::optional<JsonView> notes = JsonView(map.details).find("picture_notes")) {
    for (const JsonView& note : notes->items()) lines += note.text() + "\n";
  }
  return lines;
}

}  // namespace mapgen
