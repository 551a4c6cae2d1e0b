#include "world/7_fairness/deal.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/math.hpp"
#include "geometry/routes.hpp"

namespace mapgen::world {
namespace {

/// The tiles that each start holds alone, from the best place for a new resource to the worst: away from the
/// start and from other resources, and outside the start's own zone where zones are each player's.
std::vector<std::vector<TileId>> soleHoldings(const WorldEditor& editor, Stream stream) {
  const StartContext& context = editor.context();
  const bool ownZones = context.settings.goalOf(Subject::sharedZones).has_value();
  std::vector<std::vector<std::pair<double, TileId>>> ranked(editor.starts().size());
  for (const TileId tile : editor.holdings().tiles()) {
    const int seat = editor.holdings().soleHolder(tile);
    if (seat < 0) continue;
    const bool crowded = countAround(context.grid(), tile,
                                     [&](TileId next) { return editor.tiles()[next].resource.valid(); }) > 0;
    const bool atHome = ownZones && context.zoneOf(tile) == context.zoneOf(editor.starts()[seat]);
    ranked[seat].emplace_back((editor.isNear(tile) ? 4 : 0) + (atHome ? 2 : 0) + (crowded ? 0.6 : 0) +
                                  stream.at(tile.index()).unit(),
                              tile);
  }
  std::vector<std::vector<TileId>> tiles(ranked.size());
  for (const int seat : editor.leadingSeats()) {
    std::sort(ranked[seat].begin(), ranked[seat].end());
    for (const auto& [rank, tile] : ranked[seat]) tiles[seat].push_back(tile);
  }
  return tiles;
}

class ResourceDealer {
 public:
  ResourceDealer(WorldEditor& editor, Stream stream)
      : editor_(editor),
        tables_(editor.context().tables),
        tiles_(editor.tiles()),
        own_(soleHoldings(editor, stream)),
        counts_(own_.size(), std::vector<int>(tables_.resources.size() + 1)),
        random_(stream) {
    for (std::size_t seat = 0; seat < own_.size(); ++seat) {
      for (const TileId tile : own_[seat]) ++counts_[seat][tiles_[tile].resource.index() + 1];
    }
  }

  /// So that the counts are whole numbers.
  void clearTies(ResourceClass kind, const Purpose& purpose) {
    for (const TileId tile : editor_.holdings().tiles()) {
      if (editor_.holdings().holders(tile).size() > 1 && isOf(kind, tile) && !editor_.isNear(tile))
        make({tile, Change::Part::resource}, purpose);
    }
  }

  void evenOutKinds(const Purpose& purpose) {
    for (const ResourceId resource : kindsOf(ResourceClass::strategic)) {
      std::vector<int> lacking = editor_.leadingSeats();
      std::erase_if(lacking, [&](int seat) { return countOf(seat, resource) > 0; });
      if (std::all_of(lacking.begin(), lacking.end(),
                      [&](int seat) { return placeFor(seat, resource).has_value(); })) {
        for (const int seat : lacking) give(seat, resource, purpose);
      } else {
        withdraw(resource, purpose);
      }
    }
    keepsKinds_ = true;
  }

  void evenOutCounts(ResourceClass kind, double gap, const Purpose& purpose) {
    std::vector<ResourceId> kinds = kindsOf(kind);
    const auto totalOf = [&](int seat) {
      double total = 0;
      for (const ResourceId resource : kinds) total += countOf(seat, resource);
      return total;
    };
    std::vector<double> totals;
    for (const int seat : editor_.leadingSeats()) totals.push_back(totalOf(seat));
    const double slack = std::floor(gap / 2);
    double target = roundToInt(meanOf(totals));
    // The richest go first: what one of them cannot lose, the others must gain.
    for (const int seat : editor_.leadingSeats()) {
      while (totalOf(seat) > target + slack && takeOne(seat, kind, kinds, purpose)) {
      }
    }
    for (const int seat : editor_.leadingSeats())
      target = std::max(target, totalOf(seat) - std::max(slack, std::floor(gap) - slack));
    for (const int seat : editor_.leadingSeats()) {
      while (totalOf(seat) < target - slack && giveOne(seat, kind, kinds, purpose)) {
      }
    }
  }

