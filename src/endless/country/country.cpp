#include "endless/country/country.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "core/format.hpp"
#include "core/text.hpp"
#include "endless/solver/background.hpp"
#include "endless/tilesets/tiled_tiles.hpp"

namespace mapgen::endless {
namespace {

/// Two straights, four bends, four forks and a crossing; and then the four ends.
constexpr int kLineShapes = 11, kLineShapesWithEnds = 15;
/// A river or a road may lie inside this many terrains at most, the ground included.
constexpr int kDeepestLine = 3;

class CountryBuilder {
 public:
  CountryBuilder(Tileset& tileset, const tiled::PaintedMap& source, Roles roles)
      : tileset_(tileset), source_(source), country_{std::move(roles)}, ground_(terrainOf(Role::ground)) {}

  Country build(int blockSide) {
    fillUnsetCorners();
    addOverlays();
    country_.tree = TerrainTree(tileset_, country_.roles, ground_);
    // With no river or road to carry, a sample's regions grow best from its commonest ground.
    if (isSample() && !holder(Role::road) && tree().worstBorder(terrainOf(Role::water)) < Border::hard)
      country_.tree = TerrainTree(tileset_, country_.roles, commonestTerrain());
    tileset_.background = plainTileOf(tileset_, tree().root());
    if (isSample()) joinStrayGrounds(blockSide);
    layWater();
    country_.road = layLine(Role::road, Cover::road);
    if (country_.road != Laying::none) {
      country_.wall = layLine(Role::wall, Cover::wall);
      layBridges();
    }
    fitAsFamilies(tileset_);
    explainOmissions();
    markTiles();
    return std::move(country_);
  }

 private:
  RoleHolder& holder(Role role) { return country_.roles[role]; }
  TerrainIndex terrainOf(Role role) const { return country_.roles[role].terrain; }
  const TerrainTree& tree() const { return country_.tree; }
  bool isSample() const { return tileset_.sampleArea > 0; }

  TerrainIndex commonestTerrain() const {
    TerrainIndex commonest = ground_;
    for (const TerrainIndex terrain : tree().terrains()) {
      if (tileset_.terrains[terrain].amount > tileset_.terrains[commonest].amount &&
          plainTileOf(tileset_, terrain) != kNoTile)
        commonest = terrain;
    }
    return commonest;
  }

  /// Takes a role from its holder, which becomes a terrain like any other.
  void dismiss(Role role, std::string_view reason) {
    const std::string sentence =
        formatted("{} is not used as the {}, since {}", inQuotes(holder(role).name), roleName(role), reason);
    if (holder(role).given) {
      tileset_.warnings.push_back(sentence);
    } else {
      country_.leftOut.push_back(sentence + ".");
    }
    holder(role) = {};
  }

  /// A set of edges says nothing of corners, so they all count as ground.
  void fillUnsetCorners() {
    const auto hasCorners = [](const Tile& tile) {
      return std::count(tile.terrains.begin() + kFirstCornerSlot, tile.terrains.end(), kUnsetTerrain) <
             kSides;
    };
    if (std::ranges::any_of(tileset_.tiles, hasCorners)) return;
    for (Tile& tile : tileset_.tiles) fillCorners(tile, ground_);
  }

  void addOverlays() {
    for (std::size_t index = 0; index < kRoleNames.size(); ++index) {
      const auto role = static_cast<Role>(index);
      RoleHolder& own = holder(role);
      const bool covers = role >= Role::road && role <= Role::wall && !own.cells.empty();
      if (!own || own.terrain != kNoTerrain || covers) continue;
      if (role == Role::bridge) {
        own.cells = straightsOf(own);
        if (own.cells.empty()) dismiss(role, "its Wang set has no straight piece");
      } else {
        addOverlayTerrain(tileset_, source_, ground_, own);
      }
    }
    fitAsFamilies(tileset_);
  }

