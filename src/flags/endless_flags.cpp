#include <array>
#include <optional>
#include <set>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "endless/country/buildings.hpp"
#include "endless/stamp_file.hpp"
#include "flags/shorthand.hpp"
#include "geometry/coord_text.hpp"
#include "preset/merge.hpp"

namespace mapgen {
namespace {

void applyWindow(Json& preset, const FlagValues& values) {
  constexpr std::array<std::string_view, 4> kPaths{"window.x", "window.y", "window.width", "window.height"};
  const auto numbers = parseRectangle<std::int64_t>(values.front(), "--window", "-200,-100,512x384");
  for (std::size_t index = 0; index < kPaths.size(); ++index)
    setByPath(preset, kPaths[index], numbers[index], "--window");
}

void applyStamps(Json& preset, const FlagValues& values) {
  Json stamps = listToExtend(preset.find("stamps"));
  for (const std::string& value : values) {
    const std::size_t mark = value.rfind('@');
    const auto at = parseCoord(mark == std::string::npos || mark == 0 ? "" : value.substr(mark + 1));
    if (!at) {
      refuse("--stamp {}: expected FILE@X,Y, with the tile of its north-west corner, such as fort.tmx@-20,35",
             inQuotes(value));
    }
    stamps.push(Json::object({{"file", value.substr(0, mark)}, {"x", at->x}, {"y", at->y}}));
  }
  setByPath(preset, "stamps", std::move(stamps), "--stamp");
}

void applyBuildings(Json& preset, const FlagValues& values) {
  Json buildings = listToExtend(preset.find("buildings"));
  for (const std::string& value : values) {
    const std::size_t mark = value.rfind('@');
    Json row = Json::object({{"file", value.substr(0, mark)}});
    if (mark != std::string::npos) {
      for (const std::string_view part : split(std::string_view(value).substr(mark + 1), ',')) {
        const std::optional<double> weight = parseNumber(trimmed(part));
        row.set(weight ? "weight" : "door", weight ? Json(*weight) : Json(lowerCase(trimmed(part))));
      }
    }
    buildings.push(std::move(row));
  }
  setByPath(preset, "buildings", std::move(buildings), "--building");
}

void applyRoles(Json& preset, const FlagValues& values) {
  std::set<std::string> given;
  for (const std::string& value : values) {
    const std::size_t mark = value.find('=');
    const std::string role = lowerCase(trimmed(std::string_view(value).substr(0, mark)));
    const std::string name(mark == std::string::npos ? ""
                                                     : trimmed(std::string_view(value).substr(mark + 1)));
    if (name.empty()) refuse("--role {}: expected ROLE=NAME, such as road=Cobblestone", inQuotes(value));
    if (!contains(endless::kRoleNames, role))
      refuse("--role: unknown role {}; {}", inQuotes(role), suggestName(role, endless::kRoleNames));
    const std::string file = lowerCase(name.substr(0, name.rfind('@')));
    if (role == endless::kBuildingRole &&
        (file.ends_with(".tmx") || file.ends_with(".tmj") || file.ends_with(".json"))) {
      applyBuildings(preset, {name});
      continue;
    }
    if (!given.insert(role).second)
      refuse("--role {} is given twice; for several tiles, write {}=12,13", role, role);
    setByPath(preset, "roles." + role, name, "--role");
  }
}

void applySample(Json& preset, const FlagValues& values) {
  const Json* given = preset.find("tileset");
  if (given != nullptr && given->place().source && *given->place().source == "--tileset")
    refuse("--sample and --tileset each give the tiles; leave one out");
  setByPath(preset, "tileset", values.front(), "--sample");
  setByPath(preset, "learn", true, "--sample");
}

void applyColours(Json& preset, const FlagValues& values) {
  setByPath(preset, "colours", Json::listOf(split(values.front(), ',')), "--colours");
}

}  // namespace

std::vector<Shorthand> endlessShorthands() {
  std::vector<Shorthand> flags{
      {"window", "X,Y,WxH", "The rectangle to write; 0,0,256x256 by default.", applyWindow},
      {endless::kStampRole, "FILE@X,Y",
       "Fix a Tiled map or our JSON in the world, and fit the land around it.", applyStamps, true, true},
      textFlag("tileset", "FILE", "Tiles in our JSON, a Tiled Wang set (.tsx, .tsj) or simple-tiled XML.",
               "tileset"),
      {"sample", "FILE", "Learn the tiles, and which fit, from a map painted in Tiled (.tmx, .tmj).",
       applySample, false, true},
      textFlag("subset", "NAME", "A subset of a simple-tiled file, one Wang set, or the layers of a sample.",
               "subset"),
      {"role", "ROLE=NAME",
       "Which of your colours or tiles is the ground, water, road, bridge, forest and so on.", applyRoles,
       true},
      {endless::kBuildingRole, "FILE[@WEIGHT,DOOR]",
       "A Tiled map of a building, to line the streets of towns.", applyBuildings, true, true},
      {"colours", "NAME,...", "Use only these colours of a Wang set.", applyColours}};
  addSceneryFlags(flags, "scenery");
  return flags;
}

}  // namespace mapgen
