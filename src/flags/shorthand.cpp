#include "flags/shorthand.hpp"

#include <array>

#include "core/format.hpp"
#include "core/text.hpp"
#include "preset/merge.hpp"

namespace mapgen {

const std::vector<Shorthand>& shorthandsOf(Kind kind) {
  static const std::array byKind{worldShorthands(), boardShorthands(), endlessShorthands()};
  return byKind[static_cast<int>(kind)];
}

Shorthand textFlag(std::string_view flag, std::string_view valueName, std::string_view help,
                   std::string_view path) {
  const auto apply = [=](Json& preset, const FlagValues& values) {
    setByPath(preset, path, values.front(), formatted("--{}", flag));
  };
  return {flag, valueName, help, apply, false, valueName == "FILE"};
}

Shorthand numberFlag(std::string_view flag, std::string_view valueName, std::string_view help,
                     std::string_view path) {
  const auto apply = [=](Json& preset, const FlagValues& values) {
    const std::optional<double> number = parseNumber(trimmed(values.front()));
    setByPath(preset, path, number ? Json(*number) : Json(values.front()), formatted("--{}", flag));
  };
  return {flag, valueName, help, apply};
}

Json listToExtend(const Json* setting) {
  return setting != nullptr && setting->is<Json::List>() ? *setting : Json::list();
}

void addSceneryFlags(std::vector<Shorthand>& flags, std::string_view section) {
  const auto add = [&](std::string_view flag, std::string_view help) {
    const auto apply = [=](Json& preset, const FlagValues& values) {
      setByPath(preset, formatted("{}.{}", section, flag), Json::listOf(values), formatted("--{}", flag));
    };
    flags.push_back({flag, "FILE|DIR", help, apply, true, true});
  };
  add("biomes",
      "Take the obstacle sets from VCMI biome files or a mod. Give \"builtin\" too to keep the preset's.");
  add("objects", "Take the footprints of those obstacles from VCMI object files.");
}

}  // namespace mapgen
