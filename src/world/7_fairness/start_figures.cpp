#include "world/7_fairness/start_figures.hpp"

#include "core/ranges.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace mapgen::world {
namespace {

/// A pond beside the other start, which a walk from this one does not know of, can make these wrong.
constexpr std::array kEstimatedFromWalks{figure::kRivalWalk, figure::kPressure, figure::kAllyRatio};

std::vector<FigureId> heldSumsOf(const FigureTable& sums, std::span<const Term> terms) {
  std::vector<FigureId> held{sums.room};
  for (const Term& term : terms) {
    for (const FigureId id : term.formula.inputs) {
      const bool isHeld = id >= figure::kFirstSum && sums[id].scope == Scope::held;
      if (!term.mendable && isHeld && std::ranges::count(held, id) == 0) held.push_back(id);
    }
  }
  return held;
}

}  // namespace

StartFigures::StartFigures(const StartContext& context, Survey& survey, std::span<const Term> terms)
    : context_(context),
      survey_(survey),
      held_(heldSumsOf(context.settings.figures, terms)),
      territories_(survey.walks(), survey.heldAmounts(held_), context.frame.players),
      starts_(context.frame.players),
      figures_(starts_.size(), Figures(context.settings.figures.count())),
      corrections_(figures_),
      apart_(starts_.size() * starts_.size()),
      detours_(apart_.size()),
      hasMoved_(starts_.size()),
      staying_(starts_.size()),
      tried_(starts_.size()) {
  for (const Term& term : terms)
    readsFront_ = readsFront_ || std::ranges::count(term.formula.inputs, figure::kOnFront) > 0;
}

void StartFigures::seat(std::span<const TileId> starts, std::span<const int> teams) {
  teams_.assign(teams.begin(), teams.end());
  for (Figures& corrections : corrections_) std::ranges::fill(corrections.raw(), 0);
  moveTo(starts);
}

void StartFigures::moveTo(std::span<const TileId> starts) {
  for (int seat = 0; seat < seatCount(); ++seat) {
    if (starts[seat] == starts_[seat]) continue;
    territories_.lift(seat);
    place(seat, starts[seat]);
  }
  measureDetours();
  refresh();
}

void StartFigures::place(int seat, TileId tile) {
  territories_.place(seat, survey_.walksFrom(tile));
  if (std::exchange(starts_[seat], tile) == tile) return;
  hasMoved_[seat] = 1;
  std::ranges::fill(corrections_[seat].raw(), 0);
  survey_.write(tile, figures_[seat]);
  const WalkTable& table = survey_.walks();
  for (int other = 0; other < seatCount(); ++other) {
    if (!starts_[other].valid()) continue;
    const int walk = std::max(table.steps(territories_.walksOf(seat), starts_[other]),
                              table.steps(territories_.walksOf(other), tile));
    apart_[seat * seatCount() + other] = apart_[other * seatCount() + seat] =
        apartOf(seat, tile, other, starts_[other], walk);
  }
}

/// A walk beyond the table's limit is taken to be as much longer than the straight line as when it was last
/// measured.
StartFigures::Apart StartFigures::apartOf(int seat, TileId tile, int other, TileId there, int walk) const {
  const int straight = context_.grid().distance(tile, there);
  return {straight, walk == Walks::kFar ? straight + detours_[seat * seatCount() + other] : walk};
}

void StartFigures::measureDetours() {
  WalkTable& table = survey_.walks();
  for (int seat = 0; seat < seatCount(); ++seat) {
    const auto isFar = [&](TileId other) {
      return table.steps(territories_.walksOf(seat), other) == Walks::kFar;
    };
    if (std::exchange(hasMoved_[seat], 0) == 0 || std::ranges::none_of(starts_, isFar)) continue;
    const std::vector<int> walks = table.longWalks(starts_[seat], starts_);
    for (int other = 0; other < seatCount(); ++other) {
      if (walks[other] == kUnreached) continue;
      for (const int pair : {seat * seatCount() + other, other * seatCount() + seat}) {
        detours_[pair] = walks[other] - apart_[pair].straight;
        if (isFar(starts_[other])) apart_[pair].walk = walks[other];
      }
    }
  }
}

void StartFigures::refresh() {
  for (int seat = 0; seat < seatCount(); ++seat) {
    write(seat, othersOf(seat));
    writeHeld(seat);
  }
  if (readsFront_) markFront(figures_);
}

void StartFigures::correct(std::span<const Figures> judged) {
  for (int seat = 0; seat < seatCount(); ++seat) {
    const auto correctOne = [&](FigureId id) {
      if (const double error = judged[seat][id] - figures_[seat][id]; !std::isnan(error))
        corrections_[seat][id] += error;
    };
    std::ranges::for_each(kEstimatedFromWalks, correctOne);
    std::ranges::for_each(held_, correctOne);
    survey_.correctWalks(starts_[seat], judged[seat]);
    survey_.write(starts_[seat], figures_[seat]);
  }
  refresh();
}

double StartFigures::roomWidth() const {
  double total = 0;
  for (int seat = 0; seat < seatCount(); ++seat) total += territories_.total(seat, 0);
  return std::sqrt(std::max(total / seatCount(), 1.0));
}

