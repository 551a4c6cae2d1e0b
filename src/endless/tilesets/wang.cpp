#include "endless/tilesets/wang.hpp"

#include <algorithm>
#include <set>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "endless/tilesets/tiled_tiles.hpp"

namespace mapgen::endless {

using tiled::Transform;
using tiled::WangType;

std::vector<Transform> allowedTransforms(const tiled::Tileset& sheet) {
  std::vector<Transform> transforms;
  for (const bool mirrored : {false, true}) {
    for (int turns = 0; turns < kSides; ++turns) {
      const bool byTurning = sheet.rotates && (!mirrored || sheet.flipsAcross || sheet.flipsDown);
      const bool down = turns == 2;
      const bool across = mirrored != down;
      const bool byFlipping = turns % 2 == 0 && (!down || sheet.flipsDown) && (!across || sheet.flipsAcross);
      if (byTurning || byFlipping) transforms.push_back({turns, mirrored});
    }
  }
  return transforms;
}

Sockets socketsOf(const tiled::WangTile& tile, WangType type, Transform transform) {
  Sockets sockets{};
  for (int index = 0; index < kSides; ++index) {
    if (type != WangType::corner) sockets[index] = tile.colours[(2 * index + 2) % 8];
    if (type != WangType::edge) sockets[kFirstCornerSlot + index] = tile.colours[(2 * index + 7) % 8];
  }
  for (int turn = 0; turn < transform.turns; ++turn) sockets = turnedSockets(sockets);
  if (!transform.mirrored) return sockets;
  return {sockets[kWest], sockets[kSouth], sockets[kEast], sockets[kNorth],
          sockets[5],     sockets[4],      sockets[7],     sockets[6]};
}

std::vector<Terrain> terrainsOf(const tiled::WangSet& set) {
  std::vector<Terrain> terrains{{"unset"}};
  for (const tiled::WangColour& colour : set.colours) {
    terrains.push_back({colour.name.empty() ? formatted("colour{}", terrains.size()) : colour.name,
                        colour.probability, tiled::saysBlocked(colour.properties)});
  }
  return terrains;
}

TileTerrains terrainsAt(const Sockets& sockets) {
  TileTerrains terrains{};
  for (int slot = 0; slot < kMiddleSlot; ++slot) terrains[slot] = static_cast<TerrainIndex>(sockets[slot]);
  return terrains;
}

namespace {

constexpr int kUnset = 0;

struct ChosenSet {
  int tileset = 0;
  const tiled::WangSet* set = nullptr;
};

ChosenSet chooseSet(const tiled::PaintedMap& source, const std::string& subset, Tileset& tileset) {
  std::vector<ChosenSet> sets;
  std::vector<std::string> names;
  for (int index = 0; index < std::ssize(source.tilesets); ++index) {
    for (const tiled::WangSet& set : source.tilesets[index].wangSets) {
      if (!subset.empty() && set.name == subset) return {index, &set};
      sets.push_back({index, &set});
      names.push_back(set.name);
    }
  }
  if (sets.empty()) {
    refuse(
        "{}: it has no Wang set, so nothing says which tiles fit; add one in Tiled under Terrain Sets, or "
        "give {} with --sample",
        source.source, source.layers.empty() ? "a map painted with it" : "this map");
  }
  if (!subset.empty())
    refuse("{}: there is no Wang set {}; {}", source.source, inQuotes(subset), suggestName(subset, names));
  if (names.size() > 1) {
    tileset.warnings.push_back(
        formatted("the tileset has {} Wang sets, and the first, {}, is used; --subset picks another",
                  names.size(), inQuotes(names[0])));
  }
  return sets.front();
}

/// Where to find a tile's picture, for readers of map.json. Null if the tileset does not say.
Json imageOf(const tiled::Tileset& sheet, const tiled::Cell& cell) {
  const std::string& file = sheet.imageOf(cell.id);
  const std::optional<tiled::PixelBox> part = sheet.partOf(cell.id, sheet.columns);
  if (file.empty()) return {};
  Json image = Json::object({{"file", file}});
  if (part) image.set("part", Json::listOf(*part));
  if (cell.transform.turns != 0) image.set("turns", cell.transform.turns);
  if (cell.transform.mirrored) image.set("mirrored", true);
  return image;
}

class WangBuilder {
 public:
  WangBuilder(const tiled::PaintedMap& source, const std::string& subset)
      : tileset_{source.source},
        chosen_(chooseSet(source, subset, tileset_)),
        sheet_(source.tilesets[chosen_.tileset]),
        set_(*chosen_.set),
        wanted_(set_.colours.size() + 1, 1) {
    tileset_.plainSheet = chosen_.tileset;
    tileset_.terrains = terrainsOf(set_);
    for (const Terrain& terrain : std::span(tileset_.terrains).subspan(1)) names_.push_back(terrain.name);
  }

