#include "cli/batch/batch.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <utility>

#include "cli/batch/batch_log.hpp"
#include "cli/batch/filter.hpp"
#include "cli/batch/seed_list.hpp"
#include "cli/terminal/progress.hpp"
#include "core/format.hpp"
#include "core/ordered_work.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"

namespace mapgen::cli {
namespace {

struct SortKey {
  std::string metric;
  bool descending = false;
};

/// Which of a batch's maps to keep.
struct Selection {
  Filter filter;
  std::vector<SortKey> order;  ///< each breaks the ties of those before it
  std::optional<std::size_t> top;

  bool ranks() const { return top || !order.empty(); }

  /// Lower is better.
  std::vector<double> rankOf(const Outcome& outcome) const {
    std::vector<double> rank;
    for (const SortKey& key : order) {
      const auto value = outcome.report ? outcome.report->metric(key.metric) : std::nullopt;
      rank.push_back(!value ? std::numeric_limits<double>::infinity() : key.descending ? -*value : *value);
    }
    return rank;
  }
};

SortKey readSortKey(std::string_view text, const std::vector<std::string>& metrics) {
  const bool descending = text.starts_with('-');
  const std::string metric(text.substr(descending ? 1 : 0));
  if (!contains(metrics, metric))
    refuse("--sort: {} is not a metric; {}", inQuotes(metric), suggestName(metric, metrics));
  return {metric, descending};
}

Selection readSelection(const Arguments& arguments, const std::vector<std::string>& metrics) {
  Selection selection;
  if (const auto where = arguments.text("where")) selection.filter = parseFilter(*where, metrics);
  for (const std::string& list : arguments.values("sort")) {
    for (const std::string_view key : split(list, ','))
      selection.order.push_back(readSortKey(trimmed(key), metrics));
  }
  selection.top = arguments.integer("top", 1, std::numeric_limits<int>::max());
  return selection;
}

/// Each thread makes its own maps. In a short batch, the spare threads help with those.
int jobsForEachMap(const Plan& plan, std::optional<double> maps) {
  return maps && *maps >= 1 ? std::max(1, static_cast<int>(plan.jobs / *maps)) : 1;
}

/// Tries every seed, and hands `keep` those that pass the filter, in order, until it returns false.
void trySeeds(const Plan& plan, SeedList& seeds, SeedWork work, BatchLog& log,
              const std::function<bool(Outcome)>& keep) {
  work.jobs = jobsForEachMap(plan, seeds.count());
  BatchProgress progress(work.write ? "Making" : "Searching", seeds.count());
  const auto process = [&](const SeedEntry& entry) {
    if (entry.seed) return processSeed(plan, *entry.seed, work);
    Outcome refused{entry.text, Exit::badInput, {}, {entry.error}};
    refused.kept = false;
    refused.isSeed = false;
    return refused;
  };
  bool first = true;
  workInOrder(
      plan.jobs, [&] { return seeds.next(); }, process,
      [&](Outcome outcome) {
        // Options that the first map refuses would be refused by them all.
        if (outcome.isSeed && std::exchange(first, false) && outcome.status == Exit::badInput)
          throw InputError(outcome.errors.back());
        log.noteTried(outcome);
        const bool goOn = !outcome.kept || keep(std::move(outcome));
        progress.advance();
        return goOn;
      });
}

/// The best maps, with ties in the order of their seeds. Nothing is drawn or written.
std::vector<Outcome> findBest(const Plan& plan, SeedList& seeds, const Selection& selection, BatchLog& log) {
  std::multimap<std::vector<double>, Outcome> best;
  trySeeds(plan, seeds, {1, false, selection.filter}, log, [&](Outcome outcome) {
    if (outcome.status != Exit::done) return true;
    std::vector<double> rank = selection.rankOf(outcome);
    best.emplace(std::move(rank), std::move(outcome));
    if (selection.top && best.size() > *selection.top) best.erase(std::prev(best.end()));
    return !selection.order.empty() || best.size() != selection.top;
  });
  return transformed(best, [](const auto& ranked) { return ranked.second; });
}

/// Making the winners a second time costs less than holding every candidate's stages.
void writeBest(const Plan& plan, const std::vector<Outcome>& best, BatchLog& log) {
  const auto count = static_cast<double>(best.size());
  const SeedWork work{jobsForEachMap(plan, count)};
  BatchProgress progress("Writing", count);
  std::size_t next = 0;
  workInOrder(
      plan.jobs, [&] { return next < best.size() ? &best[next++] : nullptr; },
      [&](const Outcome& found) {
        return plan.write == WriteLevel::none ? found : processSeed(plan, Seed::parse(found.seed), work);
      },
      [&](const Outcome& outcome) {
        log.noteErrors(outcome);
        log.printKept(outcome);
        progress.advance();
        return true;
      });
}

}  // namespace

OptionGroup batchOptions() {
  return {"Batches",
          {{"seeds", "LIST",
            "Many maps: a range such as 1..1000, a list such as 1,5,10..20, or - for lines of stdin."},
           {"where", "CONDITION", "Keep the maps that meet it, such as 'balanced and landmasses>=20'."},
           {"sort", "METRIC,...",
            "Rank the maps, lowest first; -METRIC puts the highest first. Later metrics break ties."},
           {"top", "K", "Keep the best K; without --sort, the first K."},
           {"shard", "I/N", "Take every Nth seed, from the Ith. I runs from 1 to N."}}};
}

Exit runBatch(const Plan& plan, const Arguments& arguments) {
  const Selection selection = readSelection(arguments, plan.generator().metricNames());
  SeedList seeds(arguments.text("seeds").value_or(""), Shard::parse(arguments.text("shard").value_or("1/1")));
  std::vector<std::string> shown = transformed(selection.order, &SortKey::metric);
  append(shown, selection.filter.metrics);
  BatchLog log(plan, std::move(shown));
  if (selection.ranks()) {
    writeBest(plan, findBest(plan, seeds, selection, log), log);
  } else {
    trySeeds(plan, seeds, {1, true, selection.filter}, log, [&](const Outcome& outcome) {
      log.printKept(outcome);
      return true;
    });
  }
  return log.finish();
}

}  // namespace mapgen::cli
