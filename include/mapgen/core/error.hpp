#pragma once

#include <stdexcept>

namespace mapgen {

/// Bad input (exit 2). The message names the file, the place in it, the cause and the fix.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A file could not be written (exit 1).
class OutputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A hard rule could not be met and there is no map to show (exit 3). Where there is a map, its report
/// carries the broken rule instead.
class RuleError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace mapgen
