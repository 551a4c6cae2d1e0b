#pragma once

namespace mapgen::cli {

/// Lets Ctrl-C and its kin end the program at once, except inside an Uninterrupted.
void installSignalHandlers();

/// Ends the program as that signal would have, so that a shell loop around it stops too.
[[noreturn]] void dieOfSignal(int signal);

/// Holds back such a signal while files are written. The last one to end, on any thread, delivers it.
class Uninterrupted {
 public:
  Uninterrupted();
  ~Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
};

}  // namespace mapgen::cli
