#include "world/7_fairness/editor.hpp"

#include <algorithm>

namespace mapgen::world {
namespace {

constexpr std::array kStockRegions{Region::none, Region::homelands, Region::distantLands};

int editsIn(const Change& change) { return change.groundwork == Change::Groundwork::none ? 1 : 2; }

bool isKeyResource(const FairnessSettings& settings, ResourceId resource) {
  const std::vector<ResourceId>& keys = settings.rules.keyResources;
  return std::find(keys.begin(), keys.end(), resource) != keys.end();
}

bool isCounted(const StartContext& context, ResourceId resource) {
  const FairnessSettings& settings = context.settings;
  const ResourceClass kind = context.tables[resource].resourceClass;
  return isKeyResource(settings, resource) || settings.goalOf(Subject::classHeld, static_cast<int>(kind)) ||
         settings.goalOf(Subject::classInReach, static_cast<int>(kind)) ||
         (kind == ResourceClass::strategic && settings.goalOf(Subject::strategicKinds));
}

/// One that covers all of its habitat, or none, is part of the land.
bool comesAndGoes(const FeatureType& feature) {
  return !feature.wonder && feature.passable && feature.cover > 0 && feature.cover < 1;
}

}  // namespace

Tile Change::appliedTo(Tile content) const {
  if (groundwork == Groundwork::raiseHills) content.relief = Relief::hills;
  if (groundwork == Groundwork::clearFeature) content.feature = FeatureId();
  if (part == Part::resource) content.resource = ResourceId(row);
  if (part == Part::feature) content.feature = FeatureId(row);
  if (part == Part::relief) content.relief = static_cast<Relief>(row);
  return content;
}

void listChanges(const StartContext& context, const Tile& content, TileId tile,
                 std::vector<Change>& changes) {
  using enum Change::Part;
  const Tables& tables = context.tables;
  const bool removable = content.resource.valid() && !isCounted(context, content.resource);
  if (removable) changes.push_back({tile, resource});
  for (int row = 0; row < std::ssize(tables.resources) && (removable || !content.resource.valid()); ++row) {
    if (row == content.resource.index()) continue;
    const ResourceType& type = tables.resources[row];
    if (type.resourceClass == ResourceClass::bonus && type.frequency > 0 &&
        tables.canHold(content, ResourceId(row)) && !isCounted(context, ResourceId(row)))
      changes.push_back({tile, resource, row});
  }
  if (content.feature.valid() && comesAndGoes(tables[content.feature])) changes.push_back({tile, feature});
  for (int row = 0; row < std::ssize(tables.features) && !content.feature.valid(); ++row) {
    if (comesAndGoes(tables.features[row]) && tables.features[row].habitat.suits(content))
      changes.push_back({tile, feature, row});
  }
  if (!tables.isWater(content) && !isPeak(content.relief))
    changes.push_back(
        {tile, relief, static_cast<int>(content.relief == Relief::flat ? Relief::hills : Relief::flat)});
}

std::optional<Change> planting(const Tables& tables, const Tile& content, TileId tile, ResourceId resource) {
  using enum Change::Groundwork;
  if (content.resource.valid() || content.blocked ||
      !tables[resource].habitat.terrains.allows(content.terrain.index()))
    return std::nullopt;
  for (const Change::Groundwork groundwork : {none, raiseHills, clearFeature}) {
    if (groundwork == raiseHills && (content.relief != Relief::flat || tables.isWater(content))) continue;
    if (groundwork == clearFeature && !(content.feature.valid() && comesAndGoes(tables[content.feature])))
      continue;
    const Change change{tile, Change::Part::resource, resource.index(), groundwork};
    if (tables.canHold(change.appliedTo(content), resource)) return change;
  }
  return std::nullopt;
}

WorldEditor::WorldEditor(const StartContext& context, PerTile<Tile>& tiles, std::span<const TileId> starts,
                         const Holdings& holdings, std::span<const Site> sites, Stream stream)
    : context_(context),
      tiles_(tiles),
      starts_(starts),
      holdings_(holdings),
      stream_(stream),
      nearRadius_(std::max({context.settings.reach.radius(), context.settings.rules.yieldSteps, kNearSteps})),
      payer_(tiles.size(), -1),
      frozen_(tiles.size()),
      budgets_(starts.size(), context.settings.editsPerStart),
      stocks_((context.tables.resources.size() + 1) * kStockRegions.size()) {
  const Grid& grid = context.grid();
  for (const Tile& tile : tiles) ++stocks_[stockIndex(tile.resource, tile.region)];
  for (int seat = 0; seat < std::ssize(starts); ++seat) {
    if (context.frame.symmetry.leads(starts[seat])) leadingSeats_.push_back(seat);
    for (const TileId tile : grid.within(starts[seat], nearRadius_)) {
      if (!isNear(tile) || grid.distance(starts[seat], tile) < grid.distance(starts[payer_[tile]], tile))
        payer_[tile] = static_cast<std::int16_t>(seat);
    }
  }
  for (const Site& site : sites) frozen_[grid.at(site.at)] = 1;
}

std::size_t WorldEditor::stockIndex(ResourceId resource, Region region) {
  return (resource.index() + 1) * kStockRegions.size() + static_cast<int>(region) + 1;
}

bool WorldEditor::isKey(ResourceId resource) const { return isKeyResource(context_.settings, resource); }

double WorldEditor::reluctanceOf(const Change& change) const {
  constexpr std::array kByPart{0.0, 0.3, 0.5};
  constexpr double kChance = 0.3;
  const ResourceId lost = change.part == Change::Part::resource ? tiles_[change.tile].resource : ResourceId();
  const double loss = !lost.valid()                                                 ? 0
                      : context_.tables[lost].resourceClass == ResourceClass::bonus ? 0.1
                                                                                    : 0.7;
  return kByPart[static_cast<int>(change.part)] + loss + (editsIn(change) - 1) +
         kChance * stream_.at(change.tile.index(), change.row).at(static_cast<int>(change.part)).unit();
}

bool WorldEditor::allows(const Change& change, bool urgent) const {
  const Symmetry& symmetry = context_.frame.symmetry;
  const TileId tile = change.tile;
  if (context_.settings.editsPerStart == 0 || frozen_[tile] || !symmetry.inside(tile)) return false;
  const Orbit<TileId> orbit = symmetry.orbit(tile);
  for (const TileId image : orbit) {
    const auto samePayer = [&](TileId other) { return payer_[other] == payer_[image]; };
    if (isNear(image) &&
        budgets_[payer_[image]] < editsIn(change) * std::count_if(orbit.begin(), orbit.end(), samePayer))
      return false;
  }
  const Tile after = resultOf(change);
  if (!suitsTables(tiles_[tile], after) || !keepsStock(tile, after) || !keepsSpacing(tile, after))
    return false;
  for (int seat = 0; seat < std::ssize(starts_) && isNear(tile) && !urgent; ++seat) {
    if (!keepsStartSound(seat, tile, after)) return false;
  }
  return true;
}

bool WorldEditor::suitsTables(const Tile& before, const Tile& after) const {
  const Tables& tables = context_.tables;
  if (before.blocked || tables.isWonder(before)) return false;
  if (after.resource.valid() && !tables.canHold(after, after.resource)) return false;
  if (after.feature.valid() && !tables[after.feature].habitat.suits(after)) return false;
  if (tables.isPassable(before) != tables.isPassable(after)) return false;
  // No resource is put where nobody can work it.
  if (after.resource.valid() && after.feature.valid() && !tables[after.feature].passable) return false;
  const auto wouldCover = [&](const FeatureType& feature) {
    return feature.cover == 1 && !feature.wonder && feature.habitat.suits(after) &&
           !feature.habitat.suits(before);
  };
  return before.relief == after.relief ||
         std::none_of(tables.features.begin(), tables.features.end(), wouldCover);
}

bool WorldEditor::keepsSpacing(TileId tile, const Tile& after) const {
  const Tables& tables = context_.tables;
  const Tile& before = tiles_[tile];
  const bool newResource = after.resource.valid() && after.resource != before.resource;
  const bool newLoneFeature =
      after.feature.valid() && after.feature != before.feature && tables[after.feature].patchTiles == 0;
  if (!newResource && !newLoneFeature) return true;
  if (newResource && std::find(starts_.begin(), starts_.end(), tile) != starts_.end()) return false;
  const Symmetry& symmetry = context_.frame.symmetry;
  const int radius = newResource ? std::max(tables[after.resource].spacing - 1, 0) : 1;
  for (const TileId other : context_.grid().within(tile, radius)) {
    if (other == tile) continue;
    const bool same =
        newResource ? tiles_[other].resource == after.resource : tiles_[other].feature == after.feature;
    if (same || symmetry.leader(other) == symmetry.leader(tile)) return false;
  }
  return true;
}

/// A region keeps its minimum, and the map its last of a luxury.
bool WorldEditor::keepsStock(TileId tile, const Tile& after) const {
  const Tile& before = tiles_[tile];
  if (!before.resource.valid() || before.resource == after.resource) return true;
  const ResourceType& type = context_.tables[before.resource];
  const int lost = context_.frame.symmetry.orbit(tile).size();
  int onMap = 0;
  for (const Region region : kStockRegions) onMap += stocks_[stockIndex(before.resource, region)];
  const int minimum = before.region == Region::none ? 0 : type.minimumPerRegion;
  return stocks_[stockIndex(before.resource, before.region)] - lost >= minimum &&
         (type.resourceClass != ResourceClass::luxury || onMap > lost);
}

/// The start falls below no floor, nor further below it, and does not lose what it wished for.
bool WorldEditor::keepsStartSound(int seat, TileId tile, const Tile& after) const {
  const Tables& tables = context_.tables;
  const FairnessSettings& settings = context_.settings;
  const Tile& before = tiles_[tile];
  const TileId start = starts_[seat];
  int nearest = kUnreached;
  int counted = 0;
  for (const TileId image : context_.frame.symmetry.orbit(tile)) {
    const int steps = context_.grid().distance(start, image);
    nearest = std::min(nearest, steps);
    counted += steps <= settings.rules.yieldSteps ? 1 : 0;
  }
  if (counted == 0) return true;
  const Bias bias = settings.biasOf(seat);
  const bool wished =
      (before.feature != after.feature && bias == Bias{Bias::Kind::feature, before.feature.index()}) ||
      (before.relief != after.relief && bias == Bias{Bias::Kind::relief, static_cast<int>(before.relief)});
  if ((wished && nearest <= 1) || (nearest == 0 && settings.rules.bars(tables, after))) return false;
  for (int yield = 0; yield < tables.yieldCount(); ++yield) {
    const int left = tables.yieldOf(after, yield);
    const int loss = tables.yieldOf(before, yield) - left;
    if (loss <= 0) continue;
    if (yieldNear(context_, tiles_, start, yield) - counted * loss < settings.rules.floors[yield])
      return false;
    const double needed = settings.goalOf(Subject::yieldBeside, yield).value_or(0);
    const auto stays = [&](TileId next) {
      return context_.frame.symmetry.leader(next) != context_.frame.symmetry.leader(tile) &&
             tables.yieldOf(tiles_[next], yield) >= needed;
    };
    const std::span<const TileId> around = context_.grid().neighbours(start);
    if (nearest == 1 && left < needed && std::none_of(around.begin(), around.end(), stays)) return false;
  }
  return true;
}

bool WorldEditor::make(const Change& change, const Purpose& purpose) {
  if (!allows(change, purpose.urgent)) return false;
  for (const TileId tile : context_.frame.symmetry.orbit(change.tile)) {
    const Tile after = change.appliedTo(tiles_[tile]);
    const std::span<const int> holders = holdings_.holders(tile);
    const int seat = isNear(tile) ? payer_[tile] : holders.empty() ? -1 : holders.front();
    edits_.push_back({tile, seat, tiles_[tile], after, purpose.reason, editsIn(change), isNear(tile)});
    if (isNear(tile)) budgets_[seat] -= editsIn(change);
    --stocks_[stockIndex(tiles_[tile].resource, after.region)];
    ++stocks_[stockIndex(after.resource, after.region)];
    tiles_[tile] = after;
    frozen_[tile] = 1;
  }
  return true;
}

void WorldEditor::takeBackLast() {
  for (int left = context_.frame.symmetry.orbit(edits_.back().tile).size(); left > 0;
       --left, edits_.pop_back()) {
    const Edit& edit = edits_.back();
    if (edit.near) budgets_[edit.seat] += edit.cost;
    --stocks_[stockIndex(edit.after.resource, edit.after.region)];
    ++stocks_[stockIndex(edit.before.resource, edit.before.region)];
    tiles_[edit.tile] = edit.before;
    frozen_[edit.tile] = 0;
  }
}

}  // namespace mapgen::world
