#include "world/6_tiles/climate/raster.hpp"

#include <algorithm>

#include "core/math.hpp"

namespace mapgen::world::climate {
namespace {

/// One value for each of the quantities that are solved together.
using Quantities = float __attribute__((vector_size(16)));

/// A cell's value is `own` plus these shares of its four neighbours' values.
struct Stencil {
  Quantities left, right, above, below, own;
};

[[gnu::flatten]] void fillStencil(const Raster& raster, int column, int row, const Transport& transport,
                                  std::size_t lane, Stencil& stencil) {
  const int cell = row * raster.columns + column;
  const Vec2 wind = transport.wind[cell];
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
  stencil.left[lane] = share(left);
  stencil.right[lane] = share(right);
  stencil.above[lane] = share(above);
  stencil.below[lane] = share(below);
  stencil.own[lane] = share(own);
}

/// One Gauss-Seidel sweep, row by row, from the left (Heading 1) or the right (-1).
template <int Heading>
void sweep(const Raster& raster, const std::vector<Stencil>& stencils, bool downward,
           std::vector<Quantities>& values) {
  const int first = Heading > 0 ? 0 : raster.columns - 1;
  const int last = raster.columns - 1 - first;
  for (int turn = 0; turn < raster.rows; ++turn) {
    const int row = downward ? turn : raster.rows - 1 - turn;
    const Stencil* const ofRow = &stencils[raster.at(0, row)];
    const Quantities* const above = &values[raster.at(0, row - 1)];
    const Quantities* const below = &values[raster.at(0, row + 1)];
    Quantities* const here = &values[raster.at(0, row)];
    Quantities previous = here[last];
    for (int column = first; column != last + Heading; column += Heading) {
      const Stencil& shares = ofRow[column];
      const Quantities ahead = here[column == last ? first : column + Heading];
      here[column] = previous = (Heading > 0 ? shares.left : shares.right) * previous +
                                (shares.own + (Heading > 0 ? shares.right : shares.left) * ahead +
                                 shares.above * above[column] + shares.below * below[column]);
    }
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

std::vector<Field> Raster::carry(std::span<const Transport> transports) const {
  // One sweep takes the air all the way downwind, so a few sweeps from each corner converge.
  constexpr int kSweeps = 12;
  std::vector<Stencil> stencils(size());
  std::vector<Quantities> values(size());
  for (std::size_t lane = 0; lane < transports.size(); ++lane) {
    for (int row = 0, cell = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column, ++cell) {
        fillStencil(*this, column, row, transports[lane], lane, stencils[cell]);
        values[cell][lane] = transports[lane].target[cell];
      }
    }
  }
  for (int round = 0; round < kSweeps / 2; ++round) {
    sweep<1>(*this, stencils, round % 2 == 0, values);
    sweep<-1>(*this, stencils, round % 2 == 0, values);
  }
  std::vector<Field> fields(transports.size(), Field(size()));
  for (std::size_t lane = 0; lane < fields.size(); ++lane) {
    for (int cell = 0; cell < size(); ++cell) fields[lane][cell] = values[cell][lane];
  }
  return fields;
}

}  // namespace mapgen::world::climate
