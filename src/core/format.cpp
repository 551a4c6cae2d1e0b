#include "core/format.hpp"

#include <fmt/format.h>

namespace mapgen {

void appendArguments(std::string& text, fmt::string_view pattern, fmt::format_args arguments) {
  // Formatting straight into a string would resize it for every piece.
  fmt::memory_buffer buffer;
  fmt::vformat_to(fmt::appender(buffer), pattern, arguments);
  text.append(buffer.data(), buffer.size());
}

}  // namespace mapgen
