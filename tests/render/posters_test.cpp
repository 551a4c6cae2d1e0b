#include <algorithm>
#include <cmath>
#include <set>
#include <string>
#include <vector>

#include "mapgen/core/limits.hpp"
#include "places/places.hpp"
#include "render/layout/crop.hpp"
#include "render/poster/poster.hpp"
#include "render/poster/realms.hpp"
#include "render/world/atlas/atlas.hpp"
#include "render/world/world_picture.hpp"
#include "sample_pictures.hpp"
#include "support/catch.hpp"

using namespace mapgen;
using namespace mapgen::test::pictures;

namespace {

Map dividedWorld(int seed, int provinces) {
  Map map = smallWorld(seed, std::string(kWrapNames[seed % 3]), kGrids[seed % 4],
                       seed % 5 == 0 ? "edges" : "tiles");
  map.recipe.preset.set("provinces", Json::object({{"count", provinces}}));
  places::addPlaces(map);
  return map;
}

/// Paints the starts, and then each label alone, and counts the pixels that are inked twice or lie
/// beyond the map.
int clashesIn(const Map& map, const PosterLettering& lettering) {
  constexpr int kBeyond = 40;
  constexpr Colour kClear{0, 0, 0, 0};
  const Rect area = lettering.view.area;
  const Image blank(static_cast<int>(area.width) + 2 * kBeyond, static_cast<int>(area.height) + 2 * kBeyond,
                    kClear);
  Image taken = blank;
  RasterPainter marks(taken);
  for (const Start& start : map.starts) {
    if (const auto at = lettering.view.find(map.grid, map.grid.at(start.at)))
      marks.circle(*at + Vec2{kBeyond, kBeyond}, 7, rgb(0));
  }
  Image own = blank;
  int clashes = 0;
  for (poster::Label label : lettering.labels) {
    for (poster::Letter& letter : label.letters) letter.centre = letter.centre + Vec2{kBeyond, kBeyond};
    RasterPainter painter(own);
    poster::paintLetters(painter, label.letters, {rgb(0)});
    int inked = 0;
    for (const poster::Letter& letter : label.letters) {
      const Rect near = Rect{letter.centre.x, letter.centre.y}.grown(letter.type.size);
      for (int y = std::max(static_cast<int>(near.y), 0); y < std::min<double>(near.bottom(), own.height);
           ++y) {
        for (int x = std::max(static_cast<int>(near.x), 0); x < std::min<double>(near.right(), own.width);
             ++x) {
          if (own.at(x, y).alpha == 0) continue;
          ++inked;
          clashes +=
              taken.at(x, y).alpha != 0 || !area.contains({x + 0.5 - kBeyond, y + 0.5 - kBeyond}) ? 1 : 0;
          taken.at(x, y) = rgb(0);
          own.at(x, y) = kClear;
        }
      }
    }
    CHECK(inked > 0);
  }
  return clashes;
}

void checkLabelsOfSeeds(int first, int last) {
  for (int seed = first; seed <= last; ++seed) {
    CAPTURE(seed);
    const Map map = dividedWorld(seed, 14);
    const places::Places all = places::placesOf(map);
    const WorldFacts facts(map);
    const auto letter = [&](const PictureOptions& options) {
      const PosterLettering lettering = letterPoster(facts, all, options);
      CHECK(clashesIn(map, lettering) == 0);
      std::set<int> named;
      for (const poster::Label& label : lettering.labels) CHECK(named.insert(label.place).second);
      return named;
    };
    const std::set<int> onSmall = letter({.style = "poster", .width = 500});
    const std::set<int> onLarge = letter({.style = "poster"});
    const std::set<int> onPolitical = letter({.style = "political"});
    CHECK(!letter({.style = "poster", .width = 700, .crop = Crop{map.grid.wrapsX() ? 30 : 5, 7, 28, 18}})
               .empty());
    CHECK(!onSmall.empty());
    CHECK(onLarge.size() > onSmall.size());
    for (int index = 0; index < std::ssize(all.list); ++index) {
      CAPTURE(all.list[index].id);
      const places::PlaceKind kind = all.list[index].kind;
      if (kind == places::PlaceKind::wonder || kind == places::PlaceKind::continent)
        CHECK(onLarge.contains(index));
      if (kind == places::PlaceKind::province) CHECK(onPolitical.contains(index));
    }
  }
}

}  // namespace

TEST_CASE("labels keep clear of each other, the starts and the seam") { checkLabelsOfSeeds(1, 2); }

TEST_CASE("labels keep clear on every grid and wrap", "[survey]") { checkLabelsOfSeeds(3, 14); }

TEST_CASE("a political map shows each tile in its province's colour, unlike its neighbours'") {
  for (int seed = 1; seed <= 4; ++seed) {
    const Map map = dividedWorld(seed, 14);
    const WorldFacts facts(map);
    const places::Places all = places::placesOf(map);
    const poster::Realms realms = poster::realmsOfProvinces(map.grid, all);
    const auto& owners = all[places::PlaceLayer::province];
    // One province is red and the rest are blue, so that each pixel says which it is.
    poster::Realms marked{realms.owners, std::vector<Colour>(realms.colours.size(), rgb(0x4040ff))};
    marked.colours.back() = rgb(0xff4040);
    const View view = atlasView(map.grid, 700);
    const Image image = poster::drawRealms(facts, marked, view, 0.3, 1);
    int wrong = 0;
    int alike = 0;
    for (const TileId tile : map.grid.tiles()) {
      if (owners[tile] < 0) continue;
      for (const TileId next : map.grid.neighbours(tile))
        alike += owners[next] >= 0 && owners[next] != owners[tile] &&
                         realms.colours[owners[next]] == realms.colours[owners[tile]]
                     ? 1
                     : 0;
      if (facts.hasRiver(tile)) continue;
      const Vec2 at = view.centre(map.grid, tile);
      const Colour pixel =
          image.at(static_cast<int>(at.x) % image.width, static_cast<int>(at.y) % image.height);
      wrong += (pixel.red > pixel.blue) != (owners[tile] + 1 == std::ssize(all.list)) ? 1 : 0;
    }
    CAPTURE(seed);
    CHECK(wrong == 0);
    CHECK(alike == 0);
  }
}

