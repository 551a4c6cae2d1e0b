#include "formats/common/losses.hpp"

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "map/queries.hpp"

namespace mapgen {

void Losses::addTile(std::string_view cause, std::string_view id) {
  ++tiles_[std::string(cause)][std::string(id)];
}

void Losses::addLayers(const Map& map, const std::vector<std::string_view>& held) {
  std::vector<std::string> others;
  for (const Layer& layer : map.layers) {
    if (!contains(held, layer.name)) others.push_back(layer.name);
  }
  if (!others.empty()) add(formatted("left out: the layers {}", joined(others)));
}

void Losses::addTeams(const Map& map, std::string_view advice) {
  if (hasTeams(map.starts)) add(formatted("the format has no place for teams; {}", advice));
}

std::vector<std::string> Losses::notes() const {
  std::vector<std::string> notes;
  for (const auto& [cause, counts] : tiles_) {
    const auto parts = transformed(counts, [](const auto& id) {
      return formatted("{} ({})", inQuotes(id.first), counted(id.second, "tile"));
    });
    notes.push_back(formatted("{}: {}", cause, joined(parts)));
  }
  append(notes, notes_);
  return notes;
}

}  // namespace mapgen
