#include "endless/diagnosis.hpp"

#include <algorithm>
#include <span>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "endless/solver/block_solver.hpp"
#include "endless/solver/wave.hpp"

namespace mapgen::endless {
namespace {

constexpr int kTrialSide = 11;
constexpr int kTrialRetries = 4;
/// Up to this many tiles, a map with violations comes within seconds.
constexpr int kQuickTileCount = 192;

/// Whether propagation from the tile alone already meets a contradiction.
bool cannotBeSurrounded(const Adjacency& adjacency, TileIndex tile) {
  Wave wave(adjacency, kTrialSide, kTrialSide);
  for (int cell = 0; cell < kTrialSide * kTrialSide; ++cell) wave.setLevel(cell, adjacency.hardLevel());
  wave.assign(kTrialSide * kTrialSide / 2, tile);
  return wave.propagate() >= 0;
}

std::string lackingNeighbour(const Adjacency& adjacency, TileIndex tile) {
  for (int side = 0; side < kSides; ++side) {
    if (sizeOf(adjacency.beside(adjacency.hardLevel(), tile, side)) == 0)
      return formatted("no tile fits to its {}", kSideNames[side]);
  }
  for (int side = 0; side < kSides; ++side) {
    if (overlap(adjacency.beside(adjacency.hardLevel(), tile, side), adjacency.placeable())) continue;
    return formatted("the tiles that fit to its {} can never be placed themselves", kSideNames[side]);
  }
  return {};
}

/// A replacement needs a placeable tile for every cell of its pattern.
bool isPlacedByRefining(const Tileset& tileset, const Adjacency& adjacency, TileIndex tile) {
  const auto canMatch = [&](const TileFlags& cell) {
    return anyTile(adjacency.placeable(), [&](TileIndex other) { return cell[other] != 0; });
  };
  for (const RefineRule& rule : tileset.refineRules) {
    for (const Pattern& pattern : rule.patterns) {
      if (rule.chance > 0 && pattern.replacement == tile && std::ranges::all_of(pattern.cells, canMatch))
        return true;
    }
  }
  return false;
}

}  // namespace

std::vector<UnplaceableTile> findUnplaceable(const Tileset& tileset, const Adjacency& adjacency,
                                             const Background& background, int blockSide, int most) {
  const std::vector<Word> reach = tilesWithinReach(background, adjacency, blockSide);
  const auto reasonFor = [&](TileIndex tile) -> std::string {
    if (std::string lack = lackingNeighbour(adjacency, tile); !lack.empty()) return lack;
    if (isPlacedByRefining(tileset, adjacency, tile)) return {};
    if (tileset.tiles[tile].weight == 0) return "its weight is 0, and no refine rule can place it";
    if (cannotBeSurrounded(adjacency, tile)) return "the neighbours that it needs do not fit each other";
    if (!includes(reach, tile))
      return "no chain of neighbours within a block leads from it to the background";
    return {};
  };
  std::vector<UnplaceableTile> found;
  for (int index = 0; index < tileset.count() && std::ssize(found) < most; ++index) {
    const auto tile = static_cast<TileIndex>(index);
    if (std::string reason = reasonFor(tile); !reason.empty()) found.push_back({tile, std::move(reason)});
  }
  return found;
}

void refuseIfUnsolvable(const Tileset& tileset, const Adjacency& adjacency, const Background& background) {
  if (background.valid() || tileset.count() <= kQuickTileCount) return;
  const Steering unsteered(tileset, adjacency.words(), false);
  BlockSolver trial({adjacency, unsteered, kTrialRetries}, TilePatch({0, 0, kTrialSide, kTrialSide}, kNoTile),
                    {}, Stream());
  trial.solve();
  if (!trial.failed()) return;
  std::string message = formatted("{}: {}. A trial of {}x{} tiles failed, so no map is made", tileset.source,
                                  kNoBackground, kTrialSide - 2, kTrialSide - 2);
  for (const auto& [tile, reason] : findUnplaceable(tileset, adjacency, background, kTrialSide, 1)) {
    message +=
        formatted(". Tile {} can never be placed: {}; `mapgen check` on the tileset lists all such tiles",
                  inQuotes(tileset.tiles[tile].legend.id), reason);
  }
  throw RuleError(message);
}

void warnOfAbsentColours(Tileset& tileset, const Adjacency& adjacency, const Background& background,
                         int blockSide) {
  if (tileset.colours.empty()) return;
  const std::vector<Word> reach = tilesWithinReach(background, adjacency, blockSide);
  std::vector<std::string> present;
  std::vector<std::string> apart;
  std::vector<std::string> unplaceable;
  for (const std::string& colour : tileset.colours) {
    const auto isOn = [&](ConstMask tiles) {
      return anyTile(tiles, [&](TileIndex tile) { return contains(tileset.tiles[tile].groups, colour); });
    };
    (isOn(reach) ? present : isOn(adjacency.placeable()) ? apart : unplaceable).push_back(colour);
  }
  if (!apart.empty()) {
    tileset.warnings.push_back(
        formatted("these colours never appear, since no tiles lead from {} to them: {}; add such tiles, or "
                  "make a map of them with --colours {}",
                  present.empty() ? "the background" : joined(present, " or "), joined(apart),
                  inQuotes(joined(apart, ","))));
  }
  if (!unplaceable.empty()) {
    tileset.warnings.push_back(
        formatted("these colours never appear, since no tile with them has both a probability and neighbours "
                  "that fit: {}",
                  joined(unplaceable)));
  }
}

void warnOfAbsentTiles(Tileset& tileset, const Adjacency& adjacency, const Background& background,
                       int blockSide) {
  if (tileset.sampleArea == 0) return;
  const std::vector<Word> reach = tilesWithinReach(background, adjacency, blockSide);
  std::vector<std::string> absent;
  for (int index = 0; index < tileset.count(); ++index) {
    const Tile& tile = tileset.tiles[index];
    const bool painted = tileset.terrains.empty() || tile.painted > 0;
    if (painted && tile.weight > 0 && !includes(reach, index)) absent.push_back(tile.legend.id);
  }
  if (absent.empty()) return;
  tileset.warnings.push_back(
      formatted("these tiles of the sample never appear, since it shows no closed shape with them: {}; paint "
                "each shape whole, with plain ground all round it",
                firstFewOf(absent)));
}

std::string firstFewOf(const std::vector<std::string>& names, std::size_t most, std::string_view separator) {
  if (names.size() <= most) return joined(names, separator);
  return formatted("{}{}and {} more", joined(std::span(names).first(most), separator), separator,
                   names.size() - most);
}

}  // namespace mapgen::endless
