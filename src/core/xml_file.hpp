#pragma once

#include <optional>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace mapgen {

/// An XML document whose errors name the file and the line. All members throw InputError.
class XmlFile {
 public:
  /// `text` is UTF-8.
  XmlFile(std::string text, std::string source);

  pugi::xml_node root() const { return document_.document_element(); }
  const std::string& source() const { return source_; }
  int lineOf(pugi::xml_node node) const { return lineAt(node.offset_debug()); }
  /// "file:line: <element>".
  std::string where(pugi::xml_node node) const;
  [[noreturn]] void fail(pugi::xml_node node, std::string_view cause) const;

  /// An attribute that must be there.
  std::string text(pugi::xml_node node, const char* name) const;
  /// An attribute from 0 to `high`. Without a fallback it must be there.
  double number(pugi::xml_node node, const char* name, double high,
                std::optional<double> fallback = {}) const;
  int integer(pugi::xml_node node, const char* name, int high, std::optional<int> fallback = {}) const;
  bool flag(pugi::xml_node node, const char* name) const;

 private:
  int lineAt(std::ptrdiff_t offset) const;

  std::string text_;
  std::string source_;
  std::vector<std::ptrdiff_t> lineEnds_;
  pugi::xml_document document_;
};

/// An element as a file of its own, in UTF-8.
std::string xmlText(pugi::xml_node root);

}  // namespace mapgen
