#include "sample.hpp"
#include "support/catch.hpp"

namespace mapgen::test {

// The share of the variance between green and yellow land that the row alone explains. Stripes would give 1.
TEST_CASE("green and yellow land do not lie in stripes") {
  constexpr int kSeeds = 10;
  const auto generator = worldGenerator("continents", {"players=0"});
  double sum = 0;
  for (int seed = 101; seed < 101 + kSeeds; ++seed) {
    const Sample world(generator->generate(Seed(seed)));
    const Sample::Test green = world.is("terrain", "grassland");
    const Sample::Test plains = world.is("terrain", "plains");
    const Sample::Test desert = world.is("terrain", "desert");
    const auto squaresWithin = [&](int first, int end) {
      double greens = 0;
      double all = 0;
      for (int tile = first; tile < end; ++tile) {
        greens += green(tile) ? 1 : 0;
        all += green(tile) || plains(tile) || desert(tile) ? 1 : 0;
      }
      return all == 0 ? 0 : greens * (all - greens) / all;
    };
    double withinRows = 0;
    for (int first = 0; first < world.count; first += world.width)
      withinRows += squaresWithin(first, first + world.width);
    sum += 1 - withinRows / squaresWithin(0, world.count);
  }
  CHECK(sum / kSeeds < 0.25);
}

}  // namespace mapgen::test
