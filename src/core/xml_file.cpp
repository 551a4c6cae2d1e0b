#include "core/xml_file.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "core/text.hpp"

namespace mapgen {

XmlFile::XmlFile(std::string text, std::string source) : text_(std::move(text)), source_(std::move(source)) {
  for (std::size_t end = text_.find('\n'); end != std::string::npos; end = text_.find('\n', end + 1))
    lineEnds_.push_back(static_cast<std::ptrdiff_t>(end));
  const pugi::xml_parse_result result =
      document_.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
  if (result) return;
  const bool curly = text_.find("=\u201c") != std::string::npos || text_.find("=\u201d") != std::string::npos;
  refuse("{}:{}: not valid XML: {}; {}", source_, lineAt(result.offset), lowerCase(result.description()),
         curly ? "replace its curly quotes with straight ones" : "mend it, or save it again from its editor");
}

int XmlFile::lineAt(std::ptrdiff_t offset) const {
  return 1 +
         static_cast<int>(std::lower_bound(lineEnds_.begin(), lineEnds_.end(), offset) - lineEnds_.begin());
}

std::string XmlFile::where(pugi::xml_node node) const {
  return formatted("{}:{}: <{}>", source_, lineOf(node), node.name());
}

void XmlFile::fail(pugi::xml_node node, std::string_view cause) const {
  refuse("{}: {}", where(node), cause);
}

std::string XmlFile::text(pugi::xml_node node, const char* name) const {
  const std::string_view value = trimmed(node.attribute(name).value());
  if (value.empty()) fail(node, formatted("the attribute {} is missing; add it", name));
  if (validUtf8Length(value) != value.size()) fail(node, formatted("{} is not valid text; retype it", name));
  return std::string(value);
}

double XmlFile::number(pugi::xml_node node, const char* name, double high,
                       std::optional<double> fallback) const {
  if (fallback && !node.attribute(name)) return *fallback;
  const std::string given = text(node, name);
  const std::optional<double> value = parseNumber(given);
  if (!value || *value < 0 || *value > high) {
    fail(node, formatted("{} is {}; expected a number from 0 to {}, with a point for decimals", name,
                         inQuotes(given), high));
  }
  return *value;
}

int XmlFile::integer(pugi::xml_node node, const char* name, int high, std::optional<int> fallback) const {
  const double value = number(node, name, high, fallback);
  if (value != static_cast<int>(value))
    fail(node, formatted("{} is {}; expected a whole number", name, value));
  return static_cast<int>(value);
}

bool XmlFile::flag(pugi::xml_node node, const char* name) const {
  if (!node.attribute(name)) return false;
  const std::string given = lowerCase(text(node, name));
  if (given == "true" || given == "1") return true;
  if (given != "false" && given != "0")
    fail(node, formatted("{} is {}; expected true or false", name, inQuotes(given)));
  return false;
}

std::string xmlText(pugi::xml_node root) {
  struct Writer final : pugi::xml_writer {
    std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
    void write(const void* bytes, std::size_t size) override {
      text.append(static_cast<const char*>(bytes), size);
    }
  } writer;
  root.print(writer, " ", pugi::format_default, pugi::encoding_utf8);
  return std::move(writer.text);
}

}  // namespace mapgen