TEST_CASE("a poster has the width asked for, with any number of threads, and of a map without places") {
  Map map = smallWorld(1);
  map.details = Json::object();
  for (const char* style : {"poster", "political"}) {
    CHECK(drawWorld(map, {.style = style, .width = 64}).width == 64);
    CHECK(drawWorld(map, {.style = style, .width = 401}).pixels ==
          drawWorld(map, {.style = style, .width = 401, .jobs = 3}).pixels);
    CHECK_THROWS_WITH(drawWorldSvg(map, {.style = style}), Mentions("write a .png"));
  }
}

TEST_CASE("a cropped atlas is that part of the whole, also across the seams") {
  for (const GridChoice& choice : kGrids) {
    const Map map = smallWorld(2, "xy", choice);
    for (const Crop crop : {Crop{5, 7, 12, 9}, Crop{38, 27, 12, 9}}) {
      const PictureOptions options{.width = 200, .crop = crop};
      const View view = atlasView(map.grid, options);
      const Image part = shadeAtlas(WorldFacts(map), view, 1);
      const Image whole =
          shadeAtlas(WorldFacts(map),
                     atlasView(map.grid, static_cast<int>(std::round(map.grid.extent().x * view.scale))), 1);
      int worst = 0;
      for (int y = 0; y < part.height; ++y) {
        for (int x = 0; x < part.width; ++x) {
          const Colour expected = whole.at((x - static_cast<int>(view.origin.x)) % whole.width,
                                           (y - static_cast<int>(view.origin.y)) % whole.height);
          worst = std::max(worst, difference(part.at(x, y), expected));
        }
      }
      CAPTURE(choice.shape, crop.x);
      CHECK(worst <= 6);
      const Vec2 first = required(view.find(map.grid, map.grid.at({crop.x, crop.y})));
      CHECK(std::max(first.x, first.y) < 1.2 * view.scale);
    }
  }
}

TEST_CASE("a cut-out keeps its tiles' neighbours and its starts' numbers") {
  for (const GridChoice& choice : kGrids) {
    const Map map = smallWorld(3, "x", choice);
    const Coord start = map.starts[1].at;
    for (const Crop crop : {Crop{start.x, start.y, 3, 2}, Crop{41, 7, 9, 6}}) {
      const Map part = cutOut(map, crop, {}).map;
      const auto source = [&](TileId tile) {
        return map.grid.at(
            {part.origin.x + part.grid.coord(tile).x, part.origin.y + part.grid.coord(tile).y});
      };
      for (const TileId tile : part.grid.tiles()) {
        REQUIRE(part.layer("elevation").values[tile] == map.layer("elevation").values[source(tile)]);
        for (const TileId next : part.grid.sides(tile))
          REQUIRE(part.grid.directionTo(tile, next) == map.grid.directionTo(source(tile), source(next)));
      }
      if (crop.width == 3) CHECK(source(part.grid.at(part.starts[1].at)) == map.grid.at(start));
    }
  }
}

TEST_CASE("all of the widest wrapping map can be cut out") {
  Map map;
  map.grid = Grid(Shape::hex, limits::kMapSide, 2, Wrap::x);
  const CutOut whole = cutOut(map, {5, 0, limits::kMapSide, 2}, {});
  CHECK(whole.map.grid.width() > limits::kMapSide);
  CHECK(whole.map.grid.neighbours(whole.map.grid.at({limits::kMapSide, 0})).size() == 4);
}

TEST_CASE("every style draws a crop, and refuses one that is off the map") {
  const Map map = smallWorld(1);
  for (const char* style : {"atlas", "poster", "political", "tiles", "zones"}) {
    for (const Crop crop : {Crop{40, 9, 20, 8}, Crop{3, 3, 1, 1}})
      CHECK(drawWorld(map, {.style = style, .width = 300, .crop = crop}).width == 300);
    CHECK_THROWS_WITH(drawWorld(map, {.style = style, .crop = Crop{44, 0, 2, 2}}), Mentions("0 to 43"));
    CHECK_THROWS_WITH(drawWorld(map, {.style = style, .crop = Crop{0, 30, 2, 3}}), Mentions("1 to 2 rows"));
    CHECK_THROWS_WITH(drawWorld(map, {.style = style, .crop = Crop{0, 0, 0, 3}}),
                      Mentions("1 to 44 columns"));
  }
  CHECK(drawWorldSvg(map, {.crop = Crop{3, 3, 5, 5}}).size() < drawWorldSvg(map, {}).size() / 4);
  CHECK(drawWorld(map, {.layer = "rainfall", .width = 300, .crop = Crop{40, 9, 20, 8}}).width == 300);
  CHECK_THROWS_WITH(parseCrop("1,2,3"), Mentions("X,Y,WIDTHxHEIGHT"));
  CHECK(parseCrop("-1, 2, 30X4").width == 30);
}
