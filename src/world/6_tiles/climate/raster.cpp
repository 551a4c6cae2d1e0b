#include "world/6_tiles/climate/raster.hpp"

#include <algorithm>
#include <cmath>

#include "core/math.hpp"

namespace mapgen::world::climate {
namespace {

/// A cell's value is `own` plus these shares of its four neighbours' values.
struct Stencil {
  std::array<float, 2> along;   ///< left, right
  std::array<float, 2> across;  ///< above, below
  float own;
};

[[gnu::flatten]] Stencil stencilAt(const Raster& raster, int column, int row, Vec2 wind,
                                   const Transport& transport) {
  const int cell = row * raster.columns + column;
  double total = transport.pull[cell];
  double own = total * transport.target[cell];
  const auto inflow = [&](int from, double speed, double perTile) {
    const double blown = std::max(0.0, speed) * perTile;
    if (from == cell) {
      total += transport.beyond ? blown : 0;
      own += transport.beyond.value_or(0) * blown;
      return 0.0;
    }
    const double share = blown + transport.mixing * perTile * perTile;
    total += share;
    const float rise =
        transport.barrier != nullptr ? (*transport.barrier)[cell] - (*transport.barrier)[from] : 0;
    return rise > 0 ? share / (1 + rise) : share;
  };
  const double perWidth = 1 / raster.cellWidth[row];
  const double perHeight = 1 / raster.cellHeight;
  const double left = inflow(raster.at(column - 1, row), wind.x, perWidth);
  const double right = inflow(raster.at(column + 1, row), -wind.x, perWidth);
  const double above = inflow(raster.at(column, row - 1), wind.y, perHeight);
  const double below = inflow(raster.at(column, row + 1), -wind.y, perHeight);
  const auto share = [perTotal = 1 / total](double part) { return static_cast<float>(part * perTotal); };
  return {{share(left), share(right)}, {share(above), share(below)}, share(own)};
}

/// One Gauss-Seidel sweep along two rows, from the left (Heading 1) or the right (-1). Each cell waits for
/// the one before it, so the processor does two rows in the time of one. The result is as if they took turns.
template <int Heading, std::size_t Count>
void sweepRows(const Raster& raster, const std::vector<Stencil>& stencils, std::array<int, Count> rows,
               Field& values) {
  constexpr int kBehind = Heading > 0 ? 0 : 1;
  const int first = Heading > 0 ? 0 : raster.columns - 1;
  const int last = raster.columns - 1 - first;
  struct Cursor {
    const Stencil* stencil;
    const float* above;
    const float* below;
    float* here;
    float previous;
  };
  std::array<Cursor, Count> cursors;
  for (std::size_t index = 0; index < Count; ++index) {
    const int row = rows[index];
    cursors[index] = {&stencils[raster.at(0, row)], &values[raster.at(0, row - 1)],
                      &values[raster.at(0, row + 1)], &values[raster.at(0, row)],
                      values[raster.at(last, row)]};
  }
  for (int column = first; column != last + Heading; column += Heading) {
    const int ahead = column == last ? first : column + Heading;
#pragma GCC unroll 2
    for (Cursor& row : cursors) {
      const Stencil& shares = row.stencil[column];
      row.previous = shares.along[kBehind] * row.previous +
                     (shares.own + shares.along[1 - kBehind] * row.here[ahead] +
                      shares.across[0] * row.above[column] + shares.across[1] * row.below[column]);
      row.here[column] = row.previous;
    }
  }
}

template <int Heading>
void sweep(const Raster& raster, const std::vector<Stencil>& stencils, bool downward, Field& values) {
  const auto rowAt = [&](int turn) { return downward ? turn : raster.rows - 1 - turn; };
  for (int turn = 0; turn + 1 < raster.rows; turn += 2)
    sweepRows<Heading>(raster, stencils, std::array{rowAt(turn), rowAt(turn + 1)}, values);
  if (raster.rows % 2 == 1) sweepRows<Heading>(raster, stencils, std::array{rowAt(raster.rows - 1)}, values);
}

/// Smooths a line of cells there and back, each step keeping the share `kept` of the running value.
void smoothLine(float* first, int count, int stride, bool wraps, float kept) {
  for (const int heading : {1, -1}) {
    float* start = heading > 0 ? first : first + static_cast<std::ptrdiff_t>(count - 1) * stride;
    const std::ptrdiff_t step = static_cast<std::ptrdiff_t>(heading) * stride;
    float running = *start;
    for (int index = count / 2; wraps && index < count; ++index)
      running = kept * running + (1 - kept) * start[index * step];
    for (int index = 0; index < count; ++index)
      start[index * step] = running = kept * running + (1 - kept) * start[index * step];
  }
}

}  // namespace

Blend Raster::around(Vec2 position) const {
  const Vec2 spot{position.x * columns - 0.5, position.y * rows - 0.5};
  const int column = floorToInt(spot.x);
  const int row = floorToInt(spot.y);
  const auto right = static_cast<float>(spot.x - column);
  const auto down = static_cast<float>(spot.y - row);
  return {{at(column, row), at(column + 1, row), at(column, row + 1), at(column + 1, row + 1)},
          {(1 - right) * (1 - down), right * (1 - down), (1 - right) * down, right * down}};
}

Field Raster::blurred(Field field, double radius) const {
  const auto kept = [radius](double step) { return static_cast<float>(radius / (radius + step)); };
  for (int row = 0; row < rows; ++row)
    smoothLine(&field[at(0, row)], columns, 1, wraps, kept(cellWidth[row]));
  for (int column = 0; column < columns; ++column)
    smoothLine(&field[column], rows, columns, false, kept(cellHeight));
  return field;
}

Flow Raster::gradient(const Field& field) const {
  Flow slopes(size());
  for (int row = 0; row < rows; ++row) {
    const Vec2 perStep{0.5 / cellWidth[row], 0.5 / cellHeight};
    for (int column = 0; column < columns; ++column) {
      slopes[at(column, row)] = {(field[at(column + 1, row)] - field[at(column - 1, row)]) * perStep.x,
                                 (field[at(column, row + 1)] - field[at(column, row - 1)]) * perStep.y};
    }
  }
  return slopes;
}

Field Raster::carry(const Flow& wind, const Transport& transport) const {
  // One sweep takes the air all the way downwind, so a few sweeps from each corner converge.
  constexpr int kSweeps = 12;
  std::vector<Stencil> stencils(size());
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column)
      stencils[at(column, row)] = stencilAt(*this, column, row, wind[at(column, row)], transport);
  }
  Field values = transport.target;
  for (int round = 0; round < kSweeps / 2; ++round) {
    sweep<1>(*this, stencils, round % 2 == 0, values);
    sweep<-1>(*this, stencils, round % 2 == 0, values);
  }
  return values;
}

}  // namespace mapgen::world::climate
