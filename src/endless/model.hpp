#pragma once

#include "endless/settings.hpp"
#include "endless/solver/background.hpp"
#include "endless/solver/block_solver.hpp"
#include "mapgen/preset/file_source.hpp"

namespace mapgen::endless {

struct Streams {
  Stream base, collapse, refine, variants;
};

/// A checked preset with its tileset compiled: all that tiles depend on, apart from the seed. It is safe to
/// share between threads.
class Model {
 public:
  /// A model that only judges stored maps spares the trials that fit a sample's weights.
  enum class Use : std::uint8_t { making, judging };

  /// Throws InputError.
  Model(const Json& preset, FileSource& files, Use use = Use::making);

  const EndlessSettings& settings() const { return settings_; }
  /// The preset's base, without what the tileset cannot show.
  const BaseSettings& base() const { return base_; }
  const Tileset& tileset() const { return tileset_; }
  const Adjacency& adjacency() const { return adjacency_; }
  const Background& background() const { return background_; }
  const SceneryRules& scenery() const { return scenery_; }
  const Clearance& clearance() const { return clearance_; }
  const Stamps& stamps() const { return stamps_; }
  SolverRules solverRules() const {
    return {adjacency_, steering_, settings_.collapse.retries, !background_.valid(), &guide_};
  }
  Streams streams(const Seed& seed) const;
  Recipe recipe(const Seed& seed) const;
  /// Null if the preset holds its own tileset.
  const InputFile* tilesetFile() const { return file_ ? &*file_ : nullptr; }

 private:
  Tileset loadTileset(const Json& preset, FileSource& files, Use use);

  EndlessSettings settings_;
  std::optional<InputFile> file_;
  Tileset tileset_;
  Adjacency adjacency_;
  Steering steering_;
  BaseSettings base_;
  Background background_;
  SceneryRules scenery_;
  Clearance clearance_;
  Guide guide_;
  Stamps stamps_;
};

}  // namespace mapgen::endless
