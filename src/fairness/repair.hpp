#pragma once

#include <span>
#include <vector>

#include "fairness/measure.hpp"
#include "geometry/symmetry.hpp"

// Evens out the values of starts with a few edits, on any grid and for any kind of tile.
namespace mapgen {

/// One way to change a tile, and with a symmetry its whole orbit.
struct EditOption {
  TileId tile;
  int change = 0;  ///< what to do, in the editor's own terms
  double weightGain = 0;
  double reluctance = 0;  ///< 0 to 1; it decides between edits that help about equally
};

/// The rules of a game's tiles.
class TileEditor {
 public:
  virtual ~TileEditor() = default;

  /// Appends the changes that may suit a tile.
  virtual void listOptions(TileId tile, std::vector<EditOption>& options) const = 0;
  /// Whether a listed change is legal, after all those that have been made.
  virtual bool allows(const EditOption& option) const = 0;
  virtual void apply(const EditOption& option, int start) = 0;
};

/// Keeps the starts' values and budgets up to date while edits are made. No tile is edited twice.
class Repair {
 public:
  /// `starts` holds whole orbits. The arguments must outlive the Repair.
  Repair(const Ground& ground, const Symmetry& symmetry, std::span<const TileId> starts, int editsPerStart,
         TileEditor& editor);

  std::span<const double> values() const { return values_; }
  /// Whether a start stands for its orbit. Only those are edited for.
  bool leads(int start) const { return symmetry_.leads(starts_[start]); }
  bool canMake(const EditOption& option, int start) const;
  /// What an edit would add to a start's value.
  double gainOf(const EditOption& option, int start) const;
  void make(const EditOption& option, int start);

  /// Brings every value within `tolerance` (a share) of a common one, as far as the budgets allow. Returns
  /// that value.
  double level(double tolerance);

 private:
  struct Stake {
    TileId leader;
    int start = 0;
    double share = 0;  ///< of the weight of the leader's orbit
  };
  struct Offer {
    EditOption option;
    double gain = 0;
  };

  std::span<const Stake> stakesIn(TileId tile) const;
  const std::vector<Offer>& offersFor(int start);
  double farthestReach(int start, double direction);
  double chooseCommonValue(double tolerance);
  bool moveToward(int start, double target, double band);

  const Symmetry& symmetry_;
  std::span<const TileId> starts_;
  TileEditor& editor_;
  std::vector<double> values_;
  std::vector<int> budgets_;
  std::vector<Stake> stakes_;  ///< in order of leader
  std::vector<std::vector<Offer>> offers_;
  std::vector<TileId> edited_;
};

}  // namespace mapgen
