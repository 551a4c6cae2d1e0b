#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace mapgen {

/// The mod.json of a VCMI mod's folder, and those of the mods inside it that are on by default. A folder that
/// only wraps mods, as a download does, gives theirs. Empty for any other folder. Throws InputError.
std::vector<std::filesystem::path> findVcmiMods(const std::filesystem::path& folder);

/// The files that a mod.json lists under a key such as "biomes", or itself if it holds that content. Throws
/// InputError if one is not there.
std::vector<std::filesystem::path> filesOfVcmiMod(const std::filesystem::path& manifest,
                                                  std::string_view key);

}  // namespace mapgen
