#include "endless/model.hpp"

#include "core/ranges.hpp"
#include "endless/base/base.hpp"
#include "endless/diagnosis.hpp"
#include "endless/samples/share_fitting.hpp"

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
      loaded_(loadTileset(preset, settings_, files, use == Use::making)),
      adjacency_(tileset()),
      steering_(tileset(), adjacency_.words(), settings_.collapse.steered),
      base_(loaded_.country ? baseFor(*loaded_.country, tileset(), settings_.base)
                            : baseShownBy(tileset(), steering_, settings_.base)),
      background_(
          chooseBackground(tileset(), adjacency_, settings_.collapse.block, settings_.collapse.retries)),
      scenery_(settings_.scenery, tileset(), loaded_.file.has_value(), files),
      clearance_(tileset(), adjacency_),
      scatter_(tileset(), adjacency_, clearance_),
      guide_(tileset(), clearance_, adjacency_.words(), base_.plansFooting()),
      stamps_(settings_.stamps, tileset(), adjacency_, background_, files) {
  if (loaded_.country) {
    terrainGuide_.emplace(tileset(), terrainRulesOf(*loaded_.country, tileset()), adjacency_.words());
    Blueprint& blueprint = blueprint_.emplace(*loaded_.country, tileset(), base_, loaded_.steered);
    if (settings_.learn && use == Use::making)
      fitToSample(blueprint, loaded_.tileset, base_,
                  {solverRules(), background_, scatter_, settings_.collapse.block});
  }
  base_.stampAreas = stamps_.stampAreas();
  warnOfAbsentColours(loaded_.tileset, adjacency_, background_, settings_.collapse.block);
  warnOfAbsentTiles(loaded_.tileset, adjacency_, background_, settings_.collapse.block);
}

Recipe Model::recipe(const Seed& seed) const {
  Recipe recipe{seed, writeSettings(settings_), scenery_.catalogue().files};
  if (loaded_.file) recipe.files.push_back(loaded_.file->record);
  append(recipe.files, stamps_.files());
  append(recipe.files, loaded_.buildingFiles);
  return recipe;
}

BasePatch Model::wholeBase(const Seed& seed, const Area& area) const {
  BaseSettings whole = settings_.base;
  whole.stampAreas = base_.stampAreas;
  return BaseField(whole, streams(seed).base).read(area);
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