 private:
  bool isOf(ResourceClass kind, TileId tile) const {
    return tiles_[tile].resource.valid() && tables_[tiles_[tile].resource].resourceClass == kind;
  }

  std::vector<ResourceId> kindsOf(ResourceClass kind) const {
    return idsWhere(IdRange<ResourceId>(static_cast<int>(tables_.resources.size())),
                    [&](ResourceId id) { return tables_[id].resourceClass == kind; });
  }

  int countOf(int seat, ResourceId resource) const { return counts_[seat][resource.index() + 1]; }

  bool make(const Change& change, const Purpose& purpose) {
    const std::size_t known = editor_.edits().size();
    if (!editor_.make(change, purpose)) return false;
    for (const Edit& edit : std::span(editor_.edits()).subspan(known)) {
      const int seat = editor_.holdings().soleHolder(edit.tile);
      if (seat < 0) continue;
      --counts_[seat][edit.before.resource.index() + 1];
      ++counts_[seat][edit.after.resource.index() + 1];
    }
    return true;
  }

  /// What lies near a start has been settled by its rule, where it has one.
  bool isSettled(TileId tile, ResourceId resource) const {
    return editor_.isNear(tile) && editor_.isKey(resource);
  }

  std::optional<Change> placeFor(int seat, ResourceId resource, bool nearToo = true) const {
    if (tables_[resource].frequency == 0) return std::nullopt;
    // Groundwork is done only for a kind that the start would otherwise lack.
    std::optional<Change> laboured;
    for (const TileId tile : own_[seat]) {
      if (editor_.isNear(tile) && !nearToo) break;
      const std::optional<Change> change = planting(tables_, tiles_[tile], tile, resource);
      const bool plain = change && change->groundwork == Change::Groundwork::none;
      if (!change || (!plain && laboured) || isSettled(tile, resource) || !editor_.allows(*change)) continue;
      if (plain) return change;
      laboured = change;
    }
    return nearToo && countOf(seat, resource) == 0 ? laboured : std::nullopt;
  }

  bool give(int seat, ResourceId resource, const Purpose& purpose, bool nearToo = true) {
    const std::optional<Change> change = placeFor(seat, resource, nearToo);
    return change && make(*change, purpose);
  }

  /// Takes a kind from all who hold it. A region that must keep some gets them where nobody holds them.
  void withdraw(ResourceId resource, const Purpose& purpose) {
    for (const TileId tile : editor_.holdings().tiles()) {
      const Change removal{tile, Change::Part::resource};
      if (tiles_[tile].resource != resource || isSettled(tile, resource) || make(removal, purpose)) continue;
      for (const TileId spare : tiles_.ids()) {
        if (tiles_[spare].region == tiles_[tile].region && editor_.holdings().holders(spare).empty() &&
            !tiles_[spare].resource.valid() && !editor_.isNear(spare) &&
            make({spare, Change::Part::resource, resource.index()}, purpose))
          break;
      }
      make(removal, purpose);
    }
  }

  /// From the kind that the start has fewest of.
  void sortByScarcity(int seat, std::vector<ResourceId>& kinds) {
    random_.shuffle(kinds);
    std::stable_sort(kinds.begin(), kinds.end(),
                     [&](ResourceId a, ResourceId b) { return countOf(seat, a) < countOf(seat, b); });
  }

  bool giveOne(int seat, ResourceClass kind, std::vector<ResourceId>& kinds, const Purpose& purpose) {
    sortByScarcity(seat, kinds);
    for (const bool nearToo : {false, true}) {
      for (const ResourceId resource : kinds) {
        if (kind == ResourceClass::strategic && keepsKinds_ && countOf(seat, resource) == 0) continue;
        if (give(seat, resource, purpose, nearToo)) return true;
      }
    }
    return false;
  }

