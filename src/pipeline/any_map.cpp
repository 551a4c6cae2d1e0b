#include "mapgen/pipeline/any_map.hpp"

#include "core/format.hpp"
#include "map/compare.hpp"
#include "pipeline/kind.hpp"
#include "render/layout/crop.hpp"

namespace mapgen {

JudgedMap judgeMap(const Map& stored, FileSource& files) {
  JudgedMap judged{stored, {}};
  judged.differences = judgeInPlace(judged.map, files);
  return judged;
}

std::vector<std::string> judgeInPlace(Map& map, FileSource& files) {
  Map fresh = infoOf(map.kind).judge(map, files);
  std::vector<std::string> differences = compareMaps(map, fresh);
  map = withOtherLayers(std::move(fresh), std::move(map.layers));
  return differences;
}

Image drawMap(const Map& map, const PictureOptions& options, FileSource& files) {
  const KindInfo& info = infoOf(map.kind);
  info.checkPicture(options);
  if (options.crop && map.kind == Kind::endless) {
    const CutOut part = cutOut(map, *options.crop, options);
    return info.draw(part.map, part.options, files);
  }
  return info.draw(map, options, files);
}

std::string drawMapSvg(const Map& map, const PictureOptions& options) {
  const KindInfo& info = infoOf(map.kind);
  info.checkPicture(options);
  if (info.drawSvg == nullptr)
    refuse("a map of kind \"{}\" cannot be drawn as .svg; use .png", nameOf(map.kind));
  return info.drawSvg(map, options);
}

}  // namespace mapgen
