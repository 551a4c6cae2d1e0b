#pragma once

#include <string>

#include "mapgen/core/image.hpp"
#include "render/world/facts.hpp"

namespace mapgen {

/// Each start's territory, the tiles within its reach, and how far its value is from the mean.
Image drawFairness(const WorldFacts& facts, const std::string& title);

}  // namespace mapgen
