#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace mapgen {

/// The length and CRC-32 of a file: enough to notice an edit, and quick on gigabytes.
struct Checksum {
  std::uint64_t length = 0;
  std::uint32_t crc = 0;

  void add(std::string_view bytes);
  bool operator==(const Checksum&) const = default;
};

/// Nothing unless it is a regular file that can be read.
std::optional<Checksum> checksumOfFile(const std::filesystem::path& path);

/// The checksums of the files that mapgen has written under one folder, kept in a hidden file there.
/// If that file is missing or damaged, no file counts as ours, so nothing is lost.
class FolderChecksums {
 public:
  explicit FolderChecksums(std::filesystem::path folder);

  /// Whether mapgen wrote `file` with this content.
  bool wrote(const std::filesystem::path& file, const std::optional<Checksum>& content) const;
  void set(const std::filesystem::path& file, Checksum content);
  void erase(const std::filesystem::path& file);

  std::filesystem::path path() const { return folder_ / ".mapgen_checksums"; }
  std::string text() const;

 private:
  std::string nameOf(const std::filesystem::path& file) const;

  std::filesystem::path folder_;
  std::map<std::string, Checksum> files_;
};

}  // namespace mapgen
