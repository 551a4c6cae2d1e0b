#include "formats/common/signature.hpp"

#include <algorithm>
#include <functional>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "geometry/coord_text.hpp"
#include "map/queries.hpp"
#include "mapgen/io/preset_file.hpp"

namespace mapgen::games {
namespace {

constexpr std::string_view kSignatureOpening = "A world for ";
constexpr std::string_view kSignatureMaker = " players, made by mapgen ";

/// Games show the description, and read brackets and quotes in it as markup, so lists and texts stay out. A
/// file from elsewhere may change only the fairness section.
bool fitsInSignature(std::string_view setting) {
  return setting.starts_with("fairness.") &&
         setting.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_.=-+") == std::string_view::npos;
}

void readSignaturePart(std::string_view name, std::span<const std::string_view> words, Signature& signature) {
  for (const std::string_view word : words) {
    if (name == "preset" && isBuiltInCombination(word)) signature.rules.preset = word;
    if (name == "set" && fitsInSignature(word)) signature.rules.settings.emplace_back(word);
    if (name == "teams") signature.teams.push_back(std::max(parseInteger<int>(word).value_or(1), 1) - 1);
    if (name == "starts") signature.starts.push_back(parseCoord(word).value_or(Coord{}));
  }
}

}  // namespace

bool isBuiltInCombination(std::string_view name) {
  constexpr std::size_t kMostParts = 8;
  const std::vector<std::string> known = builtInPresets();
  const std::vector<std::string_view> parts = split(name, '+');
  return parts.size() <= kMostParts &&
         std::ranges::all_of(parts, [&](std::string_view part) { return contains(known, part); });
}

std::string signatureText(const Map& map, const Rules& rules) {
  std::string starts;
  std::string teams;
  std::string settings;
  for (const Start& start : map.starts) {
    appendFormatted(starts, " {},{}", start.at.x, start.at.y);
    appendFormatted(teams, " {}", start.team + 1LL);
  }
  std::vector<std::string> kept = rules.settings;
  // A goal may be about a site whose own setting does not fit.
  if (std::erase_if(kept, std::not_fn(fitsInSignature)) > 0)
    kept = settingsThatApply(map, rules.preset, kept);
  for (const std::string& setting : kept) appendFormatted(settings, " {}", setting);
  std::vector<std::string> parts;
  if (!rules.preset.empty()) parts.push_back("preset " + rules.preset);
  if (!starts.empty()) parts.push_back("starts" + starts);
  if (hasTeams(map.starts)) parts.push_back("teams" + teams);
  if (!settings.empty()) parts.push_back("set" + settings);
  return formatted("{}{}{}{} ({}).", kSignatureOpening, map.starts.size(), kSignatureMaker, version(),
                   joined(parts, "; "));
}

std::optional<Signature> takeSignature(std::string& description) {
  constexpr std::size_t kNowhere = std::string::npos;
  constexpr std::size_t kLongest = 1 << 16;
  const std::size_t maker = description.rfind(kSignatureMaker);
  if (maker == kNowhere) return std::nullopt;
  const std::size_t first = description.rfind(kSignatureOpening, maker);
  const std::size_t open = description.find('(', maker);
  const std::size_t close = description.find(").", open);
  if (first == kNowhere || close == kNowhere || close - open > kLongest) return std::nullopt;
  Signature signature;
  for (const std::string_view part :
       split(std::string_view(description).substr(open + 1, close - open - 1), ';')) {
    const std::vector<std::string_view> words = split(trimmed(part), ' ');
    readSignaturePart(words.front(), std::span(words).subspan(1), signature);
  }
  if (signature.teams.size() != signature.starts.size()) signature.teams.clear();
  description.erase(first, close + 2 - first);
  description = std::string(trimmed(description));
  return signature;
}

}  // namespace mapgen::games
