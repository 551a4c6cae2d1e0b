#include "mapgen/pipeline/any_map.hpp"

#include "core/format.hpp"
#include "map/compare.hpp"
#include "pipeline/kind.hpp"

namespace mapgen {

JudgedMap judgeMap(const Map& stored, FileSource& files) {
  JudgedMap judged{infoOf(stored.kind).judge(stored, files), {}};
  judged.differences = compareMaps(stored, judged.map);
  return judged;
}

Image drawMap(const Map& map, const PictureOptions& options, FileSource& files) {
  infoOf(map.kind).checkPicture(options);
  return infoOf(map.kind).draw(map, options, files);
}

std::string drawMapSvg(const Map& map, const PictureOptions& options) {
  const KindInfo& info = infoOf(map.kind);
  info.checkPicture(options);
  if (info.drawSvg == nullptr)
    refuse("a map of kind \"{}\" cannot be drawn as .svg; use .png", kKindNames[static_cast<int>(map.kind)]);
  return info.drawSvg(map, options);
}

}  // namespace mapgen
