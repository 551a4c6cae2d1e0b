#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "core/format.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "geometry/space.hpp"
#include "places/finders.hpp"

namespace mapgen::places {
namespace {

/// Land further than this from every homeland gets a language of its own. It is a share of the map's
/// diagonal.
constexpr double kLanguageReach = 0.22;
/// How much further away a homeland seems from another landmass.
constexpr double kOverseas = 1.8;
/// Draws of a name before it is given a number instead.
constexpr int kNameDraws = 40;

/// Which language is spoken where. Each continent has one, and so has any land that is far from all of them.
class LanguageAreas {
 public:
  LanguageAreas(const Grid& grid, const Places& places, std::size_t languages)
      : grid_(grid), space_(grid), places_(places) {
    std::vector<TileId> ashore;
    for (const Place& place : places.list) {
      if (place.kind == PlaceKind::continent && homelands_.size() < languages)
        homelands_.push_back(place.label);
      if (place.kind != PlaceKind::province && landmassAt(place.label) >= 0) ashore.push_back(place.label);
    }
    std::vector<double> distances(ashore.size(), std::numeric_limits<double>::infinity());
    for (std::size_t known = 0; homelands_.size() < languages && !ashore.empty();) {
      for (; known < homelands_.size(); ++known) {
        for (std::size_t index = 0; index < ashore.size(); ++index)
          distances[index] = std::min(distances[index], distance(ashore[index], homelands_[known]));
      }
      const auto furthest = std::ranges::max_element(distances);
      if (*furthest < kLanguageReach * length(space_.extent)) break;
      homelands_.push_back(ashore[furthest - distances.begin()]);
    }
  }

  /// The number of the nearest homeland.
  std::size_t at(TileId tile) const {
    const auto nearest = std::ranges::min_element(homelands_, {}, [&](TileId homeland) {
      return distance(tile, homeland) * (landmassAt(tile) == landmassAt(homeland) ? 1 : kOverseas);
    });
    return static_cast<std::size_t>(nearest - homelands_.begin());
  }

 private:
  double distance(TileId one, TileId other) const {
    return space_.distance(grid_.centre(one), grid_.centre(other));
  }
  int landmassAt(TileId tile) const {
    const int body = places_[PlaceLayer::body][tile];
    return isWaterBody(places_.list[body].kind) ? -1 : body;
  }

  const Grid& grid_;
  Space space_;
  const Places& places_;
  std::vector<TileId> homelands_;
};

std::string withField(std::string pattern, std::string_view field, std::string_view value) {
  for (auto at = pattern.find(field); at != std::string::npos; at = pattern.find(field, at + value.size()))
    pattern.replace(at, field.size(), value);
  return pattern;
}

/// "Great reef" as "Great Reef".
std::string withCapitals(std::string text) {
  for (std::size_t index = 1; index < text.size(); ++index) {
    if (text[index - 1] == ' ' && text[index] >= 'a' && text[index] <= 'z')
      text[index] = static_cast<char>(text[index] - 'a' + 'A');
  }
  return text;
}

/// Whether a name is awkward to say: it repeats a pair of letters at once, or has one three times in a row.
bool stutters(std::string_view word) {
  for (std::size_t index = 2; index < word.size(); ++index) {
    if (word[index] == word[index - 2] &&
        (word[index] == word[index - 1] || (index >= 3 && word[index - 1] == word[index - 3])))
      return true;
  }
  return false;
}

class Namer {
 public:
  Namer(const NameSettings& settings, Stream stream) : settings_(settings) {
    for (const Language& language :
         settings.languages.empty() ? builtInNames().languages : settings.languages)
      languages_.push_back(&language);
    Random(stream.named("languages")).shuffle(languages_);
    for (const NameSettings* source : {&builtInNames(), &settings}) {
      for (const std::string& word : source->banned)
        banned_[static_cast<unsigned char>(lowerCase(word).front())].push_back(lowerCase(word));
    }
  }

  std::size_t languageCount() const { return languages_.size(); }

  /// Keeps a name that was given, and each word of it, from being used again. One that was given twice, as by
  /// a layout's repeated row, comes back with a number.
  std::string reserve(const std::string& name) {
    for (const std::string_view word : split(name, ' ')) words_.insert(lowerCase(word));
    return numbered(name);
  }

