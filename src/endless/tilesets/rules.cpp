#include "endless/tilesets/rules.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"

namespace mapgen::endless {
namespace {

constexpr std::size_t kMaxRules = 256;
constexpr std::array<std::string_view, 9> kFacingNames{"any",  "front", "left", "back", "right",
                                                       "east", "south", "west", "north"};

[[noreturn]] void refuseTileName(const Tileset& tileset, std::string_view name, const JsonView& place) {
  std::vector<std::string> known;
  for (const Tile& tile : tileset.tiles) {
    append(known, tile.groups);
    if (tile.groups.empty()) known.push_back(tile.legend.id);
  }
  std::ranges::sort(known);
  known.erase(std::unique(known.begin(), known.end()), known.end());
  place.fail(formatted("unknown tile {}; {}", inQuotes(name), suggestName(name, known)));
}

/// The tiles that answer to any of some names: an id, a group, or "*" for all.
template <class Names>
TileFlags tilesNamed(const Tileset& tileset, const Names& names, const JsonView& place) {
  TileFlags flags(tileset.tiles.size());
  for (const std::string_view given : names) {
    const std::string_view name = trimmed(given);
    bool known = false;
    for (int index = 0; index < tileset.count(); ++index) {
      const Tile& tile = tileset.tiles[index];
      if (name != "*" && name != tile.legend.id && !contains(tile.groups, name)) {
        continue;
      }
      flags[index] = 1;
      known = true;
    }
    if (!known) refuseTileName(tileset, name, place);
  }
  return flags;
}

TileFlags allBut(TileFlags flags) {
  for (Flag& flag : flags) flag ^= 1;
  return flags;
}

Pattern readPattern(const Tileset& tileset, const RefineSettings& settings, const JsonView& item) {
  Pattern pattern;
  std::size_t next = 0;
  for (const std::string& row : settings.pattern) {
    for (const std::string_view given : split(row, ',')) {
      const std::string_view cell = trimmed(given);
      const bool negated = cell.starts_with('!');
      const TileFlags named =
          tilesNamed(tileset, split(cell.substr(negated ? 1 : 0), '|'), item.at("pattern"));
      pattern.cells[next++] = negated ? allBut(named) : named;
    }
  }
  pattern.replacement = firstTileNamed(tileset, settings.replace, item.at("replace"));
  return pattern;
}

/// A quarter turn clockwise, of the neighbourhood and of every tile in it.
Pattern turnedPattern(const Tileset& tileset, const Pattern& pattern) {
  const auto turn = [&](int tile) {
    const TileIndex turned = tileset.tiles[tile].turned;
    return turned == kNoTile ? static_cast<TileIndex>(tile) : turned;
  };
  Pattern result{{}, turn(pattern.replacement)};
  for (int cell = 0; cell < 9; ++cell) {
    TileFlags& target = result.cells[cell % 3 * 3 + 2 - cell / 3];
    target.resize(tileset.tiles.size());
    for (int tile = 0; tile < tileset.count(); ++tile) target[turn(tile)] |= pattern.cells[cell][tile];
  }
  return result;
}

template <class Settings, class Add>
void forEachRule(const std::optional<JsonView>& list, Add add) {
  if (!list) return;
  const std::vector<JsonView> items = list->items();
  if (items.size() > kMaxRules) list->fail(formatted("more than {} rules, which is the limit", kMaxRules));
  for (const JsonView& item : items) {
    Settings settings;
    Fields::read(item, [&](Fields& fields) { describe(fields, settings); });
    add(settings, item);
  }
}

}  // namespace

void describe(Fields& fields, ConstraintSettings& settings) {
  fields.text("id", settings.id, "Names the rule in the report.");
  fields.texts("tiles", settings.tiles, "The tiles that it binds, by id or group.");
  fields.texts("never", settings.never, "Tiles that may not lie beside them.");
  fields.texts("only", settings.only, "The only tiles that may lie beside them.");
  fields.choice("side", settings.facing, kFacingNames,
                "Which side it concerns. A tile's front turns with it.");
  fields.integer("importance", settings.importance, 1, kMaxImportance,
                 "Makes the rule soft; the lowest are relaxed first. Left out, the rule is hard.");
  fields.require("id");
  fields.check(!settings.tiles.empty(), "tiles", "name at least one tile");
  fields.check(settings.never.empty() != settings.only.empty(), "never", R"(give either "never" or "only")");
}

void describe(Fields& fields, RefineSettings& settings) {
  fields.text("id", settings.id, "Names the rule.");
  fields.texts("pattern", settings.pattern,
               R"(Three rows of three cells, such as "*, road|house, !forest". The middle one is replaced.)");
  fields.text("replace", settings.replace, "The tile to put in the middle.");
  fields.flag("rotate", settings.rotate, "Also match the pattern turned, and turn the new tile with it.");
  fields.number("chance", settings.chance, 0, 1, "The share of matches that are replaced.");
  fields.section("where", settings.habitat, "Scales the chance by the base properties.");
  fields.require("id");
  fields.require("replace");
  const auto hasThreeCells = [](const std::string& row) { return split(row, ',').size() == 3; };
  fields.check(settings.pattern.size() == 3 && std::ranges::all_of(settings.pattern, hasThreeCells),
               "pattern",
               R"(expected three rows of three cells, such as ["*, *, *", "*, grass, *", "*, road, *"])");
}

void describe(Fields& fields, SteeringSettings& settings) {
  fields.texts("tiles", settings.tiles, "The tiles to steer, by id or group.");
  fields.section("where", settings.habitat, "Where they keep their full weight.");
  fields.check(!settings.tiles.empty(), "tiles", "name at least one tile");
}

TileIndex firstTileNamed(const Tileset& tileset, std::string_view name, const JsonView& place) {
  if (const TileIndex exact = tileset.find(name); exact != kNoTile) return exact;
  const TileFlags named = tilesNamed(tileset, std::array{name}, place);
  return static_cast<TileIndex>(indexIn(named, 1));
}

void addConstraints(Tileset& tileset, const std::optional<JsonView>& list) {
  forEachRule<ConstraintSettings>(list, [&](const ConstraintSettings& rule, const JsonView& item) {
    TileFlags subjects = tilesNamed(tileset, rule.tiles, item.at("tiles"));
    TileFlags banned = rule.only.empty() ? tilesNamed(tileset, rule.never, item.at("never"))
                                         : allBut(tilesNamed(tileset, rule.only, item.at("only")));
    // A building stands where the town's plan puts it, so no rule binds it.
    for (int index = 0; index < tileset.count(); ++index) {
      if (tileset.tiles[index].cover == Cover::building) subjects[index] = banned[index] = 0;
    }
    tileset.constraints.push_back(
        {rule.id, std::move(subjects), std::move(banned), rule.facing, rule.importance.value_or(0)});
  });
}

void addRefineRules(Tileset& tileset, const std::optional<JsonView>& list) {
  forEachRule<RefineSettings>(list, [&](const RefineSettings& rule, const JsonView& item) {
    std::vector<Pattern> patterns{readPattern(tileset, rule, item)};
    while (rule.rotate && patterns.size() < kSides)
      patterns.push_back(turnedPattern(tileset, patterns.back()));
    tileset.refineRules.push_back({rule.id, std::move(patterns), rule.chance, rule.habitat});
  });
}

void addSteering(Tileset& tileset, const std::optional<JsonView>& list,
                 const std::vector<std::string>& skipped) {
  forEachRule<SteeringSettings>(list, [&](const SteeringSettings& rule, const JsonView& item) {
    std::vector<std::string> names = rule.tiles;
    for (const std::string& name : skipped) std::erase(names, name);
    const TileFlags named = tilesNamed(tileset, names, item.at("tiles"));
    for (int index = 0; index < tileset.count(); ++index) {
      if (named[index] != 0)
        tileset.tiles[index].habitatLinks.push_back({static_cast<int>(tileset.habitats.size())});
    }
    tileset.habitats.push_back(rule.habitat);
  });
}

}  // namespace mapgen::endless
