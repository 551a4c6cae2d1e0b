#include "pipeline/picture_file.hpp"

#include "core/format.hpp"
#include "io/small_png.hpp"
#include "mapgen/io/png.hpp"
#include "pipeline/kind.hpp"
#include "render/page/page.hpp"
#include "render/world/world_picture.hpp"

namespace mapgen {

std::string drawPictureFile(const Map& map, PictureFormat format, const PictureOptions& options,
                            FileSource& files) {
  if (format == PictureFormat::png) {
    const Image image = drawMap(map, options, files);
    return isAtlasPicture(map, options) ? encodeRoundedPng(image) : encodePng(image);
  }
  if (format == PictureFormat::svg) return drawMapSvg(map, options);
  infoOf(map.kind).checkPicture(options);
  if (options.crop) refuse("--crop: a page pans and zooms over the whole map; leave it out, or write a .png");
  if (options.style == "poster" || options.style == "political")
    refuse("--style {} is not one of a page's views; leave it out, or write a .png", options.style);
  return drawPage(map, options, files);
}

}  // namespace mapgen
