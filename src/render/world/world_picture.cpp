#include "render/world/world_picture.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/text.hpp"
#include "render/layers/layer_picture.hpp"
#include "render/layout/crop.hpp"
#include "render/poster/poster.hpp"
#include "render/world/atlas/atlas.hpp"
#include "render/world/tiles_picture.hpp"
#include "render/world/zones/zones_picture.hpp"

namespace mapgen {
namespace {

bool isPosterStyle(const PictureOptions& options) {
  return options.style == "poster" || options.style == "political";
}

/// Whether a PNG is shaded pixel by pixel. Other pictures are drawn tile by tile.
bool isShaded(const PictureOptions& options) {
  return options.layer.empty() &&
         (options.style.empty() || options.style == "atlas" || isPosterStyle(options));
}

PictureOptions widenedForTiles(const Grid& grid, PictureOptions options) {
  options.width = tilesPictureWidth(grid, options.width);
  return options;
}

/// A map with walls is about where one can walk, so that is what it shows by default.
PictureOptions withZonesForWalls(const Map& map, PictureOptions options) {
  if (options.style.empty() && options.layer.empty() && WorldFacts(map).hasWalls()) options.style = "zones";
  return options;
}

Image drawByTile(const Map& map, const PictureOptions& options) {
  if (!options.layer.empty()) return drawLayer(map, options);
  if (options.style == "zones") return drawZones(WorldFacts(map), options);
  return drawTiles(WorldFacts(map), "Tiles", widenedForTiles(map.grid, options));
}

std::string drawByTileSvg(const Map& map, const PictureOptions& options) {
  if (!options.layer.empty()) return drawLayerSvg(map, options);
  if (options.style == "zones") return drawZonesSvg(WorldFacts(map), options);
  return drawTilesSvg(WorldFacts(map), "Tiles", widenedForTiles(map.grid, options));
}

template <class Draw>
auto drawCropped(const Map& map, const PictureOptions& options, Draw draw) {
  if (!options.crop) return draw(map, options);
  const CutOut part = cutOut(map, *options.crop, options);
  return draw(part.map, part.options);
}

}  // namespace

void checkWorldPicture(const PictureOptions& options) {
  static constexpr auto kStyles =
      std::to_array<std::string_view>({"atlas", "poster", "political", "tiles", "zones"});
  if (!options.style.empty() && std::find(kStyles.begin(), kStyles.end(), options.style) == kStyles.end()) {
    refuse("--style {}: worlds have no such style; {}", inQuotes(options.style),
           suggestName(options.style, kStyles));
  }
  if (options.night) refuse("--night does not apply to worlds; leave it out");
  checkLayerPicture(options);
}

void checkWorldPictureSize(const Grid& grid, const PictureOptions& options) {
  checkPictureWidth(options.width);
  if (options.crop) checkCrop(*options.crop, grid);
  if (isPosterStyle(options)) {
    checkPosterSize(grid, options);
  } else if (isShaded(options)) {
    atlasView(grid, options);
  } else {
    [[maybe_unused]] const PictureFrame frame({.title = "Any"}, shownBounds(grid, options), options.width);
  }
}

bool isAtlasPicture(const Map& map, const PictureOptions& options) {
  return map.kind == Kind::world && isShaded(withZonesForWalls(map, options)) && !isPosterStyle(options);
}

Image drawWorld(const Map& map, const PictureOptions& options) {
  checkWorldPicture(options);
  if (const PictureOptions chosen = withZonesForWalls(map, options); !isShaded(chosen))
    return drawCropped(map, chosen, drawByTile);
  const WorldFacts facts(map);
  return isPosterStyle(options) ? drawPoster(facts, options) : drawAtlas(facts, options);
}

std::string drawWorldSvg(const Map& map, const PictureOptions& options) {
  checkWorldPicture(options);
  if (!options.style.empty() && isShaded(options)) {
    refuse("--style {} is shaded pixel by pixel and has no SVG; write a .png, or use --style tiles",
           options.style);
  }
  return drawCropped(map, withZonesForWalls(map, options), drawByTileSvg);
}

}  // namespace mapgen
