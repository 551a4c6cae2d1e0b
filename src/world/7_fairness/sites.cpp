#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/format.hpp"
#include "core/math.hpp"
#include "geometry/routes.hpp"
#include "world/7_fairness/sites.hpp"

namespace mapgen::world {
namespace {

constexpr double kShareError = 1e-6;

class SiteDealer {
 public:
  SiteDealer(const StartContext& context, const PerTile<Tile>& tiles, std::span<const TileId> starts,
             const Holdings& holdings, std::span<const Site> kept)
      : context_(context),
        grid_(context.grid()),
        tiles_(tiles),
        starts_(starts),
        holdings_(holdings),
        occupied_(tiles.size()) {
    result_.sites.assign(kept.begin(), kept.end());
    for (const Site& site : kept) occupy(grid_.at(site.at));
    for (int seat = 0; seat < std::ssize(starts); ++seat) {
      if (context.frame.symmetry.leads(starts[seat])) seats_.push_back(seat);
      homeZones_.insert(context.zoneOf(starts[seat]));
    }
  }

  void deal(const SiteType& type, Stream stream) {
    type_ = &type;
    stream_ = stream;
    held_.assign(starts_.size(), 0);
    walked_.assign(starts_.size(), 0);
    toKin_ = PerTile<int>(tiles_.size(), kUnreached);
    const std::size_t before = result_.sites.size();
    bool topUp = false;
    for (const Site& site : result_.sites) {
      if (site.type == type.id) note(grid_.at(site.at));
      topUp = topUp || site.type == type.id;
    }
    if (type.zone == SiteZone::pass && !topUp) guardPasses();
    if (topUp || type.zone == SiteZone::pass) {
      topUpToRichest();
      return;
    }
    if (type.contested) {
      dealContested();
    } else {
      dealRounds();
    }
    const int order = context_.frame.symmetry.order();
    const int wanted = roundToInt(type.perPlayer * static_cast<double>(seats_.size())) * order;
    const int placed = static_cast<int>(result_.sites.size() - before);
    if (placed >= wanted) return;
    result_.missing += wanted - placed;
    result_.warnings.push_back(
        formatted("fairness.sites.{} asks for {} sites, and there is room for {} that the starts hold "
                  "evenly; widen its habitat or "
                  "its distance, or lower its spacing",
                  type.id, wanted, placed));
  }

  PlacedSites finish() && { return std::move(result_); }

 private:
  void occupy(TileId tile) {
    occupied_[tile] = 1;
    for (const TileId next : grid_.neighbours(tile)) occupied_[next] = 1;
  }

  void note(TileId tile) {
    const std::span<const int> holders = holdings_.holders(tile);
    for (const int seat : holders) {
      held_[seat] += 1 / static_cast<double>(holders.size());
      walked_[seat] += holdings_.steps(tile) / static_cast<double>(holders.size());
    }
    for (const TileId near : grid_.within(tile, 2 * type_->spacing))
      toKin_[near] = std::min(toKin_[near], grid_.distance(tile, near));
  }

  void place(TileId tile) {
    for (const TileId image : context_.frame.symmetry.orbit(tile)) {
      result_.sites.push_back({type_->id, grid_.coord(image)});
      occupy(image);
      note(image);
    }
  }

  bool isHome(TileId tile) const { return homeZones_.contains(context_.zoneOf(tile)); }

  bool liesInItsZone(TileId tile) const {
    if (type_->zone == SiteZone::own)
      return context_.zoneOf(tile) == context_.zoneOf(starts_[holdings_.holders(tile).front()]);
    return type_->zone == SiteZone::any || !isHome(tile);
  }

  bool suits(TileId tile) const {
    const Tables& tables = context_.tables;
    const Tile& here = tiles_[tile];
    const Habitat& habitat = type_->habitat;
    const Symmetry& symmetry = context_.frame.symmetry;
    if (!type_->distance.contains(holdings_.steps(tile)) || !liesInItsZone(tile)) return false;
    const bool footing = tables.isWater(here) ? !habitat.terrains.names.empty()
                                              : tables.isPassable(here) || !habitat.reliefs.names.empty();
    if (!footing || here.blocked || tables.isWonder(here) || !habitat.suits(here) || !symmetry.inside(tile))
      return false;
    if (here.resource.valid() && holdings_.steps(tile) > 0) return false;
    const Orbit<TileId> orbit = symmetry.orbit(tile);
    return std::all_of(orbit.begin() + 1, orbit.end(),
                       [&](TileId image) { return grid_.distance(tile, image) >= type_->spacing; });
  }

  bool isFree(TileId tile) const { return !occupied_[tile] && toKin_[tile] >= type_->spacing; }

  /// By seat, the tiles that suit the type and that it holds alone.
  std::vector<std::vector<TileId>> ownPlaces() const {
    std::vector<std::vector<TileId>> places(starts_.size());
    for (const TileId tile : holdings_.tiles()) {
      if (const int seat = holdings_.soleHolder(tile); seat >= 0 && suits(tile)) places[seat].push_back(tile);
    }
    return places;
  }

  /// The free place nearest to that many steps from its start, and away from its kin.
  TileId bestOf(const std::vector<TileId>& places, double steps) const {
    constexpr double kCrowdingPerStep = 0.3;
    std::pair best{std::numeric_limits<double>::infinity(), TileId()};
    for (const TileId tile : places) {
      if (!isFree(tile)) continue;
      best = std::min(best, {std::abs(holdings_.steps(tile) - steps) -
                                 kCrowdingPerStep * std::min(toKin_[tile], 2 * type_->spacing) +
                                 0.5 * stream_.at(tile.index()).unit(),
                             tile});
    }
    return best.second;
  }

