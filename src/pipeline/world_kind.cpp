#include "pipeline/kind.hpp"

namespace mapgen {

const KindInfo& worldKind() {
  static const KindInfo info;
  return info;
}

}  // namespace mapgen
