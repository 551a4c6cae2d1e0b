#include "io/output_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>

#include "core/format.hpp"
#include "core/parallel.hpp"
#include "io/files.hpp"

namespace mapgen {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kStagingName = ".mapgen-unfinished";

void throwIfFailed(const std::error_code& error, const fs::path& path) {
  if (error) throw OutputError(fmt::format("{}: cannot be written: {}", path.string(), error.message()));
}

/// Makes runs that share a folder take turns. A file system without locks goes without.
class FolderLock {
 public:
  explicit FolderLock(const fs::path& folder) : descriptor_(open(folder.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (descriptor_ >= 0) flock(descriptor_, LOCK_EX);
  }
  ~FolderLock() {
    if (descriptor_ >= 0) close(descriptor_);
  }
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

 private:
  int descriptor_;
};

fs::path stagedPath(const fs::path& folder, const OutputFile& file) {
  return folder / kStagingName / fs::path(file.name).filename();
}

/// An error names the file that the user asked for, not its hidden stand-in.
void writeStaged(const fs::path& folder, const OutputFile& file) {
  const fs::path staged = stagedPath(folder, file);
  try {
    writeFile(staged, file.produce);
  } catch (const OutputError& error) {
    std::string message = error.what();
    if (message.starts_with(staged.string())) message.replace(0, staged.string().size(), folder / file.name);
    throw OutputError(message);
  }
}

/// Finds what would stop the swap half way, while the old map is still whole.
void prepareTargets(const fs::path& folder, const std::vector<OutputFile>& files) {
  for (const OutputFile& file : files) {
    const fs::path target = folder / file.name;
    std::error_code error;
    if (fs::is_directory(fs::symlink_status(target, error)))
      throwIfFailed(std::make_error_code(std::errc::is_a_directory), target);
    fs::create_directory(target.parent_path(), error);
    if (!error && access(target.parent_path().c_str(), W_OK) != 0) error = {errno, std::generic_category()};
    throwIfFailed(error, target.parent_path());
  }
}

/// A file with one of our names is somebody else's unless one of our JSON files is there too.
bool holdsEarlierMap(const fs::path& folder, const std::vector<std::string>& ownNames) {
  std::error_code ignored;
  return fs::exists(folder / kStagingName, ignored) ||
         std::any_of(ownNames.begin(), ownNames.end(), [&](const std::string& name) {
           return name.ends_with(".json") && fs::exists(folder / name, ignored);
         });
}

void removeOwnFiles(const fs::path& folder, const std::vector<std::string>& ownNames) {
  for (const std::string& name : ownNames) {
    const fs::path path = folder / name;
    std::error_code error;
    const fs::file_status status = fs::symlink_status(path, error);
    if (!fs::exists(status) || fs::is_directory(status)) continue;
    fs::remove(path, error);
    throwIfFailed(error, path);
  }
}

void removeEmptySubfolders(const fs::path& folder, const std::vector<std::string>& ownNames) {
  fs::path previous;
  for (const fs::path name : ownNames) {
    if (name.parent_path() != previous) rmdir((folder / name.parent_path()).c_str());
    previous = name.parent_path();
  }
}

}  // namespace

void replaceFolderContent(const fs::path& folder, const std::vector<OutputFile>& files,
                          const std::vector<std::string>& ownNames, int jobs) {
  std::error_code error;
  const bool created = fs::create_directories(folder, error);
  throwIfFailed(error, folder);
  const FolderLock lock(folder);
  const bool replacing = holdsEarlierMap(folder, ownNames);
  const fs::path staging = folder / kStagingName;
  const auto tidy = [&] {
    fs::remove_all(staging, error);
    if (replacing || created) removeEmptySubfolders(folder, ownNames);
  };
  try {
    fs::create_directory(staging, error);
    throwIfFailed(error, folder);
    parallelFor(static_cast<int>(files.size()), jobs,
                [&](int index) { writeStaged(folder, files[index]); });
    prepareTargets(folder, files);
    if (replacing) removeOwnFiles(folder, ownNames);
    for (auto file = files.rbegin(); file != files.rend(); ++file) {
      fs::rename(stagedPath(folder, *file), folder / file->name, error);
      throwIfFailed(error, folder / file->name);
    }
  } catch (...) {
    tidy();
    if (created) rmdir(folder.c_str());
    throw;
  }
  tidy();
}

}  // namespace mapgen
