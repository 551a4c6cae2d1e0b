#include "cli/files/map_folder.hpp"

#include <array>

#include "cli/arguments/shared_options.hpp"
#include "cli/terminal/progress.hpp"
#include "core/format.hpp"
#include "core/json_write.hpp"
#include "core/parallel.hpp"
#include "core/ranges.hpp"
#include "io/files.hpp"
#include "map/compare.hpp"
#include "mapgen/io/map_file.hpp"
#include "mapgen/pipeline/any_map.hpp"
#include "os/os.hpp"
#include "pipeline/kind.hpp"
#include "pipeline/picture_file.hpp"

namespace mapgen::cli {
namespace {

namespace fs = std::filesystem;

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

/// The latest part comes first. It is the slowest to draw, and its presence marks the folder as complete.
std::vector<FolderPart> partsOf(const Plan& plan) {
  std::vector<FolderPart> parts;
  if (plan.reachesMap()) parts.push_back({FolderPart::kMap, "map", plan.write != WriteLevel::json});
  if (plan.write != WriteLevel::all) return parts;
  for (int stage = plan.lastStage; stage >= 0; --stage)
    parts.push_back({stage, stageStem(plan.generator().kind(), stage)});
  return parts;
}

/// The file of --from stays as it is, even where it lies in the folder that is written.
bool isStoredStage(const Plan& plan, const FolderPart& part, const fs::path& path) {
  std::error_code ignored;
  return plan.source.stored && part.stage == plan.source.storedStage &&
         fs::equivalent(path, plan.source.storedPath, ignored);
}

/// Our JSON files and pictures all name mapgen in their first bytes.
bool writtenByMapgen(const fs::path& path) {
  const os::OpenFile file = isFile(path) ? os::openToRead(path) : nullptr;
  std::array<char, 256> head{};
  const std::size_t count = file ? std::fread(head.data(), 1, head.size(), file.get()) : 0;
  return std::string_view(head.data(), count).find("mapgen") != std::string_view::npos;
}

/// What an earlier map of any kind has left in a folder.
std::vector<fs::path> ownFilesIn(const fs::path& folder) {
  std::vector<std::string> stems{"map"};
  for (const Kind kind : kAllKinds) {
    for (int stage = 0; stage < std::ssize(infoOf(kind).stages); ++stage)
      stems.push_back(stageStem(kind, stage));
  }
  std::vector<fs::path> paths = DiskFiles::copiesIn(folder);
  for (const std::string& stem : stems) {
    for (const char* extension : {".json", ".png"}) {
      if (writtenByMapgen(folder / (stem + extension))) paths.push_back(folder / (stem + extension));
    }
  }
  return paths;
}

void replaceMap(const fs::path& folder, std::vector<OutputFile> files, Kind kind, const DiskFiles& sources,
                IfEdited ifEdited, int jobs) {
  showStep("Writing the files");
  if (infoOf(kind).rereadsFiles) {
    for (const auto& [name, bytes] : sources.copies()) {
      if (!isInput(folder / name)) files.push_back(fileOf(folder / name, *bytes));
    }
  }
  const auto obsolete = [&] {
    std::vector<fs::path> paths = ownFilesIn(folder);
    std::erase_if(paths, [&](const fs::path& path) {
      return contains(files, path, &OutputFile::path) || isInput(path) || isBackup(path);
    });
    return paths;
  };
  saveEditableFiles(
      files,
      {.folder = folder, .obsolete = obsolete, .ifEdited = ifEdited, .isMapFolder = true, .jobs = jobs});
}

OutputFile mapFile(const fs::path& folder, const Map& map) {
  return {folder / "map.json",
          [&map](const TextSink& sink) { writeJson(mapToJson(map), JsonLayout::document, sink); }};
}

std::vector<std::string> drawParts(const Plan& plan, const std::vector<FolderPart>& parts, const Run& run,
                                   PreviewFiles& previews, int jobs) {
  showStep("Drawing the pictures");
  const int count = static_cast<int>(parts.size());
  PictureOptions options = plan.picture;
  options.jobs = jobs;  // The map takes longest, and would otherwise be left to one thread.
  std::vector<std::string> pictures(parts.size());
  parallelFor(count, previews.drawsAhead() ? jobs - 1 : jobs, [&](int index) {
    const FolderPart& part = parts[index];
    if (!part.drawn) return;
    DiskFiles files = *plan.source.files;  // It notes what it opens, so threads cannot share it.
    if (run.map() != nullptr) files.expect(run.map()->recipe.files);
    pictures[index] = part.stage == FolderPart::kMap
                          ? drawPictureFile(*run.map(), PictureFormat::png, options, files)
                          : previews.take(run, part.stage);
  });
  return pictures;
}

OutputFile stageFile(fs::path path, const Plan& plan, int stage, const Recipe& recipe, const Run& run) {
  return {std::move(path), [&, stage](const TextSink& sink) {
            StageFile file{{.kind = plan.generator().kind(), .recipe = recipe},
                           plan.generator().stages()[stage],
                           run.stageData(stage)};
            writeTerseJson(stageToJson(std::move(file)), sink);
          }};
}

bool hasContent(const fs::path& path) {
  std::error_code error;
  return fs::file_size(path, error) > 0 && !error;
}

}  // namespace

void checkMapFolder(const Plan& plan, const Recipe& recipe) {
  const fs::path folder = plan.folderFor(recipe);
  for (const FolderPart& part : partsOf(plan)) {
    if (const fs::path path = folder / (part.stem + ".json"); !isStoredStage(plan, part, path))
      refuseReplacingInput(path);
    if (part.drawn) refuseReplacingInput(folder / (part.stem + ".png"));
  }
}

void writeMapFolder(const fs::path& folder, const Map& map, const std::optional<PictureOptions>& picture,
                    DiskFiles& files, IfEdited ifEdited) {
  showStep("Drawing the map");
  const std::string png = picture ? drawPictureFile(map, PictureFormat::png, *picture, files) : "";
  std::vector<OutputFile> outputs{mapFile(folder, map)};
  if (picture) outputs.push_back(fileOf(folder / "map.png", png));
  replaceMap(folder, std::move(outputs), map.kind, files, ifEdited, 1);
}

std::vector<StageTime> writeMapFolder(const Plan& plan, const Recipe& recipe, const Run& run,
                                      PreviewFiles& previews, int jobs) {
  const std::vector<FolderPart> parts = partsOf(plan);
  const auto start = std::chrono::steady_clock::now();
  // Drawing may still refuse its options, so it comes before anything touches the disk.
  const std::vector<std::string> pictures = drawParts(plan, parts, run, previews, jobs);
  const auto drawn = std::chrono::steady_clock::now();
  const fs::path folder = plan.folderFor(recipe);
  std::vector<OutputFile> files;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const FolderPart& part = parts[index];
    if (const fs::path path = folder / (part.stem + ".json"); !isStoredStage(plan, part, path))
      files.push_back(part.stage == FolderPart::kMap ? mapFile(folder, *run.map())
                                                     : stageFile(path, plan, part.stage, recipe, run));
    if (part.drawn) files.push_back(fileOf(folder / (part.stem + ".png"), pictures[index]));
  }
  replaceMap(folder, std::move(files), plan.generator().kind(), *plan.source.files, plan.ifEdited, jobs);
  return {{"draw", drawn - start}, {"write", std::chrono::steady_clock::now() - drawn}};
}

std::optional<Map> findCompleteMap(const Plan& plan, const Recipe& recipe) {
  const fs::path folder = plan.folderFor(recipe);
  const std::vector<FolderPart> parts = partsOf(plan);
  for (const FolderPart& part : parts) {
    if (!hasContent(folder / (part.stem + ".json"))) return std::nullopt;
    if (part.drawn && !hasContent(folder / (part.stem + ".png"))) return std::nullopt;
  }
  const fs::path latest = folder / (parts.front().stem + ".json");
  try {
    if (plan.reachesMap()) {
      Map map = readMap(latest);
      if (map.revision != kRevision || map.recipe != recipe) return std::nullopt;
      DiskFiles files = *plan.source.files;
      files.expect(recipe.files);
      JudgedMap judged = judgeMap(map, files);
      if (judged.differences.empty()) return map;
      judged.map.report.warnings.push_back(describeDifferences(judged.differences));
      return std::move(judged.map);
    }
    const Envelope envelope = stageFromJson(readJsonFile(latest, limits::kMapFileBytes)).envelope;
    if (envelope.revision == kRevision && envelope.recipe == recipe) return Map();
    return std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;  // A damaged map is made again.
  }
}

}  // namespace mapgen::cli
