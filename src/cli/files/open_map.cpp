#include "cli/files/open_map.hpp"

#include "cli/arguments/shared_options.hpp"
#include "cli/files/user_files.hpp"
#include "cli/terminal/console.hpp"
#include "cli/terminal/progress.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "map/compare.hpp"
#include "mapgen/io/map_file.hpp"
#include "mapgen/pipeline/any_map.hpp"
#include "pipeline/kind.hpp"

namespace mapgen::cli {

OpenedMap openMap(const std::string& operand, const Arguments& arguments, IfUnjudged unjudged) {
  const std::string path = mapPathOf(operand);
  const std::string name = nameOfOperand(path);
  std::string bytes = readOperand(path);
  showStep("Reading and judging the map");
  Map stored = parseMap(std::move(bytes), name);
  // With several maps, a flag that this one does not need may be meant for another.
  if (arguments.operands.size() == 1) refuseUnusedFiles(stored.recipe, arguments);
  DiskFiles files = filesFor(stored.recipe, pathOf(path), arguments);
  try {
    const std::vector<std::string> differences = judgeInPlace(stored, files);
    if (!differences.empty()) printWarning(formatted("{}: {}", name, describeDifferences(differences)));
  } catch (const InputError& error) {
    // Tiles can still be read where only an outside file is missing.
    if (unjudged == IfUnjudged::refuse && !infoOf(stored.kind).rereadsFiles) throw;
    printWarning(formatted("{}: not judged, so its stored report is left out: {}", name, error.what()));
    stored.report = {.balanced = false};
    stored.report.addRule(
        {"judged", true, false, formatted("this map could not be judged: {}", error.what())});
  }
  return {std::move(stored), std::move(files)};
}

}  // namespace mapgen::cli
