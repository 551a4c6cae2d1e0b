#pragma once

#include <vector>

#include "io/output_files.hpp"

namespace mapgen::cli {

/// Lets Ctrl-C and its kin end the program at once, except inside an Uninterrupted.
void installSignalHandlers();

/// Holds back such a signal while files are written. The last one to end, on any thread, delivers it.
/// It holds nothing back if one of the files is a stream, whose reader may never come.
class Uninterrupted {
 public:
  explicit Uninterrupted(const std::vector<OutputFile>& files);
  ~Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;

 private:
  bool holds_;
};

}  // namespace mapgen::cli
