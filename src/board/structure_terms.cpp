#include <algorithm>

#include "board/distances.hpp"
#include "board/term.hpp"
#include "core/format.hpp"

// Terms about the board as a whole: its paths, its centre and what was taken from the box.
namespace mapgen::board {
namespace {

using Violations = std::vector<std::string>;

Violations cutsIn(const BoardState& state, const Rule& /*rule*/) {
  const int parts = countParts(state.game, state.board);
  return parts > 1 ? Violations{formatted("the board is in {} parts", parts)} : Violations{};
}

void checkCount(Violations& violations, std::string_view name, std::ptrdiff_t count, Range range) {
  if (range.contains(static_cast<int>(count))) return;
  const std::string wanted =
      range.low >= range.high ? std::to_string(range.high) : formatted("{} to {}", range.low, range.high);
  violations.push_back(formatted("{} {}, not {}", name, count, wanted));
}

Range countIn(const std::vector<int>& hand, int index) {
  const auto count = static_cast<int>(std::ranges::count(hand, index));
  return {count, count};
}

Violations wrongPieces(const BoardState& state, const Rule& /*rule*/) {
  const Game& game = state.game;
  const Board& board = state.board;
  Violations violations;
  for (int type = 0; type < game.typeCount(); ++type) {
    // A tile string may put another tile in place of the centre tile.
    checkCount(violations, game.types[type].name, std::ranges::count(board.tiles, type),
               {game.tileString && type == game.centreType ? 0 : game.ranges[type].low,
                std::min(game.ranges[type].high, game.types[type].pool)});
  }
  for (int token = 0; token < std::ssize(game.numbers); ++token) {
    checkCount(violations, formatted("number {}:", game.numbers[token].id),
               std::ranges::count(board.tokens, token), countIn(game.tokenHand, token));
  }
  for (const TileId field : state.fields) {
    const bool wanted = game.takesNumber(board.tiles[field]);
    if (wanted != (board.tokens[field] != kNoToken))
      violations.push_back(formatted("{} {} number", board.placeOf(field), wanted ? "lacks a" : "takes no"));
  }
  for (int type = 0; type < std::ssize(game.border); ++type) {
    checkCount(violations, game.border[type].name, std::ranges::count(board.border, type, &BorderPiece::type),
               countIn(game.borderHand, type));
  }
  return violations;
}

Violations unpairedLinks(const BoardState& state, const Rule& /*rule*/) {
  const std::vector<std::vector<TileId>> linked = linkedFields(state.game, state.board);
  Violations violations;
  for (std::size_t link = 0; link < state.game.links.size(); ++link) {
    if (linked[link].size() != 1) continue;
    violations.push_back(
        formatted("{} at {}", state.game.links[link].name, state.board.placeOf(linked[link].front())));
  }
  return violations;
}

Violations centreViolations(const BoardState& state, const Rule& rule) {
  const Board& board = state.board;
  const Distances& distances = state.paths.distances;
  Violations violations;
  if (!distances.centre.valid()) {
    violations.emplace_back("there are no fields");
  } else if (board.tiles[distances.centre] != state.game.centreType) {
    violations.push_back(formatted("it is not at {}", board.placeOf(distances.centre)));
  }
  for (const TileId centre : board.holding(state.game.centreType)) {
    const PerTile<int> steps = walkFrom(state.game, board, centre);
    for (const TileId capital : distances.capitals) {
      if (steps[capital] < rule.clearance)
        violations.push_back(formatted("the one at {} is too near", board.placeOf(capital)));
    }
  }
  return violations;
}

/// A check that only needs repeating when the paths change.
class PathCheck final : public Term {
 public:
  using Check = Violations (*)(const BoardState&, const Rule&);

  PathCheck(const BoardState& state, const Rule& rule, Check check) : rule_(rule), check_(check) {
    pieceValues.resize(state.game.types.size() * piecesPerType(state.game));
  }

  void reset(const BoardState& state) override { violations_ = check_(state, rule_); }
  double faults(const BoardState& /*state*/) override { return static_cast<double>(violations_.size()); }
  void explain(const BoardState& /*state*/, RuleOutcome& outcome) override {
    outcome.violations = violations_;
  }

 private:
  const Rule& rule_;
  Check check_;
  Violations violations_;
};

/// Each capital has a way to the central field that is as short as on an empty board, and clear.
class ClearWays final : public Term {
 public:
  ClearWays(const BoardState& state, const Rule& rule) : clear_(state.board.grid.tileCount()) {
    const Game& game = state.game;
    const Board& board = state.board;
    pieceValues = amountsOf(game, rule.selection);
    for (Piece piece = 0; piece < std::ssize(pieceValues); ++piece) {
      if (rule.selection.tiles.empty()) pieceValues[piece] = 0;
      if (game.types[typeOf(game, piece)].blocks) pieceValues[piece] = 1;
    }
    const std::vector<TileId> centres = board.holding(game.centreType);
    const TileId centre = centres.empty() ? state.paths.distances.centre : centres.front();
    if (!centre.valid()) return;
    clear_[centre] = 1;
    struct {
      PerTile<std::vector<TileId>> adjacent;
      IdRange<TileId> tiles() const { return adjacent.ids(); }
      const std::vector<TileId>& neighbours(TileId field) const { return adjacent[field]; }
    } const ways{adjacentFields(game, board)};
    const PerTile<int> steps = stepsFrom(ways, std::vector{centre}, [&](TileId field) {
      return game.types[board.tiles[field]].role != Role::lane;
    });
    for (const TileId field : state.fields) {
      for (const TileId next : ways.neighbours(field)) {
        if (steps[next] == steps[field] - 1) outward_.push_back({next, field});
      }
    }
    std::ranges::stable_sort(outward_, [&](Step a, Step b) { return steps[a.to] < steps[b.to]; });
  }

  double faults(const BoardState& state) override {
    for (const Step step : outward_) clear_[step.to] = 0;
    for (const Step step : outward_) {
      if (clear_[step.from] != 0 && pieceValues[state.pieces[step.to]] == 0) clear_[step.to] = 1;
    }
    const std::vector<TileId>& capitals = state.paths.distances.capitals;
    return static_cast<double>(
        std::ranges::count_if(capitals, [&](TileId capital) { return clear_[capital] == 0; }));
  }

  void explain(const BoardState& state, RuleOutcome& outcome) override {
    faults(state);
    for (const TileId capital : state.paths.distances.capitals) {
      if (clear_[capital] == 0) outcome.violations.push_back("the one at " + state.board.placeOf(capital));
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

std::unique_ptr<Term> structureTerm(const BoardState& state, const Rule& rule) {
  if (rule.kind == RuleKind::way) return std::make_unique<ClearWays>(state, rule);
  if (rule.kind == RuleKind::pairs) return std::make_unique<PathCheck>(state, rule, unpairedLinks);
  if (rule.kind == RuleKind::connected) return std::make_unique<PathCheck>(state, rule, cutsIn);
  if (rule.kind == RuleKind::box) return std::make_unique<PathCheck>(state, rule, wrongPieces);
  return std::make_unique<PathCheck>(state, rule, centreViolations);
}

}  // namespace mapgen::board
