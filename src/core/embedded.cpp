#include "core/embedded.hpp"

namespace mapgen {

std::string fillEmbedded(std::string_view name, const std::map<std::string_view, std::string>& values) {
  std::string_view rest = findEmbedded(name).value_or("");
  std::string text;
  for (std::size_t open = rest.find("{{"); open != std::string_view::npos; open = rest.find("{{")) {
    const std::size_t key = rest.find_first_not_of('{', open);
    const std::size_t close = rest.find("}}", key);
    text.append(rest.substr(0, key - 2)).append(values.at(rest.substr(key, close - key)));
    rest.remove_prefix(close + 2);
  }
  return text += rest;
}

}  // namespace mapgen
