#include "obstacles/obstacle_set.hpp"

#include "core/text.hpp"

namespace mapgen::obstacles {

std::string plainId(std::string_view id) { return lowerCase(trimmed(id.substr(id.rfind(':') + 1))); }

}  // namespace mapgen::obstacles
