#include <map>
#include <optional>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "formats/common/game_names.hpp"
#include "formats/common/game_rivers.hpp"
#include "formats/common/mapping.hpp"
#include "formats/readers.hpp"
#include "formats/tiled/files/document.hpp"
#include "formats/tiled/files/painted_map.hpp"
#include "formats/tiled/hidden_layers.hpp"
#include "formats/tiled/obstacle_reader.hpp"
#include "formats/tiled/original_map.hpp"
#include "mapgen/core/limits.hpp"
#include "mapgen/io/preset_file.hpp"
#include "places/places.hpp"
#include "preset/header.hpp"
#include "upgrade/upgrade.hpp"
#include "world/content/layers.hpp"

namespace mapgen::importing {
namespace {

Json upgraded(Json recipe) {
  if (Json* preset = recipe.find("preset")) upgradePreset(*preset);
  return recipe;
}

class PaintingReader {
 public:
  explicit PaintingReader(const ImportJob& job)
      : job_(job),
        painted_(tiled::readMap(job.file, job.files)),
        properties_(painted_.properties, job.file.location),
        recipe_(upgraded(embedded("recipe"))),
        ownTiles_(embedded("own_tiles")),
        original_(tiled::unpackOriginalMap(properties_, job.file.location)) {}

  Imported read() {
    if (job_.options.mapping)
      refuse("--mapping: a Tiled map of ours names its own tiles, and takes none; leave it out");
    if (const std::string kind = properties_.textOr("kind", "world"); kind != "world")
      refuse("{}: its kind is {}, and only worlds can be imported from Tiled", job_.file.location,
             inQuotes(kind));
    if (!properties_.find("preset") && !job_.options.preset)
      refuse(
          "{}: mapgen did not export this Tiled map; if its tiles' types are a preset's ids, name it with "
          "--preset",
          job_.file.location);
    const Json preset = choosePreset();
    const Json* rivers = preset.find("rivers");
    edges_ = rivers != nullptr && *rivers == Json("edges");
    WorldDraft draft(job_, readGrid(), edges_ ? world::RiverCourse::edges : world::RiverCourse::tiles,
                     preset);
    if (const std::optional<JsonView> seed = properties_.find("seed")) draft.seed = seed->seed();
    tiled::resolveHiddenLayers(painted_, draft.notes);
    for (const tiled::TileLayer& layer : painted_.layers) {
      for (const TileId tile : draft.grid().tiles()) {
        if (const auto cell = painted_.cell(layer, draft.grid().coord(tile))) readCell(*cell, tile, draft);
      }
    }
    for (const TileId tile : draft.grid().tiles()) clearMisfits(tile, draft);
    readObjects(draft);
    restoreHiddenValues(draft);
    restoreCredits(draft);
    Imported result = draft.finish();
    restorePlaceNames(result.map);
    return result;
  }

 private:
  /// A property that holds JSON as text; an empty object if there is none.
  Json embedded(std::string_view name) const {
    const std::optional<JsonView> text = properties_.find(name);
    return text ? parseJson(text->text(), formatted("{}: the map's property {}", job_.file.location, name))
                : Json::object();
  }

  Json choosePreset() const {
    const std::optional<JsonView> recorded = JsonView(recipe_).find("preset");
    if (recorded && !job_.options.preset && kindOf(recorded->json()) == Kind::world) {
      Json preset = recorded->json();
      for (const std::string& setting : job_.options.settings) applySetting(preset, setting);
      return preset;
    }
    const std::string name = properties_.textOr("preset");
    if (!job_.options.preset && !contains(builtInPresets(), name))
      refuse("{}: it was made from the preset {}, which is not built in; give that file with --preset",
             job_.file.location, inQuotes(name));
    return job_.preset(Kind::world, name);
  }

