#include "io/checksums.hpp"

#include <libdeflate.h>

#include <utility>
#include <vector>

#include "core/format.hpp"
#include "core/text.hpp"
#include "io/files.hpp"

namespace mapgen {

void Checksum::add(std::string_view bytes) {
  if (bytes.empty()) return;
  length += bytes.size();
  crc = libdeflate_crc32(crc, bytes.data(), bytes.size());
}

std::optional<Checksum> checksumOfFile(const std::filesystem::path& path) {
  Checksum checksum;
  if (!peekAtFile(path, [&](std::string_view piece) { checksum.add(piece); })) return std::nullopt;
  return checksum;
}

FolderChecksums::FolderChecksums(std::filesystem::path folder) : folder_(std::move(folder)) {
  const std::string lines = peekAtFile(path());
  for (const std::string_view line : split(lines, '\n')) {
    const std::vector<std::string_view> fields = split(trimmed(line), '\t');
    if (fields.size() != 3) continue;
    const auto crc = parseInteger<std::uint32_t>(fields[0]);
    const auto length = parseInteger<std::uint64_t>(fields[1]);
    if (crc && length) files_[std::string(fields[2])] = {*length, *crc};
  }
}

bool FolderChecksums::wrote(const std::filesystem::path& file, const std::optional<Checksum>& content) const {
  const auto found = files_.find(nameOf(file));
  return found != files_.end() && content == found->second;
}

void FolderChecksums::set(const std::filesystem::path& file, Checksum content) {
  files_[nameOf(file)] = content;
}

void FolderChecksums::erase(const std::filesystem::path& file) { files_.erase(nameOf(file)); }

std::string FolderChecksums::text() const {
  std::string lines =
      "# The CRC-32 and length of each file that mapgen wrote here, to tell if it was edited.\n";
  for (const auto& [name, content] : files_)
    appendFormatted(lines, "{}\t{}\t{}\n", content.crc, content.length, name);
  return lines;
}

std::string FolderChecksums::nameOf(const std::filesystem::path& file) const {
  return file.lexically_normal().lexically_relative(folder_.lexically_normal()).generic_string();
}

}  // namespace mapgen
