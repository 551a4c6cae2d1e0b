#pragma once

#include <utility>

#include "growth/growth.hpp"
#include "world/3_landmasses/groundwork.hpp"
#include "world/3_landmasses/landmasses.hpp"

namespace mapgen::world {

/// What every try at growing a map's lands works on.
struct GrowthScene {
  const Frame& frame;
  const Mesh& mesh;
  const Plates& plates;
  const LandmassSettings& settings;
  const growth::CellOrbits& orbits = plates.fineOrbits;
};

/// One try at growing the lands of a layout. Their claimants have the same indexes as they do.
class LandGrowth {
 public:
  /// `seas` are from growSeas().
  LandGrowth(const GrowthScene& scene, const Layout& layout, PerCell<std::int16_t> seas, Stream stream);

  /// Keeps this land where it is, so that only the continents of one landmass grow, around it.
  void keepAllBut(ContinentId landmass, const Land& land);
  /// Makes a cell part of a land, wherever else that grows.
  void pin(ContinentId land, CellId cell) { pinned_ = {land, cell}; }
  /// Returns how flawed the result is: 0 if it will do.
  double grow();
  /// The land that grew, without the layout's rows.
  Landmasses result() const;

 private:
  static growth::ClaimantId claimantOf(ContinentId id) { return growth::ClaimantId(id.index()); }
  ContinentId continentAt(CellId cell) const;

  double steering(ContinentId id, CellId cell) const;
  bool liesClearOfImages(ContinentId id, CellId cell) const;
  growth::Grower plant(ContinentId id);
  bool layNeck(const Join& join);
  int broadIsthmuses() const;
  double leastFill() const;
  double worstLatitudeExcess() const;

  const GrowthScene& scene_;
  const Frame& frame_;
  const Mesh& mesh_;
  const Layout& layout_;
  PerCell<std::int16_t> reserved_;
  IdVector<ContinentId, Flag> grows_;
  IdVector<ContinentId, Flag> meetsImages_;
  growth::Claims claims_;
  Stream stream_;
  Random random_;
  growth::Scorer seedScorer_;
  growth::Scorer scorer_;
  Groundwork groundwork_;
  std::pair<ContinentId, CellId> pinned_;
};

}  // namespace mapgen::world
