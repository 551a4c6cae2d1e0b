#pragma once

#include <string_view>
#include <vector>

#include "mapgen/export/export.hpp"

namespace mapgen {

/// The formats that take maps of this kind.
std::vector<std::string_view> exportFormatsOf(Kind kind);
/// The format's file extension with its dot. Empty if its files have none, or if it writes a folder. Throws
/// InputError.
std::string_view usualExtension(std::string_view format);
/// Everything but the files, as `export --json` and the C interface give it: notes, facts, instructions,
/// fairness and errors.
Json exportSummary(const Export& result);

}  // namespace mapgen
