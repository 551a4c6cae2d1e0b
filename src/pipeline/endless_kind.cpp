#include "core/format.hpp"
#include "core/ranges.hpp"
#include "endless/diagnosis.hpp"
#include "endless/window_report.hpp"
#include "io/endless_stages.hpp"
#include "obstacles/choice.hpp"
#include "pipeline/kind.hpp"
#include "pipeline/staged_run.hpp"
#include "render/endless/endless_picture.hpp"
#include "render/layout/frame.hpp"

namespace mapgen {
namespace endless {
namespace {

class EndlessRun final : public StagedRun {
 public:
  EndlessRun(const Model& model, const TileArt& art, Seed seed)
      : model_(model), art_(art), seed_(std::move(seed)), window_{model.settings().window.area()} {}

  Json stageData(int stage) const override {
    return stageToJson(static_cast<Stage>(stage), window_, model_.tileset());
  }
  Image preview(int stage) const override {
    const Area& area = window_.area;
    return drawStage(static_cast<Stage>(stage), window_, model_.tileset(), art_,
                     formatted("{} · seed {} · {}×{} from {},{}", model_.settings().header.name, seed_.text(),
                               area.width, area.height, area.x, area.y));
  }

 private:
  void restore(int stage, const JsonView& data, const RunOptions& options) override {
    window_ = readStage(static_cast<Stage>(stage), data, model_);
    if (stage != static_cast<int>(Stage::base)) return;
    // Collapse reads the base far beyond the window, so it could not honour an edit to the stored part.
    Window fresh{window_.area};
    runStage(Stage::base, fresh, model_, model_.streams(seed_), options.jobs);
    // A stored base may also hold the rivers and roads that its tileset cannot draw.
    const Area& stored = window_.base.area;
    if (fresh.base == window_.base || model_.wholeBase(seed_, stored) == window_.base) {
      window_ = std::move(fresh);
      return;
    }
    data.at("base").fail(
        "this is not the base that the recipe gives, and it cannot be edited; change the preset's base "
        "instead");
  }

  void offerStages(const Offer& offer, const RunOptions& options) override {
    for (int stage = 0; stage < std::ssize(kStageNames); ++stage)
      offer(stage, [&] {
        runStage(static_cast<Stage>(stage), window_, model_, model_.streams(seed_), options.jobs);
      });
  }

  Map assemble(const RunOptions& /*options*/) override { return toMap(model_, seed_, window_); }

  const Model& model_;
  const TileArt& art_;
  Seed seed_;
  Window window_;
};

class EndlessGenerator final : public Generator {
 public:
  EndlessGenerator(const Json& preset, FileSource& files)
      : model_(preset, files), art_(model_.tileset().legend(), model_.tilesetFile(), files, IconSet(preset)) {
    refuseIfUnsolvable(model_.tileset(), model_.adjacency(), model_.background());
  }

  Kind kind() const override { return Kind::endless; }
  std::unique_ptr<Run> run(const Seed& seed, const RunOptions& options) const override {
    return runStaged<EndlessRun>(*this, options, model_, art_, seed);
  }
  Recipe recipe(const Seed& seed) const override { return model_.recipe(seed); }
  std::vector<std::string> metricNames() const override {
    std::vector<std::string> names = endlessMetricNames();
    append(names, obstacles::kSceneryMetrics);
    return names;
  }

 private:
  Model model_;
  TileArt art_;
};

KindInfo describeKind() {
  KindInfo info;
  info.stages = {kStageNames.begin(), kStageNames.end()};
  info.schema = endlessSchema;
  info.makeGenerator = [](const Json& preset, FileSource& files) -> std::unique_ptr<Generator> {
    return std::make_unique<EndlessGenerator>(preset, files);
  };
  info.judge = [](const Map& map, FileSource& files) {
    const Model model(map.recipe.preset, files, Model::Use::judging);
    return judgeEndless(map, model);
  };
  info.checkPicture = checkEndlessPicture;
  info.draw = drawEndless;
  info.otherSections = {{"tileset", "collapse"}, {"subset", "collapse"},    {"colours", "collapse"},
                        {"learn", "collapse"},   {"supertile", "variants"}, {"live", "variants"}};
  info.checkPictureSize = [](const Json& preset, const PictureOptions& options) {
    const WindowSettings window = readSettings<EndlessSettings>(preset).window;
    [[maybe_unused]] const PictureFrame frame(
        {}, {0, 0, static_cast<double>(window.width), static_cast<double>(window.height)}, options.width);
  };
  info.rereadsFiles = true;
  return info;
}

}  // namespace
}  // namespace endless

const KindInfo& endlessKind() {
  static const KindInfo info = endless::describeKind();
  return info;
}

}  // namespace mapgen
