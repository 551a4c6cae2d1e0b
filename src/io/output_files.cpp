#include "io/output_files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <tuple>

#include "core/format.hpp"
#include "core/parallel.hpp"
#include "io/files.hpp"

namespace mapgen {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kStagingName = ".mapgen-unfinished";
constexpr int kLongestLinkChain = 40;
constexpr mode_t kModeBits = 07777;

void throwIfFailed(const std::error_code& error, const fs::path& path) {
  if (error) throw OutputError(formatted("{}: cannot be written: {}", path.string(), error.message()));
}

void throwUnless(bool succeeded, const fs::path& path) {
  if (!succeeded) throwIfFailed({errno, std::generic_category()}, path);
}

fs::path folderOf(const fs::path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

/// The file that a chain of links ends at, which need not exist yet.
fs::path followLinks(const fs::path& given) {
  fs::path path = given;
  std::error_code error;
  for (int links = 0; fs::is_symlink(path, error); ++links) {
    if (links == kLongestLinkChain)
      throwIfFailed(std::make_error_code(std::errc::too_many_symbolic_link_levels), given);
    path = path.parent_path() / fs::read_symlink(path, error);
    throwIfFailed(error, given);
  }
  return path;
}

bool onOneDevice(const fs::path& first, const fs::path& second) {
  struct stat one{};
  struct stat other{};
  return stat(first.c_str(), &one) == 0 && stat(second.c_str(), &other) == 0 && one.st_dev == other.st_dev;
}

/// Errors name the file that the user asked for, not its hidden stand-in.
void writeContent(const OutputFile& file, const fs::path& path) {
  OpenFile stream(std::fopen(path.c_str(), "wb"));
  throwUnless(stream != nullptr, file.path);
  if (struct stat old{}; path != file.path && stat(file.path.c_str(), &old) == 0) {
    // Only root may give a file away, and some file systems have no modes.
    std::ignore = fchown(fileno(stream.get()), old.st_uid, old.st_gid);
    std::ignore = fchmod(fileno(stream.get()), old.st_mode & kModeBits);
  }
  file.produce([&](std::string_view piece) {
    throwUnless(piece.empty() || std::fwrite(piece.data(), piece.size(), 1, stream.get()) == 1, file.path);
  });
  throwUnless(std::fclose(stream.release()) == 0, file.path);
}

/// Changes to the disk, which are undone unless they are committed.
class Transaction {
 public:
  Transaction() = default;
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;

  ~Transaction() {
    std::error_code ignored;
    bool restored = true;
    for (; !moves_.empty(); moves_.pop_back())
      restored = std::rename(moves_.back().second.c_str(), moves_.back().first.c_str()) == 0 && restored;
    // An old file that could not be moved back is better hidden than lost.
    for (; restored && !hidden_.empty(); hidden_.pop_back()) fs::remove(hidden_.back(), ignored);
    for (; !folders_.empty(); folders_.pop_back()) rmdir(folders_.back().c_str());
  }

  /// Hidden files go in this folder, which goes with them.
  void stageIn(fs::path folder) {
    std::error_code ignored;
    fs::remove_all(folder, ignored);
    staging_ = std::move(folder);
  }

  void makeFolders(const fs::path& folder) {
    std::error_code error;
    if (fs::is_directory(folder, error)) return;
    if (folder.has_relative_path() && folder.has_parent_path()) makeFolders(folder.parent_path());
    if (fs::create_directory(folder, error)) folders_.push_back(folder);
    throwIfFailed(error, folder);
  }

  /// A name from which a file can be renamed to `target`.
  fs::path hiddenName(const fs::path& target) {
    static std::atomic<int> count = 0;
    const bool staged = !staging_.empty() && onOneDevice(folderOf(staging_), folderOf(target));
    if (staged) makeFolders(staging_);
    return hidden_.emplace_back((staged ? staging_ : folderOf(target)) /
                                formatted(".mapgen-{}-{}.tmp", getpid(), count++));
  }

  void move(const fs::path& from, const fs::path& to, const fs::path& shown) {
    throwUnless(std::rename(from.c_str(), to.c_str()) == 0, shown);
    moves_.emplace_back(from, to);
  }

  void remove(const fs::path& path) {
    std::error_code ignored;
    if (fs::exists(fs::symlink_status(path, ignored))) move(path, hiddenName(path), path);
  }

  void commit() { moves_.clear(); }

 private:
  fs::path staging_;
  std::vector<fs::path> folders_;  ///< those that are empty in the end go again
  std::vector<fs::path> hidden_;
  std::vector<std::pair<fs::path, fs::path>> moves_;
};

struct StagedFile {
  const OutputFile* file;
  fs::path target;
  fs::path hidden;
};

void replaceFiles(Transaction& changes, const std::vector<OutputFile>& files,
                  const std::vector<fs::path>& obsolete, int jobs) {
  std::vector<StagedFile> staged;
  std::vector<const OutputFile*> streams;
  for (const OutputFile& file : files) {
    if (std::error_code ignored; fs::is_directory(file.path, ignored) || !file.path.has_filename())
      throwIfFailed(std::make_error_code(std::errc::is_a_directory), file.path);
    if (isStream(file.path)) {
      streams.push_back(&file);
      continue;
    }
    const fs::path target = followLinks(file.path);
    changes.makeFolders(folderOf(target));
    staged.push_back({&file, target, changes.hiddenName(target)});
  }
  parallelFor(static_cast<int>(staged.size()), jobs,
              [&](int index) { writeContent(*staged[index].file, staged[index].hidden); });
  for (const OutputFile* stream : streams) writeContent(*stream, stream->path);
  // One file alone is replaced by its rename, and so is never absent.
  if (staged.size() + obsolete.size() > 1) {
    for (const StagedFile& file : staged) changes.remove(file.target);
  }
  for (const fs::path& path : obsolete) changes.remove(path);
  for (; !staged.empty(); staged.pop_back())
    changes.move(staged.back().hidden, staged.back().target, staged.back().file->path);
  changes.commit();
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

}  // namespace

OutputFile fileOf(fs::path path, std::string_view bytes) {
  return {std::move(path), [bytes](const TextSink& sink) { sink(bytes); }};
}

bool isStream(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

void writeFiles(const std::vector<OutputFile>& files) {
  Transaction changes;
  replaceFiles(changes, files, {}, 1);
}

void replaceFolderContent(const fs::path& folder, const std::vector<OutputFile>& files,
                          const std::function<std::vector<fs::path>()>& obsolete, int jobs) {
  Transaction theFolder;
  theFolder.makeFolders(folder);
  const FolderLock lock(folder);
  const std::vector<fs::path> oldFiles = obsolete();
  Transaction changes;
  changes.stageIn(folder / kStagingName);
  replaceFiles(changes, files, oldFiles, jobs);
  for (const fs::path& path : oldFiles) {
    fs::path above = path.lexically_relative(folder).parent_path();
    while (!above.empty() && rmdir((folder / above).c_str()) == 0) above = above.parent_path();
  }
}

}  // namespace mapgen
