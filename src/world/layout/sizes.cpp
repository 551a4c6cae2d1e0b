#include <algorithm>
#include <string>
#include <vector>

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "world/3_landmasses/settlement.hpp"
#include "world/layout/draw.hpp"

// Dividing the players and the land among a layout's lands.
namespace mapgen::world {
namespace {

/// A land's claim to seats. A seat is a player, counting each set of symmetric images once.
struct LandSeats {
  LayoutRow* row = nullptr;
  int images = 1;
  int fewest = 0;
  int most = 0;
  int seats = 0;
  bool stated = false;
};

std::string rowNames(const std::vector<LandSeats*>& lands) {
  std::vector<std::string> names;
  for (const LandSeats* land : lands) {
    const std::string name = inQuotes(land->row->placeName());
    if (!contains(names, name)) names.push_back(name);
  }
  return joined(names);
}

LandSeats seatsOf(const Frame& frame, LayoutRow& row, int allSeats, Random& random) {
  const int order = frame.symmetry.order();
  LandSeats land{&row, row.images.value_or(1), 0, row.region == kNoRegionName ? 0 : allSeats,
                 0,    row.players.has_value()};
  if (!row.players) return land;
  land.fewest = (roundToInt(row.players->low) * land.images + order - 1) / order;
  land.most = roundToInt(row.players->high) * land.images / order;
  if (land.fewest > land.most && frame.players > 1) {
    refuse("layout: {} lies on the symmetry's axis or centre, so its players must be a multiple of {}",
           inQuotes(row.id), order / land.images);
  }
  land.most = std::max(land.fewest, land.most);
  land.seats = random.between(land.fewest, land.most);
  return land;
}

/// Lands that state no players get the seats that are left, in proportion to their shares.
void fillSeats(const Frame& frame, const std::vector<LandSeats*>& lands, int seats, std::string_view whose,
               Random& random) {
  int fewest = 0;
  int most = 0;
  int dealt = 0;
  for (const LandSeats* land : lands) {
    fewest += land->fewest;
    most += land->most;
    dealt += land->seats;
  }
  const int order = frame.symmetry.order();
  if (seats < fewest || seats > most) {
    refuse("layout: the lands {} hold at {} {} players, and {} has {}; change one or the other",
           rowNames(lands), seats < fewest ? "least" : "most", (seats < fewest ? fewest : most) * order,
           whose, seats * order);
  }
  const bool byShare = std::ranges::all_of(
      lands, [](const LandSeats* land) { return land->stated || land->most == 0 || land->row->share; });
  while (dealt != seats) {
    const int step = dealt < seats ? 1 : -1;
    LandSeats* chosen = nullptr;
    double strongest = -1;
    for (LandSeats* land : lands) {
      if (land->seats + step < land->fewest || land->seats + step > land->most) continue;
      const double size = land->images * (byShare ? land->row->share.value_or(Interval{}).low : 1);
      const double claim = (land->stated ? 0 : 1 + size / (land->seats + 0.5)) + 1e-9 * random.unit();
      if (claim <= strongest) continue;
      strongest = claim;
      chosen = land;
    }
    if (chosen == nullptr) break;
    chosen->seats += step;
    dealt += step;
  }
}

void seatTeams(const Frame& frame, const std::vector<int>& sizes, const std::vector<LandSeats*>& lands,
               Random& random) {
  const int teams = static_cast<int>(sizes.size());
  for (const LandSeats* land : lands) {
    if (land->row->team.value_or(0) <= teams) continue;
    refuse("layout: {} is for team {}, and there are {} teams", inQuotes(land->row->id),
           land->row->team.value_or(0), teams);
  }
  const bool hasOpenLand =
      std::ranges::any_of(lands, [](const LandSeats* land) { return !land->row->team && land->most > 0; });
  for (int team = 1; team <= teams; ++team) {
    const std::vector<LandSeats*> own =
        filtered(lands, [&](const LandSeats* land) { return land->row->team == team; });
    if (own.empty() && !hasOpenLand)
      refuse("layout: the lands {} are for other teams, so team {} has none", rowNames(lands), team);
    int most = 0;
    for (const LandSeats* land : own) most += land->most;
    // The rest of the team may start on land that is open to all.
    const int seats = hasOpenLand ? std::min(most, sizes[team - 1]) : sizes[team - 1];
    fillSeats(frame, own, seats, formatted("team {}", team), random);
    for (LandSeats* land : own) land->fewest = land->most = land->seats;
  }
}

/// Lands without a share divide what is left: by their players, after the empty ones have had their part.
void fillShares(const LandmassSettings& settings, const std::vector<LandSeats>& lands,
                const LayoutRows& rows) {
  constexpr double kLeastShare = 0.0001;
  double left = settings.landShare - settings.islandShare;
  double seats = 0;
  double empty = 0;
  for (const LandSeats& land : lands) {
    if (land.row->share) {
      left -= land.row->share->low * land.images;
    } else if (land.seats > 0) {
      seats += land.seats;
    } else {
      empty += land.images;
    }
  }
  const double forEmpty = empty == 0 ? 0 : seats == 0 ? 1 : settings.unsettledShare;
  double dry = 1;
  for (const LayoutRow& row : rows) {
    if (row.kind == RowKind::sea && row.share) dry -= row.share->low * row.images.value_or(1);
  }
  for (const LandSeats& land : lands) {
    double share = left * (land.seats > 0 ? (1 - forEmpty) * land.seats / std::max(seats, 1.0) / land.images
                                          : forEmpty / std::max(empty, 1.0));
    if (land.row->share) share = land.row->share->low;
    share = share >= 1 ? dry : std::min(1.0, share * settings.exposure());
    land.row->share = exactly(std::max(kLeastShare, share), 6);
  }
}

}  // namespace

void sizeLands(const Frame& frame, const WorldSettings& settings, Random& random, LayoutRows& rows) {
  const int order = frame.symmetry.order();
  int seats = seatsToSizeFor(frame);
  std::vector<LandSeats> lands;
  for (LayoutRow& row : rows) {
    if (row.kind == RowKind::land) lands.push_back(seatsOf(frame, row, seats, random));
  }
  if (lands.empty()) return;
  std::vector<LandSeats*> all;
  int fewest = 0;
  int most = 0;
  for (LandSeats& land : lands) {
    all.push_back(&land);
    fewest += land.fewest;
    most += land.most;
  }
  if (frame.players <= 1) seats = std::clamp(seats, fewest, most);
  const std::vector<int>& teams = settings.fairness.teams.sizes;
  if (teams.empty() || frame.symmetry.active()) {
    for (LandSeats& land : lands) land.row->team.reset();
  } else {
    seatTeams(frame, teams, all, random);
  }
  fillSeats(frame, all, seats, "the map", random);
  fillShares(settings.landmasses, lands, rows);
  int unseated = frame.players;
  for (LandSeats& land : lands) {
    const int players = std::min(land.seats * order, unseated);
    unseated -= players;
    land.row->players = exactly(static_cast<double>(players) / land.images, 0);
  }
}

}  // namespace mapgen::world
