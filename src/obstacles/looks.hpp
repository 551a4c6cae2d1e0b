#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "mapgen/core/colour.hpp"
#include "obstacles/object_type.hpp"

namespace mapgen::obstacles {

/// The drawings that the renderer has for obstacles.
// clang-format off
enum class Symbol : std::uint8_t {
  peak, snowPeak, crag, mesa, dune, volcano, spire,
  pine, snowPine, oak, birch, poplar, palm, willow, acacia, deadTree, toadstool,
  pond, crater, chasm,
  flowers, shrub, tuft, reeds, cactus, mushroom, coral,
  boulder, stones, crystal,
  ruin, hut, obelisk, wreck,
  beast, bones, fish,
  log, crates,
};
inline constexpr std::array<std::string_view, 39> kSymbolNames{
  "peak", "snow_peak", "crag", "mesa", "dune", "volcano", "spire",
  "pine", "snow_pine", "oak", "birch", "poplar", "palm", "willow", "acacia", "dead_tree", "toadstool",
  "pond", "crater", "chasm",
  "flowers", "shrub", "tuft", "reeds", "cactus", "mushroom", "coral",
  "boulder", "stones", "crystal",
  "ruin", "hut", "obelisk", "wreck",
  "beast", "bones", "fish",
  "log", "crates",
};
// clang-format on

struct Look {
  Symbol symbol = Symbol::stones;
  Colour colour = rgb(0x808080);
};

/// A look for a set that states none, from the words in its id, its type and its terrain. Sets that give no
/// hint still differ from each other.
Look guessLook(std::string_view setId, ObjectType type, std::string_view terrain);

}  // namespace mapgen::obstacles
