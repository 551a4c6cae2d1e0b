#pragma once

#include <dlfcn.h>

#include <string_view>

#include "core/format.hpp"

namespace mapgen::os {

/// A system library that is loaded when a file first needs it; see mapgen_optional_library in
/// cmake/Dependencies.cmake. Derive a struct with a MAPGEN_LIBRARY_FUNCTION for each function that it calls.
class OptionalLibrary {
 public:
  /// Throws InputError with `ifMissing`, which names the input and says what to install.
  OptionalLibrary(const char* fileName, std::string_view ifMissing) : handle_(dlopen(fileName, RTLD_NOW)) {
    if (handle_ == nullptr) refuse("{} ({})", ifMissing, dlerror());
  }

 protected:
  void* findFunction(const char* name) const {
    void* function = dlsym(handle_, name);
    if (function == nullptr) refuse("{}; install a newer version of that library", dlerror());
    return function;
  }

 private:
  void* handle_;  ///< stays loaded until the program ends
};

}  // namespace mapgen::os

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a member's name.
#define MAPGEN_LIBRARY_FUNCTION(f) decltype(&::f) f = reinterpret_cast<decltype(&::f)>(findFunction(#f))
