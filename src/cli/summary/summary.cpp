#include "cli/summary/summary.hpp"

#include <algorithm>
#include <cctype>

#include <string_view>

#include "board/summary.hpp"
#include "core/format.hpp"

#include "core/text.hpp"

namespace mapgen::cli {
namespace {

/// A path as one word of a command that the user may paste into a shell.
std::string shellWord(std::string path) {
  if (path.starts_with('-')) path.insert(0, "./");
  const auto isPlain = [](unsigned char letter) {
    return letter >= 0x80 || std::isalnum(letter) != 0 ||
           std::string_view("/._+-,:=@").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  if (std::ranges::all_of(path, isPlain)) return path;
  return formatted("'{}'", joined(split(path, '\''), "'\\''"));
}

/// Completes a sentence that begins "This map".
std::string verdictOf(const Map& map, int broken, int missed, int goals) {
  const Report& report = map.report;
  if (!report.ok)
    return formatted("may not be playable: it breaks {}.", counted(std::max(broken, 1), "hard rule"));
  if (map.kind == Kind::endless) return "is valid: every tile fits its neighbours.";
  if (map.kind == Kind::world && map.starts.size() < 2)
    return formatted("has {}, so there is no fairness to judge.",
                     map.starts.empty() ? "no starts" : "one start");
  if (!report.balanced)
    return formatted("is playable, but not fair: it misses {} of {}.", missed, counted(goals, "goal"));
  if (goals == 0) return "keeps every hard rule. Its preset sets no goals for fairness.";
  if (missed == 0)
    return formatted("is fair: every hard rule holds, and it meets {}.",
                     goals > 1 ? formatted("all {} goals", goals) : "its one goal");
  return formatted("is fair: every hard rule holds, and it meets {} of {}.", goals - missed,
                   counted(goals, "goal"));
}

/// One sentence, and under it a line for each reason.
std::string verdictLines(const Map& map) {
  std::string brokenLines;
  std::string missedLines;
  int broken = 0;
  int missed = 0;
  int goals = 0;
  for (const RuleResult& rule : map.report.rules) {
    // A board's scores have no threshold that it must meet.
    if (board::isScore(map.report, rule)) continue;
    if (!rule.hard) ++goals;
    if (rule.ok) continue;
    ++(rule.hard ? broken : missed);
    appendFormatted(rule.hard ? brokenLines : missedLines, "  {} {}: {}\n",
                    rule.hard ? "broken rule" : "missed goal", rule.id, rule.detail);
  }
  return formatted("This {} {}\n{}{}", map.kind == Kind::board ? "board" : "map",
                   verdictOf(map, broken, missed, goals), brokenLines, missedLines);
}

}  // namespace

std::string summaryOf(const Map& map) {
  const std::string figures = map.kind == Kind::world   ? describeWorld(map)
                              : map.kind == Kind::board ? board::summarise(map)
                                                        : describeWindow(map);
  return verdictLines(map) + "\n" + figures;
}

std::string nextStep(const std::string& folder, bool hasPicture) {
  const std::string stem = folder + (folder.ends_with('/') ? "map" : "/map");
  return formatted("{}To explore it in a browser: mapgen render {} --out {}",
                   hasPicture ? formatted("Its picture is {}.png\n", stem) : "", shellWord(stem + ".json"),
                   shellWord(stem + ".html"));
}

}  // namespace mapgen::cli
