#pragma once

#include <filesystem>
#include <optional>

#include "cli/generate/source.hpp"
#include "io/output_files.hpp"

namespace mapgen::cli {

enum class WriteLevel : std::uint8_t { all, map, json, none };

/// What to do with each seed. Threads share it.
struct Plan {
  Source source;
  int lastStage = 0;
  WriteLevel write = WriteLevel::all;
  std::optional<std::filesystem::path> out;
  PictureOptions picture;
  IfEdited ifEdited = IfEdited::backUp;
  int jobs = 1;
  bool batch = false;
  bool toStdout = false;
  bool json = false;
  bool strict = false;
  bool resume = false;
  bool timings = false;
  bool withStarts = false;

  const Generator& generator() const { return *source.generator; }
  bool reachesMap() const { return lastStage + 1 == static_cast<int>(generator().stages().size()); }
  bool drawsMap() const { return reachesMap() && write <= WriteLevel::map && !toStdout; }
  std::filesystem::path folderFor(const Recipe& recipe) const;
};

/// From --write; all by default. Throws InputError.
WriteLevel readWriteLevel(const Arguments& arguments);

/// Throws InputError for the options that --out - rules out.
void checkStdoutOptions(const Arguments& arguments, WriteLevel write);

/// Refuses options that contradict each other, before any work is done. Throws InputError.
Plan readPlan(const Arguments& arguments);

/// From --seed or the stage file; otherwise a random one, which is announced.
Seed chooseSeed(const Arguments& arguments, const Source& source);

}  // namespace mapgen::cli
