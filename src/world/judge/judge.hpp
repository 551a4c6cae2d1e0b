#pragma once

#include <span>
#include <vector>

#include "mapgen/map/map.hpp"
#include "world/judge/surroundings.hpp"

namespace mapgen::world {

/// All that is measured of the starts, by seat.
struct Audit {
  std::vector<TileId> tiles;
  std::vector<int> teams;
  std::vector<Figures> figures;
  std::vector<std::vector<Share>> shares;
};

/// What the tiles say of some starts. The report is made from it.
struct Judgement {
  Audit audit;
  std::vector<RuleResult> hardRules;
  std::vector<Reading> readings;  ///< in the order of the settings' measures

  int brokenRules() const;
  int missedGoals() const;
  /// The sum over the goals; 0 if all are met.
  double excess() const;
};

/// Works from the tiles alone. Of a start it reads the place and the team.
Audit auditStarts(const StartContext& context, const PerTile<Tile>& tiles, std::span<const Start> starts,
                  std::span<const Site> sites);

Judgement judgeStarts(const StartContext& context, const PerTile<Tile>& tiles, std::span<const Start> starts,
                      std::span<const Site> sites);

/// Fills in each start's figures, and adds the fairness metrics, rules and details to the report.
void reportStarts(const StartContext& context, const PerTile<Tile>& tiles, const Judgement& judgement,
                  std::vector<Start>& starts, Report& report);

}  // namespace mapgen::world
