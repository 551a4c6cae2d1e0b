#pragma once

#include <vector>

#include "core/noise.hpp"
#include "endless/country/country.hpp"

namespace mapgen::endless {

/// A terrain that a preset has steered, and where to.
using SteeredTerrains = std::vector<std::pair<TerrainIndex, Habitat>>;

/// Where each terrain lies before rivers and roads are drawn. Every place starts as the root of the tree, and
/// a list of rules turns parts of one terrain into another: low land into water, wet land into forest, and so
/// on. A terrain with no role follows a noise of its own.
class Regions {
 public:
  Regions(const Country& country, const Tileset& tileset, const BaseSettings& base,
          const SteeredTerrains& steered);

  /// The terrain at the north-west corner of each tile of an area. `base` holds one tile more all round.
  Patch<TerrainIndex> over(const Area& area, const BasePatch& base, Stream stream) const;

  /// By terrain: how much of the land it should have, in any unit.
  const std::vector<double>& shares() const { return shares_; }
  /// Sets the rules' thresholds so that the terrains get these shares of a wide land.
  void fitTo(const std::vector<double>& shares, const BaseSettings& base);
  /// Shifts the land's heights so that the shore, wherever fitTo() put it, is at 0.
  void moveShoreToZero(BaseSettings& base);

 private:
  enum class Field : std::uint8_t { none, low, high, wet, noise, boxes };

  struct Rule {
    TerrainIndex from = kNoTerrain;
    TerrainIndex to = kNoTerrain;
    Field field = Field::none;
    int noise = 0;         ///< which one, for the last two fields
    bool fitted = true;    ///< its threshold follows from the shares
    double threshold = 0;  ///< it applies where the field is above this
    Habitat habitat;       ///< and only here
  };

  class FieldValues;
  void addRule(const Country& country, TerrainIndex terrain, bool sample, const SteeredTerrains& steered);

  std::vector<Rule> rules_;
  std::vector<double> shares_;
  TerrainIndex root_;
  TerrainIndex sea_ = kNoTerrain;
  NoiseShape shape_;
};

}  // namespace mapgen::endless
