#include "board/scorecard.hpp"

#include <algorithm>

namespace mapgen::board {
namespace {

constexpr double kRoundingMargin = 2e-4;

Rank rankOf(const Rule& rule) {
  if (rule.tier == Tier::score) return rule.first ? kFirstScores : kOtherScores;
  return rule.tier == Tier::hard ? kHardRules : kGoals;
}

Terms termsOf(const Scene& scene, const Rule& rule, double margin) {
  Terms terms;
  switch (rule.kind) {
    case RuleKind::connected:
    case RuleKind::box:
    case RuleKind::centre:
    case RuleKind::way:
      terms.push_back(structureTerm(scene, rule));
      return terms;
    case RuleKind::touch:
      terms.push_back(touchTerm(scene, rule));
      return terms;
    default:
      if (rule.between != Parties::seats) return tallyTerms(scene, rule, margin);
      terms.push_back(draftTerm(scene, rule));
      return terms;
  }
}

}  // namespace

std::vector<const Rule*> rulesInPlay(const Game& game, const std::vector<int>& laid) {
  const auto shelved = [&](int type) {
    return game.types[type].role == Role::promo && !game.tiles.promos &&
           std::count(laid.begin(), laid.end(), type) == 0;
  };
  std::vector<const Rule*> rules;
  for (const Rule& rule : game.rules) {
    if (rule.off() || (rule.kind == RuleKind::centre && !game.hasCentre())) continue;
    if (rule.selection.tiles == std::vector<std::string>{"promo"} && rule.kind != RuleKind::way) {
      const std::vector<int> promos = game.typesIn(rule.selection);
      if (std::all_of(promos.begin(), promos.end(), shelved)) continue;
    }
    rules.push_back(&rule);
  }
  return rules;
}

Scorecard::Scorecard(const Game& game, Board board, Purpose purpose)
    : scene_(game, std::move(board)), rules_(rulesInPlay(game, scene_.board.tiles.raw())) {
  for (const Rule* rule : rules_) {
    // No swap changes what was taken from the box.
    if (purpose == Purpose::search && rule->kind == RuleKind::box) continue;
    addTerms(termsOf(scene_, *rule, purpose == Purpose::search ? kRoundingMargin : 0), *rule, rankOf(*rule));
  }
  // Where a tile can be exclusive and yet far away, a capital would rather own one that is not.
  const Rule* owning = game.ownershipRule();
  if (purpose == Purpose::search && owning != nullptr && game.exclusiveRadius() >= game.farAway &&
      game.farAway > 1)
    addTerms(countTerms(scene_, *owning, game.farAway - 1), *owning, kFirstScores);
  layTerms();
}

void Scorecard::addTerms(Terms terms, const Rule& rule, Rank rank) {
  for (std::unique_ptr<Term>& term : terms) {
    // Scores are reported as they are, so small units must not make one weigh more than it reads.
    const double emphasis = 1 / (rank == kOtherScores ? std::max(term->unit, 1.0) : term->unit);
    entries_.push_back({std::move(term), &rule, rank, emphasis});
  }
}

void Scorecard::layTerms() {
  for (const Entry& entry : entries_) entry.term->lay(scene_);
  readings_.assign(entries_.size(), {});
}

void Scorecard::put(Laying laying) {
  const Piece before = scene_.pieces[laying.field];
  for (std::size_t index = 0; index < entries_.size(); ++index) {
    Term& term = *entries_[index].term;
    if (term.marks[before] == term.marks[laying.piece]) continue;
    term.change(scene_, laying.field, laying.piece);
    readings_[index].stale = true;
  }
  scene_.pieces[laying.field] = laying.piece;
  scene_.board.tiles[laying.field] = typeOf(scene_.game, laying.piece);
  scene_.board.tokens[laying.field] = tokenOf(scene_.game, laying.piece);
}

void Scorecard::beginSwap() {
  oldReadings_ = readings_;
  oldPieces_.clear();
  swappedSlots_.reset();
  oldPaths_.reset();
}

void Scorecard::swapPieces(Laying first, Laying second) {
  beginSwap();
  for (const Laying laying : {first, second}) {
    oldPieces_.push_back({laying.field, scene_.pieces[laying.field]});
    put(laying);
  }
}

void Scorecard::swapTiles(TileId first, TileId second) {
  const Game& game = scene_.game;
  const int one = board().tiles[first];
  const int other = board().tiles[second];
  int firstToken = board().tokens[first];
  int secondToken = board().tokens[second];
  if (firstToken == kNoToken || secondToken == kNoToken) std::swap(firstToken, secondToken);
  swapPieces({first, pieceOf(game, other, firstToken)}, {second, pieceOf(game, one, secondToken)});
  if (!game.shapesPaths(one) && !game.shapesPaths(other)) return;
  oldPaths_ = std::exchange(scene_.paths, Paths(game, board()));
  layTerms();
}

void Scorecard::swapTokens(TileId first, TileId second) {
  swapPieces({first, pieceOf(scene_.game, board().tiles[first], board().tokens[second])},
             {second, pieceOf(scene_.game, board().tiles[second], board().tokens[first])});
}

void Scorecard::swapBorder(int first, int second) {
  beginSwap();
  swappedSlots_ = {first, second};
  std::swap(scene_.board.border[first].type, scene_.board.border[second].type);
  for (std::size_t index = 0; index < entries_.size(); ++index) {
    if (entries_[index].rule->like == Likeness::border) readings_[index].stale = true;
  }
}

void Scorecard::undo() {
  for (const Laying laying : oldPieces_) put(laying);
  if (swappedSlots_)
    std::swap(scene_.board.border[swappedSlots_->first].type,
              scene_.board.border[swappedSlots_->second].type);
  if (oldPaths_) {
    scene_.paths = std::move(*oldPaths_);
    layTerms();
  }
  readings_.swap(oldReadings_);
}

Faults Scorecard::faults() {
  Faults found{};
  for (const bool slow : {false, true}) {
    // While a quicker hard rule is broken, a slow term keeps its last reading.
    const bool waits = slow && found[kHardRules] > 0;
    for (std::size_t index = 0; index < entries_.size(); ++index) {
      const Entry& entry = entries_[index];
      if (entry.term->slow != slow) continue;
      Reading& reading = readings_[index];
      if (reading.stale && !waits) reading = {entry.term->faults(scene_) * entry.emphasis, false};
      found[entry.rank] += reading.faults;
    }
  }
  return found;
}

Finding Scorecard::findingOf(const Rule& rule) {
  Finding finding;
  for (const Entry& entry : entries_) {
    if (entry.rule != &rule) continue;
    finding.faults += entry.term->faults(scene_);
    entry.term->explain(scene_, finding);
  }
  return finding;
}

}  // namespace mapgen::board
