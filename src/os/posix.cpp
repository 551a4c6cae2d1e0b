#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <thread>
#include <tuple>

#include "os/os.hpp"

namespace mapgen::os {
namespace {

namespace fs = std::filesystem;

FileStatus described(const struct stat& status) {
  const FileType type = S_ISREG(status.st_mode)   ? FileType::regular
                        : S_ISDIR(status.st_mode) ? FileType::folder
                        : S_ISCHR(status.st_mode) ? FileType::characterDevice
                                                  : FileType::other;
  return {{static_cast<std::uint64_t>(status.st_dev), status.st_ino}, type, status.st_size};
}

/// This reserves addresses only. A page takes no memory until it is used.
void useHugePages([[maybe_unused]] std::size_t bytes) {
#ifdef __GLIBC__
  constexpr std::size_t kHugePageBytes = std::size_t{2} << 20;
  void* const heap = std::aligned_alloc(kHugePageBytes, bytes);
  if (heap != nullptr) madvise(heap, bytes, MADV_HUGEPAGE);
  std::free(heap);
#endif
}

}  // namespace

std::optional<FileStatus> statusOf(const fs::path& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 ? std::optional(described(status)) : std::nullopt;
}

std::optional<FileStatus> statusOf(std::FILE* file) {
  struct stat status{};
  return fstat(fileno(file), &status) == 0 ? std::optional(described(status)) : std::nullopt;
}

OpenFile openToRead(const fs::path& path) { return OpenFile(std::fopen(path.c_str(), "rb")); }
OpenFile openToWrite(const fs::path& path) { return OpenFile(std::fopen(path.c_str(), "wb")); }

fs::path followLinks(const fs::path& path, std::error_code& error) {
  constexpr int kLongestChain = 40;
  fs::path end = path;
  std::error_code ignored;
  for (int links = 0; !error && fs::is_symlink(end, ignored); ++links) {
    end = end.parent_path() / fs::read_symlink(end, error);
    if (links == kLongestChain) error = std::make_error_code(std::errc::too_many_symbolic_link_levels);
  }
  return end;
}

void copyPermissions(const fs::path& model, std::FILE* file) {
  constexpr mode_t kModeBits = 07777;
  struct stat status{};
  if (stat(model.c_str(), &status) != 0) return;
  // Only root may give a file away, and some file systems have no modes.
  std::ignore = fchown(fileno(file), status.st_uid, status.st_gid);
  std::ignore = fchmod(fileno(file), status.st_mode & kModeBits);
}

bool removeEmptyFolder(const fs::path& path) { return rmdir(path.c_str()) == 0; }

FolderLock::FolderLock(const fs::path& folder) : handle_(open(folder.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (handle_ >= 0) flock(static_cast<int>(handle_), LOCK_EX);
}

FolderLock::~FolderLock() {
  if (handle_ >= 0) close(static_cast<int>(handle_));
}

int processId() { return getpid(); }

int availableCores() {
#ifdef __linux__
  cpu_set_t granted;
  if (sched_getaffinity(0, sizeof granted, &granted) == 0) return CPU_COUNT(&granted);
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

std::vector<std::string> commandLine(int argc, char** argv) { return {argv + 1, argv + argc}; }

void prepareHeap() {
#ifdef __GLIBC__
  constexpr std::size_t kHeapBytes = std::size_t{256} << 20;
  if (mallopt(M_MMAP_MAX, 0) != 0 && mallopt(M_TRIM_THRESHOLD, 2 * kHeapBytes) != 0) useHugePages(kHeapBytes);
#endif
}

void prepareThreadHeap() { useHugePages(std::size_t{32} << 20); }

void prepareStandardStreams() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

bool lastWriteLostReader() { return errno == EPIPE; }

std::optional<int> terminalColumns() {
  constexpr int kUsualColumns = 80;
  if (isatty(STDERR_FILENO) == 0) return std::nullopt;
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : kUsualColumns;
}

void handleStopSignals(void (*handler)(int signal)) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;  // as under nohup
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART;
    sigaction(signal, &action, nullptr);
  }
}

void dieOfSignal(int signal) {
  std::signal(signal, SIG_DFL);
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, signal);
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  std::raise(signal);
  _exit(128 + signal);
}

void dieOfLostReader() { dieOfSignal(SIGPIPE); }

}  // namespace mapgen::os