  bool takeOne(int seat, ResourceClass kind, std::vector<ResourceId>& kinds, const Purpose& purpose) {
    sortByScarcity(seat, kinds);
    const bool nearIsKept =
        editor_.context().settings.goalOf(Subject::classInReach, static_cast<int>(kind)).has_value();
    for (const bool near : {false, true}) {
      for (auto resource = kinds.rbegin(); resource != kinds.rend() && !(near && nearIsKept); ++resource) {
        if (kind == ResourceClass::strategic && keepsKinds_ && countOf(seat, *resource) < 2) continue;
        for (auto tile = own_[seat].rbegin(); tile != own_[seat].rend(); ++tile) {
          if (tiles_[*tile].resource == *resource && editor_.isNear(*tile) == near &&
              !isSettled(*tile, *resource) && make({*tile, Change::Part::resource}, purpose))
            return true;
        }
      }
    }
    return false;
  }

  WorldEditor& editor_;
  const Tables& tables_;
  const PerTile<Tile>& tiles_;
  std::vector<std::vector<TileId>> own_;
  std::vector<std::vector<int>> counts_;  ///< on `own_`: by leading seat, and by 1 + the resource
  Random random_;
  bool keepsKinds_ = false;
};

class WorthDealer {
 public:
  WorthDealer(WorldEditor& editor, const Ground& ground, std::span<const Gauge> gauges, Stream stream)
      : editor_(editor),
        gauges_(gauges),
        context_(editor.context()),
        own_(soleHoldings(editor, stream)),
        worth_(own_.size()),
        random_(stream) {
    for (const TileId tile : editor.holdings().tiles()) {
      const std::span<const int> holders = editor.holdings().holders(tile);
      for (const int seat : ground.passable[tile] ? holders : std::span<const int>())
        worth_[seat] += context_.tables.weightOf(editor.tiles()[tile]) / static_cast<double>(holders.size());
    }
    for (std::vector<TileId>& tiles : own_)
      std::erase_if(tiles, [&](TileId tile) { return editor.isNear(tile) || !ground.passable[tile]; });
  }

  void run(double spread) {
    const double width = kWidthShare * spread * std::abs(meanOf(worth_));
    // Poor land is easier to enrich than rich land to strip, so the window lies high.
    const auto [least, most] = extremes();
    const double ceiling =
        std::max(mix(meanOf(worth_) + width / 2, most, kLeanToRichest), std::min(least + width, most));
    for (const Change::Part part : {Change::Part::resource, Change::Part::feature}) {
      for (const int seat : editor_.leadingSeats()) move(seat, part, -1, ceiling);
      for (const int seat : editor_.leadingSeats())
        move(seat, part, 1, std::min(ceiling, extremes().second) - width);
    }
    // Whoever could not get there draws the others along.
    for (const Change::Part part : {Change::Part::resource, Change::Part::feature}) {
      for (const int seat : editor_.leadingSeats()) move(seat, part, 1, extremes().second - width);
      for (const int seat : editor_.leadingSeats()) move(seat, part, -1, extremes().first + width);
    }
  }

 private:
  static constexpr double kWidthShare = 0.9;
  static constexpr double kLeanToRichest = 0.2;
  /// Of a territory's tiles, so that its land stays what it was.
  static constexpr double kMostChangedShare = 0.2;

  std::pair<double, double> extremes() const {
    std::pair range{worth_[editor_.leadingSeats().front()], worth_[editor_.leadingSeats().front()]};
    for (const int seat : editor_.leadingSeats())
      range = {std::min(range.first, worth_[seat]), std::max(range.second, worth_[seat])};
    return range;
  }

