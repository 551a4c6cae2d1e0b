#include "board/judge.hpp"
#include "board/modifiers.hpp"
#include "board/stages.hpp"
#include "io/board_stages.hpp"
#include "pipeline/kind.hpp"
#include "pipeline/staged_run.hpp"
#include "render/board/sheet.hpp"

namespace mapgen {
namespace {

class BoardRun final : public StagedRun {
 public:
  BoardRun(const board::Game& game, Recipe recipe) : game_(game), recipe_(std::move(recipe)) {}

  Json stageData(int stage) const override {
    return boardStagesToJson(game_, std::span(boards_).first(stage + 1));
  }
  Image preview(int stage) const override {
    return drawBoardStage(mapOf(boards_[stage]), static_cast<BoardStage>(stage));
  }

 private:
  void restore(int stage, const JsonView& data, const RunOptions& /*options*/) override {
    boards_ = readBoardStages(game_, data, stage + 1);
  }

  void offerStages(const Offer& offer, const RunOptions& /*options*/) override {
    StageStreams streams(recipe_.seed);
    const auto stage = [&](int index, const std::optional<Seed>& own, auto work) {
      const Stream stream = streams.next(board::kStageNames[index], own);
      offer(index, [&] { boards_.push_back(work(stream)); });
    };
    stage(0, game_.shape.seed, [&](Stream stream) { return board::makeShape(game_, stream); });
    stage(1, game_.tiles.seed,
          [&](Stream stream) { return board::dealTiles(game_, boards_.back(), stream); });
    stage(2, game_.fairness.seed,
          [&](Stream stream) { return board::balanceTiles(game_, boards_.back(), stream); });
  }

  Map assemble(const RunOptions& /*options*/) override { return mapOf(boards_.back()); }

  Map mapOf(const board::Board& laid) const {
    Map result = board::toMap(game_, laid);
    result.recipe = recipe_;
    return result;
  }

  const board::Game& game_;
  Recipe recipe_;
  std::vector<board::Board> boards_;  ///< after each stage
};

class BoardGenerator final : public Generator {
 public:
  explicit BoardGenerator(const Json& preset)
      : game_(board::readGame(preset)), resolved_(writeSettings<board::Settings>(game_)) {}

  Kind kind() const override { return Kind::board; }
  Recipe recipe(const Seed& seed) const override { return {seed, resolved_, {}}; }
  std::vector<std::string> metricNames() const override { return board::metricNames(game_); }

  std::unique_ptr<Run> run(const Seed& seed, const RunOptions& options) const override {
    return runStaged<BoardRun>(*this, options, game_, recipe(seed));
  }

 private:
  board::Game game_;
  Json resolved_;
};

/// The picture shows the report, so a board that was edited by hand must be judged again first.
Map boardToDraw(const Map& map, const PictureOptions& options) {
  return options.layer.empty() ? board::rejudge(map) : map;
}

}  // namespace

const KindInfo& boardKind() {
  static const KindInfo info{
      .stages = {board::kStageNames.begin(), board::kStageNames.end()},
      .schema = settingsSchema<board::Settings>,
      .makeGenerator = [](const Json& preset, FileSource& /*files*/) -> std::unique_ptr<Generator> {
        return std::make_unique<BoardGenerator>(preset);
      },
      .judge = [](const Map& map, FileSource& /*files*/) { return board::rejudge(map); },
      .checkPicture = checkBoardPicture,
      .draw = [](const Map& map, const PictureOptions& options,
                 FileSource& /*files*/) { return drawBoard(boardToDraw(map, options), options); },
      .drawSvg =
          [](const Map& map, const PictureOptions& options) {
            return drawBoardSvg(boardToDraw(map, options), options);
          },
      .otherSections = {{"title", "fairness"}},
  };
  return info;
}

}  // namespace mapgen
