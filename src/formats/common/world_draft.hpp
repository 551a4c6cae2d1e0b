#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formats/common/losses.hpp"
#include "formats/common/signature.hpp"
#include "formats/importer.hpp"
#include "world/settings.hpp"

namespace mapgen::importing {

/// Throws InputError, naming the file, for a size beyond the limits or a wrap that cannot tile.
Grid gridFor(const ImportJob& job, Shape shape, std::int64_t width, std::int64_t height, Wrap wrap,
             Diagonals diagonals = Diagonals::no);

/// The user's preset, or else the signature's, or else the format's.
Json presetFor(const ImportJob& job, const std::optional<games::Signature>& signature);

/// A world that a reader is building from another program's file. `finish` estimates what the file lacks, and
/// judges the map.
class WorldDraft {
 public:
  static constexpr int kNoTeam = -1;

  WorldDraft(const ImportJob& job, Grid grid, world::RiverCourse rivers, Json preset);

  const Grid& grid() const { return grid_; }
  const world::Tables& tables() const { return settings_.tiles.tables; }
  /// A tile with no terrain gets that of the land around it.
  world::Tile& operator[](TileId tile) { return tiles_[tile]; }

  /// Takes the relief, the feature and the river off a tile.
  void clear(TileId tile);
  void addRiver(TileId tile) { river_[tile] = 1; }
  /// If the file gives no direction for any river edge, every river drains to the nearest water.
  void addRiverEdge(TileId tile, int side, std::optional<bool> clockwise = {});
  /// A second start on one tile, or one outside the map, is left out and noted.
  void addStart(TileId tile, int team = kNoTeam);
  void addSite(TileId tile, std::string type);
  /// Marks a tile as padding: our rectangle needs it, but the game's map has none there. It becomes ice.
  void pad(TileId tile);
  /// Copies a tile's height, climate and flow, so that they need not be estimated.
  void takeMeasures(TileId tile, const world::Tile& from);
  /// Turns bodies of water of up to this many tiles into lakes.
  void findLakes(int mostTiles);
  /// An extra layer of numbers, which is created with zeros on first use.
  PerTile<std::int32_t>& layer(std::string_view name);

  /// Gives the starts the numbers and teams that they had when we exported the map. Call it after the last
  /// start is added.
  void restoreStartNumbers(const std::optional<games::Signature>& signature);
  /// The team of each start, from 0, for a file in which the starts' numbers matter.
  void setTeams(std::vector<int> teams) { teams_ = std::move(teams); }
  /// Keeps "title", "authors" or "description" for an export, unless it is empty.
  void keepText(std::string_view key, std::string_view text);
  /// The game scatters the resources when play begins.
  void leaveResourcesToGame();

  void unknown(std::string_view name);
  void leftOut(std::string_view name) { notes.addTile("left out, since a map has no place for them", name); }

  Imported finish();

  Losses notes;
  Seed seed;
  std::vector<FileRecord> files;
  Scenery scenery;
  Json kept = Json::object();  ///< what an export gives back; it goes into the map's `imported`

 private:
  void setInPreset(std::string_view path, Json value);
  void chooseTeams();
  void readPreset();

  const ImportJob& job_;
  Grid grid_;
  Json preset_;
  world::WorldSettings settings_;
  PerTile<world::Tile> tiles_;
  PerTile<Flag> river_;
  PerTile<Flag> measured_;
  PerTile<std::int32_t> edges_;
  bool flowKnown_ = false;
  std::vector<Start> starts_;
  std::vector<int> teams_;  ///< of each start; empty while the preset decides
  bool knowsAllNames_ = true;
  std::vector<Site> sites_;
  std::map<std::string, PerTile<std::int32_t>, std::less<>> layers_;
};

}  // namespace mapgen::importing
