#include "formats/common/world_draft.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "formats/common/estimates.hpp"
#include "formats/common/game_rivers.hpp"
#include "geometry/paths.hpp"
#include "map/imported.hpp"
#include "mapgen/core/limits.hpp"
#include "mapgen/io/preset_file.hpp"
#include "places/places.hpp"
#include "preset/merge.hpp"
#include "world/world_map.hpp"

namespace mapgen::importing {

Grid gridFor(const ImportJob& job, Shape shape, std::int64_t width, std::int64_t height, Wrap wrap,
             Diagonals diagonals) {
  if (std::min(width, height) < 1 || std::max(width, height) > limits::kMapSide ||
      width * height > limits::kMapTiles) {
    refuse("{}: a map of {}x{} is beyond the limits: 1 to {} tiles a side, and {} in all", job.file.location,
           width, height, limits::kMapSide, limits::kMapTiles);
  }
  try {
    return {shape, static_cast<int>(width), static_cast<int>(height), wrap, diagonals};
  } catch (const InputError& error) {
    refuse("{}: {}", job.file.location, error.what());
  }
}

Json presetFor(const ImportJob& job, const std::optional<games::Signature>& signature) {
  if (!signature || job.options.preset) return job.preset(Kind::world);
  ImportOptions options = job.options;
  options.settings.insert(options.settings.begin(), signature->rules.settings.begin(),
                          signature->rules.settings.end());
  try {
    Json preset =
        ImportJob{job.file, options, job.ownPreset, job.files}.preset(Kind::world, signature->rules.preset);
    Json probe = preset;
    setByPath(probe, "players", signature->starts.size(), job.file.location);
    if (job.options.settings.empty()) readSettings<world::WorldSettings>(probe);
    return preset;
  } catch (const InputError& error) {
    if (!job.options.settings.empty()) throw;
    refuse("{}: its description asks for rules that cannot be used ({}); name others with --preset",
           job.file.location, error.what());
  }
}

WorldDraft::WorldDraft(const ImportJob& job, Grid grid, world::RiverCourse rivers, Json preset)
    : job_(job),
      grid_(std::move(grid)),
      preset_(std::move(preset)),
      tiles_(grid_.tileCount()),
      river_(grid_.tileCount()),
      measured_(grid_.tileCount()),
      edges_(grid_.tileCount()) {
  setInPreset("size", formatted("{}x{}", grid_.width(), grid_.height()));
  setInPreset("grid", kShapeNames[static_cast<int>(grid_.shape())]);
  setInPreset("neighbours", isSquare(grid_.shape()) ? Json(grid_.neighbourCount()) : Json());
  setInPreset("wrap", kWrapNames[static_cast<int>(grid_.wrap())]);
  setInPreset("rivers", world::kRiverCourseNames[static_cast<int>(rivers)]);
  setInPreset("symmetry", "none");
  // These settings depend on the number of starts, which is not known yet.
  Json unseated = preset_;
  mergePreset(unseated,
              parseJson(R"({"players": 0, "fairness": {"teams": null, "biases": null, "pins": null}})", ""));
  settings_ = readSettings<world::WorldSettings>(unseated);
}

void WorldDraft::setInPreset(std::string_view path, Json value) {
  setByPath(preset_, path, std::move(value), job_.file.location);
}

void WorldDraft::clear(TileId tile) {
  tiles_[tile].relief = world::Relief::flat;
  tiles_[tile].feature = {};
  river_[tile] = 0;
}

void WorldDraft::addRiverEdge(TileId tile, int side, std::optional<bool> clockwise) {
  if (!games::addRiverEdge(grid_, tile, side, edges_)) return leftOut("rivers on the map's outer edge");
  if (!clockwise) return;
  flowKnown_ = true;
  const auto mark = [&](TileId bank, int itsSide, bool set) {
    std::uint8_t& bits = tiles_[bank].riverClockwise;
    bits = static_cast<std::uint8_t>(set ? bits | 1 << itsSide : bits & ~(1 << itsSide));
  };
  mark(tile, side, *clockwise);
  mark(grid_.step(tile, side), grid_.opposite(side), !*clockwise);
}

void WorldDraft::addStart(TileId tile, int team) {
  if (!tile.valid()) return leftOut("starts outside the map");
  const Coord at = grid_.coord(tile);
  if (contains(starts_, at, &Start::at)) return leftOut("second starts on one tile");
  if (std::ssize(starts_) == limits::kPlayers)
    return leftOut(formatted("starts beyond the first {}", limits::kPlayers));
  starts_.push_back({at, team});
}

void WorldDraft::addSite(TileId tile, std::string type) {
  if (!tile.valid()) return leftOut("sites outside the map");
  sites_.push_back({std::move(type), grid_.coord(tile)});
}

void WorldDraft::pad(TileId tile) {
  const int ice = indexIn(idsOf(tables().features), "ice");
  tiles_[tile] = {tables().ocean, world::FeatureId(ice)};
  layer(kPaddingLayer)[tile] = 1;
  notes.addTile("added, to make a rectangle that keeps every neighbour", ice < 0 ? "ocean" : "ice");
}

void WorldDraft::takeMeasures(TileId tile, const world::Tile& from) {
  world::Tile& here = tiles_[tile];
  here.elevationMetres = from.elevationMetres;
  here.temperatureTenths = from.temperatureTenths;
  here.rainfallMm = from.rainfallMm;
  here.climate = from.climate;
  here.flow = from.flow;
  here.navigable =
      here.navigable || (from.navigable && from.riverEdges == edges_[tile] && from.river == here.river);
  measured_[tile] = 1;
}

void WorldDraft::findLakes(int mostTiles) {
  const auto isWater = [&](TileId tile) {
    return tiles_[tile].terrain.valid() && tables().isWater(tiles_[tile]);
  };
  const Components<TileId> bodies = findComponents(grid_, isWater);
  for (const TileId tile : grid_.tiles()) {
    if (isWater(tile) && bodies.sizeAt(tile) <= mostTiles) tiles_[tile].terrain = tables().lake;
  }
}

PerTile<std::int32_t>& WorldDraft::layer(std::string_view name) {
  return layers_.try_emplace(std::string(name), grid_.tileCount()).first->second;
}

void WorldDraft::unknown(std::string_view name) {
  notes.addTile("unknown names, left out (see --mapping)", name);
  knowsAllNames_ = false;
}

void WorldDraft::keepText(std::string_view key, std::string_view text) {
  const std::string_view valid = text.substr(0, validUtf8Length(text));
  if (valid.size() < text.size()) notes.add(formatted("its {} is cut short where it stops being UTF-8", key));
  if (!valid.empty()) kept.set(key, valid);
}

void WorldDraft::leaveResourcesToGame() {
  notes.add("the game scatters resources over this map, and the audit cannot count those");
  kept.set(kResourcesLeftToGame, true);
}

/// A start that was dragged in the game's editor takes the nearest number that is free.
void WorldDraft::restoreStartNumbers(const std::optional<games::Signature>& signature) {
  if (!signature || signature->starts.empty()) return;
  const auto inside = [&](Coord at) { return grid_.at(at).valid(); };
  if (signature->starts.size() != starts_.size() || !std::ranges::all_of(signature->starts, inside))
    return notes.add(
        "its starts have changed since mapgen exported it, so their old numbers and teams are lost");
  std::vector<std::tuple<int, std::size_t, std::size_t>> pairs;
  for (std::size_t seat = 0; seat < starts_.size(); ++seat) {
    for (std::size_t found = 0; found < starts_.size(); ++found)
      pairs.emplace_back(grid_.distance(grid_.at(signature->starts[seat]), grid_.at(starts_[found].at)), seat,
                         found);
  }
  std::ranges::sort(pairs);
  std::vector<Start> seated(starts_.size());
  std::set<std::size_t> seats;
  std::set<std::size_t> taken;
  for (const auto& [steps, seat, found] : pairs) {
    if (seats.contains(seat) || !taken.insert(found).second) continue;
    seats.insert(seat);
    seated[seat] = {starts_[found].at, kNoTeam};
  }
  starts_ = std::move(seated);
  teams_ = signature->teams;
}

/// The user's teams win over the file's. Where a file has teams and no numbers for its starts, the starts are
/// numbered team by team.
void WorldDraft::chooseTeams() {
  std::set<int> given;
  for (const Start& start : starts_) given.insert(start.team);
  if (teams_.empty() && !given.contains(kNoTeam) && given.size() > 1 && given.size() < starts_.size()) {
    std::ranges::stable_sort(starts_, {}, &Start::team);
    for (const Start& start : starts_) teams_.push_back(start.team);
  }
  if (teams_.size() != starts_.size()) teams_.clear();
  if (const std::vector<int>& wanted = job_.options.teams; !wanted.empty()) {
    if (wanted.size() != starts_.size()) {
      refuse("--teams: that is {} players, and {} has {} starts; give the team of each start, as in 1,2,2,1",
             wanted.size(), job_.file.location, starts_.size());
    }
    teams_ = wanted;
  }
  const std::set<int> distinct(teams_.begin(), teams_.end());
  for (int& team : teams_) team = static_cast<int>(std::distance(distinct.begin(), distinct.find(team)));
  if (distinct.size() == 1 || distinct.size() == teams_.size()) teams_.clear();
}

void WorldDraft::readPreset() {
  chooseTeams();
  std::vector<int> sizes(teams_.empty() ? 0 : 1 + *std::ranges::max_element(teams_));
  for (const int team : teams_) ++sizes[team];
  setInPreset("players", starts_.size());
  const auto hasTeam = [](const Start& start) { return start.team != kNoTeam; };
  if (!sizes.empty() || std::ranges::all_of(starts_, hasTeam))
    setInPreset("fairness.teams", Json::listOf(sizes));
  const Json fromFile = preset_;
  for (const std::string& setting : job_.options.settings) applySetting(preset_, setting);
  for (const std::string_view key : {"size", "grid", "neighbours", "wrap", "rivers", "symmetry", "players"}) {
    if (*preset_.find(key) != *fromFile.find(key))
      refuse("--set: {} comes from {}, and cannot be changed; leave it out", key, job_.file.location);
  }
  settings_ = readSettings<world::WorldSettings>(preset_);
  // Teams of other sizes, from --set, take the starts in the order of their numbers.
  const bool ownTeams = !teams_.empty() && settings_.fairness.teams.sizes == sizes;
  for (int seat = 0; seat < std::ssize(starts_); ++seat)
    starts_[seat].team = ownTeams ? teams_[seat] : settings_.fairness.teams.teamOf(seat);
}

Imported WorldDraft::finish() {
  readPreset();
  std::vector<std::string_view> estimated;
  if (estimateTerrain(grid_, settings_, tiles_))
    estimated.emplace_back("the terrain beneath a tile that names none");
  PerTile<Flag> water(grid_.tileCount());
  PerTile<std::int32_t> known(grid_.tileCount());
  for (const TileId tile : grid_.tiles()) {
    water[tile] = tables().isWater(tiles_[tile]) ? 1 : 0;
    known[tile] = tiles_[tile].river;  // NOLINT(bugprone-signed-char-misuse): -1 is meant
    if (water[tile] != 0 && std::exchange(river_[tile], 0) != 0) leftOut("rivers on water");
  }
  const games::TileRivers rivers = games::drainTiles(grid_, river_, water, known);
  const PerTile<std::int32_t> clockwise = games::drainEdges(grid_, edges_, water);
  bool guessedFlow = false;
  for (const TileId tile : grid_.tiles()) {
    world::Tile& here = tiles_[tile];
    here.river = static_cast<std::int8_t>(rivers.downstream[tile]);
    here.riverEdges = static_cast<std::uint8_t>(edges_[tile]);
    if (!flowKnown_) here.riverClockwise = static_cast<std::uint8_t>(clockwise[tile]);
    guessedFlow =
        guessedFlow || (here.river >= 0 && known[tile] < 0) || (here.riverEdges != 0 && !flowKnown_);
  }
  if (guessedFlow) estimated.emplace_back("the way that rivers flow");
  if (estimateRegions(grid_, tables(), tiles_)) estimated.emplace_back("region (all is the Homelands)");
  const auto unmeasured = std::ranges::count(measured_, 0);
  estimateHeights(grid_, tables(), rivers, measured_, tiles_);
  estimateClimate(grid_, tables(), measured_, tiles_);
  const std::string numbers =
      formatted("elevation, temperature, rainfall and flow{}",
                unmeasured < grid_.tileCount() ? formatted(" on {} changed tiles", unmeasured) : "");
  if (unmeasured > 0) estimated.emplace_back(numbers);
  if (!estimated.empty()) notes.add("estimated: " + joined(estimated, "; "));
  if (unmeasured == grid_.tileCount()) notes.add("left out: the layers plate, continent and climate");

  Map map = world::mapFromTiles({seed, writeSettings(settings_), files}, tiles_, starts_, sites_);
  for (auto& [name, values] : layers_) map.setLayer(numberLayer(name, std::move(values)));
  map.scenery = scenery;
  // This marks the map as imported, so the preset's rules for generated land do not apply to it.
  map.details.set("imported", kept);
  map = world::judgeMap(std::move(map));
  places::addPlaces(map);
  return {std::move(map), notes.notes(), {}, knowsAllNames_};
}

}  // namespace mapgen::importing