  /// The straight tiles of a colour of another Wang set: east and west, then north and south.
  static std::vector<tiled::Cell> straightsOf(const RoleHolder& own) {
    std::vector<tiled::Cell> cells;
    for (const int first : {2, 0}) {
      const auto isStraight = [&](const tiled::WangTile& tile) {
        return tile.colours[first] == own.colour && tile.colours[first + 4] == own.colour &&
               tile.colours[2 - first] != own.colour && tile.colours[6 - first] != own.colour;
      };
      const auto match = std::ranges::find_if(own.otherSet->tiles, isStraight);
      if (match == own.otherSet->tiles.end()) break;
      cells.push_back({own.sheet, match->id, match->transform});
    }
    return cells;
  }

  /// A ground whose border the sample does not show all round could never appear.
  void joinStrayGrounds(int blockSide) {
    std::vector<TerrainIndex> terrains = tree().terrains();
    for (std::size_t index = 0; index < tileset_.terrains.size(); ++index) {
      if (!tree().has(static_cast<TerrainIndex>(index))) terrains.push_back(static_cast<TerrainIndex>(index));
    }
    std::vector<Word> reach;
    for (const TerrainIndex terrain : terrains) {
      const TileIndex plain = plainTileOf(tileset_, terrain);
      if (plain == kNoTile || tileset_.terrains[terrain].amount == 0) continue;
      const Border border = tree().has(terrain) ? tree().border(terrain) : Border::none;
      if (border == Border::whole) continue;
      if (border != Border::hard) {
        if (reach.empty())
          reach = tilesWithinReach(Background::plain(tileset_.background), Adjacency(tileset_), blockSide);
        if (border != Border::none && includes(reach, plain)) continue;
      }
      country_.tree.allowHardEdges(tileset_, terrain);
      reach.clear();
      if (border == Border::hard) continue;
      tileset_.warnings.push_back(formatted(
          "the sample does not show a border all round {}, so in places it meets {} with none; paint a patch "
          "of it with all four corners",
          inQuotes(tileset_.terrains[terrain].name),
          inQuotes(tileset_.terrains[tree().parent(terrain)].name)));
    }
  }

  /// Whether the set can draw any line of a terrain across the sides of plain ground. A line of the main set
  /// must be able to end, since it grows block by block.
  bool drawsOnSides(Role role) {
    std::set<unsigned> shapes;
    for (const Tile& tile : tileset_.tiles) {
      unsigned shape = 0;
      bool plain = tile.weight > 0 && (tile.passable || role != Role::road);
      for (int slot = 0; slot < kMiddleSlot; ++slot) {
        const TerrainIndex own = tile.terrains[slot];
        if (slot < kSides && own == terrainOf(role))
          shape |= 1U << slot;
        else
          plain = plain && (own == ground_ || own == kUnsetTerrain);
      }
      if (plain && shape != 0) shapes.insert(shape);
    }
    return std::ssize(shapes) >= (holder(role).otherSet != nullptr ? kLineShapes : kLineShapesWithEnds);
  }

  void layWater() {
    const TerrainIndex water = terrainOf(Role::water);
    if (water == kNoTerrain || tree().root() != ground_) return;
    if (tree().has(water)) {
      country_.seas = true;
      if (tree().worstBorder(water) >= Border::hard && tree().depth(water) <= kDeepestLine)
        country_.river = Laying::corners;
    } else if (drawsOnSides(Role::water)) {
      country_.river = Laying::sides;
    } else {
      dismiss(Role::water, "no tiles lead to it from the ground");
    }
  }

  /// Whether a terrain can be laid as a dry band through the ground.
  bool drawsOnCorners(TerrainIndex terrain) const {
    return tree().worstBorder(terrain) == Border::whole && tree().depth(terrain) <= kDeepestLine &&
           !tree().isWithin(terrain, terrainOf(Role::water)) && plainTileOf(tileset_, terrain) != kNoTile;
  }

  std::vector<tiled::Cell> plainCellsOf(TerrainIndex terrain) const {
    const TileIndex plain = plainTileOf(tileset_, terrain);
    const std::vector<LayerCell> cells =
        plain == kNoTile ? std::vector<LayerCell>() : cellsOf(tileset_.tiles[plain].legend);
    if (cells.empty()) return {};
    return {cells.back().cell};
  }

