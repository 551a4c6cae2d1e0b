#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/arguments/command.hpp"
#include "mapgen/core/json.hpp"

// To check a new type of file: write a Checker in a file of its own, declare it here, and list it in
// kCheckers in check.cpp.
namespace mapgen::cli {

struct CheckedFile {
  std::string path;
  std::string bytes;
  std::optional<Json> json;  ///< none for XML
};

struct Verdict {
  std::string type;                ///< "preset", "map" and so on
  Exit status = Exit::done;        ///< set by the command: ruleBroken if a checker lists errors
  std::vector<std::string> lines;  ///< for people, under the headline
  std::vector<std::string> warnings;
  std::vector<std::string> errors;
  Json details = Json::object();  ///< further members of the --json line
};

/// Gives nothing for a file of another type. Throws InputError for a damaged one of its own type.
using Checker = std::optional<Verdict> (*)(const CheckedFile& file, const Arguments& arguments);

std::optional<Verdict> checkBiomes(const CheckedFile& file, const Arguments& arguments);
std::optional<Verdict> checkMap(const CheckedFile& file, const Arguments& arguments);
std::optional<Verdict> checkTileset(const CheckedFile& file, const Arguments& arguments);

}  // namespace mapgen::cli