  /// `patterns` indexes those of the settings, and `type` stands for {type} in them.
  std::string name(std::size_t patterns, std::string_view type, std::size_t language, Stream stream) {
    Random random(stream);
    const bool own = patterns < settings_.patterns.size() && !settings_.patterns[patterns].empty();
    const std::string pattern =
        withField(random.pick((own ? settings_ : builtInNames()).patterns[patterns]), "{type}", type);
    const std::string word = settings_.words.empty() ? coin(*languages_[language], random) : nextWord();
    // Only a short list of words or sounds runs out, and needs numbers.
    return numbered(withField(pattern, "{name}", word));
  }

 private:
  std::string numbered(std::string name) {
    if (names_.contains(name)) {
      const std::string plain = name;
      int& number = numbers_.try_emplace(plain, 1).first->second;
      while (names_.contains(name)) name = formatted("{} {}", plain, ++number);
    }
    names_.insert(name);
    return name;
  }

  bool isBanned(std::string_view word) const {
    for (std::size_t index = 0; index < word.size(); ++index) {
      for (const std::string& banned : banned_[static_cast<unsigned char>(word[index])]) {
        if (word.substr(index).starts_with(banned)) return true;
      }
    }
    return false;
  }

  /// Names grow longer as the short ones run out.
  std::string coin(const Language& language, Random& random) {
    constexpr double kMiddleChance = 0.15;
    constexpr int kDrawsPerLength = 8;
    std::string decent;
    for (int draw = 0; draw < kNameDraws || (decent.empty() && draw < 25 * kNameDraws); ++draw) {
      std::string word = random.pick(language.first);
      const int middles = draw % kNameDraws / kDrawsPerLength + (random.chance(kMiddleChance) ? 1 : 0);
      for (int added = 0; added < middles && !language.middle.empty(); ++added)
        word += random.pick(language.middle);
      if (!language.last.empty()) word += random.pick(language.last);
      std::string lower = lowerCase(word);
      if (isBanned(lower)) continue;
      if (!stutters(lower) && words_.insert(std::move(lower)).second) return word;
      if (decent.empty()) decent = word;
    }
    if (decent.empty()) {
      refuse(
          "names: the language {} makes only banned words; give it other sounds, or list your names as words",
          inQuotes(language.id));
    }
    return decent;
  }

  /// The user's words in their order, and then the same again.
  std::string nextWord() {
    const std::vector<std::string>& words = settings_.words;
    while (wordsUsed_ < words.size() && names_.contains(words[wordsUsed_])) ++wordsUsed_;
    return words[wordsUsed_++ % words.size()];
  }

  const NameSettings& settings_;
  std::vector<const Language*> languages_;
  std::array<std::vector<std::string>, 256> banned_;  ///< by their first byte
  std::unordered_set<std::string> words_;
  std::unordered_set<std::string> names_;
  std::unordered_map<std::string, int> numbers_;
  std::size_t wordsUsed_ = 0;
};

/// The largest first, and provinces last so that they rename nothing.
std::vector<int> namingOrder(const Places& places) {
  std::vector<int> order(places.list.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int index) {
    const Place& place = places.list[index];
    return std::pair{place.kind == PlaceKind::province, -place.tiles};
  });
  return order;
}

}  // namespace

void namePlaces(const Map& map, const NameSettings& settings, Places& places) {
  const Stream stream = Stream(settings.seed.value_or(map.recipe.seed).value()).named("names");
  Namer namer(settings, stream);
  if (places.worldName.empty()) places.worldName = settings.world;
  for (Place& place : places.list) {
    if (!place.name.empty()) place.name = namer.reserve(place.name);
  }
  namer.reserve(places.worldName);
  const LanguageAreas spoken(map.grid, places, namer.languageCount());
  if (places.worldName.empty())
    places.worldName = namer.name(kPlaceKindNames.size(), "World", 0, stream.named("world"));
  for (const int index : namingOrder(places)) {
    Place& place = places.list[index];
    if (!place.name.empty()) continue;
    const std::string type = place.kind == PlaceKind::wonder
                                 ? withCapitals(map.layer("feature").entry(place.label)->name)
                                 : titleOf(nameOf(place.kind));
    const auto kind = static_cast<std::size_t>(place.kind);
    place.name = namer.name(kind, type, spoken.at(place.label),
                            stream.named(nameOf(place.kind)).at(place.label.index()));
  }
}

}  // namespace mapgen::places
