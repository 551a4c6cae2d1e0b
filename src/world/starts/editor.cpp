#include "world/starts/editor.hpp"

#include <algorithm>

namespace mapgen::world {
namespace {

constexpr int kEditParts = 3;
constexpr int kStockRegions = 3;

Tile withChange(Tile tile, int change) {
  const int row = change / kEditParts - 1;
  switch (change % kEditParts) {
    case 0:
      tile.resource = ResourceId(row);
      break;
    case 1:
      tile.feature = FeatureId(row);
      break;
    default:
      tile.relief = static_cast<Relief>(row);
  }
  return tile;
}

}  // namespace

WorldEditor::WorldEditor(const StartContext& context, PerTile<Tile>& tiles, std::span<const TileId> starts,
                         Stream stream)
    : context_(context),
      tiles_(tiles),
      starts_(starts),
      stream_(stream),
      stocks_((context.tables.resources.size() + 1) * kStockRegions) {
  for (const Tile& tile : tiles) ++stocks_[stockIndex(tile)];
}

std::size_t WorldEditor::stockIndex(const Tile& tile) {
  return (tile.resource.index() + 1) * kStockRegions + static_cast<int>(tile.region) + 1;
}

bool WorldEditor::isKey(ResourceId resource) const {
  const std::vector<ResourceId>& keys = context_.settings.rules.keyResources;
  return std::find(keys.begin(), keys.end(), resource) != keys.end();
}

Tile WorldEditor::resultOf(const EditOption& option) const {
  return withChange(tiles_[option.tile], option.change);
}

EditOption WorldEditor::optionFor(TileId tile, Part part, int row, double reluctance) const {
  const int change = (row + 1) * kEditParts + static_cast<int>(part);
  const Tables& tables = context_.tables;
  const double gain = tables.weightOf(withChange(tiles_[tile], change)) - tables.weightOf(tiles_[tile]);
  // The chance keeps edits from favouring one side of a start, or the first row of a table.
  return {tile, change, gain, reluctance + 0.3 * stream_.at(tile.index(), change).unit()};
}

EditOption WorldEditor::resourceOption(TileId tile, ResourceId resource) const {
  return optionFor(tile, Part::resource, resource.index(), 0);
}

void WorldEditor::listOptions(TileId tile, std::vector<EditOption>& options) const {
  const Tables& tables = context_.tables;
  const Tile& here = tiles_[tile];
  if (!here.resource.valid()) {
    for (int row = 0; row < static_cast<int>(tables.resources.size()); ++row) {
      const ResourceType& type = tables.resources[row];
      if (type.resourceClass == ResourceClass::bonus && type.frequency > 0 && !isKey(ResourceId(row)) &&
          type.habitat.suits(here))
        options.push_back(optionFor(tile, Part::resource, row, 0));
    }
  } else if (!isKey(here.resource)) {
    const bool common = tables[here.resource].resourceClass == ResourceClass::bonus;
    options.push_back(optionFor(tile, Part::resource, -1, common ? 0.1 : 0.7));
  }
  if (here.feature.valid()) {
    options.push_back(optionFor(tile, Part::feature, -1, 0.3));
  } else {
    for (int row = 0; row < static_cast<int>(tables.features.size()); ++row) {
      const FeatureType& type = tables.features[row];
      if (!type.wonder && type.cover > 0 && type.habitat.suits(here))
        options.push_back(optionFor(tile, Part::feature, row, 0.3));
    }
  }
  if (!tables.isWater(here) && !isPeak(here.relief)) {
    const Relief other = here.relief == Relief::flat ? Relief::hills : Relief::flat;
    options.push_back(optionFor(tile, Part::relief, static_cast<int>(other), 0.5));
  }
}

bool WorldEditor::allows(const EditOption& option) const {
  const Symmetry& symmetry = context_.frame.symmetry;
  if (!symmetry.inside(option.tile)) return false;
  const Tile after = resultOf(option);
  return suitsTables(tiles_[option.tile], after) && keepsRegionalMinimum(option.tile, after) &&
         keepsSpacing(option.tile, after) && (urgent_ || keepsStartsSound(option.tile, after));
}

bool WorldEditor::suitsTables(const Tile& before, const Tile& after) const {
  const Tables& tables = context_.tables;
  if (before.blocked || (before.feature.valid() && tables[before.feature].wonder)) return false;
  if (after.resource.valid() && !tables[after.resource].habitat.suits(after)) return false;
  if (after.feature.valid() && !tables[after.feature].habitat.suits(after)) return false;
  if (tables.isPassable(before) != tables.isPassable(after)) return false;
  // Nor may ice or the like close a sea lane, or a resource be put where nobody can work it.
  const auto bars = [&](FeatureId feature) { return feature.valid() && !tables[feature].passable; };
  return !bars(before.feature) && !bars(after.feature);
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
  for (const TileId other : context_.frame.grid.within(tile, radius)) {
    if (other == tile) continue;
    const bool same =
        newResource ? tiles_[other].resource == after.resource : tiles_[other].feature == after.feature;
    if (same || symmetry.leader(other) == symmetry.leader(tile)) return false;
  }
  return true;
}

bool WorldEditor::keepsRegionalMinimum(TileId tile, const Tile& after) const {
  const Tile& before = tiles_[tile];
  if (!before.resource.valid() || before.resource == after.resource) return true;
  return stocks_[stockIndex(before)] - context_.frame.symmetry.orbit(tile).size() >=
         context_.tables[before.resource].minimumPerRegion;
}

/// No start falls below a floor, or further below it, and none loses what it wished for.
bool WorldEditor::keepsStartsSound(TileId tile, const Tile& after) const {
  const Grid& grid = context_.frame.grid;
  const StartRules& rules = context_.settings.rules;
  const Tile& before = tiles_[tile];
  const int foodLoss = yieldsOf(context_.tables, before).food - yieldsOf(context_.tables, after).food;
  const int productionLoss =
      yieldsOf(context_.tables, before).production - yieldsOf(context_.tables, after).production;
  for (int seat = 0; seat < static_cast<int>(starts_.size()); ++seat) {
    const Bias bias = context_.settings.biasOf(seat);
    const bool wished =
        (before.feature != after.feature && bias == Bias{Bias::Kind::feature, before.feature.index()}) ||
        (before.relief != after.relief && bias == Bias{Bias::Kind::relief, static_cast<int>(before.relief)});
    int near = 0;
    for (const TileId image : context_.frame.symmetry.orbit(tile)) {
      const int steps = grid.distance(starts_[seat], image);
      if (wished && steps <= 1) return false;
      if (steps <= rules.yieldSteps) ++near;
    }
    if (near == 0 || (foodLoss <= 0 && productionLoss <= 0)) continue;
    const Yields yields = yieldsNear(context_, tiles_, starts_[seat]);
    if (foodLoss > 0 && yields.food - near * foodLoss < rules.minFood) return false;
    if (productionLoss > 0 && yields.production - near * productionLoss < rules.minProduction) return false;
  }
  return true;
}

void WorldEditor::setReason(std::string reason, bool urgent) {
  reason_ = std::move(reason);
  urgent_ = urgent;
}

void WorldEditor::apply(const EditOption& option, int start) {
  const Grid& grid = context_.frame.grid;
  const Symmetry& symmetry = context_.frame.symmetry;
  // Each image of the edit is booked to the matching image of the start.
  TileId nearest = option.tile;
  for (const TileId image : symmetry.orbit(option.tile)) {
    if (grid.distance(starts_[start], image) < grid.distance(starts_[start], nearest)) nearest = image;
  }
  for (int copy = 0; copy < symmetry.order(); ++copy) {
    const TileId tile = symmetry.image(nearest, copy);
    const Tile after = withChange(tiles_[tile], option.change);
    if (after == tiles_[tile]) continue;
    const auto seat = std::find(starts_.begin(), starts_.end(), symmetry.image(starts_[start], copy));
    edits_.push_back({tile, static_cast<int>(seat - starts_.begin()), tiles_[tile], after, reason_});
    --stocks_[stockIndex(tiles_[tile])];
    ++stocks_[stockIndex(after)];
    tiles_[tile] = after;
  }
}

}  // namespace mapgen::world
