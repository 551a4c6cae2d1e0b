#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "cli/arguments/command.hpp"
#include "io/output_files.hpp"
#include "mapgen/map/recipe.hpp"

// The files that a command names. "-" is stdin or stdout, and no input is ever replaced.
namespace mapgen::cli {

inline constexpr std::string_view kStandardStream = "-";

/// From now on, every file that is read counts as an input.
void startNotingInputs();
void stopNotingInputs();
/// From now on, any file with the content of one of this recipe's outside files counts as an input too.
void noteRecordedInputs(const Recipe& recipe);
bool isInput(const std::filesystem::path& path);
/// Throws InputError if the path is an input.
void refuseReplacingInput(const std::filesystem::path& path);

/// Reads a file up to the size limit of a map, or stdin for "-". Throws InputError.
std::string readOperand(const std::string& path);
/// A map's folder stands for the map.json in it.
std::string mapPathOf(const std::string& operand);
/// The next line of stdin, or nothing at its end. Reading stops one byte past `limit`, so that the caller can
/// tell.
std::optional<std::string> readInputLine(std::size_t limit);
/// The operand's name in messages: its path, or "stdin".
std::string nameOfOperand(const std::string& path);

/// The value of --out, which must be given. Throws InputError for "-" with --json.
std::filesystem::path readOutFile(const Arguments& arguments, std::string_view example);
/// In lower case, with its dot.
std::string extensionOf(const std::filesystem::path& path);

Option forceOption();
IfEdited readIfEdited(const Arguments& arguments);

/// Writes all of the files or none, even on Ctrl-C, and tells the user of each backup that it makes. Throws
/// InputError if a file is an input, and OutputError.
void saveEditableFiles(const std::vector<OutputFile>& files, const Replacement& replacement);
/// Writes one picture, or prints it. An edited file is backed up only in a map's folder.
void saveFile(const std::filesystem::path& path, std::string_view bytes, const Arguments& arguments);

}  // namespace mapgen::cli
