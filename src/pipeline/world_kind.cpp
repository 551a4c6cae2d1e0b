#include "core/format.hpp"
#include "core/ranges.hpp"
#include "io/world_stages.hpp"
#include "map/compare.hpp"
#include "obstacles/choice.hpp"
#include "pipeline/input_picture.hpp"
#include "pipeline/kind.hpp"
#include "pipeline/staged_run.hpp"
#include "places/places.hpp"
#include "render/world/previews.hpp"
#include "render/world/world_picture.hpp"
#include "world/7_fairness/starts.hpp"
#include "world/judge/geography.hpp"
#include "world/layout/draw.hpp"
#include "world/pipeline.hpp"
#include "world/world_map.hpp"

namespace mapgen {
namespace {

class WorldRun final : public StagedRun {
 public:
  WorldRun(const world::Blueprint& blueprint, Recipe recipe)
      : blueprint_(blueprint), recipe_(std::move(recipe)) {
    world_.frame = blueprint.frame;
  }

  Json stageData(int stage) const override {
    return worldStagesToJson(world_, static_cast<world::Stage>(stage), tables());
  }
  Image preview(int stage) const override {
    return drawWorldPreview(world_, static_cast<world::Stage>(stage), blueprint_.settings, recipe_);
  }

 private:
  void restore(int stage, const JsonView& data, const RunOptions& /*options*/) override {
    readWorldStages(data, static_cast<world::Stage>(stage), tables(), world_);
  }

  void offerStages(const Offer& offer, const RunOptions& options) override {
    const auto runner = [&](world::Stage stage, const std::function<void()>& work) {
      offer(static_cast<int>(stage), work);
    };
    world::runStages(blueprint_, recipe_.seed, runner, world_,
                     options.keepStages ? world::Keep::stages : world::Keep::map);
  }

  /// Fairness moves no coast, but its ponds and other edits change every share of the land a little.
  std::optional<Report> settledBy(int stage) const override {
    if (static_cast<world::Stage>(stage) != world::Stage::tiles) return std::nullopt;
    Report report;
    world::surveyGeography(world_.frame, world_.tiles.tiles, blueprint_.settings, report);
    if (world_.frame.players > 0 && blueprint_.settings.fairness.editsPerStart > 0)
      std::erase_if(report.metrics, [](const Metric& metric) { return metric.name != "landmasses"; });
    return report;
  }

  Map assemble(const RunOptions& options) override {
    Map result = world::assembleMap(world_, blueprint_.settings, recipe_);
    if (timings.empty()) rejudge(result);
    notePicture(blueprint_, result);
    places::addPlaces(result);
    if (!options.keepStages) world_ = {};
    return result;
  }

  /// A report that came from a stage file may have been edited, so the map is judged again.
  void rejudge(Map& stored) {
    Map judged = world::judgeMap(stored);
    const std::vector<std::string> differences = compareMaps(stored, judged);
    if (differences.empty()) return;
    judged.report.warnings.push_back(describeDifferences(differences));
    world_.fairness.starts = judged.starts;
    stored = std::move(judged);
  }

  const world::Tables& tables() const { return blueprint_.settings.tiles.tables; }

  const world::Blueprint& blueprint_;
  Recipe recipe_;
  world::World world_;
};

class WorldGenerator final : public Generator {
 public:
  WorldGenerator(const Json& preset, FileSource& files)
      : blueprint_{readSettings<world::WorldSettings>(preset)} {
    blueprint_.frame = world::frameOf(blueprint_.settings);
    if (blueprint_.frame.symmetry.active() && !blueprint_.settings.fairness.pins.empty())
      refuse(
          "a start cannot be pinned on a symmetric map, whose starts are images of each other; drop one of "
          "the two");
    world::refuseUnfitLayout(blueprint_.frame, blueprint_.settings);
    files_ = openPicture(preset, blueprint_, files);
    append(files_, openScenery(blueprint_.settings.tiles.scenery, files));
    resolved_ = writeSettings(blueprint_.settings);
  }

  Kind kind() const override { return Kind::world; }
  Recipe recipe(const Seed& seed) const override { return {seed, resolved_, files_}; }
  std::unique_ptr<Run> run(const Seed& seed, const RunOptions& options) const override {
    try {
      return runStaged<WorldRun>(*this, options, blueprint_, recipe(seed));
    } catch (const RuleError& error) {
      throw RuleError(withPictureBlamed(blueprint_, error.what()));
    }
  }
  std::vector<std::string> metricNames() const override {
    std::vector<std::string> names = world::fairnessMetricNames(blueprint_.settings.fairness);
    append(names, world::geographyMetricNames());
    append(names, obstacles::kSceneryMetrics);
    return names;
  }

 private:
  world::Blueprint blueprint_;
  Json resolved_;
  std::vector<FileRecord> files_;
};

}  // namespace

const KindInfo& worldKind() {
  static const KindInfo info{
      .stages = {world::kStageNames.begin(), world::kStageNames.end()},
      .schema = settingsSchema<world::WorldSettings>,
      .makeGenerator = [](const Json& preset, FileSource& files) -> std::unique_ptr<Generator> {
        return std::make_unique<WorldGenerator>(preset, files);
      },
      .judge =
          [](const Map& map, FileSource& /*files*/) {
            Map judged = world::judgementOf(map);
            places::renewStalePlaces(map, judged);
            return judged;
          },
      .checkPicture = checkWorldPicture,
      .draw = [](const Map& map, const PictureOptions& options,
                 FileSource& /*files*/) { return drawWorld(map, options); },
      .drawSvg = drawWorldSvg,
      .otherSections = {{"rivers", "tiles"}, {"names", kNoStage}, {"provinces", kNoStage}},
      .checkPictureSize =
          [](const Json& preset, const PictureOptions& options) {
            checkWorldPictureSize(world::frameOf(readSettings<world::WorldSettings>(preset)).grid, options);
          }};
  return info;
}

}  // namespace mapgen
