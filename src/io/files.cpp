#include "io/files.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>

#include "core/format.hpp"
#include "core/text.hpp"
#include "os/os.hpp"

namespace mapgen {
namespace {

std::atomic<void (*)(std::FILE*)> readWatcher = nullptr;

std::string lastSystemError() { return std::generic_category().message(errno); }

}  // namespace

void watchReads(void (*watcher)(std::FILE* file)) { readWatcher = watcher; }

std::string readToEnd(std::FILE* file, const std::string& name, std::int64_t limit) {
  if (const auto watcher = readWatcher.load()) watcher(file);
  const auto refuseOver = [&](std::int64_t size) {
    if (size > limit) refuse("{}: larger than {} MiB, which is the limit", name, limit >> 20);
  };
  std::string bytes;
  if (const auto status = os::statusOf(file); status && status->type == os::FileType::regular) {
    refuseOver(status->size);
    bytes.reserve(status->size);
  }
  std::array<char, 1 << 16> piece{};
  while (const std::size_t count = std::fread(piece.data(), 1, piece.size(), file)) {
    bytes.append(piece.data(), count);
    refuseOver(std::ssize(bytes));
  }
  if (std::ferror(file) != 0) refuse("{}: cannot be read: {}; give a file", name, lastSystemError());
  return bytes;
}

std::string readFile(const std::filesystem::path& path, std::int64_t limit) {
  const os::OpenFile file = os::openToRead(path);
  if (!file) refuse("{}: cannot be read: {}; check the path", path.string(), lastSystemError());
  return readToEnd(file.get(), path.string(), limit);
}

bool peekAtFile(const std::filesystem::path& path, const TextSink& sink) {
  const os::OpenFile file = isFile(path) ? os::openToRead(path) : nullptr;
  if (!file) return false;
  std::array<char, 1 << 16> piece{};
  while (const std::size_t count = std::fread(piece.data(), 1, piece.size(), file.get()))
    sink({piece.data(), count});
  return std::ferror(file.get()) == 0;
}

std::string peekAtFile(const std::filesystem::path& path) {
  std::string bytes;
  return peekAtFile(path, [&](std::string_view piece) { bytes += piece; }) ? bytes : "";
}

Json readJsonFile(const std::filesystem::path& path, std::int64_t limit) {
  return parseJson(readFile(path, limit), path.string());
}

bool isFile(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored);
}

bool isFolder(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::is_directory(path, ignored);
}

std::vector<std::filesystem::path> sortedEntries(const std::filesystem::path& folder,
                                                 std::error_code& error) {
  const std::filesystem::directory_iterator entries(folder, error);
  std::vector<std::filesystem::path> paths(begin(entries), end(entries));
  std::ranges::sort(paths);
  return paths;
}

std::vector<std::filesystem::path> sortedEntries(const std::filesystem::path& folder) {
  std::error_code ignored;
  return sortedEntries(folder, ignored);
}

bool hasJsonExtension(const std::filesystem::path& path) {
  return lowerCase(path.extension().string()) == ".json";
}

std::string storableName(const std::string& name) {
  return validUtf8Length(name) == name.size() ? name : safeFileName(name);
}

}  // namespace mapgen
