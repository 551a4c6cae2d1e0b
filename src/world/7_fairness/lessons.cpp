#include "world/7_fairness/lessons.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "core/ranges.hpp"

namespace mapgen::world {

void Lessons::learn(std::span<const TileId> starts, std::vector<Miss> misses) {
  constexpr int kMostFailures = 2;
  misses_ = std::move(misses);
  std::vector<double> surcharges(starts.size());
  std::set<std::string> failed;
  for (const Miss& miss : misses_) {
    surcharges[miss.seat] =
        std::max(surcharges[miss.seat], miss.rank == Rank::rule ? kPriceOfBrokenRule : kSurcharge);
    failed.insert(miss.term);
  }
  for (std::size_t seat = 0; seat < starts.size(); ++seat) {
    failures_[seat] = surcharges[seat] > 0 ? failures_[seat] + 1 : 0;
    if (surcharges[seat] > 0) survey_.addSurcharge(starts[seat], surcharges[seat]);
  }
  for (const std::string& term : failed) {
    if (std::ranges::count(failedTerms_, term) < kMostFailures) failedTerms_.push_back(term);
  }
}

void Lessons::heedBrokenRules(MovePlan& plan, bool keysForAll) {
  for (const Miss& miss : misses_) {
    if (miss.rank != Rank::rule) continue;
    const auto* key = findBy(context_.settings.rules.keyResources, miss.term,
                             [&](ResourceId id) { return keyRuleName(context_.tables[id].id); });
    if (key == nullptr) {
      plan.beyondEdits[miss.term].push_back(miss.seat);
      continue;
    }
    if (!keyGoesToAll_.contains(miss.term)) survey_.shunPlacesWithout(*key);
    keyGoesToAll_[miss.term] = keysForAll;
  }
}

std::vector<Term> Lessons::termsFor(std::span<const TileId> starts) const {
  constexpr double kEditsAfterFailure = 1.4;
  std::vector<Term> all = listTerms(context_, starts);
  for (Term& term : all) {
    survey_.classify(term);
    for (int failure = 0; failure < std::ranges::count(failedTerms_, term.name); ++failure)
      term.editsPerUnit *= kEditsAfterFailure;
  }
  return all;
}

std::vector<Term> Lessons::termsForEdits(std::span<const TileId> starts, std::span<const std::string> givenUp,
                                         bool rulesFirst) const {
  constexpr double kEmphasisOfBrokenRules = 100;
  std::vector<Term> pursued = termsFor(starts);
  std::erase_if(pursued, [&](const Term& term) { return contains(givenUp, term.name); });
  for (Term& term : pursued) {
    if (term.rank == Rank::rule && rulesFirst) term.emphasis *= kEmphasisOfBrokenRules;
    // Left to itself, "all or none" changes sides too late to get there, and blames the wrong starts.
    if (const auto side = keyGoesToAll_.find(term.name); side != keyGoesToAll_.end()) {
      term.summary = side->second ? Summary::least : Summary::most;
      term.goal = side->second ? 1 : 0;
      // Counted, so that taking away one of two is progress.
      term.formula.kind = Formula::Kind::sum;
    }
  }
  return pursued;
}

}  // namespace mapgen::world
