#include "world/6_tiles/laid_out.hpp"

#include <algorithm>
#include <cmath>
#include <queue>

#include "core/math.hpp"
#include "core/ranges.hpp"
#include "geometry/field.hpp"
#include "geometry/routes.hpp"
#include "growth/spine.hpp"
#include "world/content/koppen.hpp"

namespace mapgen::world {
namespace {

/// The tile under each point of a line, each once in a row.
std::vector<TileId> tilesUnder(const Grid& grid, const Line& line) {
  std::vector<TileId> tiles;
  for (const Vec2 at : line.resampled(0.3).points) {
    const TileId tile = grid.tileAt(at);
    if (tile.valid() && (tiles.empty() || tiles.back() != tile)) tiles.push_back(tile);
  }
  return tiles;
}

bool climateSuits(const Tables& tables, TerrainId terrain, FeatureId feature, Tile tile,
                  const climate::Year& year) {
  tile.temperatureTenths = roundToInt(10 * year.meanCelsius());
  tile.rainfallMm = roundToInt(std::min(year.rain(), 100000.0));
  tile.climate = koppenIndex(climate::classify(year));
  if (feature.valid() && !tables[feature].habitat.suitsClimate(tile)) return false;
  for (const BiomeRow& row : tables.biomes) {
    if (!row.habitat.suitsClimate(tile)) continue;
    if (terrain.valid() ? row.terrain == terrain
                        : tables[feature].habitat.terrains.allows(row.terrain.index()))
      return true;
    if (row.cover == 1 && !row.habitat.limitsPlace()) break;
  }
  return false;
}

FeatureId featureNamed(const Tables& tables, const std::string& name) {
  return FeatureId(indexIn(tables.features, name, &FeatureType::id));
}

}  // namespace

TerrainId terrainNamed(const Tables& tables, const std::string& name) {
  if (name.empty()) return {};
  const int row = indexIn(tables.terrains, name, &TerrainType::id);
  return TerrainId(row >= 0 ? row : indexIn(tables.terrains, name, &TerrainType::like));
}

LaidTiles::LaidTiles(const Frame& frame, const PerTile<Hex>& hexes, const Tables& tables,
                     const Layout& layout, const PerCell<std::int16_t>& reserved, Stream stream)
    : frame_(frame), grid_(frame.grid), hexes_(hexes), tables_(tables), layout_(layout) {
  if (tables.layoutPlaces.empty()) return;
  findAreas(reserved);
  for (std::size_t index = 0; index < layout.others.size(); ++index) {
    const Piece& piece = layout.others[index];
    if (piece.row.kind == RowKind::range) marked_.push_back({&piece, findRange(piece)});
    if (piece.row.kind == RowKind::river)
      marked_.push_back({&piece, traceRiver(piece, stream.named(piece.row.id))});
    if (piece.row.kind != RowKind::terrain) continue;
    marked_.push_back({&piece, growPatch(piece, stream.named(piece.row.id))});
    surround(static_cast<int>(index), marked_.back().tiles);
  }
  for (const auto& [piece, tiles] : marked_) {
    if (!piece->row.abundance) continue;
    if (abundance_.empty()) abundance_ = PerTile<float>(grid_.tileCount(), 1);
    for (const TileId tile : tiles) {
      for (const TileId image : frame.symmetry.orbit(tile))
        abundance_[image] = static_cast<float>(piece->row.abundance->low);
    }
  }
}

/// A land has the water along its shore too, unless that is a sea of the layout.
void LaidTiles::findAreas(const PerCell<std::int16_t>& reserved) {
  const int lands = layout_.lands.size();
  for (const Piece& land : layout_.lands) marked_.push_back({&land, {}});
  std::vector<Marked> seas(layout_.others.size());
  for (const TileId tile : grid_.tiles()) {
    if (!frame_.symmetry.leads(tile)) continue;
    const int sea = reserved.empty() || isLand(tile) ? -1 : reserved[hexes_[tile].cell];
    if (sea >= 0 && sea < static_cast<int>(seas.size())) {
      seas[sea].piece = &layout_.others[sea];
      seas[sea].tiles.push_back(tile);
      continue;
    }
    ContinentId land = hexes_[tile].continent;
    for (const TileId next : grid_.neighbours(tile)) {
      if (!land.valid() && hexes_[next].continent.index() < lands) land = hexes_[next].continent;
    }
    if (land.valid() && land.index() < lands) marked_[land.index()].tiles.push_back(tile);
  }
  for (Marked& sea : seas) {
    if (!sea.tiles.empty()) marked_.push_back(std::move(sea));
  }
}

std::vector<TileId> LaidTiles::growPatch(const Piece& piece, Stream stream) const {
  constexpr growth::SpineShape kShape{2.2, 0.3, 1.5, 0.7, 0.3};
  const Noise noise = noiseOver(frame_.space, stream, std::max(5.0, 2 * piece.halfWidth), 2, 0.65);
  const growth::Spine spine(kShape, piece.axis, piece.area / piece.images, stream.named("spine"));
  const double spineShare = piece.line.points.size() == 1 ? piece.looseness : 0;
  std::priority_queue<Scored<TileId>> frontier;
  PerTile<Flag> seen(grid_.tileCount());
  const auto offer = [&](TileId tile) {
    if (seen[tile] != 0) return;
    for (const TileId image : frame_.symmetry.orbit(tile)) seen[image] = 1;
    const Vec2 at = grid_.centre(tile);
    const Vec2 arm = frame_.space.offset(frame_.space.wrapped(piece.line.points.front()), at);
    const double remoteness = mix(piece.remoteness(frame_.space, at), spine.remoteness(arm), spineShare);
    // It spreads over water last, and so ends at the shore.
    const double score = 1.5 * piece.looseness * noise.at(at.x, at.y) - remoteness - (isLand(tile) ? 0 : 1);
    frontier.push({static_cast<float>(score), tile});
  };
  for (const TileId tile : tilesUnder(grid_, piece.line)) offer(tile);
  std::vector<TileId> tiles;
  for (double left = piece.area / grid_.tileArea(); left > 0.5 && !frontier.empty();) {
    const TileId tile = frontier.top().id;
    frontier.pop();
    for (const TileId next : grid_.sides(tile)) offer(next);
    if (!isLand(tile)) continue;
    tiles.push_back(tile);
    left -= frame_.symmetry.orbit(tile).size();
  }
  return tiles;
}

/// From the first land on its line, along that line, and then to the nearest water.
std::vector<TileId> LaidTiles::traceRiver(const Piece& piece, Stream stream) const {
  std::vector<TileId> line = tilesUnder(grid_, piece.line);
  const auto isOpen = [&](TileId tile) {
    return isLand(tile) && !isPeak(hexes_[tile].relief) && !frame_.symmetry.fixed(tile);
  };
  line.erase(line.begin(), std::ranges::find_if(line, isOpen));
  if (line.empty()) return {};
  const Grid sides = grid_.withoutDiagonals();
  const Noise noise = noiseOver(frame_.space, stream, 4 * std::sqrt(frame_.scale), 2);
  const auto isWater = [&](TileId tile) { return !isLand(tile); };
  const auto bedCost = [&](TileId tile) {
    if (isLand(tile) && frame_.symmetry.fixed(tile)) return kUnreached;
    const Vec2 at = grid_.centre(tile);
    const double aside = std::min(piece.line.distanceTo(frame_.space, at), 6 * frame_.scale);
    return roundToInt(10 + 25 * clamp01(0.5 + noise.at(at.x, at.y)) + 5 * square(aside / frame_.scale)) +
           (isPeak(hexes_[tile].relief) ? 120 : 0) + 30 * countAround(grid_, tile, isWater);
  };
  Router<Grid, TileId> router(sides, grid_.tileCount());
  // It makes for the last place on its line that it can reach by land, by way of the line's bends.
  const auto masses =
      findComponents(sides, [&](TileId tile) { return isLand(tile) && !frame_.symmetry.fixed(tile); });
  while (masses.of[line.back()] != masses.of[line.front()]) line.pop_back();
  std::vector<TileId> course = router.find(
      {line.back()}, [&](TileId tile) { return isLand(tile) ? bedCost(tile) : kUnreached; },
      [&](TileId tile) { return tile == line.front(); });
  const auto costOnward = [&](TileId tile) { return contains(course, tile) ? kUnreached : bedCost(tile); };
  const std::vector<TileId> onward = router.find({line.back()}, costOnward, isWater);
  if (onward.size() > 2) course.insert(course.end(), onward.rbegin() + 1, onward.rend() - 1);
  return course;
}

std::vector<TileId> LaidTiles::findRange(const Piece& piece) const {
  const double reach =
      std::max(2.2 * std::max(1.0, frame_.scale), piece.area > 0 ? 1.6 * piece.halfWidth : 0);
  return idsWhere(grid_.tiles(), [&](TileId tile) {
    return isPeak(hexes_[tile].relief) && piece.line.distanceTo(frame_.space, grid_.centre(tile)) <= reach;
  });
}

void LaidTiles::surround(int piece, const std::vector<TileId>& tiles) {
  const int reach = roundToInt(3 * std::max(1.0, frame_.scale));
  std::vector<TileId> all;
  for (const TileId tile : tiles) append(all, frame_.symmetry.orbit(tile));
  const PerTile<int> steps = stepsFrom(grid_, all, kAnywhere, reach);
  if (nearPatch_.empty()) nearPatch_ = PerTile<Nearness>(grid_.tileCount());
  for (const TileId tile : grid_.tiles()) {
    if (steps[tile] > reach) continue;
    const auto share = static_cast<float>(steps[tile] == 0 ? 1 : 0.7 * (reach + 1 - steps[tile]) / reach);
    if (share >= nearPatch_[tile].share) nearPatch_[tile] = {piece, share};
  }
}

void LaidTiles::mark(PerTile<Tile>& tiles) const {
  for (const auto& [piece, own] : marked_) {
    const RowKind kind = piece->row.kind;
    const auto member = kind == RowKind::terrain ? &Tile::layoutPatch
                        : kind <= RowKind::sea   ? &Tile::layoutArea
                                                 : &Tile::layoutLine;
    const auto place = static_cast<std::int16_t>(tables_.findLayoutPlace(piece->row.placeName()));
    for (const TileId tile : own) {
      for (const TileId image : frame_.symmetry.orbit(tile)) {
        tiles[image].*member = place;
        if (kind == RowKind::river && isPeak(tiles[image].relief)) tiles[image].relief = Relief::hills;
      }
    }
  }
}

void LaidTiles::cutRiverValleys(PerTile<Tile>& tiles) const {
  // A flood that fills hollows rises by up to 4 metres a tile, so a steeper bed is never taken for one.
  constexpr int kFallMetres = 6;
  constexpr int kBankMetres = 45;
  constexpr int kValleySideMetres = 160;
  for (const Marked& river : marked_) {
    if (river.piece->row.kind != RowKind::river) continue;
    const std::vector<TileId>& course = river.tiles;
    const auto bedAt = [&](std::size_t step) { return kFallMetres * static_cast<int>(course.size() - step); };
    const auto setHeight = [&](TileId tile, int metres) {
      for (const TileId image : frame_.symmetry.orbit(tile)) tiles[image].elevationMetres = metres;
    };
    for (std::size_t step = course.size(); step-- > 0;) {
      for (const TileId bank : grid_.within(course[step], 1)) {
        if (!isLand(bank) || isPeak(tiles[bank].relief)) continue;
        const int least = bedAt(step) + kBankMetres;
        setHeight(bank, std::clamp(tiles[bank].elevationMetres, least, least + kValleySideMetres));
      }
    }
    for (std::size_t step = 0; step < course.size(); ++step) setHeight(course[step], bedAt(step));
  }
}

void LaidTiles::steerClimate(TileId tile, const Tile& ground, climate::Year& year) const {
  constexpr double kRainStep = 0.3;  // as a logarithm
  constexpr double kCelsiusStep = 3;
  constexpr int kMostSteps = 15;
  if (nearPatch_.empty() || nearPatch_[tile].piece < 0 || !isLand(tile)) return;
  const LayoutRow& row = layout_.others[nearPatch_[tile].piece].row;
  const TerrainId terrain = terrainNamed(tables_, row.terrain);
  const FeatureId feature = featureNamed(tables_, row.feature);
  if (!terrain.valid() && !feature.valid()) return;
  const auto changed = [&](double wetter, double warmer) {
    climate::Year result = year;
    result.scaleRain(portableExp(kRainStep * wetter));
    result.warm(kCelsiusStep * warmer);
    return result;
  };
  for (int steps = 0; steps <= kMostSteps; ++steps) {
    for (int celsius = 0; celsius <= steps; ++celsius) {
      for (const auto& [wet, warm] :
           {std::pair(-1, 1), std::pair(1, 1), std::pair(-1, -1), std::pair(1, -1)}) {
        if (!climateSuits(tables_, terrain, feature, ground,
                          changed(wet * (steps - celsius), warm * celsius)))
          continue;
        const double share = nearPatch_[tile].share;
        year = changed(share * wet * (steps - celsius), share * warm * celsius);
        return;
      }
    }
  }
}

void LaidTiles::paint(PerTile<Tile>& tiles) const {
  if (nearPatch_.empty()) return;
  Drawing drawing{PerTile<Stroke>(grid_.tileCount())};
  for (const TileId tile : grid_.tiles()) {
    if (nearPatch_[tile].share < 1) continue;
    const LayoutRow& row = layout_.others[nearPatch_[tile].piece].row;
    drawing.strokes[tile].terrain = terrainNamed(tables_, row.terrain);
    if (!isPeak(tiles[tile].relief)) drawing.strokes[tile].feature = featureNamed(tables_, row.feature);
  }
  paintTiles(tables_, drawing, tiles);
}

}  // namespace mapgen::world
