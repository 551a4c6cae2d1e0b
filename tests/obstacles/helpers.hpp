#pragma once

#include <string>
#include <vector>

#include "core/text.hpp"
#include "mapgen/io/disk_files.hpp"
#include "obstacles/choice.hpp"

namespace mapgen::test {

inline InputFile inputFile(const std::string& name, const std::string& text) {
  return {{"biomes", name, contentHash(text)}, name, text};
}

inline obstacles::Catalogue builtInCatalogue(const obstacles::Settings& settings = {}) {
  DiskFiles files;
  return obstacles::loadCatalogue(settings, files);
}

inline obstacles::Catalogue catalogueOf(const std::string& biomes, const obstacles::Settings& settings = {},
                                        const std::string& objects = R"({"o": {"types": {}}})") {
  return obstacles::makeCatalogue(settings, std::vector{inputFile("a.json", biomes)},
                                  std::vector{inputFile("o.json", objects)});
}

/// One member of a biome file, with a comma after it. Its only template is its id and "T".
inline std::string setText(const std::string& id, const std::string& type,
                           const std::string& filters = R"("terrain": "grass")") {
  return "\"" + id + R"(": {"biome": {)" + filters + R"(, "objectType": ")" + type +
         R"("}, "templates": [")" + id + "T\"]},\n";
}

}  // namespace mapgen::test
