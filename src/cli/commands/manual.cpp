#include "cli/arguments/help.hpp"
#include "cli/commands/commands.hpp"
#include "cli/terminal/console.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "mapgen/core/version.hpp"

namespace mapgen::cli {
namespace {

/// Text that roff prints as it is, at any place in a line.
std::string roff(std::string_view text) {
  std::string result(text);
  for (const auto& [special, escape] :
       {std::pair('\\', "\\e"), std::pair('-', "\\-"), std::pair('\'', "\\(aq")})
    result = joined(split(result, special), escape);
  return "\\&" + result;
}

std::string manualOptions(const OptionGroup& group) {
  std::string page;
  for (const Option& option : group.options) {
    page += formatted(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff("--" + option.flag), roff(option.valueName),
                      roff(option.help));
  }
  return page;
}

std::string manualExamples(const Command& command) {
  std::string page = ".PP\n.EX\n";
  for (const std::string& example : command.examples) page += roff(example) + "\n";
  return page + ".EE\n";
}

std::string manualPage() {
  const Command& main = allCommands().front();
  std::string page = formatted(
      ".TH MAPGEN 1 \"\" \"mapgen {}\" \"User Commands\"\n.nh\n.ad l\n"
      ".SH NAME\nmapgen \\- natural, fair and reproducible maps for strategy games\n.SH SYNOPSIS\n",
      version());
  for (const Command& command : allCommands())
    page += formatted("\\fB{}\\fR {}\n.br\n", command.title(), roff(command.usage));
  page +=
      ".SH DESCRIPTION\n"
      "mapgen makes worlds of hexes, boards for tabletop games, and windows on endless maps. The kind of the "
      "preset picks the generator, and an option of another kind is refused. The same preset and seed give "
      "the same map.json on every machine. Results go to standard output; warnings, errors and progress go "
      "to standard error.\n.SH OPTIONS\n";
  for (const OptionGroup& group : main.groups)
    page += formatted(".SS {}\n{}", group.title, manualOptions(group));
  page += ".SH COMMANDS\n";
  for (const Command& command : allCommands()) {
    if (command.name.empty()) continue;
    page += formatted(".SS {} {}\n{}\n", command.title(), roff(command.usage), roff(command.summary));
    for (const OptionGroup& group : command.groups) page += manualOptions(group);
    page += manualExamples(command);
  }
  page += ".SH EXIT STATUS\n";
  for (std::size_t status = 0; status < kExitMeanings.size(); ++status)
    page += formatted(".TP\n{}\n{}\n", status, kExitMeanings[status]);
  return page + ".SH EXAMPLES\n" + manualExamples(main) +
         ".SH SEE ALSO\nThe full manual is installed in share/doc/mapgen.\n";
}

}  // namespace

Command manualCommand() {
  return {.name = "manual",
          .summary = "Print the manual page, in roff.",
          .examples = {"mapgen manual | man -l -"},
          .run = [](const Arguments& arguments) { return printDocument(manualPage(), arguments); }};
}

}  // namespace mapgen::cli
