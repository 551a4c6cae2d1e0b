#pragma once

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

/// The same for one map's folder, where `obsolete` names what may go with the old files. Runs that share the
/// folder take turns, and each clears what a kill has left.
void replaceFolderContent(const std::filesystem::path& folder, const std::vector<OutputFile>& files,
                          const std::function<std::vector<std::filesystem::path>()>& obsolete, int jobs);

}  // namespace mapgen
