#pragma once

#include <cstdint>
#include <vector>

#include "core/random.hpp"
#include "fairness/repair.hpp"
#include "world/starts/surroundings.hpp"

namespace mapgen::world {

/// One tile that stage 7 changed.
struct Edit {
  TileId tile;
  int seat = 0;  ///< whose budget paid for it
  Tile before;
  Tile after;
  std::string reason;
};

/// Changes resources, features and hills where the preset's tables allow it and no hard rule suffers.
class WorldEditor final : public TileEditor {
 public:
  /// `starts` is by seat. The arguments must outlive the editor.
  WorldEditor(const StartContext& context, PerTile<Tile>& tiles, std::span<const TileId> starts,
              Stream stream);

  /// Lists no change to a key resource: see resourceOption().
  void listOptions(TileId tile, std::vector<EditOption>& options) const override;
  bool allows(const EditOption& option) const override;
  void apply(const EditOption& option, int start) override;

  /// Puts a resource on a tile, or with none clears it.
  EditOption resourceOption(TileId tile, ResourceId resource) const;
  Tile resultOf(const EditOption& option) const;
  /// Names the rule or goal that the next edits serve. Only an `urgent` one may cost a floor or a bias.
  void setReason(std::string reason, bool urgent);
  const std::vector<Edit>& edits() const { return edits_; }

 private:
  enum class Part : std::uint8_t { resource, feature, relief };

  EditOption optionFor(TileId tile, Part part, int row, double reluctance) const;
  bool suitsTables(const Tile& before, const Tile& after) const;
  bool keepsSpacing(TileId tile, const Tile& after) const;
  bool keepsRegionalMinimum(TileId tile, const Tile& after) const;
  bool keepsStartsSound(TileId tile, const Tile& after) const;
  bool isKey(ResourceId resource) const;
  static std::size_t stockIndex(const Tile& tile);

  const StartContext& context_;
  PerTile<Tile>& tiles_;
  std::span<const TileId> starts_;
  Stream stream_;
  std::vector<int> stocks_;  ///< how many of each resource each region has
  std::vector<Edit> edits_;
  std::string reason_;
  bool urgent_ = false;
};

}  // namespace mapgen::world
