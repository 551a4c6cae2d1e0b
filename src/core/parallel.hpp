#pragma once

#include <functional>

namespace mapgen {

/// Calls `work` for 0 to count - 1 on up to `jobs` threads, the caller's among them. If any call throws,
/// no more are started and the exception of the lowest index is rethrown.
void parallelFor(int count, int jobs, const std::function<void(int)>& work);

/// Reports the progress of every later parallelFor that this thread calls. The observer runs on this thread,
/// with each index that the thread takes up, and with a count of 0 when a loop has ended.
void observeLoops(void (*observer)(int index, int count));

}  // namespace mapgen
