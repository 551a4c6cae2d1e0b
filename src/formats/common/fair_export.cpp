#include <algorithm>
#include <utility>

#include "core/format.hpp"
#include "formats/common/game_export.hpp"
#include "formats/common/mapping.hpp"
#include "formats/common/signature.hpp"
#include "formats/exporter.hpp"
#include "formats/importer.hpp"
#include "map/imported.hpp"
#include "map/queries.hpp"
#include "preset/merge.hpp"
#include "world/7_fairness/rebalance.hpp"

namespace mapgen {
namespace {

/// How often balancing is tried, each time with another seed.
constexpr int kBalanceAttempts = 6;

/// The numbers of broken hard rules and of missed goals. The smaller pair is the fairer.
std::pair<int, int> countFailures(const Report& report) {
  std::pair<int, int> faults;
  for (const RuleResult& rule : report.rules) (rule.hard ? faults.first : faults.second) += rule.ok ? 0 : 1;
  return faults;
}

/// Whether a rule or goal now fails that either passed before, or failed with a different figure.
bool isLessFair(const Report& now, const Report& before) {
  return std::ranges::any_of(now.rules, [&](const RuleResult& rule) {
    const auto missedBefore = [&](const RuleResult& old) { return old.id == rule.id && !old.ok; };
    return !rule.ok && (std::ranges::none_of(before.rules, missedBefore) ||
                        now.metric(rule.id) != before.metric(rule.id));
  });
}

/// Lists the changes in words. `turned` says that the game swaps x and y, so they are swapped back.
std::vector<std::string> changesBetween(const Map& before, const Map& after, bool turned) {
  const auto place = [turned](Coord at) {
    return turned ? formatted("{},{}", at.y, at.x) : formatted("{},{}", at.x, at.y);
  };
  std::vector<std::string> changes;
  for (std::size_t seat = 0; seat < std::min(before.starts.size(), after.starts.size()); ++seat) {
    const Coord from = before.starts[seat].at;
    const Coord to = after.starts[seat].at;
    if (from != to) changes.push_back(formatted("start {}: {} -> {}", seat + 1, place(from), place(to)));
  }
  for (const std::string_view name : kTableLayers) {
    const auto idOn = [](const Layer& layer, TileId tile) {
      return layer.entry(tile) != nullptr ? std::string_view(layer.entry(tile)->id) : "none";
    };
    const Layer& from = before.layer(name);
    const Layer& to = after.layer(name);
    for (const TileId tile : before.grid.tiles()) {
      if (idOn(from, tile) == idOn(to, tile)) continue;
      changes.push_back(formatted("{} {}: {} -> {}", place(before.grid.coord(tile)), name, idOn(from, tile),
                                  idOn(to, tile)));
    }
  }
  const auto listSitesOnlyOn = [&](const Map& map, const Map& other, std::string_view verb) {
    for (const Site& site : map.sites) {
      const auto same = [&](const Site& each) { return each.at == site.at && each.type == site.type; };
      if (std::ranges::none_of(other.sites, same))
        changes.push_back(formatted("{} site: {} {}", place(site.at), site.type, verb));
    }
  };
  listSitesOnlyOn(before, after, "removed");
  listSitesOnlyOn(after, before, "added");
  return changes;
}

class FairExport {
 public:
  FairExport(const Map& map, const Exporter& game, const ExportOptions& options, FileSource& files)
      : map_(map), game_(game), options_(options), files_(files), gameMapping_(options.mapping) {
    if (!options.preset) rules_ = games::rulesFor(map, game.editions);
    if (options.preset && games::isBuiltInCombination(*options.preset)) rules_.preset = *options.preset;
    // The user's mapping translates the original map's ids. A map that was read back already has the game's
    // ids, so it needs the built-in tables.
    if (!gameMapping_ || !gameMapping_->is<Json::Object>() || options.preset) return;
    for (const std::string_view table : {"terrain", "relief", "feature", "resource", "fallback", "sites"})
      gameMapping_->erase(table);
  }

