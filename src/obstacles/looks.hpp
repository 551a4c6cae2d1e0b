#pragma once

#include <string>
#include <string_view>

#include "mapgen/core/colour.hpp"
#include "obstacles/object_type.hpp"

namespace mapgen::obstacles {

struct Look {
  std::string symbol = "stones";  ///< an icon of the scenery family
  Colour colour = rgb(0x808080);
};

/// A look for a set that states none, from the words in its id, its type and its terrain. Sets that give no
/// hint still differ from each other.
Look guessLook(std::string_view setId, ObjectType type, std::string_view terrain);

}  // namespace mapgen::obstacles
