#include "core/format.hpp"
#include "core/text.hpp"
#include "endless/diagnosis.hpp"
#include "endless/window_report.hpp"
#include "io/endless_stages.hpp"
#include "obstacles/choice.hpp"
#include "pipeline/kind.hpp"
#include "pipeline/scenery_flags.hpp"
#include "pipeline/staged_run.hpp"
#include "preset/merge.hpp"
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
    if (fresh.base == window_.base) return;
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
    refuseIfHopeless(model_.tileset(), model_.adjacency(), model_.background());
  }

  Kind kind() const override { return Kind::endless; }
  std::unique_ptr<Run> run(const Seed& seed, const RunOptions& options) const override {
    return runStaged<EndlessRun>(*this, options, model_, art_, seed);
  }
  Recipe recipe(const Seed& seed) const override { return model_.recipe(seed); }
  std::vector<std::string> metricNames() const override {
    std::vector<std::string> names = endlessMetricNames();
    names.insert(names.end(), obstacles::kSceneryMetrics.begin(), obstacles::kSceneryMetrics.end());
    return names;
  }

 private:
  Model model_;
  TileArt art_;
};

void applyWindow(Json& preset, const std::vector<std::string>& values) {
  const std::string text = lowerCase(values.front());
  std::vector<std::string_view> parts = split(text, ',');
  const std::vector<std::string_view> size = split(parts.size() == 3 ? parts[2] : "", 'x');
  constexpr std::array<std::string_view, 4> kPaths{"window.x", "window.y", "window.width", "window.height"};
  for (std::size_t index = 0; index < kPaths.size(); ++index) {
    const std::optional<std::int64_t> number =
        size.size() == 2 ? parseInteger<std::int64_t>(trimmed(index < 2 ? parts[index] : size[index - 2]))
                         : std::nullopt;
    if (!number)
      refuse("--window {}: expected X,Y,WIDTHxHEIGHT in whole numbers, such as -200,-100,512x384",
             inQuotes(values.front()));
    setByPath(preset, kPaths[index], *number, "--window");
  }
}

void applyStamps(Json& preset, const std::vector<std::string>& values) {
  const Json* listed = preset.find("stamps");
  Json stamps = listed != nullptr && listed->as<Json::List>() != nullptr ? *listed : Json::list();
  for (const std::string& value : values) {
    const std::size_t mark = value.rfind('@');
    const std::string place = mark == std::string::npos || mark == 0 ? "" : value.substr(mark + 1);
    const std::vector<std::string_view> parts = split(place, ',');
    const auto coordinate = [&](std::size_t axis) {
      const std::optional<int> number =
          parts.size() == 2 ? parseInteger<int>(trimmed(parts[axis])) : std::nullopt;
      if (!number) {
        refuse(
            "--stamp {}: expected FILE@X,Y, with the tile of its north-west corner, such as fort.tmx@-20,35",
            inQuotes(value));
      }
      return *number;
    };
    stamps.push(Json::object({{"file", value.substr(0, mark)}, {"x", coordinate(0)}, {"y", coordinate(1)}}));
  }
  setByPath(preset, "stamps", std::move(stamps), "--stamp");
}

void applySample(Json& preset, const std::vector<std::string>& values) {
  const Json* given = preset.find("tileset");
  if (given != nullptr && given->place().source && *given->place().source == "--tileset")
    refuse("--sample and --tileset each give the tiles; leave one out");
  setByPath(preset, "tileset", values.front(), "--sample");
  setByPath(preset, "learn", true, "--sample");
}

void applyColours(Json& preset, const std::vector<std::string>& values) {
  setByPath(preset, "colours", Json::listOf(split(values.front(), ',')), "--colours");
}

Shorthand textShorthand(std::string_view flag, std::string_view valueName, std::string_view help,
                        bool namesFiles) {
  const auto apply = [flag](Json& preset, const std::vector<std::string>& values) {
    setByPath(preset, flag, values.front(), formatted("--{}", flag));
  };
  return {flag, valueName, help, apply, false, namesFiles};
}

std::string summaryOf(const Map& map) {
  const auto metric = [&](std::string_view name) { return map.report.metric(name).value_or(0); };
  std::string text = formatted(
      "{}, seed {}: {}x{} tiles from {},{}, of {} kinds\n"
      "Violations {}, relaxations {}; {:.2f}% of {} blocks failed, and {:.2f}% of the map is unchanged "
      "background",
      map.presetName(), map.recipe.seed.text(), map.grid.width(), map.grid.height(), map.origin.x,
      map.origin.y, metric("distinct_tiles"), metric("violations"), metric("relaxations"),
      100 * metric("failed_block_share"), metric("blocks"), 100 * metric("unchanged_share"));
  const std::optional<JsonView> ranked = JsonView(map.report.details).find("failing_rules");
  const std::vector<JsonView> rules = ranked ? ranked->items() : std::vector<JsonView>();
  for (std::size_t rank = 0; rank < std::min<std::size_t>(rules.size(), 3); ++rank) {
    text += formatted("\n  {} times: {}", rules[rank].at("count").integer(), rules[rank].at("rule").text());
  }
  return text;
}

KindInfo describeKind() {
  KindInfo info;
  info.stages = {kStageNames.begin(), kStageNames.end()};
  info.shorthands = {
      {"window", "X,Y,WxH", "The rectangle to write; 0,0,256x256 by default.", applyWindow},
      {kStampRole, "FILE@X,Y", "Fix a Tiled map or our JSON in the world, and fit the land around it.",
       applyStamps, true, true},
      textShorthand("tileset", "FILE",
                    "Tiles in our JSON, a Tiled Wang set (.tsx, .tsj) or simple-tiled XML.", true),
      {"sample", "FILE", "Learn the tiles, and which fit, from a map painted in Tiled (.tmx, .tmj).",
       applySample, false, true},
      textShorthand("subset", "NAME",
                    "A subset of a simple-tiled file, one Wang set, or the layers of a sample.", false),
      {"colours", "NAME,...", "Use only these colours of a Wang set.", applyColours}};
  info.shorthands = withSceneryFlags(std::move(info.shorthands), "scenery");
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
  info.summary = summaryOf;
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
