#include "core/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace mapgen {
namespace {

thread_local void (*loopObserver)(int index, int count) = nullptr;

}  // namespace

void observeLoops(void (*observer)(int index, int count)) { loopObserver = observer; }

void parallelFor(int count, int jobs, const std::function<void(int)>& work) {
  std::atomic<int> next = 0;
  std::mutex failureLock;
  std::exception_ptr failure;
  int failedIndex = count;
  const auto drain = [&] {
    for (int index = next++; index < count; index = next++) {
      if (loopObserver != nullptr) loopObserver(index, count);
      try {
        work(index);
      } catch (...) {
        const std::lock_guard lock(failureLock);
        if (index < failedIndex) {
          failedIndex = index;
          failure = std::current_exception();
        }
        next = count;
      }
    }
  };
  std::vector<std::thread> threads;
  for (int thread = 1; thread < std::min(jobs, count); ++thread) {
    try {
      threads.emplace_back(drain);
    } catch (const std::system_error&) {
      break;  // The threads that did start share the work.
    }
  }
  drain();
  for (std::thread& thread : threads) thread.join();
  if (loopObserver != nullptr) loopObserver(0, 0);
  if (failure) std::rethrow_exception(failure);
}

}  // namespace mapgen
