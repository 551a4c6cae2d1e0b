#include "mapgen/core/version.hpp"

namespace mapgen {

std::string_view version() { return MAPGEN_VERSION; }

}  // namespace mapgen
