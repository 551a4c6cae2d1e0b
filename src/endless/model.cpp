#include "endless/model.hpp"

#include "endless/diagnosis.hpp"
#include "endless/tilesets/own_format.hpp"
#include "endless/tilesets/tileset_file.hpp"
#include "endless/weight_fitting.hpp"

namespace mapgen::endless {
namespace {

/// What no tile shows is not planned, so that a map reports only what is on it.
BaseSettings baseShownBy(const Tileset& tileset, const Steering& steering, BaseSettings base) {
  if (!steering.drawsRivers()) base.rivers.chance = 0;
  if (!tileset.hasRoadTiles || !steering.active()) base.sites.clear();
  if (!steering.followsTowns()) base.towns.chance = 0;
  return base;
}

}  // namespace

Model::Model(const Json& preset, FileSource& files, Use use)
    : settings_(readSettings<EndlessSettings>(preset)),
      tileset_(loadTileset(preset, files, use)),
      adjacency_(tileset_),
      steering_(tileset_, adjacency_.words(), settings_.collapse.steered),
      base_(baseShownBy(tileset_, steering_, settings_.base)),
      background_(
          chooseBackground(tileset_, adjacency_, settings_.collapse.block, settings_.collapse.retries)),
      scenery_(settings_.scenery, tileset_, file_.has_value(), files),
      clearance_(tileset_, adjacency_),
      guide_(tileset_, clearance_, adjacency_.words(), base_.plansFooting()),
      stamps_(settings_.stamps, tileset_, adjacency_, background_, files) {
  base_.reserves = stamps_.reserves();
  warnOfAbsentColours(tileset_, adjacency_, background_, settings_.collapse.block);
}

Tileset Model::loadTileset(const Json& preset, FileSource& files, Use use) {
  const JsonView source(preset);
  Tileset tileset;
  if (const std::string* name = settings_.tileset.as<std::string>()) {
    const InputFile& file = file_.emplace(files.open(settings_.learn ? kSampleRole : kTilesetRole, *name));
    settings_.tileset = file.record.name;
    tileset = readTilesetFile(file, {settings_.subset, settings_.colours, settings_.learn}, files);
  } else {
    tileset = readOwnTileset(source.at("tileset"));
  }
  if (const auto collapse = source.find("collapse")) {
    addSteering(tileset, collapse->find("steering"));
    addConstraints(tileset, collapse->find("rules"));
  }
  if (const auto refine = source.find("refine")) addRefineRules(tileset, refine->find("rules"));
  if (settings_.learn && use == Use::making)
    fitWeightsToShares(tileset, settings_.collapse.block, settings_.collapse.retries);
  return tileset;
}

Recipe Model::recipe(const Seed& seed) const {
  Recipe recipe{seed, writeSettings(settings_), scenery_.catalogue().files};
  if (file_) recipe.files.push_back(file_->record);
  recipe.files.insert(recipe.files.end(), stamps_.files().begin(), stamps_.files().end());
  return recipe;
}

Streams Model::streams(const Seed& seed) const {
  StageStreams stages(seed);
  Streams streams;
  streams.base = stages.next("base", settings_.base.seed);
  streams.collapse = stages.next("collapse", settings_.collapse.seed);
  streams.refine = stages.next("refine", settings_.refineSeed);
  streams.variants = stages.next("variants", settings_.variantsSeed);
  return streams;
}

}  // namespace mapgen::endless
