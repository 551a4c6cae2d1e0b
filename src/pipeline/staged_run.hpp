#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "core/json_view.hpp"
#include "mapgen/pipeline/generator.hpp"

namespace mapgen {

/// The stage driver of every kind: it resumes, stops, times the stages and holds the finished map.
class StagedRun : public Run {
 public:
  const Map* map() const final { return map_ ? &*map_ : nullptr; }
  Map takeMap() final {
    std::optional<Map> taken = std::exchange(map_, std::nullopt);
    if (!taken) throw std::logic_error("this run has no finished map");
    return std::move(*taken);
  }

  void drive(std::span<const std::string_view> stages, const RunOptions& options);

 protected:
  /// A kind calls this for each stage in turn. It calls `work` unless the stage is skipped.
  using Offer = std::function<void(int stage, const std::function<void()>& work)>;

 private:
  /// Takes the results up to `stage` from a stage file. Throws InputError for damage.
  virtual void restore(int stage, const JsonView& data, const RunOptions& options) = 0;
  virtual void offerStages(const Offer& offer, const RunOptions& options) = 0;
  /// The metrics that `stage` makes final, if any.
  virtual std::optional<Report> settledBy(int /*stage*/) const { return std::nullopt; }
  /// The map, with a report that follows from its tiles even if every stage was restored.
  virtual Map assemble(const RunOptions& options) = 0;

  std::optional<Map> map_;
};

/// Constructs `KindRun(parts...)` and runs its stages, for a generator's run() to return.
template <class KindRun, class... Parts>
std::unique_ptr<Run> runStaged(const Generator& generator, const RunOptions& options, Parts&&... parts) {
  auto run = std::make_unique<KindRun>(std::forward<Parts>(parts)...);
  run->drive(generator.stages(), options);
  return run;
}

}  // namespace mapgen
