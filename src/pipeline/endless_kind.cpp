#include "pipeline/kind.hpp"

namespace mapgen {

const KindInfo& endlessKind() {
  static const KindInfo info;
  return info;
}

}  // namespace mapgen
