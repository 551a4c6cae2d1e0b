#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/format.hpp"
#include "core/json_columns.hpp"
#include "core/text.hpp"
#include "mapgen/core/json.hpp"
#include "mapgen/core/limits.hpp"

namespace mapgen {
namespace {

/// Overwrites comments and trailing commas with spaces, so that lines and columns stay where they were.
void blankExtensions(std::string& text, std::string_view source) {
  std::size_t pendingComma = std::string::npos;
  char previous = '[';
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '\r' && text[at + 1] != '\n') text[at] = '\n';
    if (letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t') continue;
    if (letter == '/' && (text[at + 1] == '/' || text[at + 1] == '*')) {
      const bool block = text[at + 1] == '*';
      std::size_t end = block ? text.find("*/", at + 2) : text.find_first_of("\r\n", at);
      if (block && end == std::string::npos) {
        refuse("{}:{}: this comment never ends; close it with */", source,
               1 + std::count(text.data(), text.data() + at, '\n'));
      }
      end = block ? end + 2 : std::min(end, text.size());
      std::replace_if(text.data() + at, text.data() + end, [](char byte) { return byte != '\n'; }, ' ');
      at = end - 1;
      continue;
    }
    if ((letter == ']' || letter == '}') && pendingComma != std::string::npos) text[pendingComma] = ' ';
    pendingComma = letter == ',' && previous != '[' && previous != '{' ? at : std::string::npos;
    previous = letter;
    if (letter == '"') {
      for (++at; at < text.size() && text[at] != '"'; ++at) at += text[at] == '\\' ? 1 : 0;
    }
  }
}

/// Feeds the parser, and counts the lines before the last character that was not white space.
struct LineCounter {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;
  /// The position lives outside the iterator, so that the parser can skip text that DecimalList has read.
  struct Cursor {
    const char* position;
    int linesRead = 1;
    int lineOfToken = 1;
  };

  Cursor* cursor;

  reference operator*() const { return *cursor->position; }
  LineCounter& operator++() {
    const char letter = *cursor->position++;
    if (letter == '\n') ++cursor->linesRead;
    if (static_cast<unsigned char>(letter) > ' ') cursor->lineOfToken = cursor->linesRead;
    return *this;
  }
  bool operator==(const LineCounter& other) const { return cursor->position == other.cursor->position; }
};

/// Receives nlohmann's SAX events. That library fixes the names of these functions.
class TreeBuilder {
 public:
  TreeBuilder(const std::string& text, std::string_view source, std::optional<std::string_view> holder)
      : text_(text),
        source_(std::make_shared<const std::string>(source)),
        holder_(holder),
        cursor_{text.data()} {}

  ColumnDocument build() {
    LineCounter::Cursor end{text_.data() + text_.size()};
    nlohmann::json::sax_parse(LineCounter{&cursor_}, LineCounter{&end}, this);
    return std::move(document_);
  }

  bool null() { return add({}); }
  bool boolean(bool value) { return add(value); }
  bool number_integer(std::int64_t value) { return addNumber(static_cast<double>(value)); }
  bool number_unsigned(std::uint64_t value) {
    // Only a seed is ever this large, and it must not be rounded.
    return value > (1ULL << 53) ? add(std::to_string(value)) : addNumber(static_cast<double>(value));
  }
  bool number_float(double value, const std::string& /*literal*/) { return addNumber(value); }
  bool string(std::string& value) { return add(std::move(value)); }
  bool binary(nlohmann::json::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(Json::object()); }
  bool start_array(std::size_t /*size*/) {
    const char* end = decimals_.read(cursor_.position, text_.data() + text_.size());
    if (end == nullptr || decimals_.size() < kPackedFrom) return open(Json::list());
    skipTo(end);
    if (!insideHolder()) return open(decimals_.numbers());
    const std::vector<std::int32_t>& values = document_.columns[latestKey(1)] = decimals_.release();
    return open(Json::Column{values, decimals_.decimals()});
  }
  bool key(std::string& name) {
    open_.back().as<Json::Object>()->push_back({std::move(name), {}});
    return true;
  }
  bool end_object() {
    refuseDuplicateKeys(*open_.back().as<Json::Object>());
    return end_array();
  }
  bool end_array() {
    Json closed = std::move(open_.back());
    open_.pop_back();
    return attach(std::move(closed));
  }

  bool parse_error(std::size_t offset, const std::string& /*token*/, const nlohmann::json::exception& error) {
    const std::size_t at = std::min(offset + skipped_, text_.size() + 1) - 1;
    const std::string_view before = text_.substr(0, at);
    refuse("{}:{}:{}: {}", *source_, 1 + std::ranges::count(before, '\n'), at - before.rfind('\n'),
           causeOf(at, error.what()));
  }

 private:
  static constexpr std::size_t kPackedFrom = 256;

