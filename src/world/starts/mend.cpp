#include "world/starts/mend.hpp"

#include <algorithm>
#include <limits>

namespace mapgen::world {
namespace {

class Mender {
 public:
  Mender(const StartContext& context, const Ground& ground, std::span<const TileId> starts,
         PerTile<Tile>& tiles, Stream stream)
      : context_(context),
        starts_(starts),
        tiles_(tiles),
        editor_(context, tiles, starts, stream),
        repair_(ground, context.frame.symmetry, starts, context.settings.editsPerStart, editor_) {}

  Mending run(KeySet everywhere) {
    Mending result;
    const auto forEachStart = [&](auto mend) {
      for (int start = 0; start < static_cast<int>(starts_.size()); ++start) {
        if (repair_.leads(start) && !mend(start)) result.unsound.push_back(starts_[start]);
      }
    };
    const FairnessSettings& settings = context_.settings;
    const std::vector<ResourceId>& keys = settings.rules.keyResources;
    for (std::size_t key = 0; key < keys.size(); ++key) {
      editor_.setReason("key_" + context_.tables[keys[key]].id, true);
      const bool wanted = (everywhere >> key & 1) != 0;
      forEachStart([&](int start) { return wanted ? supply(start, keys[key]) : withhold(start, keys[key]); });
    }
    editor_.setReason("start_food", false);
    forEachStart([&](int start) { return raise(start, &Yields::food, settings.rules.minFood); });
    editor_.setReason("start_production", false);
    forEachStart([&](int start) { return raise(start, &Yields::production, settings.rules.minProduction); });

    editor_.setReason("value_spread", false);
    const double goal = settings.teams.sizes.empty()
                            ? settings.valueSpread
                            : std::min(settings.valueSpread, 2 * settings.teamValueSpread);
    const double common = repair_.level(goal / 4);
    for (std::size_t start = 0; start < starts_.size(); ++start) {
      if (std::abs(repair_.values()[start] - common) > 0.4 * goal * std::abs(common))
        result.outliers.push_back(starts_[start]);
    }
    result.edits = editor_.edits();
    return result;
  }

 private:
  /// Makes the legal option of least cost.
  template <class Cost>
  bool makeBest(int start, const std::vector<EditOption>& options, Cost costOf) {
    const EditOption* best = nullptr;
    double bestCost = std::numeric_limits<double>::infinity();
    for (const EditOption& option : options) {
      const double cost = costOf(option);
      if (cost >= bestCost || !repair_.canMake(option, start)) continue;
      best = &option;
      bestCost = cost;
    }
    if (best != nullptr) repair_.make(*best, start);
    return best != nullptr;
  }

  bool supply(int start, ResourceId key) {
    if (!depositsNear(context_, tiles_, starts_[start], key).empty()) return true;
    std::vector<EditOption> options;
    for (const TileId tile : context_.frame.grid.within(starts_[start], context_.settings.reach.radius())) {
      if (!tiles_[tile].resource.valid() && context_.tables[key].habitat.suits(tiles_[tile]))
        options.push_back(editor_.resourceOption(tile, key));
    }
    // A weak start gets it near, where it counts in full.
    const double lead = repair_.values()[start] - meanOf(repair_.values());
    return makeBest(start, options, [&](const EditOption& option) {
      return std::abs(lead + repair_.gainOf(option, start)) + option.reluctance;
    });
  }

  bool withhold(int start, ResourceId key) {
    for (const TileId tile : depositsNear(context_, tiles_, starts_[start], key)) {
      if (tiles_[tile].resource != key) continue;  // cleared as the image of another
      const EditOption option = editor_.resourceOption(tile, ResourceId());
      if (!repair_.canMake(option, start)) return false;
      repair_.make(option, start);
    }
    return true;
  }

  bool raise(int start, int Yields::* yield, int floor) {
    const Tables& tables = context_.tables;
    const auto gainOf = [&](const EditOption& option) {
      return yieldsOf(tables, editor_.resultOf(option)).*yield - yieldsOf(tables, tiles_[option.tile]).*yield;
    };
    // Each pass spends some of the budget, so this ends.
    while (yieldsNear(context_, tiles_, starts_[start]).*yield < floor) {
      std::vector<EditOption> options;
      for (const TileId tile : context_.frame.grid.within(starts_[start], context_.settings.rules.yieldSteps))
        editor_.listOptions(tile, options);
      std::erase_if(options, [&](const EditOption& option) { return gainOf(option) <= 0; });
      if (!makeBest(start, options,
                    [&](const EditOption& option) { return option.reluctance - gainOf(option); }))
        return false;
    }
    return true;
  }

  const StartContext& context_;
  std::span<const TileId> starts_;
  const PerTile<Tile>& tiles_;
  WorldEditor editor_;
  Repair repair_;
};

}  // namespace

Mending mendStarts(const StartContext& context, const Ground& ground, std::span<const TileId> starts,
                   KeySet everywhere, PerTile<Tile>& tiles, Stream stream) {
  return Mender(context, ground, starts, tiles, stream).run(everywhere);
}

}  // namespace mapgen::world
