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
  if (hashes.empty()) return false;
  // Looking at a file does not make it an input.
  const os::OpenFile file = os::openToRead(path);
  std::string bytes(std::filesystem::file_size(path), '\0');
  return file && std::fread(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
         hashes.contains(contentHash(bytes));
}

/// Such as /dev/stdout. To replace the file behind it would lose what the shell has appended there.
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

void saveFiles(const std::vector<OutputFile>& files) {
  for (const OutputFile& file : files) refuseReplacingInput(file.path);
  const Uninterrupted guard(files);
  writeFiles(files);
}

void saveFile(const std::filesystem::path& path, std::string_view bytes) {
  if (path == kStandardStream) {
    printBytes(bytes);
  } else {
    saveFiles({fileOf(path, bytes)});
  }
}

}  // namespace mapgen::cli