  void skipTo(const char* end) { skipped_ += end - std::exchange(cursor_.position, end); }

  const std::string& latestKey(int depth) const { return open_[depth].as<Json::Object>()->back().key; }

  bool insideHolder() const {
    return open_.size() == 2 && open_[0].is<Json::Object>() && open_[1].is<Json::Object>() &&
           latestKey(0) == holder_;
  }

  std::string causeOf(std::size_t at, std::string_view message) const {
    const std::string_view rest = text_.substr(at);
    if (trimmed(text_).empty()) return "this is empty; expected JSON";
    if (rest.empty())
      return "the JSON ends too early; the file is cut short, or a closing bracket or quote is missing";
    if (rest.starts_with("\xc2\xa0")) return "a no-break space stands here; replace it with a plain space";
    const std::size_t lineStart = text_.substr(0, at).rfind('\n') + 1;
    const std::string_view line = text_.substr(lineStart, at + 3 - lineStart);
    for (const std::string_view curly : {"\u201c", "\u201d", "\u2018", "\u2019", "\u201e"}) {
      if (line.find(curly) != std::string_view::npos)
        return "this line has curly quotes; replace them with straight ones (\")";
    }
    if (rest.starts_with('\'')) return "JSON has no single quotes; use double ones (\")";
    if (message.find("object key") != std::string_view::npos &&
        message.find("invalid literal") != std::string_view::npos)
      return "JSON has no unquoted keys or single quotes; put keys and texts in double quotes (\")";
    const std::size_t dash = message.find(" - ");
    message.remove_prefix(dash != std::string_view::npos ? dash + 3 : message.find("] ") + 2);
    return formatted("not valid JSON: {}; check the commas, quotes and brackets here",
                     message.substr(0, std::min<std::size_t>(message.find("; last read"), 120)));
  }

  void refuseDuplicateKeys(const Json::Object& members) const {
    std::vector<std::pair<std::string_view, int>> keys;
    keys.reserve(members.size());
    for (const Json::Member& member : members) keys.emplace_back(member.key, member.value.place().line);
    std::ranges::sort(keys);
    for (std::size_t index = 1; index < keys.size(); ++index) {
      if (keys[index].first != keys[index - 1].first) continue;
      refuse("{}:{}: duplicate key {}, first given on line {}; remove one of them", *source_,
             keys[index].second, inQuotes(keys[index].first), keys[index - 1].second);
    }
  }

  Json placed(Json value) const {
    value.setPlace({source_, cursor_.lineOfToken});
    return value;
  }

  bool open(Json container) {
    if (open_.size() >= limits::kNestingDepth) {
      refuse("{}:{}: nested more than {} levels deep, which is the limit", *source_, cursor_.lineOfToken,
             limits::kNestingDepth);
    }
    open_.push_back(placed(std::move(container)));
    return true;
  }

  bool add(Json value) { return attach(placed(std::move(value))); }

  bool addNumber(double value) {
    if (open_.empty()) return add(value);
    if (auto* numbers = open_.back().as<Json::Numbers>()) {
      numbers->push_back(value);
      return true;
    }
    add(value);
    const auto* items = open_.back().as<Json::List>();
    if (items != nullptr && items->size() == kPackedFrom &&
        std::ranges::all_of(*items, [](const Json& item) { return item.as<double>(); })) {
      Json::Numbers numbers;
      for (const Json& item : *items) numbers.push_back(*item.as<double>());
      Json packed(std::move(numbers));
      packed.setPlace(open_.back().place());
      open_.back() = std::move(packed);
    }
    return true;
  }

  bool attach(Json value) {
    if (open_.empty()) {
      document_.json = std::move(value);
    } else if (auto* members = open_.back().as<Json::Object>()) {
      members->back().value = std::move(value);
    } else if (const auto* numbers = open_.back().as<Json::Numbers>()) {
      refuse("{}:{}: item {} of this list of numbers is not a number", *source_, cursor_.lineOfToken,
             numbers->size());
    } else {
      open_.back().push(std::move(value));
    }
    return true;
  }

  std::string_view text_;
  std::shared_ptr<const std::string> source_;
  std::optional<std::string_view> holder_;
  LineCounter::Cursor cursor_;
  std::size_t skipped_ = 0;  ///< the characters that the parser has not seen
  DecimalList decimals_;
  std::vector<Json> open_;
  ColumnDocument document_;
};

}  // namespace

ColumnDocument parseJsonColumns(std::string bytes, std::string_view source,
                                std::optional<std::string_view> holder) {
  std::string text = decodeText(std::move(bytes), source);
  blankExtensions(text, source);
  return TreeBuilder(text, source, holder).build();
}

Json parseJson(std::string bytes, std::string_view source) {
  return parseJsonColumns(std::move(bytes), source, std::nullopt).json;
}

}  // namespace mapgen
