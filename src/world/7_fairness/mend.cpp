#include "world/7_fairness/mend.hpp"

#include <algorithm>
#include <map>

#include "fairness/levelling.hpp"

namespace mapgen::world {
namespace {

/// The share of the goal for values that the repair may use up.
constexpr double kValueWidthShare = 0.85;
constexpr double kValueUrgency = 0.7;
/// The same for a gauge that reaches out to where the worth is dealt afterwards.
constexpr double kFarWidthShare = 0.85;

/// The starts' values and gauges, and what an edit would do to them.
class Ledger {
 public:
  Ledger(const WorldEditor& editor, const Ground& ground, std::span<const Gauge> gauges)
      : editor_(editor), gauges_(gauges) {
    const StartContext& context = editor.context();
    const std::span<const TileId> starts = editor.starts();
    const std::vector<std::vector<Share>> shares = measureShares(ground, starts);
    figures.push_back({std::vector<double>(starts.size()), 0, false, kValueUrgency, true});
    const int farthest = std::max(editor.nearRadius(), farthestOf(gauges));
    for (const Gauge& gauge : gauges) {
      const bool drifts = !gauge.whole && gauge.farthest() > editor.nearRadius();
      figures.push_back({std::vector<double>(starts.size()), (drifts ? kFarWidthShare : 1) * gauge.gap,
                         gauge.whole, gauge.whole ? 1 : 2 / std::max(gauge.gap, 1e-3)});
    }
    for (int seat = 0; seat < std::ssize(starts); ++seat) {
      for (const TileId tile : context.grid().within(starts[seat], farthest)) {
        const Tile& content = editor.tiles()[tile];
        const int steps = context.grid().distance(starts[seat], tile);
        for (std::size_t index = 0; index < gauges.size(); ++index)
          figures[index + 1].totals[seat] += gauges[index].amountOn(context.tables, content, steps);
        const auto share = std::find_if(shares[seat].begin(), shares[seat].end(),
                                        [&](const Share& own) { return own.tile == tile; });
        const double fraction = share == shares[seat].end() ? 0 : share->fraction;
        figures[0].totals[seat] += fraction * context.tables.weightOf(content);
        stakes_.emplace(context.frame.symmetry.leader(tile), Stake{seat, steps, fraction});
      }
    }
    const FairnessSettings& settings = context.settings;
    const double goal = settings.teams.sizes.empty()
                            ? settings.valueSpread
                            : std::min(settings.valueSpread, 1.2 * settings.teamValueSpread);
    figures[0].width = kValueWidthShare * goal * std::abs(meanOf(figures[0].totals));
  }

  std::vector<Offer::Effect> effectsOf(const Change& change) const {
    const Tables& tables = editor_.context().tables;
    const Tile& before = editor_.tiles()[change.tile];
    const Tile after = editor_.resultOf(change);
    const double gain = tables.weightOf(after) - tables.weightOf(before);
    std::vector<Offer::Effect> effects;
    const auto add = [&](int figure, int seat, double amount) {
      if (amount == 0) return;
      for (Offer::Effect& known : effects) {
        if (known.figure != figure || known.start != seat) continue;
        known.change += amount;
        return;
      }
      effects.push_back({figure, seat, amount});
    };
    const auto [first, last] = stakes_.equal_range(editor_.context().frame.symmetry.leader(change.tile));
    for (auto entry = first; entry != last; ++entry) {
      const auto [seat, steps, fraction] = entry->second;
      add(0, seat, fraction * gain);
      for (int index = 0; index < std::ssize(gauges_); ++index)
        add(index + 1, seat,
            gauges_[index].amountOn(tables, after, steps) - gauges_[index].amountOn(tables, before, steps));
    }
    return effects;
  }

  std::vector<LevelledFigure> figures;  ///< the value, and then the gauges

 private:
  struct Stake {
    int seat;
    int steps;
    double fraction;  ///< of the tile's weight, in the start's value
  };

  const WorldEditor& editor_;
  std::span<const Gauge> gauges_;
  std::multimap<TileId, Stake> stakes_;  ///< by the leader of the tile's orbit
};

class Supplier {
 public:
  Supplier(WorldEditor& editor, const Ground& ground, std::span<const Gauge> gauges)
      : editor_(editor),
        context_(editor.context()),
        tiles_(editor.tiles()),
        ground_(ground),
        ledger_(editor, ground, gauges) {}

