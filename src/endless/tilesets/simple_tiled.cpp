#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "core/xml_file.hpp"
#include "endless/tilesets/tileset_file.hpp"

namespace mapgen::endless {
namespace {

/// What a quarter turn anticlockwise, and a mirroring of east and west, make of each orientation.
struct Symmetry {
  char letter;
  int orientations;
  std::array<int, 8> turned;
  std::array<int, 8> mirrored;
};

constexpr std::array<Symmetry, 6> kSymmetries{{{'X', 1, {0}, {0}},
                                               {'I', 2, {1, 0}, {0, 1}},
                                               {'\\', 2, {1, 0}, {1, 0}},
                                               {'L', 4, {1, 2, 3, 0}, {1, 0, 3, 2}},
                                               {'T', 4, {1, 2, 3, 0}, {0, 3, 2, 1}},
                                               {'F', 8, {1, 2, 3, 0, 7, 4, 5, 6}, {4, 5, 6, 7, 0, 1, 2, 3}}}};

class SimpleTiledReader {
 public:
  SimpleTiledReader(const XmlFile& file, const std::string& subset) : file_(file) {
    tileset_.source = file.source();
    for (const pugi::xml_node node : file.root().child("tiles").children("tile")) declare(node);
    if (names_.empty()) file.fail(file.root(), "it has no <tiles> with a <tile> inside; add them");
    chooseSubset(subset);
    std::size_t index = 0;
    for (const pugi::xml_node node : file.root().child("tiles").children("tile"))
      addOrientations(node, index++);
    checkTileCount(tileset_);
    for (std::vector<Flag>& fitting : tileset_.fitting)
      fitting.resize(tileset_.tiles.size() * tileset_.tiles.size());
    for (const pugi::xml_node node : file.root().child("neighbors").children("neighbor")) addNeighbours(node);
    if (!unknown_.empty()) refuse("{}", joined(unknown_, "\n"));
  }

  Tileset take() { return std::move(tileset_); }

 private:
  static constexpr std::size_t kUnknownNamesShown = 20;

  void declare(pugi::xml_node node) {
    const std::string name = file_.text(node, "name");
    if (contains(names_, name))
      file_.fail(node, formatted("the name {} is used twice; rename one", inQuotes(name)));
    if (names_.size() >= kMaxTiles)
      file_.fail(node, formatted("more than {} tiles, which is the limit", kMaxTiles));
    names_.push_back(name);
  }

  /// Unknown names are gathered, so that one run lists them all.
  int lookUp(std::string_view name, pugi::xml_node node) {
    const int index = indexIn(names_, name);
    if (index < 0 && unknown_.size() < kUnknownNamesShown) {
      unknown_.push_back(
          formatted("{}: unknown tile {}; {}", file_.where(node), inQuotes(name), suggestName(name, names_)));
    }
    return index;
  }

  void chooseSubset(const std::string& subset) {
    chosen_.assign(names_.size(), subset.empty() ? 1 : 0);
    std::vector<std::string> subsets;
    for (const pugi::xml_node node : file_.root().child("subsets").children("subset")) {
      subsets.push_back(file_.text(node, "name"));
      for (const pugi::xml_node member : node.children("tile")) {
        const int index = lookUp(file_.text(member, "name"), member);
        if (index >= 0 && subsets.back() == subset) chosen_[index] = 1;
      }
    }
    if (subset.empty() || contains(subsets, subset)) return;
    refuse("{}: there is no subset {}; {}", file_.source(), inQuotes(subset),
           subsets.empty() ? "it has none, so leave --subset out" : suggestName(subset, subsets));
  }

  const Symmetry& symmetryOf(pugi::xml_node node) const {
    const std::string letter = node.attribute("symmetry") ? file_.text(node, "symmetry") : "X";
    for (const Symmetry& symmetry : kSymmetries) {
      if (lowerCase(letter) == lowerCase({&symmetry.letter, 1})) return symmetry;
    }
    file_.fail(node, formatted("unknown symmetry {}; expected one of X I \\ L T F", inQuotes(letter)));
  }

  void addOrientations(pugi::xml_node node, std::size_t index) {
    const std::string& name = names_[index];
    const Symmetry& symmetry = symmetryOf(node);
    const double weight = file_.number(node, "weight", 1e9, 1);
    const bool unique = file_.flag(file_.root(), "unique");
    const int first = tileset_.count();
    firstTiles_.push_back(first);
    for (int k = 0; k < symmetry.orientations && chosen_[index] != 0; ++k) {
      const std::string id = formatted("{} {}", name, k);
      Tile tile{{id, titleOf(id), blend(colourOfName(name), rgb(0), 0.04 * k)}, {name}, weight};
      tile.turns = (8 - k) % kSides;
      Json& image =
          tile.legend.properties.set("image", Json::object({{"file", (unique ? id : name) + ".png"}}));
      if (!unique) {
        image.set("turns", tile.turns);
        image.set("mirrored", k >= kSides);
      }
      tileset_.tiles.push_back(std::move(tile));
      turned_.push_back(first + symmetry.turned[k]);
      mirrored_.push_back(first + symmetry.mirrored[k]);
    }
    for (int tile = first; tile < tileset_.count(); ++tile) tileset_.tiles[turned_[tile]].turned = tile;
  }

  /// "name k" is the tile turned k times, and from 4 on mirrored after that. -1 if it is left out.
  int orientedTile(pugi::xml_node node, const char* attribute) {
    const std::string given = file_.text(node, attribute);
    const std::size_t space = given.rfind(' ');
    const std::optional<int> count = contains(names_, given) || space == std::string::npos
                                         ? std::nullopt
                                         : parseInteger<int>(given.substr(space + 1));
    const int k = count.value_or(0);
    if (k < 0 || k > 7) file_.fail(node, formatted("{}: an orientation runs from 0 to 7", inQuotes(given)));
    const int index = lookUp(trimmed(std::string_view(given).substr(0, count ? space : given.size())), node);
    if (index < 0 || chosen_[index] == 0) return -1;
    int tile = firstTiles_[index];
    for (int turn = 0; turn < k % kSides; ++turn) tile = turned_[tile];
    return k < kSides ? tile : mirrored_[tile];
  }

  /// One pair stands for all eight ways to turn and mirror it.
  void addNeighbours(pugi::xml_node node) {
    int a = orientedTile(node, "left");
    int b = orientedTile(node, "right");
    if (a < 0 || b < 0) return;
    for (int side : {kEast, kNorth, kWest, kSouth}) {
      allow(a, side, b);
      allow(mirrored_[a], side % 2 == 0 ? oppositeSide(side) : side, mirrored_[b]);
      a = turned_[a];
      b = turned_[b];
    }
  }

  void allow(int a, int side, int b) {
    if (side >= kWest) std::swap(a, b);
    tileset_.fitting[side % 2][a * tileset_.count() + b] = 1;
  }

  const XmlFile& file_;
  Tileset tileset_;
  std::vector<std::string> names_;
  std::vector<Flag> chosen_;     ///< by name
  std::vector<int> firstTiles_;  ///< by name
  std::vector<int> turned_;      ///< by tile
  std::vector<int> mirrored_;    ///< by tile
  std::vector<std::string> unknown_;
};

}  // namespace

Tileset readSimpleTiled(const XmlFile& file, const std::string& subset) {
  return SimpleTiledReader(file, subset).take();
}

}  // namespace mapgen::endless
