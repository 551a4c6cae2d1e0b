#include "render/poster/poster.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/format.hpp"
#include "core/math.hpp"
#include "map/queries.hpp"
#include "places/places.hpp"
#include "render/layout/frame.hpp"
#include "render/overlays/markers.hpp"
#include "render/overlays/roads.hpp"
#include "render/poster/key.hpp"
#include "render/poster/label_layout.hpp"
#include "render/poster/margins.hpp"
#include "render/poster/realms.hpp"
#include "render/world/atlas/atlas.hpp"

namespace mapgen {
namespace poster {
namespace {

using places::PlaceKind;

// In pixels of a poster 1600 wide.
constexpr double kSideMargin = 48;
constexpr double kTitleHeight = 104;
constexpr double kKeyGap = 16;
constexpr double kFootMargin = 22;
constexpr double kUsualKeyHeight = 100;
constexpr double kStartRadius = 9.5;
constexpr double kCapitalRadius = 3.2;
constexpr int kNarrowestDefaultPoster = 800;

/// The sizes on the sheet.
struct Sheet {
  Sheet(const Grid& grid, PictureOptions options) : width(options.width) {
    checkPictureWidth(width);
    // A tall map is narrower by default, as its atlas is.
    const int widest = width != 0 ? width : static_cast<int>(atlasView(grid, options).area.width);
    if (width == 0) width = std::max(widest, kNarrowestDefaultPoster);
    const double share = 1.0 * width / kDefaultPictureWidth;
    unit = share >= 1 ? share : std::min(portablePow(share, 0.7), 2 * share);
    labelUnit = share >= 1 ? portablePow(share, 0.6) : std::max(portablePow(share, 0.25), 0.8);
    options.width = std::min(widest, width - 2 * roundToInt(kSideMargin * unit));
    view = atlasView(grid, options);
    map = {std::floor((width - view.area.width) / 2), std::round((kTitleHeight + kFrameWidth) * unit),
           view.area.width, view.area.height};
    checkPictureSize(width, heightWith(kUsualKeyHeight * unit));
  }

  /// Where the key and the scale go.
  Rect footer() const {
    const double left = (kSideMargin - kFrameWidth / 2) * unit;
    return {left, map.bottom() + (kFrameWidth + kKeyGap) * unit, width - 2 * left, 0};
  }
  int heightWith(double keyHeight) const {
    return roundToInt(footer().y + std::max(keyHeight, kScaleSize.y * unit) + kFootMargin * unit);
  }

