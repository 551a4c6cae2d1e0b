#include "io/files.hpp"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>

#include "core/format.hpp"

namespace mapgen {
namespace {

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, FileCloser>;

std::string lastSystemError() { return std::generic_category().message(errno); }

}  // namespace

std::string readFile(const std::filesystem::path& path, std::int64_t limit) {
  const OpenFile file(std::fopen(path.c_str(), "rb"));
  if (!file) refuse("{}: cannot be read: {}; check the path", path.string(), lastSystemError());
  const auto refuseOver = [&](std::uintmax_t size) {
    if (size > static_cast<std::uintmax_t>(limit))
      refuse("{}: larger than {} MiB, which is the limit", path.string(), limit >> 20);
  };
  std::string bytes;
  std::error_code noSize;
  if (const std::uintmax_t size = std::filesystem::file_size(path, noSize); !noSize) {
    refuseOver(size);
    bytes.reserve(size);
  }
  std::array<char, 1 << 16> piece{};
  while (const std::size_t count = std::fread(piece.data(), 1, piece.size(), file.get())) {
    bytes.append(piece.data(), count);
    refuseOver(bytes.size());
  }
  if (std::ferror(file.get()) != 0)
    refuse("{}: cannot be read: {}; give a file", path.string(), lastSystemError());
  return bytes;
}

Json readJsonFile(const std::filesystem::path& path, std::int64_t limit) {
  return parseJson(readFile(path, limit), path.string());
}

void writeFile(const std::filesystem::path& path, std::string_view bytes) {
  writeFile(path, [bytes](const TextSink& sink) { sink(bytes); });
}

void writeFile(const std::filesystem::path& path, const std::function<void(const TextSink&)>& produce) {
  const auto failure = [&](const std::string& cause) {
    return OutputError(formatted("{}: cannot be written: {}", path.string(), cause));
  };
  std::error_code error;
  if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path(), error);
  if (error) throw failure(error.message());
  const std::filesystem::path temporary =
      path.parent_path() / formatted(".{}.{}.tmp", path.filename().string(), getpid());
  OpenFile file(std::fopen(temporary.c_str(), "wb"));
  if (!file) throw failure(lastSystemError());
  try {
    produce([&](std::string_view piece) {
      if (!piece.empty() && std::fwrite(piece.data(), piece.size(), 1, file.get()) != 1)
        throw failure(lastSystemError());
    });
    if (std::fclose(file.release()) != 0) throw failure(lastSystemError());
    std::filesystem::rename(temporary, path, error);
    if (error) throw failure(error.message());
  } catch (...) {
    std::filesystem::remove(temporary, error);
    throw;
  }
}

}  // namespace mapgen
