#pragma once

#include <string_view>

#include "core/json_view.hpp"

namespace mapgen::obstacles {

/// A key as VCMI writes it: a name, which "#override" may follow.
struct FlaggedKey {
  std::string_view name;
  bool overrides = false;
};
FlaggedKey splitFlags(std::string_view key);

/// Changes a value as a VCMI mod does. Objects merge, null removes, and anything else replaces, and so does
/// an object whose key ends in "#override". An object laid over a list edits it. Throws InputError.
void layPatchOver(Json& base, const JsonView& patch);

}  // namespace mapgen::obstacles
