#include <algorithm>

#include "board/distances.hpp"
#include "board/term.hpp"
#include "core/format.hpp"

// What may touch what. Fields touch across a side or along a lane; a link does not make them touch.
namespace mapgen::board {
namespace {

class FieldContacts final : public Term {
 public:
  FieldContacts(const BoardState& state, const Rule& rule)
      : adjacent_(adjacentFields(state.game, state.board)) {
    const Game& game = state.game;
    const std::vector<double> chosen = amountsOf(game, rule.selection);
    const std::vector<double> avoided = rule.with.empty() ? chosen : amountsOf(game, {{}, rule.with});
    for (Piece piece = 0; piece < std::ssize(chosen); ++piece) {
      const int type = typeOf(game, piece);
      const int kind = rule.like == Likeness::tile     ? type
                       : rule.like == Likeness::number ? tokenOf(game, piece)
                       : rule.like == Likeness::link   ? game.linkOfType[type]
                                                       : 0;
      const PieceRole role{kind, kind >= 0 && chosen[piece] != 0, kind >= 0 && avoided[piece] != 0};
      roles_.push_back(role);
      pieceValues.push_back(
          role.chosen || role.avoided ? 4 * kind + (role.chosen ? 1 : 0) + (role.avoided ? 2 : 0) : 0);
    }
  }

  void reset(const BoardState& state) override {
    clashes_ = 0;
    for (const TileId field : state.fields) clashes_ += clashesAt(state, field, state.pieces[field]);
    clashes_ /= 2;
  }
  void change(const BoardState& state, TileId field, Piece to) override {
    clashes_ += clashesAt(state, field, to) - clashesAt(state, field, state.pieces[field]);
  }
  double faults(const BoardState& /*state*/) override { return clashes_; }

  void explain(const BoardState& state, RuleOutcome& outcome) override {
    for (const TileId field : state.fields) {
      for (const TileId next : adjacent_[field]) {
        if (next > field && clash(state.pieces[field], state.pieces[next]))
          outcome.violations.push_back(
              formatted("{} and {}", state.board.placeOf(field), state.board.placeOf(next)));
      }
    }
  }

 private:
  struct PieceRole {
    int kind;  ///< what must be alike; negative if the piece has none
    bool chosen;
    bool avoided;
  };

  bool clash(Piece first, Piece second) const {
    const PieceRole& one = roles_[first];
    const PieceRole& other = roles_[second];
    return one.kind == other.kind && ((one.chosen && other.avoided) || (one.avoided && other.chosen));
  }

  int clashesAt(const BoardState& state, TileId field, Piece piece) const {
    if (pieceValues[piece] == 0) return 0;
    int count = 0;
    for (const TileId next : adjacent_[field]) count += clash(piece, state.pieces[next]) ? 1 : 0;
    return count;
  }

  std::vector<PieceRole> roles_;  ///< by piece
  PerTile<std::vector<TileId>> adjacent_;
  int clashes_ = 0;
};

class BorderContacts final : public Term {
 public:
  BorderContacts(const BoardState& state, const Rule& rule) {
    const Game& game = state.game;
    pieceValues = amountsOf(game, rule.selection);
    for (Piece piece = 0; piece < std::ssize(pieceValues); ++piece)
      pieceValues[piece] *= typeOf(game, piece) + 1;
    for (const BorderType& type : game.border) {
      std::vector<Flag>& served = serves_.emplace_back(game.types.size());
      for (const std::string& id : type.serves) served[game.typeIndex(id)] = 1;
    }
    for (int slot = 0; slot < std::ssize(state.board.border); ++slot) {
      for (const TileId field : fieldsAlong(state.board, state.board.border[slot].side))
        contacts_.push_back({slot, field});
    }
  }

  double faults(const BoardState& state) override {
    return static_cast<double>(
        std::ranges::count_if(contacts_, [&](Contact contact) { return clash(state, contact); }));
  }

  void explain(const BoardState& state, RuleOutcome& outcome) override {
    for (const Contact contact : contacts_) {
      if (!clash(state, contact)) continue;
      outcome.violations.push_back(formatted("{} beside {}",
                                             state.game.border[state.board.border[contact.slot].type].name,
                                             state.board.placeOf(contact.field)));
    }
  }

 private:
  struct Contact {
    int slot;
    TileId field;
  };

  bool clash(const BoardState& state, Contact contact) const {
    return pieceValues[state.pieces[contact.field]] != 0 &&
           serves_[state.board.border[contact.slot].type][state.board.tiles[contact.field]] != 0;
  }

  std::vector<std::vector<Flag>> serves_;  ///< by border type, then by tile type
  std::vector<Contact> contacts_;
};

}  // namespace

std::unique_ptr<Term> touchTerm(const BoardState& state, const Rule& rule) {
  if (rule.like == Likeness::border) return std::make_unique<BorderContacts>(state, rule);
  return std::make_unique<FieldContacts>(state, rule);
}

}  // namespace mapgen::board