  Laying layLine(Role role, Cover cover) {
    RoleHolder& own = holder(role);
    if (!own) return Laying::none;
    if (role == Role::road) {
      const TileIndex plain = plainTileOf(tileset_, own.terrain);
      const auto stops = [&](const tiled::Cell& cell) { return blocks(source_.tile(cell)).value_or(false); };
      if (!tileset_.tiles[tileset_.background].passable ||
          (plain != kNoTile && !tileset_.tiles[plain].passable) || std::ranges::any_of(own.cells, stops)) {
        dismiss(role, "the tileset says that it blocks, or that the ground does");
        return Laying::none;
      }
    }
    if (own.terrain != kNoTerrain) {
      if (drawsOnSides(role)) return Laying::sides;
      if (drawsOnCorners(own.terrain)) return Laying::corners;
      own.cells = plainCellsOf(own.terrain);
      if (own.cells.empty()) {
        dismiss(role, "the set lacks some of its straights, bends, forks, crossing and ends");
        return Laying::none;
      }
      if (tree().worstBorder(own.terrain) != Border::hard) {
        country_.leftOut.push_back(
            formatted("The {} is laid without its border, since some corners of {} are missing.",
                      roleName(role), inQuotes(own.name)));
      }
    }
    addCover(tileset_, source_, ground_, own.cells, cover);
    return Laying::cover;
  }

  bool hasRoadOverWater() const {
    std::set<int> directions;
    for (const Tile& tile : tileset_.tiles) {
      const auto water = std::ranges::count(tile.terrains, terrainOf(Role::water));
      for (const int side : {kEast, kSouth}) {
        if (tile.weight > 0 && water >= 2 && tile.terrains[side] == terrainOf(Role::road) &&
            tile.terrains[oppositeSide(side)] == terrainOf(Role::road))
          directions.insert(side);
      }
    }
    return directions.size() == 2;
  }

  void layBridges() {
    RoleHolder& own = holder(Role::bridge);
    if (country_.river == Laying::none) return;
    if ((!own || own.terrain == terrainOf(Role::road)) && country_.road == Laying::sides &&
        hasRoadOverWater()) {
      own = holder(Role::road);
      country_.bridge = Laying::sides;
      return;
    }
    if (!own) return;
    if (own.terrain != kNoTerrain && country_.river == Laying::corners && drawsOnCorners(own.terrain)) {
      country_.bridge = Laying::corners;
      return;
    }
    if (own.cells.empty()) own.cells = plainCellsOf(own.terrain);
    if (own.cells.empty() || country_.river != Laying::corners) {
      dismiss(Role::bridge, "no tile of it can lie on this water");
      return;
    }
    addBridges(tileset_, source_, tree(), terrainOf(Role::water), own.cells);
    country_.bridge = Laying::cover;
  }

  void explainOmissions() {
    std::vector<std::string>& sentences = country_.leftOut;
    if (country_.road == Laying::none) {
      for (const Role role : {Role::bridge, Role::building, Role::wall, Role::field}) {
        if (holder(role) && !holder(role).given) holder(role) = {};
        if (holder(role)) dismiss(role, "there are no roads");
      }
      sentences.emplace_back(
          "Nothing is the road, so there are no roads, towns or sites; name one with --role road=NAME.");
    }
    if (!holder(Role::water)) {
      sentences.emplace_back(
          "Nothing is the water, so there are no seas or rivers; name it with --role water=NAME.");
    } else if (country_.river == Laying::none) {
      sentences.push_back(
          formatted("There are no rivers, since the border of {} lacks some shapes or is too wide.",
                    inQuotes(holder(Role::water).name)));
    }
    if (country_.river == Laying::none && holder(Role::bridge)) dismiss(Role::bridge, "there are no rivers");
    if (country_.river != Laying::none && country_.road != Laying::none && country_.bridge == Laying::none)
      sentences.emplace_back(
          "Nothing is the bridge, so no road crosses a river; name one with --role bridge=NAME.");
    for (std::size_t index = 0; index < kRoleNames.size(); ++index) {
      const auto role = static_cast<Role>(index);
      if ((role > Role::wall || role == Role::deep) && holder(role) && !tree().has(terrainOf(role)))
        dismiss(role, "no tiles lead to it from the ground");
    }
    std::vector<std::string> spare;
    for (const TerrainIndex terrain : tree().terrains()) {
      const Terrain& own = tileset_.terrains[terrain];
      const std::optional<Role> role = country_.roles.of(terrain);
      if (!role && terrain != kUnsetTerrain && own.amount > 0) spare.push_back(inQuotes(own.name));
      if (role && isSample() && own.amount > 0 && country_.roles.isKeptForLines(terrain)) {
        sentences.push_back(
            formatted("{} is kept for the {}, so it forms no regions.", inQuotes(own.name), roleName(*role)));
      }
    }
    if (!spare.empty())
      sentences.insert(sentences.begin(), formatted("With no role, these form regions: {}.", joined(spare)));
  }

