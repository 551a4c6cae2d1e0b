#include "render/world/previews.hpp"

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/random.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "geometry/paths.hpp"
#include "render/layers/tile_fill.hpp"
#include "render/overlays/markers.hpp"
#include "render/world/mesh_drawing.hpp"
#include "render/world/tiles_picture.hpp"
#include "world/2_plates/plates.hpp"
#include "world/content/layers.hpp"

namespace mapgen {
namespace {

using world::Region;
using world::Relief;

constexpr Colour kPreviewSea = rgb(0x28527f);
constexpr Colour kPreviewCoast = rgb(0x74b0d2);
constexpr Colour kPreviewLake = rgb(0xa9e0ee);
constexpr Colour kHomelands = rgb(0x8dbb6a);
constexpr Colour kDistantLands = rgb(0xe8c27a);
constexpr Colour kOtherLand = rgb(0xc9a9c4);
constexpr Colour kIslands = rgb(0xf6efc8);
constexpr Colour kEroded = rgb(0x5f9fc9);
constexpr Colour kPass = rgb(0xb39a6e);
constexpr Colour kMountains = rgb(0x5e5048);
constexpr Colour kVolcanoes = rgb(0xe8401c);
constexpr Colour kColliding = rgb(0xd42a20);
constexpr Colour kParting = rgb(0x38b6ff);
constexpr Colour kSliding = rgb(0xf5c518);
constexpr Stroke kShoreLine{rgb(0x14283a), 1.3};
constexpr Stroke kCellLine{rgb(0x000000, 34), 1};

bool isOtherRegion(Region region) { return region != Region::homelands && region != Region::distantLands; }

Colour regionColour(Region region) {
  return isOtherRegion(region) ? kOtherLand : region == Region::homelands ? kHomelands : kDistantLands;
}

LegendItem markerKey(std::string label, std::string_view letter) {
  return {std::move(label), kInk, [letter](Painter& painter, Vec2 at, double size) {
            drawMarker(painter, at, size * 0.45, letter, kInk);
          }};
}

class Previewer {
 public:
  Previewer(const world::World& world, world::Stage stage, const world::WorldSettings& settings,
            const Recipe& recipe)
      : world_(world),
        settings_(settings),
        grid_(world.frame.grid),
        coarse_(world.points.coarse),
        fine_(world.points.fine),
        title_(formatted("{}. {}", static_cast<int>(stage) + 1,
                         titleOf(world::kStageNames[static_cast<int>(stage)]))) {
    map_.recipe = recipe;
    map_.grid = grid_;
  }

  Image points() const {
    constexpr Stroke kCrack{rgb(0x16324a), 2};
    constexpr Stroke kCraze{rgb(0x3f6f92, 150), 1};
    MeshPicture picture(
        caption({lineItem(formatted("Coarse mesh, for plates: {} cells", coarse_.cellCount()), kCrack.colour),
                 lineItem(formatted("Fine mesh, for land: {} cells", fine_.cellCount()), kCraze.colour)}),
        grid_);
    const PerCell<Colour> glass = tabulate(coarse_.cells(), [](CellId cell) {
      // Each further tint would add all its blends with the lines to the file.
      constexpr int kTints = 4;
      const int tint = floorToInt(Stream(0).at(cell.index()).unit() * kTints);
      return blend(rgb(0xf0f8fb), rgb(0xa9cfe2), (tint + 0.5) / kTints);
    });
    picture.fill(coarse_, glass, kWhite);
    const double size = std::min(picture.spacingOf(coarse_) / 40, 1.0);
    picture.strokeCells(fine_, kCraze, kAnywhere);
    picture.strokeCells(coarse_, {kCrack.colour, kCrack.width * size}, kAnywhere);
    for (const CellId cell : coarse_.cells()) {
      picture.painter().circle(picture.view().toPixel(coarse_.site(cell)), 3 * size, kCrack.colour);
    }
    return picture.finish();
  }

  Image plates() const {
    const world::Plates& plates = world_.plates;
    std::vector<LegendItem> legend = boundaryKeys();
    legend.push_back({"Motion", kInk, [](Painter& painter, Vec2 at, double size) {
                        painter.arrow(at - Vec2{size / 2, 0}, at + Vec2{size / 2, 0}, {kInk, 2});
                      }});
    legend.push_back(
        markerKey(formatted("Seeds of the {} plates, with their spin", plates.plates.size()), ""));
    MeshPicture picture(caption(std::move(legend)), grid_);
    const PerCell<Colour> colours = tabulate(coarse_.cells(), [&](CellId cell) {
      return lighter(distinctColour(plates.ofCoarseCell[cell].index()), 0.62);
    });
    picture.fill(coarse_, colours, kWhite);
    picture.strokeCells(coarse_, {withAlpha(kWhite, 130), 1}, kAnywhere);
    drawBoundaries(picture, 1);
    drawMotion(picture);
    return picture.finish();
  }

