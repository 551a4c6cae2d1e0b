#include "cli/terminal/signals.hpp"

#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>

namespace mapgen::cli {
namespace {

std::atomic<int> pendingSignal = 0;
std::atomic<int> activeWriters = 0;

void onStopSignal(int signal) {
  pendingSignal = signal;
  if (activeWriters == 0) dieOfSignal(signal);
}

void leaveWriters() {
  if (--activeWriters == 0 && pendingSignal != 0) dieOfSignal(pendingSignal);
}

}  // namespace

void installSignalHandlers() {
  // These two become errors of the write that caused them.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;  // as under nohup
    action.sa_handler = onStopSignal;
    action.sa_flags = SA_RESTART;
    sigaction(signal, &action, nullptr);
  }
}

void dieOfSignal(int signal) {
  std::signal(signal, SIG_DFL);
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, signal);
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  std::raise(signal);
  _exit(128 + signal);
}

Uninterrupted::Uninterrupted(const std::vector<OutputFile>& files)
    : holds_(std::ranges::none_of(files, isStream, &OutputFile::path)) {
  if (!holds_) return;
  ++activeWriters;
  if (pendingSignal == 0) return;
  // Too late to start: wait for the other writers to finish and end the program.
  leaveWriters();
  while (true) pause();
}

Uninterrupted::~Uninterrupted() {
  if (holds_) leaveWriters();
}

}  // namespace mapgen::cli
