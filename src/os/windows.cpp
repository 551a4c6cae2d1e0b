#define WIN32_LEAN_AND_MEAN
#include <fcntl.h>
#include <io.h>
#include <windows.h>
// This one needs windows.h first.
#include <shellapi.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <thread>

#include "os/os.hpp"

namespace mapgen::os {
namespace {

namespace fs = std::filesystem;

/// What a POSIX shell reports for SIGPIPE.
constexpr UINT kLostReaderStatus = 141;

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using OpenHandle = std::unique_ptr<void, HandleCloser>;

/// A file or a folder, opened only to ask about it.
OpenHandle openToAsk(const fs::path& path) {
  HANDLE handle = CreateFileW(path.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
  return OpenHandle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

std::uint64_t joinHalves(DWORD high, DWORD low) { return std::uint64_t{high} << 32 | low; }

std::optional<FileStatus> statusOfHandle(HANDLE handle) {
  const DWORD type = GetFileType(handle);
  if (type == FILE_TYPE_CHAR) return FileStatus{.type = FileType::characterDevice};
  if (type == FILE_TYPE_PIPE) return FileStatus{.type = FileType::other};
  BY_HANDLE_FILE_INFORMATION facts{};
  if (GetFileInformationByHandle(handle, &facts) == 0) return std::nullopt;
  return FileStatus{
      {facts.dwVolumeSerialNumber, joinHalves(facts.nFileIndexHigh, facts.nFileIndexLow)},
      (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileType::folder : FileType::regular,
      static_cast<std::int64_t>(joinHalves(facts.nFileSizeHigh, facts.nFileSizeLow))};
}

std::string asUtf8(const wchar_t* text) {
  std::string bytes(WideCharToMultiByte(CP_UTF8, 0, text, -1, nullptr, 0, nullptr, nullptr), '\0');
  WideCharToMultiByte(CP_UTF8, 0, text, -1, bytes.data(), static_cast<int>(bytes.size()), nullptr, nullptr);
  bytes.pop_back();
  return bytes;
}

/// The console outlives the program, so its settings are restored at the end.
UINT formerCodePage = 0;
std::optional<DWORD> formerConsoleMode;

void restoreConsole() {
  if (formerCodePage != 0) SetConsoleOutputCP(formerCodePage);
  if (formerConsoleMode) SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), *formerConsoleMode);
}

[[noreturn]] void endAtOnce(UINT status) {
  restoreConsole();
  TerminateProcess(GetCurrentProcess(), status);
  std::abort();
}

std::atomic<void (*)(int)> stopHandler = nullptr;

BOOL WINAPI onConsoleEvent(DWORD event) {
  stopHandler.load()(static_cast<int>(event) + 1);  // A signal is never 0.
  // When the console closes, Windows ends the program as soon as this returns.
  Sleep(INFINITE);
  return TRUE;
}

}  // namespace

std::optional<FileStatus> statusOf(const fs::path& path) {
  const OpenHandle handle = openToAsk(path);
  return handle ? statusOfHandle(handle.get()) : std::nullopt;
}

std::optional<FileStatus> statusOf(std::FILE* file) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the C library hands handles over as integers.
  return statusOfHandle(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(file))));
}

OpenFile openToRead(const fs::path& path) { return OpenFile(_wfopen(path.c_str(), L"rb")); }
OpenFile openToWrite(const fs::path& path) { return OpenFile(_wfopen(path.c_str(), L"wb")); }

fs::path followLinks(const fs::path& path, std::error_code& /*error*/) {
  constexpr DWORD kLongestPath = 32768;
  const DWORD attributes = GetFileAttributesW(path.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0) return path;
  const OpenHandle handle = openToAsk(path);
  std::wstring end(kLongestPath, L'\0');
  end.resize(handle ? GetFinalPathNameByHandleW(handle.get(), end.data(), kLongestPath, 0) : 0);
  // std::filesystem cannot take apart a name that starts with the prefix for long paths.
  if (end.starts_with(LR"(\\?\UNC\)")) return LR"(\)" + end.substr(7);
  return end.starts_with(LR"(\\?\)") ? fs::path(end.substr(4)) : path;
}

/// A new file takes its folder's access list.
void copyPermissions(const fs::path& /*model*/, std::FILE* /*file*/) {}

bool removeEmptyFolder(const fs::path& path) {
  return (GetFileAttributesW(path.c_str()) & FILE_ATTRIBUTE_REPARSE_POINT) == 0 &&
         RemoveDirectoryW(path.c_str()) != 0;
}

/// A folder cannot be locked, so a mutex is named after it.
FolderLock::FolderLock(const fs::path& folder) : handle_(0) {
  const std::optional<FileStatus> status = statusOf(folder);
  if (!status) return;
  const std::string name =
      "mapgen-" + std::to_string(status->identity.device) + "-" + std::to_string(status->identity.index);
  HANDLE mutex = CreateMutexA(nullptr, FALSE, name.c_str());
  if (mutex != nullptr) WaitForSingleObject(mutex, INFINITE);
  handle_ = reinterpret_cast<std::intptr_t>(mutex);
}

FolderLock::~FolderLock() {
  const OpenHandle mutex(reinterpret_cast<HANDLE>(handle_));  // NOLINT(performance-no-int-to-ptr)
  if (mutex) ReleaseMutex(mutex.get());
}

int processId() { return static_cast<int>(GetCurrentProcessId()); }

int availableCores() { return std::max(1, static_cast<int>(std::thread::hardware_concurrency())); }

/// argv is in the system's code page, which cannot spell every name.
std::vector<std::string> commandLine(int /*argc*/, char** /*argv*/) {
  int count = 0;
  wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> words;
  for (int index = 1; index < count; ++index) words.push_back(asUtf8(wide[index]));
  LocalFree(static_cast<HLOCAL>(wide));
  return words;
}

void prepareHeap() {}
void prepareThreadHeap() {}

void prepareStandardStreams() {
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  formerCodePage = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
  if (DWORD mode = 0; GetConsoleMode(console, &mode) != 0 &&
                      SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0)
    formerConsoleMode = mode;
  std::atexit(restoreConsole);
}

bool lastWriteLostReader() {
  return errno == EPIPE ||
         (errno == EINVAL && GetFileType(GetStdHandle(STD_OUTPUT_HANDLE)) == FILE_TYPE_PIPE);
}

std::optional<int> terminalColumns() {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (!formerConsoleMode || GetConsoleScreenBufferInfo(GetStdHandle(STD_ERROR_HANDLE), &screen) == 0)
    return std::nullopt;
  return screen.srWindow.Right - screen.srWindow.Left + 1;
}

void handleStopSignals(void (*handler)(int signal)) {
  stopHandler = handler;
  SetConsoleCtrlHandler(onConsoleEvent, TRUE);
}

void dieOfSignal(int /*signal*/) { endAtOnce(STATUS_CONTROL_C_EXIT); }
void dieOfLostReader() { endAtOnce(kLostReaderStatus); }

}  // namespace mapgen::os
