#pragma once

#include "io/envelope.hpp"

namespace mapgen {

/// What one stage left behind, with the recipe: enough to go on from.
struct StageFile {
  Envelope envelope;
  Json stage;  ///< the stage's name, which keeps its place in the file for errors
  Json data;   ///< checked by the generator that goes on from it
};

Json stageToJson(StageFile file);
/// Throws InputError with the place of the damage.
StageFile stageFromJson(Json document);

}  // namespace mapgen
