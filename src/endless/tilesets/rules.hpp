#pragma once

#include "endless/tilesets/tileset.hpp"

// Rules as presets and JSON tilesets write them, with tiles called by name.
namespace mapgen::endless {

struct ConstraintSettings {
  std::string id;
  std::vector<std::string> tiles;
  std::vector<std::string> never;
  std::vector<std::string> only;
  Facing facing = Facing::any;
  std::optional<int> importance;
};

struct RefineSettings {
  std::string id;
  std::vector<std::string> pattern;
  std::string replace;
  bool rotate = false;
  double chance = 1;
  Habitat habitat;
};

struct SteeringSettings {
  std::vector<std::string> tiles;
  Habitat habitat;
};

void describe(Fields& fields, ConstraintSettings& settings);
void describe(Fields& fields, RefineSettings& settings);
void describe(Fields& fields, SteeringSettings& settings);

/// Each adds a list of rules to a tileset, or nothing if there is no list. Throws InputError for unknown
/// names.
void addConstraints(Tileset& tileset, const std::optional<JsonView>& list);
void addRefineRules(Tileset& tileset, const std::optional<JsonView>& list);
/// The names that are `skipped` are steered in another way.
void addSteering(Tileset& tileset, const std::optional<JsonView>& list,
                 const std::vector<std::string>& skipped);

/// The first tile that answers to a name. Throws InputError at `place`.
TileIndex firstTileNamed(const Tileset& tileset, std::string_view name, const JsonView& place);

}  // namespace mapgen::endless
