#pragma once

#include <array>
#include <functional>
#include <limits>
#include <vector>

#include "core/random.hpp"
#include "growth/claims.hpp"
#include "preset/fields.hpp"

namespace mapgen::growth {

/// A rule's score for a cell that must not be claimed, whatever the weights.
inline constexpr double kVeto = -std::numeric_limits<double>::infinity();

/// One row of a preset's list of rules.
struct RuleSetting {
  int type = 0;
  double weight = 1;
  std::array<double, 5> parameters{};
};
using RuleList = std::vector<RuleSetting>;

void describeRules(Fields& fields, Fields::Key key, RuleList& rules, Fields::Help help);

/// A cell's distance from the nearest plate boundary, and how the plates move there.
struct Stress {
  float distance = 0;
  float collision = 0;  ///< -1 (parting fast) to 1 (colliding fast)
};

/// What rules may know of the map. A rule about something that is not known yet scores 0.
struct Surroundings {
  const Symmetry& symmetry;
  double scale = 1;  ///< the map's linear size relative to a standard one
  const PerCell<Stress>* stress = nullptr;
  const PerCell<float>* distanceInland = nullptr;  ///< 0 on the shore, and negative at sea
  double crowding = 0;  ///< up to 1 with many players, none of whom should get polar land alone
};

/// A rule made ready for one map. Scores run from about -1 to 1. It has one of the two functions.
struct Rule {
  std::function<double(CellId)> ofCell;  ///< never changes, so it is worked out once
  std::function<double(ClaimantId, CellId)> ofClaim;
};

/// The weighted sum of a list of rules.
class Scorer {
 public:
  Scorer(const RuleList& rules, Claims& claims, const Surroundings& surroundings, Stream stream);

  /// Adds a rule that no preset names, since it needs what only the caller knows. Call it before the
  /// first score.
  void add(Rule rule, double weight = 1);

  /// kVeto if any rule vetoes.
  double score(ClaimantId claimant, CellId cell) const;
  /// Whether a claim by one claimant can raise a cell's score for another.
  bool drawnToOthers() const { return drawnToOthers_; }

 private:
  struct Weighted {
    Rule rule;
    double weight;
  };

  std::vector<Weighted> fixed_;
  std::vector<Weighted> changing_;
  mutable PerCell<float> fixedSums_;
  bool drawnToOthers_ = false;
};

}  // namespace mapgen::growth
