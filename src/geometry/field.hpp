#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "core/noise.hpp"
#include "core/sort_keys.hpp"
#include "geometry/mesh.hpp"
#include "geometry/symmetry.hpp"

// Smooth quantities over a map.
namespace mapgen {

/// Noise that repeats with the map's wrap, with octaves from `wavelength` down to about `finest` tiles.
inline Noise noiseOver(const Space& space, Stream stream, double wavelength, double finest,
                       double roughness = 0.5) {
  int octaves = 1;
  for (double next = wavelength / 2; next >= finest && octaves < Noise::kMaxOctaves; next /= 2) ++octaves;
  return {
      stream,
      {wavelength, octaves, roughness, space.wrapsX ? space.extent.x : 0, space.wrapsY ? space.extent.y : 0}};
}

/// The noise at a tile, the same on all its images and with no crease between them.
inline double noiseAt(const Noise& noise, const Grid& grid, const Symmetry& symmetry, TileId tile) {
  const int copies = symmetry.inside(tile) ? symmetry.order() : 1;
  const TileId leader = symmetry.leader(tile);
  double sum = 0;
  for (int copy = 0; copy < copies; ++copy) {
    const Vec2 at = grid.centre(symmetry.image(leader, copy));
    sum += noise.at(at.x, at.y);
  }
  return copies == 1 ? sum : sum / std::sqrt(copies);
}

/// Replaces each value by the mean of it and its neighbours, `passes` times.
template <class Graph, class IdType>
void blur(const Graph& graph, IdVector<IdType, float>& values, int passes) {
  IdVector<IdType, float> next(values.size());
  for (int pass = 0; pass < passes; ++pass) {
    for (const IdType id : values.ids()) {
      float sum = values[id];
      for (const IdType other : graph.neighbours(id)) sum += values[other];
      next[id] = sum / static_cast<float>(graph.neighbours(id).size() + 1);
    }
    std::swap(values, next);
  }
}

struct NearestSource {
  static constexpr float kFar = 1e6F;
  float distance = kFar;
  CellId source;
};

/// For each cell, the nearest source along the mesh, in tile widths, going only where `open(cell)`.
template <class Open>
PerCell<NearestSource> nearestSources(const Mesh& mesh, std::vector<CellId> wave, Open open) {
  PerCell<NearestSource> nearest(mesh.cellCount());
  for (const CellId source : wave) nearest[source] = {0, source};
  // Each cell spreads once, a ring at a time: a little longer than the shortest way, and linear in time.
  for (std::size_t head = 0; head < wave.size(); ++head) {
    const NearestSource here = nearest[wave[head]];
    mesh.visitNeighboursWhere(
        wave[head], [&](CellId next, float step) { return here.distance + step < nearest[next].distance; },
        [&](CellId next, float step) {
          if (!open(next)) return;
          if (!nearest[next].source.valid()) wave.push_back(next);
          nearest[next] = {here.distance + step, here.source};
        });
  }
  return nearest;
}

/// A candidate and its score, in a total order: the best is the greatest.
template <class IdType>
struct Scored {
  float score = 0;
  IdType id;
  bool operator<(const Scored& other) const {
    return score != other.score ? score < other.score : other.id < id;
  }

  /// A number that is least for the best, and is quicker to compare.
  std::uint64_t key() const {
    // Adding zero turns -0 into 0.
    return std::uint64_t{flipped(std::bit_cast<std::uint32_t>(score + 0.0F))} << 32 |
           std::bit_cast<std::uint32_t>(id);
  }
  static Scored ofKey(std::uint64_t key) {
    return {std::bit_cast<float>(flipped(key >> 32)), IdType(static_cast<std::int32_t>(key))};
  }

 private:
  /// The bits of a negative float already rise as it falls. This makes those of a positive one do so.
  static std::uint32_t flipped(std::uint32_t bits) { return bits ^ (((bits >> 31) - 1) >> 1); }
};

template <class IdType>
void sortBestFirst(std::vector<Scored<IdType>>& candidates) {
  std::vector<std::uint64_t> keys(candidates.size());
  for (std::size_t index = 0; index < keys.size(); ++index) keys[index] = candidates[index].key();
  sortKeys(keys);
  std::transform(keys.begin(), keys.end(), candidates.begin(), Scored<IdType>::ofKey);
}

}  // namespace mapgen
