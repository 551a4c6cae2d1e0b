#pragma once

#include <string>
#include <vector>

#include "world/content/tables.hpp"
#include "world/images/drawing.hpp"

namespace mapgen::world {

/// What the colours of a sketch mean: the legend's own if they are near enough, and otherwise by their hue.
class Palette {
 public:
  struct Meaning {
    std::string name;
    Stroke stroke;
  };

  /// With `paper`, white is unpainted. Otherwise it is snow.
  Palette(const Tables& tables, bool paper);

  const std::vector<Meaning>& meanings() const { return meanings_; }
  /// Stands for a colour that means nothing, such as that of an outline.
  int ink() const { return static_cast<int>(meanings_.size()); }
  /// An index into meanings(), or ink().
  int read(Colour colour) const;

 private:
  int add(const TileType& row, const Stroke& stroke);
  int byHue(Colour colour) const;

  std::vector<Meaning> meanings_;
  std::vector<std::pair<Colour, int>> legend_;
  int white_ = 0;
  int yellow_ = 0;
};

}  // namespace mapgen::world
