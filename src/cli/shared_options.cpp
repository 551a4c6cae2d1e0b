#include "cli/shared_options.hpp"

#include <sched.h>

#include <algorithm>
#include <thread>

#include "cli/signals.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "io/files.hpp"
#include "pipeline/kind.hpp"

namespace mapgen::cli {
namespace {

constexpr int kMostJobs = 1024;
constexpr int kLeastPictureWidth = 16;

int availableCores() {
#ifdef __linux__
  // A cluster's scheduler or a container may grant only some of the machine's cores.
  cpu_set_t granted;
  if (sched_getaffinity(0, sizeof granted, &granted) == 0) return CPU_COUNT(&granted);
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

}  // namespace

Option jobsOption() { return {"jobs", "N", "Threads; all cores by default. Never changes the output."}; }

int readJobs(const Arguments& arguments) {
  return arguments.integer("jobs", 1, kMostJobs).value_or(availableCores());
}

OptionGroup pictureOptions() {
  return {"Pictures",
          {{"style", "NAME", "How to draw the map. An unknown name lists the styles of its kind."},
           {"layer", "NAME", "Draw one layer, such as elevation, with a colour scale."},
           {"width", "PIXELS", "The width of the picture."},
           {"night", "", "Draw an endless map in darkness, with pools of light."}}};
}

PictureOptions readPictureOptions(const Arguments& arguments) {
  arguments.refuseTogether("layer", "style", "a layer is drawn in place of a style");
  PictureOptions options;
  options.style = arguments.text("style").value_or("");
  options.layer = arguments.text("layer").value_or("");
  options.width = arguments.integer("width", kLeastPictureWidth, limits::kPictureSide).value_or(0);
  options.night = arguments.has("night");
  options.jobs = readJobs(arguments);
  return options;
}

OptionGroup outsideFileOptions() {
  OptionGroup group{"Outside files that have moved since the map was made", {}};
  for (const Kind kind : kAllKinds) {
    for (const Shorthand& shorthand : infoOf(kind).shorthands) {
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
  for (const Option& option : outsideFileOptions().options) {
    for (const std::string& path : arguments.values(option.flag)) files.offer(option.flag, path);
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

std::filesystem::path readOutFile(const Arguments& arguments, std::string_view example) {
  const std::optional<std::string> out = arguments.text("out");
  if (!out) refuse("--out is missing; name the file to write, such as --out {}", example);
  for (const std::string& input : arguments.operands) {
    std::error_code ignored;
    if (std::filesystem::equivalent(input, *out, ignored))
      refuse("--out {}: that would overwrite the input; name another file", inQuotes(*out));
  }
  return *out;
}

std::string extensionOf(const std::filesystem::path& path) { return lowerCase(path.extension().string()); }

void saveFile(const std::filesystem::path& path, std::string_view bytes) {
  const Uninterrupted guard;
  writeFile(path, bytes);
}

}  // namespace mapgen::cli
