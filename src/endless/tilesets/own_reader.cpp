#include <algorithm>
#include <bit>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "endless/tilesets/own_format.hpp"

namespace mapgen::endless {
namespace {

/// Turns the tiles and blends that a tileset lists into one Tile for each orientation.
class TileExpander {
 public:
  TileExpander(Tileset& tileset, std::vector<MaterialSettings> materials)
      : tileset_(tileset), materials_(std::move(materials)) {
    if (!contains(materials_, "none", &MaterialSettings::id)) materials_.push_back({"none"});
    for (const MaterialSettings& material : materials_) tileset_.habitats.push_back(material.habitat);
    for (const MaterialSettings& material : materials_) tileset_.habitats.push_back(material.limits);
  }

  void addTile(const TileSettings& settings, const JsonView& place) {
    Sockets sockets{};
    for (std::size_t index = 0; index < kSides; ++index) {
      const auto pick = [&](const std::vector<std::string>& names) {
        return materialNamed(names.empty() ? "none" : names[index % names.size()], place);
      };
      sockets[index] = pick(settings.edges);
      sockets[kFirstCornerSlot + index] = pick(settings.corners);
    }
    const int first = tileset_.count();
    const int count = settings.rotate ? orientationCount(sockets) : 1;
    if (!settings.habitat.isAnywhere()) tileset_.habitats.push_back(settings.habitat);
    for (int turns = 0; turns < count; ++turns, sockets = turnedSockets(sockets)) {
      Tile& tile = add(settings, settings.rotate ? formatted("{} {}", settings.id, turns) : settings.id,
                       sockets, place);
      tile.turns = turns;
      tile.turned = static_cast<TileIndex>(first + (turns + 1) % count);
      if (settings.rotate) tile.legend.properties.set("turns", turns);
      if (!settings.habitat.isAnywhere())
        tile.habitatLinks.push_back({static_cast<int>(tileset_.habitats.size()) - 1});
    }
  }

  /// Tile "id 1100" has the inner material at its first two corners.
  void addBlend(const BlendSettings& blend, const JsonView& place) {
    const auto idOf = [&](unsigned inner) { return formatted("{} {:04b}", blend.id, inner); };
    std::vector<unsigned> added;
    for (unsigned inner = 1; inner < 15; ++inner) {
      const bool diagonal = inner == 0b0101 || inner == 0b1010;
      if (blend.boxes && (diagonal || std::popcount(inner) == 3)) continue;
      Sockets sockets{};
      for (int index = 0; index < kSides; ++index) {
        sockets[index] = materialNamed(blend.edges.empty() ? "none" : blend.edges[index], place);
        sockets[kFirstCornerSlot + index] = materialNamed(blend.materials[inner >> (3 - index) & 1], place);
      }
      add({.id = blend.id,
           .name = blend.name,
           .groups = blend.groups,
           .weight = blend.weight * (diagonal ? 0.1 : 1),
           .variants = blend.variants,
           .road = blend.road,
           .light = blend.light},
          idOf(inner), sockets, place);
      if (blend.edges.empty()) added.push_back(inner);
    }
    for (const unsigned inner : added) {
      tileset_.tiles[tileset_.find(idOf(inner))].turned = tileset_.find(idOf(inner >> 1 | (inner & 1) << 3));
    }
  }

  const std::vector<Sockets>& sockets() const { return sockets_; }

 private:
  /// A straight road has two. A tile that is the same all round turns only for the sake of its front.
  static int orientationCount(const Sockets& sockets) {
    const Sockets once = turnedSockets(sockets);
    return once != sockets && turnedSockets(once) == sockets ? 2 : kSides;
  }

  int materialNamed(const std::string& name, const JsonView& place) const {
    const int index = indexIn(materials_, name, &MaterialSettings::id);
    if (index < 0)
      place.fail(formatted("unknown material {}; {}", inQuotes(name), suggestName(name, idsOf(materials_))));
    return index;
  }

  /// The commonest at the corners; of equals, the one listed first.
  const MaterialSettings& mainMaterial(const Sockets& sockets) const {
    const auto corners = sockets.begin() + kFirstCornerSlot;
    const auto rank = [&](int material) {
      return std::pair(-std::count(corners, sockets.end(), material), material);
    };
    return materials_[*std::ranges::min_element(corners, sockets.end(), {}, rank)];
  }

