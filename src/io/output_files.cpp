#include "io/output_files.hpp"

#include <atomic>
#include <cerrno>

#include "core/format.hpp"
#include "core/parallel.hpp"
#include "os/os.hpp"

namespace mapgen {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kStagingName = ".mapgen-unfinished";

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
void writeContent(const OutputFile& file, const fs::path& path) {
  os::OpenFile stream = os::openToWrite(path);
  throwUnless(stream != nullptr, file.path);
  if (path != file.path) os::copyPermissions(file.path, stream.get());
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
    std::error_code error;
    const fs::path target = os::followLinks(file.path, error);
    throwIfFailed(error, file.path);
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

}  // namespace

OutputFile fileOf(fs::path path, std::string_view bytes) {
  return {std::move(path), [bytes](const TextSink& sink) { sink(bytes); }};
}

bool isStream(const fs::path& path) {
  const auto status = os::statusOf(path);
  return status && status->type != os::FileType::regular && status->type != os::FileType::folder;
}

void writeFiles(const std::vector<OutputFile>& files) {
  Transaction changes;
  replaceFiles(changes, files, {}, 1);
}

void replaceFolderContent(const fs::path& folder, const std::vector<OutputFile>& files,
                          const std::function<std::vector<fs::path>()>& obsolete, int jobs) {
  Transaction theFolder;
  theFolder.makeFolders(folder);
  const os::FolderLock lock(folder);
  const std::vector<fs::path> oldFiles = obsolete();
  Transaction changes;
  changes.stageIn(folder / kStagingName);
  replaceFiles(changes, files, oldFiles, jobs);
  for (const fs::path& path : oldFiles) {
    fs::path above = path.lexically_relative(folder).parent_path();
    while (!above.empty() && os::removeEmptyFolder(folder / above)) above = above.parent_path();
  }
}

}  // namespace mapgen