  void keepOnly(const std::vector<std::string>& colours) {
    std::fill(wanted_.begin() + 1, wanted_.end(), 0);
    for (const std::string& given : colours) {
      bool known = false;
      for (std::size_t index = 0; index < names_.size(); ++index) {
        if (lowerCase(names_[index]) != lowerCase(trimmed(given))) continue;
        wanted_[index + 1] = 1;
        known = true;
      }
      if (!known) {
        refuse("{}: the Wang set {} has no colour {}; {}", tileset_.source, inQuotes(set_.name),
               inQuotes(given), suggestName(given, names_));
      }
    }
  }

  Tileset build() {
    std::ptrdiff_t untransformed = -1;
    for (const Transform transform : allowedTransforms(sheet_)) {
      for (const tiled::WangTile& given : set_.tiles) {
        const Sockets own = socketsOf(given, set_.type, transform);
        const auto originalsEnd = sockets_.begin() + std::max<std::ptrdiff_t>(untransformed, 0);
        if (sheet_.prefersUntransformed && std::find(sockets_.begin(), originalsEnd, own) != originalsEnd)
          continue;
        if (std::ranges::any_of(own, [&](int colour) { return wanted_[colour] == 0; })) continue;
        add({chosen_.tileset, given.id, untransformed < 0 ? given.transform : transform}, own);
      }
      if (untransformed < 0) untransformed = std::ssize(sockets_);
    }
    if (needsEmptyTile()) {
      tileset_.tiles.push_back(emptyTile());
      sockets_.emplace_back();
    }
    for (int index = 0; index < tileset_.count(); ++index) {
      tileset_.tiles[index].terrains = terrainsAt(sockets_[index]);
      tileset_.tiles[index].fitsByTerrain = true;
      tileset_.tiles[index].family = static_cast<TileIndex>(indexIn(sockets_, sockets_[index]));
    }
    steer();
    fitBySockets(tileset_, sockets_);
    return std::move(tileset_);
  }

 private:
  void add(const tiled::Cell& cell, const Sockets& sockets) {
    if (tileset_.count() == kMaxTiles) {
      refuse(
          "{}: the Wang set {} has more than {} tiles, counting each orientation, which is the limit; choose "
          "fewer colours, as with --colours {}. It has {}",
          tileset_.source, inQuotes(set_.name), kMaxTiles,
          inQuotes(joined(std::span(names_).first(std::min<std::size_t>(names_.size(), 3)), ",")),
          joined(names_));
    }
    if (tileset_.find(idOfCell(cell)) != kNoTile)
      refuse("{}: tile {} is in the Wang set {} twice; remove one", tileset_.source, cell.id,
             inQuotes(set_.name));
    const tiled::TileInfo& info = sheet_.tile(cell.id);
    Tile& tile = tileset_.tiles.emplace_back();
    tile.legend.id = idOfCell(cell);
    tile.weight = info.probability;
    addColours(tile, sockets);
    takeTileInfo(tile, info);
    recordCells(tile.legend, std::array{LayerCell{0, cell}});
    if (Json image = imageOf(sheet_, cell); !image.isNull())
      tile.legend.properties.set("image", std::move(image));
    sockets_.push_back(sockets);
  }

