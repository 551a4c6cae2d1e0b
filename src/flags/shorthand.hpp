#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "mapgen/map/map.hpp"

// Flags such as --size, which only set values in a preset. The command line and the C interface share them.
namespace mapgen {

/// Every value given for one flag, in order: none for a switch, and one unless the flag is repeatable.
using FlagValues = std::vector<std::string>;

/// A flag that stands for one or more --set. Kinds may share a flag, with the same value name.
struct Shorthand {
  std::string_view flag;       ///< without dashes
  std::string_view valueName;  ///< for --help; empty for a switch
  std::string_view help;
  /// Throws InputError.
  std::function<void(Json& preset, const FlagValues& values)> apply;
  bool repeatable = false;
  /// It names outside files, whose role is `flag`. With a stored recipe it says where to find them.
  bool namesFiles = false;
  /// The section of an early stage in which it only leaves a hint. --from skips the hint after that stage.
  std::string_view hintsTo;
};

/// The flags of one kind of map, in the order in which they apply.
const std::vector<Shorthand>& shorthandsOf(Kind kind);

std::vector<Shorthand> worldShorthands();
/// --players, --teams, --bias and --start, which `balance` takes too.
std::vector<Shorthand> startShorthands();
std::vector<Shorthand> boardShorthands();
std::vector<Shorthand> endlessShorthands();

/// A flag whose value is the text of the setting at `path`. A value named FILE is an outside file.
Shorthand textFlag(std::string_view flag, std::string_view valueName, std::string_view help,
                   std::string_view path);
/// The same for a number. Any other text is passed on, so that the setting's reader refuses it.
Shorthand numberFlag(std::string_view flag, std::string_view valueName, std::string_view help,
                     std::string_view path);
/// A copy of the preset's own list, for a flag to add to. It is empty if `setting` is null or no list.
Json listToExtend(const Json* setting);

/// Adds --biomes and --objects. `section` is the path of the kind's scenery settings.
void addSceneryFlags(std::vector<Shorthand>& flags, std::string_view section);

}  // namespace mapgen
