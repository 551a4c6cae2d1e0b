#pragma once

#include <vector>

#include "growth/rules.hpp"
#include "world/layout/layout.hpp"

namespace mapgen::world {

/// The layout's seas, grown before any land, as Landmasses::reserved holds them.
PerCell<std::int16_t> growSeas(const Frame& frame, const Mesh& mesh, const growth::CellOrbits& orbits,
                               const Layout& layout, Stream stream);

/// What a layout needs of its lands before they grow: an isthmus, the ground under a range, the shore around
/// an inland sea. It claims a narrow core of each, and draws the land toward it, so that growth fills it out.
class Groundwork {
 public:
  /// The claimants have the lands' indexes. Only the lands that `grows` marks get anything.
  Groundwork(const Frame& frame, const Layout& layout, const IdVector<ContinentId, Flag>& grows,
             growth::Claims& claims, const growth::Scorer& scorer, PerCell<std::int16_t>& reserved);

  void lay(Stream stream);
  /// Gives a land this cell and the ground around it.
  void layPin(ContinentId land, CellId cell);

  /// What a land's score for a cell gains.
  double pull(ContinentId land, CellId cell) const {
    return !pulls_.empty() && pulls_[cell].land == land ? pulls_[cell].strength : 0;
  }
  /// The cells beside what a land has been given.
  const std::vector<CellId>& frontier(ContinentId land) const { return frontiers_[land]; }

 private:
  struct Pull {
    ContinentId land;
    float strength = 0;
  };
  /// In tile widths from a line.
  struct Strip {
    double core = 1;
    double reach = 4;
    double endReach = 4;  ///< at the line's last point
    bool yields = true;   ///< to the rules' vetoes
    std::int16_t mark = kFirmCell;
  };

  void layJoin(const Join& join);
  void layUnder(const Piece& piece);
  void layShore(int sea, ContinentId land);
  void layCorridor(ContinentId land, Vec2 to);
  void layStrip(ContinentId land, const Line& line, const Strip& strip);
  void take(ContinentId land, CellId cell, bool yields, std::int16_t mark);
  void drawToward(ContinentId land, CellId cell, double nearness);

  const Frame& frame_;
  const Layout& layout_;
  const IdVector<ContinentId, Flag>& grows_;
  growth::Claims& claims_;
  const growth::Scorer& scorer_;
  PerCell<std::int16_t>& reserved_;
  double unit_;  ///< Narrow things widen slowly with the map.
  Stream stream_;
  PerCell<Pull> pulls_;
  IdVector<ContinentId, std::vector<CellId>> frontiers_;
};

}  // namespace mapgen::world