  void addColours(Tile& tile, const Sockets& sockets) const {
    std::ptrdiff_t mostUses = 0;
    int blocked = 0;
    for (const int number : sockets) {
      if (number == kUnset) continue;
      const tiled::WangColour& colour = set_.colours[number - 1];
      const std::string& name = names_[number - 1];
      tile.weight *= colour.probability;
      if (tiled::saysBlocked(colour.properties).value_or(false)) ++blocked;
      if (!contains(tile.groups, name)) tile.groups.push_back(name);
      if (const auto uses = std::ranges::count(sockets, number); uses > mostUses) {
        mostUses = uses;
        tile.legend.colour = colour.colour.value_or(colourOfName(lowerCase(name)));
        tile.legend.properties.set("terrain", lowerCase(name));
      }
    }
    tile.legend.name = tile.groups.empty() ? "Unset" : joined(tile.groups, " and ");
    tile.passable = blocked < (set_.type == WangType::mixed ? kSides : kSides / 2);
  }

  /// A set that calls itself mixed may still colour only its corners.
  std::vector<int> colouredSlots() const {
    std::vector<int> slots;
    for (int slot = 0; slot < kMiddleSlot; ++slot) {
      const int first = slot / kSides * kSides;
      const auto coloured = [first](const Sockets& own) {
        return std::count(own.begin() + first, own.begin() + first + kSides, kUnset) < kSides;
      };
      if (std::ranges::any_of(sockets_, coloured)) slots.push_back(slot);
    }
    return slots;
  }

  bool hasUnsetTile() const { return contains(sockets_, Sockets{}); }

  /// An overlay's colours end at cells with nothing on them, which Tiled counts as a tile with no colour.
  bool needsEmptyTile() const {
    const std::vector<int> slots = colouredSlots();
    std::set<int> fading;
    std::set<int> blending;
    for (const Sockets& own : sockets_) {
      std::set<int> colours;
      for (const int slot : slots) colours.insert(own[slot]);
      if (colours.erase(kUnset) > 0) fading.insert(colours.begin(), colours.end());
      if (colours.size() > 1) blending.insert(colours.begin(), colours.end());
    }
    // Colours that also blend with others make regions without any holes.
    return !fading.empty() && !hasUnsetTile() &&
           std::ranges::none_of(fading, [&](int colour) { return blending.contains(colour); });
  }

  void steer() {
    const std::vector<int> slots = colouredSlots();
    const bool unsetFills = hasUnsetTile();
    const auto steered = [&](int colour) { return colour != kUnset || unsetFills; };
    std::vector<std::set<int>> meeting(wanted_.size());
    for (const Sockets& own : sockets_) {
      for (const int slot : slots) {
        for (const int other : slots) {
          if (own[slot] != own[other] && steered(own[slot]) && steered(own[other]))
            meeting[own[slot]].insert(own[other]);
        }
      }
    }
    const auto meets = transformed(
        meeting, [](const std::set<int>& others) { return std::vector<int>(others.begin(), others.end()); });
    tileset_.habitats = habitatsOfColours(meets, !slots.empty() && slots.back() < kFirstCornerSlot);
    for (int tile = 0; tile < tileset_.count(); ++tile) {
      for (const int slot : slots) {
        if (const int colour = sockets_[tile][slot]; !meets[colour].empty())
          tileset_.tiles[tile].habitatLinks.push_back({colour, slot});
      }
    }
    for (std::size_t index = 0; index < names_.size(); ++index) {
      if (wanted_[index + 1] != 0) tileset_.colours.push_back(names_[index]);
    }
  }

  Tileset tileset_;
  ChosenSet chosen_;
  const tiled::Tileset& sheet_;
  const tiled::WangSet& set_;
  std::vector<std::string> names_;
  std::vector<Flag> wanted_;  ///< by the number of a colour
  std::vector<Sockets> sockets_;
};

}  // namespace

bool hasWangSet(const tiled::PaintedMap& source) {
  return std::ranges::any_of(source.tilesets,
                             [](const tiled::Tileset& sheet) { return !sheet.wangSets.empty(); });
}

Tileset wangTileset(const tiled::PaintedMap& source, const std::string& subset,
                    const std::vector<std::string>& colours) {
  WangBuilder builder(source, subset);
  if (!colours.empty()) builder.keepOnly(colours);
  return builder.build();
}

}  // namespace mapgen::endless
