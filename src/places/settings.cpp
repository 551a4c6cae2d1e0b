#include "places/settings.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/embedded.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "mapgen/core/limits.hpp"
#include "places/place.hpp"

namespace mapgen::places {
namespace {

constexpr std::size_t kLongestNameBytes = 200;

bool isOneShortLine(std::string_view text) {
  return text.size() <= kLongestNameBytes &&
         std::ranges::none_of(text, [](char byte) { return static_cast<unsigned char>(byte) < ' '; });
}

/// A list that is empty stays out of the resolved preset.
void describeTexts(Fields& fields, Fields::Key key, std::vector<std::string>& texts, Fields::Help help) {
  if (!fields.writing() || !texts.empty()) fields.texts(key, texts, help);
  for (const std::string& text : texts) {
    if (!trimmed(text).empty() && isOneShortLine(text)) continue;
    fields.check(false, key,
                 formatted("{} cannot be part of a name; give one line of 1 to {} bytes", inQuotes(text),
                           kLongestNameBytes));
  }
}

void describeLanguage(Fields& fields, Language& language) {
  fields.require("id");
  fields.text("id", language.id, "Names this row.");
  describeTexts(fields, "first", language.first, "The sounds that a name may begin with.");
  describeTexts(fields, "middle", language.middle, "The sounds that may make a name longer.");
  describeTexts(fields, "last", language.last, "The sounds that a name may end with.");
  fields.check(!language.first.empty(), "first", "a language needs at least one first sound; add one");
}

void describePatterns(Fields& fields, std::vector<std::vector<std::string>>& patterns) {
  patterns.resize(kPlaceKindNames.size() + 1);
  for (std::size_t kind = 0; kind < patterns.size(); ++kind) {
    const std::string_view key = kind < kPlaceKindNames.size() ? kPlaceKindNames[kind] : "world";
    describeTexts(fields, key, patterns[kind], "One of these is drawn for each place of this kind.");
    for (const std::string& pattern : patterns[kind]) {
      if (pattern.find("{name}") != std::string::npos) continue;
      fields.check(
          false, key,
          formatted("{} would give every such place the same name; put {{name}} in it", inQuotes(pattern)));
    }
  }
}

}  // namespace

void describe(Fields& fields, NameSettings& settings) {
  fields.seed("seed", settings.seed, "The names' own seed. It gives other names, and changes no tile.");
  if (!fields.writing() || !settings.world.empty())
    fields.text("world", settings.world,
                "The world's name, which titles its poster. By default it is made up.");
  fields.check(isOneShortLine(settings.world), "world",
               formatted("give one line of at most {} bytes", kLongestNameBytes));
  describeTexts(fields, "words", settings.words,
                "Your own names, in place of the languages. The largest places get the first ones.");
  if (!fields.writing() || !settings.languages.empty()) {
    fields.list("languages", settings.languages,
                "Your own sounds, in place of the built-in ones. Each part of the map gets one language.",
                describeLanguage);
  }
  fields.check(settings.words.empty() || settings.languages.empty(), "words",
               "words take the place of languages; give one of the two");
  const bool ownPatterns =
      std::ranges::any_of(settings.patterns, [](const auto& patterns) { return !patterns.empty(); });
  if (!fields.writing() || ownPatterns) {
    fields.group("patterns", "How each kind of place is called, such as \"Sea of {name}\".",
                 [&](Fields& group) { describePatterns(group, settings.patterns); });
  }
  describeTexts(fields, "banned", settings.banned,
                "No made-up name contains one of these. They add to the built-in list of obscenities.");
}

void describe(Fields& fields, ProvinceSettings& settings) {
  fields.integer("count", settings.count, 0, limits::kTableRows,
                 "How many provinces the land is divided into. They change no tile.");
  if (fields.writing() && settings.count == 0) return;
  fields.seed("seed", settings.seed, "The provinces' own seed. It gives other borders.");
  fields.number("ridges", settings.ridges, 0, 10, "How strongly borders follow mountains.");
  fields.number("rivers", settings.rivers, 0, 10, "How strongly borders follow rivers.");
  fields.number("richness", settings.richness, 0, 3,
                "How much smaller provinces are on rich land. At 0 all have about the same area.");
  growth::describeRules(fields, "rules", settings.rules,
                        "Further rules by which a province picks its next tile, such as noise.");
}

const NameSettings& builtInNames() {
  static const NameSettings names = [] {
    constexpr std::string_view kFile = "presets/names/names.json";
    const std::optional<std::string_view> bytes = findEmbedded(kFile);
    if (!bytes) throw std::logic_error("the built-in names are missing");
    return readSettings<NameSettings>(parseJson(std::string(*bytes), kFile));
  }();
  return names;
}

}  // namespace mapgen::places
