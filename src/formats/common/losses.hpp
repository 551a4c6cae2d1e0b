#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "mapgen/map/map.hpp"

namespace mapgen {

/// Collects what a format could not hold. Tiles are counted, and give one note for each cause.
class Losses {
 public:
  void addTile(std::string_view cause, std::string_view id);
  void add(std::string note) { notes_.push_back(std::move(note)); }
  /// Notes the layers other than `held`.
  void addLayers(const Map& map, const std::vector<std::string_view>& held);
  /// Notes the teams, if any two starts share one.
  void addTeams(const Map& map, std::string_view advice);

  std::vector<std::string> notes() const;

 private:
  using Counts = std::map<std::string, int, std::less<>>;

  std::map<std::string, Counts, std::less<>> tiles_;
  std::vector<std::string> notes_;
};

}  // namespace mapgen
