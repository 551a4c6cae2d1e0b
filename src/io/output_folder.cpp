#include "io/output_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <set>

#include "core/format.hpp"
#include "core/parallel.hpp"
#include "io/files.hpp"

namespace mapgen {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kStagingName = ".mapgen-unfinished";

void throwIfFailed(const std::error_code& error, const fs::path& path) {
  if (error) throw OutputError(formatted("{}: cannot be written: {}", path.string(), error.message()));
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

/// Our JSON files and pictures all name mapgen in their first bytes.
bool writtenByMapgen(const fs::path& path) {
  std::array<char, 256> head{};
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) return false;
  const ssize_t count = read(descriptor, head.data(), head.size());
  close(descriptor);
  return count > 0 && std::string_view(head.data(), count).find("mapgen") != std::string_view::npos;
}

/// Removes the earlier map's files, and whatever has the name of a new one. Returns the subfolders it
/// touched.
std::set<fs::path> removeOldFiles(const fs::path& folder, const std::vector<OutputFile>& files,
                                  const std::vector<std::string>& ownNames) {
  std::set<fs::path> subfolders;
  for (const std::string& name : ownNames) {
    const fs::path path = folder / name;
    const bool replaced =
        std::any_of(files.begin(), files.end(), [&](const OutputFile& file) { return file.name == name; });
    if (!replaced && !writtenByMapgen(path)) continue;
    std::error_code error;
    fs::remove(path, error);
    throwIfFailed(error, path);
    if (name.find('/') != std::string::npos) subfolders.insert(path.parent_path());
  }
  return subfolders;
}

}  // namespace

void replaceFolderContent(const fs::path& folder, const std::vector<OutputFile>& files,
                          const std::vector<std::string>& ownNames, int jobs) {
  std::error_code error;
  const bool created = fs::create_directories(folder, error);
  throwIfFailed(error, folder);
  const FolderLock lock(folder);
  const fs::path staging = folder / kStagingName;
  try {
    fs::create_directory(staging, error);
    throwIfFailed(error, folder);
    parallelFor(static_cast<int>(files.size()), jobs, [&](int index) { writeStaged(folder, files[index]); });
    prepareTargets(folder, files);
    const std::set<fs::path> subfolders = removeOldFiles(folder, files, ownNames);
    for (auto file = files.rbegin(); file != files.rend(); ++file) {
      fs::rename(stagedPath(folder, *file), folder / file->name, error);
      throwIfFailed(error, folder / file->name);
    }
    for (const fs::path& subfolder : subfolders) rmdir(subfolder.c_str());  // fails unless it is empty
  } catch (...) {
    fs::remove_all(staging, error);
    if (created) rmdir(folder.c_str());
    throw;
  }
  fs::remove_all(staging, error);
}

}  // namespace mapgen
