#include <optional>

#include "board/modifiers.hpp"
#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "flags/shorthand.hpp"
#include "geometry/coord_text.hpp"
#include "preset/merge.hpp"

namespace mapgen {
namespace {

void setBoardModifiers(Json& preset, const FlagValues& values) {
  std::vector<std::string> seen;
  for (const std::string& assignment : values) {
    const std::vector<std::string_view> sides = split(assignment, '=');
    const std::string_view number = trimmed(sides.back());
    const auto step =
        parseInteger<int>(number.starts_with('+') && !number.starts_with("+-") ? number.substr(1) : number);
    if (sides.size() != 2 || !step || *step < -board::kLargestStep || *step > board::kLargestStep) {
      refuse("--modifier {}: expected NAME=STEP with a step from -2 to +2, such as villages=+1",
             inQuotes(assignment));
    }
    std::vector<std::string> names;
    for (const JsonView& group : JsonView(preset).itemsAt("groups")) names.push_back(group.at("id").text());
    names.emplace_back(board::kCapitalsModifier);
    const std::string name = lowerCase(trimmed(sides.front()));
    if (!contains(names, name)) {
      refuse("--modifier: unknown name {}; {}", inQuotes(name), suggestName(name, names));
    }
    setByPath(preset, name == board::kCapitalsModifier ? "shape.capitals" : "tiles.modifiers." + name, *step,
              "--modifier");
    if (contains(seen, name)) refuse("--modifier {} is given twice; keep one", name);
    seen.push_back(name);
  }
}

void setBoardPins(Json& preset, const FlagValues& values) {
  std::vector<Coord> seen;
  for (const std::string& assignment : values) {
    const std::vector<std::string_view> sides = split(assignment, '=');
    const std::optional<Coord> at = parseCoord(sides.front());
    if (sides.size() != 2 || !at || validUtf8Length(assignment) != assignment.size())
      refuse("--pin {}: expected X,Y=TILE, such as 2,2=desert", inQuotes(assignment));
    if (contains(seen, *at)) refuse("--pin {},{} is given twice; keep one", at->x, at->y);
    seen.push_back(*at);
    setByPath(preset, formatted("tiles.pins.{},{}", at->x, at->y), lowerCase(trimmed(sides.back())), "--pin");
  }
}

/// A layout brings its number of players, which --players may then change.
void setBoardLayout(Json& preset, const FlagValues& values) {
  std::vector<std::string> ids;
  for (const JsonView& layout : JsonView(preset).itemsAt("layouts")) {
    ids.push_back(layout.at("id").text());
    if (ids.back() != values.front()) continue;
    setByPath(preset, "players", layout.at("players").json(), "--layout");
    return setByPath(preset, "shape.layout", values.front(), "--layout");
  }
  refuse("--layout: there is no layout {}; {}", inQuotes(values.front()), suggestName(values.front(), ids));
}

}  // namespace

std::vector<Shorthand> boardShorthands() {
  return {
      {"layout", "ID", "One of the preset's layouts, where it has several for a number of players.",
       setBoardLayout},
      numberFlag("players", "N", "The number of players.", "players"),
      textFlag("shape", "symmetric|freeform",
               "The preset's fixed layout (the default), or an outline grown from the seed.", "shape.form"),
      textFlag("holes", "none|low|medium|many", "Gaps in a freeform board that nothing can cross.",
               "shape.holes"),
      {"modifier", "NAME=STEP",
       "From -2 to +2: more or fewer villages, citadels, research, resources or barrens, or closer capitals. "
       "Repeatable.",
       setBoardModifiers, true},
      {"promos", "", "Lay the promo tiles too.",
       [](Json& preset, const FlagValues& /*values*/) {
         setByPath(preset, "tiles.promos", true, "--promos");
       }},
      {"pin", "X,Y=TILE", "Keep a tile on the field in that column and row. Repeatable.", setBoardPins, true},
  };
}

}  // namespace mapgen
