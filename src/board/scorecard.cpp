#include "board/scorecard.hpp"

#include <algorithm>

#include "core/ranges.hpp"

namespace mapgen::board {
namespace {

constexpr double kRoundingMargin = 2e-4;

Rank rankOf(const Rule& rule) {
  if (rule.tier == Tier::score) return rule.first ? kFirstScores : kOtherScores;
  return rule.tier == Tier::hard ? kHardRules : kGoals;
}

Terms termsOf(const BoardState& state, const Rule& rule, double margin) {
  Terms terms;
  switch (rule.kind) {
    case RuleKind::connected:
    case RuleKind::box:
    case RuleKind::centre:
    case RuleKind::way:
    case RuleKind::pairs:
      terms.push_back(structureTerm(state, rule));
      return terms;
    case RuleKind::touch:
      terms.push_back(touchTerm(state, rule));
      return terms;
    case RuleKind::repeat:
      terms.push_back(repeatTerm(state, rule));
      return terms;
    default:
      if (rule.between != Parties::seats) return sumTerms(state, rule, margin);
      terms.push_back(draftTerm(state, rule));
      return terms;
  }
}

}  // namespace

std::vector<const Rule*> rulesInPlay(const Game& game, const std::vector<int>& laid) {
  const auto leftInBox = [&](int type) {
    return game.types[type].role == Role::promo && !game.tiles.promos && !contains(laid, type);
  };
  std::vector<const Rule*> rules;
  for (const Rule& rule : game.rules) {
    if (rule.off() || (rule.kind == RuleKind::centre && !game.hasCentre())) continue;
    if (rule.selection.tiles == std::vector<std::string>{"promo"} && rule.kind != RuleKind::way) {
      const std::vector<int> promos = game.typesIn(rule.selection);
      if (std::ranges::all_of(promos, leftInBox)) continue;
    }
    rules.push_back(&rule);
  }
  return rules;
}

Scorecard::Scorecard(const Game& game, Board board, Purpose purpose)
    : state_(game, std::move(board)), rules_(rulesInPlay(game, state_.board.tiles.raw())) {
  for (const Rule* rule : rules_) {
    // No swap changes what was taken from the box.
    if (purpose == Purpose::search && (rule->kind == RuleKind::box || rule->kind == RuleKind::pairs))
      continue;
    addTerms(termsOf(state_, *rule, purpose == Purpose::search ? kRoundingMargin : 0), *rule, rankOf(*rule));
  }
  // In some layouts a tile can be exclusive and yet far away. The search then prefers that a nearer one is
  // owned.
  const Rule* owning = game.ownershipRule();
  if (purpose == Purpose::search && owning != nullptr && game.exclusiveRadius() >= game.farAway &&
      game.farAway > 1)
    addTerms(countTerms(state_, *owning, game.farAway - 1), *owning, kFirstScores);
  resetTerms();
}

void Scorecard::addTerms(Terms terms, const Rule& rule, Rank rank) {
  for (std::unique_ptr<Term>& term : terms) {
    // A score is reported unscaled, so a small unit must not give it more weight than its figure suggests.
    const double emphasis = 1 / (rank == kOtherScores ? std::max(term->unit, 1.0) : term->unit);
    entries_.push_back({std::move(term), &rule, rank, emphasis});
  }
}

void Scorecard::resetTerms() {
  for (const Entry& entry : entries_) entry.term->reset(state_);
  cached_.assign(entries_.size(), {});
}

void Scorecard::put(PlacedPiece placed) {
  const Piece before = state_.pieces[placed.field];
  for (std::size_t index = 0; index < entries_.size(); ++index) {
    Term& term = *entries_[index].term;
    if (term.pieceValues[before] == term.pieceValues[placed.piece]) continue;
    term.change(state_, placed.field, placed.piece);
    cached_[index].stale = true;
  }
  state_.pieces[placed.field] = placed.piece;
  state_.board.tiles[placed.field] = typeOf(state_.game, placed.piece);
  state_.board.tokens[placed.field] = tokenOf(state_.game, placed.piece);
}

void Scorecard::beginSwap() {
  oldCached_ = cached_;
  oldPieces_.clear();
  swappedSlots_.reset();
  oldPaths_.reset();
}

void Scorecard::swapPieces(PlacedPiece first, PlacedPiece second) {
  beginSwap();
  for (const PlacedPiece placed : {first, second}) {
    oldPieces_.push_back({placed.field, state_.pieces[placed.field]});
    put(placed);
  }
}

void Scorecard::swapTiles(TileId first, TileId second) {
  const Game& game = state_.game;
  const int one = board().tiles[first];
  const int other = board().tiles[second];
  int firstToken = board().tokens[first];
  int secondToken = board().tokens[second];
  if (firstToken == kNoToken || secondToken == kNoToken) std::swap(firstToken, secondToken);
  swapPieces({first, pieceOf(game, other, firstToken)}, {second, pieceOf(game, one, secondToken)});
  if (!game.shapesPaths(one) && !game.shapesPaths(other)) return;
  oldPaths_ = std::exchange(state_.paths, Paths(game, board()));
  resetTerms();
}

void Scorecard::swapTokens(TileId first, TileId second) {
  swapPieces({first, pieceOf(state_.game, board().tiles[first], board().tokens[second])},
             {second, pieceOf(state_.game, board().tiles[second], board().tokens[first])});
}

void Scorecard::swapBorder(int first, int second) {
  beginSwap();
  swappedSlots_ = {first, second};
  std::swap(state_.board.border[first].type, state_.board.border[second].type);
  for (std::size_t index = 0; index < entries_.size(); ++index) {
    if (entries_[index].rule->like == Likeness::border) cached_[index].stale = true;
  }
}

void Scorecard::undo() {
  for (const PlacedPiece placed : oldPieces_) put(placed);
  if (swappedSlots_)
    std::swap(state_.board.border[swappedSlots_->first].type,
              state_.board.border[swappedSlots_->second].type);
  if (oldPaths_) {
    state_.paths = std::move(*oldPaths_);
    resetTerms();
  }
  cached_.swap(oldCached_);
}

Faults Scorecard::faults() {
  Faults found{};
  for (const bool slow : {false, true}) {
    // While a quicker hard rule is broken, a slow term keeps its last reading.
    const bool waits = slow && found[kHardRules] > 0;
    for (std::size_t index = 0; index < entries_.size(); ++index) {
      const Entry& entry = entries_[index];
      if (entry.term->slow != slow) continue;
      CachedFaults& reading = cached_[index];
      if (reading.stale && !waits) reading = {entry.term->faults(state_) * entry.emphasis, false};
      found[entry.rank] += reading.faults;
    }
  }
  return found;
}

RuleOutcome Scorecard::outcomeOf(const Rule& rule) {
  RuleOutcome outcome;
  for (const Entry& entry : entries_) {
    if (entry.rule != &rule) continue;
    outcome.faults += entry.term->faults(state_);
    entry.term->explain(state_, outcome);
  }
  return outcome;
}

}  // namespace mapgen::board
