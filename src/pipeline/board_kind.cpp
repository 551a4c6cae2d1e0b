#include "pipeline/kind.hpp"

namespace mapgen {

const KindInfo& boardKind() {
  static const KindInfo info;
  return info;
}

}  // namespace mapgen
