#include "oracle.hpp"

#include <algorithm>

#include "mapgen/io/disk_files.hpp"
#include "mapgen/io/map_file.hpp"
#include "mapgen/io/preset_file.hpp"
#include "mapgen/pipeline/any_map.hpp"
#include "mapgen/pipeline/generator.hpp"

namespace mapgen::test {
namespace {

std::vector<Map> boardsOfSeeds(const std::vector<std::string>& settings, int first, int last,
                               const std::string& name) {
  Json preset = loadPreset(name);
  for (const std::string& setting : settings) applySetting(preset, setting);
  DiskFiles files;
  const auto generator = makeGenerator(preset, files);
  std::vector<Map> boards;
  for (int seed = first; seed <= last; ++seed) boards.push_back(generator->generate(Seed(seed)));
  return boards;
}

}  // namespace

Map makeBoard(const std::vector<std::string>& settings, int seed, const std::string& preset) {
  return boardsOfSeeds(settings, seed, seed, preset).front();
}

std::vector<Map> makeBoards(const std::vector<std::string>& settings, int seeds, const std::string& preset) {
  return boardsOfSeeds(settings, 1, seeds, preset);
}

Map rejudged(const Map& map) {
  DiskFiles files;
  return judgeMap(map, files).map;
}

std::string textOfBoard(const Map& map) { return toText(mapToJson(map)); }

const RuleResult& ruleOf(const Map& map, std::string_view id) {
  const std::vector<RuleResult>& rules = map.report.rules;
  return rules.at(
      std::find_if(rules.begin(), rules.end(), [&](const RuleResult& rule) { return rule.id == id; }) -
      rules.begin());
}

double gapOf(const std::vector<double>& values) {
  return *std::max_element(values.begin(), values.end()) - *std::min_element(values.begin(), values.end());
}

BoardOracle::BoardOracle(const Map& map)
    : hex_(map.grid.shape() != Shape::square),
      flat_(map.grid.shape() == Shape::hexFlat),
      width_(map.grid.width()),
      height_(map.grid.height()) {
  const Layer& layer = map.layer("tile");
  for (int index = 0; index < width_ * height_; ++index) {
    if (layer.values.raw()[index] < 0) continue;
    const LegendEntry& entry = layer.legend[layer.values.raw()[index]];
    const Layer* numbers = map.findLayer("number");
    const Json* link = entry.properties.find("link");
    fields.push_back({index % width_, index / width_, entry.id,
                      *entry.properties.find("weight")->as<double>(), entry.is("blocks"),
                      numbers != nullptr ? numbers->values.raw()[index] : 0,
                      link != nullptr ? *link->as<std::string>() : ""});
  }
  capitals = holding({"capital"});
  // Some games number their capitals clockwise.
  const auto numberOf = [&](int field) {
    return std::ranges::find(map.starts, Coord{fields[field].x, fields[field].y}, &Start::at);
  };
  std::ranges::stable_sort(capitals, {}, numberOf);
  // Floyd-Warshall. A path may start on a blocking tile, but never enters one.
  const auto count = static_cast<int>(fields.size());
  steps_.assign(count, std::vector<int>(count, kFar));
  for (int from = 0; from < count; ++from) {
    for (int to = 0; to < count; ++to) {
      const bool linked = !fields[from].link.empty() && fields[from].link == fields[to].link;
      if ((adjacent(from, to) || linked) && !fields[to].blocks) steps_[from][to] = 1;
    }
    steps_[from][from] = 0;
  }
  for (int via = 0; via < count; ++via) {
    for (std::vector<int>& row : steps_) {
      for (int to = 0; to < count; ++to) row[to] = std::min(row[to], row[via] + steps_[via][to]);
    }
  }
}

double BoardOracle::distanceSquared(double x, double y, int field) const {
  const double dx = x - across(fields[field].x, fields[field].y);
  const double dy = y - down(fields[field].x, fields[field].y);
  return dx * dx + dy * dy;
}

bool BoardOracle::adjacent(int first, int second) const {
  const Field& field = fields[first];
  return first != second && distanceSquared(across(field.x, field.y), down(field.x, field.y), second) < 1.1;
}

bool BoardOracle::connected() const {
  for (std::size_t field = 0; field < fields.size(); ++field) {
    if (!fields[field].blocks && steps_[capitals.front()][field] == kFar) return false;
  }
  return true;
}

std::vector<int> BoardOracle::holding(const Ids& ids) const {
  std::vector<int> result;
  for (int field = 0; field < static_cast<int>(fields.size()); ++field) {
    if (std::find(ids.begin(), ids.end(), fields[field].id) != ids.end()) result.push_back(field);
  }
  return result;
}

int BoardOracle::capitalsWithin(int field, int radius) const {
  int count = 0;
  for (const int capital : capitals) count += steps(capital, field) <= radius ? 1 : 0;
  return count;
}

int BoardOracle::within(int capital, const Ids& ids, int radius) const {
  int count = 0;
  for (const int field : holding(ids)) count += steps(capital, field) <= radius ? 1 : 0;
  return count;
}

int BoardOracle::exclusive(int capital, const Ids& ids, int radius) const {
  int count = 0;
  for (const int field : holding(ids))
    count += steps(capital, field) <= radius && capitalsWithin(field, radius) == 1 ? 1 : 0;
  return count;
}

bool BoardOracle::central(int field) const {
  const auto count = static_cast<int>(fields.size());
  double x = 0;
  double y = 0;
  for (const Field& one : fields) {
    x += across(one.x, one.y) / count;
    y += down(one.x, one.y) / count;
  }
  for (int other = 0; other < count; ++other) {
    if (distanceSquared(x, y, other) < distanceSquared(x, y, field) - 1e-9) return false;
  }
  return true;
}

int BoardOracle::spacing() const {
  int least = kFar;
  for (const int first : capitals) {
    for (const int second : capitals) least = first == second ? least : std::min(least, steps(first, second));
  }
  return least;
}

bool BoardOracle::extend(std::vector<int>& spots, int spacing) const {
  if (spots.size() == capitals.size()) return true;
  const int volcano = holding({"volcano"}).front();
  for (int field = spots.empty() ? 0 : spots.back() + 1; field < static_cast<int>(fields.size()); ++field) {
    const auto tooNear = [&](int spot) { return steps(spot, field) < spacing; };
    if (steps(volcano, field) < 2 || std::any_of(spots.begin(), spots.end(), tooNear)) continue;
    spots.push_back(field);
    if (extend(spots, spacing)) return true;
    spots.pop_back();
  }
  return false;
}

bool BoardOracle::spacingPossible(int spacing) const {
  std::vector<int> spots;
  return extend(spots, spacing);
}

int BoardOracle::holes() const {
  int count = 0;
  for (int place = 0; place < width_ * height_; ++place) {
    int near = 0;
    bool taken = false;
    for (int field = 0; field < static_cast<int>(fields.size()); ++field) {
      const double distance = distanceSquared(across(place % width_, place / width_),
                                              down(place % width_, place / width_), field);
      near += distance < 1.1 ? 1 : 0;
      taken = taken || distance < 0.1;
    }
    count += !taken && near == (hex_ ? 6 : 4) ? 1 : 0;
  }
  return count;
}

int BoardOracle::twins(const Ids& except) const {
  int count = 0;
  for (int first = 0; first < static_cast<int>(fields.size()); ++first) {
    if (std::find(except.begin(), except.end(), fields[first].id) != except.end()) continue;
    for (int second = 0; second < first; ++second)
      count += adjacent(first, second) && fields[first].id == fields[second].id ? 1 : 0;
  }
  return count;
}

int BoardOracle::fieldAt(int x, int y) const {
  const auto match = std::find_if(fields.begin(), fields.end(),
                                  [&](const Field& field) { return field.x == x && field.y == y; });
  return match == fields.end() ? -1 : static_cast<int>(match - fields.begin());
}

std::vector<double> BoardOracle::rooms() const {
  std::vector<double> result(capitals.size());
  for (int field = 0; field < static_cast<int>(fields.size()); ++field) {
    int nearest = kFar - 1;
    for (const int capital : capitals) nearest = std::min(nearest, steps(capital, field));
    for (std::size_t index = 0; index < capitals.size(); ++index) {
      if (steps(capitals[index], field) == nearest) result[index] += 1.0 / capitalsWithin(field, nearest);
    }
  }
  return result;
}

std::vector<double> BoardOracle::values(const std::vector<double>& reach) const {
  std::vector<double> weights;
  weights.reserve(fields.size());
  for (const Field& field : fields) weights.push_back(field.weight);
  return shares(weights, reach);
}

std::vector<double> BoardOracle::shares(const std::vector<double>& amounts,
                                        const std::vector<double>& reach) const {
  std::vector<double> result(capitals.size());
  for (int field = 0; field < static_cast<int>(fields.size()); ++field) {
    const auto pull = [&](int capital) {
      const int distance = std::max(steps(capital, field), 1);
      return distance <= static_cast<int>(reach.size()) ? 1.0 / distance : 0;
    };
    double total = 0;
    for (const int capital : capitals) total += pull(capital);
    for (std::size_t index = 0; index < capitals.size(); ++index) {
      if (pull(capitals[index]) == 0) continue;
      result[index] += amounts[field] * reach[std::max(steps(capitals[index], field), 1) - 1] *
                       pull(capitals[index]) / total;
    }
  }
  return result;
}

}  // namespace mapgen::test
