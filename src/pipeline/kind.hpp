#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "mapgen/pipeline/generator.hpp"

namespace mapgen {

inline constexpr std::array<Kind, 3> kAllKinds{Kind::world, Kind::board, Kind::endless};
inline std::string_view nameOf(Kind kind) { return kKindNames[static_cast<int>(kind)]; }

/// In KindInfo::otherSections, this marks a setting that no stage reads, but only the finished map.
inline constexpr std::string_view kNoStage;

/// Ties one kind of map to its generator, its judge and its pictures.
struct KindInfo {
  std::vector<std::string_view> stages;
  /// The JSON Schema of its presets.
  Json (*schema)() = nullptr;
  std::unique_ptr<Generator> (*makeGenerator)(const Json& preset, FileSource& files) = nullptr;
  /// Recomputes the derived layers, the starts' figures and the report from the tiles. The result may lack
  /// the layers that were only read.
  Map (*judge)(const Map& map, FileSource& files) = nullptr;
  /// Throws InputError for options that this kind cannot honour, before any work is done.
  void (*checkPicture)(const PictureOptions& options) = nullptr;
  Image (*draw)(const Map& map, const PictureOptions& options, FileSource& files) = nullptr;
  /// Null where the kind has no vector picture.
  std::string (*drawSvg)(const Map& map, const PictureOptions& options) = nullptr;
  /// Pairs each top-level setting that is not named after a stage with the first stage that reads it. --from
  /// assumes that the first stage reads any other setting, and so refuses to change it.
  std::vector<std::pair<std::string_view, std::string_view>> otherSections;
  /// Throws InputError if the picture of a resolved preset's map would be too large. Null where only the
  /// finished map can tell.
  void (*checkPictureSize)(const Json& preset, const PictureOptions& options) = nullptr;
  /// Judging and drawing read the outside files again, so a map's folder keeps copies of them.
  bool rereadsFiles = false;
};

const KindInfo& worldKind();
const KindInfo& boardKind();
const KindInfo& endlessKind();
const KindInfo& infoOf(Kind kind);

}  // namespace mapgen
