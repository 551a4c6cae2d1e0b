#include "mapgen/io/disk_files.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/text.hpp"
#include "io/files.hpp"

namespace mapgen {
namespace {

namespace fs = std::filesystem;

bool isFolder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

bool isFile(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

std::vector<fs::path> jsonFilesIn(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    if (isFile(entry.path()) && lowerCase(entry.path().extension().string()) == ".json")
      files.push_back(entry.path());
  }
  if (error) refuse("{}: cannot be read: {}", folder.string(), error.message());
  std::sort(files.begin(), files.end());
  return files;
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
  for (const InputFile& file : opened_) {
    if (file.record == record) return file;
  }
  std::vector<fs::path> candidates;
  for (const Offer& offered : offers_) {
    if (offered.role != record.role) continue;
    for (const fs::path& path :
         isFolder(offered.path) ? jsonFilesIn(offered.path) : std::vector{offered.path}) {
      if (!isFile(path)) refuse("--{} {}: no such file", record.role, path.string());
      candidates.push_back(path);
    }
  }
  // A file given by flag is never passed over in silence for one found elsewhere.
  const auto recordsOfRole = std::count_if(
      expected_.begin(), expected_.end(), [&](const FileRecord& other) { return other.role == record.role; });
  if (candidates.empty() || recordsOfRole > 1) {
    const fs::path name = record.name;
    candidates.insert(candidates.end(),
                      {name, folder_ / name, folder_ / name.filename(), folder_ / ".." / name.filename()});
  }
  fs::path different;
  for (const fs::path& path : candidates) {
    if (!isFile(path)) continue;
    std::string bytes = readFile(path);
    if (contentHash(bytes) == record.hash) return {record, path.string(), std::move(bytes)};
    if (different.empty() || path.filename() == fs::path(record.name).filename()) different = path;
  }
  if (!different.empty()) {
    refuse(
        "{}: its content differs from the {} that the recipe records (hash {}); give the original with --{}",
        different.string(), inQuotes(record.name), record.hash, record.role);
  }
  refuse("the recipe needs the file {}, which is not there or beside the JSON; give it with --{}",
         inQuotes(record.name), record.role);
}

fs::path DiskFiles::locate(const std::string& name) const {
  std::error_code ignored;
  return !fs::exists(name, ignored) && fs::exists(folder_ / name, ignored) ? folder_ / name : fs::path(name);
}

InputFile DiskFiles::readNew(std::string_view role, const fs::path& given) {
  const fs::path path = locate(given.string());
  InputFile file{{std::string(role), {}, {}}, path.string(), readFile(path)};
  file.record.hash = contentHash(file.bytes);
  std::string name = (given.is_absolute() ? given.filename() : given.lexically_normal()).generic_string();
  if (validUtf8Length(name) != name.size()) name = safeFileName(name);
  const bool taken = std::any_of(opened_.begin(), opened_.end(), [&](const InputFile& other) {
    return other.record.role == role && other.record.name == name && other.record.hash != file.record.hash;
  });
  file.record.name = taken ? file.record.hash + "/" + name : name;
  opened_.push_back(file);
  return file;
}

InputFile DiskFiles::open(std::string_view role, const std::string& name) {
  const FileRecord* record = expectation(role, name);
  return record != nullptr ? findExpected(*record) : readNew(role, name);
}

std::vector<InputFile> DiskFiles::openAll(std::string_view role, const std::string& name) {
  if (expectation(role, name) != nullptr || !isFolder(locate(name))) return {open(role, name)};
  std::vector<InputFile> files;
  for (const fs::path& path : jsonFilesIn(locate(name)))
    files.push_back(readNew(role, name / path.filename()));
  if (files.empty()) refuse("{}: this folder holds no .json file (folders inside it are not searched)", name);
  return files;
}

std::optional<std::string> DiskFiles::companion(const InputFile& file, const std::string& relativeName) {
  const fs::path path = fs::path(file.location).parent_path() / relativeName;
  if (!isFile(path)) return std::nullopt;
  return readFile(path);
}

}  // namespace mapgen
