#pragma once

#include "endless/collapse.hpp"
#include "endless/variants.hpp"

namespace mapgen::endless {

enum class Stage : std::uint8_t { base, collapse, refine, variants };
inline constexpr std::array<std::string_view, 4> kStageNames{"base", "collapse", "refine", "variants"};

/// What the stages make of one rectangle. The parts of later stages are empty until they have run.
struct Window {
  Area area;
  BasePatch base;  ///< the area, and one tile more
  Collapse collapsed;
  TilePatch tiles;
  VariantPatch variants;
};

/// Runs one stage, after all those before it.
void runStage(Stage stage, Window& window, const Model& model, const Streams& streams, int jobs);

/// All four stages of any rectangle.
Window makeWindow(const Model& model, const Seed& seed, const Area& area, int jobs = 1);

/// The map of a finished window, with its report.
Map toMap(const Model& model, const Seed& seed, const Window& window);

}  // namespace mapgen::endless
