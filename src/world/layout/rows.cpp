#include "world/layout/rows.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <utility>

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "mapgen/core/limits.hpp"
#include "world/content/tables.hpp"

namespace mapgen::world {
namespace {

constexpr std::size_t kMostPathSpots = 64;
constexpr std::size_t kMostRegions = 32;

/// A number, or a range that the seed draws from, which a row may leave out.
void describeAmount(Fields& fields, Fields::Key key, std::optional<Interval>& amount, Interval bounds,
                    Fields::Help help) {
  if (fields.writing() && !amount) return;
  Interval value = amount.value_or(bounds);
  if (fields.writing() && value.low == value.high)
    fields.number(key, value.low, bounds.low, bounds.high, help);
  else
    fields.interval(key, value, bounds.low, bounds.high, help);
  if (fields.given(key)) amount = value;
}

void describeCount(Fields& fields, Fields::Key key, std::optional<Interval>& count, Interval bounds,
                   Fields::Help help) {
  describeAmount(fields, key, count, bounds, help);
  fields.check(!count || (count->low == std::floor(count->low) && count->high == std::floor(count->high)),
               key, "expected whole numbers");
}

void describeName(Fields& fields, Fields::Key key, std::string& name, Fields::Help help) {
  if (!fields.writing() || !name.empty()) fields.text(key, name, help);
}

RowPosition readSpot(const JsonView& source) {
  constexpr std::string_view kExpected =
      "expected [x, y] in shares of the width and height, such as [0.25, 0.5]; either may be [low, high]";
  if (!source.is<Json::List>() || source.items().size() != 2) source.fail(kExpected);
  const auto readShare = [&](const JsonView& share) {
    const std::vector<double> ends =
        share.is<double>() ? std::vector<double>(2, share.number(0, 1)) : share.numbers(0, 1);
    if (ends.size() != 2 || ends[0] > ends[1]) share.fail(kExpected);
    return Interval{ends[0], ends[1]};
  };
  return {readShare(source.items()[0]), readShare(source.items()[1])};
}

Json spotToJson(const RowPosition& spot) {
  const auto share = [](Interval ends) {
    return ends.low == ends.high ? Json(ends.low) : Json::list({ends.low, ends.high});
  };
  return Json::list({share(spot.x), share(spot.y)});
}

void describePosition(Fields& fields, std::vector<RowPosition>& spots) {
  Json at = spots.size() == 1 ? spotToJson(spots.front()) : Json();
  Json path = spots.size() > 1 ? Json::list() : Json();
  for (std::size_t index = 0; index < spots.size() && spots.size() > 1; ++index)
    path.push(spotToJson(spots[index]));
  fields.json("at", at, "[x, y] in shares of the width and height, from the top left.");
  fields.json("path", path, "Two or more such positions, in place of `at`. A river's first is its source.");
  fields.check(at.isNull() || path.isNull(), "path", "a row has `at` or `path`; remove one of them");
  if (const std::optional<JsonView> given = fields.given("at")) spots = {readSpot(*given)};
  if (const std::optional<JsonView> given = fields.given("path")) {
    const std::vector<JsonView> items = given->items();
    if (items.size() < 2 || items.size() > kMostPathSpots)
      given->fail(formatted("a path has 2 to {} positions", kMostPathSpots));
    spots = transformed(items, readSpot);
  }
}

void describeJoins(Fields& fields, std::vector<std::pair<std::string, Link>>& joins) {
  if (fields.writing() && joins.empty()) return;
  Table<std::string> names;
  for (const auto& [other, link] : joins) names.emplace_back(other, kLinkNames[static_cast<int>(link)]);
  fields.table("joins", names,
               "For other lands' ids, how this land meets them: isthmus, border, sea or ocean. Its own id "
               "stands for its next copy, or its image under a symmetry.");
  const std::optional<JsonView> given = fields.given("joins");
  if (!given) return;
  for (const auto& entry : names)
    joins.emplace_back(entry.first, static_cast<Link>(given->at(entry.first).choice(kLinkNames)));
}

void refuseKeysOfOtherKinds(Fields& fields, const LayoutRow& row) {
  const auto refuseUnless = [&](bool allowed, std::initializer_list<Fields::Key> keys) {
    for (const Fields::Key key : keys) {
      fields.check(allowed || !fields.given(key), key,
                   formatted("a row of kind {} has no {}; remove it, or change the kind",
                             kRowKindNames[static_cast<int>(row.kind)], key));
    }
  };
  refuseUnless(row.kind == RowKind::land, {"players", "team", "region", "joins"});
  refuseUnless(row.kind == RowKind::terrain, {"terrain", "feature"});
  refuseUnless(row.kind != RowKind::river, {"share"});
  fields.check(!row.heading || (row.kind != RowKind::river && row.path.size() < 2), "heading",
               "a path or a river has its own direction; remove the heading");
}

void describeLayoutRow(Fields& fields, LayoutRow& row) {
  fields.require("id");
  fields.require("kind");
  fields.text("id", row.id, "What joins, habitats and --set call it.");
  fields.check(!row.id.empty() && row.id != "none", "id", "choose an id that is not empty or \"none\"");
  describeName(fields, "name", row.name, "Its name on the map.");
  describeName(fields, "group", row.group, "What habitats call it in place of its id; rows may share one.");
  fields.choice("kind", row.kind, kRowKindNames, "What it is.");
  describePosition(fields, row.path);
  describeAmount(fields, "share", row.share, {0.000001, 1},
                 "Its share of the whole map. Lands without one divide what is left of landmasses.land_share "
                 "by their players.");
  describeAmount(fields, "heading", row.heading, {-360, 360},
                 "The direction in which it is longest, in degrees clockwise from north.");
  describeAmount(fields, "looseness", row.looseness, {0, 1},
                 "How far it may stray; 0.5 if left out. At 1, a land only starts to grow at its place.");
  describeAmount(fields, "abundance", row.abundance, {0, 10}, "Multiplies the frequency of resources on it.");
  describeCount(fields, "players", row.players, {0, limits::kPlayers},
                "The starts on this land. Lands that leave it out divide the other players.");
  fields.integer("team", row.team, 1, limits::kPlayers, "The only team that starts on this land, from 1.");
  describeName(fields, "region", row.region,
               "homelands, distant_lands, a name of your own, or none. Deep ocean parts the regions.");
  describeJoins(fields, row.joins);
  describeName(fields, "terrain", row.terrain, "The terrain of a patch. It gets a climate that suits it.");
  describeName(fields, "feature", row.feature, "The feature that covers a patch, such as forest.");
  if (!fields.writing() || row.eachPlayer)
    fields.flag("each_player", row.eachPlayer, "Repeats the row around the centre, once for each player.");
  describeCount(fields, "copies", row.copies, {1, 64}, "Repeats the row around the centre this many times.");
  fields.check(!row.eachPlayer || !row.copies, "copies", "a row has `copies` or `each_player`; remove one");
  if (!fields.writing() || row.chance < 1)
    fields.number("chance", row.chance, 0, 1, "The chance that a map has this row.");
  if (!fields.writing() || !row.shapes.empty())
    fields.texts(
        "shapes", row.shapes,
        "Each seed picks one of the shapes that the rows name, and leaves out the rows of the others.");
  fields.integer("images", row.images, 1, 6,
                 "How many of it a symmetry makes. By default that follows from its place.");
  refuseKeysOfOtherKinds(fields, row);
}

void describeRowList(Fields& fields, LayoutRows& rows) {
  fields.list("layout", rows, "Where the lands, seas, ranges, rivers and patches of terrain go.",
              describeLayoutRow);
  const std::optional<JsonView> given = fields.given("layout");
  if (!given) return;
  std::vector<std::string> lands;
  for (const LayoutRow& row : rows) {
    if (row.kind == RowKind::land) lands.push_back(row.id);
  }
  const std::vector<JsonView> items = given->items();
  for (std::size_t index = 0; index < rows.size(); ++index) {
    for (const auto& join : rows[index].joins) {
      if (contains(lands, join.first)) continue;
      items[index].at("joins").fail(
          formatted("no land has the id {}; {}", inQuotes(join.first), suggestName(join.first, lands)));
    }
  }
}

}  // namespace

void describeLayout(Fields& fields, LayoutRows& rows, Tables& tables) {
  if (fields.writing() && rows.empty()) return;
  describeRowList(fields, rows);
  if (!fields.reading()) return;
  for (const LayoutRow& row : rows) {
    if (tables.findLayoutPlace(row.placeName()) < 0)
      tables.layoutPlaces.push_back({row.placeName(), row.name, kRowKindNames[static_cast<int>(row.kind)]});
    if (!row.region.empty() && row.region != kNoRegionName && !contains(tables.regions, row.region))
      tables.regions.push_back(row.region);
  }
  fields.check(tables.regions.size() <= kMostRegions, "layout",
               formatted("the rows name more than {} regions, which is the limit", kMostRegions));
}

void checkLayoutNames(Fields& fields, const LayoutRows& rows, const Tables& tables) {
  const std::optional<JsonView> given = fields.given("layout");
  if (!given) return;
  std::vector<std::string> terrains;
  for (const TerrainType& terrain : tables.terrains) {
    if (terrain.water) continue;
    terrains.push_back(terrain.id);
    if (!terrain.like.empty()) terrains.push_back(terrain.like);
  }
  const std::vector<JsonView> items = given->items();
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const auto check = [&](Fields::Key key, const std::string& name, const std::vector<std::string>& known) {
      if (name.empty() || contains(known, name)) return;
      items[index].at(key).fail(formatted("unknown name {}; {}", inQuotes(name), suggestName(name, known)));
    };
    check("terrain", rows[index].terrain, terrains);
    check("feature", rows[index].feature, idsOf(tables.features));
  }
}

