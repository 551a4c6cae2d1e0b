#include "cli/batch.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <utility>

#include "cli/batch_log.hpp"
#include "cli/filter.hpp"
#include "cli/seed_list.hpp"
#include "core/format.hpp"
#include "core/ordered_work.hpp"
#include "core/text.hpp"

namespace mapgen::cli {
namespace {

/// Which of a batch's maps to keep.
struct Selection {
  Filter filter;
  std::string sortMetric;
  bool descending = false;
  std::optional<std::size_t> top;

  bool ranks() const { return top || !sortMetric.empty(); }

  /// Lower is better.
  double rankOf(const Outcome& outcome) const {
    const auto value = outcome.report ? outcome.report->metric(sortMetric) : std::nullopt;
    if (!value) return std::numeric_limits<double>::infinity();
    return descending ? -*value : *value;
  }
};

Selection readSelection(const Arguments& arguments, const std::vector<std::string>& metrics) {
  Selection selection;
  if (const auto where = arguments.text("where")) selection.filter = parseFilter(*where, metrics);
  if (const auto sort = arguments.text("sort")) {
    selection.descending = sort->starts_with('-');
    selection.sortMetric = sort->substr(selection.descending ? 1 : 0);
    if (std::find(metrics.begin(), metrics.end(), selection.sortMetric) == metrics.end()) {
      refuse("--sort: {} is not a metric; {}", inQuotes(selection.sortMetric),
             suggestName(selection.sortMetric, metrics));
    }
  }
  selection.top = arguments.integer("top", 1, std::numeric_limits<int>::max());
  return selection;
}

/// Threads go to whole maps first; a short batch shares out the rest.
int jobsForEachMap(const Plan& plan, std::optional<double> maps) {
  return maps && *maps >= 1 ? std::max(1, static_cast<int>(plan.jobs / *maps)) : 1;
}

/// Tries every seed, and hands `keep` those that pass the filter, in order, until it returns false.
void trySeeds(const Plan& plan, SeedList& seeds, SeedWork work, BatchLog& log,
              const std::function<bool(Outcome, Progress&)>& keep) {
  work.jobs = jobsForEachMap(plan, seeds.count());
  Progress progress(work.write ? "Making" : "Searching", seeds.count());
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
        log.noteTried(outcome, progress);
        const bool goOn = !outcome.kept || keep(std::move(outcome), progress);
        progress.advance();
        return goOn;
      });
}

/// The best maps, with ties in the order of their seeds. Nothing is drawn or written.
std::vector<Outcome> findBest(const Plan& plan, SeedList& seeds, const Selection& selection, BatchLog& log) {
  std::multimap<double, Outcome> best;
  trySeeds(plan, seeds, {1, false, selection.filter.passes}, log, [&](Outcome outcome, Progress&) {
    if (outcome.status != Exit::done) return true;
    const double rank = selection.rankOf(outcome);
    best.emplace(rank, std::move(outcome));
    if (selection.top && best.size() > *selection.top) best.erase(std::prev(best.end()));
    return !selection.sortMetric.empty() || best.size() != selection.top;
  });
  std::vector<Outcome> ranked;
  ranked.reserve(best.size());
  for (auto& [rank, outcome] : best) ranked.push_back(std::move(outcome));
  return ranked;
}

/// Making the winners a second time costs less than holding every candidate's stages.
void writeBest(const Plan& plan, const std::vector<Outcome>& best, BatchLog& log) {
  const auto count = static_cast<double>(best.size());
  const SeedWork work{jobsForEachMap(plan, count)};
  Progress progress("Writing", count);
  std::size_t next = 0;
  workInOrder(
      plan.jobs, [&] { return next < best.size() ? &best[next++] : nullptr; },
      [&](const Outcome& found) {
        return plan.write == WriteLevel::none ? found : processSeed(plan, Seed::parse(found.seed), work);
      },
      [&](const Outcome& outcome) {
        log.noteErrors(outcome, progress);
        log.printKept(outcome, progress);
        progress.advance();
        return true;
      });
}

}  // namespace

OptionGroup batchOptions() {
  return {
      "Batches",
      {{"seeds", "LIST",
        "Many maps: a range such as 1..1000, a list such as 1,5,10..20, or - for lines of stdin."},
       {"where", "CONDITION", "Keep the maps that meet it, such as 'value_spread<0.02 and landmasses>=20'."},
       {"sort", "METRIC", "Rank the maps, lowest first; -METRIC puts the highest first."},
       {"top", "K", "Keep the best K; without --sort, the first K."},
       {"shard", "I/N", "Take every Nth seed, from the Ith. I runs from 1 to N."}}};
}

Exit runBatch(const Plan& plan, const Arguments& arguments) {
  const Selection selection = readSelection(arguments, plan.generator().metricNames());
  SeedList seeds(arguments.text("seeds").value_or(""), Shard::parse(arguments.text("shard").value_or("1/1")));
  std::vector<std::string> shown = selection.filter.metrics;
  if (!selection.sortMetric.empty()) shown.insert(shown.begin(), selection.sortMetric);
  BatchLog log(plan, std::move(shown));
  if (selection.ranks()) {
    writeBest(plan, findBest(plan, seeds, selection, log), log);
  } else {
    trySeeds(plan, seeds, {1, true, selection.filter.passes}, log,
             [&](const Outcome& outcome, Progress& progress) {
               log.printKept(outcome, progress);
               return true;
             });
  }
  return log.finish();
}

}  // namespace mapgen::cli