  std::vector<std::pair<TileId, bool>> run(KeySet everywhere) {
    const FairnessSettings& settings = context_.settings;
    const std::vector<ResourceId>& keys = settings.rules.keyResources;
    for (std::size_t key = 0; key < keys.size(); ++key) {
      const bool wanted = (everywhere >> key & 1) != 0;
      forEachStart({"key_" + context_.tables[keys[key]].id, true}, true,
                   [&](TileId start) { return settleKey(start, keys[key], wanted); });
    }
    for (int yield = 0; yield < context_.tables.yieldCount(); ++yield)
      forEachStart({"start_" + context_.tables.yields[yield].id}, true,
                   [&](TileId start) { return reachFloor(start, yield); });
    for (const Measure& measure : settings.measures) {
      const auto mend = [&, goal = measure.goal.value_or(0)](TileId start) {
        return measure.subject == Subject::yieldBeside
                   ? giveNeighbour(start, measure.index, goal)
                   : stock(start, static_cast<ResourceClass>(measure.index), goal);
      };
      if (measure.goal &&
          (measure.subject == Subject::yieldBeside || measure.subject == Subject::classInReach))
        forEachStart({measure.name}, false, mend);
    }
    return std::move(failures_);
  }

 private:
  template <class Mend>
  void forEachStart(Purpose purpose, bool hard, Mend mend) {
    purpose_ = std::move(purpose);
    for (const int seat : editor_.leadingSeats()) {
      if (!mend(editor_.starts()[seat])) failures_.emplace_back(editor_.starts()[seat], hard);
    }
  }

  /// Makes the legal change that leaves the start most like the others. `merit` counts against that.
  template <class Merit>
  bool makeBest(const std::vector<Change>& changes, Merit merit) {
    std::vector<double> means;
    means.reserve(ledger_.figures.size());
    for (const LevelledFigure& figure : ledger_.figures) means.push_back(meanOf(figure.totals));
    std::vector<std::pair<double, std::size_t>> ranked;
    for (std::size_t index = 0; index < changes.size(); ++index) {
      double cost = editor_.reluctanceOf(changes[index]) - merit(changes[index]);
      for (const auto& [figure, seat, change] : ledger_.effectsOf(changes[index])) {
        const double lead = ledger_.figures[figure].totals[seat] - means[figure];
        cost += ledger_.figures[figure].urgency * (std::abs(lead + change) - std::abs(lead));
      }
      ranked.emplace_back(cost, index);
    }
    std::sort(ranked.begin(), ranked.end());
    for (const auto& [cost, index] : ranked) {
      const std::vector<Offer::Effect> effects = ledger_.effectsOf(changes[index]);
      if (!editor_.make(changes[index], purpose_)) continue;
      for (const auto& [figure, seat, change] : effects) ledger_.figures[figure].totals[seat] += change;
      return true;
    }
    return false;
  }

  bool makeBest(const std::vector<Change>& changes) {
    return makeBest(changes, [](const Change&) { return 0; });
  }

  void offerResource(std::span<const TileId> places, ResourceId resource,
                     std::vector<Change>& changes) const {
    for (const TileId tile : places) {
      if (const std::optional<Change> change = planting(context_.tables, tiles_[tile], tile, resource))
        changes.push_back(*change);
    }
  }

  bool settleKey(TileId start, ResourceId key, bool wanted) {
    const std::vector<TileId> reach = keyReach(context_, ground_, start);
    for (const TileId tile : reach) {
      if (tiles_[tile].resource != key) continue;
      if (wanted) return true;
      if (!makeBest({{tile, Change::Part::resource}})) return false;
    }
    std::vector<Change> changes;
    if (wanted) offerResource(reach, key, changes);
    return !wanted || makeBest(changes);
  }

  bool reachFloor(TileId start, int yield) {
    constexpr double kMeritPerUnit = 3;
    const Tables& tables = context_.tables;
    const auto gainOf = [&](const Change& change) {
      return kMeritPerUnit *
             (tables.yieldOf(editor_.resultOf(change), yield) - tables.yieldOf(tiles_[change.tile], yield));
    };
    // Each pass spends some of the budget, so this ends.
    while (yieldNear(context_, tiles_, start, yield) < context_.settings.rules.floors[yield]) {
      std::vector<Change> changes;
      for (const TileId tile : context_.grid().within(start, context_.settings.rules.yieldSteps))
        listChanges(context_, tiles_[tile], tile, changes);
      std::erase_if(changes, [&](const Change& change) { return gainOf(change) <= 0; });
      if (!makeBest(changes, gainOf)) return false;
    }
    return true;
  }

  bool giveNeighbour(TileId start, int yield, double least) {
    if (bestYieldBeside(context_, tiles_, start, yield) >= least) return true;
    std::vector<Change> changes;
    for (const TileId tile : context_.grid().neighbours(start))
      listChanges(context_, tiles_[tile], tile, changes);
    std::erase_if(changes, [&](const Change& change) {
      return context_.tables.yieldOf(editor_.resultOf(change), yield) < least;
    });
    return makeBest(changes);
  }

