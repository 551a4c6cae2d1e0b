#include "cli/files/save_export.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <system_error>

#include "cli/files/user_files.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "core/ranges.hpp"
#include "io/checksums.hpp"
#include "io/files.hpp"

namespace mapgen::cli {
namespace {

bool mayBeTiledFile(const std::filesystem::path& path) {
  constexpr std::array<std::string_view, 6> kExtensions{".tmj", ".tmx", ".tsj", ".tsx", ".tx", ".json"};
  return contains(kExtensions, extensionOf(isBackup(path) ? path.stem() : path));
}

/// JSON and XML may escape the other characters of a name, so only its plain end is compared then.
bool mentionsFile(std::string_view text, std::string_view name) {
  const std::size_t escapable =
      name.find_last_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 ._-");
  const auto has = [&](std::string_view before, std::string_view end) {
    return text.find(formatted("{}{}\"", before, end)) != std::string_view::npos;
  };
  return escapable == std::string_view::npos ? has("\"", name) || has("/", name)
                                             : has("", name.substr(escapable + 1));
}

/// Whether the export would change a file that a Tiled map in the folder, or a backup of one, still needs.
bool changesFileInUse(const Export& result, const std::filesystem::path& folder, IfEdited ifEdited) {
  const FolderChecksums checksums(folder);
  std::vector<std::string> changed;
  std::vector<std::filesystem::path> replacedWithoutBackup;
  for (const ExportedFile& file : result.files) {
    const std::filesystem::path path = folder / pathOf(file.name);
    const std::optional<Checksum> old = checksumOfFile(path);
    Checksum fresh;
    fresh.add(file.bytes);
    if (old && old != fresh && &file != &result.files.front()) changed.push_back(file.name);
    if (ifEdited == IfEdited::replace || old == fresh || checksums.wrote(path, old))
      replacedWithoutBackup.push_back(path);
  }
  if (changed.empty()) return false;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    if (!mayBeTiledFile(entry.path()) || contains(replacedWithoutBackup, entry.path())) continue;
    const std::string text = peekAtFile(entry.path());
    if (std::ranges::any_of(changed, [&](const std::string& name) { return mentionsFile(text, name); }))
      return true;
  }
  return false;
}

}  // namespace

Export exportSparingOtherMaps(const Map& map, std::string_view format, const ExportOptions& options,
                              FileSource& files, const Arguments& arguments) {
  Export result = exportMap(map, format, options, files);
  if (format != "tiled" || arguments.text("out") == kStandardStream) return result;
  const std::filesystem::path name = pathOf(options.fileName);
  const std::filesystem::path folder = options.folder.empty() ? "." : options.folder;
  for (int number = 2; changesFileInUse(result, folder, readIfEdited(arguments)); ++number) {
    // The companions are named after the map's file, whose content does not hold its own name.
    ExportOptions renamed = options;
    renamed.fileName = formatted("{}-{}{}", name.stem().string(), number, name.extension().string());
    result = exportMap(map, format, renamed, files);
    result.files.front().name = options.fileName;
  }
  return result;
}

std::vector<std::string> saveExport(const Export& result, const std::filesystem::path& out,
                                    const Arguments& arguments) {
  std::vector<OutputFile> files;
  std::vector<std::string> paths;
  for (const ExportedFile& file : result.files) {
    files.push_back(fileOf(out.parent_path() / pathOf(file.name), file.bytes));
    paths.push_back(files.back().path.string());
  }
  // Only some scenarios need a server script, and that of an earlier one would set the wrong teams.
  std::vector<std::filesystem::path> obsolete;
  const std::filesystem::path script = pathOf(out.string() + ".serv");
  if (arguments.text("to") == "freeciv" && !contains(files, script, &OutputFile::path) && isFile(script))
    obsolete.push_back(script);
  saveEditableFiles(files, {out.parent_path(), [&] { return obsolete; }, readIfEdited(arguments)});
  return paths;
}

}  // namespace mapgen::cli
