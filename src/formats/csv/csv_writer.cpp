
#include "core/format.hpp"
#include "core/text.hpp"
#include "formats/common/mapping.hpp"
#include "formats/exporter.hpp"

namespace mapgen {
namespace {

/// A spreadsheet runs a cell that starts like a formula, quoted or not. An apostrophe before it keeps it
/// text. One that splits at semicolons or tabs starts a cell after each of those too.
std::string csvText(std::string_view text, Losses& losses) {
  constexpr std::string_view kFormulaStarts = "=+-@";
  std::string cell;
  bool cellMayStart = true;
  bool guarded = false;
  for (const char letter : text) {
    if (cellMayStart && kFormulaStarts.find(letter) != std::string_view::npos) {
      cell += '\'';
      guarded = true;
    }
    const bool control = static_cast<unsigned char>(letter) < ' ';
    cell += control ? ' ' : letter;
    if (letter == '"') cell += '"';
    cellMayStart = letter == ';' || (cellMayStart && (control || letter == ' ' || letter == '"'));
  }
  if (guarded) {
    const std::size_t start = cell.find_first_not_of(' ');
    if (cell[start] == '\'') cell.erase(0, start);
    losses.add(formatted("{} was given an apostrophe, so that no spreadsheet runs it", inQuotes(text)));
  }
  return cell.find_first_of(",;\"") == std::string::npos ? cell : '"' + cell + '"';
}

std::vector<std::string> legendCells(const Layer& layer, const JsonView& mapping, Losses& losses) {
  const std::vector<std::optional<JsonView>> rows = rowsFor(layer, mapping, losses);
  std::vector<std::string> cells;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const std::optional<JsonView>& row = rows[index];
    if (row && row->is<double>()) {
      cells.push_back(toText(row->json(), JsonLayout::line));
    } else {
      cells.push_back(csvText(row ? row->text() : layer.legend[index].id, losses));
    }
  }
  return cells;
}

/// The text of a column that is empty on most tiles.
struct SparseColumn {
  std::string name;
  std::map<TileId, std::string> cells;
};

std::vector<SparseColumn> sparseColumns(const Map& map, Losses& losses) {
  std::vector<SparseColumn> columns;
  if (map.kind != Kind::endless) {
    columns = {{"start"}, {"team"}};
    for (std::size_t index = 0; index < map.starts.size(); ++index) {
      const TileId tile = map.grid.at(map.starts[index].at);
      columns[0].cells[tile] = std::to_string(index + 1);
      columns[1].cells[tile] = std::to_string(map.starts[index].team);
    }
  }
  if (!map.scenery.obstacles.empty()) {
    SparseColumn& column = columns.emplace_back(SparseColumn{"obstacle"});
    std::map<std::string, std::string> cellOf;
    for (const Obstacle& obstacle : map.scenery.obstacles) {
      const auto [known, fresh] = cellOf.try_emplace(obstacle.templateId);
      if (fresh) known->second = csvText(obstacle.templateId, losses);
      for (const Coord covered : obstacle.footprint) column.cells[map.grid.at(covered)] = known->second;
    }
  }
  if (!map.sites.empty()) {
    std::map<TileId, std::vector<std::string_view>> types;
    for (const Site& site : map.sites) types[map.grid.at(site.at)].push_back(site.type);
    SparseColumn& column = columns.emplace_back(SparseColumn{"site"});
    for (const auto& [tile, names] : types) column.cells[tile] = csvText(joined(names, " "), losses);
  }
  return columns;
}

/// On flat-top hexes q runs south-east and r south.
Axial axialOf(Shape shape, Coord at) {
  return shape == Shape::hex ? toAxial(at) : Axial{at.x, at.y - (at.x >> 1)};
}

void appendLayerCell(std::string& text, const Layer& layer, std::span<const std::string> legend,
                     TileId tile) {
  const std::int32_t value = layer.values[tile];
  if (layer.hasLegend) {
    if (value >= 0) text += legend[value];
  } else if (layer.decimals == 0) {
    text += std::to_string(value);
  } else {
    appendFormatted(text, "{}", layer.number(tile));
  }
}

}  // namespace

Export exportCsv(const ExportJob& job) {
  const Map& map = job.map;
  allowLayerKeys(map, job.mapping, {});
  Losses losses;
  const bool hexes = !isSquare(map.grid.shape());
  std::string text = hexes ? "x,y,q,r" : "x,y";
  std::vector<std::vector<std::string>> legends;
  for (const Layer& layer : map.layers) {
    text += ',' + csvText(layer.name, losses);
    legends.push_back(legendCells(layer, job.mapping, losses));
  }
  const std::vector<SparseColumn> sparse = sparseColumns(map, losses);
  for (const SparseColumn& column : sparse) text += ',' + column.name;
  text += '\n';
  for (const TileId tile : map.grid.tiles()) {
    const Coord at = map.grid.coord(tile);
    appendFormatted(text, "{},{}", map.origin.x + at.x, map.origin.y + at.y);
    if (const Axial axial = axialOf(map.grid.shape(), at); hexes)
      appendFormatted(text, ",{},{}", axial.q, axial.r);
    for (std::size_t index = 0; index < map.layers.size(); ++index) {
      text += ',';
      appendLayerCell(text, map.layers[index], legends[index], tile);
    }
    for (const SparseColumn& column : sparse) {
      text += ',';
      if (const auto cell = column.cells.find(tile); cell != column.cells.end()) text += cell->second;
    }
    text += '\n';
  }
  Export result{{}, losses.notes()};
  result.files.push_back({job.options.fileName, std::move(text)});
  return result;
}

}  // namespace mapgen
