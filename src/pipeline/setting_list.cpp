#include "pipeline/setting_list.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/json_view.hpp"
#include "core/ranges.hpp"
#include "core/text.hpp"
#include "pipeline/kind.hpp"
#include "preset/header.hpp"

namespace mapgen {
namespace {

constexpr std::size_t kMostPathsSuggested = 4;

std::string unquoted(const Json& value) {
  const std::string* text = value.as<std::string>();
  return text != nullptr ? *text : toText(value, JsonLayout::line);
}

std::string rangeInWords(const Json& schema) {
  std::vector<std::string> choices;
  for (const JsonView& form : JsonView(schema).itemsAt("anyOf")) choices.push_back(rangeInWords(form.json()));
  if (!choices.empty()) return joined(choices, ", or ");
  for (const JsonView& name : JsonView(schema).itemsAt("enum")) choices.push_back(unquoted(name.json()));
  if (!choices.empty()) return joined(choices, " | ");
  if (const Json* items = schema.find("items")) return "a list, each " + rangeInWords(*items);
  const std::string type = schema.find("type") != nullptr ? unquoted(*schema.find("type")) : "anything";
  const Json* low = schema.find("minimum");
  const Json* high = schema.find("maximum");
  if (low != nullptr && high != nullptr)
    return formatted("{} to {}{}", unquoted(*low), unquoted(*high), type == "integer" ? ", whole" : "");
  return type == "boolean" ? "true | false" : type == "string" ? "text" : type;
}

/// In a path, a growth rule's row is named after the rule. Any other row is shown as ID.
std::string nameOfRow(const Json& row) {
  const Json* rule = row.find("properties")->find("rule");
  const std::vector<JsonView> names =
      rule != nullptr ? JsonView(*rule).itemsAt("enum") : std::vector<JsonView>();
  return names.size() == 1 && row.find("properties")->find("id") == nullptr ? names.front().text() : "ID";
}

std::vector<const Json*> rowFormsOf(const Json& schema) {
  const Json* items = schema.find("items");
  if (items == nullptr) return {};
  std::vector<const Json*> forms{items};
  for (const JsonView& form : JsonView(*items).itemsAt("anyOf")) forms.push_back(&form.json());
  std::erase_if(forms, [](const Json* form) { return form->find("properties") == nullptr; });
  return forms;
}

const Json* rowOfRule(const Json* rows, const std::string& rule) {
  if (rows == nullptr || !rows->is<Json::List>()) return nullptr;
  for (const Json& row : *rows->as<Json::List>()) {
    if (const Json* own = row.find("rule"); own != nullptr && *own == Json(rule)) return &row;
  }
  return nullptr;
}

void addSettings(std::vector<Setting>& found, const std::string& prefix, const Json& section,
                 const Json* values) {
  for (const auto& [key, schema] : *section.find("properties")->as<Json::Object>()) {
    const std::string path = prefix + key;
    const Json* value = values != nullptr ? values->find(key) : nullptr;
    const std::vector<const Json*> rows = rowFormsOf(schema);
    for (const Json* row : rows)
      addSettings(found, formatted("{}.{}.", path, nameOfRow(*row)), *row, rowOfRule(value, nameOfRow(*row)));
    if (schema.find("properties") != nullptr) {
      addSettings(found, path + ".", schema, value);
    } else if (rows.empty() && !contains(found, path, &Setting::path)) {
      if (value == nullptr) value = schema.find("default");
      found.push_back({path, rangeInWords(schema), value != nullptr ? *value : Json(),
                       JsonView(schema).textOr("description")});
    }
  }
}

/// Every setting of the preset's kind, in the order of its schema.
std::vector<Setting> listSettings(const Json& preset) {
  std::vector<Setting> found;
  addSettings(found, "", infoOf(kindOf(preset)).schema(), &preset);
  return found;
}

/// Lower case words with a space on each side.
std::string spacedWords(std::string_view text) {
  std::string words = " " + lowerCase(text) + " ";
  const std::string_view marks = "_.,;:-()'`";
  std::ranges::replace_if(
      words, [&](char letter) { return marks.find(letter) != std::string_view::npos; }, ' ');
  return words;
}

bool holdsAllWords(std::string_view text, std::string_view words, bool whole) {
  const std::string spaced = spacedWords(text);
  const std::string wanted = spacedWords(words);
  return std::ranges::all_of(split(wanted, ' '), [&](std::string_view word) {
    return word.empty() || spaced.find(formatted(" {}{}", word, whole ? " " : "")) != std::string::npos;
  });
}

void refuseIfMisplaced(const Json& preset, const JsonView& section, std::string_view message) {
  for (const auto& [key, member] : section.members()) {
    if (member.is<Json::Object>()) refuseIfMisplaced(preset, member, message);
    if (!message.starts_with(member.where() + ": unknown key")) continue;
    std::vector<std::string> paths;
    for (const Setting& setting : listSettings(preset)) {
      const std::size_t at = ("." + setting.path + ".").find("." + lowerCase(key) + ".");
      const std::string path =
          at == std::string::npos ? "" : inQuotes(setting.path.substr(0, at + key.size()));
      if (!path.empty() && !contains(paths, path)) paths.push_back(path);
    }
    if (paths.empty()) continue;
    paths.resize(std::min(paths.size(), kMostPathsSuggested));
    member.fail(formatted("unknown key here; did you mean {}? `mapgen settings {}` lists every match",
                          joined(paths, " or "), lowerCase(key)));
  }
}

}  // namespace

std::vector<Setting> findSettings(const Json& preset, std::string_view text) {
  std::vector<Setting> found = listSettings(preset);
  const auto rank = [&](const Setting& setting) {
    return holdsAllWords(setting.path, text, true) ? 0 : holdsAllWords(setting.path, text, false) ? 1 : 2;
  };
  const auto mentions = [&](const Setting& setting, bool whole) {
    return holdsAllWords(setting.path + " " + setting.help, text, whole);
  };
  // "sea" should not bring up every help that speaks of a season or a search.
  const bool whole =
      std::ranges::any_of(found, [&](const Setting& setting) { return mentions(setting, true); });
  std::erase_if(found,
                [&](const Setting& setting) { return rank(setting) == 2 && !mentions(setting, whole); });
  std::ranges::stable_sort(found, {}, rank);
  return found;
}

void refuseMisplacedKey(const Json& preset, std::string_view message) {
  refuseIfMisplaced(preset, JsonView(preset), message);
}

}  // namespace mapgen
