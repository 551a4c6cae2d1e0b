#pragma once

#include <algorithm>
#include <functional>
#include <iterator>

#include "core/json_view.hpp"
#include "mapgen/core/json.hpp"
#include "mapgen/map/map.hpp"

// The parts of map.json that stage files and printed results share.
namespace mapgen {

Json metricsToJson(const Report& report);
Json reportToJson(const Report& report);
Report readReport(const JsonView& source);

Json legendToJson(const std::vector<LegendEntry>& legend);

/// What the values of a layer are checked against.
struct LayerBounds {
  Kind kind;
  const Grid& grid;
  const Scenery& scenery;
};

/// Reads a layer and checks it against the table of layers. A layer that the table lacks keeps all its
/// decimals.
Layer readLayerValues(const std::string& name, const JsonView& values,
                      std::optional<std::vector<LegendEntry>> legend, const LayerBounds& bounds);

/// Like Json::object, but it moves the members, which matters for thousands of rows.
template <std::size_t Count>
Json movedObject(Json::Member (&&members)[Count]) {
  return Json::Object(std::make_move_iterator(std::begin(members)),
                      std::make_move_iterator(std::end(members)));
}

/// A whole number for each item: the item itself, a member of it, or the result of a function.
template <class Items, class ValueOf = std::identity>
Json integerList(const Items& items, ValueOf valueOf = {}) {
  Json::Numbers numbers(items.size());
  std::ranges::transform(items, numbers.begin(),
                         [&](const auto& item) { return static_cast<int>(std::invoke(valueOf, item)); });
  return numbers;
}

/// An object's "x" and "y", which must lie on the grid.
Coord readCoord(const JsonView& source, const Grid& grid);

Json sitesToJson(const std::vector<Site>& sites);
/// The document's "sites", if it has any.
std::vector<Site> readSites(const JsonView& document, const Grid& grid);

Json startsToJson(const std::vector<Start>& starts);
std::vector<Start> readStarts(const JsonView& source, const Grid& grid);

/// Adds "zones" and "obstacles" to a document. It borrows the scenery, which must outlive it.
void addScenery(Json& document, const Scenery& scenery);
Scenery readScenery(const JsonView& document, const Grid& grid);

/// The members of an object apart from `known`, so that none is lost when it is written again.
Json otherMembers(const JsonView& source, std::initializer_list<std::string_view> known);
Json withMembers(Json object, const Json& more);

/// The JSON Schema of map.json: docs/map.schema.json, with its layers and names made anew from their tables.
Json mapSchema();

}  // namespace mapgen