  /// Woods grow and shrink at their edges.
  bool looksNatural(const Change& change) const {
    if (change.part != Change::Part::feature) return true;
    const FeatureId feature = change.row >= 0 ? FeatureId(change.row) : editor_.tiles()[change.tile].feature;
    const int around = countAround(context_.grid(), change.tile,
                                   [&](TileId next) { return editor_.tiles()[next].feature == feature; });
    return change.row >= 0 ? around > 0 : 2 * around <= context_.grid().neighbourCount();
  }

  bool upsetsGauge(int seat, const Change& change) const {
    const int steps = context_.grid().distance(editor_.starts()[seat], change.tile);
    return std::any_of(gauges_.begin(), gauges_.end(), [&](const Gauge& gauge) {
      return gauge.notices(gauge.amountOn(context_.tables, editor_.resultOf(change), steps) -
                           gauge.amountOn(context_.tables, editor_.tiles()[change.tile], steps));
    });
  }

  /// Up (direction 1) or down (-1), until the worth has reached `limit`.
  void move(int seat, Change::Part part, int direction, double limit) {
    const Tables& tables = context_.tables;
    const auto gainOf = [&](const Change& change) {
      return tables.weightOf(editor_.resultOf(change)) - tables.weightOf(editor_.tiles()[change.tile]);
    };
    const std::vector<TileId>& tiles = own_[seat];
    int& changed = changed_[{seat, part}];
    std::vector<Change> changes;
    for (std::size_t index = 0; index < tiles.size() && (limit - worth_[seat]) * direction > 0 &&
                                changed < kMostChangedShare * static_cast<double>(tiles.size());
         ++index) {
      const TileId tile = tiles[direction > 0 ? index : tiles.size() - 1 - index];
      changes.clear();
      listChanges(context_, editor_.tiles()[tile], tile, changes);
      random_.shuffle(changes);
      for (const Change& change : changes) {
        const double gain = change.part == part ? gainOf(change) : 0;
        if (gain * direction <= 0 || !looksNatural(change) || upsetsGauge(seat, change) ||
            !editor_.make(change, {"worth_spread"}))
          continue;
        worth_[seat] += gain;
        ++changed;
        break;
      }
    }
  }

  WorldEditor& editor_;
  std::span<const Gauge> gauges_;
  const StartContext& context_;
  std::vector<std::vector<TileId>> own_;
  std::vector<double> worth_;
  std::map<std::pair<int, Change::Part>, int> changed_;
  Random random_;
};

}  // namespace

void clearSealedResources(WorldEditor& editor, const Ground& ground) {
  if (!editor.context().settings.goalOf(Subject::sealed)) return;
  for (const TileId tile : sealedResources(editor.context(), editor.tiles(), ground, editor.starts()))
    editor.make({tile, Change::Part::resource}, {"sealed_resources", true});
}

void dealResources(WorldEditor& editor, Stream stream) {
  const FairnessSettings& settings = editor.context().settings;
  ResourceDealer dealer(editor, stream);
  for (const ResourceClass kind : {ResourceClass::strategic, ResourceClass::luxury, ResourceClass::bonus}) {
    const std::optional<double> gap = settings.goalOf(Subject::classHeld, static_cast<int>(kind));
    const bool byKind = kind == ResourceClass::strategic && settings.goalOf(Subject::strategicKinds);
    const Purpose purpose{std::string(kResourceClassNames[static_cast<int>(kind)]) + "_gap"};
    if (gap || byKind) dealer.clearTies(kind, purpose);
    if (byKind) dealer.evenOutKinds({"strategic_kinds_uneven"});
    if (gap) dealer.evenOutCounts(kind, *gap, purpose);
  }
}

void dealWorth(WorldEditor& editor, const Ground& ground, std::span<const Gauge> gauges, Stream stream) {
  if (const std::optional<double> spread = editor.context().settings.goalOf(Subject::worth))
    WorthDealer(editor, ground, gauges, stream).run(*spread);
}

}  // namespace mapgen::world
