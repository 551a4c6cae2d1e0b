#include "cli/files/deliver_map.hpp"

#include <algorithm>

#include "cli/arguments/shared_options.hpp"
#include "cli/files/map_folder.hpp"
#include "cli/files/user_files.hpp"
#include "cli/generate/outcome.hpp"
#include "cli/summary/summary.hpp"
#include "cli/terminal/console.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "io/map_parts.hpp"
#include "mapgen/io/map_file.hpp"

namespace mapgen::cli {
namespace {

/// A delivered map has no stage files, so "all" is the same as "map".
WriteLevel readDeliveryLevel(const Arguments& arguments) {
  return std::max(readWriteLevel(arguments), WriteLevel::map);
}

}  // namespace

OptionGroup deliveryOptions() {
  return {"Output",
          {{"out", "DIR", "The new map's folder. With -, print map.json and write no file."},
           {"write", "map|json|none", "map.json and map.png (the default), map.json, or nothing."},
           strictOption(),
           forceOption(),
           jobsOption()}};
}

void checkDelivery(const Arguments& arguments) {
  const WriteLevel level = readDeliveryLevel(arguments);
  readPictureOptions(arguments);
  if (level == WriteLevel::none && !arguments.has("out")) return;
  const std::filesystem::path folder = readOutFile(arguments, "my-map");
  if (folder == kStandardStream) {
    checkStdoutOptions(arguments, level);
    return;
  }
  if (level != WriteLevel::none) refuseReplacingInput(folder / "map.json");
  if (level == WriteLevel::map) refuseReplacingInput(folder / "map.png");
}

Exit deliverMap(const Map& map, DiskFiles& files, const Arguments& arguments, const Json& details,
                std::string_view afterSummary) {
  checkDelivery(arguments);
  const WriteLevel level = readDeliveryLevel(arguments);
  const std::string folder = arguments.text("out").value_or("");
  const bool strict = arguments.has("strict");
  Outcome outcome{map.recipe.seed.text(), Exit::done, map.report, brokenRules(map.report, strict)};
  if (!outcome.errors.empty()) outcome.status = Exit::ruleBroken;
  if (folder == kStandardStream) {
    printJsonDocument(mapToJson(map));
  } else if (level != WriteLevel::none) {
    const auto picture =
        level == WriteLevel::map ? std::optional(readPictureOptions(arguments)) : std::nullopt;
    writeMapFolder(pathOf(folder), map, picture, files, readIfEdited(arguments));
    if (picture) warnOfUnshownLabels(map);
    outcome.path = folder;
  }
  if (!arguments.has("json") && folder != kStandardStream)
    outcome.summary = summaryOf(map) + (afterSummary.empty() ? "" : formatted("\n{}", afterSummary));
  printVerdict(outcome, strict);
  if (arguments.has("json")) {
    printJsonLine(withMembers(outcomeToJson(outcome, false), details));
  } else if (!outcome.path.empty()) {
    printText(formatted("\nWrote {}\n{}", outcome.path, nextStep(outcome.path, level == WriteLevel::map)));
  }
  return outcome.status;
}

}  // namespace mapgen::cli
