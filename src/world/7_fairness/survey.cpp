#include "world/7_fairness/survey.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/math.hpp"
#include "obstacles/settings.hpp"

namespace mapgen::world {
namespace {

int farthestRingOf(const FigureTable& figures) {
  int farthest = 0;
  for (const Sum& sum : figures.sums)
    farthest = std::max(farthest, sum.scope == Scope::walk ? 0 : sum.farthest);
  return farthest;
}

/// Each player's share of the land gets between one and four times this many samples.
WalkTable sampleLand(const StartContext& context, const Components<TileId>& lands) {
  constexpr double kSamplesPerPlayer = 500;
  constexpr int kFewestShares = 8;
  const double land = std::accumulate(lands.sizes.begin(), lands.sizes.end(), 0.0);
  const double share = land / std::max(context.frame.players, kFewestShares);
  // In a crowd, nobody holds land that is many territories away.
  constexpr int kCrowd = 16;
  constexpr double kWidthsInCrowd = 3;
  const int limit =
      context.frame.players > kCrowd ? roundToInt(kWidthsInCrowd * std::sqrt(share)) : kUnreached;
  return {context.grid(), lands, std::max(floorToInt(std::sqrt(share / kSamplesPerPlayer)), 1), limit};
}

}  // namespace

Survey::Survey(Draft& draft, std::span<const Zone> zones, bool sitesStay, Stream stream)
    : draft_(draft),
      context_(draft.context()),
      sums_(context_.settings.figures),
      ground_(groundOf(context_, draft.originalContents(), draft.table())),
      locations_(context_, draft.tiles(), ground_.passable),
      walks_(sampleLand(context_, locations_.lands())),
      canHoldStart_(ground_.passable),
      isShunned_(ground_.passable.size()),
      editSize_(sums_.count()),
      scarcity_(sums_.count(), 1),
      excessFactor_(sums_.count(), 1),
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
  const std::vector<Term> terms = listTerms(context_, std::vector(context_.frame.players, TileId(0)));
  for (const Term& term : terms) {
    if (isLocal(term)) localTerms_.push_back(term.formula);
    for (const FigureId id : term.formula.inputs) {
      if (!isLocal(id) || std::exchange(isNeeded_[id], 1) != 0) continue;
      localFigures_.push_back(id);
      if (id < figure::kFirstSum) continue;
      int& farthest = sums_[id].scope == Scope::walk ? farthestWalk_ : farthestRing_;
      farthest = std::max(farthest, sums_[id].farthest);
    }
  }
  sampleEdits(stream);
  constexpr double kScarce = 1.5;
  for (const Term& term : terms) {
    const FigureId id = term.formula.inputs.front();
    if (term.summary == Summary::gap && isLocal(term) && id >= figure::kFirstSum &&
        sums_[id].scope == Scope::rings && scarcity_[id] > kScarce)
      scarceGaps_.emplace_back(id, term.goal);
  }
}

bool Survey::isLocal(FigureId id) const {
  if (id < figure::kFirstSum) return id >= figure::kLand;
  return sums_[id].scope != Scope::held && sums_[id].scope != Scope::unreached;
}

bool Survey::isLocal(const Term& term) const {
  return term.among == Among::starts &&
         std::ranges::all_of(term.formula.inputs, [&](FigureId id) { return isLocal(id); });
}

std::vector<PerTile<double>> Survey::heldAmounts(std::span<const FigureId> sums) const {
  std::vector amounts(sums.size(), PerTile<double>(ground_.passable.size()));
  const auto isPassable = [&](TileId tile) { return ground_.passable[tile] != 0; };
  for (const TileId tile : ground_.passable.ids()) {
    for (std::size_t kind = 0; kind < sums.size(); ++kind) {
      const double amount = draft_.table().amount(draft_.originalContents()[tile], sums[kind]);
      if (amount == 0) continue;
      const std::span<const TileId> around = context_.grid().neighbours(tile);
      const auto beside = std::ranges::find_if(around, isPassable);
      if (isPassable(tile) || beside != around.end())
        amounts[kind][isPassable(tile) ? tile : *beside] += amount;
    }
  }
  return amounts;
}

