#include "mapgen/pipeline/generator.hpp"

#include "pipeline/kind.hpp"
#include "preset/header.hpp"
#include "upgrade/upgrade.hpp"

namespace mapgen {

const KindInfo& infoOf(Kind kind) {
  return kind == Kind::world ? worldKind() : kind == Kind::board ? boardKind() : endlessKind();
}

std::span<const std::string_view> Generator::stages() const { return infoOf(kind()).stages; }

Map Generator::generate(const Seed& seed) const {
  RunOptions options;
  options.keepStages = false;
  return run(seed, options)->takeMap();
}

std::unique_ptr<Generator> makeGenerator(const Json& preset, FileSource& files) {
  Json current = preset;
  upgradePreset(current);
  return infoOf(kindOf(current)).makeGenerator(current, files);
}

}  // namespace mapgen
