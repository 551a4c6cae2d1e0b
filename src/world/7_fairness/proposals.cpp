#include "world/7_fairness/proposals.hpp"

#include <algorithm>

namespace mapgen::world {
namespace {

/// The tiles that are looked at for one move, before it is given up.
constexpr int kLooks = 12;

}  // namespace

Proposals::Proposals(Draft& draft, const Ledger& ledger, const Holdings& holdings, const SiteRules* sites,
                     ResourceCounts counts, Random& random)
    : draft_(draft),
      tables_(draft.context().tables),
      sums_(draft.context().settings.figures),
      ledger_(ledger),
      holdings_(holdings),
      sites_(sites),
      counts_(counts),
      random_(random),
      deposits_(tables_.resources.size()) {
  for (const TileId tile : draft.tiles().ids()) {
    const Tile& here = draft.tiles()[tile];
    if (here.resource.valid()) deposits_[here.resource.index()].push_back(tile);
    if (tables_.isWonder(here)) wonders_.push_back(tile);
  }
}

void Proposals::note(const TileMove& move) {
  for (const auto& [tile, variant] : move.parts()) {
    if (variant.resource.valid()) deposits_[variant.resource.index()].push_back(tile);
    if (tables_.isWonder(draft_.tiles()[tile])) wonders_.push_back(tile);
  }
}

bool Proposals::mayChange(TileId tile) const {
  return !draft_.hasSite(tile) && !draft_.isPond(tile) && draft_.context().frame.symmetry.inside(tile);
}

bool Proposals::mayAlter(TileId tile) const {
  return mayChange(tile) && !tables_.isWonder(draft_.tiles()[tile]) &&
         !tables_.isWonder(draft_.original(tile));
}

bool Proposals::isReachable(TileId tile) const {
  const Tile& here = draft_.tiles()[tile];
  return holdings_.steps(tile) > 0 &&
         (!holdings_.holders(tile).empty() || (tables_.isSailable(here) && here.terrain != tables_.lake));
}

TileId Proposals::anyHeldTile(int seat) {
  const std::span<const TileId> held = ledger_.tilesOf(seat, sums_[sums_.room]);
  return random_.pick(held);
}

/// The tile as it is, with another resource or with none.
std::optional<Variant> Proposals::withResource(TileId tile, ResourceId resource) {
  const Tile& here = draft_.tiles()[tile];
  if (!mayAlter(tile) || (resource.valid() && !isReachable(tile))) return std::nullopt;
  for (const Variant& variant : draft_.variantsOf(tile, !ledger_.isFarFromStarts(tile))) {
    if (variant.resource == resource && variant.hasGroundOf(here)) return variant;
  }
  return std::nullopt;
}

std::optional<TileMove> Proposals::draw(int seat, FigureId sum, int direction, FarGround farGround) {
  return sums_[sum].counts == Counted::tiles ? alter(seat, sum, direction, farGround)
                                             : carry(seat, sum, direction);
}

std::optional<TileMove> Proposals::alter(int seat, FigureId sum, int direction, FarGround farGround) {
  const std::span<const TileId> tiles = ledger_.tilesOf(seat, sums_[sum]);
  if (tiles.empty()) return std::nullopt;
  const ContentTable& table = draft_.table();
  for (int look = 0; look < kLooks; ++look) {
    std::size_t index = random_.below(static_cast<int>(tiles.size()));
    // Only a tile that adds to the sum can add less.
    for (std::size_t skipped = 0; direction < 0 && table.amount(draft_.contents()[tiles[index]], sum) == 0;) {
      if (++skipped == tiles.size()) return std::nullopt;
      if (++index == tiles.size()) index = 0;
    }
    const TileId tile = tiles[index];
    if (!mayAlter(tile)) continue;
    const Variant now = draft_.current(tile);
    const bool takesResources = isReachable(tile);
    const bool isFar = ledger_.isFarFromStarts(tile);
    const double amount = table.amount(now.content, sum);
    // Of the variants that help, those that change one thing are the likeliest.
    const Variant* chosen = nullptr;
    double odds = 0;
    for (const Variant& variant : draft_.variantsOf(tile, farGround == FarGround::changes || !isFar)) {
      if ((table.amount(variant.content, sum) - amount) * direction <= 0) continue;
      if (variant.terrain != now.terrain && isFar) continue;
      const bool dealsResource = variant.resource != now.resource;
      if (dealsResource && variant.resource.valid() &&
          (!takesResources || (now.resource.valid() && counts_ == ResourceCounts::kept)))
        continue;
      const int changes = variant.changesTo(draft_.tiles()[tile]);
      const double own = (changes == 1 ? 1 : 0.15) * (dealsResource && variant.resource.valid() ? 0.4 : 1);
      odds += own;
      if (random_.unit() * odds < own) chosen = &variant;
    }
    if (chosen != nullptr) return withPartner(tile, Variant(*chosen), seat);
  }
  return std::nullopt;
}

std::optional<TileMove> Proposals::withPartner(TileId tile, const Variant& variant, int seat) {
  constexpr double kShareCarried = 0.3;
  TileMove move{{{{tile, variant}}}};
  const ResourceId old = draft_.tiles()[tile].resource;
  if (old == variant.resource) return move;
  const bool mustCarry = counts_ == ResourceCounts::kept;
  if (old.valid() && variant.resource.valid()) return mustCarry ? std::nullopt : std::optional(move);
  if (!mustCarry && !random_.chance(kShareCarried)) return move;

  // Within the territory, a resource that is carried changes nobody's holdings.
  const bool staysHome = !mustCarry || (!ledger_.isFarFromStarts(tile) && random_.chance(0.7));
  const Symmetry& symmetry = draft_.context().frame.symmetry;
  for (int look = 0; look < 2 * kLooks; ++look) {
    TileId other;
    if (old.valid()) {
      other = anyHeldTile(staysHome ? seat : random_.below(static_cast<int>(draft_.starts().size())));
    } else if (const std::vector<TileId>& deposits = deposits_[variant.resource.index()]; !deposits.empty()) {
      other = random_.pick(deposits);
      if (staysHome && std::ranges::count(holdings_.holders(other), seat) == 0) continue;
    }
    if (!other.valid() || draft_.tiles()[other].resource != variant.resource ||
        symmetry.leader(other) == symmetry.leader(tile) || symmetry.fixed(other) != symmetry.fixed(tile))
      continue;
    if (old.valid() && !tables_.canHold(draft_.tiles()[other], old)) continue;
    if (const std::optional<Variant> partner = withResource(other, old)) {
      if (mustCarry && old.valid() && !draft_.allows(other, *partner, tile)) continue;
      move.both[move.count++] = {other, *partner};
      return move;
    }
  }
  return mustCarry ? std::nullopt : std::optional(move);
}

std::optional<TileMove> Proposals::carry(int seat, FigureId sum, int direction) {
  const bool ofSites = sums_[sum].counts == Counted::sites;
  const Grid& grid = draft_.context().grid();
  const std::span<const TileId> own = ledger_.tilesOf(seat, sums_[sum]);
  const auto counts = [&](TileId tile) { return draft_.table().amount(draft_.contents()[tile], sum) != 0; };
  std::vector<TileId> pieces;
  if (direction < 0 || sums_[sum].timesSteps) {
    pieces.assign(own.begin(), own.end());
  } else if (ofSites) {
    for (const Site& site : draft_.sites()) pieces.push_back(grid.at(site.at));
  } else {
    pieces = wonders_;
  }
  std::erase_if(pieces, [&](TileId tile) { return !counts(tile); });
  if (pieces.empty() || own.empty()) return std::nullopt;

  // The nearer of two, so that what is carried tends to stay in its part of the map.
  const auto distanceOf = [&](TileId tile) { return grid.distance(tile, draft_.starts()[seat]); };
  const std::array drawn{random_.pick(pieces), random_.pick(pieces)};
  const TileId from = direction > 0 ? std::ranges::min(drawn, {}, distanceOf) : drawn.front();
  const Symmetry& symmetry = draft_.context().frame.symmetry;
  for (int look = 0; look < 4 * kLooks; ++look) {
    const int holder = sums_[sum].timesSteps || random_.chance(0.3)
                           ? seat
                           : random_.below(static_cast<int>(draft_.starts().size()));
    const TileId to = direction > 0 ? random_.pick(own) : anyHeldTile(holder);
    if (!mayChange(to) || symmetry.leader(to) == symmetry.leader(from) ||
        symmetry.fixed(to) != symmetry.fixed(from))
      continue;
    if (const std::optional<TileMove> move = ofSites ? carrySite(from, to) : carryWonder(from, to))
      return move;
  }
  return std::nullopt;
}

std::optional<TileMove> Proposals::carryWonder(TileId from, TileId to) {
  Tile source = draft_.tiles()[from];
  Tile target = draft_.tiles()[to];
  if (target.feature.valid() || target.resource.valid() || target.blocked || !isReachable(to) ||
      !tables_[source.feature].habitat.suits(target))
    return std::nullopt;
  std::swap(source.feature, target.feature);
  // What covers all of its habitat, as a flood plain does, comes back.
  for (int row = 0; row < std::ssize(tables_.features) && !source.feature.valid(); ++row) {
    const FeatureType& feature = tables_.features[row];
    if (feature.cover == 1 && !feature.wonder && feature.habitat.suits(source))
      source.feature = FeatureId(row);
  }
  if (tables_.isPassable(source) != tables_.isPassable(draft_.tiles()[from]) ||
      tables_.isPassable(target) != tables_.isPassable(draft_.tiles()[to]) ||
      (source.resource.valid() && !tables_.canHold(source, source.resource)))
    return std::nullopt;
  return TileMove{{{{from, draft_.variantOf(source)}, {to, draft_.variantOf(target)}}}, 2};
}

std::optional<TileMove> Proposals::carrySite(TileId from, TileId to) {
  const SiteTypeId type = draft_.siteTypeAt(from);
  if (sites_ == nullptr || !sites_->suits(draft_.context().settings.sites.types[type], to))
    return std::nullopt;
  return TileMove{
      {{{from, draft_.variantOf(draft_.tiles()[from])}, {to, draft_.variantOf(draft_.tiles()[to], type)}}},
      2,
      true};
}

bool Proposals::isAllowed(const TileMove& move) const {
  const auto& [first, second] = move.both;
  if (move.carriesSite) return sites_->canMove(draft_.sites(), first.tile, second.tile);
  if (move.count == 1) return draft_.allows(first.tile, first.variant);
  return draft_.allows(first.tile, first.variant, second.tile) &&
         draft_.allows(second.tile, second.variant, first.tile);
}

}  // namespace mapgen::world
