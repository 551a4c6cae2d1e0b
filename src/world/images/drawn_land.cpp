#include "world/images/drawn_land.hpp"

#include <algorithm>

#include "core/ranges.hpp"
#include "geometry/routes.hpp"
#include "world/images/loosen.hpp"
#include "world/layout/layout.hpp"

namespace mapgen::world {

DrawnLand::DrawnLand(const std::optional<UserPicture>& picture, const Frame& frame,
                     const WorldSettings& settings, Stream stream)
    : frame_(frame), settings_(settings), stream_(stream) {
  if (!picture) return;
  // Edges typically move by a third of this, in tiles of a standard map. A loose sketch is bent later
  // instead.
  const double wobble = settings.landmasses.picture.isTraced() ? 2.5 : 0;
  drawing_ = picture->sketch.pixels.empty()
                 ? picture->drawing
                 : traceSketch(frame, picture->sketch, wobble, stream.named("edges"));
  if (drawing_.hasHeights()) findMountains(settings.islands.mountains.share, drawing_);
  if (const PictureSettings& given = settings.landmasses.picture; !given.isTraced()) {
    makeSymmetric(frame, drawing_);
    loosenSketch(frame, given.looseness, stream.named("looseness"), drawing_);
  }
  lightVolcanoes();
  frame.symmetry.copyFromLeaders(drawing_.strokes);
}

void DrawnLand::lightVolcanoes() {
  PerTile<Stroke>& strokes = drawing_.strokes;
  const auto isVolcano = [](const Stroke& stroke) { return stroke.relief == Relief::volcano; };
  if (std::any_of(strokes.begin(), strokes.end(), isVolcano)) return;
  const double chance = settings_.islands.volcanoes.share / std::max(1.0, frame_.scale);
  const Stream luck = stream_.named("volcanoes");
  for (const TileId tile : frame_.grid.tiles()) {
    if (strokes[tile].relief == Relief::mountain && luck.at(tile.index()).unit() < chance &&
        countAround(frame_.grid, tile, [&](TileId next) { return isVolcano(strokes[next]); }) == 0)
      strokes[tile].relief = Relief::volcano;
  }
}

Land DrawnLand::growFreely(const World& world) const {
  const LandmassSettings& land = settings_.landmasses;
  const Landmasses grown =
      growLandmasses(frame_, world.points, world.plates, {{}, settings_.tiles.tables.regions, {}}, land,
                     std::nullopt, stream_);
  return shapeLand(frame_, world.points, world.plates, grown, {}, land.islandArea(frame_), settings_.islands,
                   stream_.named("islands"))
      .land;
}

/// The preset's islands grow in the painted sea of a loose sketch.
void DrawnLand::addIslands(const World& world, PerTile<Flag>& land) const {
  const Mesh& mesh = world.points.fine;
  const Grid touching = frame_.grid.with(Diagonals::yes);
  const MaskedLand painted = groupLand(frame_, land);
  const auto sea = static_cast<double>(std::ranges::count(drawing_.strokes, Footing::sea, &Stroke::footing));
  const double area = settings_.landmasses.islandArea(frame_) * settings_.landmasses.picture.looseness * sea /
                      (frame_.grid.tileCount() * (1 - settings_.landmasses.landShare));
  const Layout none;
  const PerCell<std::int16_t> unreserved;
  Land grown = landOnMesh(frame_.grid, mesh, painted);
  growIslands({frame_, mesh, world.plates, none, unreserved}, settings_.islands, area,
              stream_.named("offshore"), grown);
  CellId cell(0);
  for (const TileId tile : touching.tiles()) {
    cell = mesh.cellAt(touching.centre(tile), cell);
    const ContinentId island = grown.ofCell[cell];
    if (drawing_.strokes[tile].footing != Footing::sea || island.index() < painted.continents.size())
      continue;
    // An island may not touch painted land, nor bridge the ocean between the regions.
    const auto isInTheWay = [&](TileId near) {
      const ContinentId other = painted.ofTile[near];
      return other.valid() && painted.continents[other].waters != grown.continents[island].waters;
    };
    const auto isShore = [&](TileId next) {
      return painted.ofTile[next].valid() || !frame_.symmetry.inside(next);
    };
    if (std::ranges::none_of(touching.within(tile, 1), isShore) &&
        std::ranges::none_of(touching.within(tile, kRegionGap - 1), isInTheWay))
      land[tile] = 1;
  }
  frame_.symmetry.copyFromLeaders(land);
}

const std::optional<MaskedLand>& DrawnLand::coast(const World& world) {
  if (coast_ || drawing_.strokes.empty()) return coast_;
  const Grid& grid = frame_.grid;
  std::optional<Land> grown;
  PerTile<Flag> land(grid.tileCount());
  CellId cell(0);
  for (const TileId tile : grid.tiles()) {
    land[tile] = drawing_.strokes[tile].footing == Footing::land ? 1 : 0;
    if (drawing_.strokes[tile].footing != Footing::open) continue;
    if (!grown) grown = growFreely(world);
    cell = world.points.fine.cellAt(grid.centre(tile), cell);
    land[tile] = grown->ofCell[cell].valid() ? 1 : 0;
  }
  frame_.symmetry.copyFromLeaders(land);
  if (!settings_.landmasses.picture.isTraced()) addIslands(world, land);
  coast_ = groupLand(frame_, land);
  coast_->relief.raw() = transformed(drawing_.strokes, &Stroke::relief);
  return coast_;
}

Islands DrawnLand::shape(const World& world, Stream stream) {
  constexpr Upland kUnderPeaks{0, 900};
  const Mesh& mesh = world.points.fine;
  const std::optional<MaskedLand>& land = coast(world);
  const Landmasses drawn = land ? Landmasses{landOnMesh(frame_.grid, mesh, *land)} : world.landmasses;
  Islands islands =
      shapeLand(frame_, world.points, world.plates, drawn, {}, std::nullopt, settings_.islands, stream);
  for (const CellId cell : mesh.cells()) {
    const TileId tile = frame_.grid.tileAt(mesh.site(cell));
    const std::optional<Relief> relief = tile.valid() ? drawing_.strokes[tile].relief : std::nullopt;
    if (!relief) continue;
    islands.relief[cell] = isPeak(*relief) ? *relief : Relief::flat;
    islands.upland[cell] = isPeak(*relief) ? kUnderPeaks : Upland{};
  }
  return islands;
}

}  // namespace mapgen::world
