#include "endless/live_work.hpp"

#include "endless/window.hpp"

namespace mapgen::endless {
namespace {

/// One plan of the base, and the obstacles of one plot, each take up to about as long as this many tiles.
constexpr int kPlanBudget = 200;
constexpr int kPlotBudget = 200;
constexpr int kStripTiles = 512;

}  // namespace

LiveWork::LiveWork(const Model& model, const Seed& seed)
    : model_(model),
      streams_(model.streams(seed)),
      base_(model.base(), streams_.base),
      blocks_(model, streams_.collapse),
      refiner_(model, streams_.refine) {}

Area LiveWork::refinedFor(const LiveJob& job) const {
  return model_.scenery().blocks() ? plotsAround(job.area) : job.area;
}

/// If the area is not planned yet, this makes one more plan. A plan cannot be split between steps, so it
/// waits for a step that has enough budget left or has done nothing yet.
bool LiveWork::isPlanned(const Area& area, int& budget, int collapsed) const {
  const BaseField::Task plan = base_.nextPlan(area);
  if (!plan) return true;
  if (collapsed == 0 || budget >= kPlanBudget) plan();
  budget -= kPlanBudget;
  return false;
}

bool LiveWork::collapse(const LiveJob& job, int& budget, int& collapsed) {
  const Area wanted = refinedFor(job).grown(kRefineMargin + model_.collapseMargin());
  while (budget > 0) {
    if (!solver_) {
      const std::optional<BlockKey> next = blocks_.nextMissing(kLayers - 1, wanted);
      if (!isPlanned(next ? blocks_.baseOf(*next) : wanted, budget, collapsed)) continue;
      if (!next) return true;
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

TileIndex LiveWork::refinedAt(const Area& area, Point at) {
  if (!strip_.collapsed.area.grown(-kRefineMargin).contains(at)) {
    const Area rows = area.within({area.x, at.y, area.width, std::max(1, kStripTiles / area.width)});
    strip_ = {blocks_.collapsedTiles(rows.grown(kRefineMargin)),
              refiner_.needsBase() ? base_.read(rows.grown(1)) : BasePatch(),
              model_.stamps().fixedOver(rows.grown(1))};
  }
  return refiner_.refined(strip_, at);
}

bool LiveWork::finish(LiveJob& job, int& budget, int& refined) {
  const Area area = refinedFor(job);
  if (job.tiles.values.empty()) {
    job.tiles = TilePatch(area);
    job.blocked = Patch<Flag>(area);
  }
  for (; job.refined < area.count() && budget > 0; ++job.refined, ++refined, --budget)
    job.tiles.values[job.refined] = refinedAt(area, area.pointAt(job.refined));
  const Area plots = model_.scenery().blocks() ? area.squares(kPlotSide) : Area();
  for (; job.plotted < plots.count() && budget > 0; ++job.plotted, budget -= kPlotBudget) {
    const Area plot = Area::ofSquare(plots.pointAt(job.plotted), kPlotSide);
    job.blocked.paste(blockedByScenery(model_, streams_, base_, job.tiles, plot));
  }
  if (job.refined < area.count() || job.plotted < plots.count()) return false;
  fillSupertile(job);
  return true;
}

void LiveWork::fillSupertile(LiveJob& job) const {
  Supertile& supertile = job.supertile;
  supertile.tiles.reserve(job.area.count());
  supertile.passable.reserve(job.area.count());
  job.area.forEach([&](Point at) {
    const TileIndex tile = job.tiles[at];
    supertile.tiles.push_back({tile, variantOf(model_, streams_.variants, at, tile)});
    supertile.passable.push_back(model_.clearance().isPassable(tile) && job.blocked[at] == 0 ? 1 : 0);
  });
  supertile.roadMap = base_.roadMap(job.area);
}

void LiveWork::keepOnly(const Area& area) {
  const Area whole = plotsAround(area);
  blocks_.keepOnly(whole.grown(kRefineMargin + model_.collapseMargin()));
  base_.keepOnly(whole.grown((kLayers + 1) * model_.settings().collapse.block + model_.scatter().margin() +
                             model_.baseMargin()));
  if (solver_ && solving_.layer > 0 && blocks_.nextMissing(solving_.layer - 1, blocks_.inputOf(solving_)))
    solver_.reset();
}

}  // namespace mapgen::endless
