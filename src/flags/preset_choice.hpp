#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "mapgen/io/disk_files.hpp"
#include "pipeline/kind.hpp"
#include "flags/shorthand.hpp"

// From a preset's name, flags and settings to a generator: one way for the command line and the C interface.
namespace mapgen {

inline constexpr std::string_view kDefaultPreset = "continents";

/// The values of the kinds' flags and of "set", by flag without dashes. A switch has none.
using GivenFlags = std::map<std::string, FlagValues, std::less<>>;

/// The flags of every kind, a shared one once.
std::vector<const Shorthand*> allShorthands();
/// "worlds and boards".
std::string kindsTaking(std::string_view flag);

/// The kind's flags in their own order, then each setting. Those that only leave a hint for one of the first
/// `stagesDone` stages do without it. Throws InputError.
void applyFlags(Json& preset, const GivenFlags& flags, int stagesDone = 0);

/// A preset as the flags have changed it, not yet checked.
struct ChosenPreset {
  Json preset;
  DiskFiles files;
};

/// Throws InputError.
ChosenPreset choosePreset(const std::string& nameOrFile, const GivenFlags& flags);

/// makeGenerator, which also says where a misplaced key belongs.
std::unique_ptr<Generator> checkedGenerator(const Json& preset, FileSource& files);

}  // namespace mapgen
