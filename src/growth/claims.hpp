#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <vector>

#include "geometry/mesh.hpp"
#include "geometry/symmetry.hpp"

namespace mapgen::growth {

using ClaimantId = Id<struct ClaimantTag>;

/// Something that grows: a plate, a continent, an island, the sea eating into a coast, a range.
struct Claimant {
  CellId seed;
  double targetArea = 1;
  int family = 0;  ///< claimants of one family are not "others" to each other
  int region = 0;
  Vec2 axis{1, 0};  ///< along which it may stretch, of length 1
  double area = 0;
  /// For one that grows along a given line, in place of around its seed: 0 on the line and 1 at its outline.
  std::function<double(CellId)> remoteness{};
};

/// Whether "others" are the claimants of another family, or of another region.
enum class Scope : std::uint8_t { family, region };

/// For each cell of a mesh, the cells that a symmetry takes it to. The sites must have that symmetry.
class CellOrbits {
 public:
  CellOrbits() = default;
  CellOrbits(const Mesh& mesh, const Symmetry& symmetry);

  Orbit<CellId> of(CellId cell) const;
  /// False outside the symmetry, where a cell lacks some image.
  bool complete(CellId cell) const { return copies_ == 0 || images_[slot(cell)].valid(); }

 private:
  std::size_t slot(CellId cell) const { return static_cast<std::size_t>(cell.index()) * copies_; }

  int copies_ = 0;
  std::vector<CellId> images_;
};

/// Who holds each cell, and how far each cell is from what others hold.
class Claims {
 public:
  Claims(const Mesh& mesh, const CellOrbits& orbits)
      : mesh_(mesh), orbits_(orbits), owner_(mesh.cellCount()) {}

  const Mesh& mesh() const { return mesh_; }
  const CellOrbits& orbits() const { return orbits_; }
  ClaimantId owner(CellId cell) const { return owner_[cell]; }
  const Claimant& operator[](ClaimantId id) const { return claimants_[id]; }
  int claimantCount() const { return claimants_.size(); }

  Claimant& operator[](ClaimantId id) { return claimants_[id]; }
  ClaimantId add(const Claimant& claimant);
  /// Takes a cell and its images, where they are free. Distances follow at the next settle().
  void claim(ClaimantId id, CellId cell);
  /// Brings distances up to date, and returns the cells whose distances changed.
  const std::vector<CellId>& settle();
  /// Distances are updated in batches of claims, since a slightly stale score does no harm. Returns whether
  /// an update is due: the batch is full, or it holds another's claim that is near enough to veto this cell.
  bool mustSettleBefore(ClaimantId id, CellId cell);

  /// Keeps distances in a scope up to `range` tiles. Call it before the first claim.
  void track(Scope scope, double veto, double range);
  /// From a free cell over free cells to the nearest of another family or region; very large beyond the
  /// range.
  double distanceToOthers(Scope scope, const Claimant& claimant, CellId cell) const {
    const Nearest& nearest = fields_[static_cast<int>(scope)].nearest[cell];
    return std::abs(nearest.distances[static_cast<int>(nearest.labels[0] == labelOf(scope, claimant))]);
  }

 private:
  /// The two nearest families or regions. At least one of them differs from that of any claimant that asks.
  struct Nearest {
    std::array<float, 2> distances{1e6F, 1e6F};  ///< negated on a claimed cell, so that no wave enters it
    std::array<int, 2> labels{-1, -1};

    /// The distance that a claim with this label has to beat.
    float toReplace(int label) const { return distances[static_cast<int>(label != labels[0])]; }
    void replace(int label, float distance) {
      const int kept = static_cast<int>(label == labels[0]);
      const float keptDistance = distances[kept];
      const int keptLabel = labels[kept];
      const int slot = static_cast<int>(distance >= keptDistance);
      distances[slot] = distance;
      labels[slot] = label;
      distances[1 - slot] = keptDistance;
      labels[1 - slot] = keptLabel;
    }
  };
  struct Wave {
    CellId cell;
    int label;
    float distance;
  };
  struct Field {
    float veto = 0;
    float range = 0;
    PerCell<Nearest> nearest;
    std::vector<Wave> pending;
    /// For each block of the map, the label that has pending claims in or beside it: one, none or several.
    std::vector<int> pendingNear;
    std::size_t noted = 0;  ///< how many of `pending` are in `pendingNear`
    Coord blocks;
  };

  static constexpr int kNoLabel = -1;
  static constexpr int kSeveralLabels = -2;

  Coord blockOf(const Field& field, CellId cell) const;
  void notePending(Field& field, const Wave& claimed);
  void spread(Field& field);

  static int labelOf(Scope scope, const Claimant& claimant) {
    return scope == Scope::family ? claimant.family : claimant.region;
  }

  const Mesh& mesh_;
  const CellOrbits& orbits_;
  PerCell<ClaimantId> owner_;
  IdVector<ClaimantId, Claimant> claimants_;
  std::array<Field, 2> fields_;
  std::vector<CellId> changed_;
};

}  // namespace mapgen::growth
