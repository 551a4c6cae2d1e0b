#include "core/format.hpp"

#include <fmt/format.h>

#include <iterator>

namespace mapgen {

void appendArguments(std::string& text, fmt::string_view pattern, fmt::format_args arguments) {
  fmt::vformat_to(std::back_inserter(text), pattern, arguments);
}

}  // namespace mapgen
