#include "endless/tilesets/own_format.hpp"

#include <algorithm>

#include "core/format.hpp"

namespace mapgen::endless {
namespace {

/// Rules use these characters between names, and ids add orientations after a space.
void describeId(Fields& fields, std::string& id, Fields::Help help) {
  fields.text("id", id, help);
  fields.require("id");
  fields.check(!id.empty() && id.find_first_of(",|!* ") == std::string::npos, "id",
               "an id may not be empty, or hold a space or any of , | ! *");
}

void describeVariants(Fields& fields, std::vector<double>& variants) {
  fields.numbers("variants", variants, 0, 1e6, "The weights of its looks. The variant layer indexes them.");
  fields.check(variants.size() <= kMaxVariants &&
                   std::ranges::any_of(variants, [](double weight) { return weight > 0; }),
               "variants", formatted("give 1 to {} weights, at least one of them above 0", kMaxVariants));
}

void describeLight(Fields& fields, Light& light) {
  fields.number("light", light.radius, 0, 16, "The radius in tiles of the light that it gives at night.");
  fields.colour("glow", light.glow, "The colour of that light.");
}

}  // namespace

void describe(Fields& fields, MaterialSettings& settings) {
  describeId(fields, settings.id, R"(Its name. "none" is what lies where a tile names nothing.)");
  fields.text("terrain", settings.terrain, "The terrain of the tiles that it mostly covers.");
  fields.colour("colour", settings.colour, "Its colour in pictures.");
  fields.text("symbol", settings.symbol, "Which of the renderer's grounds to draw.");
  fields.number("weight", settings.weight, 0.001, 1000, "Scales a tile's weight, once for each use of it.");
  fields.section("where", settings.habitat, "Where it keeps its full weight.");
  fields.group("limits", "No tile with it lies outside these ranges.",
               [&](Fields& limits) { describeRanges(limits, settings.limits); });
  fields.flag("passable", settings.passable, "If false, a tile with it at two or more corners blocks.");
  fields.flag("river", settings.river, "Rivers are made of it.");
}

void describe(Fields& fields, BlendSettings& settings) {
  describeId(fields, settings.id, "Names its tiles as a group.");
  fields.text("name", settings.name, "What players are shown; by default made from the id.");
  fields.texts("materials", settings.materials, "The outer material and the inner one.");
  fields.texts("edges", settings.edges, "Materials to the east, south, west and north of each tile.");
  fields.texts("groups", settings.groups, "Further names that rules may call its tiles by.");
  fields.flag("road", settings.road, "Marks its tiles as roads, such as bridges.");
  fields.flag("boxes", settings.boxes,
              "Leave out inward corners, so that the inner material forms rectangles.");
  fields.number("weight", settings.weight, 0, 1e6,
                "The weight of each tile; a tenth of it for the diagonal ones.");
  describeVariants(fields, settings.variants);
  describeLight(fields, settings.light);
  fields.check(settings.materials.size() == 2 && settings.materials[0] != settings.materials[1], "materials",
               "name two different materials");
  fields.check(settings.edges.empty() || settings.edges.size() == kSides, "edges", "give four materials");
}

void describe(Fields& fields, TileSettings& settings) {
  describeId(fields, settings.id, R"(Its name. Orientations are "id 0" to "id 3", clockwise.)");
  fields.text("name", settings.name, "What players are shown; by default made from the id.");
  fields.texts("corners", settings.corners, "Materials clockwise from the north-west, or one for all four.");
  fields.texts("edges", settings.edges, "Materials to the east, south, west and north, or one for all four.");
  fields.texts("groups", settings.groups, "Further names that rules may call it by.");
  fields.flag("rotate", settings.rotate, "Also place it turned.");
  fields.number("weight", settings.weight, 0, 1e6,
                "How often it is chosen. With 0, only refine rules place it.");
  describeVariants(fields, settings.variants);
  fields.section("where", settings.habitat, "Where it keeps its full weight.");
  fields.text("terrain", settings.terrain, "Its terrain; by default that of most of its corners.");
  fields.flag("road", settings.road, "Marks it as a road, which obstacles keep off and no corner blocks.");
  fields.flag("building", settings.building, "Marks it as built on, so that obstacles keep off.");
  fields.flag("passable", settings.passable, "If false, it blocks whatever its corners are.");
  fields.text("symbol", settings.symbol, "Which of the renderer's drawings stands on it.");
  fields.text("colour", settings.colour, "Its colour as #rrggbb; by default that of most of its corners.");
  describeLight(fields, settings.light);
  fields.check(settings.colour.empty() || parseColour(settings.colour), "colour",
               R"(expected a colour such as "#4a90d9")");
  const auto isWhole = [](const auto& sockets) { return sockets.size() <= 1 || sockets.size() == kSides; };
  fields.check(isWhole(settings.corners), "corners", "give one material, or four");
  fields.check(isWhole(settings.edges), "edges", "give one material, or four");
}

void describe(Fields& fields, TilesetSettings& settings) {
  fields.list("materials", settings.materials, "What tiles are made of. Neighbours fit where theirs agree.");
  fields.list("blends", settings.blends, "Each adds all the tiles that lie between two materials.");
  fields.list("tiles", settings.tiles, "Single tiles.");
  fields.text("background", settings.background,
              "The tile that the map starts from; by default found by trial.");
  fields.list("rules", settings.rules, "Constraints on neighbours, hard or soft.");
  fields.list("refine", settings.refine, "Replacements for 3x3 neighbourhoods; the first that applies wins.");
}

}  // namespace mapgen::endless
