#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "fairness/measure.hpp"
#include "preset/header.hpp"

// A board preset as it is written. docs/boards.md describes it for users.
namespace mapgen::board {

inline constexpr int kMostPlayers = 8;
inline constexpr int kLongestSide = 16;
inline constexpr int kMostTypes = 64;
inline constexpr int kLargestStep = 2;
inline constexpr std::string_view kCapitalsModifier = "capitals";

/// How a tile comes onto the board.
enum class Role : std::uint8_t {
  dealt,    ///< counted with its group, and moved by the solver
  capital,  ///< one for each player
  centre,   ///< one, on the central field
  promo,    ///< its whole pool, if promos are on
  barrier,  ///< blocks movement, and so is laid with the outline
};
inline constexpr std::array<std::string_view, 5> kRoleNames{"dealt", "capital", "centre", "promo", "barrier"};

enum class Form : std::uint8_t { symmetric, freeform };
inline constexpr std::array<std::string_view, 2> kFormNames{"symmetric", "freeform"};

enum class Holes : std::uint8_t { none, low, medium, many };
inline constexpr std::array<std::string_view, 4> kHolesNames{"none", "low", "medium", "many"};

/// Both ends included.
struct Range {
  int low = 0;
  int high = 0;
  bool contains(int value) const { return value >= low && value <= high; }
};

/// Types that are counted together, such as the three schools of Research.
struct Group {
  std::string id;
  std::string name;
};

struct TileType {
  std::string id;
  std::string name;
  Role role = Role::dealt;
  std::string group;
  bool blocks = false;
  int pool = 1;
  double weight = 0;
  std::string symbol;
  Colour colour = rgb(0xd8d2c4);
  std::string rule;
};

/// All that depends on the number of players.
struct Layout {
  std::string id;
  int players = 2;
  int radius = 2;
  std::vector<int> box{8, 8};
  std::vector<std::string> rows;
  std::array<Range, kHolesNames.size()> holes{{{0, 0}, {1, 1}, {2, 2}, {3, 3}}};
  Table<double> counts;
  Json ranges = Json::object();  ///< by type id; Game holds them as numbers
};

/// A rule about one group of tiles. It is off while `group` is empty.
struct GroupRule {
  std::string group;
  int amount = 0;
};

struct Rules {
  int farAway = 3;
  GroupRule own{"", 1};                 ///< H3
  GroupRule near{"", 2};                ///< H4
  GroupRule crowding{"", 3};            ///< H5
  int clearance = 2;                    ///< H6
  std::vector<std::string> evenGroups;  ///< S1
  GroupRule prizes;                     ///< S4
  std::string prizesTitle = "Victory point placement";
  int exclusivePromo = 2;             ///< S5
  GroupRule variety{"", 3};           ///< S6
  std::vector<std::string> mayTouch;  ///< S7
};

struct ShapeSettings {
  std::optional<Seed> seed;
  Form form = Form::symmetric;
  Holes holes = Holes::none;
  int capitals = 0;
  int leeway = 3;
};

struct TileSettings {
  std::optional<Seed> seed;
  bool promos = false;
  Table<double> modifiers;
  std::string absorber;
  std::vector<std::string> spare;
};

struct FairnessSettings {
  std::optional<Seed> seed;
  Reach reach;
  double tolerance = 0.2;
  int effort = 400;
  int rounds = 12;
};

struct Settings {
  PresetHeader header{kFormatVersion, "board", "", Kind::board};
  int players = 4;
  Shape grid = Shape::hex;
  std::vector<Group> groups;
  std::vector<TileType> types;
  std::vector<Layout> layouts;
  Rules rules;
  ShapeSettings shape;
  TileSettings tiles;
  FairnessSettings fairness;
};

void describe(Fields& fields, Settings& settings);

/// A layout's rows without their spaces.
std::vector<std::string> compactRows(const Layout& layout);
/// [low, high], or one number for both.
Range readRange(const JsonView& source);

}  // namespace mapgen::board
