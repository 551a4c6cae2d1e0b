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
/// Never a file, a link or a folder that holds anything.
bool removeEmptyFolder(const std::filesystem::path& path);

/// Makes runs that share a folder take turns, and ends with a killed one. Where locks fail, it goes without.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder);
  ~FolderLock();
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

 private:
  std::intptr_t handle_;
};

// The process. Only the command line may call what changes or ends it.

int processId();
/// A cluster's scheduler or a container may grant only some of the machine's.
int availableCores();
/// The words after the program's name.
std::vector<std::string> commandLine(int argc, char** argv);

/// Lets the allocator reuse what is freed, and take large pages, where it can. A run is so short that first
/// touches of small pages would take up to a quarter of it.
void prepareHeap();
/// Makes the standard streams carry exact bytes, and their failures errors of the write that met them.
void prepareStandardStreams();
/// Whether the write that has just failed had lost its reader.
bool lastWriteLostReader();
/// The width of the terminal at stderr, if there is one that can redraw a line.
std::optional<int> terminalColumns();

/// Calls `handler` on Ctrl-C and its kin, in place of stopping. It runs as a signal handler, or on a thread
/// of its own.
void handleStopSignals(void (*handler)(int signal));
/// Ends the program as that signal would have, so that a shell loop around it stops too.
[[noreturn]] void dieOfSignal(int signal);
[[noreturn]] void dieOfLostReader();

}  // namespace mapgen::os
