#pragma once

#include <algorithm>
#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "mapgen/io/disk_files.hpp"
#include "mapgen/io/preset_file.hpp"
#include "mapgen/pipeline/generator.hpp"

namespace mapgen::test {

inline std::unique_ptr<Generator> worldGenerator(const std::string& name,
                                                 const std::vector<std::string>& settings = {}) {
  Json preset = loadPreset(name);
  for (const std::string& setting : settings) applySetting(preset, setting);
  DiskFiles files;
  return makeGenerator(preset, files);
}

inline std::vector<std::vector<std::string>> everyGrid() {
  return {{"grid=hex"}, {"grid=hex-flat"}, {"grid=square"}, {"grid=square", "neighbours=4"}};
}

/// A map as a game would read it, with grid arithmetic of its own.
class Sample {
 public:
  using Test = std::function<bool(int)>;

  explicit Sample(Map generated)
      : map(std::move(generated)), width(map.grid.width()), height(map.grid.height()), count(width * height) {
    const Layer& terrain = map.layer("terrain");
    for (const int index : terrain.values) land.push_back(terrain.legend[index].is("water") ? 0 : 1);
  }

  const std::vector<std::int32_t>& operator[](std::string_view layer) const {
    return map.layer(layer).values.raw();
  }
  Test is(std::string_view layer, std::string_view id) const {
    return [values = (*this)[layer].data(), index = map.layer(layer).indexOf(id)](int tile) {
      return values[tile] == index;
    };
  }
  Test isLand() const {
    return [this](int tile) { return land[tile] != 0; };
  }

  int sides() const { return map.grid.shape() == Shape::square ? 4 : 6; }

  /// Across a side, as docs/map-format.md numbers them; -1 beyond an edge.
  int step(int tile, int direction) const {
    if (map.grid.shape() == Shape::square) {
      static constexpr int kEast[] = {1, 0, -1, 0};
      return shifted(tile, kEast[direction], kEast[(direction + 3) % 4]);
    }
    if (map.grid.shape() == Shape::hexFlat) {
      static constexpr int kEast[] = {1, 0, -1, -1, 0, 1};
      static constexpr int kEvenSouth[] = {0, 1, 0, -1, -1, -1};
      return shifted(tile, kEast[direction],
                     kEvenSouth[direction] + (kEast[direction] != 0 ? tile % width % 2 : 0));
    }
    static constexpr int kEvenDx[] = {1, 0, -1, -1, -1, 0};
    static constexpr int kDy[] = {0, 1, 1, 0, -1, -1};
    return shifted(tile, kEvenDx[direction] + (kDy[direction] != 0 ? tile / width % 2 : 0), kDy[direction]);
  }

  /// The tiles one step away, on any grid.
  std::vector<int> around(int tile) const {
    std::vector<int> tiles{shifted(tile, 1, 0), shifted(tile, 0, 1), shifted(tile, -1, 0),
                           shifted(tile, 0, -1)};
    for (const int way : {-1, 1}) {
      if (map.grid.shape() == Shape::hex) tiles.push_back(shifted(tile, tile / width % 2 * 2 - 1, way));
      if (map.grid.shape() == Shape::hexFlat) tiles.push_back(shifted(tile, way, tile % width % 2 * 2 - 1));
      if (map.grid.diagonals() == Diagonals::yes)
        tiles.insert(tiles.end(), {shifted(tile, way, 1), shifted(tile, way, -1)});
    }
    std::erase(tiles, -1);
    return tiles;
  }

  int shifted(int tile, int across, int down) const {
    int x = tile % width + across;
    int y = tile / width + down;
    if (map.grid.wrap() != Wrap::none) x = (x + width) % width;
    if (map.grid.wrap() == Wrap::xy) y = (y + height) % height;
    return x < 0 || y < 0 || x >= width || y >= height ? -1 : y * width + x;
  }

  bool touches(int tile, const Test& test) const {
    const std::vector<int> tiles = around(tile);
    return std::any_of(tiles.begin(), tiles.end(), test);
  }

  std::vector<int> where(const Test& test) const {
    std::vector<int> tiles;
    for (int tile = 0; tile < count; ++tile) {
      if (test(tile)) tiles.push_back(tile);
    }
    return tiles;
  }
  double countOf(const Test& test) const { return static_cast<double>(where(test).size()); }

  /// The connected groups of tiles that pass a test, largest first.
  std::vector<std::vector<int>> groups(const Test& test) const {
    std::vector<std::vector<int>> found;
    std::vector<char> seen(count);
    for (const int first : where(test)) {
      if (seen[first] != 0) continue;
      seen[first] = 1;
      std::vector<int>& group = found.emplace_back(1, first);
      for (std::size_t head = 0; head < group.size(); ++head) {
        for (const int next : around(group[head])) {
          if (seen[next] != 0 || !test(next)) continue;
          seen[next] = 1;
          group.push_back(next);
        }
      }
    }
    std::stable_sort(found.begin(), found.end(),
                     [](const auto& a, const auto& b) { return a.size() > b.size(); });
    return found;
  }

  bool warnsOf(std::string_view words) const {
    return std::any_of(map.report.warnings.begin(), map.report.warnings.end(),
                       [&](const std::string& warning) { return warning.find(words) != std::string::npos; });
  }

  int tileOf(const Start& start) const { return start.at.y * width + start.at.x; }
  int startsIn(const std::vector<int>& group) const {
    return static_cast<int>(std::count_if(map.starts.begin(), map.starts.end(), [&](const Start& start) {
      return std::find(group.begin(), group.end(), tileOf(start)) != group.end();
    }));
  }

  Map map;
  int width;
  int height;
  int count;
  std::vector<char> land;
};

inline double medianOf(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

}  // namespace mapgen::test
