#pragma once

#include <fmt/core.h>

#include <string>

#include "mapgen/core/error.hpp"

namespace mapgen {

void appendArguments(std::string& text, fmt::string_view pattern, fmt::format_args arguments);

/// fmt::format, with its engine compiled once. Header-only fmt would add seconds to every unit that calls it.
template <class... Args>
void appendFormatted(std::string& text, fmt::format_string<Args...> pattern, Args&&... args) {
#if FMT_VERSION >= 100000
  appendArguments(text, pattern.get(), fmt::make_format_args(args...));
#else
  appendArguments(text, pattern, fmt::make_format_args(args...));
#endif
}

template <class... Args>
std::string formatted(fmt::format_string<Args...> pattern, Args&&... args) {
  std::string text;
  appendFormatted(text, pattern, static_cast<Args&&>(args)...);
  return text;
}

/// Throws InputError with a formatted message.
template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> message, Args&&... args) {
  throw InputError(formatted(message, static_cast<Args&&>(args)...));
}

}  // namespace mapgen
