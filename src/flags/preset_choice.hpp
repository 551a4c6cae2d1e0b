#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "flags/shorthand.hpp"
#include "mapgen/io/disk_files.hpp"
#include "pipeline/kind.hpp"

// From a preset's name, flags and settings to a generator: one way for the command line and the C interface.
namespace mapgen {

inline constexpr std::string_view kDefaultPreset = "continents";

/// The values of the kinds' flags and of "set", by flag without dashes. A switch has none.
using GivenFlags = std::map<std::string, FlagValues, std::less<>>;

/// The flags of every kind. A flag that kinds share is listed once.
std::vector<const Shorthand*> allShorthands();
/// The kinds that take a flag, in words, such as "worlds and boards".
std::string kindsTaking(std::string_view flag);

/// Applies the kind's flags in their listed order, and then each --set. A flag leaves no hint for the first
/// `stagesDone` stages, which have already run. Throws InputError.
void applyFlags(Json& preset, const GivenFlags& flags, int stagesDone = 0);

/// A preset as the flags have changed it, not yet checked.
struct ChosenPreset {
  Json preset;
  DiskFiles files;
};

/// Throws InputError.
ChosenPreset choosePreset(const std::string& nameOrFile, const GivenFlags& flags);

/// Like makeGenerator, but an error about a misplaced key also says where the key belongs.
std::unique_ptr<Generator> checkedGenerator(const Json& preset, FileSource& files);

}  // namespace mapgen
