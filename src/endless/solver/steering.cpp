#include "endless/solver/steering.hpp"

namespace mapgen::endless {

Steering::Steering(const Tileset& tileset, int words, bool enabled) : factorsOfTile_(tileset.tiles.size()) {
  std::vector<int> factorOfPull(tileset.habitats.size() * kSites, -1);
  for (int tile = 0; tile < tileset.count(); ++tile) {
    weights_.push_back(tileset.tiles[tile].weight);
    if (!enabled) continue;
    for (const Pull& pull : tileset.tiles[tile].pulls) {
      int& factor = factorOfPull[pull.habitat * kSites + pull.site];
      if (factor < 0) {
        const Habitat& habitat = tileset.habitats[pull.habitat];
        factor = static_cast<int>(factors_.size());
        factors_.push_back({habitat, pull.site, std::vector<Word>(words)});
        if (habitat.softness == 0) strictFactors_.push_back(factor);
        followsRoads_ = followsRoads_ || habitat.mindsRoads();
      }
      include(factors_[factor].tiles, tile);
      factorsOfTile_[tile].push_back(factor);
    }
  }
}

void Steering::removeBanned(const BasePatch& base, Point at, Mask tiles) const {
  for (const int index : strictFactors_) {
    const Factor& factor = factors_[index];
    if (factor.habitat.holds(conditionsAt(base, at, factor.site))) continue;
    for (std::size_t word = 0; word < tiles.size(); ++word) tiles[word] &= ~factor.tiles[word];
  }
}

void Steering::Scale::moveTo(const BasePatch& base, Point at) {
  base_ = &base;
  at_ = at;
  knownSites_ = 0;
  std::fill(fits_.begin(), fits_.end(), -1.0);
}

double Steering::Scale::weigh(TileIndex tile) {
  double weight = steering_.weights_[tile];
  for (const int index : steering_.factorsOfTile_[tile]) {
    if (fits_[index] < 0) {
      const Factor& factor = steering_.factors_[index];
      if ((knownSites_ >> factor.site & 1) == 0)
        conditions_[factor.site] = conditionsAt(*base_, at_, factor.site);
      knownSites_ |= 1U << factor.site;
      fits_[index] = factor.habitat.fit(conditions_[factor.site]);
    }
    weight *= fits_[index];
  }
  return weight;
}

}  // namespace mapgen::endless