  bool blocksWalkers(TerrainIndex terrain) const {
    const std::optional<Role> role = country_.roles.of(terrain);
    return tileset_.terrains[terrain].blocks.value_or(role == Role::water || role == Role::deep ||
                                                      role == Role::wall);
  }

  /// Says what blocks and what is a road. Only colours that run freely across sides stay steered by weights.
  void markTiles() {
    for (Tile& tile : tileset_.tiles) {
      const auto corners = tile.terrains.begin() + kFirstCornerSlot;
      const auto stops = [&](TerrainIndex terrain) { return blocksWalkers(terrain); };
      const auto stopsOnSide = [&](TerrainIndex terrain) {
        return country_.isLineOnSides(terrain) && stops(terrain);
      };
      const auto cornersOf = [&](Role role) {
        return std::count(corners, tile.terrains.end(), terrainOf(role));
      };
      const bool bridge = tile.cover == Cover::bridgeEastWest || tile.cover == Cover::bridgeNorthSouth;
      const bool road = bridge || tile.cover == Cover::road ||
                        (country_.road == Laying::sides &&
                         std::count(tile.terrains.begin(), corners, terrainOf(Role::road)) > 0) ||
                        (country_.road == Laying::corners && cornersOf(Role::road) >= 2) ||
                        (country_.bridge == Laying::corners && terrainOf(Role::bridge) != ground_ &&
                         cornersOf(Role::bridge) >= 2);
      if (bridge || (road && !tile.statesBlocking)) {
        tile.passable = true;
      } else if (!tile.statesBlocking &&
                 (tile.cover == Cover::wall || std::count_if(corners, tile.terrains.end(), stops) >= 2 ||
                  std::any_of(tile.terrains.begin(), corners, stopsOnSide))) {
        tile.passable = false;
      }
      Json& properties = tile.legend.properties;
      if (road) properties.set("road", true);
      const std::optional<Role> role = bridge                      ? Role::bridge
                                       : road                      ? Role::road
                                       : tile.cover == Cover::wall ? Role::wall
                                                                   : country_.roles.of(mainTerrainOf(tile));
      if (role) properties.set("role", roleName(*role));
      std::erase_if(tile.habitatLinks, [&](const HabitatLink& link) {
        const TerrainIndex terrain = tile.terrains[link.slot];
        return link.slot >= kFirstCornerSlot || terrain == kUnsetTerrain || tree().has(terrain) ||
               country_.roles.of(terrain);
      });
    }
  }

  Tileset& tileset_;
  const tiled::PaintedMap& source_;
  Country country_;
  TerrainIndex ground_;
};

}  // namespace

bool Country::isLineOnSides(TerrainIndex terrain) const {
  return (road == Laying::sides && roles.is(terrain, Role::road)) ||
         (wall == Laying::sides && roles.is(terrain, Role::wall)) ||
         (river == Laying::sides && roles.is(terrain, Role::water));
}

Country makeCountry(Tileset& tileset, const tiled::PaintedMap& source, Roles roles, int blockSide) {
  return CountryBuilder(tileset, source, std::move(roles)).build(blockSide);
}

Json rolesToJson(const Country& country) {
  Json roles = Json::object();
  for (std::size_t index = 0; index < kRoleNames.size(); ++index) {
    if (country.roles.holders[index])
      roles.set(std::string(kRoleNames[index]), country.roles.holders[index].name);
  }
  return roles;
}

}  // namespace mapgen::endless
