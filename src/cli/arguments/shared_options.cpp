#include "cli/arguments/shared_options.hpp"

#include <algorithm>

#include "cli/terminal/console.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "core/text.hpp"
#include "flags/shorthand.hpp"
#include "mapgen/core/limits.hpp"
#include "os/os.hpp"
#include "pipeline/kind.hpp"
#include "render/layout/crop.hpp"
#include "render/layout/frame.hpp"
#include "render/overlays/labels.hpp"

namespace mapgen::cli {
namespace {

constexpr int kMostJobs = 1024;

}  // namespace

Option jobsOption() { return {"jobs", "N", "Threads; all cores by default. Never changes the output."}; }

int readJobs(const Arguments& arguments) {
  return arguments.integer("jobs", 1, kMostJobs).value_or(os::availableCores());
}

OptionGroup pictureOptions() {
  return {"Pictures",
          {{"style", "NAME", "How to draw the map. An unknown name lists the styles of its kind."},
           {"layer", "NAME", "Draw one layer, such as elevation, with a colour scale."},
           {"width", "PIXELS", "The width of the picture."},
           {"crop", "X,Y,WxH", "Draw only these tiles, at full detail."},
           {"night", "", "Draw an endless map in darkness, with pools of light."},
           {"no-starts", "", "Leave out the numbered markers of the starts."}}};
}

PictureOptions readPictureOptions(const Arguments& arguments) {
  arguments.refuseTogether("layer", "style", "a layer is drawn in place of a style");
  PictureOptions options;
  options.style = arguments.text("style").value_or("");
  options.layer = arguments.text("layer").value_or("");
  options.width = arguments.integer("width", kLeastPictureWidth, limits::kPictureSide).value_or(0);
  if (const auto crop = arguments.text("crop")) options.crop = parseCrop(*crop);
  options.night = arguments.has("night");
  options.starts = !arguments.has("no-starts");
  options.jobs = readJobs(arguments);
  return options;
}

void warnOfUnshownLabels(const Map& map) {
  if (const auto warning = unshownLabelsWarning(map)) printWarning(*warning);
}

OptionGroup outsideFileOptions() {
  OptionGroup group{"Outside files that have moved since the map was made", {}};
  for (const Kind kind : kAllKinds) {
    for (const Shorthand& shorthand : shorthandsOf(kind)) {
      const auto same = [&](const Option& option) { return option.flag == shorthand.flag; };
      if (!shorthand.namesFiles || std::any_of(group.options.begin(), group.options.end(), same)) continue;
      group.options.push_back({std::string(shorthand.flag), std::string(shorthand.valueName),
                               formatted("Where to find what --{} named.", shorthand.flag),
                               shorthand.repeatable});
    }
  }
  return group;
}

DiskFiles filesFor(const Recipe& recipe, const std::filesystem::path& storedFile,
                   const Arguments& arguments) {
  DiskFiles files(storedFile.parent_path());
  files.expect(recipe.files);
  noteRecordedInputs(recipe);
  for (const Option& option : outsideFileOptions().options) {
    for (const std::string& path : arguments.values(option.flag))
      files.offer(
          option.flag,
          pathOf(option.valueName.find('@') == std::string::npos ? path : path.substr(0, path.rfind('@'))));
  }
  return files;
}

bool usesRole(const Recipe& recipe, std::string_view role) {
  return std::any_of(recipe.files.begin(), recipe.files.end(),
                     [role](const FileRecord& file) { return file.role == role; });
}

void refuseUnusedFiles(const Recipe& recipe, const Arguments& arguments) {
  for (const Option& option : outsideFileOptions().options) {
    if (arguments.has(option.flag) && !usesRole(recipe, option.flag))
      refuse("--{} does not apply: the map was made without such a file; leave it out", option.flag);
  }
}

}  // namespace mapgen::cli