void Survey::sampleEdits(Stream stream) {
  constexpr int kSamples = 40;
  constexpr double kCommonShare = 0.8;
  constexpr double kCommonShareLowered = 0.3;
  constexpr double kLargestExcessFactor = 4;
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
  Figures tilesThatAdd(sums_.count());
  Figures tilesLowered(sums_.count());
  for (int sample = 0; sample < kSamples && !land.empty(); ++sample) {
    const TileId tile = random.pick(land);
    const std::vector<Variant>& variants = draft_.variantsOf(tile, true);
    const Variant& first = variants.front();
    const Figures before = counts;
    Figures isLowered(sums_.count());
    for (const Variant& variant : variants) {
      const int layers = variant.changesTo(draft_.original(tile));
      const FeatureId feature = variant.feature.valid() ? variant.feature : first.feature;
      if (layers != 1 || (variant.feature != first.feature && isRare(tables[feature]))) continue;
      for (const FigureId id : counts.ids()) {
        const double change = table.amount(variant.content, id) - table.amount(first.content, id);
        editSize_[id] += std::abs(change);
        counts[id] += change != 0 ? 1 : 0;
        if (change < 0) isLowered[id] = 1;
      }
    }
    for (const FigureId id : counts.ids()) {
      tilesThatServe[id] += counts[id] > before[id] ? 1 : 0;
      tilesThatAdd[id] += table.amount(first.content, id) > 0 ? 1 : 0;
      tilesLowered[id] += isLowered[id];
    }
  }
  for (const FigureId id : counts.ids()) {
    editSize_[id] /= std::max(counts[id], 1.0);
    if (countsBareLand_[id] == 0) continue;
    scarcity_[id] = std::max(1.0, kCommonShare * kSamples / std::max(tilesThatServe[id], 1.0));
    excessFactor_[id] = std::clamp(kCommonShareLowered * tilesThatAdd[id] / std::max(tilesLowered[id], 0.5),
                                   1.0, kLargestExcessFactor);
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
  // A resource that is dealt may need a hill or a clearing.
  constexpr double kEditsForDealing = 0.2;
  const bool isDealt = countsBareLand_[formula.inputs.front()] == 0 && !draft_.isFinished();
  term.editsPerUnit = isDealt ? kEditsForDealing : scarcity_[formula.inputs.front()];
  term.excessFactor = excessFactor_[formula.inputs.front()];
}

void Survey::addRings(TileId tile, TileId pond) {
  const ContentTable& table = draft_.table();
  disc_.moveTo(tile);
  for (int ring = 0; ring <= farthestRing_; ++ring) {
    contents_.clear();
    disc_.visit(ring, ring, [&](TileId other) {
      contents_.push_back(other == pond ? water_ : draft_.originalContents()[other]);
    });
    for (const FigureId id : localFigures_) {
      if (id < figure::kFirstSum || sums_[id].scope == Scope::walk || ring < sums_[id].nearest ||
          ring > sums_[id].farthest)
        continue;
      double total = 0;
      for (const ContentId content : contents_) total += table.amount(content, id);
      scratch_[id] += total * (sums_[id].scope == Scope::shares ? ground_.reach.at(ring) : 1);
    }
  }
}

void Survey::addWalks(TileId tile, TileId pond) {
  if (pond.valid()) ground_.passable[pond] = 0;
  const std::span<const TileId> walked = walk_.from(tile, farthestWalk_);
  if (pond.valid()) ground_.passable[pond] = 1;
  for (const FigureId id : localFigures_) {
    if (id < figure::kFirstSum || sums_[id].scope != Scope::walk) continue;
    double total = 0;
    for (const TileId other : walked) {
      if (walk_.steps(other) > sums_[id].farthest) break;
      if (walk_.steps(other) >= sums_[id].nearest)
        total += draft_.table().amount(other == pond ? water_ : draft_.originalContents()[other], id);
    }
    scratch_[id] = total;
  }
}

/// Some start is likely to have none of what is scarce, such as barren land. This is by how much the figures
/// in scratch_ would still exceed their gaps after the edits, none of which changes a peak.
double Survey::lastingExcess() const {
  constexpr double kShareLeftOnOpenLand = 0.25;
  double excess = 0;
  for (const auto& [id, gap] : scarceGaps_) {
    if (scratch_[id] <= gap) continue;
    double left = 0;
    disc_.visit(sums_[id].nearest, sums_[id].farthest, [&, sum = id](TileId tile) {
      left += draft_.table().amount(draft_.originalContents()[tile], sum) *
              (ground_.passable[tile] == 0 ? 1 : kShareLeftOnOpenLand);
    });
    excess += std::max(left - gap, 0.0);
  }
  return excess;
}

/// From the figures in scratch_.
void Survey::fillRow(Row& row) const {
  row.figures.resize(localFigures_.size());
  std::ranges::transform(localFigures_, row.figures.begin(), [&](FigureId id) { return scratch_[id]; });
  row.terms.resize((localTerms_.size() + 3) / 4);
  for (std::size_t term = 0; term < localTerms_.size(); ++term)
    row.terms[term / 4][term % 4] = static_cast<float>(localTerms_[term].of(scratch_));
}

Survey::Row& Survey::addRow(TileId tile) {
  constexpr double kPondPrice = 0.2;
  constexpr double kPriceOfCoveringResource = 0.15;
  constexpr double kPriceOfCoveringWonder = 5;
  constexpr double kPriceOfStraying = 20;
  constexpr double kPriceOfLastingExcess = 2.5;
  std::fill(scratch_.begin(), scratch_.end(), 0.0);
  locations_.write(tile, scratch_);
  const Tile& here = draft_.original(tile);
  // The pond that a start here would get may already be there.
  TileId pond = pondFor(tile);
  for (const TileId next : context_.grid().neighbours(tile))
    pond = !here.freshWater && draft_.isPond(next) ? next : pond;
  if (pond.valid()) water_ = draft_.table().idOf(draft_.pondOn(pond));
  addRings(tile, pond);
  addWalks(tile, pond);

  Row row{.pond = pond};
  row.price = (here.resource.valid() ? kPriceOfCoveringResource : 0) +
              (context_.tables.isWonder(here) ? kPriceOfCoveringWonder : 0);
  row.price += kPriceOfLastingExcess * lastingExcess();
  if (std::ranges::count(isHomeZone_, 1) > 0 && !isInHomeZone(tile)) row.price += kPriceOfStraying;
  if (pond.valid()) {
    scratch_[sums_.freshWater] = 1;
    row.price += kPondPrice;
  }
  fillRow(row);
  rowIndex_[tile] = static_cast<int>(rows_.size());
  return rows_.emplace_back(std::move(row));
}

void Survey::write(TileId tile, Figures& figures) {
  const Row& row = rowOf(tile);
  for (std::size_t index = 0; index < localFigures_.size(); ++index)
    figures[localFigures_[index]] = row.figures[index];
}

void Survey::addSurcharge(TileId tile, double price) {
  rowOf(tile).surcharge += price;
  for (const TileId next : context_.grid().neighbours(tile)) {
    if (canHoldStart(next)) rowOf(next).surcharge += kSurcharge / 2;
  }
}

void Survey::shunPlacesWithout(ResourceId key) {
  const Tables& tables = context_.tables;
  const auto couldHold = [&](TileId tile) {
    Tile cleared = draft_.original(tile);
    if (cleared.blocked || tables.isWonder(cleared)) return false;
    if (tables.canHold(cleared, key)) return true;
    if (!cleared.feature.valid() || !comesAndGoes(tables[cleared.feature])) return false;
    cleared.feature = FeatureId();
    return tables.canHold(cleared, key);
  };
  const auto leadsThere = [&](TileId tile) {
    return ground_.passable[tile] != 0 || !context_.settings.rules.keysOnFoot;
  };
  const PerTile<int> steps =
      stepsFrom(context_.grid(), idsWhere(isShunned_.ids(), couldHold), leadsThere, ground_.reach.radius());
  for (const TileId tile : steps.ids()) isShunned_[tile] |= static_cast<Flag>(steps[tile] == kUnreached);
}

void Survey::correctWalks(TileId tile, const Figures& judged) {
  write(tile, scratch_);
  for (const FigureId id : localFigures_) {
    if (id >= figure::kFirstSum && sums_[id].scope == Scope::walk && countsBareLand_[id] != 0)
      scratch_[id] = judged[id];
  }
  fillRow(rowOf(tile));
}

TileId Survey::pondFor(TileId start) const {
  const FairnessSettings& settings = context_.settings;
  if (isNeeded_[sums_.freshWater] == 0 || settings.editsPerStart == 0 || draft_.tiles()[start].freshWater)
    return {};
  return draft_.pondBeside(start);
}

}  // namespace mapgen::world
