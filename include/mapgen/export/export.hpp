#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mapgen/map/map.hpp"
#include "mapgen/preset/file_source.hpp"

namespace mapgen {

struct ExportOptions {
  /// The main file's name, with no folder. Its companions are named after it.
  std::string fileName;
  /// Laid over the format's own mapping.
  std::optional<Json> mapping;
  /// Of a heightmap, in pixels; 0 for the default.
  int width = 0;
  /// A heightmap as high as it is wide.
  bool square = false;
  /// Where the files will be written, against which the paths inside them are resolved.
  std::filesystem::path folder;
  /// Writes a game's file from the tiles as they are, without judging it or evening it out.
  bool asIs = false;
  /// A built-in preset or a file with the tables of a modified game, to judge by in place of the game's own.
  std::optional<std::string> preset;
};

struct ExportedFile {
  std::string name;
  std::string bytes;
};

/// What the host of a game must do for everyone to get the place that was judged.
struct HostInstructions {
  std::string folder;              ///< where the files go, as a sentence; empty if the format is no game
  std::vector<std::string> lobby;  ///< what to choose when setting up the game, one sentence each
};

/// A game's file, read back and judged by that game's tables.
struct GameVerdict {
  std::string preset;                ///< the one that has those tables
  Report report;                     ///< of the file as it is written
  std::vector<std::string> changes;  ///< each start, tile and site that changed to even it out
};

struct Export {
  std::vector<ExportedFile> files;  ///< the main one first; they belong in one folder
  std::vector<std::string> notes;   ///< what the format could not hold, and each fall-back taken
  Json facts = Json::object();      ///< what a reader needs to know, such as a heightmap's sea level
  HostInstructions instructions;
  std::optional<GameVerdict> verdict;  ///< none if the file was not judged
  /// Why the game will not get a fair map. The files are complete all the same.
  std::vector<std::string> errors;
};

std::vector<std::string_view> exportFormats();

/// A format's own mapping, as a start for another. Throws InputError if it takes none.
Json defaultMapping(std::string_view format);

/// A game's file is judged by that game's tables, and evened out if they make it less fair than `map.report`
/// says it is. Writes nothing to disk. `files` supplies the art of an imported tileset. Throws InputError.
Export exportMap(const Map& map, std::string_view format, const ExportOptions& options, FileSource& files);

}  // namespace mapgen