  /// Brings the resources of a class within reach to the least, or one more.
  bool stock(TileId start, ResourceClass kind, double least) {
    const Tables& tables = context_.tables;
    const std::vector<TileId> reach = context_.grid().within(start, context_.settings.reach.radius());
    const auto present = [&] {
      std::vector<Change> removals;
      for (const TileId tile : reach) {
        const ResourceId resource = tiles_[tile].resource;
        if (resource.valid() && tables[resource].resourceClass == kind)
          removals.push_back({tile, Change::Part::resource});
      }
      return removals;
    };
    for (std::vector<Change> extra = present();
         kind == ResourceClass::luxury && std::ssize(extra) > least + 1; extra = present()) {
      std::erase_if(extra, [&](const Change& change) { return editor_.isKey(tiles_[change.tile].resource); });
      if (!makeBest(extra)) break;
    }
    while (std::ssize(present()) < least) {
      std::vector<Change> changes;
      for (int row = 0; row < std::ssize(tables.resources); ++row) {
        if (tables.resources[row].resourceClass == kind && tables.resources[row].frequency > 0 &&
            !editor_.isKey(ResourceId(row)))
          offerResource(reach, ResourceId(row), changes);
      }
      std::erase_if(changes,
                    [&](const Change& change) { return editor_.holdings().soleHolder(change.tile) < 0; });
      if (!makeBest(changes)) return false;
    }
    return true;
  }

  WorldEditor& editor_;
  const StartContext& context_;
  const PerTile<Tile>& tiles_;
  const Ground& ground_;
  Ledger ledger_;
  Purpose purpose_;
  std::vector<std::pair<TileId, bool>> failures_;
};

/// Books an edit to the gauge that it moves toward the others, or else to the value.
class LevellingEdits final : public OfferTaker {
 public:
  LevellingEdits(WorldEditor& editor, const Ledger& ledger, std::span<const Gauge> gauges)
      : editor_(editor), ledger_(ledger), gauges_(gauges) {
    const Grid& grid = editor.context().grid();
    std::vector<Change> changes;
    for (const int seat : editor.leadingSeats()) {
      const TileId start = editor.starts()[seat];
      changes.clear();
      for (const TileId tile : grid.within(start, std::max(editor.nearRadius(), farthestOf(gauges)))) {
        if (grid.distance(start, tile) <= editor.nearRadius() || editor.holdings().soleHolder(tile) == seat)
          listChanges(editor.context(), editor.tiles()[tile], tile, changes);
      }
      for (const Change& change : changes) {
        std::vector<Offer::Effect> effects = ledger.effectsOf(change);
        const auto matters = [&](const Offer::Effect& effect) {
          return effect.figure == 0 || gauges[effect.figure - 1].notices(effect.change);
        };
        if (std::none_of(effects.begin(), effects.end(), matters)) continue;
        changes_.push_back(change);
        offers_.push_back({seat, std::move(effects), editor.reluctanceOf(change)});
      }
    }
  }

  const std::vector<Offer>& offers() const { return offers_; }

  bool make(int offer) override {
    std::string reason = "value_spread";
    for (const auto& [figure, seat, change] : offers_[offer].effects) {
      const std::vector<double>& totals = ledger_.figures[figure].totals;
      const double lack = (meanOf(totals) - totals[seat]) * (change > 0 ? 1 : -1);
      if (figure > 0 && lack > gauges_[figure - 1].gap / 4) reason = gauges_[figure - 1].measure;
    }
    return editor_.make(changes_[offer], {reason});
  }

  void takeBackLast() override { editor_.takeBackLast(); }

 private:
  WorldEditor& editor_;
  const Ledger& ledger_;
  std::span<const Gauge> gauges_;
  std::vector<Change> changes_;
  std::vector<Offer> offers_;
};

}  // namespace

std::vector<std::pair<TileId, bool>> supplyStarts(WorldEditor& editor, const Ground& ground,
                                                  std::span<const Gauge> gauges, KeySet everywhere) {
  return Supplier(editor, ground, gauges).run(everywhere);
}

std::vector<TileId> levelStarts(WorldEditor& editor, const Ground& ground, const Survey& survey,
                                Ambition ambition) {
  const std::vector<Gauge>& gauges = survey.gauges;
  Ledger ledger(editor, ground, gauges);
  for (std::size_t index = 0; index < gauges.size(); ++index) {
    for (const TileId start : editor.starts()) {
      const SiteFigure& figure = survey.gaugeFigures[index][start];
      ledger.figures[index + 1].leeways.push_back(
          {figure.below - gauges[index].slack(), figure.above - gauges[index].slack()});
    }
  }
  if (ambition == Ambition::valueAndRoom) {
    for (LevelledFigure& figure : ledger.figures) figure.concedes = figure.last = !figure.last;
  }
  LevellingEdits edits(editor, ledger, gauges);
  std::vector<TileId> outliers;
  for (const int seat : level(ledger.figures, edits.offers(), edits))
    outliers.push_back(editor.starts()[seat]);
  return outliers;
}

}  // namespace mapgen::world
