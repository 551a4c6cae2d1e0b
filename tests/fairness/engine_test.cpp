#include <algorithm>
#include <array>
#include <memory>
#include <numeric>
#include <set>
#include <utility>

#include "fairness/apportion.hpp"
#include "fairness/disc.hpp"
#include "fairness/holdings.hpp"
#include "fairness/seating.hpp"
#include "fairness/territory.hpp"
#include "geometry/paths.hpp"
#include "support/catch.hpp"

namespace mapgen {
namespace {

Ground openGround(const Grid& grid, double weight = 0) {
  return {grid,
          PerTile<double>(grid.tileCount(), weight),
          PerTile<Flag>(grid.tileCount(), 1),
          StepRule::straight,
          {}};
}

/// Random weights, and walls on a share of the tiles.
Ground roughGround(const Grid& grid, double walls, Random& random) {
  Ground ground = openGround(grid);
  for (const TileId tile : grid.tiles()) {
    ground.weight[tile] = random.between(0, 6) / 2.0;
    ground.passable[tile] = static_cast<Flag>(!random.chance(walls));
  }
  return ground;
}

Grid gridOfSeed(int seed, int width, int height) {
  return {seed % 2 == 0 ? Shape::hex : Shape::square, width, height, static_cast<Wrap>(seed % 3)};
}

std::vector<TileId> walkableTiles(const Ground& ground) {
  return idsWhere(ground.grid.tiles(), [&](TileId tile) { return ground.passable[tile]; });
}

std::vector<double> valuesAt(const Ground& ground, const std::vector<TileId>& starts) {
  std::vector<double> values;
  for (const std::vector<Share>& shares : measureShares(ground, starts)) values.push_back(valueOf(shares));
  return values;
}

/// By the definition: one search from each start. A start may be none.
std::vector<double> roomsByDefinition(const Ground& ground, const std::vector<TileId>& starts) {
  std::vector<PerTile<int>> steps;
  steps.reserve(starts.size());
  for (const TileId start : starts) {
    steps.push_back(stepsFrom(ground.grid, start.valid() ? std::vector{start} : std::vector<TileId>(),
                              [&](TileId tile) { return ground.passable[tile]; }));
  }
  std::vector<double> rooms(starts.size());
  for (const TileId tile : ground.grid.tiles()) {
    int least = kUnreached;
    int ties = 0;
    for (const PerTile<int>& from : steps) least = std::min(least, from[tile]);
    for (const PerTile<int>& from : steps) ties += from[tile] == least ? 1 : 0;
    for (std::size_t start = 0; start < starts.size() && least != kUnreached; ++start)
      rooms[start] += steps[start][tile] == least ? 1.0 / ties : 0;
  }
  return rooms;
}

double largestGap(std::span<const double> first, std::span<const double> second) {
  double gap = 0;
  for (std::size_t index = 0; index < first.size(); ++index)
    gap = std::max(gap, std::abs(first[index] - second[index]));
  return gap;
}

std::vector<StartPlace> placesInARow(const Grid& grid, int count) {
  std::vector<StartPlace> places;
  places.reserve(count);
  for (int index = 0; index < count; ++index) places.push_back({grid.at({5 * index, 0}), 100, 0, {}});
  return places;
}

}  // namespace

TEST_CASE("a tile of weight 1 gives 1 at two steps, 0.5 at three, and 0.5 each when shared at two") {
  Ground ground = openGround(Grid(Shape::hex, 20, 9));
  const auto at = [&](int x) { return ground.grid.at({x, 4}); };
  ground.weight[at(10)] = 1;
  CHECK(valuesAt(ground, {at(10)}) == std::vector{1.0});
  CHECK(valuesAt(ground, {at(8)}) == std::vector{1.0});
  CHECK(valuesAt(ground, {at(7)}) == std::vector{0.5});
  CHECK(valuesAt(ground, {at(6)}) == std::vector{0.0});
  CHECK(valuesAt(ground, {at(8), at(12)}) == std::vector{0.5, 0.5});
  // Pulls of 1 and 1/3 divide it 3 to 1, and the farther share is then halved.
  CHECK(largestGap(valuesAt(ground, {at(9), at(13)}), std::vector{0.75, 0.125}) < 1e-12);
}

TEST_CASE("steps are straight on worlds and go round walls on boards") {
  Ground ground = openGround(Grid(Shape::hex, 9, 9));
  ground.weight[ground.grid.at({4, 4})] = 1;
  ground.passable[ground.grid.at({3, 4})] = 0;
  CHECK(valuesAt(ground, {ground.grid.at({2, 4})}) == std::vector{1.0});
  ground.stepRule = StepRule::walking;
  CHECK(valuesAt(ground, {ground.grid.at({2, 4})}) == std::vector{0.5});
}

TEST_CASE("spread is the range over the mean") {
  CHECK(spreadOf(std::vector{9.0, 10.0, 11.0}) == Approx(0.2));
  CHECK(spreadOf(std::vector{0.0, 0.0}) == 0);
  CHECK(spreadOf({}) == 0);
}

TEST_CASE("rooms, measured at once, match their definition") {
  const int seed = GENERATE(range(0, 12));
  Random random{Stream(seed)};
  const Ground ground = roughGround(gridOfSeed(seed, 17, 12), 0.1 * (seed % 5), random);
  std::vector<TileId> starts = walkableTiles(ground);
  random.shuffle(starts);
  starts.resize(5);
  CHECK(largestGap(measureTerritories(ground, starts).room, roomsByDefinition(ground, starts)) < 1e-9);
}

TEST_CASE("rooms that are tracked through moves match their definition, and nearly so with few samples") {
  const int seed = GENERATE(range(0, 12));
  const auto [seats, spacing] = GENERATE(std::pair(2, 1), std::pair(3, 1), std::pair(3, 3));
  CAPTURE(seed, seats, spacing);
  Random random{Stream(seed)};
  const Ground ground =
      roughGround(gridOfSeed(seed, 17 * spacing, 12 * spacing), 0.1 * (seed % 5) / spacing, random);
  const Grid& grid = ground.grid;
  std::vector<TileId> unused = walkableTiles(ground);
  random.shuffle(unused);
  unused.resize(20);
  const auto lands = findComponents(grid, [&](TileId tile) { return ground.passable[tile]; });
  WalkTable table(grid, lands, spacing, kUnreached);
  TerritoryTracker tracker(table, std::vector{PerTile<double>(grid.tileCount(), 1)}, seats);
  std::vector<TileId> starts(seats);
  double gap = 0;
  const auto compare = [&](auto total) {
    std::vector<double> rooms(starts.size());
    for (int seat = 0; seat < std::ssize(starts); ++seat) rooms[seat] = (tracker.*total)(seat, 0);
    gap = std::max(gap, largestGap(rooms, roomsByDefinition(ground, starts)));
  };
  for (int move = 0; move < std::ssize(unused); ++move) {
    const int seat = move % seats;
    tracker.lift(seat);
    starts[seat] = TileId();
    compare(&TerritoryTracker::total);
    starts[seat] = unused[move];
    const std::shared_ptr<const Walks> walks = table.from(starts[seat]);
    tracker.tryOn(std::array{seat}, std::array{walks.get()});
    // A try takes half of a tile for which it ties, even with two others.
    if (seats == 2) compare(&TerritoryTracker::totalIf);
    tracker.place(seat, walks);
    compare(&TerritoryTracker::total);
  }
  CHECK(gap < (spacing == 1 ? 1e-9 : 0.04 * grid.tileCount()));
}

TEST_CASE("a table of walks knows them up to its limit, and the longer ones on demand") {
  const int seed = GENERATE(range(0, 6));
  const Shape shape = GENERATE(Shape::hex, Shape::hexFlat, Shape::square, Shape::iso);
  const Diagonals diagonals = GENERATE(Diagonals::no, Diagonals::yes);
  Random random{Stream(seed)};
  const Ground ground = roughGround(Grid(shape, 22, 14, static_cast<Wrap>(seed % 3), diagonals), 0.3, random);
  const Grid& grid = ground.grid;
  const auto isOpen = [&](TileId tile) { return ground.passable[tile]; };
  constexpr int kLimit = 6;
  WalkTable table(grid, findComponents(grid, isOpen), 1, kLimit);
  const std::vector<TileId> tiles = walkableTiles(ground);
  const TileId from = random.pick(tiles);
  const PerTile<int> steps = stepsFrom(grid, std::vector{from}, isOpen);
  const std::shared_ptr<const Walks> walks = table.from(from);
  const std::vector<int> longWalks = table.longWalks(from, tiles);
  for (std::size_t index = 0; index < tiles.size(); ++index) {
    const int walk = steps[tiles[index]];
    REQUIRE(longWalks[index] == walk);
    REQUIRE(table.steps(*walks, tiles[index]) == (walk > kLimit && walk != kUnreached ? Walks::kFar : walk));
  }
}

TEST_CASE("a disc visits the tiles within its radius, across the wrap and on narrow maps too") {
  const int seed = GENERATE(range(0, 6));
  const Grid grid = gridOfSeed(seed, GENERATE(5, 11), 10);
  Disc disc(grid, 3);
  int wrong = 0;
  for (const TileId centre : grid.tiles()) {
    std::multiset<std::pair<TileId, int>> visited;
    std::multiset<std::pair<TileId, int>> expected;
    disc.moveTo(centre);
    for (int steps = 0; steps <= 3; ++steps)
      disc.visit(steps, steps, [&](TileId tile) { visited.emplace(tile, steps); });
    for (const TileId tile : grid.tiles()) {
      if (grid.distance(centre, tile) <= 3) expected.emplace(tile, grid.distance(centre, tile));
    }
    wrong += visited == expected ? 0 : 1;
  }
  CHECK(wrong == 0);
}

TEST_CASE("starts are apportioned by land, quota and capacity") {
  using Lands = std::vector<Constituency>;
  CHECK(apportion(Lands{{610, 8}, {440, 8}, {152, 8}, {45, 8}}, std::vector{8}) == std::vector{4, 3, 1, 0});
  CHECK(apportion(Lands{{600, 8, 0}, {600, 8, 1}}, std::vector{8, 0}) == std::vector{8, 0});
  CHECK(apportion(Lands{{600, 1}, {300, 2}}, std::vector{8}) == std::vector{1, 2});
  CHECK(apportion(Lands{{1200, 8}, {180, 1}}, std::vector{8}) == std::vector{7, 1});
  CHECK(apportion(Lands{{300, 8}, {280, 1}}, std::vector{2}) == std::vector{1, 1});
  CHECK(apportion(Lands{{900, 8}, {310, 8}}, std::vector{2}) == std::vector{2, 0});
  CHECK(leastRoomSpread(Lands{{220, 8}, {80, 8}}, std::vector{2, 1}) == Approx(0.3));
}

TEST_CASE("each seat is as likely to get any place") {
  const Grid grid(Shape::hex, 40, 2);
  const Teams teams{GENERATE(std::vector<int>{}, std::vector{2, 2})};
  std::array<std::array<int, 4>, 4> counts{};
  for (int seed = 0; seed < 800; ++seed) {
    const std::vector<int> placeOf = seatPlayers(grid, 1, placesInARow(grid, 4), teams, Stream(seed));
    for (int seat = 0; seat < 4; ++seat) ++counts[seat][placeOf[seat]];
  }
  for (const auto& ofSeat : counts) {
    for (const int count : ofSeat) CHECK(std::abs(count - 200) < 50);  // four standard deviations
  }
}

TEST_CASE("teammates sit together or among their rivals") {
  const Grid grid(Shape::hex, 40, 2, Wrap::x);
  const Teammates teammates = GENERATE(Teammates::together, Teammates::spread);
  const Teams teams{{4, 4}, teammates};
  for (int seed = 0; seed < 10; ++seed) {
    const std::vector<int> placeOf = seatPlayers(grid, 1, placesInARow(grid, 8), teams, Stream(seed));
    std::array<int, 8> teamAt{};
    for (int seat = 0; seat < 8; ++seat) teamAt[placeOf[seat]] = seat / 4;
    int fronts = 0;
    for (int place = 0; place < 8; ++place) fronts += teamAt[place] != teamAt[(place + 1) % 8] ? 1 : 0;
    CHECK(fronts == (teammates == Teammates::together ? 2 : 8));
  }
}

}  // namespace mapgen
