#include "icons/icon_set.hpp"

#include <mutex>
#include <stdexcept>

#include "core/embedded.hpp"
#include "core/format.hpp"
#include "core/ranges.hpp"
#include "icons/icon.hpp"

namespace mapgen {
namespace {

/// A family is read when it is first drawn from, since most pictures need only one or two.
const IconTable& builtInIcons(std::size_t family) {
  static std::array<IconTable, kIconFamilyNames.size()> tables;
  static std::array<std::once_flag, kIconFamilyNames.size()> read;
  std::call_once(read[family], [family] {
    const std::string path = formatted("src/icons/{}.json", kIconFamilyNames[family]);
    const Json icons = parseJson(std::string(findEmbedded(path).value_or("")), path);
    tables[family] = readIcons(JsonView(icons));
  });
  return tables[family];
}

}  // namespace

IconSet::IconSet(const Json& preset) {
  if (const Json* icons = preset.find("icons"); icons != nullptr && !icons->isNull())
    own_ = std::make_shared<const IconTable>(readIcons(JsonView(*icons, "icons")));
}

const Icon* IconSet::find(IconFamily family, std::string_view symbol, std::string_view id) const {
  if (symbol.empty()) return nullptr;
  const auto index = static_cast<std::size_t>(family);
  const std::array names{formatted("{}/{}", symbol, id), std::string(symbol)};
  for (const std::string& name : names) {
    if (own_ == nullptr) break;
    for (const std::string& key : {formatted("{}/{}", kIconFamilyNames[index], name), name}) {
      if (const auto icon = own_->find(key); icon != own_->end()) return icon->second.get();
    }
  }
  const IconTable& builtIn = builtInIcons(index);
  for (const std::string& name : names) {
    if (const auto icon = builtIn.find(name); icon != builtIn.end()) return icon->second.get();
  }
  return findBuiltInIcon(symbol).get();
}

const Icon& IconSet::at(IconFamily family, std::string_view symbol) const {
  const Icon* icon = find(family, symbol);
  if (icon == nullptr) throw std::logic_error(formatted("there is no built-in icon {}", symbol));
  return *icon;
}

std::vector<std::string> IconSet::symbols(IconFamily family) const {
  std::vector<std::string> names;
  for (const IconTable* table : {&builtInIcons(static_cast<std::size_t>(family)), own_.get()}) {
    if (table == nullptr) continue;
    for (const auto& [name, icon] : *table) {
      if (name.find('/') == std::string::npos) names.push_back(name);
    }
  }
  return names;
}

std::shared_ptr<const Icon> findBuiltInIcon(std::string_view name) {
  const std::size_t slash = name.find('/');
  const int family = indexIn(kIconFamilyNames, name.substr(0, slash));
  if (slash == std::string_view::npos || family < 0) return nullptr;
  const IconTable& table = builtInIcons(family);
  const auto icon = table.find(name.substr(slash + 1));
  return icon != table.end() ? icon->second : nullptr;
}

}  // namespace mapgen
