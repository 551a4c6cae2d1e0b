#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/random.hpp"
#include "world/7_fairness/ledger.hpp"
#include "world/7_fairness/sites.hpp"

namespace mapgen::world {

/// A change to one tile, or to two where something is carried from one to the other.
struct TileMove {
  struct Part {
    TileId tile;
    Variant variant;
  };

  std::array<Part, 2> both;
  int count = 1;
  bool carriesSite = false;  ///< from the first tile to the second

  std::span<const Part> parts() const { return std::span(both).first(count); }
};

/// Whether a resource may be added or taken away, or only carried to another tile.
enum class ResourceCounts : bool { free, kept };

/// Whether hills and features may change on a tile that is not near any start.
enum class FarGround : bool { stays, changes };

/// Draws moves that would push one sum of one start up or down.
class Proposals {
 public:
  /// `sites` is null if the preset has none.
  Proposals(Draft& draft, const Ledger& ledger, const Holdings& holdings, const SiteRules* sites,
            ResourceCounts counts, Random& random);

  /// `direction` is 1 or -1.
  std::optional<TileMove> draw(int seat, FigureId sum, int direction, FarGround farGround);
  /// With the tile that gives or takes its resource, if one is needed.
  std::optional<TileMove> withPartner(TileId tile, const Variant& variant, int seat);
  /// Whether the tile may take one of its variants. A wonder is only ever carried, so that none is made or
  /// lost.
  bool mayAlter(TileId tile) const;
  /// Whether a resource there would be of use: somebody can get to it, and no start covers it.
  bool isReachable(TileId tile) const;
  /// The checks that are too slow to make of every move that is drawn.
  bool isAllowed(const TileMove& move) const;
  /// Tells it of a move that was made.
  void note(const TileMove& move);

 private:
  /// A pond stays as it is, and so does what lies under a site.
  bool mayChange(TileId tile) const;
  TileId anyHeldTile(int seat);
  std::optional<Variant> withResource(TileId tile, ResourceId resource);
  std::optional<TileMove> alter(int seat, FigureId sum, int direction, FarGround farGround);
  std::optional<TileMove> carry(int seat, FigureId sum, int direction);
  std::optional<TileMove> carryWonder(TileId from, TileId to);
  std::optional<TileMove> carrySite(TileId from, TileId to);

  Draft& draft_;
  const Tables& tables_;
  const FigureTable& sums_;
  const Ledger& ledger_;
  const Holdings& holdings_;
  const SiteRules* sites_;
  ResourceCounts counts_;
  Random& random_;
  // Where each resource, and where a wonder, has been. Some of these tiles have lost it since.
  std::vector<std::vector<TileId>> deposits_;
  std::vector<TileId> wonders_;
};

}  // namespace mapgen::world
