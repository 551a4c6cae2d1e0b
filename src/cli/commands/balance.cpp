#include "world/balance.hpp"

#include <algorithm>

#include "cli/arguments/shared_options.hpp"
#include "cli/commands/commands.hpp"
#include "cli/files/deliver_map.hpp"
#include "cli/files/open_map.hpp"
#include "cli/terminal/console.hpp"
#include "core/format.hpp"
#include "core/json_view.hpp"
#include "core/text.hpp"
#include "mapgen/io/preset_file.hpp"
#include "pipeline/kind.hpp"
#include "preset/merge.hpp"

namespace mapgen::cli {
namespace {

std::vector<Shorthand> seatingFlags() {
  std::vector<Shorthand> flags = worldKind().shorthands;
  std::erase_if(flags, [](const Shorthand& flag) {
    return flag.flag != "players" && flag.flag != "teams" && flag.flag != "bias" && flag.flag != "start";
  });
  return flags;
}

Json presetToBalanceBy(const Map& map, const Arguments& arguments) {
  Json preset = map.recipe.preset;
  if (const auto name = arguments.text("goals")) {
    const Json other = loadPreset(*name);
    Json fairness = Json::object();
    if (const auto section = JsonView(other).find("fairness")) fairness = section->json();
    if (const auto teams = JsonView(preset).at("fairness").find("teams");
        teams && fairness.find("teams") == nullptr)
      fairness.set("teams", teams->json());
    preset.set("fairness", std::move(fairness));
  }
  for (const Shorthand& flag : seatingFlags()) {
    if (arguments.has(flag.flag)) flag.apply(preset, arguments.values(flag.flag));
  }
  if (const auto seed = arguments.text("seed"))
    setByPath(preset, "fairness.seed", Seed::parse(*seed).text(), "--seed");
  for (const std::string& assignment : arguments.values("set")) applySetting(preset, assignment);
  return preset;
}

std::string changesText(const Map& before, const Map& after) {
  std::string text;
  for (std::size_t seat = 0; seat < after.starts.size(); ++seat) {
    const Coord to = after.starts[seat].at;
    if (seat >= before.starts.size()) {
      appendFormatted(text, "  start {} is new, at {},{}\n", seat + 1, to.x, to.y);
    } else if (const Coord from = before.starts[seat].at; from != to) {
      appendFormatted(text, "  start {} moved from {},{} to {},{}\n", seat + 1, from.x, from.y, to.x, to.y);
    }
  }
  for (const char* list : {"edits", "dealt"}) {
    for (const JsonView& edit : JsonView(after.report.details).at(list).items()) {
      const auto idAt = [&](const char* key) { return edit.find(key) ? edit.at(key).text() : "none"; };
      appendFormatted(text, "  {},{} {}: {} -> {}, for {}\n", edit.at("x").integer(), edit.at("y").integer(),
                      idAt("layer"), idAt("from"), idAt("to"), idAt("reason"));
    }
  }
  const auto listMissing = [&](const Map& from, const Map& among, std::string_view verb) {
    for (const Site& site : from.sites) {
      const auto same = [&](const Site& other) { return other.at == site.at && other.type == site.type; };
      if (std::none_of(among.sites.begin(), among.sites.end(), same))
        appendFormatted(text, "  {},{} site: {} {}\n", site.at.x, site.at.y, site.type, verb);
    }
  };
  listMissing(before, after, "removed");
  listMissing(after, before, "added");
  return text.empty() ? "Nothing had to change." : "Changed:\n" + text;
}

void noteWhatStaysUnequal(Map& map, bool startsKept) {
  std::vector<std::string> missed;
  for (const RuleResult& rule : map.report.rules) {
    if (!rule.ok && !rule.hard && map.report.metric(rule.id)) missed.push_back(rule.id);
  }
  if (missed.empty()) return;
  map.report.warnings.push_back(formatted("these could not be made equal on this land{}: {}",
                                          startsKept ? " with the starts where they are" : "",
                                          joined(missed)));
}

Exit runBalance(const Arguments& arguments) {
  OpenedMap opened = openMap(arguments.operands.front(), arguments);
  const Map& stored = opened.map;
  if (stored.kind != Kind::world)
    refuse("{}: only a world can be balanced, and this map is of kind \"{}\"", arguments.operands.front(),
           nameOf(stored.kind));
  checkDelivery(arguments);
  const bool keep = arguments.has("keep-starts");
  using enum world::KeptStarts;
  Map balanced = world::balanceMap(stored, presetToBalanceBy(stored, arguments),
                                   !keep                    ? none
                                   : arguments.has("teams") ? places
                                                            : placesAndTeams);
  noteWhatStaysUnequal(balanced, keep);
  if (!arguments.has("json") && arguments.text("out") != "-") printText(changesText(stored, balanced));
  const Json& details = balanced.report.details;
  return deliverMap(balanced, opened.files, arguments,
                    Json::object({{"edits", *details.find("edits")}, {"dealt", *details.find("dealt")}}));
}

}  // namespace

Command balanceCommand() {
  Command command;
  command.name = "balance";
  command.usage = "MAP --out DIR [--keep-starts] [options]";
  command.summary = "Make a stored world fair. No coast, range or river moves.";
  command.leastOperands = 1;
  command.mostOperands = 1;
  OptionGroup starts{"Starts", {{"keep-starts", "", "Repair around the starts that are there."}}};
  for (const Shorthand& flag : seatingFlags())
    starts.options.push_back(
        {std::string(flag.flag), std::string(flag.valueName), std::string(flag.help), flag.repeatable});
  starts.options.push_back(
      {"goals", "NAME|FILE", "Use this preset's fairness section in place of the map's own."});
  starts.options.push_back({"seed", "S", "Another seed for the search and the edits."});
  starts.options.push_back({"set", "PATH=VALUE", "Override a value of the map's recipe.", true});
  command.groups = {std::move(starts), deliveryOptions(), pictureOptions(), outsideFileOptions()};
  command.examples = {"mapgen balance imported/map.json --teams 3v3 --out fair",
                      "mapgen balance edited/map.json --keep-starts --out fair"};
  command.run = runBalance;
  return command;
}

}  // namespace mapgen::cli