  Export run() const {
    Export result = write(map_, options_.mapping);
    const bool wasFair = map_.report.ok && map_.report.balanced;
    // An imported map goes back to its own game as it came. To another game it goes unchanged unless it is
    // fair.
    if (options_.asIs || map_.starts.empty() || importedValue(map_, game_.format, "format")) return result;
    const bool judgeOnly = isImported(map_) && !wasFair;
    if (!judgeOnly) {
      for (const std::string& rule : brokenHardRules(map_.report))
        result.errors.push_back(formatted("the map was not fair before the export: {}", rule));
    }
    const std::optional<Map> seen = judged(result);
    if (!seen) return result;
    GameVerdict verdict{seen->presetName(), seen->report};
    if (!judgeOnly && map_.report.ok && isLessFair(seen->report, map_.report)) {
      evenOut(*seen, result, verdict);
      for (const RuleResult& rule : verdict.report.rules) {
        if (rule.ok || (!rule.hard && !wasFair)) continue;
        result.errors.push_back(formatted(
            "by the tables of {}, this land could not be evened out: {} {} is {}: {}", verdict.preset,
            rule.hard ? "hard rule" : "goal", rule.id, rule.hard ? "broken" : "missed", rule.detail));
      }
    }
    result.verdict = std::move(verdict);
    return result;
  }

 private:
  Export write(const Map& map, const std::optional<Json>& ownMapping) const {
    const Json mapping = mappingFor(game_.format, ownMapping);
    ExportOptions options = options_;
    options.mapping = ownMapping;
    return game_.write({map, options, JsonView(mapping), files_, rules_, &map_});
  }

  /// A mod's folder holds the map in its last file.
  Imported readBack(const Export& written) const {
    const ExportedFile& file = game_.format == "civ7" ? written.files.back() : written.files.front();
    return importMap({{}, file.name, file.bytes},
                     {options_.preset.value_or(rules_.preset), rules_.settings, gameMapping_}, files_);
  }

  /// Reads the file back and judges it. If that is impossible, adds a note and returns nothing.
  std::optional<Map> judged(Export& written) const {
    std::string cause =
        "the mapping names things that the game's preset lacks; give their tables with --preset";
    try {
      Imported read = readBack(written);
      if (read.knowsAllNames) return std::move(read.map);
    } catch (const InputError& error) {
      if (options_.preset) throw;
      cause = error.what();
    }
    written.notes.push_back("not judged by the game's tables, since " + cause);
    return std::nullopt;
  }

  /// The game's preset, with the map's symmetry and its pinned starts.
  Json balancingPreset(const Map& seen) const {
    Json preset = seen.recipe.preset;
    const JsonView own(map_.recipe.preset);
    if (const auto symmetry = own.find("symmetry"); symmetry && seen.grid == map_.grid)
      preset.set("symmetry", symmetry->json());
    Json pins = Json::list();
    for (const JsonView& pin : own.at("fairness").itemsAt("pins")) {
      const int number = pin.at("start").integer(1, static_cast<int>(seen.starts.size()));
      const Coord at = seen.starts[number - 1].at;
      pins.push(Json::object({{"start", number}, {"x", at.x}, {"y", at.y}}));
    }
    setByPath(preset, "fairness.pins", std::move(pins), "the map's pins");
    return preset;
  }

  /// Balances the map and keeps the fairest file. The notes of the first export are kept, because only they
  /// list what the game could not hold.
  void evenOut(Map seen, Export& result, GameVerdict& verdict) const {
    seen.recipe.seed = map_.recipe.seed;
    Json preset = balancingPreset(seen);
    for (int search = 0; search < kBalanceAttempts && countFailures(verdict.report) != std::pair(0, 0);
         ++search) {
      if (search > 0) setByPath(preset, "fairness.seed", search, "the export");
      Map fair;
      try {
        fair = world::balanceMap(seen, preset, world::KeptStarts::ifFair, world::AuthorsCounts::free);
      } catch (const RuleError& error) {
        result.notes.push_back(formatted("no fairer map was found: {}", error.what()));
        return;
      }
      fair.details.set("imported", creditsOf(map_));
      Export written = write(fair, gameMapping_);
      Report report = readBack(written).map.report;
      if (countFailures(report) >= countFailures(verdict.report)) continue;
      verdict.report = std::move(report);
      verdict.changes = changesBetween(seen, fair, seen.grid.shape() != map_.grid.shape());
      result.files = std::move(written.files);
      result.instructions = std::move(written.instructions);
      for (const Json::Member& fact : *written.facts.as<Json::Object>()) {
        if (fact.key != "coordinates") result.facts.set(fact.key, fact.value);
      }
    }
  }

  const Map& map_;
  const Exporter& game_;
  const ExportOptions& options_;
  FileSource& files_;
  std::optional<Json> gameMapping_;  ///< the user's mapping, as it applies to a map in the game's own ids
  games::Rules rules_;
};

}  // namespace

Export exportFairly(const Map& map, const Exporter& game, const ExportOptions& options, FileSource& files) {
  return FairExport(map, game, options, files).run();
}

}  // namespace mapgen