  Grid readGrid() const {
    const tiled::Layout& layout = painted_.layout;
    const std::optional<JsonView> wrapName = properties_.find("wrap");
    const Wrap wrap = wrapName ? static_cast<Wrap>(wrapName->choice(kWrapNames)) : Wrap::none;
    const bool iso = layout.orientation == tiled::Orientation::staggered && !layout.staggersColumns &&
                     !layout.staggersEven;
    if (!layout.staggers() || iso) {
      return gridFor(job_, iso ? Shape::iso : Shape::square, painted_.width, painted_.height, wrap,
                     properties_.integerOr("neighbours", 4, 8, 8) == 8 ? Diagonals::yes : Diagonals::no);
    }
    if (layout.orientation != tiled::Orientation::hexagonal || layout.staggersEven)
      refuse(
          "{}: no grid of ours has the neighbours of this one; mapgen reads squares, and hexes whose stagger "
          "index is odd",
          job_.file.location);
    return gridFor(job_, layout.staggersColumns ? Shape::hexFlat : Shape::hex, painted_.width,
                   painted_.height, wrap);
  }

  /// A tile of ours says what it is, on whichever layer it was painted.
  void readCell(const tiled::Cell& cell, TileId tile, WorldDraft& draft) const {
    const tiled::TileInfo& info = painted_.tile(cell);
    const JsonView properties(info.properties, job_.file.location);
    std::string layer = properties.textOr("layer");
    std::string id = properties.textOr("id", info.type);
    for (const auto& [name, ids] : JsonView(ownTiles_).members()) {
      const std::optional<JsonView> own =
          layer.empty() && cell.tileset == 1 ? ids.find(std::to_string(cell.id)) : std::nullopt;
      if (own) std::tie(layer, id) = std::pair(name, own->text());
    }
    for (const std::string_view name : kTableLayers) {
      if ((layer.empty() || layer == name) && setById(draft.tables(), name, id, draft[tile])) return;
    }
    if (layer == "river" || layer == "river_edges") {
      readRiver(properties, layer == "river_edges", tile, draft);
    } else if (layer == "road") {
      draft[tile].road = true;
    } else if (layer == "region") {
      if (const int region = indexIn(draft.tables().regions, id); region >= 0)
        draft[tile].region = static_cast<world::Region>(region);
    } else if (layer == "sites") {
      draft.addSite(tile, id);
    } else if (layer != "climate" && !layer.starts_with("layout_")) {
      draft.notes.addTile(
          "tiles that are none of the preset's, left out",
          id.empty() ? formatted("{} {}", painted_.tilesets[cell.tileset].name, cell.id) : id);
    }
  }

  void readRiver(const JsonView& properties, bool alongEdges, TileId tile, WorldDraft& draft) const {
    const int sides = draft.grid().directionCount();
    if (alongEdges != edges_)
      return draft.leftOut(alongEdges ? "rivers along edges" : "rivers through tiles");
    if (alongEdges) {
      const int edges = properties.integerOr("edges", 0, (1 << sides) - 1);
      const int clockwise = properties.integerOr("clockwise", 0, (1 << sides) - 1);
      for (int side = 0; side < sides; ++side) {
        if (games::hasSide(edges, side)) draft.addRiverEdge(tile, side, games::hasSide(clockwise, side));
      }
      return;
    }
    // The piece at a mouth lies on the water, and has no downstream.
    const int downstream = properties.integerOr("downstream", -1, sides - 1, -1);
    if (downstream < 0 && properties.find("downstream")) return;
    draft.addRiver(tile);
    draft[tile].river = static_cast<std::int8_t>(downstream);
    draft[tile].navigable = properties.flagOr("navigable");
  }

  /// Whoever paints sea over land, or land over sea, seldom erases the layers above it.
  static void clearMisfits(TileId tile, WorldDraft& draft) {
    const world::Tables& tables = draft.tables();
    world::Tile& here = draft[tile];
    if (!here.terrain.valid()) return;
    const bool water = tables.isWater(here);
    const auto clear = [&](std::string_view id) {
      draft.notes.addTile("cleared, since land became water or water land", id);
    };
    if (water && here.relief != world::Relief::flat)
      clear(tables[std::exchange(here.relief, world::Relief::flat)].id);
    const auto misfits = [&](const world::Habitat& habitat) {
      if (water && !(habitat.reliefs.allows(0) && habitat.features.allows(here.feature.index()))) return true;
      for (int row = 0; row < std::ssize(tables.terrains); ++row) {
        if (tables.terrains[row].water == water && habitat.terrains.allows(row)) return false;
      }
      return true;
    };
    if (here.feature.valid() && misfits(tables[here.feature].habitat))
      clear(tables[std::exchange(here.feature, {})].id);
    if (here.resource.valid() && misfits(tables[here.resource].habitat))
      clear(tables[std::exchange(here.resource, {})].id);
  }

