#pragma once

#include "endless/model.hpp"

namespace mapgen::endless {

/// Refining a tile reads the collapsed tiles this far around it: its neighbours' neighbourhoods.
inline constexpr int kRefineMargin = 2;

/// Refines single tiles, in any order. Every rule sees the collapsed tiles and never another's result. A
/// replacement must keep all constraints with its neighbours, and where two clash, a hash picks the one to
/// stay. No replacement cuts a way, or changes a stamp.
class Refiner {
 public:
  struct Input {
    TilePatch collapsed;  ///< covers the margin of the tiles to refine
    BasePatch base;       ///< covers their neighbours
    TilePatch fixed;      ///< likewise, or is empty
  };

  Refiner(const Model& model, Stream stream);

  /// Whether any rule looks at the base; if not, refined() takes an empty one.
  bool needsBase() const { return needsBase_; }
  TileIndex refined(const Input& input, Point at) const;

 private:
  TileIndex proposal(const Input& input, Point at) const;
  bool keepsWays(const Input& input, Point at, TileIndex replacement) const;

  struct Candidate {
    const RefineRule* rule;
    Stream stream;
  };

  const Adjacency& adjacency_;
  const Clearance& clearance_;
  Stream precedence_;
  std::vector<std::vector<Candidate>> rulesOfTile_;
  bool needsBase_ = false;
};

/// Stage 3. `base` covers the area and one tile more.
TilePatch refine(const Model& model, Stream stream, const TilePatch& collapsed, const BasePatch& base,
                 int jobs);

}  // namespace mapgen::endless