  Image landmasses() const {
    const world::Land& land = world_.landmasses.land;
    std::vector<LegendItem> legend{
        {"Homelands", kHomelands}, {"Distant Lands", kDistantLands}, {"Sea", kPreviewSea}};
    const Json& layout = world_.landmasses.layout;
    const world::LayoutRows rows =
        layout.isNull() ? world::LayoutRows() : world::readDrawnLayout(JsonView(layout));
    if (std::ranges::any_of(land.continents,
                            [](const world::Continent& own) { return isOtherRegion(own.region); }))
      legend.push_back({"Other land", kOtherLand});
    append(legend, layoutKeys(rows));
    append(legend, boundaryKeys());
    legend.push_back(markerKey("A continent's seed, and the players it is sized for", "n"));
    MeshPicture picture(caption(std::move(legend)), grid_);
    drawLand(picture, land, [&](CellId cell) { return colourOf(land, land.ofCell[cell]); });
    drawBoundaries(picture, 0.55);
    drawLayoutRows(picture, world_.frame, rows);
    for (const world::Continent& continent : land.continents) {
      if (!continent.seed.valid() || continent.island) continue;
      const Vec2 at =
          keptInside(picture.view().toPixel(fine_.site(continent.seed)), {14, 14}, picture.view().area);
      drawMarker(picture.painter(), at, 14, std::to_string(continent.players), kInk);
    }
    return picture.finish();
  }

  Image islands() const {
    const world::Islands& islands = world_.islands;
    MeshPicture picture(caption({{"Homelands", kHomelands},
                                 {"Distant Lands", kDistantLands},
                                 {"Islands", kIslands},
                                 {"Eroded", kEroded},
                                 {"Mountains", kMountains},
                                 {"Volcanoes", kVolcanoes},
                                 {"Sea", kPreviewSea}}),
                        grid_);
    drawLand(picture, islands.land, [&](CellId cell) {
      const world::ContinentId continent = islands.land.ofCell[cell];
      if (!continent.valid() && islands.eroded[cell] != 0) return kEroded;
      return withRelief(colourOf(islands.land, continent), islands.relief[cell]);
    });
    return picture.finish();
  }

  Image hexes() const {
    const world::Land& land = world_.islands.land;
    constexpr Stroke kCellShore{rgb(0xc2185b), 1.5};
    MeshPicture picture(caption({{"Homelands", kHomelands},
                                 {"Distant Lands", kDistantLands},
                                 {"Mountains", kMountains},
                                 {"Volcanoes", kVolcanoes},
                                 {"Passes", kPass},
                                 {"Lake", kPreviewLake},
                                 {"Coast", kPreviewCoast},
                                 {"Ocean", kPreviewSea},
                                 lineItem("Cells of land", rgb(0xcfd6c8)),
                                 lineItem("Their shore", kCellShore.colour)}),
                        grid_);
    const PerTile<Colour> colours = tabulate(grid_.tiles(), [&](TileId tile) {
      const world::Hex& hex = world_.hexes.hexes[tile];
      const Colour ground = withRelief(regionColour(hex.region), hex.relief);
      return std::array{kPreviewSea, kPreviewCoast, kPreviewLake, ground}[static_cast<int>(hex.surface)];
    });
    picture.painter().rectangle(picture.view().area, kPreviewSea);
    fillTiles(picture.painter(), picture.view(), grid_, colours, rgb(0x0c1c2c, 95));
    const auto dry = [&](CellId cell) { return land.ofCell[cell].valid(); };
    picture.strokeCells(fine_, {withAlpha(kWhite, 110), 1}, dry);
    picture.strokeSides(fine_, thinned(kCellShore, picture),
                        [&](CellId cell, CellId next) { return dry(cell) && !dry(next); });
    return picture.finish();
  }

  Image tiles() const {
    Map map = map_;
    map.layers = world::contentLayers(world_.tiles.tiles, settings_.tiles.tables);
    map.scenery = world_.tiles.scenery;
    return tilesPicture(WorldFacts(map), title_).image();
  }

  Image fairness() const {
    const PerTile<world::Tile>& tiles = world_.fairness.repaired.tiles;
    Map map = map_;
    map.layers = world::contentLayers(tiles, settings_.tiles.tables);
    for (Layer& layer : world::derivedLayers(grid_, tiles, settings_.tiles.tables))
      map.layers.push_back(std::move(layer));
    map.starts = world_.fairness.starts;
    map.sites = world_.fairness.sites;
    map.siteTypes = settings_.fairness.sites.legend();
    map.report = world_.fairness.report;
    return drawFairness(WorldFacts(map), title_);
  }

