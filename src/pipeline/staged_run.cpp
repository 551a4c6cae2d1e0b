#include "pipeline/staged_run.hpp"

#include <chrono>

namespace mapgen {

void StagedRun::drive(std::span<const std::string_view> stages, const RunOptions& options) {
  const int finalStage = static_cast<int>(stages.size()) - 1;
  const int first = options.resume ? options.resume->stage + 1 : 0;
  int last = options.lastStage.value_or(finalStage);
  if (options.resume) restore(options.resume->stage, JsonView(*options.resume->data, "data"), options);
  const auto offer = [&](int stage, const std::function<void()>& work) {
    if (stage < first || stage > last) return;
    if (options.onStage) options.onStage(stage);
    const auto start = std::chrono::steady_clock::now();
    work();
    timings.push_back({stages[stage], std::chrono::steady_clock::now() - start});
    if (options.afterStage) options.afterStage(*this, stage);
    if (!options.worthFinishing) return;
    if (const std::optional<Report> settled = settledBy(stage); settled && !options.worthFinishing(*settled))
      last = stage;
  };
  try {
    offerStages(offer, options);
    if (last == finalStage) map_ = assemble(options);
  } catch (...) {
    if (options.onFailure) options.onFailure();
    throw;
  }
}

}  // namespace mapgen
