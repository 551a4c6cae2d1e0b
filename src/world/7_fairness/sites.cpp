#include <algorithm>
#include <cmath>

#include "core/format.hpp"
#include "core/math.hpp"
#include "geometry/routes.hpp"
#include "world/7_fairness/sites.hpp"

namespace mapgen::world {
namespace {

constexpr double kShareError = 1e-6;
/// A guard gains nothing by standing more steps than this from the next one.
constexpr int kFarEnough = 6;

class SiteDealer {
 public:
  SiteDealer(const SiteRules& rules, std::span<const Site> kept)
      : rules_(rules),
        context_(rules.context()),
        grid_(context_.grid()),
        tiles_(rules.tiles()),
        starts_(rules.starts()),
        holdings_(rules.holdings()),
        occupied_(tiles_.size()) {
    result_.sites.assign(kept.begin(), kept.end());
    for (const Site& site : kept) occupy(grid_.at(site.at));
    for (int seat = 0; seat < std::ssize(starts_); ++seat) {
      if (context_.frame.symmetry.leads(starts_[seat])) seats_.push_back(seat);
    }
  }

  void deal(const SiteType& type, Stream stream) {
    type_ = &type;
    stream_ = stream;
    held_.assign(starts_.size(), 0);
    walked_.assign(starts_.size(), 0);
    toKin_ = PerTile<int>(tiles_.size(), kUnreached);
    const std::size_t before = result_.sites.size();
    if (std::ranges::count(result_.sites, type.id, &Site::type) > 0) return;
    if (type.zone == SiteZone::pass) {
      guardPasses();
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
    for (const TileId near : grid_.within(tile, std::max(2 * type_->spacing, kFarEnough)))
      toKin_[near] = std::min(toKin_[near], grid_.distance(tile, near));
  }

  void place(TileId tile) {
    for (const TileId image : context_.frame.symmetry.orbit(tile)) {
      result_.sites.push_back({type_->id, grid_.coord(image)});
      occupy(image);
      note(image);
    }
  }

  bool suits(TileId tile) const { return rules_.suits(*type_, tile); }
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
    constexpr double kPerUnmetNeed = 1.5;
    std::vector<std::pair<double, TileId>> offers;
    for (const TileId tile : places) {
      if (!isFree(tile)) continue;
      offers.emplace_back(std::abs(holdings_.steps(tile) - steps) -
                              kCrowdingPerStep * std::min(toKin_[tile], 2 * type_->spacing) +
                              0.5 * stream_.at(tile.index()).unit(),
                          tile);
    }
    std::ranges::sort(offers);
    std::pair best{std::numeric_limits<double>::infinity(), TileId()};
    for (const auto& [cost, tile] : offers) {
      if (cost >= best.first) break;
      const std::pair offer{cost + kPerUnmetNeed * rules_.unmetNeeds(*type_, tile), tile};
      if (offer < best && !rules_.closesPass(*type_, tile)) best = offer;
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
    std::erase_if(places, [&](TileId tile) { return !suits(tile) || rules_.closesPass(*type_, tile); });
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
        return walkable(next) && rules_.isHome(next) && context_.zoneOf(next) != context_.zoneOf(tile) &&
               (!rules_.isHome(tile) || context_.zoneOf(next) < context_.zoneOf(tile));
      };
      return walkable(tile) && !holdings_.holders(tile).empty() && countAround(grid_, tile, leadsHome) > 0;
    };
    const Components<TileId> passes = findComponents(grid_, isThreshold);
    std::vector<std::pair<int, TileId>> posts(passes.count(), {-1, TileId()});
    for (const TileId tile : tiles_.ids()) {
      if (passes.of[tile] < 0) continue;
      const int width = countAround(grid_, tile, [&](TileId next) { return passes.of[next] >= 0; });
      posts[passes.of[tile]] = std::max(posts[passes.of[tile]], {width, tile});
    }
    for (const auto& [width, tile] : posts) {
      if (toKin_[tile] > 1) place(tile);
    }
    // A guard stops only those who step next to it, so a wide pass may need another.
    const auto isUnguarded = [&](TileId tile) { return walkable(tile) && toKin_[tile] > 1; };
    for (const TileId tile : tiles_.ids()) {
      if (passes.of[tile] < 0 || !isUnguarded(tile)) continue;
      const auto slipsBy = [&](TileId next) {
        return isUnguarded(next) && rules_.isHome(next) && context_.zoneOf(next) != context_.zoneOf(tile);
      };
      if (countAround(grid_, tile, slipsBy) > 0) place(tile);
    }
  }

  /// A free place well away from the other guards, if possible on a way from one zone to another, and about
  /// `walk` steps from its start.
  TileId loneliestOf(const std::vector<TileId>& places, double walk) const {
    constexpr int kTooNear = 2;
    constexpr int kStepsForPass = 3;
    constexpr double kPerStepAstray = 0.3;
    std::pair best{-std::numeric_limits<double>::infinity(), TileId()};
    for (const TileId tile : places) {
      int steps = std::min(toKin_[tile], kFarEnough);
      if (!isFree(tile) || steps <= kTooNear) continue;
      const auto leadsOn = [&](TileId next) {
        return context_.tables.isPassable(tiles_[next]) && context_.zoneOf(next) != context_.zoneOf(tile);
      };
      steps += countAround(grid_, tile, leadsOn) > 0 ? kStepsForPass : 0;
      const double cost =
          kPerStepAstray * std::abs(holdings_.steps(tile) - walk) + rules_.unmetNeeds(*type_, tile);
      const std::pair offer{steps - cost + stream_.at(tile.index()).unit(), tile};
      if (offer > best && !rules_.closesPass(*type_, tile)) best = offer;
    }
    return best.second;
  }

  /// A start with few passes gets more guards elsewhere in its territory.
  void topUpToRichest() {
    const std::vector<std::vector<TileId>> places = ownPlaces();
    const double most = *std::max_element(held_.begin(), held_.end());
    const double walk = meanOf(walked_) / std::max(meanOf(held_), kShareError);
    for (const int seat : seats_) {
      while (held_[seat] < most - 1 - kShareError) {
        const TileId tile = loneliestOf(places[seat], walk);
        if (!tile.valid()) break;
        place(tile);
      }
    }
  }

  const SiteRules& rules_;
  const StartContext& context_;
  const Grid& grid_;
  const PerTile<Tile>& tiles_;
  std::span<const TileId> starts_;
  const Holdings& holdings_;
  std::vector<int> seats_;  ///< one of each orbit
  PerTile<Flag> occupied_;
  PlacedSites result_;
  // Of the type in hand.
  const SiteType* type_ = nullptr;
  Stream stream_;
  std::vector<double> held_;
  std::vector<double> walked_;
  PerTile<int> toKin_;  ///< the steps to its nearest site, where that is near enough to matter
};

}  // namespace

PlacedSites placeSites(const SiteRules& rules, std::span<const Site> kept, Stream stream) {
  SiteDealer dealer(rules, kept);
  for (const SiteType& type : rules.context().settings.sites.types) dealer.deal(type, stream.named(type.id));
  return std::move(dealer).finish();
}

}  // namespace mapgen::world