  /// Everyone gets one in each round, a little farther out than in the last. A round that someone cannot
  /// finish is taken back, unless it is the first.
  void dealRounds() {
    const std::vector<std::vector<TileId>> places = ownPlaces();
    // The middle half of the land that the most cramped start has.
    Interval walks{0, type_->distance.high};
    for (const int seat : seats_) {
      if (places[seat].empty()) continue;
      walks.low = std::max<double>(walks.low, holdings_.steps(places[seat].front()));
      walks.high = std::min<double>(walks.high, holdings_.steps(places[seat][places[seat].size() * 9 / 10]));
    }
    std::vector<int> order = seats_;
    Random(stream_).shuffle(order);
    const int rounds = static_cast<int>(std::ceil(type_->perPlayer));
    int left = roundToInt(type_->perPlayer * static_cast<double>(order.size()));
    double due = 0;
    for (int round = 0; round < rounds; ++round) {
      // Outer rings hold more tiles, so they get more of the sites.
      due += mix(walks.low, std::max(walks.high, walks.low), std::sqrt((round + 0.5) / rounds));
      const std::size_t before = result_.sites.size();
      const int wanted = std::min(left, static_cast<int>(order.size()));
      int placed = 0;
      for (const int seat : order) {
        const TileId tile = placed < wanted ? bestOf(places[seat], due - walked_[seat]) : TileId();
        if (!tile.valid()) continue;
        place(tile);
        ++placed;
      }
      left -= placed;
      if (placed == wanted) continue;
      if (round > 0) result_.sites.resize(before);
      return;
    }
  }

  void dealContested() {
    std::vector<TileId> places = holdings_.tiles();
    std::erase_if(places, [&](TileId tile) { return holdings_.holders(tile).size() < 2 || !suits(tile); });
    std::vector<int> choices(starts_.size());
    for (const TileId tile : places) {
      for (const int seat : holdings_.holders(tile)) ++choices[seat];
    }
    const double wanted = type_->perPlayer * static_cast<double>(starts_.size());
    while (meanOf(held_) * static_cast<double>(starts_.size()) < wanted - 0.5) {
      const double most = *std::min_element(held_.begin(), held_.end()) + 1 + kShareError;
      std::pair best{std::numeric_limits<double>::infinity(), TileId()};
      for (const TileId tile : places) {
        const std::span<const int> holders = holdings_.holders(tile);
        const double share = 1 / static_cast<double>(holders.size());
        double cost = 0.1 * holdings_.steps(tile) + stream_.at(tile.index()).unit() -
                      0.2 * std::min(toKin_[tile], 2 * type_->spacing);
        bool fits = isFree(tile);
        for (const int seat : holders) {
          cost += share * (20 * held_[seat] - 10.0 / choices[seat]);
          fits = fits && held_[seat] + share <= most;
        }
        if (fits) best = std::min(best, {cost, tile});
      }
      if (!best.second.valid()) return;
      place(best.second);
    }
  }

  /// One on each way out of a start's zone, just beyond it.
  void guardPasses() {
    const auto walkable = [&](TileId tile) { return context_.tables.isPassable(tiles_[tile]); };
    const auto isThreshold = [&](TileId tile) {
      const auto leadsHome = [&](TileId next) {
        return walkable(next) && isHome(next) && context_.zoneOf(next) != context_.zoneOf(tile) &&
               (!isHome(tile) || context_.zoneOf(next) < context_.zoneOf(tile));
      };
      return walkable(tile) && !holdings_.holders(tile).empty() && countAround(grid_, tile, leadsHome) > 0;
    };
    const Components<TileId> passes = findComponents<TileId>(grid_, tiles_.size(), isThreshold);
    std::vector<std::pair<int, TileId>> posts(passes.count(), {-1, TileId()});
    for (const TileId tile : tiles_.ids()) {
      if (passes.of[tile] < 0) continue;
      const int width = countAround(grid_, tile, [&](TileId next) { return passes.of[next] >= 0; });
      posts[passes.of[tile]] = std::max(posts[passes.of[tile]], {width, tile});
    }
    for (const auto& [width, tile] : posts) {
      if (toKin_[tile] > 1) place(tile);
    }
  }

  void topUpToRichest() {
    const std::vector<std::vector<TileId>> places = ownPlaces();
    const double most = *std::max_element(held_.begin(), held_.end());
    const double walk = meanOf(walked_) / std::max(meanOf(held_), kShareError);
    for (const int seat : seats_) {
      while (held_[seat] < most - 1 - kShareError) {
        const TileId tile = bestOf(places[seat], walk);
        if (!tile.valid()) break;
        place(tile);
      }
    }
  }

  const StartContext& context_;
  const Grid& grid_;
  const PerTile<Tile>& tiles_;
  std::span<const TileId> starts_;
  const Holdings& holdings_;
  std::vector<int> seats_;  ///< one of each orbit
  std::set<int> homeZones_;
  PerTile<Flag> occupied_;
  PlacedSites result_;
  // Of the type in hand.
  const SiteType* type_ = nullptr;
  Stream stream_;
  std::vector<double> held_;
  std::vector<double> walked_;
  PerTile<int> toKin_;  ///< the steps to its nearest site, up to twice its spacing
};

}  // namespace

PlacedSites placeSites(const StartContext& context, const PerTile<Tile>& tiles,
                       std::span<const TileId> starts, const Holdings& holdings, std::span<const Site> kept,
                       Stream stream) {
  SiteDealer dealer(context, tiles, starts, holdings, kept);
  for (const SiteType& type : context.settings.places.sites) dealer.deal(type, stream.named(type.id));
  return std::move(dealer).finish();
}

}  // namespace mapgen::world
