#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <system_error>
#include <vector>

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

/// These follow links, and are false for a path that cannot be reached.
bool isFile(const std::filesystem::path& path);
bool isFolder(const std::filesystem::path& path);
/// What a folder holds. Nothing if it cannot be read, and then `error` says why.
std::vector<std::filesystem::path> sortedEntries(const std::filesystem::path& folder, std::error_code& error);
std::vector<std::filesystem::path> sortedEntries(const std::filesystem::path& folder);
bool hasJsonExtension(const std::filesystem::path& path);
/// A file's name as JSON can hold it: unchanged if it is UTF-8, and escaped if not.
std::string storableName(const std::string& name);

/// Calls `watcher` for every file that is read from now on, in any thread, so that a program can avoid
/// overwriting its inputs. Pass null to stop.
void watchReads(void (*watcher)(std::FILE* file));

}  // namespace mapgen
