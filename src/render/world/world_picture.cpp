#include "render/world/world_picture.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/text.hpp"
#include "render/layers/layer_picture.hpp"
#include "render/world/atlas/atlas.hpp"
#include "render/world/tiles_picture.hpp"
#include "render/world/zones/zones_picture.hpp"

namespace mapgen {
namespace {

PictureOptions widenedForTiles(const Grid& grid, PictureOptions options) {
  options.width = tilesPictureWidth(grid, options.width);
  return options;
}

/// A map with walls is about where one can walk, so that is what it shows by default.
bool showsZones(const WorldFacts& facts, const PictureOptions& options) {
  return options.style == "zones" || (options.style.empty() && facts.hasWalls());
}

}  // namespace

void checkWorldPicture(const PictureOptions& options) {
  static constexpr std::array<std::string_view, 3> kStyles{"atlas", "tiles", "zones"};
  if (!options.style.empty() && std::find(kStyles.begin(), kStyles.end(), options.style) == kStyles.end()) {
    refuse("--style {}: worlds have no such style; {}", inQuotes(options.style),
           suggestName(options.style, kStyles));
  }
  if (options.night) refuse("--night does not apply to worlds; leave it out");
  checkLayerPicture(options);
}

void checkWorldPictureSize(const Grid& grid, const PictureOptions& options) {
  checkPictureWidth(options.width);
  if (options.layer.empty() && options.style != "tiles" && options.style != "zones") {
    atlasView(grid, options.width);
  } else {
    [[maybe_unused]] const PictureFrame frame({.title = "Any"}, tileBounds(grid), options.width);
  }
}

Image drawWorld(const Map& map, const PictureOptions& options) {
  checkWorldPicture(options);
  if (!options.layer.empty()) return drawLayer(map, options);
  const WorldFacts facts(map);
  if (showsZones(facts, options)) return drawZones(facts, options);
  return options.style == "tiles" ? drawTiles(facts, "Tiles", widenedForTiles(map.grid, options))
                                  : drawAtlas(facts, options);
}

std::string drawWorldSvg(const Map& map, const PictureOptions& options) {
  checkWorldPicture(options);
  if (!options.layer.empty()) return drawLayerSvg(map, options);
  if (options.style == "atlas") {
    refuse("--style atlas is shaded pixel by pixel and has no SVG; write a .png, or use --style tiles");
  }
  const WorldFacts facts(map);
  if (showsZones(facts, options)) return drawZonesSvg(facts, options);
  return drawTilesSvg(facts, "Tiles", widenedForTiles(map.grid, options));
}

}  // namespace mapgen
