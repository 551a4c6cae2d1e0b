#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/random.hpp"
#include "fairness/holdings.hpp"
#include "world/judge/surroundings.hpp"

namespace mapgen::world {

/// One way to change a tile, and with a symmetry its whole orbit.
struct Change {
  enum class Part : std::uint8_t { resource, feature, relief };
  /// What is done to the tile first, so that it can hold a resource. It counts as an edit of its own.
  enum class Groundwork : std::uint8_t { none, raiseHills, clearFeature };
  TileId tile;
  Part part = Part::resource;
  int row = -1;  ///< in that part's table; -1 takes away what is there
  Groundwork groundwork = Groundwork::none;

  Tile appliedTo(Tile content) const;
};

/// Appends the changes that may even out a tile: bonus resources, features and hills. A resource that a rule
/// or a goal counts is left alone.
void listChanges(const StartContext& context, const Tile& content, TileId tile, std::vector<Change>& changes);

/// The change that puts a resource on a tile that has none, if there is one, with the least groundwork.
std::optional<Change> planting(const Tables& tables, const Tile& content, TileId tile, ResourceId resource);

/// One tile that stage 7 changed.
struct Edit {
  TileId tile;
  int seat = -1;  ///< whose budget paid for it, or who holds it
  Tile before;
  Tile after;
  std::string reason;
  int cost = 1;      ///< in edits
  bool near = true;  ///< a start; the others are dealt, and cost no budget
};

/// The rule or goal that an edit serves. Only an urgent one may cost a floor or a bias.
struct Purpose {
  std::string reason;
  bool urgent = false;
};

/// Changes resources, features and hills where the preset's tables allow it and no hard rule suffers. No tile
/// is changed twice.
class WorldEditor {
 public:
  /// `starts` is by seat. The arguments must outlive the editor.
  WorldEditor(const StartContext& context, PerTile<Tile>& tiles, std::span<const TileId> starts,
              const Holdings& holdings, std::span<const Site> sites, Stream stream);

  const StartContext& context() const { return context_; }
  const PerTile<Tile>& tiles() const { return tiles_; }
  std::span<const TileId> starts() const { return starts_; }
  const Holdings& holdings() const { return holdings_; }
  /// The seats that stand for their orbits. Only those are edited for.
  const std::vector<int>& leadingSeats() const { return leadingSeats_; }
  /// Whether a change there can alter a start's value or its nearby yields, and so costs budget.
  bool isNear(TileId tile) const { return payer_[tile] >= 0; }
  int nearRadius() const { return nearRadius_; }
  bool isKey(ResourceId resource) const;

  Tile resultOf(const Change& change) const { return change.appliedTo(tiles_[change.tile]); }
  /// About 0 to 1 for each edit. Its chance keeps edits from favouring one side of a start, or the first row
  /// of a table.
  double reluctanceOf(const Change& change) const;
  bool allows(const Change& change, bool urgent = false) const;
  /// False if it is not allowed.
  bool make(const Change& change, const Purpose& purpose);
  void takeBackLast();
  const std::vector<Edit>& edits() const { return edits_; }

 private:
  bool suitsTables(const Tile& before, const Tile& after) const;
  bool keepsSpacing(TileId tile, const Tile& after) const;
  bool keepsStock(TileId tile, const Tile& after) const;
  bool keepsStartSound(int seat, TileId tile, const Tile& after) const;
  static std::size_t stockIndex(ResourceId resource, Region region);

  const StartContext& context_;
  PerTile<Tile>& tiles_;
  std::span<const TileId> starts_;
  const Holdings& holdings_;
  Stream stream_;
  int nearRadius_;
  std::vector<int> leadingSeats_;
  PerTile<std::int16_t> payer_;  ///< the nearest start within nearRadius_, or -1
  PerTile<Flag> frozen_;
  std::vector<int> budgets_;
  std::vector<int> stocks_;  ///< how many of each resource each region has
  std::vector<Edit> edits_;
};

}  // namespace mapgen::world
