#pragma once

#include <compare>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

/// All that differs between operating systems. posix.cpp and windows.cpp each define it, and CMake picks one.
/// Text is UTF-8 on both.
namespace mapgen::os {

// Files

/// Which file it is, whatever link or spelling of a path leads to it.
struct FileIdentity {
  std::uint64_t device = 0;
  std::uint64_t index = 0;
  auto operator<=>(const FileIdentity&) const = default;
};

enum class FileType : std::uint8_t { regular, folder, characterDevice, other };

struct FileStatus {
  FileIdentity identity;
  FileType type = FileType::other;
  std::int64_t size = 0;
};

/// Nothing if it is not there. Links are followed.
std::optional<FileStatus> statusOf(const std::filesystem::path& path);
std::optional<FileStatus> statusOf(std::FILE* file);

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, FileCloser>;

/// In binary mode. Null, with errno set, on failure.
OpenFile openToRead(const std::filesystem::path& path);
OpenFile openToWrite(const std::filesystem::path& path);

/// The file that a chain of links ends at, or the path itself.
std::filesystem::path followLinks(const std::filesystem::path& path, std::error_code& error);
/// Gives `file` the mode and owner of `model`, as far as the system has them and allows it.
void copyPermissions(const std::filesystem::path& model, std::FILE* file);
/// Removes the path only if it is an empty folder, and returns whether it did.
bool removeEmptyFolder(const std::filesystem::path& path);

/// Makes runs that share a folder take turns. A killed run releases its lock. If the file system has no
/// locks, the run goes ahead without one.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder);
  ~FolderLock();
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

 private:
  std::intptr_t handle_;
};

// The process. Only the command line may call the functions that change or end it.

int processId();
/// The cores that this process may use. A scheduler or a container may grant fewer than the machine has.
int availableCores();
/// The words after the program's name.
std::vector<std::string> commandLine(int argc, char** argv);

/// Tunes the allocator to reuse freed memory and to use huge pages. A run is so short that page faults would
/// otherwise take up to a quarter of it.
void prepareHeap();
/// Gives huge pages to a further thread too, which has a heap of its own.
void prepareThreadHeap();
/// Puts the standard streams in binary mode, and makes a closed pipe fail the write instead of raising a
/// signal.
void prepareStandardStreams();
/// Whether the last write failed because the reader of the pipe had gone.
bool lastWriteLostReader();
/// The width of the terminal at stderr, if there is one that can redraw a line.
std::optional<int> terminalColumns();

/// Calls `handler` on Ctrl-C, SIGTERM and SIGHUP, instead of stopping. It runs as a signal handler, or on
/// Windows in a thread of its own.
void handleStopSignals(void (*handler)(int signal));
/// Ends the program as that signal would have, so that a shell loop around it stops too.
[[noreturn]] void dieOfSignal(int signal);
[[noreturn]] void dieOfLostReader();

}  // namespace mapgen::os
