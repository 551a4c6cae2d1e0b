#pragma once

#include <condition_variable>
#include <cstdint>
#include <map>
#include <mutex>
#include <utility>

#include "core/parallel.hpp"

namespace mapgen {

/// Works through a stream of items on `jobs` threads, and delivers the results in the items' order.
///
/// `take()` gives the next item as an optional, `work(item)` its result, and `deliver(result)` false to stop
/// early. Only `work` runs on several threads at once. Few results wait at any time, however slow one item
/// is.
template <class Take, class Work, class Deliver>
void workInOrder(int jobs, Take take, Work work, Deliver deliver) {
  using Result = decltype(work(*take()));
  const std::uint64_t window = 32 * static_cast<std::uint64_t>(jobs);
  std::mutex inputLock;  // apart from the other, so that results still flow while `take` waits for input
  std::uint64_t taken = 0;
  std::mutex outputLock;
  std::condition_variable progressed;
  std::map<std::uint64_t, Result> waiting;
  std::uint64_t delivered = 0;
  bool stopped = false;

  const auto workOnNext = [&] {
    std::unique_lock input(inputLock);
    std::unique_lock output(outputLock);
    progressed.wait(output, [&] { return stopped || taken - delivered < window; });
    if (stopped) return false;
    output.unlock();
    const auto item = take();
    if (!item) return false;
    const std::uint64_t position = taken++;
    input.unlock();

    Result result = work(*item);
    output.lock();
    waiting.emplace(position, std::move(result));
    while (!stopped && waiting.contains(delivered))
      stopped = !deliver(std::move(waiting.extract(delivered++).mapped()));
    progressed.notify_all();
    return true;
  };
  parallelFor(jobs, jobs, [&](int) {
    try {
      while (workOnNext()) {
      }
    } catch (...) {
      const std::lock_guard output(outputLock);
      stopped = true;
      progressed.notify_all();
      throw;
    }
  });
}

}  // namespace mapgen
