#include <algorithm>
#include <functional>

#include "board/capitals.hpp"
#include "board/counts.hpp"
#include "board/distances.hpp"
#include "board/stages.hpp"
#include "core/format.hpp"
#include "core/text.hpp"

namespace mapgen::board {
namespace {

constexpr int kOutlineTries = 4000;
constexpr int kPlacingTries = 20;
/// An outline's flaws add up from three things: how uneven its capitals' values would be, its bottlenecks,
/// and the gap between the capitals' rooms. An outline with few flaws is kept at once; otherwise the best of
/// several is.
constexpr double kBottleneckFlaw = 0.15;
constexpr double kTolerableRoomGap = 1;
constexpr double kRoomFlaw = 0.6;
constexpr double kTolerableFlaws = 0.25;
constexpr int kOutlinesCompared = 40;

/// Lays the centre tile. Returns false if capitals stand on all the central fields.
bool layCentre(const Game& game, Board& board) {
  if (!game.hasCentre()) return true;
  for (const TileId field : game.centralFieldsOf(board)) {
    if (board.tiles[field] != kOpenField) continue;
    board.tiles[field] = game.centreType;
    return true;
  }
  return false;
}

/// Lays the barriers at random, without cutting the board in two. Fields beside a laid tile are used last.
bool layBarriers(const Game& game, Board& board, Stream stream) {
  Random random(stream);
  const auto crowded = [&](TileId field) {
    const auto around = board.grid.neighbours(field);
    return std::ranges::any_of(around, [&](TileId next) { return board.tiles[next] >= 0; });
  };
  for (const int type : game.typesWith(Role::barrier)) {
    for (int laid = 0; laid < game.ranges[type].low; ++laid) {
      std::vector<TileId> open = board.holding(kOpenField);
      random.shuffle(open);
      std::ranges::stable_partition(open, [&](TileId field) { return !crowded(field); });
      const auto fits = [&](TileId field) {
        board.tiles[field] = type;
        if (countParts(game, board) == 1) return true;
        board.tiles[field] = kOpenField;
        return false;
      };
      if (std::ranges::none_of(open, fits)) return false;
    }
  }
  return countParts(game, board) == 1;
}

Board withCapitals(const Game& game, Board board, const CapitalSpots& chosenSpots) {
  for (const TileId spot : chosenSpots.spots) board.tiles[spot] = game.capitalType;
  return board;
}

/// The same board with its capitals as much closer as the modifier asks.
std::optional<Board> tightened(const Game& game, Board board, Stream stream) {
  if (game.shape.capitals == 0) return board;
  const int spacing = Distances(game, board).spacing() + game.shape.capitals;
  if (spacing < kClosestSpacing) return std::nullopt;
  std::ranges::replace(board.tiles, game.capitalType, kOpenField);
  const std::optional<CapitalSpots> chosenSpots = placeCapitals(game, board, spacing, true, stream);
  return chosenSpots ? std::optional(withCapitals(game, board, *chosenSpots)) : std::nullopt;
}

Board centredLayout(const Game& game) {
  Board board = game.fixedLayout();
  layCentre(game, board);
  return board;
}

std::optional<Board> symmetricShape(const Game& game, Stream stream) {
  for (int attempt = 0; attempt < kPlacingTries; ++attempt) {
    Board board = centredLayout(game);
    if (!layBarriers(game, board, stream.named("barriers").at(attempt))) continue;
    if (auto seated = tightened(game, board, stream.named("capitals").at(attempt))) return seated;
  }
  return std::nullopt;
}

/// Freeform capitals stand far enough apart for every step of their modifier that the fixed layout allows.
int leastFreeformSpacing(const Game& game) {
  return std::min(fixedSpacing(game), kClosestSpacing + kLargestStep);
}

/// The fields whose loss would cut the board in two: one player could seal each of them off.
int countBottlenecks(const Game& game, Board board) {
  int count = 0;
  for (const TileId field : board.holding(kOpenField)) {
    board.tiles[field] = kNoField;
    count += countParts(game, board) > 1 ? 1 : 0;
    board.tiles[field] = kOpenField;
  }
  return count;
}

/// Nothing here reads the capitals modifier, which must leave the outline alone.
std::optional<Board> growFreeform(const Game& game, Stream stream,
                                  const std::function<bool(int)>& wantedSize) {
  const int fixed = game.fixedLayout().fieldCount();
  const int leastSpacing = leastFreeformSpacing(game);
  const Range holeRange = game.layout.holes[static_cast<int>(game.shape.holes)];
  const int holes = Random(stream.named("holes")).between(holeRange.low, holeRange.high);
  std::optional<Board> best;
  double leastFlaws = 0;
  for (int attempt = 0, compared = 0; attempt < kOutlineTries && compared < kOutlinesCompared; ++attempt) {
    const Stream own = stream.at(attempt);
    const int fields = fixed + Random(own).between(-game.shape.leeway, game.shape.leeway);
    if (fields < 1 || !wantedSize(fields)) continue;
    std::optional<Board> board = growOutline(game, fields, holes, own);
    if (!board || !layCentre(game, *board) || !layBarriers(game, *board, own.named("barriers"))) continue;
    if (!game.hasCapitals()) return board;
    const int spacing = widestSpacing(game, *board);
    if (spacing < leastSpacing) continue;
    ++compared;
    const std::optional<CapitalSpots> chosenSpots =
        placeCapitals(game, *board, spacing, false, own.named("capitals"));
    if (!chosenSpots) continue;
    const double flaws = chosenSpots->unevenness + kBottleneckFlaw * countBottlenecks(game, *board) +
                         kRoomFlaw * std::max(0.0, chosenSpots->roomGap - kTolerableRoomGap);
    if (best && flaws >= leastFlaws) continue;
    best = withCapitals(game, *board, *chosenSpots);
    leastFlaws = flaws;
    if (flaws <= kTolerableFlaws) break;
  }
  return best;
}

/// A seed keeps its outline under any modifiers, unless the tiles that they ask for cannot fill it.
std::optional<Board> widestFreeform(const Game& game, Stream stream) {
  const auto fillable = [&](int fields) { return planCounts(game, fields).possible(); };
  std::optional<Board> board = growFreeform(game, stream, [](int /*fields*/) { return true; });
  if (board && !fillable(board->fieldCount())) return growFreeform(game, stream, fillable);
  return board;
}

std::string capitalsProblem(const Game& game) {
  if (game.shape.capitals == 0) return {};
  if (!game.hasCapitals()) return "this game has no capitals";
  if (game.shape.capitals > 0) return "0 is the widest spacing already";
  const int spacing = fixedSpacing(game);
  if (spacing + game.shape.capitals < kClosestSpacing) {
    return formatted("the capitals are {} steps apart, and would touch", spacing);
  }
  if (game.shape.form == Form::symmetric && !symmetricShape(game, Stream())) {
    return formatted("at {} steps apart, a capital would have no exclusive field",
                     spacing + game.shape.capitals);
  }
  return {};
}

/// Reports that no shape was found. The message begins with the ids of the rules that it would break.
[[noreturn]] void failShape(const Game& game, std::string_view cause) {
  std::vector<std::string> ids;
  for (const Rule& rule : game.rules) {
    if (rule.kind == RuleKind::connected || &rule == game.ownershipRule()) ids.push_back(rule.id);
  }
  throw RuleError(formatted("{}: {}", ids.empty() ? "shape" : joined(ids), cause));
}

}  // namespace

std::vector<int> fillableCounts(const Game& game) {
  const int fixed = game.fixedLayout().fieldCount();
  const int leeway = game.shape.form == Form::freeform ? game.shape.leeway : 0;
  std::vector<int> counts;
  for (int fields = std::max(fixed - leeway, 1); fields <= fixed + leeway; ++fields) {
    if (planCounts(game, fields).possible()) counts.push_back(fields);
  }
  return counts;
}

int fixedSpacing(const Game& game) { return Distances(game, centredLayout(game)).spacing(); }

Board makeShape(const Game& game, Stream stream) {
  if (game.shape.form == Form::symmetric) {
    if (std::optional<Board> board = symmetricShape(game, stream)) return *board;
    failShape(
        game,
        "the barriers cut the layout in two, or leave a capital no exclusive field; lower their counts");
  }
  const std::optional<Board> widest = widestFreeform(game, stream);
  if (!widest) {
    const std::string seats = formatted(" and gives {} capitals exclusive fields {} steps apart",
                                        game.players, leastFreeformSpacing(game));
    failShape(game, formatted("no outline was found that holds its holes, is in one piece{}; ask for fewer "
                              "holes, or raise shape.leeway or the layout's box",
                              game.hasCapitals() ? seats : ""));
  }
  for (int attempt = 0; attempt < kPlacingTries; ++attempt) {
    if (auto board = tightened(game, *widest, stream.named("capitals").at(attempt))) return *board;
  }
  failShape(game, "on this outline, closer capitals leave one with no exclusive field; try another seed");
}

std::string layoutProblem(const Game& game) {
  Board board = game.fixedLayout();
  const int fields = board.fieldCount();
  if (game.shape.form == Form::freeform && !game.lanes.empty())
    return "its lanes need the fixed layout; choose a layout without lanes, or the symmetric shape";
  if (!layCentre(game, board))
    return "the central field is not free for the centre tile" + game.cite(RuleKind::centre);
  for (const Fixture& link : game.fixedLinks) {
    if (!board.isField(board.grid.at(link.at)))
      return formatted("it has no field at {},{} for a link; choose another", link.at.x, link.at.y);
  }
  if (countParts(game, board) != 1)
    return "one cannot walk between all of its fields" + game.cite(RuleKind::connected);
  const Distances distances(game, board);
  for (const TileId capital : distances.capitals) {
    if (!game.hasCentre() || distances.stepsFromCentre[capital] >= game.clearance()) continue;
    return formatted("the capital at {} is nearer than {} steps to the central field{}",
                     board.placeOf(capital), game.clearance(), game.cite(RuleKind::centre));
  }
  int counted = 0;
  for (const auto& [id, count] : game.layout.counts) counted += static_cast<int>(count);
  if (const auto open = static_cast<int>(board.holding(kOpenField).size()); counted != open) {
    return formatted("its counts add up to {}, but it has {} fields to fill; change one or the other",
                     counted, open);
  }
  const int holes = game.layout.holes[static_cast<int>(game.shape.holes)].high;
  const int smallest = fields - game.shape.leeway + holes;
  if (game.shape.form == Form::freeform && smallest > game.layout.box[0] * game.layout.box[1]) {
    return formatted("its box is too small for {} fields and holes; enlarge it", smallest);
  }
  return {};
}

std::string modifierProblem(const Game& game) {
  if (fillableCounts(game).empty()) return planCounts(game, game.fixedLayout().fieldCount()).problem;
  return capitalsProblem(game);
}

}  // namespace mapgen::board