Json layoutToJson(LayoutRows rows) {
  return *Fields::write([&](Fields& fields) { describeRowList(fields, rows); }).find("layout");
}

LayoutRows readDrawnLayout(const JsonView& source) {
  LayoutRows rows;
  for (const JsonView& item : source.items()) {
    if (rows.size() >= limits::kTableRows) source.fail("the layout has too many rows");
    LayoutRow& row = rows.emplace_back();
    Fields::read(item, [&](Fields& fields) { describeLayoutRow(fields, row); });
    const bool sized = row.share || row.kind == RowKind::range || row.kind == RowKind::river;
    if (row.path.empty() || !sized) item.fail("a row that a seed has drawn needs its place and its share");
  }
  return rows;
}

bool hasLand(const LayoutRows& rows) { return contains(rows, RowKind::land, &LayoutRow::kind); }

std::vector<std::string> shapesOf(const LayoutRows& rows) {
  std::vector<std::string> shapes;
  for (const LayoutRow& row : rows) {
    for (const std::string& shape : row.shapes) {
      if (!contains(shapes, shape)) shapes.push_back(shape);
    }
  }
  if (shapes.empty()) shapes.emplace_back();
  return shapes;
}

std::vector<int> teamsOfLayout(const LayoutRows& rows, int players) {
  std::vector<int> sizes;
  int stated = 0;
  for (const LayoutRow& row : rows) {
    if (!row.team || !row.shapes.empty()) continue;
    sizes.resize(std::max<std::size_t>(sizes.size(), *row.team));
    const int own = row.players ? roundToInt(row.players->low) : 0;
    sizes[*row.team - 1] += own;
    stated += own;
  }
  const int teams = static_cast<int>(sizes.size());
  if (teams < 2 || players < teams) return {};
  if (stated == players && !contains(sizes, 0)) return sizes;
  for (int team = 0; team < teams; ++team) sizes[team] = (players + teams - 1 - team) / teams;
  return sizes;
}

}  // namespace mapgen::world
