#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "preset/fields.hpp"

// One row of a preset's "rules", as it is written. term.hpp turns it into terms that can be measured.
namespace mapgen::board {

enum class Tier : std::uint8_t { hard, goal, score };
inline constexpr std::array<std::string_view, 3> kTierNames{"hard", "goal", "score"};

enum class RuleKind : std::uint8_t {
  connected,
  box,
  centre,
  count,
  touch,
  spread,
  balance,
  place,
  corner,
  way,
  pairs,
  repeat
};
inline constexpr std::array<std::string_view, 12> kRuleKindNames{"connected", "box",    "centre",  "count",
                                                                 "touch",     "spread", "balance", "place",
                                                                 "corner",    "way",    "pairs",   "repeat"};

/// The fields that count for a capital.
enum class Zone : std::uint8_t { within, exclusive, shares };
inline constexpr std::array<std::string_view, 3> kZoneNames{"within", "exclusive", "shares"};

/// What two fields must have in common to clash.
enum class Likeness : std::uint8_t { any, tile, number, link, border };
inline constexpr std::array<std::string_view, 5> kLikenessNames{"any", "tile", "number", "link", "border"};

enum class Parties : std::uint8_t { capitals, seats, types };
inline constexpr std::array<std::string_view, 3> kPartiesNames{"capitals", "seats", "types"};

enum class Landmark : std::uint8_t { centre, capitals };
inline constexpr std::array<std::string_view, 2> kLandmarkNames{"centre", "capitals"};

/// Selects fields by what lies on them. A field must match every member that is given.
struct Selection {
  std::optional<std::string> group;  ///< empty switches the rule off
  std::vector<std::string> tiles;
  std::vector<std::string> except;
  std::vector<int> numbers;
};

/// Each kind reads only some of the members; describeRule says which.
struct Rule {
  std::string id;
  RuleKind kind = RuleKind::count;
  Tier tier = Tier::hard;
  std::string text;
  bool first = false;
  Selection selection;
  std::string value;
  Zone zone = Zone::within;
  int steps = 2;
  std::optional<int> least;
  std::optional<int> most;
  bool each = false;
  std::vector<std::string> with;
  Likeness like = Likeness::any;
  Parties between = Parties::capitals;
  double widest = 0;  ///< a spread's "most"
  Table<double> widestByPlayers;
  bool fromMean = false;
  std::vector<std::string> groups;
  int picks = 2;
  double variety = 0;
  double plenty = 0;
  Landmark from = Landmark::centre;
  int exclusive = 0;
  int claimed = 0;
  bool even = false;
  int clearance = 2;

  bool off() const { return selection.group && selection.group->empty(); }
  bool measuresDistance() const { return kind == RuleKind::place && (least || most); }
};

/// The names that a preset's rules may use.
struct Vocabulary {
  std::vector<std::string> groups;
  std::vector<std::string> tiles;  ///< type ids, groups, tags, links and roles
  std::vector<std::string> values;
  std::vector<std::string> numbers;
  std::vector<std::string> playerCounts;
  bool hasCapitals = true;
  bool hasBorder = false;
};

/// The metrics of every board. A rule's metric is its id in lower case, so none may have one of these.
inline constexpr std::array<std::string_view, 6> kCommonMetrics{
    "fields", "holes", "spacing", "room_spread", "value_spread", "largest_difference"};

void describeRules(Fields& fields, std::vector<Rule>& rules, const Vocabulary& known);

}  // namespace mapgen::board
