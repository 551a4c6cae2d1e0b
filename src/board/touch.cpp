#include <algorithm>

#include "board/term.hpp"
#include "core/format.hpp"

// What may touch what. Fields touch across a side; a link does not make them touch.
namespace mapgen::board {
namespace {

class FieldContacts final : public Term {
 public:
  FieldContacts(const Game& game, const Rule& rule) {
    const std::vector<double> chosen = amountsOf(game, rule.selection);
    const std::vector<double> shunned = rule.with.empty() ? chosen : amountsOf(game, {{}, rule.with});
    for (Piece piece = 0; piece < std::ssize(chosen); ++piece) {
      const int type = typeOf(game, piece);
      const int kind = rule.like == Likeness::tile     ? type
                       : rule.like == Likeness::number ? tokenOf(game, piece)
                       : rule.like == Likeness::link   ? game.linkOfType[type]
                                                       : 0;
      const Party party{kind, kind >= 0 && chosen[piece] != 0, kind >= 0 && shunned[piece] != 0};
      parties_.push_back(party);
      marks.push_back(
          party.chosen || party.shunned ? 4 * kind + (party.chosen ? 1 : 0) + (party.shunned ? 2 : 0) : 0);
    }
  }

  void lay(const Scene& scene) override {
    clashes_ = 0;
    for (const TileId field : scene.fields) clashes_ += clashesAt(scene, field, scene.pieces[field]);
    clashes_ /= 2;
  }
  void change(const Scene& scene, TileId field, Piece to) override {
    clashes_ += clashesAt(scene, field, to) - clashesAt(scene, field, scene.pieces[field]);
  }
  double faults(const Scene& /*scene*/) override { return clashes_; }

  void explain(const Scene& scene, Finding& finding) override {
    for (const TileId field : scene.fields) {
      for (const TileId next : scene.board.grid.neighbours(field)) {
        if (next > field && clash(scene.pieces[field], scene.pieces[next]))
          finding.breaches.push_back(
              formatted("{} and {}", scene.board.placeOf(field), scene.board.placeOf(next)));
      }
    }
  }

 private:
  struct Party {
    int kind;  ///< what must be alike; negative if the piece has none
    bool chosen;
    bool shunned;
  };

  bool clash(Piece first, Piece second) const {
    if (second == kNoPiece) return false;
    const Party& one = parties_[first];
    const Party& other = parties_[second];
    return one.kind == other.kind && ((one.chosen && other.shunned) || (one.shunned && other.chosen));
  }

  int clashesAt(const Scene& scene, TileId field, Piece piece) const {
    if (marks[piece] == 0) return 0;
    int count = 0;
    for (const TileId next : scene.board.grid.neighbours(field))
      count += clash(piece, scene.pieces[next]) ? 1 : 0;
    return count;
  }

  std::vector<Party> parties_;  ///< by piece
  int clashes_ = 0;
};

class BorderContacts final : public Term {
 public:
  BorderContacts(const Scene& scene, const Rule& rule) {
    const Game& game = scene.game;
    marks = amountsOf(game, rule.selection);
    for (Piece piece = 0; piece < std::ssize(marks); ++piece) marks[piece] *= typeOf(game, piece) + 1;
    for (const BorderType& type : game.border) {
      std::vector<Flag>& served = serves_.emplace_back(game.types.size());
      for (const std::string& id : type.serves) served[game.typeIndex(id)] = 1;
    }
    for (int slot = 0; slot < std::ssize(scene.board.border); ++slot) {
      for (const TileId field : fieldsAlong(scene.board, scene.board.border[slot].side))
        contacts_.push_back({slot, field});
    }
  }

  double faults(const Scene& scene) override {
    return static_cast<double>(std::count_if(contacts_.begin(), contacts_.end(),
                                             [&](Contact contact) { return clash(scene, contact); }));
  }

  void explain(const Scene& scene, Finding& finding) override {
    for (const Contact contact : contacts_) {
      if (!clash(scene, contact)) continue;
      finding.breaches.push_back(formatted("{} beside {}",
                                           scene.game.border[scene.board.border[contact.slot].type].name,
                                           scene.board.placeOf(contact.field)));
    }
  }

 private:
  struct Contact {
    int slot;
    TileId field;
  };

  bool clash(const Scene& scene, Contact contact) const {
    return marks[scene.pieces[contact.field]] != 0 &&
           serves_[scene.board.border[contact.slot].type][scene.board.tiles[contact.field]] != 0;
  }

  std::vector<std::vector<Flag>> serves_;  ///< by border type, then by tile type
  std::vector<Contact> contacts_;
};

}  // namespace

std::unique_ptr<Term> touchTerm(const Scene& scene, const Rule& rule) {
  if (rule.like == Likeness::border) return std::make_unique<BorderContacts>(scene, rule);
  return std::make_unique<FieldContacts>(scene.game, rule);
}

}  // namespace mapgen::board
