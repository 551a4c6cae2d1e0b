#pragma once

#include <fmt/core.h>

#include "mapgen/core/error.hpp"

namespace mapgen {

/// Throws InputError with a formatted message.
template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> message, Args&&... args) {
  throw InputError(fmt::format(message, static_cast<Args&&>(args)...));
}

}  // namespace mapgen
