#pragma once

#include <optional>
#include <string>

#include "core/random.hpp"
#include "mapgen/map/map.hpp"
#include "preset/fields.hpp"

namespace mapgen {

/// What every preset starts with. A kind's settings describe it first, at their top level.
struct PresetHeader {
  int formatVersion = kPresetVersion;
  std::string name = "map";
  std::string description;
  Kind kind = Kind::world;
  Json icons;  ///< null unless the preset brings icons of its own
};

void describe(Fields& fields, PresetHeader& header);

/// The kind of a merged preset, before the rest of it is read.
Kind kindOf(const Json& preset);

/// Hands each stage its random stream. Ask in the order of the stages, the skipped ones too: a stage's own
/// seed replaces the map's from that stage on.
class StageStreams {
 public:
  explicit StageStreams(const Seed& seed) : current_(seed.value()) {}

  Stream next(std::string_view stage, const std::optional<Seed>& own) {
    if (own) current_ = Stream(own->value());
    return current_.named(stage);
  }

 private:
  Stream current_;
};

}  // namespace mapgen
