#include "formats/common/mapping.hpp"

#include <array>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"

namespace mapgen {
namespace {

constexpr std::array<std::string_view, 4> kLayersFromTop{"resource", "feature", "relief", "terrain"};

std::vector<std::string> readTargets(const JsonView& row, const TargetReader& readTarget) {
  if (row.json() == Json("")) return {};
  return transformed(row.is<std::string>() ? std::vector{row} : row.items(), readTarget);
}

std::vector<std::string_view> namesIn(const Map& map, std::span<const std::string_view> layers,
                                      bool classes) {
  std::vector<std::string_view> names;
  for (const std::string_view layer : layers) {
    for (const LegendEntry& entry : map.layer(layer).legend) {
      names.emplace_back(entry.id);
      const std::string_view group = classes ? classOf(entry) : "";
      if (!group.empty() && !contains(names, group)) names.push_back(group);
    }
  }
  return names;
}

}  // namespace

std::string_view textProperty(const LegendEntry& entry, std::string_view key) {
  const Json* given = entry.properties.find(key);
  return given != nullptr && given->is<std::string>() ? *given->as<std::string>() : std::string_view();
}

std::string_view classOf(const LegendEntry& entry) {
  return entry.is("wonder") ? "wonder" : textProperty(entry, "class");
}

std::vector<const Layer*> layersBeneath(const Map& map, std::string_view layer) {
  if (map.kind != Kind::world)
    return layer == "tile" ? std::vector<const Layer*>() : std::vector{&map.layer("tile")};
  const auto names = std::span(kLayersFromTop).subspan(indexIn(kLayersFromTop, layer) + 1);
  return transformed(names, [&](std::string_view name) { return &map.layer(name); });
}

void noteIfUnknown(const JsonView& row, std::string_view name, const std::vector<std::string_view>& known,
                   Losses& losses) {
  if (!contains(known, name))
    losses.add(
        formatted("{}: unused, since this map has no such id; {}", row.where(), suggestName(name, known)));
}

void allowKeysOfFormat(const JsonView& mapping, std::string_view format) {
  const Json builtIn = defaultMapping(format);
  const auto keyOf = [](const Json::Member& member) { return std::string_view(member.key); };
  mapping.allowKeys(transformed(*builtIn.as<Json::Object>(), keyOf));
}

Losses checkMapping(const ExportJob& job, std::string_view format) {
  allowKeysOfFormat(job.mapping, format);
  Losses losses;
  const Json builtIn = defaultMapping(format);
  const std::span<const std::string_view> layers = kLayersFromTop;
  for (std::size_t depth = 0; depth < layers.size(); ++depth) {
    const std::optional<JsonView> table = job.mapping.find(layers[depth]);
    if (!table) continue;
    const std::vector<std::string_view> own = namesIn(job.map, layers.subspan(depth, 1), true);
    const std::vector<std::string_view> beneath = namesIn(job.map, layers.subspan(depth + 1), false);
    for (const auto& [key, row] : table->members()) {
      if (builtIn.find(layers[depth])->find(key) != nullptr) continue;
      const std::string_view text = key;
      const std::size_t on = beneath.empty() ? std::string_view::npos : text.find(kOnKeyword);
      noteIfUnknown(row, text.substr(0, on), own, losses);
      if (on != std::string_view::npos)
        noteIfUnknown(row, text.substr(on + kOnKeyword.size()), beneath, losses);
    }
  }
  return losses;
}

GameTable::GameTable(const Map& map, const JsonView& mapping, std::string_view layer,
                     const TargetReader& readTarget)
    : layer_(&map.layer(layer)), beneath_(layersBeneath(map, layer)) {
  if (const auto table = mapping.find(layer)) {
    for (const auto& [key, row] : table->givenMembers()) rows_[key] = readTargets(row, readTarget);
  }
  if (layer == "terrain") {
    const JsonView fallback = mapping.at("fallback");
    fallback.allowKeys({"land", "water"});
    otherLand_ = readTarget(fallback.at("land"));
    otherWater_ = readTarget(fallback.at("water"));
  }
}

const std::vector<std::string>* GameTable::find(TileId tile) const {
  return findRow(rows_, std::array{std::string_view(entry(tile)->id), classOf(*entry(tile))}, beneath_, tile);
}

std::span<const std::string> GameTable::targets(TileId tile, Losses& losses) const {
  const LegendEntry* own = entry(tile);
  if (own == nullptr) return {};
  const std::vector<std::string>* row = find(tile);
  if (row != nullptr && !row->empty()) return *row;
  if (layer_->name == "relief" && own->id == "flat") return {};
  losses.addTile(row != nullptr
                     ? formatted("left out, since the game has no such {}", layer_->name)
                     : formatted("left out, since the mapping lacks this {} (see --mapping)", layer_->name),
                 own->id);
  return {};
}

const std::string& GameTable::terrain(TileId tile, Losses& losses) const {
  if (const std::vector<std::string>* row = find(tile); row != nullptr && !row->empty()) return row->front();
  const std::string& fallback = entry(tile)->is("water") ? otherWater_ : otherLand_;
  losses.addTile(formatted("written as {}, since the mapping lacks this terrain (see --mapping)", fallback),
                 entry(tile)->id);
  return fallback;
}

std::vector<std::optional<JsonView>> rowsFor(const Layer& layer, const JsonView& mapping, Losses& losses) {
  std::vector<std::optional<JsonView>> rows(layer.legend.size());
  const std::optional<JsonView> table = mapping.find(layer.name);
  if (!table) return rows;
  for (const auto& [id, row] : table->members()) {
    if (const int index = layer.indexOf(id); index >= 0) {
      if (!row.json().isNull()) rows[index] = row;
      continue;
    }
    noteIfUnknown(
        row, id,
        transformed(layer.legend, [](const LegendEntry& entry) { return std::string_view(entry.id); }),
        losses);
  }
  return rows;
}

void allowLayerKeys(const Map& map, const JsonView& mapping, std::vector<std::string_view> settings) {
  append(settings, kTableLayers);
  settings.insert(settings.end(), {"tile", "region", "climate"});
  for (const Layer& layer : map.layers) {
    if (layer.hasLegend && !contains(settings, layer.name)) settings.emplace_back(layer.name);
  }
  mapping.allowKeys(settings);
}

const std::string& nameWithout(const JsonView& source, std::string_view forbidden) {
  const std::string& name = source.text();
  if (name.empty()) source.fail("the name is empty");
  for (const char letter : name) {
    if (static_cast<unsigned char>(letter) < ' ' || forbidden.find(letter) != std::string_view::npos)
      source.fail(formatted("{} holds a character that the format cannot; remove it", inQuotes(name)));
  }
  return name;
}

}  // namespace mapgen
