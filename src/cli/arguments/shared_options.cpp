#include "cli/arguments/shared_options.hpp"

#include "cli/terminal/console.hpp"
#include "core/format.hpp"
#include "core/path.hpp"
#include "core/ranges.hpp"
#include "flags/shorthand.hpp"
#include "mapgen/core/limits.hpp"
#include "os/os.hpp"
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

Option strictOption() { return {"strict", "", "Count a missed balance goal as a broken rule."}; }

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
  for (const Shorthand* flag : allShorthands()) {
    if (flag->namesFiles)
      group.options.emplace_back(optionOf(*flag)).help =
          formatted("Where to find what --{} named.", flag->flag);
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

void refuseUnusedFiles(const Recipe& recipe, const Arguments& arguments) {
  for (const Option& option : outsideFileOptions().options) {
    if (arguments.has(option.flag) && !contains(recipe.files, option.flag, &FileRecord::role))
      refuse("--{} does not apply: the map was made without such a file; leave it out", option.flag);
  }
}

}  // namespace mapgen::cli
