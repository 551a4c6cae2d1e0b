#pragma once

#include <span>
#include <string_view>

#include "formats/exporter.hpp"

namespace mapgen {

struct Game {
  std::string_view format;
  std::span<const std::string_view> editions;  ///< the presets that have its tables, the usual one first
  Export (*write)(const ExportJob&);
};

/// Writes the game's file, reads it back, and judges what it holds by the game's tables. If that is less fair
/// than the map was, it is evened out on the same land and written again.
Export exportFairly(const Map& map, const Game& game, const ExportOptions& options, FileSource& files);

}  // namespace mapgen
