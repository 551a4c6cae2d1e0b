#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>

#include "mapgen/core/json.hpp"
#include "mapgen/core/limits.hpp"

namespace mapgen {

/// Throws InputError if the file cannot be read or is longer than `limit` bytes.
std::string readFile(const std::filesystem::path& path, std::int64_t limit = limits::kSettingsFileBytes);
/// The same for an open file, which `name` stands for in errors.
std::string readToEnd(std::FILE* file, const std::string& name, std::int64_t limit);
Json readJsonFile(const std::filesystem::path& path, std::int64_t limit = limits::kSettingsFileBytes);

/// Reads a regular file piece by piece, without reporting it to watchReads. False if it cannot be read.
bool peekAtFile(const std::filesystem::path& path, const TextSink& sink);
/// The same in one piece, which is empty if the file cannot be read.
std::string peekAtFile(const std::filesystem::path& path);

/// Calls `watcher` for every file that is read from now on, in any thread, so that a program can avoid
/// overwriting its inputs. Pass null to stop.
void watchReads(void (*watcher)(std::FILE* file));

}  // namespace mapgen
