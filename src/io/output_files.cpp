#include "io/output_files.hpp"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <optional>

#include "core/format.hpp"
#include "core/parallel.hpp"
#include "core/ranges.hpp"
#include "io/checksums.hpp"
#include "io/files.hpp"
#include "os/os.hpp"

namespace mapgen {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kStagingName = ".mapgen-unfinished";
constexpr std::string_view kBackupSuffix = ".backup-";

void throwIfFailed(const std::error_code& error, const fs::path& path) {
  if (error) throw OutputError(formatted("{}: cannot be written: {}", path.string(), error.message()));
}

void throwUnless(bool succeeded, const fs::path& path) {
  if (!succeeded) throwIfFailed({errno, std::generic_category()}, path);
}

fs::path folderOf(const fs::path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

bool onOneDevice(const fs::path& first, const fs::path& second) {
  const auto one = os::statusOf(first);
  const auto other = os::statusOf(second);
  return one && other && one->identity.device == other->identity.device;
}

/// Errors name the file that the user asked for, not its hidden stand-in.
Checksum writeContent(const OutputFile& file, const fs::path& path) {
  os::OpenFile stream = os::openToWrite(path);
  throwUnless(stream != nullptr, file.path);
  if (path != file.path) os::copyPermissions(file.path, stream.get());
  Checksum checksum;
  file.produce([&](std::string_view piece) {
    checksum.add(piece);
    throwUnless(piece.empty() || std::fwrite(piece.data(), piece.size(), 1, stream.get()) == 1, file.path);
  });
  throwUnless(std::fclose(stream.release()) == 0, file.path);
  return checksum;
}

/// Changes to the disk, which are undone unless they are committed.
class Transaction {
 public:
  Transaction() = default;
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;

  ~Transaction() {
    std::error_code error;
    bool restored = true;
    for (; !moves_.empty(); moves_.pop_back()) {
      fs::rename(moves_.back().second, moves_.back().first, error);
      restored = restored && !error;
    }
    // An old file that could not be moved back is better hidden than lost.
    for (; restored && !hidden_.empty(); hidden_.pop_back()) fs::remove(hidden_.back(), error);
    for (; !folders_.empty(); folders_.pop_back()) os::removeEmptyFolder(folders_.back());
  }

  /// Puts the temporary files in this folder, which is removed with them.
  void stageIn(fs::path folder) {
    std::error_code ignored;
    fs::remove_all(folder, ignored);
    staging_ = std::move(folder);
  }

  void makeFolders(const fs::path& folder) {
    if (isFolder(folder)) return;
    if (folder.has_relative_path() && folder.has_parent_path()) makeFolders(folder.parent_path());
    std::error_code error;
    if (fs::create_directory(folder, error)) folders_.push_back(folder);
    throwIfFailed(error, folder);
  }

  /// A temporary name on the same device as `target`, so that a rename is enough.
  fs::path hiddenName(const fs::path& target) {
    static std::atomic<int> count = 0;
    const bool staged = !staging_.empty() && onOneDevice(folderOf(staging_), folderOf(target));
    if (staged) makeFolders(staging_);
    return hidden_.emplace_back((staged ? staging_ : folderOf(target)) /
                                formatted(".mapgen-{}-{}.tmp", os::processId(), count++));
  }

  void move(const fs::path& from, const fs::path& to, const fs::path& shown) {
    std::error_code error;
    fs::rename(from, to, error);
    throwIfFailed(error, shown);
    moves_.emplace_back(from, to);
  }

  void remove(const fs::path& path) {
    std::error_code ignored;
    if (fs::exists(fs::symlink_status(path, ignored))) move(path, hiddenName(path), path);
  }

  /// Renames a file to the first backup name that is free.
  fs::path backUp(const fs::path& path) {
    for (int number = 1;; ++number) {
      fs::path copy = path;
      copy += formatted("{}{}", kBackupSuffix, number);
      if (std::error_code ignored; fs::exists(fs::symlink_status(copy, ignored))) continue;
      move(path, copy, copy);
      return copy;
    }
  }

  void commit() { moves_.clear(); }

 private:
  fs::path staging_;
  std::vector<fs::path> folders_;  ///< those that are empty in the end go again
  std::vector<fs::path> hidden_;
  std::vector<std::pair<fs::path, fs::path>> moves_;
};

/// A file that has been written under a hidden name.
struct StagedFile {
  const OutputFile* file;
  fs::path target;  ///< where its path leads, past any links
  fs::path hidden;
  Checksum checksum;
};

/// Streams are written at once, and are not among the results.
std::vector<StagedFile> stageFiles(Transaction& changes, const std::vector<OutputFile>& files, int jobs) {
  std::vector<StagedFile> staged;
  std::vector<const OutputFile*> streams;
  for (const OutputFile& file : files) {
    if (isFolder(file.path) || !file.path.has_filename())
      throwIfFailed(std::make_error_code(std::errc::is_a_directory), file.path);
    if (isStream(file.path)) {
      streams.push_back(&file);
      continue;
    }
    std::error_code error;
    const fs::path target = os::followLinks(file.path, error);
    throwIfFailed(error, file.path);
    changes.makeFolders(folderOf(target));
    staged.push_back({&file, target, changes.hiddenName(target), {}});
  }
  parallelFor(static_cast<int>(staged.size()), jobs, [&](int index) {
    staged[index].checksum = writeContent(*staged[index].file, staged[index].hidden);
  });
  for (const OutputFile* stream : streams) writeContent(*stream, stream->path);
  return staged;
}

void moveIn(Transaction& changes, std::vector<StagedFile> staged) {
  for (; !staged.empty(); staged.pop_back())
    changes.move(staged.back().hidden, staged.back().target, staged.back().file->path);
}

/// The old files whose content would be lost: mapgen did not write it, and is not about to.
std::vector<fs::path> findEditedFiles(const std::vector<StagedFile>& staged,
                                      const std::vector<fs::path>& obsolete,
                                      const FolderChecksums& checksums) {
  std::vector<fs::path> edited;
  const auto check = [&](const fs::path& path, const fs::path& target, const std::optional<Checksum>& fresh) {
    if (!isFile(target)) return;
    const std::optional<Checksum> old = checksumOfFile(target);
    if (!old || (old != fresh && !checksums.wrote(path, old))) edited.push_back(target);
  };
  for (const StagedFile& file : staged) check(file.file->path, file.target, file.checksum);
  for (const fs::path& path : obsolete) check(path, path, std::nullopt);
  return edited;
}

}  // namespace

OutputFile fileOf(fs::path path, std::string_view bytes) {
  return {std::move(path), [bytes](const TextSink& sink) { sink(bytes); }};
}

bool isStream(const fs::path& path) {
  const auto status = os::statusOf(path);
  return status && status->type != os::FileType::regular && status->type != os::FileType::folder;
}

bool isBackup(const fs::path& path) { return path.extension().string().starts_with(kBackupSuffix); }

void writeFiles(const std::vector<OutputFile>& files) {
  Transaction changes;
  const std::vector<StagedFile> staged = stageFiles(changes, files, 1);
  if (staged.size() > 1) {
    for (const StagedFile& file : staged) changes.remove(file.target);
  }
  moveIn(changes, staged);
  changes.commit();
}

std::vector<Backup> replaceFiles(const std::vector<OutputFile>& files, const Replacement& replacement) {
  if (std::ranges::all_of(files, isStream, &OutputFile::path)) {
    writeFiles(files);
    return {};
  }
  const fs::path folder = replacement.folder.empty() ? "." : replacement.folder;
  Transaction theFolder;
  theFolder.makeFolders(folder);
  const os::FolderLock lock(folder);
  const std::vector<fs::path> obsolete =
      replacement.obsolete ? replacement.obsolete() : std::vector<fs::path>();
  FolderChecksums checksums(folder);
  Transaction changes;
  if (replacement.isMapFolder) changes.stageIn(folder / kStagingName);
  const std::vector<StagedFile> staged = stageFiles(changes, files, replacement.jobs);
  const fs::path hiddenChecksums = changes.hiddenName(checksums.path());
  const std::vector<fs::path> edited = replacement.ifEdited == IfEdited::backUp
                                           ? findEditedFiles(staged, obsolete, checksums)
                                           : std::vector<fs::path>();
  for (const StagedFile& file : staged) checksums.set(file.file->path, file.checksum);
  for (const fs::path& path : obsolete) checksums.erase(path);
  writeContent(fileOf(checksums.path(), checksums.text()), hiddenChecksums);

  // All is written, so what follows only renames files.
  std::vector<Backup> backups;
  const auto takeAway = [&](const fs::path& path) {
    if (contains(edited, path)) backups.push_back({path, changes.backUp(path)});
    // A lone file is replaced by the rename of the new one, and so is never absent.
    if (staged.size() + obsolete.size() > 1) changes.remove(path);
  };
  for (const StagedFile& file : staged) takeAway(file.target);
  for (const fs::path& path : obsolete) takeAway(path);
  changes.remove(checksums.path());
  changes.move(hiddenChecksums, checksums.path(), checksums.path());
  moveIn(changes, staged);
  changes.commit();
  for (const fs::path& path : obsolete) {
    fs::path above = path.lexically_relative(folder).parent_path();
    while (!above.empty() && os::removeEmptyFolder(folder / above)) above = above.parent_path();
  }
  return backups;
}

}  // namespace mapgen
