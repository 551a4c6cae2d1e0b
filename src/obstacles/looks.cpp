#include "obstacles/looks.hpp"

#include <array>
#include <cstdint>
#include <vector>

#include "core/random.hpp"
#include "core/text.hpp"

namespace mapgen::obstacles {
namespace {

struct LookHint {
  ObjectType type;
  std::string_view words;     ///< any of these in a set's id chooses it
  std::string_view terrains;  ///< where it is a fair guess otherwise; "*" for wherever no other is
  std::string_view symbol;
  std::uint32_t colour;
};

constexpr auto kLookHints = [] {
  using enum ObjectType;
  return std::to_array<LookHint>({
      {mountain, "volcan", "lava", "volcano", 0x5a4a48},
      {mountain, "dune", "", "dune", 0xd9b36c},
      {mountain, "reef", "water subterra", "spire", 0x86798a},
      {mountain, "", "snow", "snow_peak", 0x8fa1b8},
      {mountain, "mesa", "sand rough", "mesa", 0xbb7d4c},
      {mountain, "", "*", "peak", 0x8f8a84},
      {mountain, "crag", "*", "crag", 0x93795f},
      {tree, "", "snow", "snow_pine", 0x2c5c52},
      {tree, "pine spruce fir", "* rough", "pine", 0x22603f},
      {tree, "birch", "*", "birch", 0xa9c94f},
      {tree, "oak orchard", "*", "oak", 0x468a35},
      {tree, "palm", "sand swamp", "palm", 0x3c9447},
      {tree, "willow", "swamp water", "willow", 0x5e8a52},
      {tree, "dead", "lava rough", "dead_tree", 0x4d3b30},
      {tree, "mushroom", "subterra", "toadstool", 0xa85cc0},
      {lake, "lava", "lava", "pond", 0xf06a1d},
      {lake, "frozen", "snow", "pond", 0xb4dcee},
      {lake, "", "*", "pond", 0x4c9bcf},
      {crater, "chasm", "lava", "chasm", 0x57463f},
      {crater, "", "*", "crater", 0x8b765c},
      {plant, "flower", "*", "flowers", 0xf4e9f0},
      {plant, "cact yucca", "sand", "cactus", 0x4f9150},
      {plant, "mushroom", "subterra", "mushroom", 0xd2573f},
      {plant, "shrub tree palm", "* rough snow lava", "shrub", 0x57813c},
      {plant, "stump", "", "log", 0x7d5a3a},
      {plant, "reed", "swamp", "reeds", 0x6f8f3e},
      {plant, "coral", "water", "coral", 0xe9857d},
      {rock, "ice crystal", "", "crystal", 0xa5dcf0},
      {rock, "hill mound mountain", "*", "boulder", 0x989188},
      {rock, "stone", "*", "stones", 0xa39c90},
      {structure, "home hut house", "*", "hut", 0xb0573a},
      {structure, "barrel crate", "", "crates", 0xab7f48},
      {structure, "wreck", "water", "wreck", 0x6f4e33},
      {structure, "ruin", "*", "ruin", 0xcfc8b8},
      {animal, "bone skull corpse", "sand rough", "bones", 0xf1ead6},
      {animal, "fish", "water", "fish", 0xdbe8ee},
      {animal, "", "*", "beast", 0x95653c},
      {other, "crate barrel sack", "", "crates", 0xab7f48},
      {other, "boat", "water", "wreck", 0x6f4e33},
      {other, "puddle", "", "pond", 0x6aa6c8},
      {other, "corpse", "", "bones", 0xf1ead6},
      {other, "", "*", "log", 0x7d5a3a},
  });
}();

struct ColourWord {
  std::string_view word;
  std::uint32_t colour;
};
constexpr auto kColourWords = std::to_array<ColourWord>({{"red", 0xc9452f},
                                                         {"autumn", 0xd4812b},
                                                         {"yellow", 0xecc93c},
                                                         {"purple", 0x9a5cc4},
                                                         {"white", 0xf5f3ec},
                                                         {"brown", 0x93714f},
                                                         {"grey", 0x909296}});

bool holdsAnyWord(std::string_view text, std::string_view words) {
  for (const std::string_view word : split(words, ' ')) {
    if (!word.empty() && text.find(word) != std::string_view::npos) return true;
  }
  return false;
}

const LookHint& hintFor(std::string_view id, ObjectType type, std::string_view terrain, Random& random) {
  std::vector<const LookHint*> local;
  std::vector<const LookHint*> general;
  for (const LookHint& hint : kLookHints) {
    if (hint.type != type) continue;
    if (holdsAnyWord(id, hint.words)) return hint;
    if (holdsAnyWord(terrain, hint.terrains)) local.push_back(&hint);
    if (hint.terrains.starts_with('*')) general.push_back(&hint);
  }
  return *random.pick(local.empty() ? general : local);
}

}  // namespace

Look guessLook(std::string_view setId, ObjectType type, std::string_view terrain) {
  const std::string id = lowerCase(setId);
  Random random(Stream().named(id));
  const LookHint& hint = hintFor(id, type, terrain, random);
  for (const ColourWord& named : kColourWords) {
    if (id.find(named.word) != std::string::npos) return {std::string(hint.symbol), rgb(named.colour)};
  }
  const Colour tint = random.chance(0.5) ? rgb(0xe8c860) : rgb(0x203850);
  return {std::string(hint.symbol), blend(rgb(hint.colour), tint, random.uniform(0, 0.25))};
}

}  // namespace mapgen::obstacles
