#pragma once

#include <optional>

#include "endless/loaded_tileset.hpp"
#include "endless/samples/scatter.hpp"
#include "endless/solver/background.hpp"
#include "endless/solver/block_solver.hpp"

namespace mapgen::endless {

struct Streams {
  Stream base, collapse, refine, variants;
};

/// A checked preset with its tileset compiled: all that tiles depend on, apart from the seed. It is safe to
/// share between threads.
class Model {
 public:
  /// A model that only judges stored maps skips the trials that fit a sample's shares.
  enum class Use : std::uint8_t { making, judging };

  /// Throws InputError.
  Model(const Json& preset, FileSource& files, Use use = Use::making);
  /// Its parts refer to each other.
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;

  const EndlessSettings& settings() const { return settings_; }
  /// The preset's base, without what the tileset cannot show.
  const BaseSettings& base() const { return base_; }
  /// An area of the base as the preset asks for it, whatever the tileset can show.
  BasePatch wholeBase(const Seed& seed, const Area& area) const;
  const Tileset& tileset() const { return loaded_.tileset; }
  const Adjacency& adjacency() const { return adjacency_; }
  const Background& background() const { return background_; }
  const SceneryRules& scenery() const { return scenery_; }
  const Clearance& clearance() const { return clearance_; }
  const Scatter& scatter() const { return scatter_; }
  const Stamps& stamps() const { return stamps_; }
  /// Null unless the tileset is from Tiled and has roles.
  const Blueprint* blueprint() const { return blueprint_ ? &*blueprint_ : nullptr; }
  SolverRules solverRules() const {
    return {adjacency_,           steering_, settings_.collapse.retries,
            !background_.valid(), &guide_,   terrainGuide_ ? &*terrainGuide_ : nullptr};
  }
  /// Finishing a collapsed tile, by placing objects and clearing props, reads the tiles this far around it.
  int collapseMargin() const { return kClearanceMargin + scatter_.margin(); }
  /// A block reads the base this far around itself.
  int baseMargin() const { return blueprint_ ? blueprint_->margin() : 0; }

  Streams streams(const Seed& seed) const;
  Recipe recipe(const Seed& seed) const;
  /// Null if the preset holds its own tileset.
  const InputFile* tilesetFile() const { return loaded_.file ? &*loaded_.file : nullptr; }

 private:
  EndlessSettings settings_;
  LoadedTileset loaded_;
  Adjacency adjacency_;
  Steering steering_;
  BaseSettings base_;
  Background background_;
  SceneryRules scenery_;
  Clearance clearance_;
  Scatter scatter_;
  WalkingGuide guide_;
  Stamps stamps_;
  std::optional<Blueprint> blueprint_;
  std::optional<TerrainGuide> terrainGuide_;
};

}  // namespace mapgen::endless
