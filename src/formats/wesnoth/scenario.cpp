#include "formats/wesnoth/scenario.hpp"

#include <algorithm>
#include <array>

#include "core/format.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"

namespace mapgen::importing {
namespace {

class WmlReader {
 public:
  WmlReader(std::string_view text, std::string_view source) : rest_(text), source_(source) {}

  WesnothScenario read() {
    while (!rest_.empty()) {
      const std::string_view word = trimmed(take(rest_.find_first_of("[=#\"\n")));
      if (rest_.starts_with('[')) {
        readTag();
      } else if (rest_.starts_with('=')) {
        take(1);
        const int line = line_;
        keep(word, readValue(), line);
      } else {
        readValue();  // a comment, or the arguments of a macro
      }
    }
    closeSide();
    if (scenario_.mapData.empty() && mapFile_.empty())
      refuse("{}: the scenario itself has no map_data, or its lines do not end in line feeds", source_);
    if (scenario_.mapData.empty() || trimmed(scenario_.mapData).starts_with('{')) {
      refuse("{}: this scenario keeps its map in another file, {}; import that one", source_,
             inQuotes(scenario_.mapData.empty() ? mapFile_ : scenario_.mapData));
    }
    return std::move(scenario_);
  }

 private:
  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    line_ += static_cast<int>(std::ranges::count(taken, '\n'));
    return taken;
  }

  std::string_view takeUntil(std::string_view end) {
    const std::size_t length = rest_.find(end);
    if (length == std::string_view::npos)
      refuse("{}:{}: the closing {} is missing; the file is damaged or cut short", source_, line_, end);
    const std::string_view taken = take(length);
    take(end.size());
    return taken;
  }

  /// Up to the end of the line, or of a text that goes on beyond it. Two quotes in a text stand for one.
  std::string readValue() {
    std::string value;
    while (!rest_.empty() && !rest_.starts_with('\n')) {
      if (rest_.starts_with('#')) {
        take(rest_.find('\n'));
      } else if (rest_.starts_with("<<")) {
        take(2);
        value += takeUntil(">>");
      } else if (rest_.starts_with('"')) {
        take(1);
        value += takeUntil("\"");
        if (rest_.starts_with('"')) value += '"';
      } else {
        const std::string_view bare = trimmed(take(rest_.find_first_of("#<\"\n", 1)));
        // These mark a text as one to translate, and join two texts.
        if (bare.find_first_not_of("_+ \t") != std::string_view::npos) value += bare;
      }
    }
    take(1);
    return value;
  }

  void readTag() {
    constexpr std::size_t kMostNames = 200, kLongestName = 64;
    constexpr std::array<std::string_view, 3> kScenarioTags{"multiplayer", "scenario", "test"};
    const std::string_view tag = take(rest_.find_first_of("]\n")).substr(1);
    if (!rest_.starts_with(']')) return;
    take(1);
    const bool closes = tag.starts_with('/');
    if (contains(kScenarioTags, tag.substr(closes ? 1 : 0))) return;
    if (closes) {
      depth_ = std::max(depth_ - 1, 0);
      if (depth_ == 0) closeSide();
    } else if (++depth_ == 1) {
      inSide_ = tag == "side";
      sides_ += inSide_ ? 1 : 0;
      side_ = sides_;
      if (tag.size() <= kLongestName && scenario_.otherTags.size() < kMostNames)
        ++scenario_.otherTags[std::string(tag)];
    }
  }

  void closeSide() {
    if (inSide_ && !team_.empty()) scenario_.teamOfSide[side_] = team_;
    inSide_ = false;
    team_.clear();
  }

  void keep(std::string_view key, std::string value, int line) {
    if (depth_ == 1 && inSide_) {
      if (key == "side") side_ = parseInteger<int>(value).value_or(side_);
      if (key == "team_name") team_ = std::move(value);
    } else if (key == "map_data" && depth_ == 0) {
      if (!scenario_.mapData.empty())
        refuse("{}:{}: this is the file's second map; save each scenario in a file of its own", source_,
               line);
      scenario_.mapData = std::move(value);
      scenario_.mapLine = line;
    } else if (key == "map_file" && depth_ == 0) {
      mapFile_ = std::move(value);
    } else if (key == "name" && depth_ == 0) {
      scenario_.name = std::move(value);
    } else if (key == "description" && depth_ == 0) {
      scenario_.description = std::move(value);
    }
  }

  std::string_view rest_;
  std::string_view source_;
  WesnothScenario scenario_;
  std::string mapFile_;
  int line_ = 1;
  int depth_ = 0;  ///< of the tags inside the scenario's own
  bool inSide_ = false;
  int sides_ = 0;
  int side_ = 0;
  std::string team_;
};

}  // namespace

bool isWesnothScenario(std::string_view text) {
  for (std::size_t at = text.find("map_"); at != std::string_view::npos; at = text.find("map_", at + 1)) {
    constexpr std::size_t kKeyLength = 8, kEnough = 40;
    const std::string_view line = text.substr(at, kEnough);
    const bool isKey = line.starts_with("map_data") || line.starts_with("map_file");
    if (isKey && (at == 0 || static_cast<unsigned char>(text[at - 1]) <= ' ') &&
        trimmed(line.substr(kKeyLength)).starts_with('='))
      return true;
  }
  return false;
}

WesnothScenario readWesnothScenario(std::string_view text, std::string_view source) {
  return WmlReader(text, source).read();
}

}  // namespace mapgen::importing
