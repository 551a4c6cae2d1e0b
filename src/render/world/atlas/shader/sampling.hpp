#pragma once

#include "render/canvas/lanes.hpp"
#include "render/world/atlas/field.hpp"

namespace mapgen::atlas::MAPGEN_LANES_NAMESPACE {

using namespace lanes;

/// For each lane, the three cell centres around it and the share of each.
struct Triangles {
  std::array<std::array<std::uint32_t, kLanes>, 3> corners;
  std::array<Lanes, 3> shares;

  /// With `amount` 1 the nearest centre takes nearly all, so that cells meet at a line.
  Triangles sharpened(Lanes amount) const {
    std::array<Lanes, 3> powers = shares;
    for (Lanes& power : powers) power = power * power * power * power * power * power;
    const Lanes scale = 1 / (powers[0] + powers[1] + powers[2]);
    Triangles result = *this;
    for (std::size_t index = 0; index < shares.size(); ++index)
      result.shares[index] += (powers[index] * scale - shares[index]) * amount;
    return result;
  }
};

/// Positions are in pixels.
[[gnu::always_inline]] inline Triangles trianglesAt(const FieldLayout& field, Lanes x, Lanes y) {
  if (field.transposed) std::swap(x, y);
  const bool squares = !field.mirrored.empty();
  const Lanes down = smaller(larger(y * field.perPixelY + (FieldLayout::kPadding - 0.5F), 0), field.lastRow);
  const WholeLanes row = truncated(down);
  const Lanes south = down - fractional(row);
  const WholeLanes odd = row & (squares ? 0 : 1);
  const Lanes skew = (squares ? 0.0F : 0.5F) * (fractional(odd) + south);
  const Lanes across =
      smaller(larger(x * field.perPixelX + (FieldLayout::kPadding - 0.5F) - skew, 0), field.lastColumn);
  const WholeLanes column = truncated(across);
  Lanes east = across - fractional(column);
  WholeLanes upper = row * field.stride + column;
  WholeLanes onward = WholeLanes{} + 1;
  if (squares) {
    WholeLanes mirrored{};
    for (int lane = 0; lane < kLanes; ++lane) mirrored[lane] = field.mirrored[upper[lane]];
    east = mirrored > 0 ? 1 - east : east;
    upper += mirrored;
    onward -= 2 * mirrored;
  }
  // The four centres around are cut apart along the diagonal that rises eastward.
  const Lanes beyond = east + south - 1;
  const WholeLanes lower = upper + field.stride + odd;
  const std::array<WholeLanes, 3> corners{beyond > 0 ? lower + onward : upper, upper + onward, lower};
  Triangles result;
  std::memcpy(&result.corners, &corners, sizeof corners);
  result.shares = {magnitude(beyond), smaller(east, 1 - south), smaller(south, 1 - east)};
  return result;
}

/// For the pixel at `Place` in each quad of lanes, four channels from `first` on.
template <int Place, std::size_t Count>
[[gnu::always_inline]] inline Lanes blendedQuads(const Field<Count>& field, const Triangles& where,
                                                 std::size_t first) {
  std::array<Lanes, 3> parts;
#pragma GCC unroll 3
  for (std::size_t corner = 0; corner < parts.size(); ++corner) {
    std::array<const float*, kQuads> quads;
#pragma GCC unroll 4
    for (int quad = 0; quad < kQuads; ++quad)
      quads[quad] = &field.values()[where.corners[corner][quad * kQuad + Place]][first];
    parts[corner] = loadQuads(quads) * spreadInQuads<Place>(where.shares[corner]);
  }
  return parts[0] + parts[1] + parts[2];
}

/// The first `Wanted` channels, one in each result.
template <std::size_t Wanted, std::size_t Count>
[[gnu::always_inline]] inline std::array<Lanes, Wanted> sample(const Field<Count>& field,
                                                               const Triangles& where) {
  static_assert(Wanted % kQuad == 0 && Wanted <= Count);
  std::array<Lanes, Wanted> result;
#pragma GCC unroll 4
  for (std::size_t first = 0; first < Wanted; first += kQuad) {
    transposeQuads(&result[first], blendedQuads<0>(field, where, first), blendedQuads<1>(field, where, first),
                   blendedQuads<2>(field, where, first), blendedQuads<3>(field, where, first));
  }
  return result;
}

}  // namespace mapgen::atlas::MAPGEN_LANES_NAMESPACE
