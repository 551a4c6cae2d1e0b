#pragma once

#include <memory>

#include "endless/collapse.hpp"
#include "endless/scenery.hpp"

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
  std::shared_ptr<const BaseField> field;  ///< keeps its plans from one stage to the next; never stored
};

/// Runs one stage, after all those before it.
void runStage(Stage stage, Window& window, const Model& model, const Streams& streams, int jobs);

/// Stage 4: a tile takes one of its weighted variants, by a hash of its position, unless a stamp gives one.
std::uint8_t variantOf(const Model& model, Stream stream, Point at, TileIndex tile);

/// The map of a finished window, with its report.
Map toMap(const Model& model, const Seed& seed, const Window& window);

}  // namespace mapgen::endless
