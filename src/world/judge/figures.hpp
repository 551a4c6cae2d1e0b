#pragma once

#include <cmath>
#include <functional>
#include <limits>
#include <span>
#include <unordered_map>
#include <vector>

#include "geometry/paths.hpp"
#include "world/content/tables.hpp"

// The numbers that are known of each start. The judge works them out from the tiles, and the search keeps the
// same ones up to date move by move. docs/fairness.md defines the terms.
namespace mapgen::world {

using FigureId = Id<struct FigureTag>;
/// One start's. A figure that it does not have, such as the walk to a rival overseas, is kNoFigure.
using Figures = IdVector<FigureId, double>;
inline constexpr double kNoFigure = std::numeric_limits<double>::quiet_NaN();

/// The figures that follow from where the starts stand. Sums over tiles come after them.
namespace figure {
inline constexpr FigureId kDistance{0};       ///< straight steps to the nearest other start
inline constexpr FigureId kRivalDistance{1};  ///< straight steps to the nearest start of another team
inline constexpr FigureId kRivalWalk{2};
inline constexpr FigureId kPressure{3};
inline constexpr FigureId kAllyRatio{4};   ///< the walk to the nearest ally over that to the nearest rival
inline constexpr FigureId kOnFront{5};     ///< 1 or 0
inline constexpr FigureId kNeighbours{6};  ///< the other starts on its land
inline constexpr FigureId kSharesZone{7};  ///< 1 or 0
// Those from here on do not depend on the other starts' places, unless they are sums over held tiles.
inline constexpr FigureId kLand{8};  ///< the tiles that it can reach on foot
inline constexpr FigureId kEdgeDistance{9};
inline constexpr FigureId kBesideOpenSea{10};
inline constexpr FigureId kBiasesMissed{11};
inline constexpr FigureId kSiteNeedsUnmet{12};
inline constexpr FigureId kFirstSum{13};
}  // namespace figure

/// The tiles that count toward a sum.
enum class Scope : std::uint8_t {
  rings,     ///< within straight steps
  walk,      ///< within steps on foot
  shares,    ///< in reach, each by the start's share of it
  held,      ///< reached on foot before any other start
  unreached  ///< that no start can walk or sail to
};

/// Sites and wonders can be carried from tile to tile, but not made or taken away.
enum class Counted : std::uint8_t { tiles, sites, wonders };

/// Indexes the preset's types of site.
using SiteTypeId = Id<struct SiteTypeTag>;

/// A figure that adds up an amount over some tiles.
struct Sum {
  /// It may depend on the tile's terrain, relief, feature, resource and water, and on `habitats`.
  using Amount = std::function<double(const Tables&, const Tile&, SiteTypeId)>;

  Scope scope = Scope::rings;
  int nearest = 0;
  int farthest = 0;
  Amount amount;
  Counted counts = Counted::tiles;
  bool timesSteps = false;    ///< each amount is multiplied by the walk to it
  bool takesLargest = false;  ///< the figure is the largest amount, which only the judge works out
};

struct FigureTable {
  std::vector<Sum> sums;
  std::vector<Habitat> habitats;  ///< those that the sums' amounts ask about

  // The sums that rules and reports read directly.
  FigureId value;
  FigureId room;
  FigureId worth;
  FigureId water;       ///< tiles of it within water_steps
  FigureId freshWater;  ///< 1 on a tile that has it
  FigureId barredGround;
  std::vector<FigureId> floors;         ///< by yield
  std::vector<FigureId> keys;           ///< by key resource
  std::vector<FigureId> resourcesHeld;  ///< by resource

  int count() const { return figure::kFirstSum.index() + static_cast<int>(sums.size()); }
  FigureId add(Sum sum) {
    sums.push_back(std::move(sum));
    return FigureId(count() - 1);
  }
  const Sum& operator[](FigureId id) const { return sums[id.index() - figure::kFirstSum.index()]; }
};

/// Makes one number of some of a start's figures.
struct Formula {
  enum class Kind : std::uint8_t {
    sum,           ///< of the inputs times their factors
    any,           ///< 1 if an input is above 0
    countPresent,  ///< the inputs above 0
    countAbsent,
    quotient  ///< the first over the second
  };

  std::vector<FigureId> inputs;
  Kind kind = Kind::sum;
  std::vector<double> factors{};  ///< empty for all 1

  double of(const Figures& figures) const {
    return inputs.size() == 1 && kind == Kind::sum && factors.empty() ? figures[inputs.front()]
                                                                      : combine(figures);
  }

 private:
  double combine(const Figures& figures) const;
};

/// What a start knows of the other starts, added one by one.
class OtherStarts {
 public:
  void add(int straight, int walk, bool isAlly, bool inSameZone);
  /// Sets the figures before kLand, but for kOnFront.
  void write(Figures& figures) const;

 private:
  int distance_ = kUnreached;
  int rivalDistance_ = kUnreached;
  int rivalWalk_ = kUnreached;
  int allyWalk_ = kUnreached;
  int neighbours_ = 0;
  bool sharesZone_ = false;
  double squaredPressure_ = 0;
};

/// Sets kOnFront, from everyone's walk to a rival.
void markFront(std::span<Figures> starts);

/// Stands for all the tiles that add the same to every sum.
using ContentId = Id<struct ContentTag>;

/// What each content of a tile adds to each sum, worked out when it is first met.
class ContentTable {
 public:
  ContentTable(const FigureTable& figures, const Tables& tables) : figures_(figures), tables_(tables) {}

  ContentId idOf(const Tile& tile, SiteTypeId site = {});
  double amount(ContentId content, FigureId sum) const { return rows_[content.index()].amounts[sum]; }
  /// The sums to which it adds anything.
  std::span<const FigureId> sumsOf(ContentId content) const { return rows_[content.index()].sums; }

 private:
  struct Row {
    Figures amounts;
    std::vector<FigureId> sums;
  };

  const FigureTable& figures_;
  const Tables& tables_;
  std::unordered_map<std::uint64_t, ContentId> ids_;
  std::vector<Row> rows_;
};

}  // namespace mapgen::world
