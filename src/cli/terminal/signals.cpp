#include "cli/terminal/signals.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <thread>

#include "os/os.hpp"

namespace mapgen::cli {
namespace {

std::atomic<int> pendingSignal = 0;
std::atomic<int> activeWriters = 0;

void onStopSignal(int signal) {
  pendingSignal = signal;
  if (activeWriters == 0) os::dieOfSignal(signal);
}

void leaveWriters() {
  if (--activeWriters == 0 && pendingSignal != 0) os::dieOfSignal(pendingSignal);
}

}  // namespace

void installSignalHandlers() { os::handleStopSignals(onStopSignal); }

Uninterrupted::Uninterrupted(const std::vector<OutputFile>& files)
    : holds_(std::ranges::none_of(files, isStream, &OutputFile::path)) {
  if (!holds_) return;
  ++activeWriters;
  if (pendingSignal == 0) return;
  // Too late to start: wait for the other writers to finish and end the program.
  leaveWriters();
  while (true) std::this_thread::sleep_for(std::chrono::hours(1));
}

Uninterrupted::~Uninterrupted() {
  if (holds_) leaveWriters();
}

}  // namespace mapgen::cli
