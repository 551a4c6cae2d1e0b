#pragma once

#include <string>
#include <string_view>

#include "core/json_view.hpp"
#include "mapgen/map/map.hpp"

namespace mapgen {

inline constexpr std::string_view kMapFormat = "mapgen";
inline constexpr std::string_view kStageFormat = "mapgen-stage";

/// What maps and stage files both start with.
struct Envelope {
  Kind kind = Kind::world;
  std::string generatorVersion{version()};
  int revision = kRevision;
  Recipe recipe;
};

Json recipeToJson(const Recipe& recipe);
Json envelopeToJson(std::string_view format, const Envelope& envelope);
/// Refuses another format, and a newer format version.
Envelope readEnvelope(const JsonView& document, std::string_view format);

}  // namespace mapgen
