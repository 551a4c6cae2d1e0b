#include "mapgen/io/disk_files.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/path.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "io/files.hpp"
#include "io/vcmi_mod.hpp"

namespace mapgen {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kCopiesFolder = "inputs";

/// One folder for each recorded file, named by its hash, with its companions side by side in it.
fs::path copyName(const FileRecord& record, const std::string& name) {
  return fs::path(kCopiesFolder) / pathOf(safeFileName(record.hash)) / pathOf(name);
}

fs::path copyName(const FileRecord& record) {
  return copyName(record, pathOf(record.name).filename().string());
}

/// Published elevation is far larger than any file of settings.
std::int64_t sizeLimitOf(std::string_view role) {
  constexpr std::int64_t kHeightmapBytes = 512LL << 20;
  return role == "heightmap" ? kHeightmapBytes : limits::kSettingsFileBytes;
}

std::vector<fs::path> jsonFilesIn(const fs::path& folder) {
  std::error_code error;
  const std::vector<fs::path> entries = sortedEntries(folder, error);
  if (error) refuse("{}: cannot be read: {}", folder.string(), error.message());
  return filtered(entries, [](const fs::path& entry) { return isFile(entry) && hasJsonExtension(entry); });
}

}  // namespace

void DiskFiles::offer(std::string role, fs::path path) {
  offers_.push_back({std::move(role), std::move(path)});
}

const FileRecord* DiskFiles::expectation(std::string_view role, const std::string& name) const {
  for (const FileRecord& record : expected_) {
    if (record.role == role && record.name == name) return &record;
  }
  return nullptr;
}

InputFile DiskFiles::findExpected(const FileRecord& record) const {
  if (const InputFile* known = findBy(opened_, record, &InputFile::record)) return *known;
  std::vector<fs::path> candidates;
  for (const Offer& offered : offers_) {
    if (offered.role != record.role) continue;
    for (const fs::path& path :
         isFolder(offered.path) ? jsonFilesIn(offered.path) : std::vector{offered.path}) {
      if (!isFile(path)) refuse("--{} {}: no such file", record.role, path.string());
      candidates.push_back(path);
    }
  }
  // If a flag names the file, other places are not searched, so that a wrong file is reported.
  const auto recordsOfRole = std::ranges::count(expected_, record.role, &FileRecord::role);
  if (candidates.empty() || recordsOfRole > 1) {
    const fs::path name = pathOf(record.name);
    candidates.insert(candidates.end(),
                      {name, folder_ / name, folder_ / name.filename(), folder_ / ".." / name.filename()});
    append(candidates, placesOfCopy(copyName(record)));
  }
  fs::path different;
  for (const fs::path& path : candidates) {
    if (!isFile(path)) continue;
    std::string bytes = readFile(path, sizeLimitOf(record.role));
    if (contentHash(bytes) == record.hash) return {record, path.string(), std::move(bytes)};
    if (different.empty() || path.filename() == pathOf(record.name).filename()) different = path;
  }
  if (!different.empty()) {
    refuse(
        "{}: its content differs from the {} that the recipe records (hash {}); give the original with --{}",
        different.string(), inQuotes(record.name), record.hash, record.role);
  }
  refuse("the recipe needs the file {}, which is not there or beside the JSON; give it with --{}",
         inQuotes(record.name), record.role);
}

/// A stage file lies one folder below its map.
std::vector<fs::path> DiskFiles::placesOfCopy(const fs::path& name) const {
  return {folder_ / name, folder_ / ".." / name};
}

InputFile DiskFiles::noted(InputFile file) {
  copies_[copyName(file.record)] = std::make_shared<const std::string>(file.bytes);
  return file;
}

std::vector<fs::path> DiskFiles::copiesIn(const fs::path& folder) {
  std::vector<fs::path> copies;
  for (const fs::path& group : sortedEntries(folder / kCopiesFolder)) {
    const std::string hash = group.filename().string();
    if (hash.size() != contentHash("").size() ||
        hash.find_first_not_of("0123456789abcdef") != std::string::npos)
      continue;
    append(copies, filtered(sortedEntries(group), isFile));
  }
  return copies;
}

fs::path DiskFiles::locate(const std::string& name) const {
  std::error_code ignored;
  const fs::path path = pathOf(name);
  return !fs::exists(path, ignored) && fs::exists(folder_ / path, ignored) ? folder_ / path : path;
}

InputFile DiskFiles::readNew(std::string_view role, const fs::path& given) {
  const fs::path path = locate(given.string());
  InputFile file{{std::string(role), {}, {}}, path.string(), readFile(path, sizeLimitOf(role))};
  file.record.hash = contentHash(file.bytes);
  const std::string name =
      storableName((given.has_root_path() ? given.filename() : given.lexically_normal()).generic_string());
  const bool taken = std::ranges::any_of(opened_, [&](const InputFile& other) {
    return other.record.role == role && other.record.name == name && other.record.hash != file.record.hash;
  });
  file.record.name = taken ? file.record.hash + "/" + name : name;
  opened_.push_back(file);
  return noted(std::move(file));
}

InputFile DiskFiles::open(std::string_view role, const std::string& name) {
  const FileRecord* record = expectation(role, name);
  return record != nullptr ? noted(findExpected(*record)) : readNew(role, pathOf(name));
}

std::vector<InputFile> DiskFiles::openAll(std::string_view role, const std::string& name) {
  const fs::path place = locate(name);
  const bool manifest = isFile(place) && lowerCase(place.filename().string()) == "mod.json";
  if (expectation(role, name) != nullptr || !(manifest || isFolder(place))) return {open(role, name)};
  const fs::path folder = manifest ? place / ".." : place;
  const fs::path given = manifest ? pathOf(name).parent_path() : pathOf(name);
  std::vector<InputFile> files;
  const std::vector<fs::path> mods = findVcmiMods(folder.lexically_normal());
  for (const fs::path& mod : mods) {
    // A mod's obstacle sets take their footprints from its objects.
    for (const std::string_view key : {"biomes", "objects"}) {
      if (role != "biomes" && key != role) continue;
      for (const fs::path& path : filesOfVcmiMod(mod, key))
        files.push_back(readNew(key, given / path.lexically_relative(folder.lexically_normal())));
    }
  }
  if (!mods.empty()) return files;
  if (manifest) return {open(role, name)};
  for (const fs::path& path : jsonFilesIn(place))
    files.push_back(readNew(role, pathOf(name) / path.filename()));
  if (files.empty()) refuse("{}: this folder holds no .json file (folders inside it are not searched)", name);
  return files;
}

std::optional<std::string> DiskFiles::companion(const InputFile& file, const std::string& relativeName) {
  const fs::path folder = pathOf(file.location).parent_path();
  const fs::path copy = copyName(file.record, safeFileName(relativeName));
  // In a map's `inputs` folder the companions lie beside the file. Their original relative paths are not
  // followed there, since those could lead out of the folder.
  const bool fromCopy = !file.record.hash.empty() && folder.filename() == file.record.hash;
  std::vector<fs::path> candidates = placesOfCopy(copy);
  candidates.insert(candidates.begin(), fromCopy ? folder / copy.filename() : folder / pathOf(relativeName));
  const auto found = std::ranges::find_if(candidates, isFile);
  if (found == candidates.end()) return std::nullopt;
  return *(copies_[copy] = std::make_shared<const std::string>(readFile(*found)));
}

}  // namespace mapgen
