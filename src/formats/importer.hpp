#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mapgen/map/map.hpp"
#include "mapgen/preset/file_source.hpp"

// To add a format: write its two functions in a file of its own, and give it a row in import_registry.cpp.
namespace mapgen {

/// A map of another program is refused beyond this, packed or unpacked.
inline constexpr std::int64_t kImportBytes = 256LL << 20;

struct ImportOptions {
  /// A built-in preset or a file, in place of the format's own.
  std::optional<std::string> preset;
  /// Settings in the form that --set takes.
  std::vector<std::string> settings;
  /// Merged into the format's built-in mapping.
  std::optional<Json> mapping;
  /// The team of each start, from 0, in place of the file's.
  std::vector<int> teams;
};

struct ImportJob {
  const InputFile& file;  ///< unpacked
  const ImportOptions& options;
  std::string_view ownPreset;  ///< the format's
  FileSource& files;

  /// Loads the user's preset, or else `own`, or else the format's, and applies the user's settings. Refuses a
  /// preset of another kind.
  Json preset(Kind kind, std::string_view own = {}) const;
};

struct Imported {
  Map map;                         ///< judged
  std::vector<std::string> notes;  ///< what was estimated, left out or not understood
  std::string_view format;
  bool knowsAllNames = true;  ///< the mapping and the preset have every name that the file uses
};

struct Importer {
  std::string_view format;
  /// Whether unpacked content is of this format, even if damaged.
  bool (*recognises)(std::string_view bytes);
  std::string_view preset;
  /// Throws InputError, naming `job.file.location`.
  Imported (*read)(const ImportJob& job);
};

/// Tells the format from the content. The map's "imported" member records the source and the notes. Throws
/// InputError.
Imported importMap(InputFile file, const ImportOptions& options, FileSource& files);

}  // namespace mapgen
