#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "mapgen/core/json.hpp"
#include "mapgen/core/limits.hpp"

namespace mapgen {

/// Throws InputError if the file cannot be read or is longer than `limit` bytes.
std::string readFile(const std::filesystem::path& path, std::int64_t limit = limits::kSettingsFileBytes);
Json readJsonFile(const std::filesystem::path& path, std::int64_t limit = limits::kSettingsFileBytes);

/// Writes under a temporary name and renames, so that the file is whole or absent. Makes the folders above
/// it. Throws OutputError.
void writeFile(const std::filesystem::path& path, std::string_view bytes);
void writeFile(const std::filesystem::path& path, const std::function<void(const TextSink&)>& produce);

}  // namespace mapgen