  /// The legend repeats what the renderer needs, so that a stored map can be drawn without its tileset.
  void describeSockets(Json& properties, const Sockets& sockets, int first, const std::string& prefix) const {
    Json ids = Json::list();
    Json colours = Json::list();
    Json symbols = Json::list();
    bool plain = true;
    for (int slot = first; slot < first + kSides; ++slot) {
      const MaterialSettings& material = materials_[sockets[slot]];
      ids.push(material.id);
      colours.push(toHex(material.colour));
      symbols.push(material.symbol);
      plain = plain && material.id == "none";
    }
    if (plain) return;
    properties.set(prefix + "s", std::move(ids));
    properties.set(prefix + "_colours", std::move(colours));
    properties.set(prefix + "_symbols", std::move(symbols));
  }

  LegendEntry legendOf(const TileSettings& settings, const std::string& id, const Sockets& sockets) const {
    const MaterialSettings& material = mainMaterial(sockets);
    const Colour plain = material.id == "none" ? colourOfName(settings.id) : material.colour;
    LegendEntry entry{id, settings.name.empty() ? titleOf(settings.id) : settings.name,
                      parseColour(settings.colour).value_or(plain), settings.symbol};
    Json& properties = entry.properties;
    const std::string& terrain = settings.terrain.empty() ? material.terrain : settings.terrain;
    if (!terrain.empty()) properties.set("terrain", terrain);
    if (settings.road) properties.set("road", true);
    if (settings.building) properties.set("building", true);
    properties.set("variants", settings.variants.size());
    if (settings.light.radius > 0) {
      properties.set("light", settings.light.radius);
      properties.set("glow", toHex(settings.light.glow));
    }
    describeSockets(properties, sockets, kFirstCornerSlot, "corner");
    describeSockets(properties, sockets, 0, "edge");
    return entry;
  }

  Tile& add(const TileSettings& settings, const std::string& id, const Sockets& sockets,
            const JsonView& place) {
    if (tileset_.find(id) != kNoTile)
      place.fail(formatted("the id {} is used twice; rename one", inQuotes(id)));
    if (tileset_.count() > kMaxTiles) checkTileCount(tileset_);
    Tile tile{legendOf(settings, id, sockets), settings.groups, settings.weight, settings.variants};
    tile.groups.push_back(settings.id);
    for (int slot = 0; slot < kMiddleSlot; ++slot) {
      const MaterialSettings& material = materials_[sockets[slot]];
      tile.weight *= material.weight;
      if (!material.habitat.isAnywhere()) tile.habitatLinks.push_back({sockets[slot], slot});
      if (!material.limits.isAnywhere())
        tile.habitatLinks.push_back({static_cast<int>(materials_.size()) + sockets[slot]});
    }
    for (int corner = 0; corner < kSides; ++corner) {
      const MaterialSettings& material = materials_[sockets[kFirstCornerSlot + corner]];
      if (!material.passable) tile.blockedCorners |= 1U << corner;
      if (material.river) tile.riverCorners |= 1U << corner;
    }
    tile.passable = settings.passable && (settings.road || std::popcount(tile.blockedCorners) < 2);
    sockets_.push_back(sockets);
    return tileset_.tiles.emplace_back(std::move(tile));
  }

  Tileset& tileset_;
  std::vector<MaterialSettings> materials_;
  std::vector<Sockets> sockets_;
};

}  // namespace

Tileset readOwnTileset(const JsonView& source) {
  TilesetSettings settings;
  Fields::read(source, [&](Fields& fields) { describe(fields, settings); });
  Tileset tileset;
  tileset.source = source.where();
  TileExpander expander(tileset, settings.materials);
  std::size_t next = 0;
  for (const JsonView& item : source.itemsAt("tiles")) expander.addTile(settings.tiles[next++], item);
  next = 0;
  for (const JsonView& item : source.itemsAt("blends")) expander.addBlend(settings.blends[next++], item);
  fitBySockets(tileset, expander.sockets());
  for (const Tile& tile : tileset.tiles) {
    for (const HabitatLink& link : tile.habitatLinks)
      tileset.hasRoadTiles |= tile.weight > 0 && tileset.habitats[link.habitat].needsRoad();
  }
  addConstraints(tileset, source.find("rules"));
  addRefineRules(tileset, source.find("refine"));
  if (!settings.background.empty()) {
    tileset.background = firstTileNamed(tileset, settings.background, source.at("background"));
  }
  return tileset;
}

}  // namespace mapgen::endless
