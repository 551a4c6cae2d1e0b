#include "growth/rule_types.hpp"

#include <numbers>

#include "core/math.hpp"
#include "geometry/field.hpp"
#include "geometry/latitude.hpp"
#include "geometry/routes.hpp"
#include "growth/spine.hpp"

namespace mapgen::growth {
namespace {

/// 1 at a distance of 0, easing to 0 at `range`.
double nearness(double distance, double range) { return square(clamp01(1 - distance / range)); }

Rule avoidEdges(const RuleContext& context) {
  const Mesh& mesh = context.claims.mesh();
  const Symmetry& symmetry = context.surroundings.symmetry;
  const double unit = std::min(mesh.space().extent.x, mesh.space().extent.y);
  const double margin = context.parameters[0] * unit;
  const double falloff = context.parameters[1] * unit;
  const double waves = context.parameters[2] * unit;
  const double seam = context.parameters[3];
  const Noise wave = noiseOver(mesh.space(), context.stream, unit / 3, unit / 12);
  return {.ofCell = [=, &mesh, &symmetry](CellId cell) {
    const Vec2 at = mesh.site(cell);
    const Space& space = mesh.space();
    const double fromSide = std::min(at.x, space.extent.x - at.x);
    double fromEdge = std::min(at.y, space.extent.y - at.y);
    if (!space.wrapsX) fromEdge = std::min(fromEdge, fromSide);
    if (symmetry.radial()) fromEdge = symmetry.depthInside(at);
    if (std::min(fromEdge, fromSide) > margin + falloff + 2 * waves) return 0.0;
    const double inset = waves * clamp01(0.5 + wave.at(at.x, at.y)) * 2;
    if (fromEdge < margin + inset) return kVeto;
    return -nearness(fromEdge - margin - inset, falloff) -
           (space.wrapsX ? seam * nearness(fromSide - inset, falloff) : 0);
  }};
}

Rule latitudeBand(const RuleContext& context) {
  constexpr double kEmphasisInCrowd = 3;
  constexpr double kWaveDegrees = 12;
  const Mesh& mesh = context.claims.mesh();
  const double crowding = context.surroundings.crowding;
  // A crowd's firm limit waves, or else it would leave a straight coast.
  const Noise wave = noiseOver(mesh.space(), context.stream, 12 * context.surroundings.scale, 3, 0.65);
  return {.ofCell = [=, &mesh, &symmetry = context.surroundings.symmetry, low = context.parameters[0],
                     high = context.parameters[1]](CellId cell) {
    const Vec2 at = mesh.site(cell);
    const double degrees = std::abs(latitudeAt(mesh.space(), symmetry, at));
    const double limit = crowding == 0 ? high : high + crowding * kWaveDegrees * wave.at(at.x, at.y);
    return -std::max({0.0, low - degrees, (1 + kEmphasisInCrowd * crowding) * (degrees - limit)}) / 30;
  }};
}

Rule nearBoundary(const RuleContext& context) {
  return {.ofCell = [stress = context.surroundings.stress,
                     range = context.parameters[0] * context.surroundings.scale, any = context.parameters[1],
                     colliding = context.parameters[2], parting = context.parameters[3]](CellId cell) {
    if (stress == nullptr) return 0.0;
    const double collision = (*stress)[cell].collision;
    return nearness((*stress)[cell].distance, range) *
           (any + (collision > 0 ? colliding * collision : -parting * collision));
  }};
}

template <Scope scope>
Rule avoidOthers(const RuleContext& context) {
  const double veto = context.parameters[0];
  const double falloff = context.parameters[1] * std::clamp(context.surroundings.scale, 1.0, 6.0);
  context.claims.track(scope, veto, veto + falloff);
  return {.ofClaim = [=, &claims = context.claims](ClaimantId id, CellId cell) {
    const double distance = claims.distanceToOthers(scope, claims[id], cell);
    return distance < veto ? kVeto : -nearness(distance - veto, falloff);
  }};
}

Rule nearOthers(const RuleContext& context) {
  const double range = context.parameters[0];
  context.claims.track(Scope::family, 0, range);
  return {.ofClaim = [=, &claims = context.claims](ClaimantId id, CellId cell) {
    return clamp01(1 - claims.distanceToOthers(Scope::family, claims[id], cell) / range);
  }};
}

Rule ownNeighbours(const RuleContext& context) {
  return {.ofClaim = [&claims = context.claims, preferred = context.parameters[0],
                      most = context.parameters[1],
                      scale = std::max(1.0, context.surroundings.scale)](ClaimantId id, CellId cell) {
    const int count =
        countAround(claims.mesh(), cell, [&](CellId other) { return claims.owner(other) == id; });
    if (count > most) return kVeto;
    // On a large map other scores change slowly from cell to cell, so a full penalty for many neighbours
    // would fill the land with holes.
    return std::min((preferred - count) / square(scale), count - preferred) / 3;
  }};
}

Rule nearSeed(const RuleContext& context) {
  return {.ofClaim = [&claims = context.claims, stretch = context.parameters[0],
                      copies = context.surroundings.symmetry.order()](ClaimantId id, CellId cell) {
    const Claimant& claimant = claims[id];
    if (claimant.remoteness) return -claimant.remoteness(cell);
    if (!claimant.seed.valid()) return 0.0;
    const Vec2 from =
        claims.mesh().space().offset(claims.mesh().site(claimant.seed), claims.mesh().site(cell));
    const double squared =
        square(dot(from, claimant.axis)) / stretch + square(cross(from, claimant.axis)) * stretch;
    return -std::sqrt(squared * std::numbers::pi * copies / claimant.targetArea);
  }};
}

Rule nearSpine(const RuleContext& context) {
  struct Built {
    Claimant claimant;
    Spine spine;
    int version = 0;
  };
  /// A frontier cell is scored several times, and nearly always for the same claimant.
  struct Remembered {
    int version = 0;
    double score = 0;
  };
  const auto [length, bend, limbs, taper, variety] = context.parameters;
  return {.ofClaim = [&claims = context.claims, shape = SpineShape{length, bend, limbs, taper, variety},
                      copies = context.surroundings.symmetry.order(), stream = context.stream,
                      all = IdVector<ClaimantId, Built>(), versions = 0,
                      remembered = PerCell<Remembered>(context.claims.mesh().cellCount())](
                         ClaimantId id, CellId cell) mutable {
    const Claimant& claimant = claims[id];
    if (claimant.remoteness) return -claimant.remoteness(cell);
    if (!claimant.seed.valid()) return 0.0;
    all.raw().resize(claims.claimantCount());
    Built& built = all[id];
    if (built.claimant.seed != claimant.seed || built.claimant.axis != claimant.axis ||
        built.claimant.targetArea != claimant.targetArea) {
      built = {
          claimant, {shape, claimant.axis, claimant.targetArea / copies, stream.at(id.index())}, ++versions};
    }
    if (remembered[cell].version != built.version) {
      const Mesh& mesh = claims.mesh();
      const Vec2 from = mesh.space().offset(mesh.site(claimant.seed), mesh.site(cell));
      remembered[cell] = {built.version, -built.spine.remoteness(from)};
    }
    return remembered[cell].score;
  }};
}

Rule nearCentre(const RuleContext& context) {
  return {.ofCell = [&mesh = context.claims.mesh(), ring = context.parameters[0]](CellId cell) {
    const Vec2 half = mesh.space().centre();
    const Vec2 from = mesh.site(cell) - half;
    return -std::abs(length({from.x / half.x, from.y / half.y}) - ring);
  }};
}

Rule cellArea(const RuleContext& context) {
  return {.ofCell = [&mesh = context.claims.mesh()](CellId cell) {
    return mesh.area(cell) * static_cast<double>(mesh.cellCount()) / mesh.space().area() - 1;
  }};
}

Rule inland(const RuleContext& context) {
  return {.ofCell = [distances = context.surroundings.distanceInland,
                     range = context.parameters[0]](CellId cell) {
    return distances == nullptr ? 0.0 : clamp01((*distances)[cell] / range);
  }};
}

/// Trade winds and polar winds blow from the east, and the westerlies between them. All slant.
Vec2 upwindAt(double latitude) {
  constexpr double kSlant = 0.4;
  const double degrees = std::abs(latitude);
  const double toPole = latitude > 0 ? -kSlant : kSlant;
  return Vec2{1, toPole} * ((degrees > 31 && degrees < 65 ? -1 : 1) / length({1, kSlant}));
}

Rule coastalExposure(const RuleContext& context) {
  return {.ofCell = [&mesh = context.claims.mesh(), &symmetry = context.surroundings.symmetry,
                     distances = context.surroundings.distanceInland,
                     fetch = context.parameters[0] * context.surroundings.scale,
                     fan = turned({1, 0}, context.parameters[1] / 360)](CellId cell) {
    constexpr int kSamples = 4;
    if (distances == nullptr) return 0.0;
    const Vec2 upwind = upwindAt(latitudeAt(mesh.space(), symmetry, mesh.site(cell)));
    int open = 0;
    const Vec2 aside = Vec2{-upwind.y, upwind.x} * fan.y;
    for (const Vec2 heading : {upwind * fan.x - aside, upwind, upwind * fan.x + aside}) {
      for (int sample = 1; sample <= kSamples; ++sample, ++open) {
        if ((*distances)[mesh.cellNear(mesh.site(cell) + heading * (fetch * sample / kSamples))] >= 0) break;
      }
    }
    return 2.0 * open / (3 * kSamples) - 1;
  }};
}

template <bool ridged>
Rule coherentNoise(const RuleContext& context) {
  const Mesh& mesh = context.claims.mesh();
  const double wavelength = context.parameters[0] * context.surroundings.scale;
  // A larger map has more octaves, whose finest would fade to nothing and leave its coasts smooth.
  constexpr double kRoughening = 0.25;
  const double roughness = portablePow(
      context.parameters[2], portablePow(std::clamp(context.surroundings.scale, 1.0, 6.0), -kRoughening));
  const Noise noise = noiseOver(mesh.space(), context.stream, wavelength, context.parameters[1], roughness);
  const Noise east = noiseOver(mesh.space(), context.stream.named("east"), wavelength * 0.8, wavelength);
  const Noise south = noiseOver(mesh.space(), context.stream.named("south"), wavelength * 0.8, wavelength);
  return {.ofCell = [=, &mesh, swirl = context.parameters[3] * wavelength](CellId cell) {
    Vec2 at = mesh.site(cell);
    if (swirl > 0) at = at + Vec2{east.at(at.x, at.y), south.at(at.x, at.y)} * swirl;
    const double value = noise.at(at.x, at.y);
    return ridged ? 0.5 - 2 * std::abs(value) : value;
  }};
}

}  // namespace

const std::vector<RuleType>& ruleTypes() {
  static const std::vector<Parameter> gap{
      {"veto", 2.5, 0, 30, "Tiles within which no cell is claimed."},
      {"falloff", 3, 0.1, 30,
       "Tiles beyond the veto over which the penalty fades; up to 6 times as many on larger maps."}};
  static const std::vector<Parameter> noise{
      {"wavelength", 20, 1, 200, "Tiles between crests on a standard map; it scales with the map."},
      {"finest", 2, 1, 200, "Tiles between the crests of the finest detail."},
      {"roughness", 0.55, 0, 1,
       "The strength of each finer octave, relative to the last; more on a larger map."},
      {"swirl", 0, 0, 2, "How far the noise is bent, in wavelengths."}};
  static const std::vector<RuleType> types{
      {"noise", coherentNoise<false>, noise},
      {"ridges", coherentNoise<true>, noise},
      {"avoid_edges",
       avoidEdges,
       {{"margin", 0.04, 0, 0.45,
         "No cell is claimed this near a pole or edge, as a share of the map's shorter side."},
        {"falloff", 0.15, 0.001, 1, "The share of the shorter side over which the penalty fades."},
        {"waves", 0.03, 0, 0.3, "How far the margin wanders, as a share of the shorter side."},
        {"seam", 0.5, 0, 10, "The strength of the penalty where the map wraps from east to west."}}},
      {"latitude",
       latitudeBand,
       {{"low", 0, 0, 90, "Degrees from the equator where the preferred band starts."},
        {"high", 55, 0, 90, "Degrees from the equator where it ends."}}},
      {"near_boundary",
       nearBoundary,
       {{"range", 6, 0.1, 100, "Tiles from a plate boundary on a standard map; it scales with the map."},
        {"any", 0.2, -10, 10, "The score on any boundary."},
        {"colliding", 1, -10, 10, "The further score where plates collide at full speed."},
        {"parting", 0, -10, 10, "The further score where plates part at full speed."}}},
      {"avoid_others", avoidOthers<Scope::family>, gap, -1},
      {"avoid_other_region", avoidOthers<Scope::region>, gap, -1},
      {"near_others", nearOthers, {{"range", 6, 0.1, 30, "Tiles over which the reward fades."}}, 1},
      {"neighbours",
       ownNeighbours,
       {{"preferred", 3.5, 0, 12, "The best number of neighbouring cells already claimed."},
        {"most", 99, 0, 99, "A cell with more than this is vetoed."}}},
      {"near_seed", nearSeed, {{"stretch", 1, 1, 30, "Length over width of the preferred shape."}}},
      {"near_spine",
       nearSpine,
       {{"length", 3, 0.1, 30, "Of the backbone, in radii of a disc of the grower's area."},
        {"bend", 0.25, 0, 1, "The most that the backbone turns from end to end, in full turns."},
        {"limbs", 2, 0, 12, "The most limbs that branch from it."},
        {"taper", 0.6, 0, 1, "The share of its width that it loses toward its tips."},
        {"variety", 0.3, 0, 0.9, "How much shorter or longer a grower's backbone may be, as a share."}}},
      {"near_centre",
       nearCentre,
       {{"ring", 0, 0, 1.5, "The best distance from the centre; 1 is the map's edge."}}},
      {"cell_area", cellArea, {}},
      {"inland", inland, {{"range", 3, 0.1, 1000, "Tiles from the coast at which the reward is full."}}},
      {"coastal_exposure",
       coastalExposure,
       {{"fetch", 8, 1, 100,
         "Tiles of open sea upwind, on a standard map, at which a shore is fully exposed."},
        {"fan", 35, 0, 90, "Degrees to either side of the prevailing wind from which waves come too."}}},
  };
  return types;
}

}  // namespace mapgen::growth
