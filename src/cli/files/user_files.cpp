#include "cli/files/user_files.hpp"

#include <sys/stat.h>

#include <mutex>
#include <set>

#include "cli/terminal/console.hpp"
#include "cli/terminal/signals.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "io/files.hpp"

namespace mapgen::cli {
namespace {

/// Files are told apart by device and inode, which no link or spelling of a path disguises.
struct Inputs {
  std::mutex mutex;
  std::set<std::pair<dev_t, ino_t>> read;
  std::set<std::string> recordedHashes;
};

Inputs& knownInputs() {
  static Inputs inputs;
  return inputs;
}

void noteRead(std::FILE* file) {
  struct stat status{};
  if (fstat(fileno(file), &status) != 0) return;
  const std::scoped_lock lock(knownInputs().mutex);
  knownInputs().read.emplace(status.st_dev, status.st_ino);
}

bool hasRecordedContent(const std::filesystem::path& path, const std::set<std::string>& hashes) {
  if (hashes.empty()) return false;
  // Looking at a file does not make it an input.
  const OpenFile file(std::fopen(path.c_str(), "rb"));
  std::string bytes(std::filesystem::file_size(path), '\0');
  return file && std::fread(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
         hashes.contains(contentHash(bytes));
}

/// Such as /dev/stdout. To replace the file behind it would lose what the shell has appended there.
bool isNameOfStdout(const std::filesystem::path& path) {
  struct stat named{};
  struct stat output{};
  return !path.has_extension() && stat(path.c_str(), &named) == 0 && fstat(fileno(stdout), &output) == 0 &&
         !S_ISCHR(named.st_mode) && named.st_dev == output.st_dev && named.st_ino == output.st_ino;
}

}  // namespace

void startNotingInputs() { watchReads(noteRead); }

void stopNotingInputs() { watchReads(nullptr); }

void noteRecordedInputs(const Recipe& recipe) {
  const std::scoped_lock lock(knownInputs().mutex);
  for (const FileRecord& record : recipe.files) knownInputs().recordedHashes.insert(record.hash);
}

bool isInput(const std::filesystem::path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return false;
  Inputs& inputs = knownInputs();
  const std::scoped_lock lock(inputs.mutex);
  return inputs.read.contains({status.st_dev, status.st_ino}) ||
         (status.st_size <= limits::kSettingsFileBytes && hasRecordedContent(path, inputs.recordedHashes));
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
                                 : readFile(path, limits::kMapFileBytes);
}

std::string nameOfOperand(const std::string& path) { return path == kStandardStream ? "stdin" : path; }

std::filesystem::path readOutFile(const Arguments& arguments, std::string_view example) {
  std::optional<std::string> out = arguments.text("out");
  if (!out) refuse("--out is missing; name the file to write, such as --out {}", example);
  if (isNameOfStdout(*out)) out = kStandardStream;
  if (out == kStandardStream && arguments.has("json"))
    refuse("--json cannot go with --out -, which prints the file and nothing else; leave one out");
  return *out;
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
