#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace mapgen {

/// The name that `given` most likely mistypes, shortens or lengthens, if any is close. Case does not count.
std::optional<std::string_view> nearMiss(std::string_view given, std::span<const std::string_view> names);

}  // namespace mapgen
