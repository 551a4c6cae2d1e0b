#include "board/judge.hpp"
#include "board/modifiers.hpp"
#include "board/stages.hpp"
#include "board/summary.hpp"
#include "board/verdicts.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "io/board_stages.hpp"
#include "pipeline/kind.hpp"
#include "pipeline/staged_run.hpp"
#include "preset/merge.hpp"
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

/// A sheet vouches for its board, so one that was edited by hand must not show its old labels and ticks.
Map boardToDraw(const Map& map, const PictureOptions& options) {
  return options.layer.empty() ? board::rejudge(map) : map;
}

void setBoardModifier(Json& preset, std::string_view assignment) {
  const std::vector<std::string_view> sides = split(assignment, '=');
  const std::string_view number = trimmed(sides.back());
  const auto step =
      parseInteger<int>(number.starts_with('+') && !number.starts_with("+-") ? number.substr(1) : number);
  if (sides.size() != 2 || !step || *step < -board::kLargestStep || *step > board::kLargestStep) {
    refuse("--modifier {}: expected NAME=STEP with a step from -2 to +2, such as villages=+1",
           inQuotes(assignment));
  }
  std::vector<std::string> names;
  if (const std::optional<JsonView> groups = JsonView(preset).find("groups")) {
    for (const JsonView& group : groups->items()) names.push_back(group.at("id").text());
  }
  names.emplace_back(board::kCapitalsModifier);
  const std::string name = lowerCase(trimmed(sides.front()));
  if (std::find(names.begin(), names.end(), name) == names.end()) {
    refuse("--modifier: unknown name {}; {}", inQuotes(name), suggestName(name, names));
  }
  setByPath(preset, name == board::kCapitalsModifier ? "shape.capitals" : "tiles.modifiers." + name, *step,
            "--modifier");
}

void setBoardModifiers(Json& preset, const std::vector<std::string>& values) {
  std::vector<std::string> seen;
  for (const std::string& assignment : values) {
    setBoardModifier(preset, assignment);
    const std::string name = lowerCase(trimmed(split(assignment, '=').front()));
    if (std::find(seen.begin(), seen.end(), name) != seen.end())
      refuse("--modifier {} is given twice; keep one", name);
    seen.push_back(name);
  }
}

void setBoardPins(Json& preset, const std::vector<std::string>& values) {
  std::vector<Coord> seen;
  for (const std::string& assignment : values) {
    const std::vector<std::string_view> sides = split(assignment, '=');
    const std::optional<Coord> at = board::parsePlace(sides.front());
    if (sides.size() != 2 || !at || validUtf8Length(assignment) != assignment.size())
      refuse("--pin {}: expected X,Y=TILE, such as 2,2=desert", inQuotes(assignment));
    if (std::find(seen.begin(), seen.end(), *at) != seen.end())
      refuse("--pin {},{} is given twice; keep one", at->x, at->y);
    seen.push_back(*at);
    setByPath(preset, formatted("tiles.pins.{},{}", at->x, at->y), lowerCase(trimmed(sides.back())), "--pin");
  }
}

/// A layout brings its number of players, which --players may then change.
void setBoardLayout(Json& preset, const std::vector<std::string>& values) {
  std::vector<std::string> ids;
  for (const JsonView& layout : board::rowsIn(preset, "layouts")) {
    ids.push_back(layout.at("id").text());
    if (ids.back() != values.front()) continue;
    setByPath(preset, "players", layout.at("players").json(), "--layout");
    return setByPath(preset, "shape.layout", values.front(), "--layout");
  }
  refuse("--layout: there is no layout {}; {}", inQuotes(values.front()), suggestName(values.front(), ids));
}

std::vector<Shorthand> boardShorthands() {
  using Values = const std::vector<std::string>&;
  return {
      {"layout", "ID", "One of the preset's layouts, where it has several for a number of players.",
       setBoardLayout},
      {"players", "N", "The number of players; 4 on boards.",
       [](Json& preset, Values values) {
         const auto players = parseInteger<int>(values.front());
         setByPath(preset, "players", players ? Json(*players) : Json(values.front()), "--players");
       }},
      {"shape", "symmetric|freeform",
       "The preset's fixed layout (the default), or an outline grown from the seed.",
       [](Json& preset, Values values) { setByPath(preset, "shape.form", values.front(), "--shape"); }},
      {"holes", "none|low|medium|many", "Gaps in a freeform board that nothing can cross.",
       [](Json& preset, Values values) { setByPath(preset, "shape.holes", values.front(), "--holes"); }},
      {"modifier", "NAME=STEP",
       "From -2 to +2: more or fewer villages, citadels, research, resources or barrens, or closer capitals. "
       "Repeatable.",
       setBoardModifiers, true},
      {"promos", "", "Lay the promo tiles too.",
       [](Json& preset, Values /*values*/) { setByPath(preset, "tiles.promos", true, "--promos"); }},
      {"pin", "X,Y=TILE", "Keep a tile on the field in that column and row. Repeatable.", setBoardPins, true},
  };
}

}  // namespace

const KindInfo& boardKind() {
  static const KindInfo info{
      .stages = {board::kStageNames.begin(), board::kStageNames.end()},
      .shorthands = boardShorthands(),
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
      .summary = board::summarise,
      .otherSections = {{"title", "fairness"}},
  };
  return info;
}

}  // namespace mapgen
