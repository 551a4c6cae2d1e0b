#include <algorithm>

#include "board/term.hpp"
#include "core/format.hpp"

// Terms about the board as a whole: its paths, its centre and what was taken from the box.
namespace mapgen::board {
namespace {

using Breaches = std::vector<std::string>;

Breaches cutsIn(const Scene& scene, const Rule& /*rule*/) {
  const int parts = countParts(scene.game, scene.board);
  return parts > 1 ? Breaches{formatted("the board is in {} parts", parts)} : Breaches{};
}

void checkCount(Breaches& breaches, std::string_view name, std::ptrdiff_t count, Range range) {
  if (range.contains(static_cast<int>(count))) return;
  const std::string wanted =
      range.low >= range.high ? std::to_string(range.high) : formatted("{} to {}", range.low, range.high);
  breaches.push_back(formatted("{} {}, not {}", name, count, wanted));
}

Range countIn(const std::vector<int>& hand, int index) {
  const auto count = static_cast<int>(std::count(hand.begin(), hand.end(), index));
  return {count, count};
}

Breaches wrongPieces(const Scene& scene, const Rule& /*rule*/) {
  const Game& game = scene.game;
  const Board& board = scene.board;
  Breaches breaches;
  for (int type = 0; type < game.typeCount(); ++type) {
    checkCount(breaches, game.types[type].name, std::count(board.tiles.begin(), board.tiles.end(), type),
               {game.ranges[type].low, std::min(game.ranges[type].high, game.types[type].pool)});
  }
  for (int token = 0; token < std::ssize(game.numbers); ++token) {
    checkCount(breaches, formatted("number {}:", game.numbers[token].id),
               std::count(board.tokens.begin(), board.tokens.end(), token), countIn(game.tokenHand, token));
  }
  for (const TileId field : scene.fields) {
    const bool wanted = game.takesNumber(board.tiles[field]);
    if (wanted != (board.tokens[field] != kNoToken))
      breaches.push_back(formatted("{} {} number", board.placeOf(field), wanted ? "lacks a" : "takes no"));
  }
  for (int type = 0; type < std::ssize(game.border); ++type) {
    const auto own = [&](const BorderPiece& piece) { return piece.type == type; };
    checkCount(breaches, game.border[type].name, std::count_if(board.border.begin(), board.border.end(), own),
               countIn(game.borderHand, type));
  }
  return breaches;
}

Breaches centreBreaches(const Scene& scene, const Rule& rule) {
  const Board& board = scene.board;
  const Survey& survey = scene.paths.survey;
  Breaches breaches;
  if (!survey.centre.valid()) {
    breaches.emplace_back("there are no fields");
  } else if (board.tiles[survey.centre] != scene.game.centreType) {
    breaches.push_back(formatted("it is not at {}", board.placeOf(survey.centre)));
  }
  for (const TileId centre : board.holding(scene.game.centreType)) {
    const PerTile<int> steps = walkFrom(scene.game, board, centre);
    for (const TileId capital : survey.capitals) {
      if (steps[capital] < rule.clearance)
        breaches.push_back(formatted("the one at {} is too near", board.placeOf(capital)));
    }
  }
  return breaches;
}

/// A check whose outcome no move changes, unless the paths change with it.
class Inspection final : public Term {
 public:
  using Check = Breaches (*)(const Scene&, const Rule&);

  Inspection(const Scene& scene, const Rule& rule, Check check) : rule_(rule), check_(check) {
    marks.resize(scene.game.types.size() * piecesPerType(scene.game));
  }

  void lay(const Scene& scene) override { breaches_ = check_(scene, rule_); }
  double faults(const Scene& /*scene*/) override { return static_cast<double>(breaches_.size()); }
  void explain(const Scene& /*scene*/, Finding& finding) override { finding.breaches = breaches_; }

 private:
  const Rule& rule_;
  Check check_;
  Breaches breaches_;
};

/// Each capital has a way to the central field that is as short as on an empty board, and clear.
class ClearWays final : public Term {
 public:
  ClearWays(const Scene& scene, const Rule& rule) : clear_(scene.board.grid.tileCount()) {
    const Game& game = scene.game;
    const Board& board = scene.board;
    marks = amountsOf(game, rule.selection);
    for (Piece piece = 0; piece < std::ssize(marks); ++piece) {
      if (rule.selection.tiles.empty()) marks[piece] = 0;
      if (game.types[typeOf(game, piece)].blocks) marks[piece] = 1;
    }
    const TileId centre = scene.paths.survey.centre;
    if (!centre.valid()) return;
    clear_[centre] = 1;
    const PerTile<int> steps = stepsFrom(board.grid, board.grid.tileCount(), std::vector{centre},
                                         [&](TileId tile) { return board.isField(tile); });
    for (const TileId field : scene.fields) {
      for (const TileId next : board.grid.neighbours(field)) {
        if (steps[next] == steps[field] - 1) outward_.push_back({next, field});
      }
    }
    std::stable_sort(outward_.begin(), outward_.end(),
                     [&](Step a, Step b) { return steps[a.to] < steps[b.to]; });
  }

  double faults(const Scene& scene) override {
    for (const Step step : outward_) clear_[step.to] = 0;
    for (const Step step : outward_) {
      if (clear_[step.from] != 0 && marks[scene.pieces[step.to]] == 0) clear_[step.to] = 1;
    }
    const std::vector<TileId>& capitals = scene.paths.survey.capitals;
    return static_cast<double>(std::count_if(capitals.begin(), capitals.end(),
                                             [&](TileId capital) { return clear_[capital] == 0; }));
  }

  void explain(const Scene& scene, Finding& finding) override {
    faults(scene);
    for (const TileId capital : scene.paths.survey.capitals) {
      if (clear_[capital] == 0) finding.breaches.push_back("the one at " + scene.board.placeOf(capital));
    }
  }

 private:
  struct Step {
    TileId from;
    TileId to;
  };

  std::vector<Step> outward_;  ///< from the centre, the nearest first
  PerTile<Flag> clear_;
};

}  // namespace

std::unique_ptr<Term> structureTerm(const Scene& scene, const Rule& rule) {
  if (rule.kind == RuleKind::way) return std::make_unique<ClearWays>(scene, rule);
  return std::make_unique<Inspection>(scene, rule,
                                      rule.kind == RuleKind::connected ? cutsIn
                                      : rule.kind == RuleKind::box     ? wrongPieces
                                                                       : centreBreaches);
}

}  // namespace mapgen::board
