#include "cli/map_folder.hpp"

#include <algorithm>

#include "cli/shared_options.hpp"
#include "cli/signals.hpp"
#include "core/format.hpp"
#include "core/parallel.hpp"
#include "io/output_folder.hpp"
#include "mapgen/io/map_file.hpp"
#include "mapgen/io/png.hpp"
#include "pipeline/kind.hpp"

namespace mapgen::cli {
namespace {

/// The finished map, or a stage: each has a JSON file and may have a picture.
struct FolderPart {
  static constexpr int kMap = -1;

  int stage = kMap;
  std::string stem;
  bool drawn = true;
};

std::string stageStem(Kind kind, int stage) {
  return formatted("stages/{}-{}", stage + 1, infoOf(kind).stages[stage]);
}

/// Latest first: those are the slowest to draw, and the first one marks the folder as complete.
std::vector<FolderPart> partsOf(const Plan& plan) {
  std::vector<FolderPart> parts;
  if (plan.reachesMap()) parts.push_back({FolderPart::kMap, "map", plan.write != WriteLevel::json});
  if (plan.write != WriteLevel::all) return parts;
  for (int stage = plan.lastStage; stage >= 0; --stage)
    parts.push_back({stage, stageStem(plan.generator().kind(), stage)});
  return parts;
}

/// Every name that a map of any kind can have in its folder.
std::vector<std::string> ownFileNames() {
  std::vector<std::string> names{"map.json", "map.png"};
  for (const Kind kind : kAllKinds) {
    for (int stage = static_cast<int>(infoOf(kind).stages.size()) - 1; stage >= 0; --stage) {
      for (const char* extension : {".json", ".png"}) names.push_back(stageStem(kind, stage) + extension);
    }
  }
  return names;
}

std::vector<std::string> drawParts(const Plan& plan, const std::vector<FolderPart>& parts, const Run& run,
                                   int jobs) {
  const int count = static_cast<int>(parts.size());
  PictureOptions options = plan.picture;
  options.jobs = std::max(1, jobs - (count - 1));
  std::vector<std::string> pictures(parts.size());
  parallelFor(count, jobs, [&](int index) {
    const FolderPart& part = parts[index];
    if (!part.drawn) return;
    DiskFiles files = *plan.source.files;  // It notes what it opens, so threads cannot share it.
    if (run.map() != nullptr) files.expect(run.map()->recipe.files);
    pictures[index] = encodePng(part.stage == FolderPart::kMap
                                    ? infoOf(plan.generator().kind()).draw(*run.map(), options, files)
                                    : run.preview(part.stage));
  });
  return pictures;
}

Json partToJson(const Plan& plan, const FolderPart& part, const Recipe& recipe, const Run& run) {
  if (part.stage == FolderPart::kMap) return mapToJson(*run.map());
  Envelope envelope;
  envelope.kind = plan.generator().kind();
  envelope.recipe = recipe;
  return stageToJson({std::move(envelope), plan.generator().stages()[part.stage], run.stageData(part.stage)});
}

bool hasContent(const std::filesystem::path& path) {
  std::error_code error;
  return std::filesystem::file_size(path, error) > 0 && !error;
}

}  // namespace

std::vector<StageTime> writeMapFolder(const Plan& plan, const Recipe& recipe, const Run& run, int jobs) {
  const std::vector<FolderPart> parts = partsOf(plan);
  const auto start = std::chrono::steady_clock::now();
  // Drawing may still refuse its options, so it comes before anything touches the disk.
  const std::vector<std::string> pictures = drawParts(plan, parts, run, jobs);
  const auto drawn = std::chrono::steady_clock::now();
  std::vector<OutputFile> files;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    files.push_back({parts[index].stem + ".json", [&, index](const TextSink& sink) {
                       writeJson(partToJson(plan, parts[index], recipe, run), JsonLayout::document, sink);
                     }});
    if (parts[index].drawn)
      files.push_back(
          {parts[index].stem + ".png", [&, index](const TextSink& sink) { sink(pictures[index]); }});
  }
  const Uninterrupted guard;
  replaceFolderContent(plan.folderFor(recipe), files, ownFileNames(), jobs);
  return {{"draw", drawn - start}, {"write", std::chrono::steady_clock::now() - drawn}};
}

std::optional<Report> findCompleteMap(const Plan& plan, const Recipe& recipe) {
  const std::filesystem::path folder = plan.folderFor(recipe);
  const std::vector<FolderPart> parts = partsOf(plan);
  for (const FolderPart& part : parts) {
    if (!hasContent(folder / (part.stem + ".json"))) return std::nullopt;
    if (part.drawn && !hasContent(folder / (part.stem + ".png"))) return std::nullopt;
  }
  const std::filesystem::path latest = folder / (parts.front().stem + ".json");
  try {
    if (plan.reachesMap()) {
      Map map = readMap(latest);
      if (map.revision == kRevision && map.recipe == recipe) return std::move(map.report);
    } else {
      const Envelope envelope = readStageFile(latest).envelope;
      if (envelope.revision == kRevision && envelope.recipe == recipe) return Report();
    }
    return std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;  // A damaged map is made again.
  }
}

}  // namespace mapgen::cli
