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

Stencil stencilAt(const Raster& raster, int column, int row, Vec2 wind, const Transport& transport) {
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

/// One Gauss-Seidel sweep along a row, from the left (heading 1) or the right (-1).
void sweepRow(const Raster& raster, const std::vector<Stencil>& stencils, int row, int heading,
              Field& values) {
  const int columns = raster.columns;
  const Stencil* stencil = &stencils[raster.at(0, row)];
  const float* above = &values[raster.at(0, row - 1)];
  const float* below = &values[raster.at(0, row + 1)];
  float* here = &values[raster.at(0, row)];
  const int behind = heading > 0 ? 0 : 1;
  const int first = heading > 0 ? 0 : columns - 1;
  const int last = columns - 1 - first;
  float previous = here[last];
  for (int column = first; column != last + heading; column += heading) {
    const Stencil& shares = stencil[column];
    const float ahead = here[column == last ? first : column + heading];
    previous = shares.along[behind] * previous +
               (shares.own + shares.along[1 - behind] * ahead + shares.across[0] * above[column] +
                shares.across[1] * below[column]);
    here[column] = previous;
  }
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
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (int row = 0; row < rows; ++row)
      sweepRow(*this, stencils, sweep % 4 < 2 ? row : rows - 1 - row, sweep % 2 == 0 ? 1 : -1, values);
  }
  return values;
}

}  // namespace mapgen::world::climate
