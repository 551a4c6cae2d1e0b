#include "endless/live_work.hpp"

#include "endless/variants.hpp"

namespace mapgen::endless {
namespace {

/// Planning a town and its roads takes about as long as collapsing this many tiles.
constexpr int kDistrictBudget = 100;
constexpr int kStripTiles = 512;

}  // namespace

LiveWork::LiveWork(const Model& model, const Seed& seed)
    : model_(model),
      variants_(model.streams(seed).variants),
      base_(model.settings().base, model.streams(seed).base),
      blocks_(model, model.streams(seed).collapse),
      refiner_(model, model.streams(seed).refine) {}

bool LiveWork::collapse(const Area& area, int& budget, int& collapsed) {
  while (budget > 0) {
    if (!solver_) {
      const std::optional<BlockKey> next = blocks_.nextMissing(kLayers - 1, area.grown(kRefineMargin));
      if (!next) return true;
      if (model_.solverRules().steering.active() && base_.planAhead(blocks_.inputOf(*next))) {
        budget -= kDistrictBudget;
        continue;
      }
      solving_ = *next;
      solver_.emplace(blocks_.begin(solving_, base_));
    }
    const int before = solver_->collapsed();
    budget -= solver_->advance(budget);
    collapsed += solver_->collapsed() - before;
    if (!solver_->finished()) continue;
    blocks_.add(solving_, blocks_.finish(solving_, *solver_));
    solver_.reset();
  }
  return false;
}

int LiveWork::refine(const Area& area, std::vector<LiveTile>& tiles, int budget) {
  const int count = std::min(budget, area.count() - static_cast<int>(tiles.size()));
  for (int done = 0; done < count; ++done) {
    const Point at = area.pointAt(static_cast<int>(tiles.size()));
    if (!stripTiles_.area.grown(-kRefineMargin).contains(at)) {
      const Area strip = area.within({area.x, at.y, area.width, std::max(1, kStripTiles / area.width)});
      stripTiles_ = blocks_.tiles(kLayers - 1, strip.grown(kRefineMargin));
      if (refiner_.needsBase()) stripBase_ = base_.read(strip.grown(1));
    }
    const TileIndex tile = refiner_.refined(stripTiles_, stripBase_, at);
    tiles.push_back({tile, variantAt(model_.tileset().tiles[tile], variants_, at)});
  }
  return count;
}

void LiveWork::keepOnly(const Area& area) {
  blocks_.keepOnly(area);
  if (solver_ && solving_.layer > 0 && blocks_.nextMissing(solving_.layer - 1, blocks_.inputOf(solving_)))
    solver_.reset();
}

}  // namespace mapgen::endless