 private:
  Caption caption(std::vector<LegendItem> legend) const {
    return {title_, describeMap(map_), std::move(legend)};
  }

  static std::vector<LegendItem> boundaryKeys() {
    return {lineItem("Plates collide", kColliding), lineItem("Plates part", kParting),
            lineItem("Plates slide", kSliding)};
  }
  static Colour withRelief(Colour ground, Relief relief) {
    return std::array{ground, kPass, kMountains, kVolcanoes}[static_cast<int>(relief)];
  }
  static Colour colourOf(const world::Land& land, world::ContinentId id) {
    if (!id.valid()) return kPreviewSea;
    if (land.continents[id].island) return kIslands;
    return blend(regionColour(land.continents[id].region), kInk, 0.07 * (id.index() % 3));
  }
  Stroke thinned(Stroke stroke, const MeshPicture& picture) const {
    return {stroke.colour, std::min(stroke.width, picture.spacingOf(fine_) / 3)};
  }

  template <class ColourAt>
  void drawLand(MeshPicture& picture, const world::Land& land, ColourAt colourAt) const {
    const PerCell<Colour> colours = tabulate(fine_.cells(), colourAt);
    picture.fill(fine_, colours, kPreviewSea);
    picture.smoothSides(fine_, colours,
                        [&](CellId cell, CellId next) { return land.ofCell[next] == land.ofCell[cell]; });
    picture.strokeCells(fine_, kCellLine, [&](CellId cell) { return colours[cell] != kPreviewSea; });
    picture.strokeSides(fine_, thinned(kShoreLine, picture),
                        [&](CellId cell, CellId next) { return land.ofCell[next] < land.ofCell[cell]; });
  }

  /// The stronger the motion, the wider the line.
  void drawBoundaries(MeshPicture& picture, double weight) const {
    for (const bool casing : {true, false}) {
      for (const world::BoundaryStretch& stretch : world_.plates.boundaries) {
        const double force = std::abs(stretch.collision);
        const Colour colour = force < 0.6 * stretch.slide ? kSliding
                              : stretch.collision > 0     ? kColliding
                                                          : kParting;
        const double width = (2.5 + 6 * clamp01(std::max(force, stretch.slide * 0.6))) * weight;
        picture.line(stretch.from, stretch.to,
                     casing ? Stroke{kInk, width + 1.8 * weight} : Stroke{colour, width});
      }
    }
  }

  void drawMotion(MeshPicture& picture) const {
    constexpr double kArrowSpacing = 84;
    const View& view = picture.view();
    const world::Plates& plates = world_.plates;
    const Space& space = world_.frame.space;
    const int columns = std::max(floorToInt(view.area.width / kArrowSpacing), 1);
    const int rows = std::max(floorToInt(view.area.height / kArrowSpacing), 1);
    CellId cell(0);
    for (int index = 0; index < columns * rows; ++index) {
      const int row = index / columns;
      const Vec2 at{(index % columns + 0.3 + 0.4 * (row % 2)) / columns * space.extent.x,
                    (row + 0.5) / rows * space.extent.y};
      cell = coarse_.cellAt(at, cell);
      const Vec2 motion = world::velocityAt(coarse_, plates.plates[plates.ofCoarseCell[cell]], at);
      const Vec2 half = motion * (26 / std::max(length(motion), 1.0));
      picture.painter().arrow(view.toPixel(at) - half, view.toPixel(at) + half, {rgb(0x3a4452), 2});
    }
    for (const world::Plate& plate : plates.plates) {
      const Vec2 at = keptInside(view.toPixel(coarse_.site(plate.seed)), {13, 13}, view.area);
      drawMarker(picture.painter(), at, 13, plate.spin == 0 ? "" : plate.spin > 0 ? "↻" : "↺", kInk);
    }
  }

  const world::World& world_;
  const world::WorldSettings& settings_;
  const Grid& grid_;
  const Mesh& coarse_;
  const Mesh& fine_;
  std::string title_;
  Map map_;
};

}  // namespace

Image drawWorldPreview(const world::World& world, world::Stage stage, const world::WorldSettings& settings,
                       const Recipe& recipe) {
  constexpr std::array kPreviews{&Previewer::points,  &Previewer::plates, &Previewer::landmasses,
                                 &Previewer::islands, &Previewer::hexes,  &Previewer::tiles,
                                 &Previewer::fairness};
  static_assert(kPreviews.size() == world::kStageNames.size());
  return (Previewer(world, stage, settings, recipe).*kPreviews[static_cast<int>(stage)])();
}

}  // namespace mapgen
