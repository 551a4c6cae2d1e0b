#pragma once

#include <map>
#include <optional>
#include <string>

#include "formats/common/world_draft.hpp"
#include "formats/tiled/files/painted_map.hpp"

namespace mapgen::importing {

/// Turns a Tiled map's objects into the draft's obstacles, wherever they were dragged, pasted or stamped.
class ObstacleReader {
 public:
  /// `original` is the map as it was exported, and may be null. The draft's tiles must have been read.
  ObstacleReader(const tiled::PaintedMap& painted, const Map* original, WorldDraft& draft);

  /// False if the object is no obstacle.
  bool read(const tiled::PaintedObject& object);

 private:
  Obstacle asExported(const tiled::PaintedObject& object) const;
  Obstacle asStamped(const tiled::PaintedObject& object, const std::string& set) const;
  bool moveToObject(Obstacle& obstacle, const tiled::PaintedObject& object) const;
  std::optional<std::string_view> whyMisplaced(const Obstacle& obstacle, const Obstacle& before) const;
  void joinZone(Obstacle& obstacle, bool moved);

  const tiled::PaintedMap& painted_;
  const Map* original_;
  WorldDraft& draft_;
  bool sameGrid_;
  std::map<std::string, ZoneSet> sets_;
  std::map<std::string, const Obstacle*> smallestOfSet_;
};

}  // namespace mapgen::importing
