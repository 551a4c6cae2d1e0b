#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "preset/fields.hpp"

// A layout as a preset writes it. Drawing it for a seed (draw.hpp) gives rows of the same form, in which
// every value is given and none is a range.
namespace mapgen::world {

struct Tables;

enum class RowKind : std::uint8_t { land, sea, range, river, terrain };
inline constexpr std::array<std::string_view, 5> kRowKindNames{"land", "sea", "range", "river", "terrain"};

/// How one land meets another.
enum class Link : std::uint8_t { sea, isthmus, border, ocean };
inline constexpr std::array<std::string_view, 4> kLinkNames{"sea", "isthmus", "border", "ocean"};
constexpr bool isByLand(Link link) { return link == Link::isthmus || link == Link::border; }

/// The region of a land that belongs to none.
inline constexpr std::string_view kNoRegionName = "none";

/// A position, in shares of the map's width and height from its top left.
struct RowPosition {
  Interval x;
  Interval y;
};

struct LayoutRow {
  std::string id;
  std::string name;
  std::string group;
  RowKind kind = RowKind::land;
  std::vector<RowPosition> path;  ///< one spot for `at`, and none where the row does not care
  std::optional<Interval> share;
  std::optional<Interval> heading;
  std::optional<Interval> looseness;
  std::optional<Interval> abundance;
  std::optional<Interval> players;
  std::optional<int> team;  ///< counted from 1
  std::string region;
  std::vector<std::pair<std::string, Link>> joins;
  std::string terrain;
  std::string feature;
  bool eachPlayer = false;
  std::optional<Interval> copies;
  double chance = 1;
  std::vector<std::string> shapes;
  std::optional<int> images;

  /// What habitats and the map's layers call it.
  const std::string& placeName() const { return group.empty() ? id : group; }
  bool repeats() const { return eachPlayer || copies.has_value(); }
};

using LayoutRows = std::vector<LayoutRow>;

/// Reads or writes the key "layout". While reading, it lists the rows and their regions in `tables`.
void describeLayout(Fields& fields, LayoutRows& rows, Tables& tables);
/// Refuses terrains and features that the finished `tables` lack.
void checkLayoutNames(Fields& fields, const LayoutRows& rows, const Tables& tables);

Json layoutToJson(LayoutRows rows);
/// Reads the rows that a seed drew, from a map or a stage file. Throws InputError.
LayoutRows readDrawnLayout(const JsonView& source);

bool hasLand(const LayoutRows& rows);
/// The names under `shapes`, each once; one empty name if there are none.
std::vector<std::string> shapesOf(const LayoutRows& rows);
/// The sizes of the teams that the rows name, for a preset that gives none; empty if they name fewer than
/// two.
std::vector<int> teamsOfLayout(const LayoutRows& rows, int players);

}  // namespace mapgen::world
