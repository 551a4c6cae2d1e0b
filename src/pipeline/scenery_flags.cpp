#include "pipeline/scenery_flags.hpp"

#include "core/format.hpp"
#include "preset/merge.hpp"

namespace mapgen {

std::vector<Shorthand> withSceneryFlags(std::vector<Shorthand> shorthands, const std::string& section) {
  const auto add = [&](std::string_view flag, std::string_view help) {
    const auto apply = [section, flag](Json& preset, const std::vector<std::string>& values) {
      setByPath(preset, formatted("{}.{}", section, flag), Json::listOf(values), formatted("--{}", flag));
    };
    shorthands.push_back({flag, "FILE|DIR", help, apply, true, true});
  };
  add("biomes",
      "Obstacle sets from VCMI biome files or a mod, in place of the preset's; \"builtin\" keeps ours too.");
  add("objects", "Their footprints, from VCMI object files.");
  return shorthands;
}

}  // namespace mapgen