  int width;
  double unit = 1;       ///< of the margins, which grow with the sheet
  double labelUnit = 1;  ///< of the names, which grow more slowly so that more of them fit
  View view;             ///< of the map alone
  Rect map;              ///< where that goes
};

bool showsProvinces(const places::Places& places, const PictureOptions& options) {
  return options.style == "political" && !places[places::PlaceLayer::province].empty();
}

double startRadiusOn(const Sheet& sheet) { return kStartRadius * sheet.labelUnit; }

void drawCapital(Painter& painter, Vec2 at, double radius) {
  painter.circle(at, radius, kPosterInk);
  painter.circle(at, 0.68 * radius, kWhite);
  painter.circle(at, 0.3 * radius, kPosterInk);
}

void drawSummit(Painter& painter, const Rect& box) {
  const std::vector<Vec2> corners{
      {box.centre().x, box.y}, {box.right(), box.y + 0.87 * box.height}, {box.x, box.y + 0.87 * box.height}};
  painter.outline(corners, {rgb(0xfff9ea, 200), 0.3 * box.width});
  painter.polygon(corners, kPosterInk);
}

/// All that stands on the map, and that no label may cover.
std::vector<Rect> marksOn(const WorldFacts& facts, const places::Places& places, const Sheet& sheet,
                          const PictureOptions& options) {
  const Map& map = facts.map();
  const View& view = sheet.view;
  std::vector<Rect> marks;
  const auto add = [&](std::optional<Vec2> at, double radius) {
    if (at) marks.push_back(Rect::around(*at, radius));
  };
  for (const Start& start : map.starts) {
    if (options.starts && view.find(map.grid, map.grid.at(start.at)))
      add(markerPlace(view, map, start, startRadiusOn(sheet)), 1.25 * startRadiusOn(sheet) + 2);
  }
  for (const Site& site : map.sites)
    add(view.find(map.grid, map.grid.at(site.at)), 0.45 * atlasSitePixels(view));
  for (const places::Place& place : places.list) {
    if (place.kind == PlaceKind::wonder)
      add(view.find(map.grid, place.label), kAtlasWonderRadius * sheet.labelUnit);
    if (showsProvinces(places, options))
      add(view.find(map.grid, place.capital), kCapitalRadius * sheet.labelUnit);
  }
  return marks;
}

void addMarksToKey(Key& key, const WorldFacts& facts, const places::Places& places,
                   const PosterLettering& lettering, const PictureOptions& options) {
  const Map& map = facts.map();
  const auto anyInView = [&](auto wanted) {
    for (const TileId tile : map.grid.tiles()) {
      if (wanted(tile) && lettering.view.find(map.grid, tile)) return true;
    }
    return false;
  };
  const auto addMark = [&](std::string label, bool shown, decltype(LegendItem::icon) icon) {
    if (shown) key.add({std::move(label), {}, std::move(icon)});
  };
  addMark(
      "River", anyInView([&](TileId tile) { return facts.hasRiver(tile); }),
      [](Painter& painter, Vec2 at, double size) {
        constexpr int kSteps = 16;
        std::vector<Vec2> course;
        for (int step = 0; step <= kSteps; ++step)
          course.push_back(at + Vec2{1.2 * step / kSteps - 0.6, 0.13 * sinTurns(1.3 * step / kSteps)} * size);
        painter.polyline(course, {rgb(0x2f77ad), 0.09 * size});
      });
  addMark("Volcano", lettering.view.scale >= kLeastCraterTilePixels && anyInView([&](TileId tile) {
                       return facts.relief(tile) == world::Relief::volcano;
                     }),
          [](Painter& painter, Vec2 at, double size) { drawCrater(painter, at, 1.7 * size); });
  addMark("Summit",
          std::ranges::any_of(lettering.labels, [](const Label& label) { return label.summit.has_value(); }),
          [](Painter& painter, Vec2 at, double size) { drawSummit(painter, Rect::around(at, 0.22 * size)); });
  addMark("Natural wonder", anyInView([&](TileId tile) { return facts.wonder(tile) != nullptr; }),
          [](Painter& painter, Vec2 at, double size) { drawWonderMark(painter, at, 0.36 * size); });
  addMark("Capital", showsProvinces(places, options),
          [](Painter& painter, Vec2 at, double size) { drawCapital(painter, at, 0.2 * size); });
  addMark("Player's start", options.starts && !map.starts.empty(),
          [colours = startColours(map.starts)](Painter& painter, Vec2 at, double size) {
            drawMarker(painter, at, 0.42 * size, "1", colours.front());
          });
  std::vector<LegendItem> others;
  addRoadAndSiteKeys(others, map);
  for (LegendItem& item : others) key.add(std::move(item));
}

/// The map before any mark or name. What its colours mean goes into the key.
Image drawGround(const WorldFacts& facts, const places::Places& places, const Sheet& sheet,
                 const PictureOptions& options, Key& key) {
  if (options.style != "political") {
    Image ground = shadeAtlas(facts, sheet.view, options.jobs);
    key.addGround(facts, sheet.view, ground);
    return ground;
  }
  const bool ofProvinces = showsProvinces(places, options);
  const Realms realms = ofProvinces ? realmsOfProvinces(facts.grid(), places) : realmsOfStarts(facts);
  if (!ofProvinces) {
    const std::vector<Start>& starts = facts.map().starts;
    std::set<int> listed;
    for (std::size_t index = 0; index < starts.size(); ++index) {
      if (!listed.insert(starts[index].team).second) continue;
      key.add({hasTeams(starts) ? formatted("Team {}", starts[index].team + 1)
                                : formatted("Player {}", index + 1),
               realms.colours[index]});
    }
    key.add({"Unclaimed", realms.colours.back()});
  }
  key.add({"Border", {}, [](Painter& painter, Vec2 at, double size) {
             painter.line(at - Vec2{0.55 * size, 0}, at + Vec2{0.55 * size, 0}, {kBorderInk, 0.07 * size});
           }});
  return drawRealms(facts, realms, sheet.view, sheet.labelUnit, options.jobs);
}

Image drawLetteredMap(const WorldFacts& facts, const places::Places& places, const Sheet& sheet,
                      const PictureOptions& options, Key& key) {
  const View& view = sheet.view;
  const PosterLettering lettering = letterPoster(facts, places, options);
  Image image = drawGround(facts, places, sheet, options, key);
  addMarksToKey(key, facts, places, lettering, options);
  RasterPainter painter(image);
  drawGraticule(painter, facts.grid(), view,
                options.style == "political" ? rgb(0x23405a, 26) : rgb(0xffffff, 30), sheet.unit);
  drawAtlasOverlays(painter, facts, view, kAtlasWonderRadius * sheet.labelUnit);
  for (const Label& label : lettering.labels) paintLabel(image, label);
  if (showsProvinces(places, options)) {
    for (const places::Place& place : places.list) {
      if (const std::optional<Vec2> at = view.find(facts.grid(), place.capital))
        drawCapital(painter, *at, kCapitalRadius * sheet.labelUnit);
    }
  }
  for (const Label& label : lettering.labels) {
    if (label.summit) drawSummit(painter, *label.summit);
  }
  if (options.starts) drawStartMarkers(painter, view, facts.map(), startRadiusOn(sheet));
  return image;
}

}  // namespace
}  // namespace poster

void checkPosterSize(const Grid& grid, const PictureOptions& options) {
  [[maybe_unused]] const poster::Sheet sheet(grid, options);
}

PosterLettering letterPoster(const WorldFacts& facts, const places::Places& places,
                             const PictureOptions& options) {
  const poster::Sheet sheet(facts.grid(), options);
  const poster::LabelPlan plan{sheet.labelUnit, poster::showsProvinces(places, options),
                               poster::marksOn(facts, places, sheet, options)};
  return {sheet.view, poster::layOutLabels(facts, places, sheet.view, plan)};
}

Image drawPoster(const WorldFacts& facts, const PictureOptions& options) {
  using namespace poster;
  const Sheet sheet(facts.grid(), options);
  const places::Places places = places::placesOf(facts.map());
  Key key(sheet.unit);
  const Image map = drawLetteredMap(facts, places, sheet, options, key);

  const Rect footer = sheet.footer();
  Rect keyArea = footer;
  keyArea.width -= (kScaleSize.x + kKeyGap) * sheet.unit;
  const int height = sheet.heightWith(key.heightAt(keyArea.width));
  checkPictureSize(sheet.width, height);
  Image image(sheet.width, height, kPosterPaper);
  for (int y = 0; y < map.height; ++y)
    std::copy_n(&map.at(0, y), map.width,
                &image.at(static_cast<int>(sheet.map.x), static_cast<int>(sheet.map.y) + y));

  RasterPainter painter(image);
  drawTitle(painter, {footer.x, 0, footer.width, kTitleHeight * sheet.unit}, places.worldName,
            describeMap(facts.map()), sheet.unit);
  drawFrame(painter, facts.grid(),
            {sheet.view.origin + Vec2{sheet.map.x, sheet.map.y}, sheet.view.scale, sheet.map}, sheet.unit);
  key.draw(painter, keyArea);
  drawScale(painter, {footer.right() - kScaleSize.x * sheet.unit, footer.y}, sheet.view.scale, sheet.unit);
  return image;
}

}  // namespace mapgen
