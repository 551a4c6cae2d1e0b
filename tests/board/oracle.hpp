#pragma once

#include <string>
#include <vector>

#include "mapgen/map/map.hpp"

namespace mapgen::test {

/// A board of a preset, with settings as --set takes them.
Map makeBoard(const std::vector<std::string>& settings, int seed = 1, const std::string& preset = "board");
std::vector<Map> makeBoards(const std::vector<std::string>& settings, int seeds,
                            const std::string& preset = "board");

Map rejudged(const Map& map);
std::string textOfBoard(const Map& map);
const RuleResult& ruleOf(const Map& map, std::string_view id);
/// The largest minus the smallest.
double gapOf(const std::vector<double>& values);

/// Works a board's figures out from its tiles and numbers alone, with geometry of its own and none of
/// src/board.
class BoardOracle {
 public:
  using Ids = std::vector<std::string>;
  static constexpr int kFar = 1000;

  explicit BoardOracle(const Map& map);

  struct Field {
    int x;
    int y;
    std::string id;
    double weight;
    bool blocks;
    int number;
    std::string link;
  };
  std::vector<Field> fields;  ///< in reading order; everything else indexes these
  std::vector<int> capitals;

  bool adjacent(int first, int second) const;
  int steps(int from, int to) const { return steps_[from][to]; }
  bool connected() const;
  std::vector<int> holding(const Ids& ids) const;
  int count(const Ids& ids) const { return static_cast<int>(holding(ids).size()); }
  int capitalsWithin(int field, int radius) const;
  int within(int capital, const Ids& ids, int radius) const;
  int exclusive(int capital, const Ids& ids, int radius) const;
  bool central(int field) const;
  int spacing() const;
  /// Whether capitals fit so far apart on fields that do not border a blocking tile.
  bool spacingPossible(int spacing) const;
  /// Gaps with a field on every side.
  int holes() const;
  int twins(const Ids& except = {}) const;
  std::vector<double> values(const std::vector<double>& reach = {1, 1, 0.5}) const;
  /// The capitals' shares of an amount on each field.
  std::vector<double> shares(const std::vector<double>& amounts,
                             const std::vector<double>& reach = {1, 1, 0.5}) const;
  /// The fields that each capital reaches first, with ties shared.
  std::vector<double> rooms() const;
  /// The field in a column and row, or -1.
  int fieldAt(int x, int y) const;
  Vec2 position(int field) const {
    return {across(fields[field].x, fields[field].y), down(fields[field].x, fields[field].y)};
  }

 private:
  double distanceSquared(double x, double y, int field) const;
  double across(int x, int y) const { return flat_ ? x * kRoot : x + (hex_ && y % 2 == 1 ? 0.5 : 0); }
  double down(int x, int y) const { return flat_ ? y + 0.5 * (x % 2) : hex_ ? y * kRoot : y; }
  bool extend(std::vector<int>& spots, int spacing) const;

  static constexpr double kRoot = 0.8660254037844386;
  bool hex_;
  bool flat_;
  int width_;
  int height_;
  std::vector<std::vector<int>> steps_;
};

}  // namespace mapgen::test
