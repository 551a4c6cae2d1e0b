#pragma once

#include <functional>
#include <string>
#include <vector>

#include "mapgen/export/export.hpp"
#include "mapgen/mapgen.h"

namespace mapgen::capi {

struct Answer {
  std::string text;
  std::vector<ExportedFile> files{};
  std::string brokenRules{};  ///< of the map in `text`
};

/// Runs a request. No exception may cross into C, so each becomes a result.
mapgen_result* runRequest(const std::function<Answer()>& request) noexcept;

/// Passes it by reference, since a copy could run out of memory outside that guard.
template <class Request>
mapgen_result* resultOf(const Request& request) noexcept {
  return runRequest(std::cref(request));
}

}  // namespace mapgen::capi