  /// A site's sprite counts on any layer, since Tiled pastes into whichever is selected.
  bool isSite(const tiled::PaintedObject& object) const {
    const Json* layer = object.tile ? painted_.tile(*object.tile).properties.find("layer") : nullptr;
    return object.layer == "sites" || (layer != nullptr && *layer == Json("sites"));
  }

  void readObjects(WorldDraft& draft) {
    const Grid unwrapped(draft.grid().shape(), draft.grid().width(), draft.grid().height());
    std::multimap<int, std::pair<TileId, int>> starts;
    ObstacleReader obstacles(painted_, original_ ? &*original_ : nullptr, draft);
    for (const tiled::PaintedObject& object : painted_.objects) {
      if (obstacles.read(object) || object.type == "place") continue;
      const JsonView properties(object.properties, object.where);
      if (object.type == "start") {
        starts.emplace(properties.integerOr("start", 1, JsonView::kHighest, JsonView::kHighest),
                       std::pair(unwrapped.at(object.at),
                                 properties.integerOr("team", 0, limits::kPlayers, WorldDraft::kNoTeam)));
      } else if (isSite(object) && !object.type.empty()) {
        draft.addSite(unwrapped.at(object.at), object.type);
      } else {
        draft.notes.addTile("objects that are no start, site or obstacle, left out", object.layer);
      }
    }
    for (const auto& [number, start] : starts) draft.addStart(start.first, start.second);
  }

  /// The places that are still there after the painting keep their names.
  void restorePlaceNames(Map& map) const {
    if (!original_ || original_->grid != map.grid || !places::hasPlaces(*original_)) return;
    if (job_.options.preset || !job_.options.settings.empty()) return;  // They may ask for other names.
    places::storePlaces(places::placesOf(*original_), map);
    places::addPlaces(map);
  }

  /// A map that came from a game keeps its title and its authors.
  void restoreCredits(WorldDraft& draft) const {
    const Json* imported = original_ ? original_->details.find("imported") : nullptr;
    if (imported == nullptr) return;
    for (const char* key : {"title", "authors", "description"})
      draft.keepText(key, JsonView(*imported).textOr(key));
  }

  /// Tiles whose ground was not painted over get back their height and climate.
  void restoreHiddenValues(WorldDraft& draft) const {
    if (!original_ || original_->grid != draft.grid()) return;
    const auto settings = readSettings<world::WorldSettings>(original_->recipe.preset);
    const world::Tables& tables = settings.tiles.tables;
    const bool sameLayout = !job_.options.preset && job_.options.settings.empty();
    const PerTile<world::Tile> before = world::tilesOf(*original_, tables);
    for (const TileId tile : draft.grid().tiles()) {
      world::Tile& here = draft[tile];
      if (sameLayout) {
        here.layoutArea = before[tile].layoutArea;
        here.layoutPatch = before[tile].layoutPatch;
        here.layoutLine = before[tile].layoutLine;
      }
      if (here.terrain.valid() && tables[before[tile].terrain].id == draft.tables()[here.terrain].id &&
          before[tile].relief == here.relief)
        draft.takeMeasures(tile, before[tile]);
    }
    for (const char* name : {"plate", "continent", "zone"}) {
      if (const Layer* layer = original_->findLayer(name)) draft.layer(name) = layer->values;
    }
    if (!job_.options.preset) draft.files = original_->recipe.files;
  }

  const ImportJob& job_;
  tiled::PaintedMap painted_;
  JsonView properties_;
  Json recipe_;
  Json ownTiles_;                ///< by layer, the ids of the tiles of the user's tileset
  std::optional<Map> original_;  ///< the map as it was exported
  bool edges_ = false;
};

}  // namespace

bool isTiled(std::string_view text) { return tiled::looksLikeMap({{}, "", std::string(text)}); }

Imported readTiled(const ImportJob& job) { return PaintingReader(job).read(); }

}  // namespace mapgen::importing
