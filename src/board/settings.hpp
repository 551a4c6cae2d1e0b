#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "board/rule.hpp"
#include "fairness/measure.hpp"
#include "preset/header.hpp"

// A board preset as it is written. docs/board-presets.md describes it for users.
namespace mapgen::board {

inline constexpr int kMostPlayers = 8;
inline constexpr int kLongestSide = 16;
inline constexpr int kMostTypes = 128;
inline constexpr int kLongestWalk = 8;
inline constexpr int kLargestNumber = 99;
inline constexpr int kMostPips = 12;
inline constexpr int kLargestStep = 2;
inline constexpr std::string_view kCapitalsModifier = "capitals";

/// How a tile comes onto the board.
enum class Role : std::uint8_t {
  dealt,    ///< counted with its group, and moved by the solver
  capital,  ///< one for each player
  centre,   ///< one, on the central field
  promo,    ///< its whole pool, if promos are on
  barrier,  ///< blocks movement, and so is laid with the outline
  lane,     ///< joins the fields at the ends of its lines; the layout says where it lies
};
inline constexpr std::array<std::string_view, 6> kRoleNames{"dealt", "capital", "centre",
                                                            "promo", "barrier", "lane"};

enum class CapitalOrder : std::uint8_t { reading, clockwise };
inline constexpr std::array<std::string_view, 2> kCapitalOrderNames{"reading", "clockwise"};

enum class Form : std::uint8_t { symmetric, freeform };
inline constexpr std::array<std::string_view, 2> kFormNames{"symmetric", "freeform"};

enum class Holes : std::uint8_t { none, low, medium, many };
inline constexpr std::array<std::string_view, 4> kHolesNames{"none", "low", "medium", "many"};

/// A range of whole numbers that includes both ends.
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

/// Something that tiles have an amount of, besides their weight.
struct NamedValue {
  std::string id;
  std::string name;
  std::string label;
};

/// All fields with the same link are one step apart.
struct Link {
  std::string id;
  std::string name;
  std::string symbol;
  Colour colour = rgb(0xffffff);
};

/// A piece that lies on a tile.
struct NumberToken {
  std::string id;
  int number = 0;  ///< the id, read
  int pips = 0;
  Colour colour = rgb(0x1d2530);
};

/// A piece that lies against the board's outer edge, such as a harbour.
struct BorderType {
  std::string id;
  std::string name;
  std::vector<std::string> serves;
  std::string label;
  std::string symbol;
  Colour colour = rgb(0xffffff);
  std::string rule;
};

struct TileType {
  std::string id;
  std::string name;
  Role role = Role::dealt;
  std::string group;
  bool blocks = false;
  int pool = 1;
  double weight = 0;
  Table<double> values;
  std::vector<std::string> tags;
  std::string link;
  std::vector<int> joins;    ///< a lane's lines, as pairs of sides
  std::vector<int> aliases;  ///< the numbers that stand for a capital in a tile string
  bool takesNumber = true;
  std::string symbol;
  std::string caption;
  Colour colour = rgb(0xd8d2c4);
  std::string rule;
};

/// The outline of a board and the pieces that fill it, for one number of players.
struct Layout {
  std::string id;
  int players = 2;
  std::string name;
  std::optional<int> upTo;
  int radius = 2;
  std::optional<int> exclusive;
  std::vector<int> box{8, 8};
  std::vector<std::string> rows;
  std::array<Range, kHolesNames.size()> holes{{{0, 0}, {1, 1}, {2, 2}, {3, 3}}};
  Table<double> counts;
  Json ranges = Json::object();  ///< by type id; Game holds them as numbers
  Table<double> drawLimits;      ///< by id, group, tag or link
  Table<double> numbers;
  Table<double> border;
  Table<std::string> links;  ///< by "x,y"
  Table<std::string> lanes;  ///< by "x,y"
  std::string centre;        ///< "x,y", or empty
  int unused = 0;            ///< what a tile string has for an unused place

  Range playerCounts() const { return {players, upTo.value_or(players)}; }
};

struct ShapeSettings {
  std::optional<Seed> seed;
  std::string layout;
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
  Table<std::string> pins;  ///< by "x,y"
};

struct FairnessSettings {
  std::optional<Seed> seed;
  Reach reach;
  double tolerance = 0.2;
  int effort = 400;
  int rounds = 12;
};

struct Settings {
  PresetHeader header{kPresetVersion, "board", "", Kind::board};
  std::string title;
  int players = 4;
  Shape grid = Shape::hex;
  bool tileString = false;
  CapitalOrder capitalOrder = CapitalOrder::reading;
  std::vector<Group> groups;
  std::vector<NamedValue> values;
  std::vector<Link> links;
  std::vector<TileType> types;
  std::vector<NumberToken> numbers;
  std::vector<BorderType> border;
  std::vector<Layout> layouts;
  int farAway = 3;
  std::vector<Rule> rules;
  ShapeSettings shape;
  TileSettings tiles;
  FairnessSettings fairness;
};

void describe(Fields& fields, Settings& settings);
/// A merged preset or a stored recipe. Throws InputError.
Settings readBoardSettings(const Json& preset);

/// Lower-case letters, digits and _.
bool isPlainId(std::string_view id);
/// The names by which a rule can select a type: its id, role, group, link and tags.
std::vector<std::string> namesOf(const TileType& type);

/// A type's id as it is printed on the tile: "85A" for "85a".
std::string printedId(std::string_view id);

struct TurnedTile {
  std::string id;
  int turns = 0;  ///< clockwise; negative if they cannot be read
};
/// Reads an entry of a layout's "lanes": "85a 2", or "85a" for no turn.
TurnedTile parseTurnedTile(std::string_view text);

/// A layout's rows without their spaces.
std::vector<std::string> compactRows(const Layout& layout);
/// [low, high], or one number for both.
Range readRange(const JsonView& source);

}  // namespace mapgen::board
