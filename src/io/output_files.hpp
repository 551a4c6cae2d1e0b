#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string_view>
#include <vector>

#include "mapgen/core/json.hpp"

namespace mapgen {

struct OutputFile {
  std::filesystem::path path;
  std::function<void(const TextSink&)> produce;
};

/// It borrows the bytes.
OutputFile fileOf(std::filesystem::path path, std::string_view bytes);

/// A FIFO or a device: what is written to it cannot be taken back, and may have to wait for a reader.
bool isStream(const std::filesystem::path& path);

/// Writes all of the files or none, with the folders above them. Throws OutputError.
///
/// Each is written under a hidden name first. Then the old files go, and the new ones move in,
/// `files.front()` last: where that file is present, the others are too. A link is followed, a replaced
/// file keeps its mode and owner, and a stream is written to as it is.
void writeFiles(const std::vector<OutputFile>& files);

/// What becomes of an old file that is not mapgen's own unchanged output.
enum class IfEdited : std::uint8_t { backUp, replace };

struct Backup {
  std::filesystem::path original;
  std::filesystem::path copy;
};

/// Whether it is named as our backups are: NAME.backup-1, NAME.backup-2 and so on.
bool isBackup(const std::filesystem::path& path);

/// How files that people may edit take the place of earlier ones.
struct Replacement {
  std::filesystem::path folder;  ///< holds the files, and their checksums
  /// Lists the old files to remove although no new file has their name. It may be empty, and is called once
  /// the folder is locked.
  std::function<std::vector<std::filesystem::path>()> obsolete;
  IfEdited ifEdited = IfEdited::backUp;
  /// A map's own folder gets a hidden subfolder for unfinished files, which the next run clears after a kill.
  bool isMapFolder = false;
  int jobs = 1;
};

/// As writeFiles, but old files that were edited or are not ours are renamed to backups, which it returns.
/// Runs that share the folder take turns.
std::vector<Backup> replaceFiles(const std::vector<OutputFile>& files, const Replacement& replacement);

}  // namespace mapgen
