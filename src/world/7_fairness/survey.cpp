#include "world/7_fairness/survey.hpp"

#include <algorithm>

#include "obstacles/settings.hpp"

namespace mapgen::world {
namespace {

int farthestRingOf(const FigureTable& figures) {
  int farthest = 0;
  for (const Sum& sum : figures.sums)
    farthest = std::max(farthest, sum.scope == Scope::walk ? 0 : sum.farthest);
  return farthest;
}

}  // namespace

Survey::Survey(Draft& draft, std::span<const Zone> zones, bool sitesStay, Stream stream)
    : draft_(draft),
      context_(draft.context()),
      sums_(context_.settings.figures),
      ground_(groundOf(context_, draft.originalContents(), draft.table())),
      locations_(context_, draft.tiles(), ground_.passable),
      canHoldStart_(ground_.passable),
      editSize_(sums_.count()),
      scarcity_(sums_.count(), 1),
      countsBareLand_(sums_.count()),
      isNeeded_(sums_.count()),
      walk_(context_.grid(), ground_.passable),
      rowIndex_(ground_.passable.size(), -1),
      scratch_(sums_.count()),
      disc_(context_.grid(), farthestRingOf(sums_)) {
  const Symmetry& symmetry = context_.frame.symmetry;
  for (const TileId tile : canHoldStart_.ids()) {
    const Tile& here = draft.tiles()[tile];
    if (context_.tables.isWater(here) || !symmetry.inside(tile) || symmetry.fixed(tile))
      canHoldStart_[tile] = 0;
  }
  for (const Site& site : sitesStay ? std::span(draft.sites()) : std::span<const Site>()) {
    const SiteTypeId type = context_.settings.sites.find(site.type);
    const int clearance = type.valid() ? context_.settings.sites.types[type].clearance : 0;
    for (const TileId tile : context_.grid().within(context_.grid().at(site.at), std::max(clearance - 1, 0)))
      canHoldStart_[tile] = 0;
  }
  for (const Zone& zone : zones)
    isHomeZone_.push_back(
        static_cast<Flag>(zone.faction != obstacles::kNone && context_.settings.goalOf("shared_zones")));
  if (!context_.zones.empty()) isHomeZone_.resize(std::ranges::max(context_.zones) + 1);
  // Terms differ between seatings only in who is excused, so any tiles will do for starts here.
  for (const Term& term : listTerms(context_, std::vector(context_.frame.players, TileId(0)))) {
    for (const FigureId id : term.formula.inputs) {
      if (!isLocal(id) || std::exchange(isNeeded_[id], 1) != 0) continue;
      localFigures_.push_back(id);
      if (id < figure::kFirstSum) continue;
      int& farthest = sums_[id].scope == Scope::walk ? farthestWalk_ : farthestRing_;
      farthest = std::max(farthest, sums_[id].farthest);
    }
  }
  sampleEdits(stream);
}

bool Survey::isLocal(FigureId id) const {
  if (id < figure::kFirstSum) return id >= figure::kLand;
  return sums_[id].scope != Scope::held && sums_[id].scope != Scope::unreached;
}

void Survey::sampleEdits(Stream stream) {
  constexpr int kSamples = 40;
  constexpr double kCommonShare = 0.8;
  const Tables& tables = context_.tables;
  const ContentTable& table = draft_.table();
  std::vector<Flag> seen;
  for (const TileId tile : canHoldStart_.ids()) {
    const ContentId content = draft_.originalContents()[tile];
    if (std::ssize(seen) <= content.index()) seen.resize(content.index() + 1);
    if (std::exchange(seen[content.index()], 1) != 0) continue;
    if (draft_.tiles()[tile].resource.valid() || tables.isWonder(draft_.tiles()[tile])) continue;
    for (const FigureId id : table.sumsOf(content)) countsBareLand_[id] = 1;
  }
  const std::vector<TileId> land =
      idsWhere(canHoldStart_.ids(), [&](TileId tile) { return canHoldStart(tile); });
  Random random(stream);
  Figures counts(sums_.count());
  Figures tilesThatServe(sums_.count());
  for (int sample = 0; sample < kSamples && !land.empty(); ++sample) {
    const TileId tile = random.pick(land);
    const std::vector<Variant>& variants = draft_.variantsOf(tile, true);
    const Variant& first = variants.front();
    const Figures before = counts;
    for (const Variant& variant : variants) {
      const int layers = variant.changesTo(draft_.original(tile));
      const FeatureId feature = variant.feature.valid() ? variant.feature : first.feature;
      if (layers != 1 || (variant.feature != first.feature && isRare(tables[feature]))) continue;
      for (const FigureId id : counts.ids()) {
        const double change = std::abs(table.amount(variant.content, id) - table.amount(first.content, id));
        editSize_[id] += change;
        counts[id] += change > 0 ? 1 : 0;
      }
    }
    for (const FigureId id : counts.ids()) tilesThatServe[id] += counts[id] > before[id] ? 1 : 0;
  }
  for (const FigureId id : counts.ids()) {
    editSize_[id] /= std::max(counts[id], 1.0);
    scarcity_[id] = countsBareLand_[id] == 0
                        ? 1
                        : std::max(1.0, kCommonShare * kSamples / std::max(tilesThatServe[id], 1.0));
  }
}

void Survey::classify(Term& term) const {
  const Formula& formula = term.formula;
  // Hills and woods change only around a start, while resources, wonders and sites come and go anywhere.
  const auto isMendable = [&](FigureId id) {
    if (id < figure::kFirstSum) return id >= figure::kBiasesMissed;
    if (id == sums_.barredGround) return false;
    return countsBareLand_[id] == 0 || (isLocal(id) && editSize_[id] > 0);
  };
  const bool countsSites = std::ranges::all_of(formula.inputs, [&](FigureId id) {
    return id >= figure::kFirstSum && sums_[id].counts == Counted::sites;
  });
  term.mendable =
      countsSites || (context_.settings.editsPerStart > 0 && std::ranges::all_of(formula.inputs, isMendable));
  term.mendableAtNeed = !term.mendable && context_.settings.editsPerStart > 0 &&
                        std::ranges::all_of(formula.inputs, [&](FigureId id) {
                          return !isLocal(id) && id >= figure::kFirstSum && editSize_[id] > 0;
                        });
  double size = 0;
  for (std::size_t input = 0; input < formula.inputs.size() && formula.kind == Formula::Kind::sum; ++input) {
    const double factor = formula.factors.empty() ? 1 : std::abs(formula.factors[input]);
    size = std::max(size, factor * editSize_[formula.inputs[input]]);
  }
  term.unit = size > 0 ? size : 1;
  term.scarcity = scarcity_[formula.inputs.front()];
}

Survey::Row& Survey::rowOf(TileId tile) {
  constexpr double kPondPrice = 0.2;
  constexpr double kPriceOfCoveringResource = 0.15;
  constexpr double kPriceOfCoveringWonder = 5;
  constexpr double kPriceOfStraying = 20;
  if (rowIndex_[tile] >= 0) return rows_[rowIndex_[tile]];
  std::fill(scratch_.begin(), scratch_.end(), 0.0);
  locations_.write(tile, scratch_);
  const Tile& here = draft_.original(tile);
  // The pond that a start here would get may already be there.
  TileId pond = pondFor(tile);
  for (const TileId next : context_.grid().neighbours(tile))
    pond = !here.freshWater && draft_.isPond(next) ? next : pond;
  const ContentId water = pond.valid() ? draft_.table().idOf(draft_.pondOn(pond)) : ContentId();
  const ContentTable& table = draft_.table();
  const auto contentOf = [&](TileId other) {
    return other == pond ? water : draft_.originalContents()[other];
  };
  disc_.moveTo(tile);
  for (int ring = 0; ring <= farthestRing_; ++ring) {
    contents_.clear();
    disc_.visit(ring, ring, [&](TileId other) { contents_.push_back(contentOf(other)); });
    for (const FigureId id : localFigures_) {
      if (id < figure::kFirstSum || sums_[id].scope == Scope::walk || ring < sums_[id].nearest ||
          ring > sums_[id].farthest)
        continue;
      double total = 0;
      for (const ContentId content : contents_) total += table.amount(content, id);
      scratch_[id] += total * (sums_[id].scope == Scope::shares ? ground_.reach.at(ring) : 1);
    }
  }
  if (pond.valid()) ground_.passable[pond] = 0;
  const std::span<const TileId> walked = walk_.from(tile, farthestWalk_);
  for (const FigureId id : localFigures_) {
    if (id < figure::kFirstSum || sums_[id].scope != Scope::walk) continue;
    for (const TileId other : walked) {
      if (walk_.steps(other) > sums_[id].farthest) break;
      if (walk_.steps(other) >= sums_[id].nearest) scratch_[id] += table.amount(contentOf(other), id);
    }
  }
  if (pond.valid()) ground_.passable[pond] = 1;

  Row row;
  row.price = (here.resource.valid() ? kPriceOfCoveringResource : 0) +
              (context_.tables.isWonder(here) ? kPriceOfCoveringWonder : 0);
  if (std::ranges::count(isHomeZone_, 1) > 0 && !isInHomeZone(tile)) row.price += kPriceOfStraying;
  if (pond.valid()) {
    scratch_[sums_.freshWater] = 1;
    row.price += kPondPrice;
  }
  for (const FigureId id : localFigures_) row.figures.push_back(scratch_[id]);
  rowIndex_[tile] = static_cast<std::int32_t>(rows_.size());
  return rows_.emplace_back(std::move(row));
}

void Survey::write(TileId tile, Figures& figures) {
  const Row& row = rowOf(tile);
  for (std::size_t index = 0; index < localFigures_.size(); ++index)
    figures[localFigures_[index]] = row.figures[index];
}

void Survey::correctWalks(TileId tile, const TerritoryTracker& territories, int seat) {
  const std::vector<TileId> around = context_.grid().within(tile, farthestWalk_);
  for (std::size_t index = 0; index < localFigures_.size(); ++index) {
    const FigureId id = localFigures_[index];
    if (id < figure::kFirstSum || sums_[id].scope != Scope::walk) continue;
    double& figure = rowOf(tile).figures[index] = 0;
    for (const TileId other : around) {
      const int steps = territories.steps(seat, other);
      if (steps >= sums_[id].nearest && steps <= sums_[id].farthest)
        figure += draft_.table().amount(draft_.contents()[other], id);
    }
  }
}

TileId Survey::pondFor(TileId start) const {
  const FairnessSettings& settings = context_.settings;
  if (isNeeded_[sums_.freshWater] == 0 || settings.editsPerStart == 0 || draft_.tiles()[start].freshWater)
    return {};
  return draft_.pondBeside(start);
}

}  // namespace mapgen::world
