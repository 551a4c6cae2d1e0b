#include "render/world/world_picture.hpp"

#include <optional>
#include <type_traits>

#include "core/format.hpp"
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

/// A map with walls is about where one can walk, so that is what it shows by default.
PictureOptions withZonesForWalls(const Map& map, PictureOptions options) {
  if (options.style.empty() && options.layer.empty() && WorldFacts(map).hasWalls()) options.style = "zones";
  return options;
}

/// `format` is FramedPicture's image or svg.
template <class Format>
auto drawByTile(const Map& whole, PictureOptions options, Format format) {
  std::optional<CutOut> part;
  if (options.crop) options = part.emplace(cutOut(whole, *options.crop, options)).options;
  const Map& map = part ? part->map : whole;
  if constexpr (std::is_same_v<Format, decltype(&FramedPicture::svg)>) checkSvgSize(map.grid);
  if (!options.layer.empty()) return (layerPicture(map, options).*format)();
  if (options.style == "zones") return (zonesPicture(WorldFacts(map), options).*format)();
  options.width = tilesPictureWidth(map.grid, options.width);
  return (tilesPicture(WorldFacts(map), "Tiles", options).*format)();
}

}  // namespace

void checkWorldPicture(const PictureOptions& options) {
  checkStyle(options, "worlds", {"atlas", "poster", "political", "tiles", "zones"});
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
    return drawByTile(map, chosen, &FramedPicture::image);
  const WorldFacts facts(map);
  return isPosterStyle(options) ? drawPoster(facts, options) : drawAtlas(facts, options);
}

std::string drawWorldSvg(const Map& map, const PictureOptions& options) {
  checkWorldPicture(options);
  if (!options.style.empty() && isShaded(options)) {
    refuse("--style {} is shaded pixel by pixel and has no SVG; write a .png, or use --style tiles",
           options.style);
  }
  return drawByTile(map, withZonesForWalls(map, options), &FramedPicture::svg);
}

}  // namespace mapgen
