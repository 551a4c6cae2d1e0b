#include "endless/solver/steering.hpp"

#include <algorithm>

namespace mapgen::endless {
namespace {

/// The conditions at the slots of one tile, each read when it is first wanted.
class TileConditions {
 public:
  TileConditions(const BasePatch& base, Point at, bool flooded) : base_(base), at_(at), flooded_(flooded) {}

  const Conditions& at(int slot) {
    if ((known_ >> slot & 1) == 0)
      conditions_[slot] = (flooded_ ? floodedAt : conditionsAt)(base_, at_, slot);
    known_ |= 1U << slot;
    return conditions_[slot];
  }

 private:
  const BasePatch& base_;
  Point at_;
  bool flooded_;
  std::array<Conditions, kSlots> conditions_;
  unsigned known_ = 0;
};

}  // namespace

Steering::Steering(const Tileset& tileset, int words, bool enabled) : factorsOfTile_(tileset.tiles.size()) {
  std::vector<int> factorOfLink(tileset.habitats.size() * kSlots, -1);
  for (int tile = 0; tile < tileset.count(); ++tile) {
    weights_.push_back(tileset.tiles[tile].weight);
    if (!enabled) continue;
    drawsRivers_ = drawsRivers_ || tileset.tiles[tile].riverCorners != 0;
    for (const HabitatLink& link : tileset.tiles[tile].habitatLinks) {
      int& factor = factorOfLink[link.habitat * kSlots + link.slot];
      if (factor < 0) {
        const Habitat& habitat = tileset.habitats[link.habitat];
        factor = static_cast<int>(factors_.size());
        factors_.push_back({habitat, link.slot, std::vector<Word>(words)});
        if (habitat.softness == 0) strictFactors_.push_back(factor);
        followsRoads_ = followsRoads_ || habitat.minds(condition::kRoad);
        followsTowns_ = followsTowns_ || habitat.mindsTowns();
      }
      include(factors_[factor].tiles, tile);
      if (factors_[factor].habitat.softness > 0) factorsOfTile_[tile].push_back(factor);
    }
  }
  momentsOfByte_.resize((weights_.size() + 7) / 8 * 256);
  for (std::size_t entry = 0; entry < momentsOfByte_.size(); ++entry) {
    for (std::size_t tile = entry / 256 * 8; tile < std::min(entry / 256 * 8 + 8, weights_.size()); ++tile) {
      if ((entry >> tile % 8 & 1) == 0) continue;
      momentsOfByte_[entry].first += weights_[tile];
      momentsOfByte_[entry].second += square(weights_[tile]);
    }
  }
}

int Steering::choiceAmong(ConstMask tiles) const {
  // Under steering the plain weights say nothing about a place, so tiles are only counted.
  if (active()) return std::min(sizeOf(tiles), kWidestChoice);
  Moments sums;
  for (std::size_t byte = 0; byte < momentsOfByte_.size() / 256; ++byte) {
    const Moments& part = momentsOfByte_[byte * 256 + (tiles[byte / 8] >> byte % 8 * 8 & 255)];
    sums.first += part.first;
    sums.second += part.second;
  }
  // The number of equal weights that would be as hard to guess: 1 for a single tile. It ranks in quarters.
  const double effective = sums.second > 0 ? square(sums.first) / sums.second : 1;
  return std::clamp(static_cast<int>(4 * effective - 2.001), 1, kWidestChoice);
}

void Steering::removeBanned(const BasePatch& base, Point at, Mask tiles) const {
  TileConditions conditions(base, at, drawsRivers_);
  for (const int index : strictFactors_) {
    const Factor& factor = factors_[index];
    if (factor.habitat.holds(conditions.at(factor.slot))) continue;
    for (std::size_t word = 0; word < tiles.size(); ++word) tiles[word] &= ~factor.tiles[word];
  }
}

std::span<const double> Steering::Weigher::weigh(const BasePatch& base, Point at,
                                                 std::span<const TileIndex> tiles) {
  weights_.clear();
  if (!steering_.active()) {
    for (const TileIndex tile : tiles) weights_.push_back(steering_.weights_[tile]);
    return weights_;
  }
  std::ranges::fill(halvings_, -1.0);
  TileConditions conditions(base, at, steering_.drawsRivers_);
  for (const TileIndex tile : tiles) {
    double total = 0;
    for (const int index : steering_.factorsOfTile_[tile]) {
      const Factor& factor = steering_.factors_[index];
      if (halvings_[index] < 0) halvings_[index] = factor.habitat.halvings(conditions.at(factor.slot));
      total += halvings_[index];
    }
    weights_.push_back(total);
  }
  // Counted from the best tile, since far from all habitats the weights themselves would round to 0.
  const double fewest = *std::ranges::min_element(weights_);
  for (std::size_t index = 0; index < tiles.size(); ++index) {
    weights_[index] =
        steering_.weights_[tiles[index]] * (weights_[index] == fewest ? 1 : halved(weights_[index] - fewest));
  }
  return weights_;
}

}  // namespace mapgen::endless