std::span<const int> StartFigures::neighboursOf(int seat) {
  constexpr std::size_t kMostNeighbours = 10;
  const Apart* const apart = &apart_[static_cast<std::size_t>(seat) * seatCount()];
  neighbours_.clear();
  for (int other = 0; other < seatCount(); ++other) {
    if (other != seat && (apart[other].walk != kUnreached || teams_[other] == teams_[seat]))
      neighbours_.push_back(other);
  }
  std::ranges::sort(neighbours_, {}, [&](int other) { return std::pair(apart[other].walk, other); });
  neighbours_.resize(std::min(neighbours_.size(), kMostNeighbours));
  return neighbours_;
}

void StartFigures::meet(OtherStarts& others, int seat, TileId tile, int other, TileId there,
                        Apart apart) const {
  others.add(apart.straight, apart.walk, teams_[seat] == teams_[other], context_.inSameZone(tile, there));
}

/// Of those that are not in hand.
OtherStarts StartFigures::othersOf(int seat) const {
  OtherStarts others;
  for (int other = 0; other < seatCount(); ++other) {
    if (other != seat && !isInHand(other))
      meet(others, seat, starts_[seat], other, starts_[other], apart_[seat * seatCount() + other]);
  }
  return others;
}

void StartFigures::write(int seat, const OtherStarts& others) {
  others.write(figures_[seat]);
  for (const FigureId id : kEstimatedFromWalks) figures_[seat][id] += corrections_[seat][id];
}

void StartFigures::writeHeld(int seat) {
  for (int kind = 0; kind < std::ssize(held_); ++kind)
    figures_[seat][held_[kind]] = territories_.total(seat, kind) + corrections_[seat][held_[kind]];
}

void StartFigures::pickUp(std::span<const int> seats) {
  inHand_.assign(seats.begin(), seats.end());
  affected_ = inHand_;
  for (const int seat : inHand_) {
    for (const int other : neighboursOf(seat)) {
      if (std::ranges::count(affected_, other) > 0) continue;
      affected_.push_back(other);
      staying_[other] = othersOf(other);
    }
  }
  // The starts that lie far off are met once, where the seat stands, so that a try is as quick in a crowd.
  constexpr int kMostNear = 16;
  const int seat = inHand_.front();
  const Apart* const apart = &apart_[static_cast<std::size_t>(seat) * seatCount()];
  near_.clear();
  for (int other = 0; other < seatCount(); ++other) {
    if (!isInHand(other)) near_.push_back(other);
  }
  far_ = {};
  if (inHand_.size() > 1 || std::ssize(near_) <= kMostNear) return;
  std::ranges::sort(near_, {}, [&](int other) { return std::pair(apart[other].straight, other); });
  const int farthest = apart[near_[kMostNear]].straight;
  std::erase_if(near_, [&](int other) {
    if (apart[other].straight < farthest || contains(affected_, other)) return false;
    meet(far_, seat, starts_[seat], other, starts_[other], apart[other]);
    return true;
  });
}

void StartFigures::tryDistances(TileId tile) {
  const WalkTable& table = survey_.walks();
  const std::span<const int> neighbours = std::span(affected_).subspan(inHand_.size());
  images_.clear();
  for (int copy = 0; copy < std::ssize(inHand_); ++copy)
    images_.push_back(context_.frame.symmetry.image(tile, copy));
  for (const int seat : neighbours) tried_[seat] = staying_[seat];
  for (std::size_t copy = 0; copy < inHand_.size(); ++copy) {
    const int seat = inHand_[copy];
    const TileId here = images_[copy];
    OtherStarts own = far_;
    for (const int other : near_) {
      const Apart apart =
          apartOf(seat, here, other, starts_[other], table.steps(territories_.walksOf(other), here));
      meet(own, seat, here, other, starts_[other], apart);
      meet(tried_[other], other, starts_[other], seat, here, apart);
    }
    for (std::size_t twin = 0; twin < inHand_.size(); ++twin) {
      if (twin == copy) continue;
      const Apart apart = apartOf(seat, here, inHand_[twin], images_[twin],
                                  table.steps(*survey_.walksFrom(table.nearestSample(here)), images_[twin]));
      meet(own, seat, here, inHand_[twin], images_[twin], apart);
    }
    own.write(figures_[seat]);
  }
  for (const int seat : neighbours) write(seat, tried_[seat]);
  if (readsFront_) markFront(figures_);
}

void StartFigures::tryTerritories() {
  constexpr std::size_t kMostImages = 6;
  if (!std::exchange(isLifted_, true)) {
    for (const int seat : inHand_) territories_.lift(seat);
  }
  std::array<std::shared_ptr<const Walks>, kMostImages> kept;
  std::array<const Walks*, kMostImages> walks{};
  for (std::size_t copy = 0; copy < images_.size(); ++copy) {
    // A try makes do with the nearest sample, whose walks are more likely to be known.
    kept[copy] = survey_.walksFrom(survey_.walks().nearestSample(images_[copy]));
    walks[copy] = kept[copy].get();
  }
  territories_.tryOn(inHand_, std::span(walks).first(images_.size()));
  for (const int seat : affected_) {
    for (int kind = 0; kind < std::ssize(held_); ++kind)
      figures_[seat][held_[kind]] = territories_.totalIf(seat, kind) + corrections_[seat][held_[kind]];
  }
}

void StartFigures::putDown(TileId tile) {
  for (int copy = 0; copy < std::ssize(inHand_) && isLifted_; ++copy)
    place(inHand_[copy], context_.frame.symmetry.image(tile, copy));
  isLifted_ = false;
  inHand_.clear();
  for (const int seat : affected_) write(seat, othersOf(seat));
  for (int seat = 0; seat < seatCount(); ++seat) writeHeld(seat);
  if (readsFront_) markFront(figures_);
}

}  // namespace mapgen::world
