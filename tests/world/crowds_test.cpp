#include <algorithm>

#include "sample.hpp"
#include "support/catch.hpp"

namespace mapgen::test {
namespace {

Sample crowdWorld(int players, bool tempered, int seed) {
  return Sample(worldGenerator("continents",
                               {"size=168x108", "players=" + std::to_string(players), "fairness.retries=0",
                                tempered ? "temper_for_crowds=true" : "temper_for_crowds=false"})
                    ->generate(Seed(seed)));
}

/// The tiles of desert that have nothing else within three steps.
int deepDesertOf(const Sample& world) {
  std::vector<int> deep = world.where(world.is("terrain", "desert"));
  for (int step = 0; step < 3; ++step) {
    const std::vector<int> before = deep;
    std::erase_if(deep, [&](int tile) {
      return std::ranges::any_of(world.around(tile),
                                 [&](int next) { return !std::ranges::binary_search(before, next); });
    });
  }
  return static_cast<int>(deep.size());
}

TEST_CASE("a crowd's deserts are broken up, and not taken away", "[survey]") {
  int deepTempered = 0;
  int deepUntempered = 0;
  for (int seed = 1; seed <= 3; ++seed) {
    const Sample world = crowdWorld(32, true, seed);
    CHECK(world.countOf(world.is("terrain", "desert")) >= 0.03 * world.countOf(world.isLand()));
    deepTempered += deepDesertOf(world);
    deepUntempered += deepDesertOf(crowdWorld(32, false, seed));
  }
  CHECK(3 * deepTempered < deepUntempered);
}

TEST_CASE("the land for eight players is not tempered, however large the map") {
  const Sample tempered = crowdWorld(8, true, 1);
  const Sample untempered = crowdWorld(8, false, 1);
  for (const char* layer : {"terrain", "relief", "rainfall"}) CHECK((tempered[layer] == untempered[layer]));
}

}  // namespace
}  // namespace mapgen::test
