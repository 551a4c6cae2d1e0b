#include "pipeline/picture_file.hpp"

#include "mapgen/io/png.hpp"
#include "pipeline/kind.hpp"
#include "render/page/page.hpp"

namespace mapgen {

std::string drawPictureFile(const Map& map, PictureFormat format, const PictureOptions& options,
                            FileSource& files) {
  if (format == PictureFormat::png) return encodePng(drawMap(map, options, files));
  if (format == PictureFormat::svg) return drawMapSvg(map, options);
  infoOf(map.kind).checkPicture(options);
  return drawPage(map, options, files);
}

}  // namespace mapgen
