#include "cli/files/user_files.hpp"

#include <mutex>
#include <set>

#include "cli/terminal/console.hpp"
#include "cli/terminal/signals.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "io/files.hpp"
#include "os/os.hpp"

namespace mapgen::cli {
namespace {

struct Inputs {
  std::mutex mutex;
  std::set<os::FileIdentity> read;
  std::set<std::string> recordedHashes;
};

Inputs& knownInputs() {
  static Inputs inputs;
  return inputs;
}

void noteRead(std::FILE* file) {
  const auto status = os::statusOf(file);
  if (!status) return;
  const std::scoped_lock lock(knownInputs().mutex);
  knownInputs().read.insert(status->identity);
}

bool hasRecordedContent(const std::filesystem::path& path, const std::set<std::string>& hashes) {
  return !hashes.empty() && hashes.contains(contentHash(peekAtFile(path)));
}

/// Whether the path is a name such as /dev/stdout. Replacing the file behind it would lose what the shell has
/// appended there.
bool isNameOfStdout(const std::filesystem::path& path) {
  if (path.has_extension()) return false;
  const auto named = os::statusOf(path);
  const auto output = os::statusOf(stdout);
  return named && output && named->type != os::FileType::characterDevice &&
         named->identity == output->identity;
}

}  // namespace

void startNotingInputs() { watchReads(noteRead); }

void stopNotingInputs() { watchReads(nullptr); }

void noteRecordedInputs(const Recipe& recipe) {
  const std::scoped_lock lock(knownInputs().mutex);
  for (const FileRecord& record : recipe.files) knownInputs().recordedHashes.insert(record.hash);
}

bool isInput(const std::filesystem::path& path) {
  const auto status = os::statusOf(path);
  if (!status || status->type != os::FileType::regular) return false;
  Inputs& inputs = knownInputs();
  const std::scoped_lock lock(inputs.mutex);
  return inputs.read.contains(status->identity) ||
         (status->size <= limits::kSettingsFileBytes && hasRecordedContent(path, inputs.recordedHashes));
}

void refuseReplacingInput(const std::filesystem::path& path) {
  if (isInput(path)) {
    refuse(
        "--out: that would overwrite the input {}, which this command reads or the map's recipe records; "
        "write to another place",
        inQuotes(path.string()));
  }
}

std::string readOperand(const std::string& path) {
  return path == kStandardStream ? readToEnd(stdin, nameOfOperand(path), limits::kMapFileBytes)
                                 : readFile(pathOf(path), limits::kMapFileBytes);
}

std::string mapPathOf(const std::string& operand) {
  const std::filesystem::path inside = pathOf(operand) / "map.json";
  std::error_code ignored;
  return operand != kStandardStream && std::filesystem::exists(inside, ignored) ? inside.string() : operand;
}

std::optional<std::string> readInputLine(std::size_t limit) {
  std::string line;
  while (line.size() <= limit) {
    const int byte = std::getchar();
    if (byte == EOF && line.empty()) return std::nullopt;
    if (byte == EOF || byte == '\n') break;
    line += static_cast<char>(byte);
  }
  return line;
}

std::string nameOfOperand(const std::string& path) { return path == kStandardStream ? "stdin" : path; }

std::filesystem::path readOutFile(const Arguments& arguments, std::string_view example) {
  std::optional<std::string> out = arguments.text("out");
  if (!out) refuse("--out is missing; name the file to write, such as --out {}", example);
  if (isNameOfStdout(pathOf(*out))) out = kStandardStream;
  if (out == kStandardStream && arguments.has("json"))
    refuse("--json cannot go with --out -, which prints the file and nothing else; leave one out");
  return pathOf(*out);
}

std::string extensionOf(const std::filesystem::path& path) { return lowerCase(path.extension().string()); }

Option forceOption() { return {"force", "", "Replace edited files without keeping a backup of them."}; }

IfEdited readIfEdited(const Arguments& arguments) {
  return arguments.has("force") ? IfEdited::replace : IfEdited::backUp;
}

void saveEditableFiles(const std::vector<OutputFile>& files, const Replacement& replacement) {
  for (const OutputFile& file : files) refuseReplacingInput(file.path);
  const Uninterrupted guard(files);
  for (const Backup& backup : replaceFiles(files, replacement)) {
    printNote(formatted("mapgen: note: {} was edited or came from elsewhere, so it is kept as {}",
                        backup.original.string(), backup.copy.string()));
  }
}

void saveFile(const std::filesystem::path& path, std::string_view bytes, const Arguments& arguments) {
  if (path == kStandardStream) return printBytes(bytes);
  const std::vector<OutputFile> files{fileOf(path, bytes)};
  if (std::error_code ignored; std::filesystem::exists(path.parent_path() / "map.json", ignored))
    return saveEditableFiles(files, {path.parent_path(), nullptr, readIfEdited(arguments)});
  refuseReplacingInput(path);
  const Uninterrupted guard(files);
  writeFiles(files);
}

}  // namespace mapgen::cli
