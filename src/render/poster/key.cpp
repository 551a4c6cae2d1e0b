#include "render/poster/key.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <utility>

#include "core/math.hpp"
#include "core/text.hpp"
#include "places/areas.hpp"
#include "render/poster/lettering.hpp"

namespace mapgen::poster {
namespace {

// In units.
constexpr Vec2 kSampleSize{28, 18};
constexpr double kKeyTextSize = 12;
constexpr double kKeyIndent = 36;
constexpr double kKeyRowHeight = 25;
constexpr double kKeyColumnWidth = 152;

/// What a tile looks like most, with its rank in the key; nothing if a river or a mark is in the way.
std::pair<int, const LegendEntry*> lookOfTile(const WorldFacts& facts, TileId tile) {
  const LegendEntry* feature = facts.feature(tile);
  if (facts.wonder(tile) != nullptr || facts.relief(tile) == world::Relief::volcano) return {0, nullptr};
  if (facts.relief(tile) == world::Relief::mountain) return {3, facts.reliefEntry(tile)};
  if (facts.relief(tile) == world::Relief::hills)
    return {2, feature == nullptr ? facts.reliefEntry(tile) : nullptr};
  if (feature != nullptr) return {facts.isLand(tile) ? 1 : 5, feature};
  return {facts.isLand(tile) ? 0 : 4, facts.hasRiver(tile) ? nullptr : facts.terrain(tile)};
}

/// The picture around a pixel, enlarged by `zoom`.
Image sampleAround(const Image& picture, Vec2 centre, Vec2 size, double zoom) {
  Image sample(std::max(roundToInt(size.x), 1), std::max(roundToInt(size.y), 1));
  const auto at = [&](int x, int y) {
    return picture.at(std::clamp(x, 0, picture.width - 1), std::clamp(y, 0, picture.height - 1));
  };
  for (int y = 0; y < sample.height; ++y) {
    for (int x = 0; x < sample.width; ++x) {
      const Vec2 from = centre + (Vec2{1.0 * x, 1.0 * y} - size * 0.5) * (1 / zoom);
      const int left = floorToInt(from.x);
      const int top = floorToInt(from.y);
      sample.at(x, y) = blend(blend(at(left, top), at(left + 1, top), from.x - left),
                              blend(at(left, top + 1), at(left + 1, top + 1), from.x - left), from.y - top);
    }
  }
  return sample;
}

}  // namespace

void Key::add(LegendItem item) { entries_.push_back({std::move(item), {}}); }

void Key::addGround(const WorldFacts& facts, const View& view, const Image& ground) {
  const Grid& grid = facts.grid();
  std::vector<std::pair<int, const LegendEntry*>> looks;
  places::Areas areas(grid.tileCount(), -1);
  for (const TileId tile : grid.tiles()) {
    const auto look = lookOfTile(facts, tile);
    if (look.second == nullptr || !view.find(grid, tile)) continue;
    areas[tile] = static_cast<int>(std::ranges::find(looks, look) - looks.begin());
    if (areas[tile] == std::ssize(looks)) looks.push_back(look);
  }
  // The best sample has the most of its own kind around it.
  const PerTile<int> depths = places::stepsFromBorder(grid, areas);
  std::vector<std::pair<int, TileId>> best(looks.size(), {-1, TileId()});
  for (const TileId tile : grid.tiles()) {
    if (areas[tile] < 0) continue;
    int merit = 100 * std::min(depths[tile], 1000) + (facts.hasRiver(tile) ? 0 : 150);
    for (const TileId next : grid.neighbours(tile))
      merit += areas[next] == areas[tile] ? 5 : facts.isLand(next) == facts.isLand(tile) ? 3 : 0;
    best[areas[tile]] = std::max(best[areas[tile]], {merit, tile});
  }
  std::map<std::pair<int, std::string>, Entry> sorted;
  for (std::size_t index = 0; index < looks.size(); ++index) {
    const auto [rank, entry] = looks[index];
    const TileId tile = best[index].second;
    const double zoom =
        std::max(kSampleSize.x * unit_ / ((2.0 * std::min(depths[tile], 1000) + 1) * view.scale), 1.0);
    // What is only a speck on the map needs no key.
    if (zoom > 5 && rank != 0) continue;
    sorted[{rank, entry->id}] = {
        {entry->name.empty() ? titleOf(entry->id) : entry->name},
        sampleAround(ground, view.find(grid, tile).value_or(Vec2{}), kSampleSize * unit_, zoom)};
  }
  for (auto& [order, entry] : sorted) entries_.push_back(std::move(entry));
}

int Key::rowsAt(double width) const {
  const int columns = std::max(floorToInt(width / (kKeyColumnWidth * unit_)), 1);
  return (static_cast<int>(entries_.size()) + columns - 1) / columns;
}

double Key::heightAt(double width) const { return rowsAt(width) * kKeyRowHeight * unit_; }

void Key::draw(RasterPainter& painter, const Rect& area) const {
  const int rows = rowsAt(area.width);
  for (int index = 0; index < std::ssize(entries_); ++index) {
    const auto& [item, sample] = entries_[index];
    const int column = index / rows;
    const Vec2 at{area.x + column * kKeyColumnWidth * unit_,
                  area.y + (index % rows + 0.5) * kKeyRowHeight * unit_};
    const Rect box{std::round(at.x), std::round(at.y - kSampleSize.y * unit_ / 2),
                   std::round(kSampleSize.x * unit_), std::round(kSampleSize.y * unit_)};
    if (item.icon) {
      item.icon(painter, box.centre(), 1.2 * box.height);
    } else {
      painter.rectangle(box.grown(std::max(std::round(0.7 * unit_), 1.0)),
                        blend(kPosterInk, kPosterPaper, 0.25));
      painter.rectangle(box, item.colour);
      painter.paste(sample, static_cast<int>(box.x), static_cast<int>(box.y));
    }
    const Type type =
        fitted({.size = kKeyTextSize * unit_}, item.label, (kKeyColumnWidth - kKeyIndent - 14) * unit_);
    paintLine(painter, item.label, type, at + Vec2{kKeyIndent * unit_, 0}, Align::left, kPosterInk);
  }
}

}  // namespace mapgen::poster
