#pragma once

#include <optional>
#include <string>
#include <vector>

#include "growth/rules.hpp"
#include "preset/fields.hpp"

namespace mapgen::places {

/// A name is one of `first`, any number of `middle`, and one of `last`.
struct Language {
  std::string id;
  std::vector<std::string> first;
  std::vector<std::string> middle;
  std::vector<std::string> last;
};

/// A preset's "names". Whatever it leaves empty comes from presets/names/names.json.
struct NameSettings {
  std::optional<Seed> seed;
  std::string world;
  std::vector<std::string> words;
  std::vector<Language> languages;
  std::vector<std::vector<std::string>> patterns;  ///< by PlaceKind, and then those of the world
  std::vector<std::string> banned;
};

/// A preset's "provinces".
struct ProvinceSettings {
  int count = 0;
  std::optional<Seed> seed;
  double ridges = 1;
  double rivers = 1;
  double richness = 1;
  growth::RuleList rules;
};

void describe(Fields& fields, NameSettings& settings);
void describe(Fields& fields, ProvinceSettings& settings);

/// The sounds and patterns that ship with mapgen.
const NameSettings& builtInNames();

}  // namespace mapgen::places
